// The values that the deck's cards have in a field.

/** @import {Deck} from "../replies.js" */
import { state } from "../state/store.js";

/** @type {WeakMap<Deck, Map<string, string[]>>} */
const found = new WeakMap();

/** Each once, in the deck's order. @param {string} field */
export function valuesOf(field) {
  const { deck } = state.view;
  if (!deck) return [];
  const byField = found.get(deck) ?? new Map();
  found.set(deck, byField);
  /** @type {string[]} */
  const values = byField.get(field) ?? [...new Set(deck.cards.flatMap((card) => card.values[field] ?? []))];
  byField.set(field, values);
  return values;
}

/** @param {string} field */
export function isList(field) {
  return state.view.deck?.cards.some((card) => Array.isArray(card.values[field])) ?? false;
}

/** @param {string} field */
export function isNumeric(field) {
  return valuesOf(field).length > 0 && valuesOf(field).every((value) => Number.isFinite(Number(value)));
}
