// Keeps each deck's unsaved work and choices in the browser, so that a reload or a visit to another deck loses none.

/** @import {State} from "../types.js" */
import { freshWork } from "./fresh.js";
import { state, subscribe, update } from "./store.js";

/** Work in hand is the tab's own, so two tabs never write over each other's. */
const IN_THIS_TAB = /** @type {const} */ ([
  "draft",
  "picture",
  "list",
  "builder",
  "queries",
  "look",
  "calibration",
  "designing",
  "tableWork",
  "table",
]);
/** Choices about printing outlast the tab, and every tab follows them. */
const IN_EVERY_TAB = /** @type {const} */ (["printing"]);
/** So is what has been typed under Settings and Rules. */
const TYPED = /** @type {const} */ (["unsent", "ruling", "bookDraft"]);
const PARTS = [...IN_THIS_TAB, ...TYPED, ...IN_EVERY_TAB];

/** @typedef {typeof PARTS[number]} Part */

/** Goes up when the shape of a part changes. It holds no file of the user's, so an old one is simply not read. */
const VERSION = 1;

/** What each part was when it was last read or written. @type {Map<Part, unknown>} */
const stored = new Map();

/** @param {Part} part @param {string} deck */
function keyOf(part, deck) {
  return `coverstock ${VERSION} ${part} ${deck}`;
}

/** @param {Part} part */
function storageOf(part) {
  return IN_EVERY_TAB.some((shared) => shared === part) ? localStorage : sessionStorage;
}

/** @param {Part} part @param {string} deck @returns {Partial<State>} */
function read(part, deck) {
  try {
    const text = storageOf(part).getItem(keyOf(part, deck));
    const value = text === null ? freshWork()[part] : JSON.parse(text);
    // A list from before its steps had names keeps its text, and loses only those.
    if (part === "list" && !value.future) Object.assign(value, { past: [], future: [] });
    stored.set(part, value);
    return { [part]: value };
  } catch {
    return {};
  }
}

/** @param {Part} part @param {string} deck */
function write(part, deck) {
  stored.set(part, state[part]);
  try {
    // If the new value does not fit, the old one must not come back in its place.
    if (storageOf(part) === sessionStorage) sessionStorage.removeItem(keyOf(part, deck));
    storageOf(part).setItem(keyOf(part, deck), JSON.stringify(state[part]));
  } catch {
    // The store is full or forbidden. The page still has the work, and asks before it is closed or reloaded.
  }
}

/** The work on the deck in this file, as it was left. @param {string} deck @returns {Partial<State>} */
export function recall(deck) {
  return Object.assign(freshWork(), ...PARTS.map((part) => read(part, deck)));
}

/** What the key in `unsent` starts with for a box in a question. */
export const QUESTION = "question";

/** Whether a setting, a rule or the rulebook has been typed and not saved. */
export function hasUnsavedWording() {
  // A question that was open before a reload is no reason to ask again.
  const isInSight = (/** @type {string} */ key) => JSON.parse(key)[0] !== QUESTION || document.querySelector("dialog");
  return Object.keys(state.unsent).some(isInSight) || state.bookDraft !== null || isRuleChanged();
}

/** Whether closing the rule that is being written would lose anything. */
export function isRuleChanged() {
  const { draft } = state.ruling;
  return draft !== null && (draft.was === null || JSON.stringify(draft.sentence) !== JSON.stringify(draft.original));
}

export function startRemembering() {
  subscribe(() => {
    const deck = state.view.deck?.file;
    if (!deck) return;
    for (const part of PARTS) {
      if (stored.get(part) !== state[part]) write(part, deck);
    }
  });
  addEventListener("storage", ({ key }) => {
    const deck = state.view.deck?.file;
    if (!deck) return;
    for (const part of IN_EVERY_TAB) {
      if (key === keyOf(part, deck)) update(read(part, deck));
    }
  });
}
