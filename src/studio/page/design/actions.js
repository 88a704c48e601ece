// What buttons and keys do to the selected layers.

/** @import {Layer} from "../replies.js" */
/** @import {Change} from "../state/design.js" */
/** @import {Box} from "./space.js" */
import { save } from "../state/design.js";
import { moveBy } from "./gestures.js";
import { childrenOf, fixing, isGroup, isHidden, isLocked, isStack, isText, layerWith } from "./model.js";
import { nameOf, namesOf, outermost, setting, written } from "./model.js";
import { SAFE_MM, boxOf, cardBox, unitsBetween } from "./space.js";

/** Those that can be moved on this card. @param {Layer[]} some */
export function movable(some) {
  return outermost(some).filter((layer) => layer.spots.length > 0 && !isLocked(layer));
}

/** @param {string} verb @param {(some: Layer[]) => Change[]} make */
function withSelected(verb, make) {
  return save((selected) => {
    const some = outermost(selected).filter((layer) => !isLocked(layer));
    return some.length === 0 ? null : { label: `${verb} ${namesOf(some)}`, changes: make(some) };
  });
}

/** @param {Layer[]} some */
const idsOf = (some) => some.map((layer) => layer.id);

export function remove() {
  return withSelected("deleting", (some) => [{ do: "remove", layers: idsOf(some) }]);
}

export function duplicate() {
  return withSelected("duplicating", (some) => [{ do: "duplicate", layers: idsOf(some) }]);
}

export function group() {
  return withSelected("grouping", (some) => [{ do: "group", layers: idsOf(some), values: [] }]);
}

export function ungroup() {
  return withSelected("ungrouping", ([layer]) => (isGroup(layer) ? [{ do: "ungroup", layer: layer.id }] : []));
}

/** One place later in the file, or earlier. @param {1 | -1} direction */
export function shuffle(direction) {
  return withSelected("reordering", ([layer]) => {
    const siblings = childrenOf(layer.parent);
    const place = siblings.indexOf(layer);
    // A stack is listed as it is read, from its first child down.
    const step = isStack(layerWith(layer.parent)) ? -direction : direction;
    if (!siblings[place + step]) return [];
    const below = siblings[step > 0 ? place + 2 : place - 1];
    return [{ do: "reorder", layer: layer.id, within: layer.parent, below: below?.id ?? null }];
  });
}

/** What a layer needs to have changed, to enter or leave a stack. @param {Layer} layer @param {Layer} holder */
function rehoused(layer, holder) {
  const hasBox = isText(layer) || isStack(layer);
  const wasStacked = isStack(layerWith(layer.parent));
  if (isStack(holder)) return wasStacked || !isText(layer) ? [] : [fixing(layer, { "data-box": null })];
  if (!wasStacked) return [];
  const freed = [setting(layer, { "data-grow": null, "data-backdrop": null })];
  const room = layer.spots.at(0)?.room ?? [0, 0, 20, 10];
  const box = room.map((side, index) => written(index < 2 ? side : Math.max(side, 1))).join(" ");
  return hasBox && !("data-box" in layer.values) ? [...freed, fixing(layer, { "data-box": box })] : freed;
}

/** Puts a layer in a group, just before `below` in the file, or else last. @param {string} id @param {string} within @param {string | null} below */
export function reorder(id, within, below) {
  return save(
    ([layer]) => {
      const holder = layerWith(within);
      if (!layer || !holder || below === id) return null;
      const units = unitsBetween(layerWith(layer.parent), holder);
      const changes = [...rehoused(layer, holder), { do: "reorder", layer: id, within, below, units }];
      return { label: `reordering ${namesOf([layer])}`, changes };
    },
    [id],
  );
}

/** @param {string} id */
export function toggleHidden(id) {
  return save(
    ([layer]) => {
      const change = setting(layer, { display: isHidden(layer) ? null : "none" });
      return { label: `${isHidden(layer) ? "showing" : "hiding"} ${nameOf(layer)}`, changes: [change] };
    },
    [id],
  );
}

/** @param {string} id */
export function toggleLocked(id) {
  return save(
    ([layer]) => {
      const change = { do: "lock", layer: id, locked: !layer.isLocked };
      return { label: `${layer.isLocked ? "unlocking" : "locking"} ${nameOf(layer)}`, changes: [change] };
    },
    [id],
  );
}

/**
 * Lines layers up with each other, or a single one with the safe part of the card.
 * @param {"x" | "y"} axis
 * @param {number} share 0 for the left or top, a half for the middle, and 1 for the right or bottom.
 */
export function align(axis, share) {
  const lineOf = (/** @type {Box} */ { left, top, right, bottom }) =>
    axis === "x" ? left + (right - left) * share : top + (bottom - top) * share;
  return withSelected("aligning", (selected) => {
    const some = movable(selected);
    const line = lineOf(some.length > 1 ? boxOf(some) : cardBox(SAFE_MM));
    return some.map((layer) => moveBy(layer, { x: 0, y: 0, [axis]: line - lineOf(boxOf([layer])) }));
  });
}
