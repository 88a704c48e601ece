// The rows and columns that the table shows: the deck's cards, with what is not saved yet laid over them.

/** @import {Card, Deck, TableColumn} from "../replies.js" */
/** @import {Query} from "../types.js" */
/** @import {Entry, Row, Sheet, TableWork} from "./types.js" */
import { find } from "../cards/search.js";
import { shown, title } from "../lib/words.js";
import { anyCard } from "../state/fresh.js";
import { state } from "../state/store.js";

const EVERY_CARD = anyCard();

/** A field may be called `constructor`. @template T @param {Record<string, T> | undefined} record @param {string} key */
export function own(record, key) {
  return record && Object.hasOwn(record, key) ? record[key] : undefined;
}

export function query() {
  return state.queries.table ?? EVERY_CARD;
}

/** Whether the rows are in another order than the deck's. */
export function isSorted() {
  return query().reversed || (state.view.deck?.keys.includes(query().order) ?? false);
}

/** @param {TableColumn} column */
export function headingOf(column) {
  return column.field === "count" && column.label === "count" ? "Copies" : title(column.label);
}

/** What the file has in a cell. @param {Card | null | undefined} card @param {string} field */
export function savedText(card, field) {
  return card ? (own(card.typed, field) ?? shown(own(card.values, field))) : "";
}

/** What is typed in a cell, saved or not. @param {Row} row @param {string} field */
export function typedText(row, field) {
  return own(row.entry?.cells, field)?.text ?? savedText(row.card, field);
}

/** What a cell shows, which for an empty one is its default or its computed value. @param {Row} row @param {string} field */
export function shownText(row, field) {
  const isUnsaved = own(row.entry?.cells, field) !== undefined;
  return typedText(row, field) || (isUnsaved ? "" : shown(own(row.card?.values, field)));
}

/** What is wrong with a cell: why it was not saved, or else what would misprint. @param {Row} row @param {string} field */
export function problemAt(row, field) {
  const { held, card } = row;
  const unsaved = own(held?.objections, field) ?? (own(held?.cells, field) && held?.problem);
  const misprints = card?.problems.filter((_, at) => card.blamed[at] === field) ?? [];
  return unsaved ?? misprints.find((problem) => problem.severity === "error") ?? misprints[0];
}

/** @param {Row} row */
export function isLocked(row) {
  return Boolean(row.source?.locked);
}

/** @param {number} serial */
export function newKey(serial) {
  return `new ${serial}`;
}

/** @type {{deck: Deck, query: Query, run: string, cards: Card[]} | null} */
let listed = null;

/**
 * The cards that the query finds. They stay where they are while they are edited, until the query is changed.
 * @param {Deck} deck
 */
function cardsOf(deck) {
  const last = listed;
  const { run } = state.view;
  if (last?.deck === deck && last.query === query()) return last.cards;
  let cards = find(deck, query());
  if (last?.query === query() && last.run === run) {
    const places = new Map(last.cards.map((card, at) => [card.id, at]));
    const old = new Set(last.deck.cards.map((card) => card.id));
    const found = new Set(cards);
    cards = deck.cards.filter((card) => places.has(card.id) || !old.has(card.id) || found.has(card));
    if (isSorted()) cards = inOldOrder(cards, places);
  }
  listed = { deck, query: query(), run, cards };
  return cards;
}

/** A card that had no place goes before the one that follows it in the deck. @param {Card[]} cards @param {Map<string, number>} places */
function inOldOrder(cards, places) {
  let next = places.size;
  const ranked = cards.toReversed().map((card) => {
    const place = places.get(card.id);
    next = place ?? next;
    return { card, rank: place ?? next - 0.5 };
  });
  return ranked.sort((a, b) => a.rank - b.rank || a.card.index - b.card.index).map(({ card }) => card);
}

/** Each row's unsaved cells, the latest winning. @param {TableWork} work */
function entriesOf({ held, steps }) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const entry of [...held, ...steps.flatMap((step) => step.rows)]) {
    entries.set(entry.key, { ...entry, cells: { ...entries.get(entry.key)?.cells, ...entry.cells } });
  }
  return entries;
}

/** @param {Deck} deck @param {Card[]} cards @param {TableWork} work @returns {Row[]} */
function rowsOf(deck, cards, work) {
  const entries = entriesOf(work);
  const held = new Map(work.held.map((entry) => [entry.key, entry]));
  /** @param {string} key @param {Card | null} card @returns {Row} */
  const row = (key, card) => ({
    key,
    card,
    source: (card && deck.table.sources.find((source) => card.index < source.end)) ?? null,
    entry: entries.get(key) ?? null,
    held: held.get(key) ?? null,
    isSpare: false,
  });
  const ids = new Set(cards.map((card) => card.id));
  /** Rows that the query hides stay in sight while they have something unsaved. @type {Map<string, Row[]>} */
  const others = new Map();
  for (const { key, before } of entries.values()) {
    if (ids.has(key)) continue;
    const place = before && ids.has(before.id) ? before.id : "";
    if (!others.has(place)) others.set(place, []);
    const card = entries.get(key)?.card ? deck.cards.find((card) => card.id === key) : null;
    others.get(place)?.push(row(key, card ?? null));
  }
  const rows = cards.flatMap((card) => [...(others.get(card.id) ?? []), row(card.id, card)]);
  const spare = deck.table.closed ? [] : [{ ...row(newKey(work.serial), null), isSpare: true }];
  return rows.concat(others.get("") ?? [], spare);
}

/** Columns keep their places while the deck changes. A new one goes last. @param {Deck} deck @param {string[]} order */
function columnsOf(deck, order) {
  const rank = (/** @type {TableColumn} */ { field }) => (order.includes(field) ? order.indexOf(field) : order.length);
  return deck.table.columns.toSorted((a, b) => rank(a) - rank(b));
}

/** @type {{from: unknown[], sheet: Sheet}} */
let last = { from: [], sheet: { rows: [], columns: [], places: new Map() } };

/** The table as it is now. @returns {Sheet} */
export function sheet() {
  const { deck } = state.view;
  if (!deck) return last.sheet;
  const cards = cardsOf(deck);
  const from = [deck, cards, state.tableWork, state.table.order];
  if (from.some((part, at) => part !== last.from[at])) {
    const rows = rowsOf(deck, cards, state.tableWork);
    const places = new Map(rows.map((row, at) => [row.key, at]));
    last = { from, sheet: { rows, columns: columnsOf(deck, state.table.order), places } };
  }
  return last.sheet;
}
