// What can be added to a design, and how each looks at first.

/** @import {DesignField} from "../replies.js" */
/** @import {NewElement} from "../state/design.js" */
/** @import {Point} from "./space.js" */
import { quoted, reference, repeatText } from "./expressions.js";
import { written } from "./model.js";
import { SAFE_MM, cardBox } from "./space.js";

const INK = "#22252b";
const TINT = "#8fb8b0";
const PAPER = "#f6efdc";
/** The height of a card that the sizes here are for. */
const POKER_MM = 88.9;

/**
 * Where a new element goes, in the units of what will hold it.
 * @typedef {object} Place
 * @property {number[]} room Left, top, width and height.
 * @property {(mm: number) => string} length
 * @property {boolean} isStacked
 */

/**
 * @typedef {object} Recipe
 * @property {string} name
 * @property {Point} size In millimetres.
 * @property {Point} [home] Where its middle goes unless it is dropped somewhere, in shares of the card.
 * @property {(place: Place) => NewElement} make
 * @property {string} [picture] The path of an upload that it shows.
 */

/** @param {string} tag @param {Record<string, string | null>} values @returns {NewElement} */
function element(tag, values) {
  return { tag, values: Object.entries(values).filter(([, value]) => value !== null) };
}

/** @param {Place} place */
function boxed({ room }) {
  const [x, y, width, height] = room.map(written);
  return { x, y, width, height };
}

function fullWidth() {
  const { left, right } = cardBox(SAFE_MM + 1.5);
  return right - left;
}

/** @param {number} share */
function shareOfHeight(share) {
  return Math.min(cardBox().bottom, POKER_MM) * share;
}

/** @param {Place} place @param {string} words @param {number} size In millimetres. @param {Record<string, string>} look */
function lettering({ room, length, isStacked }, words, size, look = {}) {
  const [left, top, width] = room;
  // A drawing program does not know the box, and shows the text from this point.
  const x = written(look["text-anchor"] === "middle" ? left + width / 2 : left);
  const y = written(top + Number(length(size)));
  const box = isStacked ? null : room.map(written).join(" ");
  const font = { "font-family": "Open Sans", "font-size": length(size), fill: INK };
  return { ...element("text", { "data-box": box, x, y, ...font, ...look }), words };
}

/** @returns {Recipe} */
export function text() {
  const make = (/** @type {Place} */ place) => lettering(place, "Your words", 3.5, { "data-valign": "middle" });
  return { name: "a text", size: { x: Math.min(36, fullWidth()), y: 7 }, make };
}

/** A field, in the way that suits its role. @param {DesignField} field @returns {Recipe} */
export function fieldShown({ name, label, role }) {
  const words = `{{ ${reference(name)} }}`;
  const wide = (/** @type {number} */ share) => ({ x: fullWidth(), y: shareOfHeight(share) });
  /** @param {Point} size @param {Point} home @param {number} letters @param {Record<string, string>} [look] */
  const recipe = (size, home, letters, look) => ({
    name: label,
    size,
    home,
    make: (/** @type {Place} */ place) => lettering(place, words, letters, look),
  });
  const centred = { "data-valign": "middle", "text-anchor": "middle" };
  switch (role) {
    case "art": {
      const values = { "data-set-href": reference(name), "data-fit": "cover" };
      const make = (/** @type {Place} */ place) => element("image", { ...boxed(place), ...values });
      return { name: label, size: wide(0.38), home: { x: 0.5, y: 0.345 }, make };
    }
    case "name": {
      const size = { x: fullWidth() * 0.8, y: shareOfHeight(0.1) };
      return recipe(size, { x: 0, y: 0 }, 4.6, { "data-valign": "middle", "font-weight": "bold" });
    }
    case "cost":
    case "stat":
      return recipe({ x: 9, y: 9 }, { x: 1, y: role === "cost" ? 0 : 1 }, 5.5, { ...centred, "font-weight": "bold" });
    case "text":
      return recipe(wide(0.22), { x: 0.5, y: 0.73 }, 3.2);
    case "flavour":
      return recipe({ ...wide(0.1), x: fullWidth() * 0.8 }, { x: 0, y: 1 }, 2.7, { "font-style": "italic" });
    default:
      return recipe(wide(0.065), { x: 0.5, y: role === "type" ? 0.575 : 0.5 }, 3, { "data-valign": "middle" });
  }
}

/** Corners round a circle, at each of `radii` in turn, stretched to fill `room`. @param {number[]} room @param {number} count @param {number[]} radii */
function cornersIn([left, top, width, height], count, radii) {
  const corners = Array.from({ length: count }, (_, index) => {
    const angle = (2 * Math.PI * index) / count;
    const radius = radii[index % radii.length];
    return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
  });
  /** @param {"x" | "y"} axis @param {number} at */
  function share(axis, at) {
    const all = corners.map((corner) => corner[axis]);
    return (at - Math.min(...all)) / (Math.max(...all) - Math.min(...all));
  }
  return corners.map(({ x, y }) => `${written(left + share("x", x) * width)},${written(top + share("y", y) * height)}`);
}

/** @param {string} name @param {Point} size @param {number} count @param {number[]} radii @returns {Recipe} */
function polygon(name, size, count, radii = [1]) {
  const make = (/** @type {Place} */ { room }) =>
    element("polygon", { "data-name": name, points: cornersIn(room, count, radii).join(" "), fill: TINT });
  return { name, size, make };
}

/** @type {Recipe[]} */
export const SHAPES = [
  { name: "Rectangle", size: { x: 30, y: 20 }, make: (place) => element("rect", { ...boxed(place), fill: TINT }) },
  {
    name: "Ellipse",
    size: { x: 16, y: 16 },
    make({ room: [left, top, width, height] }) {
      const [cx, cy, rx, ry] = [left + width / 2, top + height / 2, width / 2, height / 2].map(written);
      return element("ellipse", { cx, cy, rx, ry, fill: TINT });
    },
  },
  {
    name: "Line",
    size: { x: 30, y: 0 },
    make({ room: [left, top, width], length }) {
      const [x1, y1, x2] = [left, top, left + width].map(written);
      return element("line", { x1, y1, x2, y2: y1, stroke: INK, "stroke-width": length(0.3) });
    },
  },
  polygon("Triangle", { x: 16, y: 14 }, 3),
  polygon("Diamond", { x: 16, y: 16 }, 4),
  polygon("Hexagon", { x: 14, y: 16 }, 6),
  polygon("Star", { x: 16, y: 15.2 }, 10, [1, 0.42]),
];

/** @param {string} path @param {number} ratio Its width to its height. @returns {Recipe} */
export function picture(path, ratio) {
  const width = Math.min(fullWidth() * 0.7, shareOfHeight(0.5) * ratio);
  const make = (/** @type {Place} */ place) => element("image", { ...boxed(place), href: path, "data-fit": "contain" });
  return { name: "a picture", size: { x: width, y: width / ratio }, make, picture: path };
}

/** The icon that `{token}` gives in card text. @param {string} token @returns {Recipe} */
export function iconShown(token) {
  const make = (/** @type {Place} */ place) => element("image", { ...boxed(place), href: token, color: INK });
  return { name: "an icon", size: { x: 8, y: 8 }, make };
}

/** @param {DesignField | undefined} field What counts them. @returns {Recipe} */
export function pips(field) {
  /** @param {Place} place */
  function make({ room, length }) {
    const [left, top, , side] = room;
    const loop = repeatText(field ? reference(field.name) : "3");
    const pip = element("image", {
      "data-for": loop,
      ...boxed({ room: [left, top, side, side], length, isStacked: true }),
      href: "gem",
    });
    const row = { "data-stack": "row", "data-box": room.map(written).join(" "), "data-gap": length(0.6), color: INK };
    return { ...element("g", row), children: [pip] };
  }
  return { name: "pips", size: { x: fullWidth(), y: 4 }, make };
}

/** @param {DesignField | undefined} field What it holds. @returns {Recipe} */
export function code(field) {
  const content = field ? reference(field.name) : quoted("https://example.org/");
  return {
    name: "a QR code",
    size: { x: 18, y: 18 },
    make: (place) => element("image", { ...boxed(place), "data-qr": content }),
  };
}

/** A panel that grows with these fields. @param {DesignField[]} fields @returns {Recipe} */
export function stack(fields) {
  /** @param {Place} place */
  function make(place) {
    const { room, length } = place;
    const panel = element("rect", { "data-backdrop": "true", ...boxed(place), rx: length(1.5), fill: PAPER });
    const recipes = fields.length > 0 ? fields.map(fieldShown) : [text()];
    const texts = recipes.map((recipe, index) => {
      const inner = [room[0] + Number(length(2)), room[1] + Number(length(2 + 6 * index)), room[2], room[3]];
      return recipe.make({ room: inner, length, isStacked: true });
    });
    const spacing = { "data-padding": length(2), "data-gap": length(1), "data-valign": "bottom" };
    const column = element("g", { "data-stack": "column", "data-box": room.map(written).join(" "), ...spacing });
    return { ...column, children: [panel, ...texts] };
  }
  return { name: "a stack", size: { x: fullWidth(), y: shareOfHeight(0.4) }, home: { x: 0.5, y: 1 }, make };
}
