// Where layers are on the card. Lengths are in millimetres from the trim's top left corner.

/** @import {Layer, Spot} from "../replies.js" */
import { layers } from "../state/design.js";
import { state } from "../state/store.js";
import {
  childrenOf,
  inherited,
  isGroup,
  isLocked,
  isPart,
  isShape,
  isStack,
  isText,
  layerWith,
  lineage,
  pipOf,
} from "./model.js";

/** @typedef {{x: number, y: number}} Point */
/** @typedef {{left: number, top: number, right: number, bottom: number}} Box */

/** How far inside the trim text is safe from a poor cut. */
export const SAFE_MM = 3;
/** How far past it a background should reach, which is what print services ask for. */
export const BLEED_MM = 3.2;
/** The share of the card past which a layer is taken for its background. */
const BACKGROUND = 0.75;
/** The share past which a group only gathers things, which a click picks one by one. */
const UNIT = 0.3;

/** @param {number[]} matrix @param {Point} point @returns {Point} */
export function applied([a, b, c, d, e, f], { x, y }) {
  return { x: a * x + c * y + e, y: b * x + d * y + f };
}

/** @param {number[]} matrix */
export function inverse(matrix) {
  const { a, b, c, d, e, f } = new DOMMatrix(matrix).inverse();
  return [a, b, c, d, e, f];
}

/** A step on the card, in the units that `matrix` is from. @param {number[]} matrix @param {Point} step */
export function stepWithin(matrix, step) {
  return applied(inverse([...matrix.slice(0, 4), 0, 0]), step);
}

/** Millimetres to a unit, across and down. @param {number[]} matrix */
export function scalesOf([a, b, c, d]) {
  return { x: Math.hypot(a, b), y: Math.hypot(c, d) };
}

/** Millimetres to one of a layer's own units. @param {Layer} layer */
export function unitOf(layer) {
  const drawn = lineage(layer).find((each) => each.spots.length > 0);
  return scalesOf(drawn?.spots[0].own ?? state.design.reply?.drawing?.toCard ?? [1, 0, 0, 1]).y;
}

/** From the units within a group to the card, if this card draws it. @param {Layer | undefined} group */
function toCardFrom(group) {
  return group?.parent === null ? state.design.reply?.drawing?.toCard : group?.spots.at(0)?.own;
}

/** From the units within one group to those within another. @param {Layer | undefined} from @param {Layer} to */
export function unitsBetween(from, to) {
  const source = toCardFrom(from);
  const target = toCardFrom(to);
  if (!source || !target) return null;
  const { a, b, c, d, e, f } = new DOMMatrix(inverse(target)).multiply(new DOMMatrix(source));
  const units = [a, b, c, d, e, f];
  return units.every(Number.isFinite) ? units : null;
}

/** Degrees clockwise. @param {Spot} spot */
export function angleOf({ own: [a, b] }) {
  return (Math.atan2(b, a) * 180) / Math.PI;
}

/** The point that is these shares across and down a layer. @param {Pick<Spot, "room" | "own">} spot @param {Point} shares */
export function pointOf({ room: [left, top, width, height], own }, shares) {
  return applied(own, { x: left + shares.x * width, y: top + shares.y * height });
}

export const MIDDLE = { x: 0.5, y: 0.5 };
const CORNERS = [
  { x: 0, y: 0 },
  { x: 1, y: 0 },
  { x: 1, y: 1 },
  { x: 0, y: 1 },
];

/** @param {Pick<Spot, "room" | "own">} spot */
export function cornersOf(spot) {
  return CORNERS.map((shares) => pointOf(spot, shares));
}

/** @param {Point[]} points @returns {Box} */
export function boxRound(points) {
  const across = points.map((point) => point.x);
  const down = points.map((point) => point.y);
  return { left: Math.min(...across), top: Math.min(...down), right: Math.max(...across), bottom: Math.max(...down) };
}

/** @param {Layer[]} some */
export function boxOf(some) {
  return boxRound(some.flatMap((layer) => layer.spots.flatMap(cornersOf)));
}

/** The card, less `inset` all round. @returns {Box} */
export function cardBox(inset = 0) {
  const [width, height] = state.design.reply?.size ?? [0, 0];
  return { left: inset, top: inset, right: width - inset, bottom: height - inset };
}

/** @param {Box} box */
function areaOf({ left, top, right, bottom }) {
  return (right - left) * (bottom - top);
}

/** @param {Layer} layer */
export function isBackground(layer) {
  return layer.spots.length > 0 && areaOf(boxOf([layer])) > BACKGROUND * areaOf(cardBox());
}

/** Whether `point` is on the layer, or within `reach` of it. @param {Layer} layer @param {Point} point @param {number} reach */
export function touches(layer, point, reach) {
  const isHollow = isShape(layer) && inherited(layer, "fill") === "none" && !isPart(layer);
  return layer.spots.some(({ room: [left, top, width, height], own }) => {
    const { x, y } = applied(inverse(own), point);
    const scales = scalesOf(own);
    const across = Math.min(x - left, left + width - x) * scales.x;
    const down = Math.min(y - top, top + height - y) * scales.y;
    const depth = Math.min(across, down);
    const isLine = Math.min(width * scales.x, height * scales.y) < 2 * reach;
    if (isHollow && layer.tag === "rect") return Math.abs(depth) <= reach;
    return depth >= (isLine ? -reach : 0);
  });
}

/** The shapes, texts and pictures on this card. A shape that draws nothing only holds room open. */
export function leaves() {
  const isDrawn = (/** @type {Layer} */ layer) => layer.spots.some((spot) => !spot.isEmpty || !isShape(layer));
  return layers().filter((layer) => !isGroup(layer) && isDrawn(layer));
}

/** @param {Layer} layer @returns {boolean} */
function holdsStack(layer) {
  return isStack(layer) || childrenOf(layer.id).some(holdsStack);
}

/** What a click on `leaf` picks: the small group that it is part of, or else itself. @param {Layer} leaf */
export function unitWith(leaf) {
  const parent = layerWith(leaf.parent);
  if (parent && pipOf(parent)) return parent;
  // A panel should take its words along.
  const backdrop = isShape(leaf) && !isPart(leaf) && lineage(leaf).find((layer) => "data-backdrop" in layer.values);
  const panel = backdrop && layerWith(backdrop.parent);
  if (panel && !isBackground(panel)) return panel;
  const isUnit = (/** @type {Layer} */ layer) =>
    isGroup(layer) && !layer.isSheet && !holdsStack(layer) && areaOf(boxOf([layer])) < UNIT * areaOf(cardBox());
  return lineage(leaf).filter(isUnit).pop() ?? leaf;
}

/** Whether a layer draws this card's own picture, as the built-in frames do with one of their parts. @param {Layer} layer */
function showsPicture({ values, spots }) {
  const isForPictures = "data-set-href" in values || (values.href ?? "").endsWith("#picture");
  return isForPictures && spots.some((spot) => !spot.isEmpty);
}

/**
 * The smallest leaf at `point`. Frames lay large, mostly clear shapes over what people mean to pick.
 * @param {Point} point
 * @param {number} reach
 */
export function leafAt(point, reach) {
  const touched = leaves().filter((layer) => touches(layer, point, reach));
  // A frame has ornaments for cards with no picture, which a picture hides.
  const picture = touched.findLastIndex(showsPicture);
  const under = touched.filter((layer, at) => !isLocked(layer) && (at >= picture || isText(layer)));
  const area = (/** @type {Layer} */ layer) => Math.round(areaOf(boxOf([layer])) * (isShape(layer) ? 1.5 : 1));
  return under
    .reverse()
    .sort((a, b) => area(a) - area(b))
    .at(0);
}

/** @param {Box} box */
export function unitsWithin(box) {
  const units = new Set(leaves().map(unitWith));
  return [...units].filter((layer) => {
    const { left, top, right, bottom } = boxOf([layer]);
    return !isLocked(layer) && left >= box.left && top >= box.top && right <= box.right && bottom <= box.bottom;
  });
}
