// The one store. Actions change it with `update`, and views are drawn from it. No part of it is changed in place.

/** @import {Asked, State} from "../types.js" */
import { problemsOf } from "../lib/api.js";
import { latest } from "../lib/turns.js";
import { freshWork } from "./fresh.js";

/** @typedef {"ruleTrial" | "bookFile" | "bookPages"} RulesPart */

/** @type {Readonly<State>} */
export const state = {
  view: { revision: -1, run: "", failure: [], undo: null, redo: null, undoMoment: null, redoMoment: null, deck: null },
  connected: true,
  route: "cards",
  outputs: { printers: [], profiles: [], exports: [] },
  ...freshWork(),
};

/** @type {Set<() => void>} */
const listeners = new Set();
let isAnnouncing = false;
let hasNews = false;

/** @param {Partial<State>} parts */
export function update(parts) {
  Object.assign(state, parts);
  hasNews = true;
  // A listener that updates is not called from within itself: all are called again once this round is over.
  if (isAnnouncing) return;
  isAnnouncing = true;
  try {
    while (hasNews) {
      hasNews = false;
      for (const listener of [...listeners]) listener();
    }
  } finally {
    isAnnouncing = false;
  }
}

/**
 * Changes some keys of one part.
 * @template {"look" | "queries" | "list" | "builder" | "printing" | "calibration" | "designing"} Part
 * @param {Part} part
 * @param {Partial<State[Part]>} keys
 */
export function amend(part, keys) {
  update({ [part]: { ...state[part], ...keys } });
}

/** Calls `listener` after every change, until the result is called. @param {() => void} listener */
export function subscribe(listener) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/**
 * Runs `effect` whenever what `select` gives has changed, unless that is `null`.
 * @param {() => unknown} select
 * @param {() => unknown} effect
 */
export function watch(select, effect) {
  let last = "null";
  subscribe(() => {
    const now = JSON.stringify(select());
    if (now === last) return;
    last = now;
    if (now !== "null") effect();
  });
}

/**
 * Keeps one part of the state as the server's answer to a question. An answer to an older question is never marked
 * as current. Gives a function that asks again, and resolves once the answer is in the state.
 * @template {"design" | "preview" | "job" | "changes" | "address" | "boxPictures" | "testSheet" | "setup" | "samples" | "formats" | RulesPart} Part
 * @template Question
 * @param {Part} part
 * @param {() => Question | null} question `null` while no answer is wanted.
 * @param {(question: Question) => Promise<State[Part]["reply"]>} send
 */
export function keepAsking(part, question, send) {
  const situation = () => {
    const asked = question();
    return asked === null ? null : [asked, state.view.revision, state.connected];
  };
  const run = latest(async () => {
    const asked = question();
    if (asked === null) return;
    const before = JSON.stringify(situation());
    /** @type {Omit<Asked<State[Part]["reply"]>, "isBusy">} */
    let answer;
    try {
      answer = { reply: await send(asked), refusal: [] };
    } catch (error) {
      answer = { reply: null, refusal: problemsOf(error) };
    }
    if (question() !== null) update({ [part]: { ...answer, isBusy: JSON.stringify(situation()) !== before } });
  });
  const askAgain = () => {
    update({ [part]: { ...state[part], isBusy: true } });
    return run();
  };
  watch(situation, askAgain);
  return askAgain;
}
