// What the menus of rows and of columns offer.

/** @import {TableColumn} from "../replies.js" */
/** @import {Item} from "./menu.js" */
import { counted } from "../lib/words.js";
import { state } from "../state/store.js";
import { lastRow, rowsIn, selection } from "./cursor.js";
import { addField, removeField, renameField, retypeField } from "./fields.js";
import { clear, fillDown, pasteByMenu } from "./ranges.js";
import { deleteRows, duplicateRows, insertRow, moveRows, sortBy } from "./rows.js";
import { isLocked, isSorted } from "./sheet.js";

/** @returns {Item[]} */
export function rowItems() {
  const rows = rowsIn().filter((row) => !row.isSpare);
  const { top, bottom } = selection();
  const isClosed = Boolean(state.view.deck?.table.closed);
  const isFixed = rows.length === 0 || rows.some(isLocked);
  const these = rows.length > 1 ? counted(rows.length, "row") : "row";
  return [
    { label: "Insert a row above", isOff: isClosed, act: () => insertRow("above") },
    { label: "Insert a row below", keys: "Ctrl+Enter", isOff: isClosed, act: () => insertRow("below") },
    { label: `Duplicate ${these}`, isOff: isClosed || rows.length === 0, act: duplicateRows },
    "rule",
    { label: "Move up", keys: "Alt+↑", isOff: isFixed || isSorted() || top === 0, act: () => moveRows("up") },
    {
      label: "Move down",
      keys: "Alt+↓",
      isOff: isFixed || isSorted() || bottom >= lastRow(),
      act: () => moveRows("down"),
    },
    "rule",
    { label: "Copy", keys: "Ctrl+C", act: () => document.execCommand("copy") },
    { label: "Paste", keys: "Ctrl+V", isOff: rows.some(isLocked), act: pasteByMenu },
    { label: "Fill down", keys: "Ctrl+D", isOff: isFixed || bottom === 0, act: fillDown },
    { label: "Empty the cells", isOff: isFixed, act: clear },
    { label: `Delete ${these}`, isOff: isFixed, isDanger: true, act: deleteRows },
  ];
}

/** @param {TableColumn} column @returns {Item[]} */
export function columnItems(column) {
  const isBuiltIn = state.view.deck?.builtIn;
  const isFixed = isBuiltIn || ["name", "count"].includes(column.field);
  return [
    { label: "Sort first to last", act: () => sortBy(column.field) },
    { label: "Sort last to first", act: () => sortBy(column.field, true) },
    "rule",
    { label: "Rename…", isOff: isFixed, act: () => renameField(column) },
    { label: "Change what it holds…", isOff: isFixed, act: () => retypeField(column) },
    { label: "Add a field…", isOff: isBuiltIn, act: addField },
    "rule",
    { label: "Remove the field", isOff: isFixed, isDanger: true, act: () => removeField(column) },
  ];
}
