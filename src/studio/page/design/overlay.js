// What is drawn over the card: outlines, handles and the lines that a drag has snapped to.

/** @import {Layer} from "../replies.js" */
/** @import {Step} from "./gestures.js" */
/** @import {Point} from "./space.js" */
import { svg } from "../lib/dom.js";
import { isResizable } from "./model.js";
import { MIDDLE, cardBox, cornersOf, pointOf, scalesOf } from "./space.js";

const HANDLE_PX = 4;
const GRIP_PX = matchMedia("(pointer: coarse)").matches ? 16 : 8;
const TURNER_PX = 24;
/** A side shorter than this has no handle in its middle, which would leave nothing to drag the layer by. */
const ROOMY_PX = 36;
const SHARES = [0, 0.5, 1];
const CURSORS = ["ew", "nwse", "ns", "nesw"];

/** @param {Point[]} corners @param {string} kind */
export function outline(corners, kind) {
  return svg("polygon", { class: kind, points: corners.map(({ x, y }) => `${x},${y}`).join(" ") });
}

/** @param {Point} at @param {number} pixel Millimetres to a pixel. @param {Record<string, string>} props */
function handle({ x, y }, pixel, props) {
  const dot = (/** @type {number} */ radius, /** @type {string} */ kind) =>
    svg("circle", { class: kind, cx: x, cy: y, r: radius * pixel });
  return svg("g", props, dot(GRIP_PX, "grip"), dot(HANDLE_PX, "handle"));
}

/** @param {Layer} layer @param {number} pixel */
export function handles(layer, pixel) {
  const [spot] = layer.spots;
  const middle = pointOf(spot, MIDDLE);
  const scales = scalesOf(spot.own);
  const across = (spot.room[2] * scales.x) / pixel;
  const down = (spot.room[3] * scales.y) / pixel;
  const made = [];
  for (const { x, y } of SHARES.flatMap((y) => SHARES.map((x) => ({ x, y })))) {
    const isOnFlatSide = (across < 1 && x !== 0.5) || (down < 1 && y !== 0.5);
    const isCrowded =
      (x === 0.5 && across >= 1 && across < ROOMY_PX) || (y === 0.5 && down >= 1 && down < ROOMY_PX / 2);
    if ((x === 0.5 && y === 0.5) || isOnFlatSide || isCrowded || !isResizable(layer)) continue;
    const at = pointOf(spot, { x, y });
    const square = pointOf(
      { room: [0, 0, 1 / scales.x, 1 / scales.y], own: [...spot.own] },
      { x: x - 0.5, y: y - 0.5 },
    );
    const eighths = Math.round((4 * Math.atan2(square.y - spot.own[5], square.x - spot.own[4])) / Math.PI);
    made.push(handle(at, pixel, { class: CURSORS[(eighths + 8) % 4], "data-resizes": `${x} ${y}` }));
  }
  const reach = (down / 2 + TURNER_PX) * pixel;
  const turner = { x: middle.x - (spot.own[2] / scales.y) * reach, y: middle.y - (spot.own[3] / scales.y) * reach };
  const stalk = outline([pointOf(spot, { x: 0.5, y: 0 }), turner], "chosen");
  return [stalk, ...made, handle(turner, pixel, { class: "turner", "data-turns": "" })];
}

/** @param {Layer[]} some @param {string} kind */
export function outlines(some, kind) {
  return some.flatMap((layer) => layer.spots.map((spot) => outline(cornersOf(spot), kind)));
}

/** @param {Step} step */
export function underWay({ outlines, lines: { x, y } }) {
  const { left, top, right, bottom } = cardBox(-5);
  return [
    ...outlines.map((corners) => outline(corners, "chosen")),
    x !== null && svg("line", { class: "snapped", x1: x, x2: x, y1: top, y2: bottom }),
    y !== null && svg("line", { class: "snapped", x1: left, x2: right, y1: y, y2: y }),
  ];
}
