// Making elements. Text is only ever added as text, so nothing on a card can become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Props */

const SVG = "http://www.w3.org/2000/svg";

/**
 * Sets attributes, `on…` listeners and `--…` style properties.
 * @param {HTMLElement | SVGElement} element
 * @param {Props} props
 */
export function set(element, props) {
  for (const [name, value] of Object.entries(props)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name.startsWith("aria-") && value != null) element.setAttribute(name, String(value));
    else if (value === false || value == null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/** @param {Element} element @param {(Child | Child[])[]} children */
export function fill(element, ...children) {
  const present = children.flat().filter((child) => child != null && child !== false);
  element.replaceChildren(...present.map((child) => (child instanceof Node ? child : String(child))));
}

/** What each element was last filled from. @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Fills an element only if `source` has changed, so that what is in it keeps its focus and its place under the pointer.
 * @param {Element} element
 * @param {unknown} source All that `make` draws from.
 * @param {() => Child | (Child | Child[])[]} make
 */
export function refill(element, source, make) {
  const text = JSON.stringify(source);
  if (filledFrom.get(element) === text) return;
  filledFrom.set(element, text);
  fill(element, ...[make()].flat());
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Props} [props]
 * @param {(Child | Child[])[]} children
 */
export function h(tag, props = {}, ...children) {
  const element = document.createElement(tag);
  set(element, props);
  fill(element, ...children);
  return element;
}

/** @template {keyof SVGElementTagNameMap} K @param {K} tag @param {Props} props @param {Child[]} children */
export function svg(tag, props, ...children) {
  const element = document.createElementNS(SVG, tag);
  set(element, props);
  fill(element, ...children);
  return element;
}

/** Whether a key was pressed where it would type something. @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}

/** Whether a key was pressed in a box of text, which has an Undo of its own. @param {Event} event */
export function isWriting(event) {
  const boxes = "textarea, input:not([type=checkbox], [type=radio], [type=color], [type=range], [type=file])";
  return event.target instanceof Element && event.target.matches(boxes);
}

/** Whether Ctrl was held, or Command on a Mac. @param {KeyboardEvent} event */
export function isCommand(event) {
  return event.ctrlKey || event.metaKey;
}

/** An SVG from the engine, which writes only ASCII, as a picture's address. @param {string} svg */
export function svgAddress(svg) {
  return `data:image/svg+xml;base64,${btoa(svg)}`;
}
