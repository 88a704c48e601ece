// A rule or a zone as a sentence to read.

/** @import {Child} from "../lib/dom.js" */
/** @import {Phrase, Sentence} from "../replies.js" */
/** @import {Blank, Terms} from "./phrases.js" */
import { h } from "../lib/dom.js";
import { piecesOf, shapeOf, spoken, zoneNames } from "./phrases.js";

/** Values of one blank that are named. */
const MOST_NAMED = 12;
/** Bounds that start with their number, and so can come before what is counted. */
const LEADING = ["number", "own-or", "lifted", "lifted-kind"];

const bold = (/** @type {string} */ text) => h("b", {}, text);

/** @param {Child[][]} parts @param {string} last The word before the last. @returns {Child[]} */
function listed(parts, last) {
  return parts.flatMap((part, at) => [at === 0 ? "" : at === parts.length - 1 ? ` ${last} ` : ", ", ...part]);
}

/** @param {Phrase} phrase @param {Blank} blank @returns {Child[]} */
function filling(phrase, blank) {
  if (blank === "values") {
    const named = phrase.values.slice(0, MOST_NAMED).map((value) => [bold(value)]);
    const more = phrase.values.length - named.length;
    return listed(more > 0 ? [...named, [`${more} more`]] : named, phrase.shape === "among" ? "and" : "or");
  }
  const isName = ["field", "other", "zone", "var", "table"].includes(blank);
  return [bold(isName ? spoken(phrase[blank]) : phrase[blank])];
}

/** @param {Terms} terms @param {Phrase} phrase @returns {Child[]} */
function said(terms, phrase, isRequired = false) {
  const shape = shapeOf(terms, phrase);
  if (!shape) return [h("code", {}, phrase.text)];
  const pieces = piecesOf(shape, isRequired);
  const isOneOfOne = phrase.values.length === 1 && ["one-of", "none-of"].includes(shape.name);
  return pieces.flatMap((piece) => {
    if ("blank" in piece) return filling(phrase, piece.blank);
    if ("words" in piece) return [piece.words];
    return [isOneOfOne ? piece.verb.replace(" one of", "").replace(" none of", " other than") : piece.verb];
  });
}

/** @param {Terms} terms @param {Phrase[]} phrases */
function all(terms, phrases, isRequired = false) {
  return listed(
    phrases.map((phrase) => said(terms, phrase, isRequired)),
    "and",
  );
}

/** Such as ` whose type is Crew`. @param {Terms} terms @param {Phrase[]} conditions @returns {Child[]} */
function whose(terms, conditions) {
  if (conditions.length === 0) return [];
  return [shapeOf(terms, conditions[0]) ? " whose " : " for which ", ...all(terms, conditions)];
}

/** @param {Terms} terms @param {Sentence} sentence @returns {Child[]} */
function inZones(terms, { zone }) {
  const zones = zoneNames(terms);
  if (zones.length < 2) return [];
  if (zones.length > 2 && zones.every((name) => zone.includes(name))) return [" in ", bold("all zones")];
  const names = zone.map((name) => [bold(spoken(name))]);
  return [" in ", ...listed(names, "and")];
}

/** A least number asks nothing of a group that a list lacks, which a sentence must not hide. @param {Sentence} sentence */
export function present({ per, min, exactly }) {
  return per.length > 0 && min.length + exactly.length > 0 ? " that the list has" : "";
}

/** Such as `at most 3`. @param {Terms} terms @param {Sentence} sentence @returns {Child[]} */
function limit(terms, { min, max, exactly }) {
  if (exactly.length > 0) return ["exactly ", ...all(terms, exactly)];
  if (min.length > 0 && max.length > 0) return ["between ", ...all(terms, min), " and ", ...all(terms, max)];
  return min.length > 0 ? ["at least ", ...all(terms, min)] : ["at most ", ...all(terms, max)];
}

/** @param {Terms} terms @param {Sentence} sentence @returns {Child[]} */
function counting(terms, sentence) {
  const { per, where, min, max, exactly } = sentence;
  const bounds = [...min, ...max, ...exactly];
  const is = (/** @type {string} */ number) =>
    bounds.every((bound) => bound.shape === "number" && bound.number === number);
  const place = inZones(terms, sentence);
  if (is("0") && min.length === 0 && per.length === 0) return ["no cards", ...place, ...whose(terms, where)];
  const isOfCopies = per.some(({ field }) => field === "name" || field === "id");
  const [one, many] = isOfCopies ? ["copy", "copies"] : ["card", "cards"];
  const groups = per.length > 0 ? [" of each ", ...all(terms, per), present(sentence), ...place] : place;
  const which = per.length > 0 && where.length > 0 ? [", among cards", ...whose(terms, where)] : whose(terms, where);
  if (bounds.every(({ shape }) => LEADING.includes(shape))) {
    return [...limit(terms, sentence), ` ${is("1") ? one : many}`, ...groups, ...which];
  }
  return [`the number of ${many}`, ...groups, ...which, " must be ", ...limit(terms, sentence)];
}

/** @param {Terms} terms @param {Sentence} sentence @returns {Child[]} */
function asked(terms, sentence) {
  if (sentence.asks === "count") return counting(terms, sentence);
  const { asks, per, where, require } = sentence;
  const which = [...inZones(terms, sentence), ...whose(terms, where)];
  const cards = which.length > 0 ? [" of the cards", ...which] : [];
  const each = per.length > 0 ? [", for each ", ...all(terms, per), present(sentence)] : [];
  if (asks === "sum") {
    return ["the total ", ...all(terms, sentence.sum), ...cards, " must be ", ...limit(terms, sentence), ...each];
  }
  if (asks === "distinct") {
    const kinds = all(terms, sentence.distinct);
    const among = which.length > 0 ? [" among the cards", ...which] : [];
    return [...limit(terms, sentence), " different ", ...kinds, ...among, ...each];
  }
  if (!shapeOf(terms, require[0])) {
    return [...all(terms, require), " must hold", ...(where.length > 0 ? [" for every card", ...which] : which)];
  }
  const requirement = ["every card’s ", ...all(terms, require, true)];
  if (where.length > 0) return ["among the cards", ...which, ", ", ...requirement];
  return which.length > 0 ? ["in ", ...which.slice(1), ", ", ...requirement] : requirement;
}

/** @param {Terms} terms @param {Sentence} sentence @returns {Child[]} */
export function ruleSummary(terms, sentence) {
  if (sentence.asks === "off") return ["Switched off in this format."];
  const when = sentence.when.length > 0 ? ["when ", ...all(terms, sentence.when), ": "] : [];
  const [first, ...rest] = [...when, ...asked(terms, sentence)].filter((part) => part !== "");
  return [typeof first === "string" ? first.charAt(0).toUpperCase() + first.slice(1) : first, ...rest, "."];
}

/** No card goes to a sideboard unless the list says so. @param {string} zone */
export function takes(zone) {
  return /^sideboard$/i.test(zone.trim()) ? "May only have cards" : "Takes the cards";
}

/** @param {Terms} terms @param {Sentence} zone @returns {Child[]} */
export function zoneSummary(terms, { name, where }) {
  if (where.length > 0) return [takes(name), ...whose(terms, where), "."];
  if (terms.format.zones.length === 1) return ["Takes every card."];
  return [name === terms.format.main ? "Takes every card that no other zone does." : "Takes what a player puts there."];
}
