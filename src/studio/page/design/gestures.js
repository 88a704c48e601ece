// Moving, resizing and turning: from where the pointer is to the changes that it asks for.

/** @import {Layer} from "../replies.js" */
/** @import {Change, Work} from "../state/design.js" */
/** @import {Point} from "./space.js" */
import { lineage, namesOf } from "./model.js";
import { BLEED_MM, MIDDLE, SAFE_MM, angleOf, applied, boxOf, cardBox, cornersOf } from "./space.js";
import { inverse, leaves, pointOf, scalesOf, stepWithin } from "./space.js";

/** What a drag comes to where nothing draws it to a line. */
const GRID_MM = 0.1;
const SMALLEST_MM = 0.5;
const EVEN_DEGREES = 15;
/** How near a right angle a turn has to be, to become one. */
const SQUARE_DEGREES = 3;

/**
 * @typedef {object} Pointer
 * @property {Point} at
 * @property {boolean} isStrict Whether Shift is held: for a straight move, the same shape, or an even angle.
 * @property {number} pull How near a line has to be, to be snapped to.
 */

/**
 * @typedef {object} Step
 * @property {Work} work
 * @property {Point[][]} outlines
 * @property {{x: number | null, y: number | null}} lines Those that it has snapped to.
 * @property {{some: Layer[], by: Point}} [slide] What it comes to, if it is a drag that only moves layers.
 */

/** @typedef {(pointer: Pointer) => Step} Gesture */

/** The edges and middles of the card and of all but `moving`. @param {Layer[]} moving */
function linesBesides(moving) {
  const still = leaves().filter((layer) => !lineage(layer).some((each) => moving.includes(each)));
  const boxes = [cardBox(), cardBox(SAFE_MM), cardBox(-BLEED_MM), ...still.map((layer) => boxOf([layer]))];
  return {
    x: boxes.flatMap(({ left, right }) => [left, (left + right) / 2, right]),
    y: boxes.flatMap(({ top, bottom }) => [top, (top + bottom) / 2, bottom]),
  };
}

/**
 * How much further to go for one of `edges` to lie on a line, or else for the first to lie on the grid.
 * @param {number[]} edges
 * @param {number[]} lines
 * @param {number} pull
 */
function snap(edges, lines, pull) {
  /** @type {{by: number, line: number | null}} */
  let best = { by: Math.round(edges[0] / GRID_MM) * GRID_MM - edges[0], line: null };
  let nearest = pull;
  for (const line of lines) {
    for (const edge of edges) {
      if (Math.abs(line - edge) >= nearest) continue;
      nearest = Math.abs(line - edge);
      best = { by: line - edge, line };
    }
  }
  return best;
}

/** @param {Layer} layer @param {Point} step @returns {Change} */
export function moveBy(layer, step) {
  const { x, y } = stepWithin(layer.spots[0].outer, step);
  return { do: "move", layer: layer.id, by: [x, y] };
}

/** @param {Layer} layer @param {number[]} to In its own units. @returns {Change} */
export function resizeTo(layer, to) {
  return { do: "resize", layer: layer.id, from: layer.spots[0].room, to };
}

/** About its middle. @param {Layer} layer @param {number} degrees @returns {Change} */
export function turnBy(layer, degrees) {
  const [spot] = layer.spots;
  const [a, b, c, d] = spot.outer;
  const isMirrored = a * d < b * c;
  const { x, y } = applied(inverse(spot.outer), pointOf(spot, MIDDLE));
  return { do: "turn", layer: layer.id, degrees: isMirrored ? -degrees : degrees, about: [x, y] };
}

/** @param {Layer[]} some @param {Point} step @returns {Step} */
export function moved(some, step) {
  const shifted = (/** @type {Point} */ { x, y }) => ({ x: x + step.x, y: y + step.y });
  return {
    work: { label: `moving ${namesOf(some)}`, changes: some.map((layer) => moveBy(layer, step)) },
    outlines: some.flatMap((layer) => layer.spots.map((spot) => cornersOf(spot).map(shifted))),
    lines: { x: null, y: null },
  };
}

/** @param {Layer[]} some @param {Point} start @returns {Gesture} */
export function moving(some, start) {
  const { left, top, right, bottom } = boxOf(some);
  const lines = linesBesides(some);
  return ({ at, isStrict, pull }) => {
    const step = { x: at.x - start.x, y: at.y - start.y };
    const across = snap(
      [left, (left + right) / 2, right].map((edge) => edge + step.x),
      lines.x,
      pull,
    );
    const down = snap(
      [top, (top + bottom) / 2, bottom].map((edge) => edge + step.y),
      lines.y,
      pull,
    );
    const keepsX = isStrict && Math.abs(step.x) < Math.abs(step.y);
    const keepsY = isStrict && !keepsX;
    const snapped = { x: keepsX ? 0 : step.x + across.by, y: keepsY ? 0 : step.y + down.by };
    return {
      ...moved(some, snapped),
      slide: { some, by: snapped },
      lines: { x: keepsX ? null : across.line, y: keepsY ? null : down.line },
    };
  };
}

/** @param {Layer} layer @param {Point} handle Shares across and down: 0, a half or 1. @param {Point} start @returns {Gesture} */
export function resizing(layer, handle, start) {
  const [spot] = layer.spots;
  const [left, top, width, height] = spot.room;
  const scales = scalesOf(spot.own);
  const isUpright = Math.abs(angleOf(spot) % 180) < 0.01;
  const lines = isUpright ? linesBesides([layer]) : { x: [], y: [] };
  const held = pointOf(spot, handle);
  const isCorner = handle.x !== 0.5 && handle.y !== 0.5;
  const isAlwaysEven = layer.tag === "circle" || "data-qr" in layer.values;
  return ({ at, isStrict, pull }) => {
    const loose = { x: held.x + at.x - start.x, y: held.y + at.y - start.y };
    const across = snap([loose.x], lines.x, pull);
    const down = snap([loose.y], lines.y, pull);
    const to = applied(inverse(spot.own), { x: loose.x + across.by, y: loose.y + down.by });
    let newWidth = width;
    let newHeight = height;
    if (handle.x !== 0.5) newWidth = Math.max(handle.x ? to.x - left : left + width - to.x, SMALLEST_MM / scales.x);
    if (handle.y !== 0.5) newHeight = Math.max(handle.y ? to.y - top : top + height - to.y, SMALLEST_MM / scales.y);
    const keepsShape = (isAlwaysEven || (isStrict && isCorner)) && width > 0 && height > 0;
    if (keepsShape) {
      const times = handle.x === 0.5 ? newHeight / height : newWidth / width;
      newWidth = width * times;
      newHeight = height * times;
    }
    const newLeft = left + (width - newWidth) * (1 - handle.x);
    const newTop = top + (height - newHeight) * (1 - handle.y);
    /** @type {[number, number, number, number]} */
    const room = [newLeft, newTop, newWidth, newHeight];
    return {
      work: { label: `resizing ${namesOf([layer])}`, changes: [resizeTo(layer, room)] },
      outlines: [cornersOf({ room, own: spot.own })],
      lines: { x: handle.x === 0.5 ? null : across.line, y: handle.y === 0.5 ? null : down.line },
    };
  };
}

/** @param {Layer} layer @param {Point} start @returns {Gesture} */
export function turning(layer, start) {
  const [spot] = layer.spots;
  const middle = pointOf(spot, MIDDLE);
  const bearing = (/** @type {Point} */ { x, y }) => (Math.atan2(y - middle.y, x - middle.x) * 180) / Math.PI;
  return ({ at, isStrict, pull }) => {
    const loose = angleOf(spot) + bearing(at) - bearing(start);
    const nearest = (/** @type {number} */ step) => Math.round(loose / step) * step;
    const isNearlySquare = pull > 0 && Math.abs(nearest(90) - loose) < SQUARE_DEGREES;
    const angle = isNearlySquare ? nearest(90) : nearest(isStrict ? EVEN_DEGREES : 1);
    const degrees = angle - angleOf(spot);
    const turn = new DOMMatrix().translate(middle.x, middle.y).rotate(degrees).translate(-middle.x, -middle.y);
    return {
      work: { label: `turning ${namesOf([layer])}`, changes: [turnBy(layer, degrees)] },
      outlines: [cornersOf(spot).map((corner) => turn.transformPoint(corner))],
      lines: { x: null, y: null },
    };
  };
}
