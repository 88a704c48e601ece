// Which screen is shown. It is in the address, so that Back and reloading work as they do on any page.

import { state, update } from "./store.js";

export const EDITOR = "cards/edit";
export const BOOK = "rules/book";
const ROUTES = ["start", "cards", EDITOR, "table", "design", "settings", "rules", BOOK, "build", "print", "calibrate"];

function readAddress() {
  const asked = location.hash.slice(1);
  update({ route: ROUTES.includes(asked) ? asked : "cards" });
}

/** Goes to a screen, from which Back returns. @param {string} route */
export function go(route) {
  if (state.route !== route) history.pushState({ from: state.route }, "", `#${route}`);
  readAddress();
}

/** The screen that this one was opened from. */
export function cameFrom() {
  return String(history.state?.from ?? "cards");
}

/** Leaves a screen for `route`, and leaves no step for Back to return to it by. @param {string} route */
export function goBackTo(route) {
  if (history.state?.from === route) history.back();
  else history.replaceState(null, "", `#${route}`);
  update({ route });
}

export function startRouting() {
  addEventListener("hashchange", readAddress);
  readAddress();
}
