// The mouse, the pen and the finger in the table: selecting, filling, moving rows and resizing columns.

/** @import {Grid} from "./grid.js" */
import { state } from "../state/store.js";
import { amendTable, current, extendTo, lastRow, select, selectColumn, selection, startTyping } from "./cursor.js";
import { renameField } from "./fields.js";
import { NARROWEST, ROW_HEIGHT } from "./grid.js";
import { openMenu } from "./menu.js";
import { rowItems } from "./menus.js";
import { fillTo } from "./ranges.js";
import { moveRows } from "./rows.js";
import { sheet } from "./sheet.js";

/** Pixels that a press has to move to be a drag. */
const SLACK = 5;
/** The share of the pointer's distance past an edge that each frame scrolls by. */
const SCROLL_RATE = 0.3;

/**
 * Follows a drag until it ends, scrolling when it passes an edge. Escape gives it up.
 * @param {Grid} grid
 * @param {PointerEvent} start
 * @param {(event: PointerEvent) => void} move
 * @param {(hasMoved: boolean) => void} [end]
 */
function drag(grid, start, move, end) {
  const over = new AbortController();
  const { signal } = over;
  /** @type {PointerEvent | null} */
  let last = null;
  function scroll() {
    if (signal.aborted) return;
    const box = grid.element.getBoundingClientRect();
    const past = (/** @type {number} */ at, /** @type {number} */ low, /** @type {number} */ high) =>
      SCROLL_RATE * (Math.min(0, at - low) + Math.max(0, at - high));
    const across = last ? past(last.clientX, box.left, box.right) : 0;
    const down = last ? past(last.clientY, box.top + ROW_HEIGHT, box.bottom - ROW_HEIGHT) : 0;
    if (last && (across || down)) {
      grid.element.scrollBy(across, down);
      move(last);
    }
    requestAnimationFrame(scroll);
  }
  function stop() {
    over.abort();
    grid.guide.hidden = true;
  }
  /** @param {PointerEvent} event */
  function moved(event) {
    if (!last && Math.hypot(event.clientX - start.clientX, event.clientY - start.clientY) < SLACK) return;
    last = event;
    move(event);
  }
  function released() {
    stop();
    end?.(last !== null);
  }
  addEventListener("pointermove", moved, { signal });
  addEventListener("pointerup", released, { signal });
  addEventListener("pointercancel", stop, { signal });
  addEventListener("keydown", (event) => event.key === "Escape" && stop(), { signal, capture: true });
  scroll();
}

/** @param {Grid} grid @param {MouseEvent} event */
function cellAt(grid, event) {
  const { row, column } = grid.placeAt(event);
  return { row: Math.max(0, Math.floor(row)), column };
}

/** @param {Grid} grid @param {PointerEvent} event */
function dragFill(grid, event) {
  const from = selection();
  let { bottom } = from;
  /** @param {PointerEvent} point */
  function move(point) {
    bottom = Math.max(from.bottom, Math.min(cellAt(grid, point).row, lastRow()));
    grid.guide.hidden = false;
    grid.cover(grid.guide, { ...from, bottom });
  }
  drag(grid, event, move, () => {
    fillTo(from, bottom);
    select({ row: from.top, column: from.left }, { row: bottom, column: from.right });
  });
}

/** @param {Grid} grid @param {PointerEvent} event */
function dragRows(grid, event) {
  const place = { row: cellAt(grid, event).row, column: 0 };
  if (event.shiftKey) return select({ row: current().row, column: 0 }, place, true);
  const { top, bottom } = selection();
  if (!state.table.isRows || place.row < top || place.row > bottom) select(place, place, true);
  let to = top;
  /** @param {PointerEvent} point */
  function move(point) {
    to = Math.max(0, Math.min(Math.round(grid.placeAt(point).row), lastRow() + 1));
    grid.guide.hidden = false;
    grid.cover(grid.guide, { top: to, bottom: to - 1, left: 0, right: sheet().columns.length - 1 });
  }
  drag(grid, event, move, (hasMoved) => (hasMoved ? moveRows(sheet().rows.slice(to)) : select(place, place, true)));
}

/** @param {Grid} grid @param {PointerEvent} event @param {number} column */
function dragEdge(grid, event, column) {
  const { field } = sheet().columns[column];
  const width = grid.edges[column + 1] - grid.edges[column];
  drag(grid, event, ({ clientX }) => {
    const wanted = Math.max(NARROWEST, Math.round(width + clientX - event.clientX));
    amendTable({ widths: { ...state.table.widths, [field]: wanted } });
  });
}

/** @param {Grid} grid */
export function listenToPointer(grid) {
  /** @param {Event} event @param {string} selector */
  const hit = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);
  /** The column whose heading was hit, or -1. @param {Event} event */
  const headingAt = (event) => [...grid.head.children].findIndex((it) => it === hit(event, ".table-heading")) - 1;

  /** @param {PointerEvent} event */
  function press(event) {
    if (event.button !== 0 || hit(event, "button, .table-box")) return;
    grid.focus();
    const column = headingAt(event);
    if (hit(event, ".table-handle")) dragFill(grid, event);
    else if (hit(event, ".table-resizer")) dragEdge(grid, event, column);
    else if (column >= 0) selectColumn(event.shiftKey ? current().column : column, column);
    else if (hit(event, "[role=rowheader]")) dragRows(grid, event);
    else if (hit(event, ".table-head .table-number")) selectColumn(0, sheet().columns.length - 1);
    else if (hit(event, ".current") && event.pointerType === "touch")
      drag(grid, event, (it) => extendTo(cellAt(grid, it)));
    else if (hit(event, ".table-cell") && event.pointerType !== "touch") {
      if (event.shiftKey) select(current(), cellAt(grid, event));
      else select(cellAt(grid, event));
      drag(grid, event, (point) => extendTo(cellAt(grid, point)));
    }
  }

  let isTouch = false;
  grid.canvas.addEventListener("pointerdown", (event) => {
    isTouch = event.pointerType === "touch";
    press(event);
  });
  // The grid is given the focus above, and a press on the handle would take it away again.
  grid.handle.addEventListener("mousedown", (event) => event.preventDefault());
  // A finger that moves scrolls, so it selects with a tap, and types with a second one.
  grid.body.addEventListener("click", (event) => {
    if (!isTouch || !hit(event, ".table-cell")) return;
    if (hit(event, ".current")) startTyping(false);
    else select(cellAt(grid, event));
  });
  grid.canvas.addEventListener("dblclick", (event) => {
    const column = sheet().columns[headingAt(event)];
    if (hit(event, "button, .table-resizer")) return;
    if (hit(event, ".table-handle")) fillTo(selection(), lastRow());
    else if (hit(event, ".table-cell") && !state.table.typing) startTyping(false);
    else if (column && !["name", "count"].includes(column.field)) renameField(column);
  });
  grid.cells.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    const place = { x: event.clientX, y: event.clientY };
    if (headingAt(event) >= 0) return grid.openColumnMenu(headingAt(event), place);
    if (!hit(event, ".table-row")) return;
    const cell = cellAt(grid, event);
    const { top, bottom } = selection();
    if (cell.row < top || cell.row > bottom) select(cell);
    openMenu("Rows", rowItems(), place, grid.cells);
  });
}
