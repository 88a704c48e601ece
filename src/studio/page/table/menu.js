// A menu that opens at a place on the screen.

import { button } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";

/** @typedef {{label: string, keys?: string, isOff?: boolean, isDanger?: boolean, act: () => unknown} | "rule"} Item */

const MARGIN = 8;

/** Keys as this computer's keyboard has them. @param {string} keys */
function spelt(keys) {
  return /Mac|iPad/.test(navigator.platform) ? keys.replace("Ctrl+", "⌘").replace("Alt+", "⌥") : keys;
}

/**
 * @param {string} label
 * @param {Item[]} items
 * @param {{x: number, y: number}} place
 * @param {HTMLElement} home What has the focus afterwards.
 */
export function openMenu(label, items, { x, y }, home) {
  const menu = h("div", { class: "table-menu", role: "menu", "aria-label": label, tabindex: -1 });
  const close = () => home.focus({ preventScroll: true });
  /** @type {HTMLButtonElement[]} */
  const choices = [];
  for (const item of items) {
    if (item === "rule") {
      menu.append(h("hr"));
      continue;
    }
    const words = [item.label, item.keys && h("small", { "aria-hidden": true }, spelt(item.keys))];
    const props = { role: "menuitem", tabindex: -1, disabled: item.isOff, class: item.isDanger ? "danger" : null };
    function choose() {
      close();
      if (item !== "rule") item.act();
    }
    const choice = button(words, choose, props);
    choice.addEventListener("pointermove", () => choice.focus());
    menu.append(choice);
    if (!item.isOff) choices.push(choice);
  }
  menu.addEventListener("keydown", (event) => {
    event.stopPropagation();
    const at = choices.findIndex((choice) => choice === document.activeElement);
    const next = { ArrowDown: at + 1, ArrowUp: Math.max(at, 0) - 1, Home: 0, End: -1 }[event.key];
    if (next !== undefined) choices.at(next % choices.length)?.focus();
    else if (event.key === "Escape" || event.key === "Tab") close();
    else return;
    event.preventDefault();
  });
  // Safari gives a button no focus when it is pressed, which would close the menu before the click.
  menu.addEventListener("mousedown", (event) => event.preventDefault());
  menu.addEventListener("focusout", ({ relatedTarget }) => {
    if (!(relatedTarget instanceof Node && menu.contains(relatedTarget))) queueMicrotask(() => menu.remove());
  });
  document.body.append(menu);
  const left = Math.max(MARGIN, Math.min(x, innerWidth - menu.offsetWidth - MARGIN));
  const top = Math.max(MARGIN, Math.min(y, innerHeight - menu.offsetHeight - MARGIN));
  set(menu, { "--x": `${left}px`, "--y": `${top}px` });
  (choices[0] ?? menu).focus();
}

/** Where a menu goes that belongs to `element`. @param {Element} element */
export function under(element) {
  const { left, bottom } = element.getBoundingClientRect();
  return { x: left, y: bottom + 2 };
}
