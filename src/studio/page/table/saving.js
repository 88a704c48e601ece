// Saving what is put in cells. Each change shows at once, waits its turn in the tab's storage, and leaves that only when
// the files have it or the user discards it.

/** @import {Problem, WrittenRow} from "../replies.js" */
/** @import {Known} from "../types.js" */
/** @import {Entry, Held, Put, Row, Step, TableView, TableWork} from "./types.js" */
import { problemsOf, refusal } from "../lib/api.js";
import { attempt } from "../lib/notices.js";
import { call, cardWith, changes, known, locate, refresh } from "../state/deck.js";
import { state, update, watch } from "../state/store.js";
import { newKey, own, savedText, sheet, typedText } from "./sheet.js";

/** Bytes in one change, which leaves room in a request for the cells that are held in its rows. */
const MOST_BYTES = 1_900_000;

/** @param {Partial<TableWork>} keys */
function amendWork(keys) {
  update({ tableWork: { ...state.tableWork, ...keys } });
}

/** What an entry says of its row. @param {Row} row @returns {Omit<Entry, "cells">} */
export function aboutRow({ key, card, entry }) {
  return { key, card: card ? known(card) : (entry?.card ?? null), before: entry?.before ?? null };
}

/**
 * Rows that are not in the table yet. They are once something has been put in them.
 * @param {number} count
 * @param {Known | null} before
 * @returns {Row[]}
 */
export function newRows(count, before) {
  // The spare row at the end has the next number, and may be filled in the same change.
  const first = state.tableWork.serial + 1;
  return Array.from({ length: count }, (_, at) => {
    const key = newKey(first + at);
    return { key, card: null, source: null, entry: { key, card: null, before, cells: {} }, held: null, isSpare: false };
  });
}

/** The next number that no row has. @param {{key: string}[]} rows */
function serialAfter(rows) {
  const numbers = rows.filter(({ key }) => key.startsWith("new ")).map(({ key }) => Number(key.split(" ")[1]) + 1);
  return numbers.reduce((most, number) => Math.max(most, number), state.tableWork.serial);
}

/** Shows empty rows, which become cards when something is typed in them. @param {Row[]} rows */
export function addEmpty(rows) {
  const revision = state.view.revision;
  const empty = { cells: {}, objections: {}, problem: null, token: rows[0].key, revision, isPartOfMore: false };
  const held = rows.map((row) => ({ ...aboutRow(row), ...empty }));
  amendWork({ held: [...state.tableWork.held, ...held], serial: serialAfter(rows) });
}

/** @param {Entry} entry */
function asSent({ card, before, cells }) {
  return { card, before, cells: Object.entries(cells).map(([field, { was, text }]) => [field, was, text]) };
}

/** Queues entries as one step. @param {string | null} label @param {Entry[]} rows */
export function enqueue(label, rows) {
  if (rows.length === 0) return;
  const step = { token: `${Date.now()} ${Math.random()}`, label, rows };
  amendWork({ steps: [...state.tableWork.steps, step], serial: serialAfter(rows) });
  changes.add(() => flush(step.token));
}

/**
 * Puts text in cells, as one step. It throws a refusal if that is too much to save at once.
 * @param {string | null} label What Undo is to call it.
 * @param {Put[]} puts
 */
export function put(label, puts) {
  /** @type {Map<string, Entry>} */
  const entries = new Map();
  for (const { row, field, text } of puts) {
    if (text === typedText(row, field)) continue;
    const entry = entries.get(row.key) ?? { ...aboutRow(row), cells: {} };
    entry.cells[field] = { was: savedText(row.card, field), text };
    entries.set(row.key, entry);
  }
  const rows = [...entries.values()];
  if (new Blob([JSON.stringify(rows.map(asSent))]).size > MOST_BYTES) {
    throw refusal("that is more than the limit of 2 MiB in one change", "take a few thousand rows at a time");
  }
  enqueue(label, rows);
}

/** The entry with the cells that its row still holds, which may do now. @param {Entry} entry @returns {Entry} */
function withHeld(entry) {
  const held = state.tableWork.held.find(({ key }) => key === entry.key);
  const cells = Object.entries({ ...held?.cells, ...entry.cells });
  const fields = sheet().columns.map(({ field }) => field);
  const rank = (/** @type {string} */ field) => (fields.includes(field) ? fields.indexOf(field) : fields.length);
  return { ...entry, cells: Object.fromEntries(cells.sort(([a], [b]) => rank(a) - rank(b))) };
}

/**
 * Has all that names a row by one of these keys name it by its card.
 * @param {Map<string, Known>} cards
 * @param {TableWork} work
 * @param {(key: string, field: string) => boolean} [wasSaved] Whether the page itself has just changed that cell.
 * @returns {{tableWork: TableWork, table: TableView}}
 */
function following(cards, work, wasSaved = () => false) {
  /** @template {Omit<Entry, "cells">} T @param {T} row @returns {T} */
  function moved(row) {
    const card = cards.get(row.key);
    const before = row.before && (cards.get(row.before.id) ?? row.before);
    return card ? { ...row, key: card.id, card, before: null } : { ...row, before };
  }
  /** @param {string} key @param {string} field @param {string} was */
  const base = (key, field, was) =>
    wasSaved(key, field) ? savedText(cardWith(cards.get(key)?.id ?? key), field) : was;
  /** @param {Entry} entry */
  function rebased(entry) {
    const cells = Object.entries(entry.cells).map(([field, { was, text }]) => [
      field,
      { was: base(entry.key, field, was), text },
    ]);
    return moved({ ...entry, cells: Object.fromEntries(cells) });
  }
  const { anchor, corner, typing } = state.table;
  const spot = (/** @type {typeof anchor} */ it) => it && { ...it, key: cards.get(it.key)?.id ?? it.key };
  const steps = work.steps.map((step) => ({ ...step, rows: step.rows.map(rebased) }));
  return {
    tableWork: { ...work, steps, held: work.held.map(moved) },
    table: {
      ...state.table,
      anchor: spot(anchor),
      corner: spot(corner),
      typing: typing && { ...typing, row: moved(typing.row), was: base(typing.row.key, typing.field, typing.was) },
    },
  };
}

/**
 * Takes a step out of the queue, and holds whatever of it was not saved.
 * @param {Step} step
 * @param {Entry[]} sent
 * @param {WrittenRow[]} answers
 * @param {number} revision That of the deck before.
 */
function settle(step, sent, answers, revision) {
  /** @type {Map<string, Known>} */
  const cards = new Map();
  /** @type {Map<string, Set<string>>} */
  const saved = new Map();
  const keys = new Set(sent.map(({ key }) => key));
  const held = state.tableWork.held.filter(({ key }) => !keys.has(key));
  const when = { token: step.token, revision: state.view.revision, isPartOfMore: state.view.revision !== revision };
  for (const [at, entry] of sent.entries()) {
    const { id, objections, problem } = answers[at];
    const cells = Object.entries(entry.cells).filter(([field]) => id === null || own(objections, field));
    if (id !== null) {
      const card = cardWith(id);
      became.set(entry.key, id);
      cards.set(entry.key, card ? known(card) : { stamp: "", label: "", ...entry.card, id });
      saved.set(entry.key, new Set(Object.keys(entry.cells).filter((field) => !own(objections, field))));
    }
    const isBlank = !entry.card && cells.every(([, { text }]) => text.trim() === "");
    if (cells.length > 0 && !isBlank) {
      // Undoing this step must not take with it what an earlier one left.
      const isOlder = cells.some(([field]) => !own(step.rows[at].cells, field));
      const since = isOlder ? { ...when, revision: -1 } : when;
      held.push({ ...entry, cells: Object.fromEntries(cells), objections, problem, ...since });
    }
  }
  const steps = state.tableWork.steps.filter(({ token }) => token !== step.token);
  const wasSaved = (/** @type {string} */ key, /** @type {string} */ field) => saved.get(key)?.has(field) ?? false;
  update(following(cards, { ...state.tableWork, steps, held }, wasSaved));
}

/** Whether the studio is there, and its deck can be changed. */
function canSave() {
  return state.connected && state.view.deck !== null && state.view.failure.length === 0;
}

/** Reads the deck again, and gives whether the studio answered. */
async function look() {
  try {
    await refresh();
    return true;
  } catch (error) {
    problemsOf(error);
    update({ connected: false });
    return false;
  }
}

/** How many of the deck's cells say what one of these entries puts in that field. @param {Entry[]} entries */
function likeCells(entries) {
  /** @type {Map<string, Set<string>>} */
  const texts = new Map();
  for (const [field, { text }] of entries.flatMap(({ cells }) => Object.entries(cells))) {
    texts.set(field, (texts.get(field) ?? new Set()).add(text.trim()));
  }
  const cards = state.view.deck?.cards ?? [];
  let count = 0;
  for (const [field, wanted] of texts) count += cards.filter((card) => wanted.has(savedText(card, field))).length;
  return count;
}

/** @param {Step} step @param {Entry[]} sent @param {Problem} problem */
function holdAll(step, sent, problem) {
  settle(step, sent, Array(sent.length).fill({ id: null, objections: {}, problem }), state.view.revision);
}

/** @param {Step} step */
async function send(step) {
  const { revision, deck, run } = state.view;
  const isSameDeck = () => state.view.deck?.file === deck?.file;
  const sent = step.rows.map(withHeld);
  const firstSent = step.firstSent ?? { run, likeCells: likeCells(step.rows) };
  // A studio remembers what it has saved only while it runs, so the next one would save the step a second time.
  if (firstSent.run !== run && likeCells(step.rows) > firstSent.likeCells) {
    const doubt = refusal(
      "this seems to have been saved just before the studio stopped",
      "if it is in the table, discard this",
    );
    return holdAll(step, sent, problemsOf(doubt)[0]);
  }
  amendWork({ steps: state.tableWork.steps.map((it) => (it.token === step.token ? { ...it, firstSent } : it)) });
  const ask = () => call("cells", { token: step.token, label: step.label, rows: sent.map(asSent) });
  /** @type {Problem[]} */
  let problems = [];
  // A first failure may be a studio that was away for a moment, so only a second is the user's to see.
  for (let tries = 0; tries < 2; tries++) {
    const written = await ask().catch((error) => void (problems = problemsOf(error)));
    const isThere = await look();
    if (!isSameDeck()) return;
    if (written) return settle(step, sent, written.rows, revision);
    if (!isThere || !canSave() || state.view.run !== run) return;
  }
  holdAll(step, sent, problems[0]);
}

/** Saves the steps up to this one, or else all of them, for as long as that can be done. @param {string} [last] */
async function flush(last) {
  const isWaiting = () => state.tableWork.steps.some(({ token }) => last === undefined || token === last);
  while (isWaiting() && canSave()) await send(state.tableWork.steps[0]);
}

/** The identity of the card that each new row has become. @type {Map<string, string>} */
const became = new Map();

/** These rows as they are now, without any that have gone. @param {Row[]} earlier */
export function rowsNow(earlier) {
  const { rows, places } = sheet();
  return earlier.flatMap(({ key }) => rows[places.get(key) ?? places.get(became.get(key) ?? "") ?? -1] ?? []);
}

/**
 * Runs a command once all that was typed before it has been saved. Gives `undefined` after showing a refusal.
 * @template T
 * @param {string} heading What to say if it is refused.
 * @param {() => Promise<T>} command
 */
export function afterSaving(heading, command) {
  return attempt(heading, () => changes.add(command));
}

/** @param {(held: Held) => boolean} isIt */
export function discard(isIt) {
  amendWork({ held: state.tableWork.held.filter((held) => !isIt(held)) });
}

/** Tries held rows again: over what was written elsewhere, or as new cards where their own have gone. @param {Held[]} rows */
export function insist(rows) {
  const spare = newRows(rows.length, null);
  /** @type {Set<Held>} */
  const orphans = new Set();
  const entries = rows.map((held, at) => {
    const card = held.card && locate(held.card);
    const name = held.card && !card ? { name: { was: "", text: held.card.label } } : null;
    const cells = Object.entries({ ...name, ...held.cells }).map(([field, { text }]) => [
      field,
      { was: savedText(card, field), text },
    ]);
    if (name) orphans.add(held);
    const key = name ? spare[at].key : held.key;
    return { key, card: card ? known(card) : null, before: held.before, cells: Object.fromEntries(cells) };
  });
  enqueue(null, entries);
  discard((held) => orphans.has(held));
}

/** Has held cells follow a field that is renamed, or with `null` go with it. @param {string} field @param {string | null} to */
export function followField(field, to) {
  /** @template T @param {Record<string, T>} record @returns {Record<string, T>} */
  function rekeyed(record) {
    const kept = Object.entries(record).filter(([name]) => name !== field || to !== null);
    return Object.fromEntries(kept.map(([name, value]) => [name === field ? to : name, value]));
  }
  const held = state.tableWork.held.map((it) => ({
    ...it,
    cells: rekeyed(it.cells),
    objections: rekeyed(it.objections),
  }));
  amendWork({ held: held.filter(({ card, cells }) => !card || Object.keys(cells).length > 0) });
}

/** Keeps what each unsaved row knows of its card up to date, since after a restart only that can find it. */
function followCards() {
  const { tableWork, table } = state;
  const rows = [...tableWork.held, ...tableWork.steps.flatMap((step) => step.rows)];
  /** @type {Map<string, Known>} */
  const cards = new Map();
  for (const row of table.typing ? [...rows, table.typing.row] : rows) {
    for (const old of [row.card, row.before]) {
      const card = old && locate(old);
      if (old && card && (card.id !== old.id || card.stamp !== old.stamp)) cards.set(old.id, known(card));
    }
  }
  if (cards.size > 0) update(following(cards, tableWork));
}

/** How many cells are waiting for the user. */
export function heldCells() {
  return state.tableWork.held.reduce((sum, { cells }) => sum + Object.keys(cells).length, 0);
}

export function startSaving() {
  watch(() => state.view.deck && [state.view.run, state.view.revision], followCards);
  const resume = () => state.tableWork.steps.length > 0 && changes.add(() => flush());
  watch(() => (canSave() ? [state.view.deck?.file, state.view.run] : null), resume);
  addEventListener("beforeunload", (event) => {
    const { typing } = state.table;
    if (state.tableWork.steps.length > 0 || heldCells() > 0 || typing?.text !== typing?.was) event.preventDefault();
  });
}
