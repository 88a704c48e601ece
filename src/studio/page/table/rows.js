// Adding, duplicating, deleting and moving rows.

/** @import {Card} from "../replies.js" */
/** @import {Row} from "./types.js" */
import { refusal } from "../lib/api.js";
import { alone } from "../lib/turns.js";
import { counted } from "../lib/words.js";
import { call, done, known, refresh } from "../state/deck.js";
import { amend, state } from "../state/store.js";
import { current, lastRow, rowsIn, select, selection } from "./cursor.js";
import { putAll } from "./ranges.js";
import { addEmpty, afterSaving, discard, newRows, rowsNow } from "./saving.js";
import { isSorted, query, savedText, sheet, typedText } from "./sheet.js";

/** @param {Row[]} rows */
function cardsIn(rows) {
  return rows.flatMap(({ card }) => (card ? [card] : []));
}

/** The first card from this row on. @param {number} at */
function cardFrom(at) {
  return sheet().rows.find((row, index) => index >= at && row.card)?.card ?? null;
}

/** Rows that are to stand at `at`. @param {number} count @param {number} at */
function rowsAt(count, at) {
  const next = cardFrom(at);
  return newRows(count, next && known(next));
}

/** @param {Row[]} rows */
function selectRows(rows) {
  const found = rows.flatMap(({ key }) => sheet().places.get(key) ?? []);
  if (found.length > 0)
    select({ row: found[0], column: 0 }, { row: found[found.length - 1], column: 0 }, rows.length > 1);
}

/** @param {"above" | "below"} side */
export function insertRow(side) {
  const { top, bottom } = selection();
  const at = side === "above" ? top : bottom + 1;
  if (at > lastRow()) return select({ row: sheet().rows.length - 1, column: 0 });
  const rows = rowsAt(1, at);
  addEmpty(rows);
  selectRows(rows);
}

export async function duplicateRows() {
  const originals = rowsIn().filter((row) => !row.isSpare);
  const copies = rowsAt(originals.length, selection().bottom + 1);
  // The cards that a filter hides have names too.
  const takenIn = (/** @type {string} */ field) =>
    new Set([
      ...(state.view.deck?.cards ?? []).map((card) => savedText(card, field)),
      ...sheet().rows.map((row) => typedText(row, field)),
    ]);
  const taken = new Map(["name", "id"].map((field) => [field, takenIn(field)]));
  /** Two cards with one name or one `id` could not be told apart in a decklist. @param {Row} row @param {string} field */
  function textFor(row, field) {
    const text = typedText(row, field);
    const others = taken.get(field);
    if (text === "" || !others) return text;
    const gap = field === "id" ? "-" : " ";
    let copy = [text, "copy"].join(gap);
    for (let number = 2; others.has(copy); number++) copy = [text, "copy", number].join(gap);
    others.add(copy);
    return copy;
  }
  const puts = originals.flatMap((original, at) =>
    sheet().columns.map(({ field }) => ({ row: copies[at], field, text: textFor(original, field) })),
  );
  await putAll(`duplicating ${counted(originals.length, "card")}`, puts);
  selectRows(copies);
}

export const deleteRows = alone(() => {
  // The selection may move on before this has its turn.
  const chosen = rowsIn();
  const place = { row: selection().top, column: current().column };
  return afterSaving("Nothing was deleted", async () => {
    const rows = rowsNow(chosen);
    const cards = cardsIn(rows);
    if (cards.length > 0) {
      await call("rows-delete", { cards: cards.map(known) });
      await refresh();
      done(`Deleted ${cards.length === 1 ? cards[0].label : counted(cards.length, "card")}.`);
    }
    const keys = new Set(rows.map(({ key }) => key));
    discard(({ key }) => keys.has(key));
    if (keys.has(state.table.anchor?.key ?? "")) select(place);
  });
});

/** Saves an order for some of the cards, which take the places that they have between them. @param {Card[]} cards */
async function saveOrder(cards) {
  const places = cards.map(({ index }) => index).sort((a, b) => a - b);
  const moving = cards.filter((card, at) => card.index !== places[at]);
  if (moving.length === 0) return;
  await call("rows-order", { cards: moving.map(known) });
  await refresh();
}

/**
 * Moves the selected rows.
 * @param {"up" | "down" | Row[]} where One place up or down, or else to above the first of these rows.
 * @param {() => void} [then]
 */
export function moveRows(where, then) {
  const chosen = rowsIn();
  return afterSaving("The rows were not moved", async () => {
    if (isSorted()) throw refusal("the table is sorted", "keep this order, or stop sorting, and then move rows");
    const cards = cardsIn(sheet().rows);
    const moving = new Set(cardsIn(rowsNow(chosen)));
    const others = cards.filter((card) => !moving.has(card));
    const now = cards.findIndex((card) => moving.has(card));
    const next = typeof where === "string" ? null : cardsIn(rowsNow(where)).find((card) => !moving.has(card));
    const to = where === "up" ? now - 1 : where === "down" ? now + 1 : next ? others.indexOf(next) : others.length;
    const at = Math.max(0, to);
    await saveOrder([...others.slice(0, at), ...moving, ...others.slice(at)]);
    then?.();
  });
}

/** Sorts the rows that are shown. An empty field gives the deck's own order. @param {string} order */
export function sortBy(order, reversed = false) {
  amend("queries", { table: { ...query(), order, reversed } });
  select({ row: 0, column: current().column });
}

/** Makes the order that is shown the deck's own. */
export const keepOrder = alone(() =>
  afterSaving("The order was not kept", async () => {
    const { revision } = state.view;
    await saveOrder(cardsIn(sheet().rows));
    amend("queries", { table: { ...query(), order: "", reversed: false } });
    if (state.view.revision !== revision) done("The cards are now in this order.");
  }),
);
