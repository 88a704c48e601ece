// The rules and zones that people usually want, each as a sentence to start from.

/** @import {Format, Phrase, Sentence} from "../replies.js" */
/** @import {Terms} from "./phrases.js" */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { answer, ask } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { title } from "../lib/words.js";
import { openRule, settleRule } from "../state/ruling.js";
import { state } from "../state/store.js";
import * as phrases from "./phrases.js";

/**
 * @typedef {object} Recipe
 * @property {string} label
 * @property {string} example
 * @property {string | false} [lack] What the deck would need for it, if it has not.
 * @property {boolean} [isZone]
 * @property {() => Partial<Sentence>} start
 */

/** @param {Terms} terms @returns {Record<string, Recipe[]>} */
function recipes(terms) {
  const { EXPRESSION, completed, fieldsHolding, firstPhrase, leaderZones, phrase } = phrases;
  const shaped = (/** @type {string} */ shape, /** @type {Partial<Phrase>} */ blanks = {}) => [
    completed(terms, phrase(shape, blanks)),
  ];
  const number = (/** @type {number} */ amount) => shaped("number", { number: String(amount) });
  /** The first of `fields` whose name has one of these words. @param {string[]} fields @param {RegExp} words */
  const likeliest = (fields, words) => fields.find((field) => words.test(field)) ?? fields[0] ?? "";
  const kind = () => [firstPhrase(terms, "where")];
  const named = () => shaped("one-of", { field: "name" });
  const per = shaped("field", { field: "name" });
  // A rule looks only at the zones that it names, and a banned card must not pass in a sideboard.
  const zone = phrases.zoneNames(terms);
  const numbers = fieldsHolding(terms, ["number"]);
  const lists = fieldsHolding(terms, ["list"]);
  const faction = likeliest(fieldsHolding(terms, ["list", "text"]), /colou?r|faction|class|clan|house|element|aspect/);
  const isListed = lists.includes(faction);
  const cost = shaped("total", { field: likeliest(numbers, /cost|influence/) });
  const noNumber = numbers.length === 0 && "Needs a field that holds a number";
  const noLeader = leaderZones(terms).length === 0 && "Add a leader first";
  const lifted = () => shaped(lists.length > 0 ? "lifted" : "lifted-kind", { number: "3" });

  /** A condition for the kind of card that looks most like a leader. */
  function leading() {
    const [condition] = kind();
    const values = phrases.fieldOf(terms, condition.field)?.values ?? [];
    const value = likeliest(values, /leader|hero|captain|commander|identity|general|champion/i);
    return [{ ...condition, value }];
  }

  return {
    "Size and copies": [
      { label: "Deck size", example: "At least 40 cards", start: () => ({ min: number(40) }) },
      {
        label: "Copies",
        example: "At most 3 copies of each card",
        start: () => ({ zone, per, max: number(3) }),
      },
      { label: "Singleton", example: "One copy of each card", start: () => ({ zone, per, max: number(1) }) },
      {
        label: "Unlimited basics",
        example: "At most 3 copies, except of basic cards",
        start: () => ({
          name: "Copies",
          zone,
          per,
          max: number(3),
          where: shaped(lists.length > 0 ? "exclude" : "is-not"),
        }),
      },
      {
        label: "A card’s own limit",
        example: "At most 3 copies, unless the card says otherwise",
        lack: noNumber,
        start: () => {
          const max = shaped("own-or", { number: "3", field: likeliest(numbers, /limit|max/) });
          return { name: "Copies", zone, per, max };
        },
      },
      {
        label: "A lifted limit",
        example: "Any number of rats, if the deck has their queen",
        start: () => ({ name: "Copies", zone, per, max: lifted() }),
      },
    ],
    "Lists of cards": [
      { label: "Banned", example: "None of these cards", start: () => ({ zone, where: named(), max: number(0) }) },
      {
        label: "Restricted",
        example: "One copy of each of these cards",
        start: () => ({ zone, where: named(), per, max: number(1) }),
      },
      {
        label: "Pick one",
        example: "Any one of these cards, and none of the others",
        start: () => ({ zone, asks: "distinct", where: named(), distinct: per, max: number(1) }),
      },
    ],
    "Anything else": [
      {
        label: "An expression",
        example: "Write a condition of your own",
        start: () => ({ name: "My rule", asks: "require", require: [phrase(EXPRESSION)] }),
      },
    ],
    "The mix": [
      { label: "Cards of a kind", example: "At least 10 creatures", start: () => ({ where: kind(), min: number(1) }) },
      {
        label: "A share of the deck",
        example: "At least one card in three is a land",
        start: () => ({ where: kind(), min: shaped("share", { number: "3" }) }),
      },
      {
        label: "Factions",
        example: "At most 2 different colours",
        start: () => ({ zone, asks: "distinct", distinct: shaped("field", { field: faction }), max: number(2) }),
      },
      {
        label: "Points",
        example: "At most 20 points in all",
        lack: noNumber,
        start: () => ({ asks: "sum", sum: shaped("total", { field: likeliest(numbers, /point/) }), max: number(20) }),
      },
      {
        label: "Every card must…",
        example: "Every card costs 3 or less",
        start: () => ({ name: "Allowed cards", zone, asks: "require", require: kind() }),
      },
      {
        label: "One card sets a condition",
        example: "With this card, every creature costs 2 or more",
        start: () => ({ name: "Condition", asks: "require", when: shaped("has"), require: kind() }),
      },
    ],
    "Leaders and zones": [
      {
        label: "A leader",
        example: "One card that stands apart from the deck",
        isZone: true,
        start: () => {
          const where = leading();
          return { name: where[0].value.toLowerCase() || "leader", where, exactly: number(1) };
        },
      },
      {
        label: "A sideboard",
        example: "Up to 15 cards beside the deck",
        isZone: true,
        start: () => ({ name: "sideboard", max: number(15) }),
      },
      { label: "Another zone", example: "Any other part of a list", isZone: true, start: () => ({ name: "extra" }) },
      {
        label: "The leader sets the size",
        example: "As many cards as the leader says",
        lack: noLeader || noNumber,
        start: () => ({ name: "Deck size", exactly: shaped("leader", { other: likeliest(numbers, /size|deck/) }) }),
      },
      {
        label: "The leader sets the colours",
        example: "Every card’s colours are among the leader’s",
        lack: noLeader,
        start: () => {
          const others = zone.filter((name) => name !== leaderZones(terms)[0]);
          const require = shaped(isListed ? "among-zone" : "same", { field: faction });
          return { name: title(faction), zone: others, asks: "require", require };
        },
      },
      {
        label: "The leader sets a budget",
        example: "Cards of other colours, up to a total cost",
        lack: noLeader || noNumber,
        start: () => {
          const where = shaped(isListed ? "outside-first" : "differs", { field: faction });
          const max = shaped("leader", { other: likeliest(numbers, /budget|influence_/) });
          return { name: "Budget", asks: "sum", where, sum: cost, max };
        },
      },
    ],
  };
}

/** `name`, or `name 2` and so on if that is taken. @param {string} name @param {string[]} taken */
function unused(name, taken) {
  let free = name;
  for (let number = 2; taken.includes(free); number += 1) free = `${name} ${number}`;
  return free;
}

/**
 * The rules that a new zone should most likely be held to. A ban is meant everywhere, and what is said of each card or
 * its copies is meant of a sideboard too, but not of a leader. A size or a total is the deck's own.
 * @param {Format} format
 * @param {Sentence} zone
 */
function likelyToCount(format, zone) {
  return format.rules.filter(({ place, sentence: { asks, per, max, zone: counted } }) => {
    const isBan = asks === "count" && max[0]?.shape === "number" && max[0].number === "0";
    const isOfEachCard = per.length > 0 || asks === "require" || (asks === "distinct" && max.length > 0);
    return place !== null && counted.includes(format.main) && (isBan || (isOfEachCard && zone.where.length === 0));
  });
}

/** Offers the recipes, or only those for zones, and opens the one that is chosen. */
export const chooseRecipe = alone(async (/** @type {boolean} */ onlyZones) => {
  if (!(await settleRule())) return;
  const { reply } = state.formats;
  const { deck } = state.view;
  if (!reply?.format || !deck) return;
  const { format } = reply;
  const groups = Object.entries(recipes({ ...reply, format, deck }));

  /** @param {Recipe} recipe */
  function choice({ label, example, lack }) {
    const words = [h("b", {}, label), h("small", {}, lack || example)];
    const props = {
      class: "recipe",
      disabled: Boolean(lack),
      "aria-label": label,
      "aria-description": lack || example,
    };
    const element = button(words, () => answer(element, label), props);
    return element;
  }
  const sections = groups.flatMap(([heading, all]) => {
    const offered = all.filter(({ isZone }) => isZone || !onlyZones);
    return offered.length === 0 ? [] : [h("section", {}, !onlyZones && h("h3", {}, heading), offered.map(choice))];
  });
  const menu = h("div", { class: onlyZones ? "recipes" : "recipes many" }, sections);
  const asked = ask(onlyZones ? "Add a zone" : "Add a rule", menu, ["Cancel"]);
  menu.querySelector("button")?.focus();
  const label = await asked;
  const recipe = groups.flatMap(([, all]) => all).find((each) => each.label === label);
  if (!recipe) return;

  const isZone = Boolean(recipe.isZone);
  const sentence = phrases.sentenceWith({ name: label, zone: [format.main], ...recipe.start() });
  const taken = (isZone ? format.zones : format.rules).map((rule) => rule.sentence.name);
  await openRule(
    format.name,
    isZone,
    { ...sentence, name: unused(sentence.name, taken) },
    null,
    isZone ? likelyToCount(format, sentence) : [],
  );
});
