// The Rules screen: the rules for building decks, and the rulebook.

/** @import {Deck} from "../replies.js" */
/** @import {Screen} from "../types.js" */
import { button } from "../lib/controls.js";
import { fill, h, set } from "../lib/dom.js";
import { BOOK, go } from "../state/route.js";
import { state } from "../state/store.js";
import { FormatEditor } from "./formats.js";
import { Rulebook } from "./rulebook.js";

/** @returns {Screen} */
export function rules() {
  const parts = [
    { route: "rules", label: "Deck building", view: new FormatEditor() },
    { route: BOOK, label: "Rulebook", view: new Rulebook() },
  ];
  const tabs = parts.map(({ route, label }) => button(label, () => go(route)));
  const body = h("div", { class: "contents" });
  const switcher = h("div", { class: "segments", role: "group", "aria-label": "Which rules" }, tabs);
  const element = h("section", { class: "rules-screen" }, h("div", { class: "bar" }, switcher), body);

  /** @param {Deck} deck */
  function render(deck) {
    for (const [at, { route, view }] of parts.entries()) {
      set(tabs[at], { "aria-pressed": route === state.route });
      if (route !== state.route) continue;
      if (body.firstChild !== view.element) fill(body, view.element);
      view.render(deck);
    }
  }

  return { element, render };
}
