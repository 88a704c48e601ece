// Boxes whose text is kept in the tab until it is in the deck's file, so that a reload or a refusal loses none.

import { button, show } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, bothVersions } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { QUESTION } from "../state/memory.js";
import { state, update } from "../state/store.js";

/** @typedef {HTMLInputElement | HTMLTextAreaElement} Box */

/** `null` lets go of it. @param {string} key @param {{text: string, from: string} | null} typed */
function keep(key, typed) {
  const others = Object.entries(state.unsent).filter(([other]) => other !== key);
  update({ unsent: Object.fromEntries(typed ? [...others, [key, typed]] : others) });
}

/** The rest of the path of each setting under `key` that is typed and not saved. @param {string} key @returns {string[][]} */
export function unsentUnder(key) {
  const paths = Object.keys(state.unsent).map((path) => JSON.parse(path));
  return paths.filter(([first]) => first === key).map((path) => path.slice(1));
}

/** A box for one setting, which is saved when the user moves on from it. */
export class SettingBox {
  /** What the file has. */
  saved = "";
  isSaving = false;

  /** @param {string[]} path @param {Box} box @param {(text: string) => Promise<boolean>} save */
  constructor(path, box, save) {
    this.key = JSON.stringify(path);
    this.box = box;
    this.save = save;
    const forget = button("Discard", () => this.discard(), { class: "quiet small" });
    const retry = button("Save", this.commit, { class: "quiet small" });
    /** Shown under the box while it holds what could not be saved. */
    this.reminder = h("div", { class: "row hint unsent", hidden: true }, "Not saved yet.", retry, forget);
    box.addEventListener("input", () => this.take(box.value));
    box.addEventListener("change", this.commit);
    // Text that came back after a reload was not typed here, so leaving it is no change.
    box.addEventListener("blur", () => setTimeout(() => this.render(this.saved)));
  }

  discard() {
    keep(this.key, null);
  }

  /** @param {string} text */
  take(text) {
    const from = state.unsent[this.key]?.from ?? this.saved;
    keep(this.key, text === this.saved && !this.isSaving ? null : { text, from });
  }

  commit = alone(async () => {
    const typed = state.unsent[this.key];
    if (!typed) return;
    if (typed.from !== this.saved && typed.text !== this.saved) {
      const answer = await this.askAboutClash(typed.text);
      if (answer === "Keep the file’s") keep(this.key, null);
      if (answer !== "Use mine") return update({});
    }
    this.isSaving = true;
    const isSaved = await this.save(typed.text);
    this.isSaving = false;
    const since = state.unsent[this.key];
    if (!isSaved) update({});
    else keep(this.key, since && since.text !== typed.text ? { ...since, from: this.saved } : null);
  });

  /** @param {string} mine */
  askAboutClash(mine) {
    const versions = bothVersions(this.saved, mine);
    return ask("This was changed elsewhere while you typed", versions, ["Cancel", "Keep the file’s", "Use mine"]);
  }

  /** @param {string} saved */
  render(saved) {
    const typed = state.unsent[this.key];
    this.saved = saved;
    show(this.box, typed?.text ?? saved);
    this.reminder.hidden = !typed || this.isSaving || document.activeElement === this.box;
  }
}

/**
 * Asks until `save` takes the answer or the user gives up. After a reload, the question opens with what was typed.
 * @param {{heading: string, form: HTMLElement, boxes: Box[]}} question
 * @param {() => Promise<boolean>} save
 */
export async function askUntilSaved({ heading, form, boxes }, save) {
  const keyOf = (/** @type {number} */ at) => JSON.stringify([QUESTION, heading, at]);
  for (const [at, box] of boxes.entries()) {
    box.value = state.unsent[keyOf(at)]?.text ?? box.value;
    box.addEventListener("input", () => keep(keyOf(at), { text: box.value, from: "" }));
  }
  let isSaved = false;
  while (!isSaved && (await ask(heading, form, ["Cancel", "Add"])) === "Add") isSaved = await save();
  for (const at of boxes.keys()) keep(keyOf(at), null);
  return isSaved;
}
