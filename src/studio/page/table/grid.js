// The cells, of which only the rows in sight are built.

/** @import {TableColumn} from "../replies.js" */
/** @import {Place} from "./cursor.js" */
/** @import {Area, Row} from "./types.js" */
import { iconButton } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { state } from "../state/store.js";
import { current, selection } from "./cursor.js";
import { addField } from "./fields.js";
import { matcher } from "./find.js";
import { openMenu, under } from "./menu.js";
import { columnItems } from "./menus.js";
import { headingOf, isLocked, own, problemAt, query, sheet, shownText, typedText } from "./sheet.js";

/** Sizes in pixels. The first three are also in table.css. */
export const ROW_HEIGHT = 34;
const HEAD_HEIGHT = 38;
const NUMBER_WIDTH = 56;
export const NARROWEST = 64;
const WIDEST_AT_FIRST = 320;
const LETTER_WIDTH = 7.2;
/** Rows that are built beyond each edge, so that scrolling shows no gap. */
const SPARE_ROWS = 6;
/** Cards whose cells give a column its first width. */
const SAMPLE = 200;
/** More of a text than this never fits in a cell. */
const SHOWN_LENGTH = 400;

const NUMBER = /^[+−-]?\d+([.,]\d+)?$/;

/** A width that most of a column's cells fit. @param {TableColumn} column @param {Row[]} rows */
function fittingWidth(column, rows) {
  const texts = rows.slice(0, SAMPLE).map((row) => shownText(row, column.field));
  const lengths = texts.flatMap((text) => (text ? [text.length] : [])).sort((a, b) => a - b);
  const usual = { name: 18, text: 40, flavour: 24, flavor: 24 }[column.field] ?? 0;
  const length = Math.max(lengths[Math.floor(lengths.length * 0.9)] ?? 8, Number(usual) || 0);
  const width = Math.max(length * LETTER_WIDTH + 26, headingOf(column).length * LETTER_WIDTH + 48);
  return Math.round(Math.min(width, WIDEST_AT_FIRST));
}

/** How one cell is drawn. @param {Row} row @param {TableColumn} column @param {((text: string) => boolean) | null} isFound */
function lookOf(row, { field }, isFound) {
  const text = shownText(row, field);
  const problem = problemAt(row, field);
  const classes = [
    "table-cell",
    text !== typedText(row, field) && "implied",
    NUMBER.test(text) && "number",
    own(row.held?.cells, field) && "unsaved",
    problem?.severity,
    isFound?.(typedText(row, field)) && "found",
  ];
  const why = problem?.message.replaceAll("`", "") ?? null;
  return { text: text.slice(0, SHOWN_LENGTH).replaceAll("\n", " ↵ "), classes: classes.filter(Boolean).join(" "), why };
}

export class Grid {
  /** Each row that is built, by its key. @type {Map<string, HTMLElement>} */
  built = new Map();
  /** Where each column starts, and then where the last ends. */
  edges = [NUMBER_WIDTH];
  /** @type {Map<string, number>} */
  firstWidths = new Map();
  head = h("div", { class: "table-head", role: "row", "aria-rowindex": 1 });
  body = h("div", { class: "table-body", role: "rowgroup" });
  cells = h(
    "div",
    { role: "grid", tabindex: 0, "aria-label": "Cards", "aria-multiselectable": true },
    this.head,
    this.body,
  );
  outline = h("div", { class: "table-outline" });
  handle = h("div", { class: "table-handle", title: "Drag to fill down" });
  /** Shows where a drag would put rows, or how far it would fill. */
  guide = h("div", { class: "table-guide", hidden: true });
  canvas = h("div", { class: "table-canvas" }, this.cells, this.outline, this.handle, this.guide);
  element = h("div", { class: "table-scroller" }, this.canvas);

  constructor() {
    this.element.addEventListener("scroll", () => this.renderRows());
    new ResizeObserver(() => this.renderRows()).observe(this.element);
  }

  focus() {
    this.cells.focus({ preventScroll: true });
  }

  /** Places an element over an area. @param {HTMLElement} element @param {Area} area */
  cover(element, { top, bottom, left, right }) {
    set(element, {
      "--x": `${this.edges[left]}px`,
      "--y": `${HEAD_HEIGHT + top * ROW_HEIGHT}px`,
      "--width": `${this.edges[right + 1] - this.edges[left]}px`,
      "--height": `${(bottom - top + 1) * ROW_HEIGHT}px`,
    });
  }

  /** The cell nearest to a point of the screen. `row` has a fraction. @param {{clientX: number, clientY: number}} point */
  placeAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const column = this.edges.findLastIndex((edge) => edge <= clientX - left);
    return {
      row: (clientY - top - HEAD_HEIGHT) / ROW_HEIGHT,
      column: Math.max(0, Math.min(column, this.edges.length - 2)),
    };
  }

  /** Scrolls as little as will show a cell. @param {Place} place */
  reveal({ row, column }) {
    const { element, edges } = this;
    const top = row * ROW_HEIGHT;
    element.scrollTop = Math.min(
      top,
      Math.max(element.scrollTop, top + ROW_HEIGHT + HEAD_HEIGHT - element.clientHeight),
    );
    const start = edges[column] - NUMBER_WIDTH;
    element.scrollLeft = Math.min(start, Math.max(element.scrollLeft, edges[column + 1] - element.clientWidth));
    this.renderRows();
  }

  rowsInSight() {
    return Math.max(1, Math.floor((this.element.clientHeight - HEAD_HEIGHT) / ROW_HEIGHT));
  }

  /** The button that opens a column's menu. @param {number} column */
  opener(column) {
    return this.head.children[column + 1]?.querySelector("button");
  }

  /** @param {number} at @param {{x: number, y: number}} [place] */
  openColumnMenu(at, place) {
    const column = sheet().columns[at];
    openMenu(headingOf(column), columnItems(column), place ?? under(this.head.children[at + 1]), this.cells);
  }

  /** @param {TableColumn} column @param {number} at */
  heading(column, at) {
    const { order, reversed } = query();
    const sort = order !== column.field ? null : reversed ? "descending" : "ascending";
    const about = column.computed && `Worked out as ${column.computed}`;
    const props = { tabindex: -1, "aria-haspopup": "menu" };
    return h(
      "div",
      {
        class: "table-heading",
        role: "columnheader",
        "aria-label": headingOf(column),
        "aria-sort": sort,
        title: about,
      },
      h("span", {}, headingOf(column)),
      iconButton(sort ? "sort" : "down", `Menu of ${headingOf(column)}`, () => this.openColumnMenu(at), props),
      h("i", { class: "table-resizer" }),
    );
  }

  render() {
    const { rows, columns } = sheet();
    const file = state.view.deck?.file;
    this.edges = [NUMBER_WIDTH];
    const widths = columns.map((column) => {
      // A column keeps its width while it is typed in, but is measured again when its first cards come.
      const key = `${file} ${column.field} ${rows.length > 2}`;
      if (!this.firstWidths.has(key)) this.firstWidths.set(key, fittingWidth(column, rows));
      return own(state.table.widths, column.field) ?? this.firstWidths.get(key) ?? NARROWEST;
    });
    for (const width of widths) this.edges.push(this.edges[this.edges.length - 1] + width);
    set(this.canvas, { "--columns": widths.map((width) => `${width}px`).join(" "), "--rows": rows.length });
    set(this.cells, { "aria-rowcount": rows.length + 1, "aria-colcount": columns.length + 1 });
    const isBuiltIn = state.view.deck?.builtIn;
    refill(this.head, [columns, query().order, query().reversed, isBuiltIn], () => [
      h("div", { class: "table-number", role: "columnheader", "aria-label": "Row" }),
      columns.map((column, at) => this.heading(column, at)),
      !isBuiltIn && iconButton("plus", "Add a field", addField, { class: "quiet square table-adder", tabindex: -1 }),
    ]);
    const area = selection();
    for (const at of columns.keys())
      this.head.children[at + 1].classList.toggle("chosen", at >= area.left && at <= area.right);
    this.cover(this.outline, area);
    this.cover(this.handle, area);
    this.outline.hidden = rows.length === 0;
    const last = rows[area.bottom];
    this.handle.hidden = !last || last.isSpare || isLocked(last) || state.table.typing !== null || state.table.isRows;
    this.renderRows();
  }

  renderRows() {
    if (!this.element.isConnected) return;
    const { rows } = sheet();
    const first = Math.max(0, Math.floor(this.element.scrollTop / ROW_HEIGHT) - SPARE_ROWS);
    const count = Math.max(0, Math.min(rows.length - first, this.rowsInSight() + 2 * SPARE_ROWS));
    const here = current();
    const wanted = Array.from({ length: count }, (_, at) => first + at);
    // The current cell is always there for a screen reader to name.
    if (rows[here.row] && !wanted.includes(here.row)) wanted.splice(here.row < first ? 0 : count, 0, here.row);
    const old = this.built;
    this.built = new Map();
    const area = selection();
    const elements = wanted.map((at) => {
      const element = old.get(rows[at].key) ?? h("div", { role: "row" });
      this.built.set(rows[at].key, element);
      this.renderRow(element, at, area, here);
      return element;
    });
    for (const [key, element] of old) if (!this.built.has(key)) element.remove();
    for (const [at, element] of elements.entries()) {
      if (this.body.children[at] !== element) this.body.insertBefore(element, this.body.children[at] ?? null);
    }
    set(this.cells, { "aria-activedescendant": `cell-${here.row}-${here.column}` });
  }

  /** What each row was last drawn from. @type {WeakMap<HTMLElement, string>} */
  drawnFrom = new WeakMap();

  /** @param {HTMLElement} element @param {number} at @param {Area} area @param {Place} here */
  renderRow(element, at, area, here) {
    const { rows, columns } = sheet();
    const row = rows[at];
    const looks = columns.map((column) => lookOf(row, column, matcher(column.field)));
    const isChosen = at >= area.top && at <= area.bottom;
    const problems = [row.held?.problem, ...Object.values(row.held?.objections ?? {}), ...(row.card?.problems ?? [])];
    const worst = problems.find((problem) => problem?.severity === "error") ?? problems.find(Boolean);
    const number = row.card ? row.card.index + 1 : row.isSpare ? "+" : "•";
    const chosen = isChosen && [area.left, area.right, at === here.row && here.column];
    const from = JSON.stringify([looks, at, number, chosen, worst?.message, isLocked(row)]);
    if (this.drawnFrom.get(element) === from) return;
    this.drawnFrom.set(element, from);
    const kinds = ["table-row", isChosen && "chosen", isLocked(row) && "locked", row.isSpare && "spare"];
    set(element, { class: kinds.filter(Boolean).join(" "), "aria-rowindex": at + 2, "--at": at });
    // The cells stay the same elements, so that both clicks of a double click land on one.
    if (element.children.length !== columns.length + 1) {
      fill(
        element,
        h("div", { role: "rowheader" }),
        columns.map(() => h("div", { role: "gridcell" })),
      );
    }
    const [header, ...cells] = /** @type {HTMLElement[]} */ ([...element.children]);
    set(header, { class: `table-number ${worst?.severity ?? ""}`, title: worst?.message.replaceAll("`", "") });
    header.textContent = String(number);
    for (const [column, { text, classes, why }] of looks.entries()) {
      const isCurrent = at === here.row && column === here.column;
      if (cells[column].textContent !== text) cells[column].textContent = text;
      set(cells[column], {
        id: `cell-${at}-${column}`,
        class: isCurrent ? `${classes} current` : classes,
        title: why,
        "aria-selected": isChosen && column >= area.left && column <= area.right,
        "aria-invalid": why === null ? null : true,
        "aria-readonly": isLocked(row) || null,
        "data-hint": row.isSpare && column === 0 && "New card",
      });
    }
  }
}
