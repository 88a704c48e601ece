// Making elements. Text is only ever added as text, so nothing on a card can become markup.

/** @typedef {Node | string | number | null | undefined | false} Child */
/** @typedef {Record<string, string | number | boolean | null | undefined | ((event: Event) => unknown)>} Props */

const SVG = "http://www.w3.org/2000/svg";

/** Sets attributes, `on…` listeners and `--…` style properties. @param {HTMLElement | SVGElement} element @param {Props} props */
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

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag @param {Props} [props] @param {(Child | Child[])[]} children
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

const ICONS = {
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  left: "M12 4l-6 6 6 6",
  right: "M8 4l6 6-6 6",
  close: "M5 5l10 10M15 5L5 15",
  check: "M4 10.5l4 4 8-9",
  warn: "M10 5v6M10 14.5v.5",
  undo: "M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
  flip: "M4 8a6.3 6.3 0 0 1 11.5-1.5M16 3v4h-4M16 12a6.3 6.3 0 0 1-11.5 1.5M4 17v-4h4",
  guides: "M6 2v12h12M2 6h12v12",
  pen: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  erase: "M8 16l-4.5-4.5 8-8 5.5 5.5-7 7zM7 8l5.5 5.5M8 16h9",
  picture: "M3 4h14v12H3zM3 14l4.5-4.5 4 4 2-2L17 15M13 7.5v.1",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  sort: "M6 4v12M3 13l3 3 3-3M12 5h5M12 9h4M12 13h2",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: ICONS[name] }));
}

/** @param {Child | Child[]} label @param {(event: Event) => unknown} onclick @param {Props} [props] */
export function button(label, onclick, props = {}) {
  return h("button", { type: "button", onclick, ...props }, label);
}

/** @param {keyof typeof ICONS} name @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export function iconButton(name, label, onclick, props = {}) {
  return button(icon(name), onclick, { class: "quiet square", "aria-label": label, title: label, ...props });
}

/** A button that stays down. @param {Child[]} label @param {(on: boolean) => unknown} onchange */
export function toggle(label, onchange) {
  const press = () => {
    const on = element.getAttribute("aria-pressed") !== "true";
    set(element, { "aria-pressed": on });
    onchange(on);
  };
  const element = button(label, press, { class: "quiet", "aria-pressed": false });
  return element;
}

/** Gives a menu these values and labels, and keeps its choice if it can. @param {HTMLSelectElement} menu @param {string[][]} choices */
export function offer(menu, choices, chosen = menu.value) {
  const same = choices.length === menu.options.length
    && choices.every(([value, label], at) => menu.options[at].value === value && menu.options[at].text === label);
  if (!same) fill(menu, choices.map(([value, label]) => h("option", { value }, label)));
  menu.selectedIndex = Math.max(0, choices.findIndex(([value]) => value === chosen));
  return menu;
}

/** @param {string} label @param {HTMLElement} control */
export function labelled(label, control) {
  control.id ||= `control-${++controls}`;
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control);
}
let controls = 0;

/** `deck_size` gives `Deck size`. @param {string} name */
export function title(name) {
  return name.charAt(0).toUpperCase() + name.slice(1).replaceAll("_", " ");
}

/** @param {number} count @param {string} noun */
export function counted(count, noun, plural = `${noun}s`) {
  return `${count.toLocaleString("en")} ${count === 1 ? noun : plural}`;
}

/** Whether a key was pressed where it would type something. @param {Event} event */
export function isTyping(event) {
  return event.target instanceof Element && event.target.matches("input, textarea, select");
}
