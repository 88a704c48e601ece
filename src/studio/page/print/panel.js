// The controls for the Print screen's settings, and for the deck's own values.

/** @import {Deck} from "../replies.js" */
/** @import {Setting} from "./settings.js" */
import { kindsOf } from "../cards/finder.js";
import { labelled, menu, offer, show } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { title } from "../lib/words.js";
import { choose, setting } from "../state/printing.js";
import { amend, state } from "../state/store.js";
import { COVERS, NEW_PICTURE, addCover, coverChoices } from "./covers.js";
import { NEW_PROFILE, addProfile, profileChoices } from "./profiles.js";
import { SETTINGS } from "./settings.js";

/** How long after the last key a typed setting is used, since half of one is usually an error. */
const PAUSE_MS = 500;

/** @typedef {{element: HTMLElement, render: (deck: Deck) => void}} Control */

/** A box whose text is taken when the user pauses or leaves it. @param {(text: string) => void} onsettled */
function patientBox(onsettled) {
  const input = h("input", { autocomplete: "off", spellcheck: "false" });
  let timer = 0;
  const settle = () => {
    clearTimeout(timer);
    timer = 0;
    onsettled(input.value);
  };
  input.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(settle, PAUSE_MS);
  });
  input.addEventListener("change", settle);
  const render = (/** @type {string} */ text) => timer === 0 && show(input, text);
  return { input, render };
}

/** The choices that depend on the deck or on this computer. @param {Setting} each @param {Deck} deck */
function choicesOf({ key, choices = [] }, deck) {
  const { printers, exports } = state.outputs;
  if (key === "printer") return [["", "Not calibrated"], ...printers.map((name) => [name, name])];
  if (key === "profile") return profileChoices(!deck.builtIn);
  if (key === "lang") return [["", "As written"], ...deck.languages.map((code) => [code, code])];
  if (key === "kind") return exports.map(([name, about]) => [name, about]);
  if (COVERS.includes(key)) return coverChoices(!deck.builtIn);
  return choices;
}

/** @param {Setting} each @returns {Control} */
function control(each) {
  const { key, label } = each;
  const props = { class: each.isWide ? "field wide" : "field", "data-flags": each.flags };
  if (each.choices) {
    const input = menu((value) => {
      if (value === NEW_PICTURE) addCover(key);
      else if (value === NEW_PROFILE) addProfile();
      else choose({ [key]: value });
    });
    /** @param {Deck} deck */
    const render = (deck) => {
      const choices = choicesOf(each, deck);
      // A choice that is no longer there stays in sight, so that what the server says about it makes sense.
      const isGone = setting(key) !== "" && choices.every(([value]) => value !== setting(key));
      offer(input, isGone ? [...choices, [setting(key), setting(key)]] : choices, setting(key));
    };
    return { element: labelled(label, input, props), render };
  }
  if (each.example) {
    const box = patientBox((text) => choose({ [key]: text }));
    box.input.placeholder = each.example;
    return { element: labelled(label, box.input, props), render: () => box.render(setting(key)) };
  }
  return tickBox(key, label, each.flags);
}

/** @param {string} key @param {string} label @param {string} flags @returns {Control} */
export function tickBox(key, label, flags) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => choose({ [key]: input.checked ? "yes" : "" }));
  const render = () => {
    input.checked = setting(key) !== "";
  };
  return { element: h("label", { class: "tick wide", "data-flags": flags }, input, label), render };
}

/** The controls of one group, of which only those that apply are shown. @param {Setting["group"]} group */
export function settingsGroup(group) {
  const controls = SETTINGS.filter((each) => each.group === group).map((each) => ({ each, ...control(each) }));
  /** @param {Deck} deck */
  function render(deck) {
    for (const { each, element, render } of controls) {
      const hasNoChoice = each.key === "lang" && deck.languages.length === 0 && setting("lang") === "";
      element.hidden = !each.applies(setting) || hasNoChoice;
      render(deck);
    }
  }
  return { elements: controls.map(({ element }) => element), render };
}

/** A box for each of the deck's `vars`, which holds for this print only. @returns {Control} */
export function varsPanel() {
  const fields = h("div", { class: "fields" });
  const hint = h(
    "p",
    { class: "hint" },
    "These hold for what you print and export here. The deck's file is not changed.",
  );
  const element = h(
    "details",
    { "data-flags": "set" },
    h("summary", {}, "The deck's values"),
    h("div", { class: "stack" }, hint, fields),
  );
  /** @type {Map<string, ReturnType<typeof patientBox>>} */
  const boxes = new Map();
  /** @param {{name: string, value: string}} each */
  function field({ name, value }) {
    const box = patientBox((text) => amend("printing", { vars: { ...state.printing.vars, [name]: text } }));
    box.input.placeholder = value;
    boxes.set(name, box);
    return labelled(title(name), box.input);
  }
  /** @param {Deck} deck */
  function render(deck) {
    element.hidden = deck.vars.length === 0;
    refill(fields, deck.vars, () => deck.vars.map(field));
    for (const [name, box] of boxes) box.render(state.printing.vars[name] ?? "");
  }
  return { element, render };
}

/** A menu for each kind of card, since a deck's frame often depends on one. @returns {Control} */
export function blankKinds() {
  const element = h("div", { class: "contents", "data-flags": "field" });
  /** @param {string} field @param {string[]} values */
  function kindMenu(field, values) {
    const pick = (/** @type {string} */ value) =>
      amend("printing", { blankFields: { ...state.printing.blankFields, [field]: value } });
    const choices = [["", "Left blank"], ...values.map((value) => [value, value])];
    return labelled(title(field), offer(menu(pick), choices, state.printing.blankFields[field] ?? ""));
  }
  /** @param {Deck} deck */
  function render(deck) {
    element.hidden = setting("what") !== "blanks" || setting("frame") !== "";
    const kinds = [...kindsOf(deck)];
    refill(element, [deck.file, kinds], () => kinds.map(([field, values]) => kindMenu(field, values)));
  }
  return { element, render };
}
