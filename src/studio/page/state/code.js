// Code that the first screen does not need, and so does not wait for.

import { state, update } from "./store.js";

/** Long enough for the first screen's cards to come first. */
const HEAD_START_MS = 1200;

/** @type {(() => unknown)[]} */
const all = [];
let isRestAskedFor = false;

/**
 * Gives a function that gives what `load` does, or `null` until that has come. The page is drawn again when it has.
 * @template T
 * @param {() => Promise<T>} load
 * @returns {() => T | null}
 */
export function later(load) {
  /** @type {T | null} */
  let code = null;
  /** @type {"not yet" | "asked" | "failed"} */
  let progress = "not yet";
  /** The run of the studio that did not give it. */
  let failedIn = "";

  async function ask() {
    progress = "asked";
    try {
      code = await load();
    } catch {
      progress = "failed";
      failedIn = state.view.run;
    }
    update({});
  }

  function get() {
    if (progress === "not yet" && state.connected) ask();
    // A browser remembers that a module failed until the page is loaded again, which unsaved work outlasts.
    if (progress === "failed" && state.connected && state.view.run !== failedIn) location.reload();
    return code;
  }
  all.push(get);
  return get;
}

/** Fetches all the code soon, so that every screen opens at once, even while the studio is away. */
export function loadTheRest() {
  if (isRestAskedFor) return;
  isRestAskedFor = true;
  setTimeout(() => {
    for (const get of all) get();
  }, HEAD_START_MS);
}
