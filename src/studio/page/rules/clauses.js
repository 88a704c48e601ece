// The lines of menus that make up a rule or a zone.

/** @import {Child} from "../lib/dom.js" */
/** @import {Phrase, Sentence} from "../replies.js" */
/** @import {Key, Terms} from "./phrases.js" */
import { button, iconButton, menu, offer } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { phraseControls } from "./blanks.js";
import { SLOTS, completed, firstPhrase, phrase, spoken, zoneNames } from "./phrases.js";
import { present, takes } from "./summary.js";

/**
 * The sentence that is being written.
 * @typedef {object} Writing
 * @property {Terms} terms
 * @property {() => Sentence} now
 * @property {(key: Key) => string[]} written What the file would have under a key, if that is known.
 * @property {(parts: Partial<Sentence>) => void} fill For a change that leaves every control as it is.
 * @property {(parts: Partial<Sentence>, focus?: string) => void} replace
 * @property {(...keys: string[]) => HTMLElement} note Where the problems of these keys are shown.
 */

const LIMITS = [
  ["max", "At most"],
  ["min", "At least"],
  ["exactly", "Exactly"],
  ["between", "Between"],
];
const MEASURES = [
  ["count", "cards"],
  ["copies", "copies of each"],
  ["sum", "in total"],
  ["distinct", "different"],
];
/** What a screen reader calls each phrase. @type {Record<Key, string>} */
const GROUPS = {
  when: "Only when",
  where: "Which cards",
  per: "For each",
  require: "Requirement",
  sum: "What is added up",
  distinct: "What must differ",
  min: "The least",
  max: "The most",
  exactly: "The exact number",
};

const ONLY_PRESENT =
  "This asks nothing of a kind that a list lacks. To demand one, count cards, and narrow them to that kind.";

const word = (/** @type {string} */ text) => h("span", {}, text);
const line = (/** @type {(Child | Child[])[]} */ ...parts) => h("div", { class: "line" }, ...parts);

/** @param {Writing} writing @param {Key} key @param {number} at */
function phraseAt(writing, key, at) {
  const now = () => writing.now()[key][at];
  const withPhrase = (/** @type {Phrase} */ next) => ({ [key]: writing.now()[key].with(at, next) });
  const controls = phraseControls({
    terms: writing.terms,
    slot: SLOTS[key],
    id: `${key} ${at}`,
    isRequired: key === "require",
    hasOwnCard: writing.now().per.length > 0,
    now,
    expression: () => (writing.written(key).length === writing.now()[key].length ? writing.written(key)[at] : ""),
    fill: (blanks) => writing.fill(withPhrase({ ...now(), ...blanks })),
    replace: (next) => writing.replace(withPhrase(next)),
  });
  const label = at === 0 ? GROUPS[key] : `${GROUPS[key]}, ${at + 1}`;
  return h("span", { class: "phrase", role: "group", "aria-label": label }, controls);
}

/** @param {Writing} writing @param {Key} key @param {string} label */
function adder(writing, key, label) {
  const add = () => {
    const earlier = writing.now()[key];
    writing.replace({ [key]: [...earlier, firstPhrase(writing.terms, key)] }, `${key} ${earlier.length}`);
  };
  return button([icon("plus"), label], add, { class: "quiet small", "data-key": `add ${key}` });
}

/** @param {Writing} writing @param {Key} key @param {number} at */
function remover(writing, key, at) {
  const remove = () => writing.replace({ [key]: writing.now()[key].toSpliced(at, 1) }, `add ${key}`);
  return iconButton("close", `Take out: ${GROUPS[key].toLowerCase()}${at > 0 ? `, ${at + 1}` : ""}`, remove);
}

/** A line for each phrase under `key`. @param {Writing} writing @param {Key} key @param {Child} lead @param {number} fewest */
function conditionLines(writing, key, lead, fewest = 0) {
  const all = writing.now()[key];
  return all.map((_, at) =>
    line(at === 0 ? lead : word("and"), phraseAt(writing, key, at), all.length > fewest && remover(writing, key, at)),
  );
}

/** @param {Sentence} sentence */
function limitOf({ min, max, exactly }) {
  if (exactly.length > 0) return "exactly";
  if (min.length > 0) return max.length > 0 ? "between" : "min";
  return max.length > 0 ? "max" : "";
}

/** The bounds that a choice of limit gives. The number stays. @param {Sentence} sentence @param {string} limit */
function boundsFor({ min, max, exactly }, limit) {
  const [kept] = [...exactly, ...min, ...max, phrase("number", { number: "1" })];
  const none = { min: [], max: [], exactly: [] };
  if (limit === "between") return { ...none, min: [kept], max: [kept] };
  if (limit === "max" && max.length > 0) return { ...none, max };
  return limit === "" ? none : { ...none, [limit]: [kept] };
}

/** @param {Writing} writing @returns {Child[]} */
function amounts(writing) {
  const limit = limitOf(writing.now());
  if (limit === "between") return [phraseAt(writing, "min", 0), word("and"), phraseAt(writing, "max", 0)];
  return limit === "" ? [] : [phraseAt(writing, limit, 0)];
}

/** @param {Writing} writing */
function limitMenu(writing) {
  /** @param {string} chosen */
  function choose(chosen) {
    const sentence = writing.now();
    if (chosen === "require") {
      const require = sentence.require.length > 0 ? sentence.require : [firstPhrase(writing.terms, "require")];
      return writing.replace({ asks: "require", require, per: [] });
    }
    writing.replace({ asks: sentence.asks === "require" ? "count" : sentence.asks, ...boundsFor(sentence, chosen) });
  }
  const sentence = writing.now();
  const element = menu(choose, { "aria-label": "Limit", "data-key": "limit" });
  const chosen = sentence.asks === "require" ? "require" : limitOf(sentence);
  const isExpression = sentence.asks === "require" && sentence.require[0]?.shape === "expression";
  return offer(element, [...LIMITS, ["require", isExpression ? "This must hold:" : "Every card’s"]], chosen);
}

/** What is counted: a menu, and what follows it. @param {Writing} writing @returns {Child[]} */
function measure(writing) {
  const { terms } = writing;
  /** @param {string} chosen */
  function choose(chosen) {
    const byName = completed(terms, phrase("field", { field: "name" }));
    if (chosen === "sum" || chosen === "distinct") {
      const earlier = writing.now()[chosen];
      writing.replace({ asks: chosen, per: [], [chosen]: earlier.length > 0 ? earlier : [firstPhrase(terms, chosen)] });
    } else writing.replace({ asks: "count", per: chosen === "copies" ? [byName] : [] });
  }
  const { asks, per } = writing.now();
  const isOfCopies = asks === "count" && per.length > 0;
  const element = menu(choose, { "aria-label": "What is counted", "data-key": "measure" });
  offer(element, MEASURES, isOfCopies ? "copies" : asks);
  if (asks === "sum" || asks === "distinct") return [element, phraseAt(writing, asks, 0)];
  const groups = per.flatMap((_, at) => [
    at > 0 && word("and"),
    phraseAt(writing, "per", at),
    at > 0 && remover(writing, "per", at),
  ]);
  return [element, ...groups];
}

/** @param {Writing} writing */
function zoneLine(writing) {
  const zones = [...new Set([...zoneNames(writing.terms), ...writing.now().zone])];
  /** @param {string} name */
  function tick(name) {
    const box = h("input", { type: "checkbox", checked: writing.now().zone.includes(name), "data-key": `in ${name}` });
    box.addEventListener("change", () => {
      const isIn = (/** @type {string} */ zone) => (zone === name ? box.checked : writing.now().zone.includes(zone));
      writing.fill({ zone: zones.filter(isIn) });
    });
    return h("label", { class: "tick" }, box, spoken(name));
  }
  return (
    zones.length > 1 &&
    line(word("in"), h("span", { class: "ticks", role: "group", "aria-label": "Zones" }, zones.map(tick)))
  );
}

/** @param {Writing} writing @returns {Child[]} */
export function ruleLines(writing) {
  const { asks, per, where, when } = writing.now();
  const isRequirement = asks === "require";
  const head = isRequirement
    ? conditionLines(writing, "require", limitMenu(writing), 1)
    : [line(limitMenu(writing), amounts(writing), measure(writing))];
  const hasKinds = asks !== "count" || per.length > 0;
  return [
    ...head,
    writing.note("require", "min", "max", "exactly", "sum", "distinct", "per"),
    ...(asks === "count" ? [] : conditionLines(writing, "per", word("for each"))),
    !isRequirement && present(writing.now()) !== "" && h("p", { class: "hint" }, ONLY_PRESENT),
    zoneLine(writing),
    writing.note("zone"),
    ...conditionLines(writing, "where", word(isRequirement ? "only for cards whose" : "counting only cards whose")),
    writing.note("where"),
    ...conditionLines(writing, "when", word("but only when")),
    writing.note("when"),
    h(
      "div",
      { class: "row adders" },
      isRequirement && adder(writing, "require", "Another requirement"),
      adder(writing, "where", where.length > 0 ? "Narrow the cards further" : "Only some cards"),
      adder(writing, "when", when.length > 0 ? "And only when…" : "Only when…"),
      !isRequirement && hasKinds && adder(writing, "per", per.length > 0 ? "And each…" : "For each…"),
    ),
  ];
}

/** A new zone can be given a size, which becomes a rule. @param {Writing} writing @param {boolean} isNew @returns {Child[]} */
export function zoneLines(writing, isNew) {
  const { name, where } = writing.now();
  const choose = (/** @type {string} */ limit) => writing.replace(boundsFor(writing.now(), limit));
  const limits = [["", "any number of"], ...LIMITS.map(([value, label]) => [value, label.toLowerCase()])];
  const limit = offer(menu(choose, { "aria-label": "Limit", "data-key": "limit" }), limits, limitOf(writing.now()));
  const rest = name === writing.terms.format.main ? "every card that no other zone does" : "what a player puts there";
  return [
    where.length === 0 && line(word(`Takes ${rest}`)),
    ...conditionLines(writing, "where", word(`${takes(name)} whose`)),
    writing.note("where"),
    isNew && line(word("and holds"), limit, amounts(writing), word("cards")),
    writing.note("min", "max", "exactly"),
    h(
      "div",
      { class: "row adders" },
      adder(writing, "where", where.length > 0 ? "Narrow the cards further" : "Only some cards"),
    ),
  ];
}
