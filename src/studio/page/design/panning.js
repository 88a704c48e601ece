// Panning and zooming one card's picture in its window.

/** @import {ArtWindow} from "../replies.js" */
/** @import {Gesture, Step} from "./gestures.js" */
/** @import {Point} from "./space.js" */
import { cornersOf, stepWithin } from "./space.js";

export const MOST_ZOOM = 5;

/** How many times as large the picture is as it has to be to fill its window. @param {ArtWindow} art */
export function zoomOf({ room, placed }) {
  return Math.max(1, Math.min(placed[2] / room[2], placed[3] / room[3]));
}

/** The picture moved by `step` on the card, and at this zoom. @param {ArtWindow} art @param {Point} step @param {number} zoom @returns {Step} */
export function panned({ room, placed, toCard }, step, zoom) {
  const own = stepWithin(toCard, step);
  const times = Math.max(room[2] / placed[2], room[3] / placed[3]) * zoom;
  /** The share of the picture that is to be in the window's middle. @param {0 | 1} axis @param {number} by */
  function share(axis, by) {
    const size = placed[axis + 2];
    const wanted = (room[axis] + room[axis + 2] / 2 - placed[axis] - by) / size;
    const margin = room[axis + 2] / 2 / (size * times);
    return Math.min(Math.max(wanted, margin), 1 - margin);
  }
  const percent = (/** @type {number} */ part) => `${Number((part * 100).toFixed(1))}%`;
  const focus = `${percent(share(0, own.x))} ${percent(share(1, own.y))} ${Number(zoom.toFixed(2))}x`;
  return {
    work: { label: "moving the picture", changes: [], focus },
    outlines: [cornersOf({ room, own: toCard })],
    lines: { x: null, y: null },
  };
}

/** @param {ArtWindow} art @param {Point} start @returns {Gesture} */
export function panning(art, start) {
  return ({ at }) => panned(art, { x: at.x - start.x, y: at.y - start.y }, zoomOf(art));
}
