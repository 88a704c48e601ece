// Buttons, menus and labels.

/** @import {Child, Props} from "./dom.js" */
/** @import {IconName} from "./icons.js" */
import { fill, h, set } from "./dom.js";
import { icon } from "./icons.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Input */

/**
 * The second click of a double click does nothing, even if it lands on another button that the first one uncovered.
 * A button that people press over and over, such as one that adds a copy, says so with `data-repeats`.
 * @param {Child | Child[]} label
 * @param {() => unknown} onpress
 * @param {Props} [props]
 */
export function button(label, onpress, props = {}) {
  const element = h("button", { type: "button", ...props }, label);
  element.addEventListener("click", (event) => {
    if (event.detail <= 1 || "repeats" in element.dataset) onpress();
  });
  return element;
}

/** @param {IconName} name @param {string} label @param {() => unknown} onpress @param {Props} [props] */
export function iconButton(name, label, onpress, props = {}) {
  return button(icon(name), onpress, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/**
 * A button that stays down. It shows what `aria-pressed` is set to, and asks for the opposite.
 * @param {Child[]} label
 * @param {(on: boolean) => unknown} onchange
 */
export function toggle(label, onchange) {
  const press = () => onchange(element.getAttribute("aria-pressed") !== "true");
  const element = button(label, press, { class: "quiet", "aria-pressed": false, "data-repeats": true });
  return element;
}

/** @param {(value: string) => unknown} onchange @param {Props} [props] */
export function menu(onchange, props = {}) {
  const element = h("select", props);
  element.addEventListener("change", () => onchange(element.value));
  return element;
}

/** @param {(value: string) => unknown} oninput @param {Props} [props] */
export function textBox(oninput, props = {}) {
  const element = h("input", { autocomplete: "off", ...props });
  element.addEventListener("input", () => oninput(element.value));
  return element;
}

/**
 * Gives a menu these values and labels. It shows `chosen`, or else the first.
 * @param {HTMLSelectElement} element
 * @param {string[][]} choices
 * @param {string} chosen
 */
export function offer(element, choices, chosen) {
  const { options } = element;
  const isSame =
    choices.length === options.length &&
    choices.every(([value, label], at) => options[at].value === value && options[at].textContent === label);
  if (!isSame)
    fill(
      element,
      choices.map(([value, label]) => h("option", { value }, label)),
    );
  element.selectedIndex = Math.max(
    0,
    choices.findIndex(([value]) => value === chosen),
  );
  return element;
}

/** Sets a control's value only if it differs, since setting it moves the caret. @param {Input} input @param {string} value */
export function show(input, value) {
  if (input.value !== value) input.value = value;
}

let controls = 0;

/** @param {string} label @param {HTMLElement} control @param {Props} [props] */
export function labelled(label, control, props = {}) {
  controls += 1;
  control.id ||= `control-${controls}`;
  return h("div", { class: "field", ...props }, h("label", { for: control.id }, label), control);
}

/** A line under a control for what is wrong with it. @param {HTMLElement} control It has to have an id. */
export function noteFor(control) {
  const note = h("p", { class: "note error", id: `${control.id}-note` });
  set(control, { "aria-describedby": note.id });
  return note;
}

export const PICTURE_FILES = ".png,.jpg,.jpeg,.webp,.svg";
export const FONT_FILES = ".ttf,.otf,.ttc,.otc";

/** Opens the browser's file chooser. @param {string} accept @param {(file: File) => unknown} use */
export function chooseFile(accept, use) {
  const input = h("input", { type: "file", accept });
  input.addEventListener("change", () => input.files?.[0] && use(input.files[0]));
  input.click();
}
