// What is done to a range of cells: copying, pasting, clearing and filling.

/** @import {TableColumn} from "../replies.js" */
/** @import {Area, Put} from "./types.js" */
import { refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ask, attempt, toast } from "../lib/notices.js";
import { counted } from "../lib/words.js";
import { state } from "../state/store.js";
import { asHtml, asText, readCells } from "./clipboard.js";
import { fieldsIn, rowsIn, sayLocked, select, selection } from "./cursor.js";
import { newRows, put } from "./saving.js";
import { headingOf, isLocked, sheet, shownText, typedText } from "./sheet.js";

/** Other headings for the fields that every deck has. @type {Map<string, string>} */
const ALIASES = new Map([
  ["title", "name"],
  ["card_name", "name"],
  ["qty", "count"],
  ["quantity", "count"],
  ["copies", "count"],
]);

/**
 * Puts text in the cells that can be changed, and says so if some cannot.
 * @param {string} label What Undo is to call it.
 * @param {Put[]} puts
 */
export function putAll(label, puts) {
  const locked = puts.find(({ row }) => isLocked(row));
  if (locked) sayLocked(locked.row);
  const allowed = puts.filter(({ row }) => !isLocked(row));
  return attempt("That was not changed", async () => {
    put(label, allowed);
    return true;
  });
}

export function clear() {
  const fields = fieldsIn();
  putAll(
    "emptying cells",
    rowsIn().flatMap((row) => fields.map((field) => ({ row, field, text: "" }))),
  );
}

/** What was last copied here. Pasted here again, a computed value stays computed. */
let copied = { text: "", typed: [[""]] };

/** @param {DataTransfer} clipboard */
export function copy(clipboard) {
  const rows = rowsIn();
  const fields = fieldsIn();
  const cells = rows.map((row) => fields.map((field) => shownText(row, field)));
  copied = { text: asText(cells), typed: rows.map((row) => fields.map((field) => typedText(row, field))) };
  clipboard.setData("text/plain", copied.text);
  clipboard.setData("text/html", asHtml(cells));
}

/** Pastes where there is no keyboard to do it with. */
export async function pasteByMenu() {
  const text = await attempt("That was not pasted", () =>
    navigator.clipboard.readText().catch(() => {
      throw refusal("the browser keeps this page from the clipboard", "allow it, or use the keyboard");
    }),
  );
  if (text) await paste(text);
}

/** The field that a heading gives. @param {string} heading */
export function fieldName(heading) {
  const words = heading.split(/[\s-]+/).filter(Boolean);
  return words.join("_").toLowerCase();
}

/**
 * The field under each cell of a row, if that is a row of headings.
 * @param {string[]} row
 * @param {TableColumn[]} columns
 */
function fieldsUnder(row, columns) {
  const names = row.map(fieldName);
  const fields = names.map((name) => {
    const column = columns.find((it) => it.field === name) ?? columns.find((it) => fieldName(headingOf(it)) === name);
    const alias = ALIASES.get(name);
    return column?.field ?? (alias && !names.includes(alias) ? alias : name);
  });
  const found = fields.filter((field) => columns.some((column) => column.field === field));
  const isDistinct = new Set(fields.filter(Boolean)).size === fields.filter(Boolean).length;
  return isDistinct && (found.length > 1 || found.includes("name")) ? fields : null;
}

/**
 * Whether a row that could be headings is that. A card may be called Title, or boost Attack and drain Health, so the
 * user is asked unless it is plain. Gives `undefined` if they cancel.
 * @param {string[]} row
 * @param {string[]} fields The field under each of its cells.
 */
async function isHeadings(row, fields) {
  const { columns } = sheet();
  const areKnown = fields.every((field) => field === "" || columns.some((column) => column.field === field));
  const isPlain =
    fields.length > 1 ? areKnown || fields.includes("name") : fields[0] === columns[selection().left].field;
  if (isPlain) return true;
  const why = h("p", {}, `It reads: ${row.filter(Boolean).join(", ")}.`);
  const answer = await ask("Is the first row headings?", why, ["Cancel", "No, a card", "Yes, headings"]);
  if (answer === "Yes, headings") return true;
  return answer === "No, a card" ? false : undefined;
}

/** The rows from `top` on, with new ones where the table has too few. @param {number} top @param {number} count */
function rowsFrom(top, count) {
  const rows = sheet().rows.slice(top, top + count);
  const closed = state.view.deck?.table.closed;
  if (rows.length < count && closed) throw refusal(closed.message, ...closed.hints);
  return rows.concat(newRows(count - rows.length, null));
}

/** Asks before leaving out cells that have no column to go in. @param {string[][]} cells @param {string[]} fields */
async function mayLeaveOut(cells, fields) {
  const lost = cells.flatMap((row) => row.filter((text, at) => !fields[at] && text.trim() !== "")).length;
  if (lost === 0) return true;
  const why = `${counted(lost, "cell")} would fall outside the table. Copy the headings too, and each new one becomes a field.`;
  return (await ask("There are too few columns", h("p", {}, why), ["Cancel", "Paste what fits"])) === "Paste what fits";
}

/** @param {string} text */
export async function paste(text) {
  const { columns } = sheet();
  const isOwn = text.replaceAll("\r\n", "\n") === copied.text;
  const read = isOwn ? copied.typed : readCells(text);
  const under = !isOwn && read.length > 1 ? fieldsUnder(read[0], columns) : null;
  const hasHeadings = under !== null && (await isHeadings(read[0], under));
  if (hasHeadings === undefined) return;
  const headed = hasHeadings ? under : null;
  const cells = headed ? read.slice(1) : read;
  const fields = headed ?? columns.slice(selection().left).map(({ field }) => field);
  if (!(await mayLeaveOut(cells, fields))) return;

  const { top, bottom, left, right } = selection();
  const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
  // What is copied is repeated to fill a selection that it goes into evenly.
  const tiles = (/** @type {number} */ room, /** @type {number} */ size) =>
    !headed && room % size === 0 ? room : size;
  const down = tiles(bottom - top + 1, cells.length);
  const across = Math.min(tiles(right - left + 1, width), fields.length);
  const rows = await attempt("That was not pasted", async () => rowsFrom(top, down));
  if (!rows) return;
  /** @type {Put[]} */
  const puts = [];
  for (const [y, row] of rows.entries()) {
    for (const [x, field] of fields.slice(0, across).entries()) {
      const text = cells[y % cells.length][x % width] ?? "";
      // A value that only repeats a default or a computed one is not written.
      if (field && (text === "" || text !== shownText(row, field))) puts.push({ row, field, text });
    }
  }
  if (!(await putAll("pasting", puts))) return;
  const last = Math.min(top + down, sheet().rows.length) - 1;
  if (headed) {
    select({ row: top, column: 0 }, { row: last, column: columns.length - 1 });
    toast(`Pasted ${counted(down, "row")}, each cell under its heading.`);
  } else {
    select({ row: top, column: left }, { row: last, column: left + across - 1 });
  }
}

/**
 * What follows `texts`: the next of a series such as 1, 2 or `Goblin 01`, `Goblin 02`, or else the same again.
 * @param {string[]} texts
 * @returns {(step: number) => string}
 */
function continuing(texts) {
  const parts = texts.map((text) => /^(\D*)(\d{1,9})$/.exec(text));
  const numbers = parts.map((part) => Number(part?.[2]));
  const stride = numbers[1] - numbers[0];
  const [, prefix, digits] = parts[0] ?? [];
  const isSeries = parts.every((part, at) => part?.[1] === prefix && numbers[at] === numbers[0] + at * stride);
  if (!isSeries || stride < 1) return (step) => texts[step % texts.length];
  return (step) => prefix + String(numbers[0] + (texts.length + step) * stride).padStart(digits.length, "0");
}

/** Continues the cells of `from` down to the row `bottom`. @param {Area} from @param {number} bottom */
export function fillTo(from, bottom) {
  const targets = rowsIn({ ...from, top: from.bottom + 1, bottom }).filter((row) => !row.isSpare);
  const puts = fieldsIn(from).flatMap((field) => {
    const next = continuing(rowsIn(from).map((row) => typedText(row, field)));
    return targets.map((row, step) => ({ row, field, text: next(step) }));
  });
  putAll("filling down", puts);
}

/** Copies the top row of the selection to the rest of it. One row takes what is above it. */
export function fillDown() {
  const area = selection();
  const top = area.top === area.bottom ? area.top - 1 : area.top;
  if (top >= 0) fillTo({ ...area, top, bottom: top }, area.bottom);
}
