// Controls that show something of the selected layers, and save it when it is changed.

/** @import {Layer} from "../replies.js" */
/** @import {Child, Props} from "../lib/dom.js" */
/** @import {Change, Work} from "../state/design.js" */
import { button, labelled, menu, offer, show } from "../lib/controls.js";
import { h, set } from "../lib/dom.js";
import { ask, bothVersions } from "../lib/notices.js";
import { placeOf, save, selection } from "../state/design.js";
import { subscribe, update } from "../state/store.js";
import { namesOf } from "./model.js";

/**
 * @typedef {object} Control
 * @property {HTMLElement} element
 * @property {(layer: Layer) => void} render It is given the first of the selected layers.
 */

/**
 * @template T
 * @typedef {object} Binding
 * @property {(layer: Layer) => T} read
 * @property {(layer: Layer, value: T) => Change | Change[]} write
 */

/** @typedef {(work: Work | null) => void} Preview */

/** Controls whose change is on its way, and which would flick back to the old value meanwhile. @type {Set<Element>} */
const busy = new Set();

/** @template T @param {string} label @param {Binding<T>["write"]} write @param {T} value @param {Layer[]} some @returns {Work} */
export function workFor(label, write, value, some) {
  const changes = some.flatMap((layer) => write(layer, value));
  return { label: `the change to the ${label.toLowerCase()} of ${namesOf(some)}`, changes };
}

/** @template T @param {Element} control @param {string} label @param {Binding<T>["write"]} write @param {T} value */
export function commit(control, label, write, value) {
  busy.add(control);
  const saved = save((some) => workFor(label, write, value, some));
  // The turn after this one draws the page again.
  save(() => {
    busy.delete(control);
    return null;
  });
  return saved;
}

/** Shows `value`, unless something else is being typed there. @param {HTMLInputElement | HTMLTextAreaElement} input @param {string} value */
function showUnlessTyped(input, value) {
  const isTyped = input === document.activeElement && "typed" in input.dataset;
  if (!isTyped && !busy.has(input)) show(input, value);
}

/** @param {HTMLInputElement | HTMLTextAreaElement} input @param {() => void} onchange */
function whenEntered(input, onchange) {
  input.addEventListener("input", () => set(input, { "data-typed": true }));
  input.addEventListener("change", () => {
    set(input, { "data-typed": null });
    onchange();
  });
}

/** @param {string} theirs @param {string} mine */
async function preferMine(theirs, mine) {
  const heading = "This was changed elsewhere while you typed";
  return (await ask(heading, bothVersions(theirs, mine), ["Keep the file’s", "Use mine"])) !== "Keep the file’s";
}

/** Shows what was being typed for a layer that can no longer be found, so that it can be copied. @param {string} text */
function sayLost(text) {
  const why = h("p", {}, "The design was changed elsewhere, and this has not been saved. Copy it if you want it.");
  const box = h("textarea", { readonly: true, rows: 4, "aria-label": "What you typed" }, text);
  ask("That layer has changed", h("div", { class: "stack" }, why, box), ["OK"]);
}

/** @param {string} label @param {Binding<string>} binding @param {Props} [props] @returns {Control & {input: HTMLElement}} */
export function typed(label, { read, write }, props = {}) {
  const input = props.rows ? h("textarea", props) : h("input", { autocomplete: "off", ...props });
  /** What could not be saved, and for which layer. @type {{place: string, text: string} | null} */
  let kept = null;
  /** What the layer had when the typing began, and what it has now. @type {string | null} */
  let from = null;
  let saved = "";

  async function enter() {
    const entered = { place: placeOf(selection().at(0)), text: input.value };
    const isClash = from !== null && from !== saved && entered.text !== saved;
    from = null;
    kept = null;
    if (selection().length === 0) return;
    if (isClash && !(await preferMine(saved, entered.text))) return update({});
    if (!(await commit(input, label, write, entered.text))) kept = entered;
  }
  input.addEventListener("input", () => (from ??= busy.has(input) ? null : saved));
  whenEntered(input, enter);
  // Typing that was taken back has no `change`.
  input.addEventListener("blur", () => {
    if (input.value !== from) return;
    from = null;
    set(input, { "data-typed": null });
  });
  // A box that is hidden while it is typed in has none either.
  subscribe(() => {
    if (from === null || selection().length > 0) return;
    from = null;
    set(input, { "data-typed": null });
    sayLost(input.value);
  });
  const retry = button("Save again", enter, { hidden: true });
  const element = labelled(label, input, { class: "field wide" });
  element.append(retry);
  return {
    input,
    element,
    render(layer) {
      const text = kept?.place === placeOf(layer) ? kept.text : undefined;
      retry.hidden = text === undefined;
      saved = read(layer);
      showUnlessTyped(input, text ?? saved);
    },
  };
}

/** @param {string} label @param {string} unit @param {Binding<number>} binding @param {Props} [props] @returns {Control} */
export function measure(label, unit, { read, write }, props = {}) {
  const input = h("input", { type: "number", step: "any", ...props });
  whenEntered(input, () => {
    const isSound = input.value !== "" && input.checkValidity();
    // What is no number is put back as it was.
    commit(input, label, isSound ? write : () => [], input.valueAsNumber);
  });
  const element = labelled(label, input, { class: "field measure", "data-unit": unit });
  return { element, render: (layer) => showUnlessTyped(input, String(Number(read(layer).toFixed(2)))) };
}

/** @param {string} label @param {(layer: Layer) => string[][]} choices @param {Binding<string>} binding @returns {Control} */
export function choice(label, choices, { read, write }) {
  const select = menu((value) => commit(select, label, write, value));
  return {
    element: labelled(label, select),
    render(layer) {
      if (busy.has(select)) return;
      const value = read(layer);
      const offered = choices(layer);
      offer(select, offered.some(([each]) => each === value) ? offered : [...offered, [value, value]], value);
    },
  };
}

/** @param {string} label @param {Binding<boolean>} binding @returns {Control} */
export function tick(label, { read, write }) {
  const input = h("input", { type: "checkbox" });
  input.addEventListener("change", () => commit(input, label, write, input.checked));
  return {
    element: h("label", { class: "tick wide" }, input, label),
    render(layer) {
      if (!busy.has(input)) input.checked = read(layer);
    },
  };
}

/** A button that stays down. @param {string} label @param {Child} face @param {Binding<boolean>} binding @returns {Control} */
export function latch(label, face, { read, write }) {
  const press = () => commit(element, label, write, element.getAttribute("aria-pressed") !== "true");
  const element = button(face, press, { "aria-label": label, title: label });
  return { element, render: (layer) => set(element, { "aria-pressed": read(layer) }) };
}

/** @param {string} label @param {Control[]} controls @returns {Control} */
export function segments(label, controls) {
  const element = h(
    "div",
    { class: "segments", role: "group", "aria-label": label },
    controls.map((each) => each.element),
  );
  return { element, render: (layer) => controls.forEach((each) => each.render(layer)) };
}

/** One of several values. @param {string} label @param {[string, string, Child][]} options Each one's value, label and face. @param {Binding<string>} binding */
export function oneOf(label, options, { read, write }) {
  const latchFor = (/** @type {[string, string, Child]} */ [value, name, face]) =>
    latch(name, face, { read: (layer) => read(layer) === value, write: (layer) => write(layer, value) });
  return segments(label, options.map(latchFor));
}

/** A colour as the browser's picker takes it, which is grey for what is no plain colour. @param {string} colour */
function hexOf(colour) {
  const pen = h("canvas").getContext("2d");
  if (!pen) return "#888888";
  pen.fillStyle = "#888888";
  pen.fillStyle = colour;
  return /^#[0-9a-f]{6}$/.test(String(pen.fillStyle)) ? String(pen.fillStyle) : "#888888";
}

/** @param {string} label @param {Binding<string>} binding @param {Preview} preview @returns {Control} */
export function colour(label, { read, write }, preview) {
  const well = h("input", { type: "color", "aria-label": `Pick the ${label.toLowerCase()}` });
  const name = h("input", { autocomplete: "off", spellcheck: "false", placeholder: "none" });
  well.addEventListener("input", () => preview(workFor(label, write, well.value, selection())));
  well.addEventListener("blur", () => busy.has(well) || preview(null));
  whenEntered(well, () => commit(well, label, write, well.value).then(() => preview(null)));
  whenEntered(name, () =>
    commit(name, label, write, name.value.trim().replace(/^(?=([0-9a-f]{3}){1,2}$)/i, "#") || "none"),
  );
  const element = labelled(label, name, { class: "field colour" });
  element.append(well);
  let shown = "";
  return {
    element,
    render(layer) {
      const value = read(layer);
      showUnlessTyped(name, value === "none" ? "" : value);
      if (value !== shown) showUnlessTyped(well, hexOf(value));
      if (!busy.has(well)) shown = value;
      set(well, { class: value === "none" ? "none" : null });
    },
  };
}

/** Shows a control only for some layers. @param {(layer: Layer) => boolean} applies @param {Control} control @returns {Control} */
export function only(applies, { element, render }) {
  return {
    element,
    render(layer) {
      element.hidden = !selection().every(applies);
      if (!element.hidden) render(layer);
    },
  };
}

/** @param {HTMLElement} element @returns {Control} */
export function fixed(element) {
  return { element, render() {} };
}

/** @param {Control} control */
export function wide(control) {
  control.element.classList.add("wide");
  return control;
}

/** @param {Control[]} controls @param {string} [heading] @returns {Control} */
export function together(controls, heading) {
  const fields = h(
    "div",
    { class: heading ? "fields" : "contents" },
    controls.map((each) => each.element),
  );
  const element = heading ? h("section", { "aria-label": heading }, h("h3", {}, heading), fields) : fields;
  return { element, render: (layer) => controls.forEach((each) => each.render(layer)) };
}
