// The keyboard, and the clipboard, in the table.

/** @import {Place} from "./cursor.js" */
/** @import {Grid} from "./grid.js" */
import { isCommand } from "../lib/dom.js";
import { state } from "../state/store.js";
import { corner, current, extendTo, lastRow, select, selectColumn, startTyping } from "./cursor.js";
import { openMenu, under } from "./menu.js";
import { rowItems } from "./menus.js";
import { takePictures } from "./pictures.js";
import { clear, copy, fillDown, paste } from "./ranges.js";
import { deleteRows, insertRow, moveRows } from "./rows.js";
import { sheet } from "./sheet.js";

export class Keys {
  /** The column in which Tab was first pressed, to which Enter returns in the next row. @type {number | null} */
  startOfRow = null;
  /** Whether Escape was the last key, after which Tab leaves the table. */
  isLeaving = false;

  /** @param {Grid} grid */
  constructor(grid) {
    this.grid = grid;
    grid.cells.addEventListener("keydown", (event) => {
      const isHandled = event.target === grid.cells ? this.press(event) : this.pressInHead(event);
      this.isLeaving = event.key === "Escape" || (this.isLeaving && event.key === "Shift");
      if (!isHandled) return;
      event.preventDefault();
      event.stopPropagation();
    });
    grid.cells.addEventListener("pointerdown", () => (this.startOfRow = null));
    // Safari copies where no text is selected only if it is told that there is something to copy.
    for (const kind of ["beforecopy", "beforecut"]) {
      addEventListener(kind, (event) => document.activeElement === grid.cells && event.preventDefault());
    }
    for (const kind of /** @type {const} */ (["copy", "cut", "paste"])) {
      addEventListener(kind, (event) => this.clip(event));
    }
  }

  /** @param {ClipboardEvent} event */
  clip(event) {
    const { clipboardData: clipboard, type } = event;
    const hasFocus = [this.grid.cells, document.body].some((it) => it === document.activeElement);
    const isOurs = this.grid.element.checkVisibility({ visibilityProperty: true }) && hasFocus;
    const hasWords = document.activeElement === document.body && !getSelection()?.isCollapsed;
    if (!clipboard || !isOurs || (hasWords && type !== "paste")) return;
    event.preventDefault();
    if (type !== "paste") copy(clipboard);
    if (type === "cut") clear();
    if (type !== "paste") return;
    // A spreadsheet program also puts a picture of the cells on the clipboard.
    if (clipboard.types.includes("text/plain")) paste(clipboard.getData("text/plain"));
    else if (clipboard.files.length > 0) takePictures([...clipboard.files], sheet().rows[current().row]?.card);
  }

  /** Where a key that moves leads from `from`, if it is one. @param {KeyboardEvent} event @param {Place} from */
  target(event, { row, column }) {
    const far = isCommand(event);
    const lastColumn = sheet().columns.length - 1;
    /** @type {Record<string, Partial<Place> | undefined>} */
    const moves = {
      ArrowUp: { row: far ? 0 : row - 1 },
      ArrowDown: { row: far ? lastRow() : row + 1 },
      ArrowLeft: { column: far ? 0 : column - 1 },
      ArrowRight: { column: far ? lastColumn : column + 1 },
      PageUp: { row: row - this.grid.rowsInSight() },
      PageDown: { row: row + this.grid.rowsInSight() },
      Home: { column: 0, row: far ? 0 : row },
      End: { column: lastColumn, row: far ? lastRow() : row },
    };
    return moves[event.key] && { row, column, ...moves[event.key] };
  }

  /** Goes on from a cell by Enter, Tab or an arrow. Gives whether there was a cell to go to. @param {KeyboardEvent} event */
  moveOn(event) {
    const { rows, columns } = sheet();
    const here = current();
    let to = this.target(event, here) ?? { row: here.row + 1, column: this.startOfRow ?? here.column };
    if (event.key === "Tab") {
      const next = here.row * columns.length + here.column + (event.shiftKey ? -1 : 1);
      if (next < 0 || next >= rows.length * columns.length) return false;
      to = { row: Math.floor(next / columns.length), column: next % columns.length };
    }
    this.startOfRow = event.key === "Tab" && to.row === here.row ? (this.startOfRow ?? here.column) : null;
    select(to);
    this.grid.reveal(current());
    return true;
  }

  /** Gives whether the key was the table's. @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    const here = current();
    const extended = this.target(event, corner());
    if (event.altKey && (key === "ArrowUp" || key === "ArrowDown"))
      moveRows(key === "ArrowUp" ? "up" : "down", () => this.grid.reveal(current()));
    else if (key === "ArrowUp" && here.row === 0 && !event.shiftKey && !isCommand(event)) this.goToHead(here.column);
    else if (extended && event.shiftKey) {
      extendTo(extended);
      this.grid.reveal(corner());
    } else if (extended && !event.altKey) this.moveOn(event);
    else if (key === "Tab") return !this.isLeaving && this.moveOn(event);
    else if (key === "Escape") select(here);
    else if (key === "ContextMenu" || (key === "F10" && event.shiftKey)) this.openRowMenu();
    else if (key === "Delete" || key === "Backspace") (state.table.isRows ? deleteRows : clear)();
    else if (key === " " && event.shiftKey) select(here, corner(), true);
    else if (isCommand(event) && !event.altKey) return this.command(event);
    else if (key === "Enter" || key === "F2" || key === " ") startTyping(false);
    else if ([...key].length === 1 || key === "Dead" || key === "Process") {
      // The box has the focus now, so the key itself goes there.
      event.stopPropagation();
      return !startTyping(true);
    } else return false;
    return true;
  }

  /** @param {KeyboardEvent} event */
  command(event) {
    const key = event.key.toLowerCase();
    if (key === "a") selectColumn(0, sheet().columns.length - 1);
    else if (key === " ") selectColumn(current().column, corner().column);
    else if (key === "d") fillDown();
    else if (key === "enter" && !state.view.deck?.table.closed) insertRow("below");
    else return false;
    return true;
  }

  openRowMenu() {
    this.grid.reveal(current());
    const cell = this.grid.body.querySelector(".current") ?? this.grid.element;
    openMenu("Rows", rowItems(), under(cell), this.grid.cells);
  }

  /** @param {number} column */
  goToHead(column) {
    select({ row: 0, column });
    this.grid.reveal(current());
    this.grid.opener(current().column)?.focus();
  }

  /** @param {KeyboardEvent} event */
  pressInHead({ key }) {
    if (key === "ArrowLeft" || key === "ArrowRight") this.goToHead(current().column + (key === "ArrowLeft" ? -1 : 1));
    else if (key === "ArrowDown" || key === "Escape") this.grid.focus();
    else return false;
    return true;
  }
}
