// The settings for where a layer is, and for stacks.

/** @import {Layer} from "../replies.js" */
/** @import {IconName} from "../lib/icons.js" */
/** @import {Binding} from "./bound.js" */
import { button, iconButton } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { selection } from "../state/design.js";
import { align } from "./actions.js";
import { choice, commit, fixed, measure, oneOf, only, tick, together, wide } from "./bound.js";
import { moveBy, resizeTo, turnBy } from "./gestures.js";
import { fixing, isLocked, isResizable, isStack, isStacked, isText, pipOf, setting, written } from "./model.js";
import { MIDDLE, angleOf, pointOf, scalesOf, unitOf } from "./space.js";

/** Units to each CSS unit that does not depend on anything else. @type {Record<string, number | undefined>} */
const UNITS = { "": 1, px: 1, pt: 96 / 72, mm: 96 / 25.4, cm: 96 / 2.54, in: 96 };

/** A written length, in millimetres on the card. @param {Layer} layer @param {string} length */
export function onCard(layer, length) {
  const [, number = "0", unit = ""] = /^\s*(-?[\d.]+)([a-z]*)/.exec(length) ?? [];
  return Number(number) * (UNITS[unit] ?? 1) * unitOf(layer);
}

/** An attribute that is a length, in millimetres. @param {string} name @returns {Binding<number>} */
export function lengthIn(name) {
  return {
    read: (layer) => onCard(layer, layer.values[name] ?? "0"),
    write: (layer, mm) => fixing(layer, { [name]: mm === 0 ? null : written(mm / unitOf(layer)) }),
  };
}

/** @param {Layer} layer @param {"x" | "y"} axis */
function sizeOf({ spots: [spot] }, axis) {
  return spot.room[axis === "x" ? 2 : 3] * scalesOf(spot.own)[axis];
}

/** Its left or top as if it were not turned, so that turning it changes neither. @param {"x" | "y"} axis @returns {Binding<number>} */
function edge(axis) {
  const read = (/** @type {Layer} */ layer) => pointOf(layer.spots[0], MIDDLE)[axis] - sizeOf(layer, axis) / 2;
  return { read, write: (layer, mm) => moveBy(layer, { x: 0, y: 0, [axis]: mm - read(layer) }) };
}

/** @param {"x" | "y"} axis @returns {Binding<number>} */
function size(axis) {
  return {
    read: (layer) => sizeOf(layer, axis),
    write(layer, mm) {
      const [spot] = layer.spots;
      const room = [...spot.room];
      room[axis === "x" ? 2 : 3] = mm / scalesOf(spot.own)[axis];
      return resizeTo(layer, room);
    },
  };
}

/** @type {Binding<number>} */
const angle = {
  read: (layer) => angleOf(layer.spots[0]),
  write: (layer, degrees) => turnBy(layer, degrees - angleOf(layer.spots[0])),
};

/** @type {[IconName, string, "x" | "y", number][]} */
const ALIGNMENTS = [
  ["atLeft", "Line up on the left", "x", 0],
  ["atCentre", "Centre across", "x", 0.5],
  ["atRight", "Line up on the right", "x", 1],
  ["atTop", "Line up at the top", "y", 0],
  ["atMiddle", "Centre up and down", "y", 0.5],
  ["atBottom", "Line up at the bottom", "y", 1],
];

export function position() {
  const aligners = ALIGNMENTS.map(([name, label, axis, share]) => iconButton(name, label, () => align(axis, share)));
  const numbers = together([
    measure("Left", "mm", edge("x")),
    measure("Top", "mm", edge("y")),
    only(isResizable, measure("Width", "mm", size("x"), { min: 0 })),
    only(isResizable, measure("Height", "mm", size("y"), { min: 0 })),
    measure("Angle", "°", angle),
    only((layer) => layer.tag === "rect", measure("Corners", "mm", cornerRadius(), { min: 0 })),
  ]);
  const controls = [
    fixed(h("div", { class: "aligners wide" }, aligners)),
    only(() => selection().length === 1, numbers),
  ];
  return only((layer) => layer.spots.length > 0 && !isLocked(layer), together(controls, "Position"));
}

/** @returns {Binding<number>} */
function cornerRadius() {
  const { read, write } = lengthIn("rx");
  return { read, write: (layer, mm) => [write(layer, mm), fixing(layer, { ry: null })].flat() };
}

/** @param {string} name @param {string} usual @returns {Binding<string>} */
export function keyword(name, usual) {
  return {
    read: (layer) => layer.values[name] ?? usual,
    write: (layer, value) => fixing(layer, { [name]: value === usual ? null : value }),
  };
}

/** @param {string} name @param {string} on @returns {Binding<boolean>} */
function flag(name, on) {
  return {
    read: (layer) => !["false", "0", undefined].includes(layer.values[name]),
    write: (layer, isOn) => fixing(layer, { [name]: isOn ? on : null }),
  };
}

export function upAndDown() {
  /** @type {[string, string, Element][]} */
  const options = [
    ["top", "At the top", icon("atTop")],
    ["middle", "In the middle", icon("atMiddle")],
    ["bottom", "At the bottom", icon("atBottom")],
  ];
  return oneOf("Up and down", options, keyword("data-valign", "top"));
}

export function stacking() {
  const directions = [
    ["column", "Downwards"],
    ["row", "To the right"],
  ];
  /** @type {[string, string, Element][]} */
  const across = [
    ["left", "On the left", icon("atLeft")],
    ["center", "In the centre", icon("atCentre")],
    ["right", "On the right", icon("atRight")],
  ];
  const hint = h("p", { class: "hint wide" }, "While the stack is selected, what you add goes into it.");
  const controls = [
    wide(choice("Direction", () => directions, keyword("data-stack", ""))),
    measure("Gap", "mm", lengthIn("data-gap"), { min: 0 }),
    measure("Padding", "mm", lengthIn("data-padding"), { min: 0 }),
    oneOf("Across", across, keyword("data-align", "left")),
    upAndDown(),
    only((layer) => layer.values["data-stack"] === "row", tick("Goes on in a second row", flag("data-wrap", "true"))),
    only((layer) => !pipOf(layer), fixed(hint)),
  ];
  return only(isStack, together(controls, "Stack"));
}

/** A button that takes an attribute away, for layers that have it. @param {string} label @param {string} name */
function remover(label, name) {
  const element = button(label, () => commit(element, "place", (layer) => setting(layer, { [name]: null }), null), {
    class: "wide",
  });
  return only((layer) => name in layer.values, fixed(element));
}

export function inStack() {
  const controls = [
    tick("Takes the room that is left", flag("data-grow", "1")),
    only(
      (layer) => !isText(layer) && !isStack(layer),
      tick("Stretches behind the others", flag("data-backdrop", "true")),
    ),
    remover("Size it by what it holds", "data-box"),
    remover("Put it back in its place", "data-nudge"),
  ];
  return only(isStacked, together(controls, "In its stack"));
}
