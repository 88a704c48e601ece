// One Undo for every screen. The studio keeps the changes to files, and this tab those to the list that is not saved.

import { button } from "../lib/controls.js";
import { attempt, clearToast, toast } from "../lib/notices.js";
import { changes, redo, undo } from "./deck.js";
import { dropLastHeld, lastHeld } from "./held.js";
import { keepingText, stepInList } from "./list.js";
import { go } from "./route.js";
import { amend, state } from "./store.js";

/** @typedef {{label: string, isInList: boolean}} Step */

/** The latest change that is still in effect. @returns {Step | null} */
export function nextUndo() {
  if (lastHeld()) return { label: "what was not saved", isInList: false };
  const { undo, undoMoment } = state.view;
  const own = state.list.past.at(-1);
  if (own && own.moment >= (undoMoment ?? 0)) return { label: own.label, isInList: true };
  return undo === null ? null : { label: undo, isInList: false };
}

/** The earliest change that has been undone. @returns {Step | null} */
export function nextRedo() {
  const { redo, redoMoment } = state.view;
  const own = state.list.future.at(-1);
  if (own && own.moment < (redoMoment ?? Infinity)) return { label: own.label, isInList: true };
  return redo === null ? null : { label: redo, isInList: false };
}

/** A change to the list cannot be seen from other screens, so there is a way to it. @param {string} message */
function tell(message) {
  toast(message, state.route === "build" ? undefined : button("Show", () => go("build")));
}

/** @param {string} label */
async function undoInFiles(label) {
  const moment = state.view.undoMoment ?? 0;
  await keepingText(() => undo(label));
  if (!state.connected || state.view.undoMoment !== moment) return;
  // It was refused, as another program has changed its file. That must not bar the way to the list's earlier steps.
  amend("list", { past: state.list.past.map((step) => ({ ...step, moment })) });
}

/** It waits its turn, so it takes back what was asked for just before it, even if that was still being saved. */
export function undoLast() {
  // What was said of the step before must not be taken for news of this one.
  clearToast();
  return changes.add(async () => {
    if (dropLastHeld()) return;
    const step = nextUndo();
    if (!step) return;
    if (!step.isInList) return undoInFiles(step.label);
    await attempt("That cannot be undone", async () => {
      await stepInList("back");
      tell(`Undid ${step.label}.`);
    });
  });
}

export function redoLast() {
  clearToast();
  return changes.add(async () => {
    const step = nextRedo();
    if (!step) return;
    if (!step.isInList) return keepingText(redo);
    await attempt("That cannot be done again", async () => {
      await stepInList("forward");
      tell(`Redid ${step.label}.`);
    });
  });
}
