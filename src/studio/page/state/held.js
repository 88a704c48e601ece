// What Undo does with cells of the table that could not be saved.

import { state, update } from "./store.js";

/** The rows that were held after the deck last changed, while they can be seen. */
function latestHeld() {
  return state.route === "table" ? state.tableWork.held.filter(({ revision }) => revision === state.view.revision) : [];
}

/** The row that the user's last change was to, if none of that change was saved. */
export function lastHeld() {
  return latestHeld().findLast(({ isPartOfMore }) => !isPartOfMore);
}

/** Discards what the user's last change left unsaved. Gives whether that was all of it. */
export function dropLastHeld() {
  const last = lastHeld();
  const dropped = latestHeld().filter((row) => !last || row.token === last.token);
  const held = state.tableWork.held.filter((row) => !dropped.includes(row));
  if (dropped.length > 0) update({ tableWork: { ...state.tableWork, held } });
  return last !== undefined;
}
