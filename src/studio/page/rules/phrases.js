// The parts of a sentence: the words of each shape of phrase, and what its blanks may hold.

/** @import {Deck, Format, Formats, Phrase, PhraseShape, PhraseSlot, RuleField, Sentence} from "../replies.js" */
import { shown } from "../lib/words.js";

/** @typedef {Formats & {format: Format, deck: Deck}} Terms All that the sentences of one format are made from. */
/** @typedef {Exclude<keyof Phrase, "shape">} Blank */
/** @typedef {{blank: Blank} | {verb: string} | {words: string}} Piece */
/** @typedef {"when" | "where" | "per" | "require" | "sum" | "distinct" | "min" | "max" | "exactly"} Key */

export const EXPRESSION = "expression";

/** @type {Record<Key, PhraseSlot>} */
export const SLOTS = {
  when: "list",
  where: "card",
  per: "group",
  require: "card",
  sum: "total",
  distinct: "group",
  min: "bound",
  max: "bound",
  exactly: "bound",
};
export const KEYS = /** @type {Key[]} */ (Object.keys(SLOTS));

/** @param {string} shape @param {Partial<Phrase>} [blanks] @returns {Phrase} */
export function phrase(shape, blanks = {}) {
  const empty = { field: "", other: "", zone: "", var: "", table: "", card: "", value: "", number: "", text: "" };
  return { shape, ...empty, values: [], ...blanks };
}

/** @param {Partial<Sentence>} parts @returns {Sentence} */
export function sentenceWith(parts) {
  const conditions = { when: [], where: [], require: [] };
  const measures = { per: [], sum: [], distinct: [], min: [], max: [], exactly: [] };
  return { name: "", asks: "count", zone: [], ...conditions, ...measures, isWarning: false, message: "", ...parts };
}

/** A field, zone or var as a sentence says it. @param {string} name */
export function spoken(name) {
  return name.replaceAll("_", " ");
}

/** @param {Terms} terms @param {Phrase} phrase */
export function shapeOf(terms, { shape }) {
  return terms.shapes.find(({ name }) => name === shape);
}

/** @param {PhraseShape} shape @param {boolean} isRequired Whether it says what must be, and not what is. @returns {Piece[]} */
export function piecesOf(shape, isRequired) {
  const parts = shape.words.split(/(\{\w+\}|\[[^\]]+\])/).filter(Boolean);
  return parts.map((part) => {
    const inside = part.slice(1, -1);
    if (part.startsWith("{")) return { blank: /** @type {Blank} */ (inside) };
    if (part.startsWith("[")) return { verb: inside.split("/").at(isRequired ? -1 : 0) ?? "" };
    return { words: part };
  });
}

/** What a shape is called in a menu. @param {PhraseShape} shape @param {boolean} isRequired */
export function labelOf(shape, isRequired) {
  return piecesOf(shape, isRequired).find((piece) => "verb" in piece)?.verb ?? shape.label;
}

/** @param {PhraseShape} shape @returns {Blank[]} */
function blanksOf(shape) {
  return piecesOf(shape, false).flatMap((piece) => ("blank" in piece ? [piece.blank] : []));
}

/** @param {Terms} terms @param {string} name */
export function fieldOf(terms, name) {
  return terms.vocabulary.fields.find((field) => field.name === name);
}

/** @param {Terms} terms */
export function zoneNames(terms) {
  return terms.format.zones.map((zone) => zone.sentence.name);
}

/** The zones that could hold a leader, the likeliest first. @param {Terms} terms */
export function leaderZones(terms) {
  const others = terms.format.zones.filter(({ sentence }) => sentence.name !== terms.format.main);
  const sorting = others.filter(({ sentence }) => sentence.where.length > 0);
  const rest = others.filter(({ sentence }) => sentence.where.length === 0 && !/^sideboard$/i.test(sentence.name));
  return [...sorting, ...rest].map(({ sentence }) => sentence.name);
}

/** @type {WeakMap<Deck, string[]>} */
const cardNames = new WeakMap();

/** @param {Deck} deck */
function namesIn(deck) {
  if (!cardNames.has(deck)) {
    const names = new Set(deck.cards.map((card) => shown(card.values.name)).filter(Boolean));
    cardNames.set(deck, [...names].sort(new Intl.Collator().compare));
  }
  return cardNames.get(deck) ?? [];
}

/** The fields that are worth offering, those that sort cards into kinds first. @param {Terms} terms @param {string[]} holds */
export function fieldsHolding(terms, holds) {
  const { kinds } = terms.deck;
  const rank = (/** @type {RuleField} */ { name }) => (kinds.includes(name) ? kinds.indexOf(name) : kinds.length);
  const fields = terms.vocabulary.fields.filter((field) => field.isOffered && holds.includes(field.holds));
  return fields.sort((a, b) => rank(a) - rank(b)).map(({ name }) => name);
}

/**
 * What a blank may be chosen from; `null` if it is typed.
 * @param {Terms} terms
 * @param {PhraseShape} shape
 * @param {Phrase} phrase
 * @param {Blank} blank
 * @returns {string[] | null}
 */
export function choicesFor(terms, shape, phrase, blank) {
  if (blank === "field") return fieldsHolding(terms, shape.holds);
  if (blank === "other") return fieldsHolding(terms, ["number"]);
  if (blank === "var") return terms.vocabulary.vars;
  if (blank === "table") return terms.vocabulary.tables;
  if (blank === "card") return namesIn(terms.deck);
  if (blank === "zone") return isOfALeader(shape) ? leaderZones(terms) : zonesMainFirst(terms);
  if (blank !== "value" && blank !== "values") return null;
  if (phrase.field === "name") return namesIn(terms.deck);
  const values = fieldOf(terms, phrase.field)?.values ?? [];
  return values.length > 0 ? values : null;
}

/** @param {PhraseShape} shape */
function isOfALeader({ slot, name }) {
  return slot === "card" || name === "leader" || name === "led-by";
}

/** @param {Terms} terms */
function zonesMainFirst(terms) {
  return [...new Set([terms.format.main, ...zoneNames(terms)])];
}

/** Whether the deck has something for each of a shape's menus. @param {Terms} terms @param {PhraseShape} shape */
export function isUsable(terms, shape) {
  return blanksOf(shape).every((blank) => choicesFor(terms, shape, phrase(shape.name), blank)?.length !== 0);
}

/** `start`, with a first choice in each blank that has nothing which suits its shape. @param {Terms} terms @param {Phrase} start */
export function completed(terms, start) {
  const shape = shapeOf(terms, start);
  const next = { ...start };
  if (!shape) return next;
  // The field comes first, as it decides the values.
  for (const blank of blanksOf(shape).sort((a, b) => Number(b === "field") - Number(a === "field"))) {
    const choices = choicesFor(terms, shape, next, blank);
    if (blank === "values") {
      const earlier = next.values.length > 0 ? next.values : [next.value];
      next.values = earlier.filter((value) => value !== "" && (choices?.includes(value) ?? true));
    } else if (blank === "number") next.number ||= "1";
    else if (choices && !choices.includes(next[blank])) next[blank] = choices[0] ?? "";
  }
  return next;
}

/** A condition on `field`, in the same shape as `old` if that can be said of it. @param {Terms} terms @param {Phrase} old @param {string} field */
export function aboutField(terms, old, field) {
  const holds = fieldOf(terms, field)?.holds ?? "text";
  const suits = (/** @type {PhraseShape | undefined} */ shape) => shape?.slot === "card" && shape.holds.includes(holds);
  const shape = suits(shapeOf(terms, old)) ? old.shape : (terms.shapes.find(suits)?.name ?? EXPRESSION);
  return completed(terms, { ...old, shape, field, value: "", values: [] });
}

export const ANY_FIELD = ["text", "list", "number", "answer"];

/** What a new phrase under `key` starts as. @param {Terms} terms @param {Key} key */
export function firstPhrase(terms, key) {
  const slot = SLOTS[key];
  if (slot === "card") return aboutField(terms, phrase(""), fieldsHolding(terms, ANY_FIELD)[0] ?? "name");
  const shape = terms.shapes.find((each) => each.slot === slot && isUsable(terms, each));
  return completed(terms, phrase(shape?.name ?? EXPRESSION));
}
