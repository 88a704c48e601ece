// A part of the deck file that is names and their texts: keywords, or vars.

/** @import {Named, NamedForm} from "../replies.js" */
import { button, iconButton, show } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { changeNamed, removeSetting } from "../state/changing.js";
import { renameToken } from "../state/renaming.js";
import { hintFor } from "./defining.js";
import { SettingBox, unsentUnder } from "./kept.js";

/**
 * @typedef {object} About
 * @property {"keywords" | "vars"} key
 * @property {string} heading
 * @property {string} adding What the button says.
 * @property {() => unknown} add
 * @property {string} textLabel
 */

/** A colour as a browser's picker takes it; `null` if the text is no such colour. @param {string} text */
export function pickable(text) {
  if (/^#[\da-f]{6}$/i.test(text)) return text.toLowerCase();
  return /^#[\da-f]{3}$/i.test(text) ? text.toLowerCase().replace(/\w/g, "$&$&") : null;
}

export class NamedTexts {
  /** @type {Map<string, {box: SettingBox, picker: HTMLInputElement}>} */
  controls = new Map();
  rows = h("div", { class: "entries" });

  /** @param {About} about */
  constructor(about) {
    this.about = about;
    const adder = button([icon("plus"), about.adding], () => about.add());
    this.element = h("section", {}, h("h3", {}, about.heading), hintFor(about.key), this.rows, adder);
  }

  /** @param {string} name @param {NamedForm} form */
  row(name, form) {
    const path = [this.about.key, name];
    const text = h("textarea", { rows: 1, "aria-label": `${this.about.textLabel} of ${name}` });
    const save = (/** @type {string} */ typed) => changeNamed(this.about.key, name, typed, form);
    const box = new SettingBox([...path, form], text, save);
    const picker = h("input", { type: "color", "aria-label": `Colour of ${name}` });
    picker.addEventListener("change", () => save(picker.value));
    this.controls.set(name, { box, picker });
    const remover = iconButton(
      "close",
      `Remove ${name}`,
      async () => (await removeSetting(path, name)) && box.discard(),
    );
    const value = h("span", { class: "value" }, picker, text);
    const isKeyword = this.about.key === "keywords";
    const renamer = isKeyword && iconButton("pen", `Rename ${name}`, () => renameToken("keyword", name));
    const actions = h("span", { class: "actions" }, renamer, remover);
    return h("div", { class: "entry named" }, h("b", { title: name }, name), value, actions, box.reminder);
  }

  /** @param {Named[]} saved */
  render(saved) {
    // What was being typed stays in sight, even if another program has taken its name out of the file.
    const typed = unsentUnder(this.about.key).map(([name, form]) => /** @type {Named} */ ({ name, form, text: "" }));
    const entries = [...saved, ...typed.filter((own) => saved.every(({ name }) => name !== own.name))];
    const names = entries.map(({ name, form }) => [name, form]);
    refill(this.rows, names, () => entries.map(({ name, form }) => this.row(name, form)));
    for (const { name, text } of entries) {
      const controls = this.controls.get(name);
      if (!controls) continue;
      const colour = pickable(text);
      // The picker is left alone while it may be open, unless the file has changed.
      if (colour && controls.box.saved !== text) show(controls.picker, colour);
      controls.picker.hidden = colour === null;
      controls.box.render(text);
    }
  }
}
