// Which cards a picture is for, going by the name of its file.

/** @import {Card} from "../replies.js" */
import { shown, stem } from "../lib/words.js";
import { own } from "./sheet.js";

/** What programs and people add to a file's name, as in `012_fox`, `fox (1)` and `fox-final`. */
const EXTRAS = [/^\d+[\s._-]+/, /([\s._-]+(art|final|copy|front|v\d+)|\s*\(\d+\))+$/i];

/** A name without its accents, letter case, spaces and signs. @param {string} name */
function plain(name) {
  const bare = name.normalize("NFKD").replace(/[\u0300-\u036f]/g, "");
  return bare.toLowerCase().replace(/[^\p{L}\p{N}\p{M}]/gu, "");
}

/** @param {Card[]} cards @param {(card: Card) => string} keyOf */
function indexBy(cards, keyOf) {
  /** @type {Map<string, Card[]>} */
  const index = new Map();
  for (const card of cards) {
    const key = keyOf(card);
    if (key) index.set(key, [...(index.get(key) ?? []), card]);
  }
  return index;
}

/**
 * For each file, the cards that it is for. Where two cards or two files could be the one, neither is.
 * @param {string[]} names
 * @param {Card[]} cards
 * @param {{field: string, name: string}} fields Those that hold a card's picture and its name.
 * @returns {Card[][]}
 */
export function match(names, cards, { field, name: nameField }) {
  const text = (/** @type {Card} */ card, /** @type {string} */ name) => shown(own(card.values, name));
  const byPath = indexBy(cards, (card) => text(card, field).split(/[\\/]/).pop()?.toLowerCase() ?? "");
  const byName = indexBy(cards, (card) => plain(text(card, nameField)));
  const byId = indexBy(cards, (card) => plain(text(card, "id")));
  const only = (/** @type {Card[] | undefined} */ found) => (found?.length === 1 ? found : []);
  /** The surest sign comes first. @type {((name: string) => Card[])[]} */
  const ways = [
    (name) => byPath.get(name.toLowerCase()) ?? [],
    (name) => only(byName.get(plain(stem(name)))),
    (name) => only(byId.get(plain(stem(name)))),
    (name) => only(byName.get(plain(EXTRAS.reduce((rest, extra) => rest.replace(extra, ""), stem(name))))),
  ];
  /** @type {Card[][]} */
  const matches = names.map(() => []);
  /** @type {Set<Card>} */
  const settled = new Set();
  for (const way of ways) {
    const claims = names.map((name, at) =>
      matches[at].length > 0 ? [] : way(name).filter((card) => !settled.has(card)),
    );
    /** @type {Map<Card, number>} */
    const counts = new Map();
    for (const card of claims.flat()) counts.set(card, (counts.get(card) ?? 0) + 1);
    for (const [at, claimed] of claims.entries()) matches[at].push(...claimed.filter((card) => counts.get(card) === 1));
    for (const card of counts.keys()) settled.add(card);
  }
  return matches;
}
