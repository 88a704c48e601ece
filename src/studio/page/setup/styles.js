// The deck's named styles for words in card text.

/** @import {NamedStyle} from "../replies.js" */
import { button, iconButton, labelled, menu, offer, show } from "../lib/controls.js";
import { h, refill, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { changeSetting, removeSetting } from "../state/changing.js";
import { renameToken } from "../state/renaming.js";
import { askForStyle, hintFor } from "./defining.js";
import { including } from "./look.js";
import { pickable } from "./named.js";

/** Each is on or off. */
const SWITCHES = [
  { property: "font-weight", on: "bold", label: "Bold", letter: () => h("b", {}, "B") },
  { property: "font-style", on: "italic", label: "Italic", letter: () => h("i", {}, "I") },
  { property: "text-decoration", on: "underline", label: "Underline", letter: () => h("u", {}, "U") },
];

/** Each property's label, and the label of each of its usual values. @type {[string, string, Record<string, string>][]} */
const MENUS = [
  ["font-family", "Font", {}],
  ["font-size", "Size", { "75%": "Much smaller", "90%": "Smaller", "115%": "Larger", "140%": "Much larger" }],
  ["text-transform", "Letters", { uppercase: "CAPITALS", lowercase: "lower case", capitalize: "First Letters" }],
  ["font-variant", "Small capitals", { "small-caps": "For lower case", "all-small-caps": "For all letters" }],
  ["letter-spacing", "Spacing", { "-0.02em": "Tight", "0.05em": "Loose", "0.12em": "Wide" }],
  ["baseline-shift", "Position", { super: "Raised", sub: "Lowered" }],
  ["stroke", "Outline", { black: "Black", white: "White" }],
  ["stroke-width", "Outline width", { "0.06em": "Thin", "0.2em": "Thick" }],
  ["text-shadow", "Shadow", { "0.06em 0.06em black": "Dark", "0.06em 0.06em white": "Light" }],
];
/** What the page can show of a style by itself. The cards beside it show the rest. */
const SHOWN = ["font-weight", "font-style", "font-variant", "text-decoration", "text-transform", "letter-spacing"];

class StyleRow {
  /** The colour that the file had when the picker was last set. @type {string | null} */
  fill = null;

  /** @param {string} name */
  constructor(name) {
    /** @param {string} property @param {string} value */
    const change = (property, value) => changeSetting(["styles", name, property], value, `the style ${name}`);
    const of = (/** @type {string} */ label) => ({ "aria-label": `${label} of ${name}`, title: label });
    this.sample = h("span", { class: "specimen" }, name);
    this.picker = h("input", { type: "color", ...of("Colour") });
    this.picker.addEventListener("change", () => change("fill", this.picker.value));
    this.switches = SWITCHES.map(({ property, on, label, letter }) => {
      const press = () => change(property, element.getAttribute("aria-pressed") === "true" ? "" : on);
      const element = button(letter(), press, { class: "quiet square", ...of(label) });
      return element;
    });
    this.menus = MENUS.map(([property, label]) => menu((value) => change(property, value), of(label)));
    this.uncolour = button("Use the text’s own colour", () => change("fill", ""), { class: "wide" });
    const fields = MENUS.map(([, label], at) => labelled(label, this.menus[at]));
    const more = h("div", { class: "fields", hidden: true }, fields, this.uncolour);
    /** @type {HTMLButtonElement} */
    const opener = button(
      "More",
      () => {
        more.hidden = !more.hidden;
        set(opener, { "aria-expanded": !more.hidden });
      },
      { class: "quiet small", "aria-label": `More of ${name}`, "aria-expanded": false },
    );
    const remover = iconButton("close", `Remove the style ${name}`, () =>
      removeSetting(["styles", name], `the style ${name}`),
    );
    const renamer = iconButton("pen", `Rename the style ${name}`, () => renameToken("style", name));
    this.element = h(
      "div",
      { class: "style" },
      h("div", {}, this.sample, this.picker, this.switches, opener, renamer, remover),
      more,
    );
  }

  /** @param {NamedStyle} style @param {string[]} fonts */
  render({ properties }, fonts) {
    const valueOf = (/** @type {string} */ property) => properties[property] ?? "";
    for (const property of SHOWN) this.sample.style.setProperty(property, valueOf(property));
    this.sample.style.color = valueOf("fill");
    if (this.fill !== valueOf("fill")) {
      this.fill = valueOf("fill");
      show(this.picker, pickable(this.fill) ?? inHex(this.fill));
    }
    this.uncolour.hidden = this.fill === "";
    for (const [at, { property }] of SWITCHES.entries()) {
      set(this.switches[at], { "aria-pressed": !["", "normal", "none"].includes(valueOf(property)) });
    }
    for (const [at, [property, , usual]] of MENUS.entries()) {
      const choices = property === "font-family" ? fonts.map((font) => [font, font]) : Object.entries(usual);
      offer(this.menus[at], including([["", "As the text is"], ...choices], valueOf(property)), valueOf(property));
    }
  }
}

/** A colour such as `teal`, for the picker. A canvas gives back any colour in that form. @param {string} colour */
function inHex(colour) {
  const context = h("canvas").getContext("2d");
  if (context) context.fillStyle = colour;
  return pickable(String(context?.fillStyle)) ?? "#000000";
}

export class Styles {
  /** @type {StyleRow[]} */
  rows = [];
  list = h("div", { class: "entries" });
  element = h(
    "section",
    {},
    h("h3", {}, "Styles"),
    hintFor("styles"),
    this.list,
    button([icon("plus"), "Add a style"], () => askForStyle()),
  );

  /** @param {NamedStyle[]} styles @param {string[]} fonts */
  render(styles, fonts) {
    const names = styles.map(({ name }) => name);
    refill(this.list, names, () => {
      this.rows = names.map((name) => new StyleRow(name));
      return this.rows.map((row) => row.element);
    });
    for (const [at, style] of styles.entries()) this.rows[at].render(style, fonts);
  }
}
