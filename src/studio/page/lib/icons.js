// The page's small line drawings.

import { svg } from "./dom.js";

const PATHS = {
  text: "M4.5 6V4h11v2M10 4v12M7.5 16h5",
  rectangle: "M3.5 5h13v10h-13z",
  ellipse: "M10 3.5a6.5 6.5 0 1 0 0 13 6.5 6.5 0 0 0 0-13z",
  shapes: "M10 3l7 13H3z",
  star: "M10 2.8l2.2 4.7 5 .6-3.7 3.5 1 5-4.5-2.5-4.5 2.5 1-5-3.7-3.5 5-.6z",
  pips: "M4 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4zM16 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  code: "M3.5 3.5h5v5h-5zM11.5 3.5h5v5h-5zM3.5 11.5h5v5h-5zM11.5 11.5h2v2h3v3h-3M11.5 16.5v-.1",
  stack: "M3.5 3.5h13v3h-13zM3.5 9h13v7.5h-13z",
  group: "M3 3h9v9H3zM12 8h5v9H8v-5",
  eye: "M2 10s3-5.5 8-5.5 8 5.5 8 5.5-3 5.5-8 5.5S2 10 2 10zM10 8a2 2 0 1 0 0 4 2 2 0 0 0 0-4z",
  unseen: "M2.5 8.5S5.5 13 10 13s7.5-4.5 7.5-4.5M10 13v2.5M5.5 11.5L4 13.5M14.5 11.5l1.5 2",
  lock: "M5 9h10v7.5H5zM7 9V6.5a3 3 0 0 1 6 0V9",
  raise: "M10 16V4M5.5 8.5L10 4l4.5 4.5",
  lower: "M10 4v12M5.5 11.5L10 16l4.5-4.5",
  twin: "M7 7h9.5v9.5H7zM3.5 13V3.5H13",
  bin: "M4 6h12M8 6V3.5h4V6M5.5 6l.7 10.5h7.6L14.5 6",
  atLeft: "M3.5 3v14M6.5 6h10v3h-10zM6.5 11.5h6v3h-6z",
  atCentre: "M10 3v3M10 9v2.5M10 14.5V17M4 6h12v3H4zM6.5 11.5h7v3h-7z",
  atRight: "M16.5 3v14M3.5 6h10v3h-10zM7.5 11.5h6v3h-6z",
  atTop: "M3 3.5h14M6 6.5h3v10H6zM11.5 6.5h3v6h-3z",
  atMiddle: "M3 10h3M9 10h2.5M14.5 10H17M6 4h3v12H6zM11.5 6.5h3v7h-3z",
  atBottom: "M3 16.5h14M6 3.5h3v10H6zM11.5 7.5h3v6h-3z",
  plus: "M10 4v12M4 10h12",
  minus: "M4 10h12",
  left: "M12 4l-6 6 6 6",
  right: "M8 4l6 6-6 6",
  down: "M5 8l5 5 5-5",
  find: "M13 13l4 4M14.5 9a5.5 5.5 0 1 1-11 0 5.5 5.5 0 0 1 11 0",
  close: "M5 5l10 10M15 5L5 15",
  check: "M4 10.5l4 4 8-9",
  undo: "M7 4L3.5 7.5 7 11M4 7.5h8a4.25 4.25 0 0 1 0 8.5H8",
  redo: "M13 4l3.5 3.5L13 11M16 7.5H8a4.25 4.25 0 0 0 0 8.5h4",
  flip: "M4 8a6.3 6.3 0 0 1 11.5-1.5M16 3v4h-4M16 12a6.3 6.3 0 0 1-11.5 1.5M4 17v-4h4",
  guides: "M6 2v12h12M2 6h12v12",
  pen: "M3.5 16.5l1-4 9-9 3 3-9 9zM11.5 5.5l3 3",
  erase: "M8 16l-4.5-4.5 8-8 5.5 5.5-7 7zM7 8l5.5 5.5M8 16h9",
  picture: "M3 4h14v12H3zM3 14l4.5-4.5 4 4 2-2L17 15M13 7.5v.1",
  download: "M10 3v10M6 9.5l4 4 4-4M4 17h12",
  sort: "M6 4v12M3 13l3 3 3-3M12 5h5M12 9h4M12 13h2",
};

/** @typedef {keyof typeof PATHS} IconName */

/** @param {IconName} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 20 20", "aria-hidden": true }, svg("path", { d: PATHS[name] }));
}
