// The selection, and the cell that is being typed in.

/** @import {Area, Row, Spot, TableView} from "./types.js" */
import { toast } from "../lib/notices.js";
import { state, update } from "../state/store.js";
import { aboutRow, enqueue } from "./saving.js";
import { isLocked, own, savedText, sheet, typedText } from "./sheet.js";

/** @typedef {{row: number, column: number}} Place */

/** @param {Partial<TableView>} keys */
export function amendTable(keys) {
  update({ table: { ...state.table, ...keys } });
}

/** @param {number} value @param {number} count */
function within(value, count) {
  return Math.max(0, Math.min(value, count - 1));
}

/** @param {Spot | null} spot @returns {Place} */
function placeOf(spot) {
  const { rows, columns, places } = sheet();
  if (!spot) return { row: 0, column: 0 };
  const column = columns.findIndex(({ field }) => field === spot.field);
  return { row: places.get(spot.key) ?? within(spot.at, rows.length), column: Math.max(0, column) };
}

/** @param {Place} place @returns {Spot | null} */
function spotAt({ row, column }) {
  const { rows, columns } = sheet();
  if (rows.length === 0) return null;
  const at = within(row, rows.length);
  return { key: rows[at].key, field: columns[within(column, columns.length)].field, at };
}

/** The current cell. */
export function current() {
  return placeOf(state.table.anchor);
}

/** The corner of the selection that moves when it is extended. */
export function corner() {
  return placeOf(state.table.corner ?? state.table.anchor);
}

/** @returns {Area} */
export function selection() {
  const from = current();
  const to = corner();
  const { isRows } = state.table;
  return {
    top: Math.min(from.row, to.row),
    bottom: Math.max(from.row, to.row),
    left: isRows ? 0 : Math.min(from.column, to.column),
    right: isRows ? sheet().columns.length - 1 : Math.max(from.column, to.column),
  };
}

/** @param {Area} [area] */
export function rowsIn({ top, bottom } = selection()) {
  return sheet().rows.slice(top, bottom + 1);
}

/** @param {Area} [area] */
export function fieldsIn({ left, right } = selection()) {
  const columns = sheet().columns.slice(left, right + 1);
  return columns.map(({ field }) => field);
}

/** The place of the last row that is not the spare one. */
export function lastRow() {
  const { rows } = sheet();
  return Math.max(0, rows.length - (rows.at(-1)?.isSpare ? 2 : 1));
}

/** @param {Place} from @param {Place} [to] */
export function select(from, to = from, isRows = false) {
  amendTable({ anchor: spotAt(from), corner: spotAt(to), isRows });
}

/** @param {Place} to */
export function extendTo(to) {
  select(current(), to, state.table.isRows);
}

/** @param {number} column */
export function selectColumn(column, to = column) {
  select({ row: 0, column }, { row: lastRow(), column: to });
}

/** Says why a row cannot be changed. @param {Row} row */
export function sayLocked({ source }) {
  const home = source?.link ? "a linked sheet" : source?.name;
  const reasons = source?.isElsewhere
    ? [`this card is kept in ${home}`, "change it there, or convert it to edit here"]
    : [source?.locked?.message ?? "", ...(source?.locked?.hints ?? [])];
  const sentences = reasons.map((reason) => `${reason.charAt(0).toUpperCase()}${reason.slice(1)}.`);
  toast(sentences.join(" ").replaceAll("`", ""));
}

/** Starts typing in the current cell, over its text if `isQuick`. Gives whether it did. @param {boolean} isQuick */
export function startTyping(isQuick) {
  const { rows, columns } = sheet();
  const place = current();
  const row = rows[place.row];
  if (!row) return false;
  if (isLocked(row)) {
    sayLocked(row);
    return false;
  }
  const { field } = columns[place.column];
  const text = isQuick ? "" : typedText(row, field);
  const typing = { row: aboutRow(row), field, was: savedText(row.card, field), text, isQuick };
  amendTable({ anchor: spotAt(place), corner: spotAt(place), isRows: false, typing });
  return true;
}

/** @param {string} text */
export function type(text) {
  const { typing } = state.table;
  if (typing) amendTable({ typing: { ...typing, text } });
}

/** Saves what is being typed, if anything is. */
export function finishTyping() {
  const { typing } = state.table;
  if (!typing) return;
  const { row, field, was, text } = typing;
  const { rows, places } = sheet();
  const unsaved = own(rows[places.get(row.key) ?? -1]?.entry?.cells, field);
  // The step is stored first, so that the text is never in neither place.
  if (text !== (unsaved?.text ?? was)) enqueue(null, [{ ...row, cells: { [field]: { was, text } } }]);
  amendTable({ typing: null });
}
