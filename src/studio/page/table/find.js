// Find and replace, in the rows that are shown.

/** @import {Place} from "./cursor.js" */
/** @import {Search, Sheet} from "./types.js" */
import { button, iconButton, menu, offer, show, textBox, toggle } from "../lib/controls.js";
import { fill, h, set } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { counted } from "../lib/words.js";
import { state } from "../state/store.js";
import { amendTable, current, select } from "./cursor.js";
import { putAll } from "./ranges.js";
import { headingOf, isLocked, sheet, typedText } from "./sheet.js";

/** @type {WeakMap<Search, RegExp>} */
const patterns = new WeakMap();

/** @param {Search} search */
function patternOf(search) {
  const words = search.text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  const pattern =
    patterns.get(search) ?? new RegExp(search.isWhole ? `^${words}$` : words, search.minds ? "gu" : "giu");
  patterns.set(search, pattern);
  return pattern;
}

/** What tells whether a text in this field is found; `null` if none is. @param {string} field */
export function matcher(field) {
  const { search } = state.table;
  if (!search?.text || (search.field && search.field !== field)) return null;
  return (/** @type {string} */ text) => text.search(patternOf(search)) >= 0;
}

/** @type {{sheet: Sheet, search: Search | null, places: Place[]} | null} */
let last = null;

/** The cells that are found, in reading order. */
function found() {
  const { search } = state.table;
  const now = sheet();
  if (last?.sheet !== now || last.search !== search) {
    const tests = now.columns.map(({ field }) => matcher(field));
    const places = now.rows.flatMap((cells, row) =>
      now.columns.flatMap(({ field }, column) => (tests[column]?.(typedText(cells, field)) ? [{ row, column }] : [])),
    );
    last = { sheet: now, search, places };
  }
  return last.places;
}

/** Below zero if a cell comes before the current one. @param {Place} place */
function fromCurrent({ row, column }) {
  const here = current();
  return row - here.row || column - here.column;
}

/** @param {Place[]} places */
function replace(places) {
  const { search } = state.table;
  const { rows, columns } = sheet();
  if (!search) return;
  const puts = places.map(({ row, column }) => {
    const { field } = columns[column];
    return { row: rows[row], field, text: typedText(rows[row], field).replace(patternOf(search), () => search.by) };
  });
  if (puts.length > 1 && !puts.some(({ row }) => isLocked(row)))
    toast(`Replaced it in ${counted(puts.length, "cell")}.`);
  putAll(`replacing ${search.text}`, puts);
}

export class FindBar {
  /** What was last looked for, which is offered again. @type {Search} */
  earlier = { text: "", by: "", field: "", minds: false, isWhole: false };

  /** @param {{focus: () => void, reveal: (place: Place) => void}} grid */
  constructor(grid) {
    this.grid = grid;
    const retype = (/** @type {string} */ text) => {
      this.change({ text });
      this.goTo(found().find((place) => fromCurrent(place) >= 0) ?? found()[0]);
    };
    this.text = textBox(retype, { placeholder: "Find", "aria-label": "Find" });
    this.by = textBox((by) => this.change({ by }), { placeholder: "Replace with", "aria-label": "Replace with" });
    this.field = menu((field) => this.change({ field }), { "aria-label": "Look in" });
    this.minds = toggle(["Match case"], (minds) => this.change({ minds }));
    this.whole = toggle(["Whole cell"], (isWhole) => this.change({ isWhole }));
    this.tally = h("span", { class: "hint", role: "status" });
    const repeats = { "data-repeats": true };
    this.buttons = [
      iconButton("left", "Previous", () => this.step(-1), repeats),
      iconButton("right", "Next", () => this.step(1), repeats),
      button("Replace", () => this.replaceOne(), repeats),
      button("Replace all", () => replace(found())),
    ];
    const [previous, next, ...replacers] = this.buttons;
    this.element = h(
      "div",
      { class: "table-find", role: "group", "aria-label": "Find and replace" },
      h("div", { class: "row" }, this.text, this.tally, previous, next),
      h("div", { class: "row" }, this.by, replacers),
      h("div", { class: "row" }, this.field, this.minds, this.whole),
      iconButton("close", "Close find and replace", () => this.close()),
    );
    this.element.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.close();
      else if (event.key === "Enter" && event.target === this.text) this.step(event.shiftKey ? -1 : 1);
      else if (event.key === "Enter" && event.target === this.by) this.replaceOne();
    });
  }

  /** @param {Partial<Search>} keys */
  change(keys) {
    amendTable({ search: { ...(state.table.search ?? this.earlier), ...keys } });
  }

  open() {
    this.change({});
    this.text.focus();
    this.text.select();
  }

  close() {
    this.earlier = state.table.search ?? this.earlier;
    amendTable({ search: null });
    this.grid.focus();
  }

  /** @param {Place | undefined} place */
  goTo(place) {
    if (!place) return;
    select(place);
    this.grid.reveal(place);
  }

  /** @param {1 | -1} way */
  step(way) {
    const places = way > 0 ? found() : found().toReversed();
    this.goTo(places.find((place) => fromCurrent(place) * way > 0) ?? places[0]);
  }

  replaceOne() {
    replace(found().filter((place) => fromCurrent(place) === 0));
    this.step(1);
  }

  render() {
    const { search } = state.table;
    this.element.hidden = !search;
    if (!search) return;
    const places = found();
    const at = places.findIndex((place) => fromCurrent(place) === 0);
    show(this.text, search.text);
    show(this.by, search.by);
    const fields = sheet().columns.map((column) => [column.field, `In ${headingOf(column)}`]);
    offer(this.field, [["", "In every field"], ...fields], search.field);
    set(this.minds, { "aria-pressed": search.minds });
    set(this.whole, { "aria-pressed": search.isWhole });
    fill(this.tally, search.text && (at < 0 ? counted(places.length, "cell") : `${at + 1} of ${places.length}`));
    for (const control of this.buttons) control.disabled = places.length === 0;
  }
}
