// The menus and boxes of one phrase.

/** @import {Child} from "../lib/dom.js" */
/** @import {Phrase, PhraseShape, PhraseSlot} from "../replies.js" */
/** @import {Blank, Terms} from "./phrases.js" */
import { iconButton, menu, offer, textBox } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import * as phrases from "./phrases.js";

/**
 * A phrase in its place in the sentence that is being written.
 * @typedef {object} Place
 * @property {Terms} terms
 * @property {PhraseSlot} slot
 * @property {string} id Tells its controls from those of other phrases, so that the focus can be put back.
 * @property {boolean} isRequired
 * @property {boolean} hasOwnCard Whether a bound is worked out for each card, and so may use its fields.
 * @property {() => Phrase} now
 * @property {() => string} expression What it stands for, if that is known.
 * @property {(blanks: Partial<Phrase>) => void} fill For a change that leaves every control as it is.
 * @property {(phrase: Phrase) => void} replace
 */

/** @type {Record<Blank, string>} */
const LABELS = {
  field: "Field",
  other: "The leader’s field",
  zone: "Zone",
  var: "The deck’s value",
  table: "Table",
  card: "Card",
  value: "Value",
  values: "Add to the list",
  number: "Number",
  text: "Words",
};
/** @type {Record<PhraseSlot, string>} */
const SHAPE_LABELS = {
  card: "Comparison",
  list: "Comparison",
  bound: "Kind of number",
  total: "Way of adding up",
  group: "Kind of grouping",
};
const OF_A_CARD = ["own", "own-or", "lifted", "lifted-kind"];

/** @param {Place} place @param {string} name @param {string} label */
function named(place, name, label) {
  return { "aria-label": label, "data-key": `${place.id} ${name}` };
}

/** The shapes that the phrase could be given. @param {Place} place */
function shapesFor({ terms, slot, hasOwnCard, now }) {
  const { shape: current, field } = now();
  const holds = phrases.fieldOf(terms, field)?.holds;
  return terms.shapes.filter((shape) => {
    if (shape.name === current) return true;
    if (shape.slot !== slot || !phrases.isUsable(terms, shape)) return false;
    if (slot === "card") return !holds || shape.holds.includes(holds);
    return hasOwnCard || !OF_A_CARD.includes(shape.name);
  });
}

/** With `isBare` it is only an arrow, beside words that already say which shape is chosen. @param {Place} place @param {boolean} isBare */
function shapeMenu(place, isBare) {
  /** @param {string} shape */
  function choose(shape) {
    const old = place.now();
    const isEitherAnExpression = shape === phrases.EXPRESSION || old.shape === phrases.EXPRESSION;
    const text = shape === phrases.EXPRESSION ? place.expression() : isEitherAnExpression ? "" : old.text;
    place.replace(phrases.completed(place.terms, { ...old, shape, text }));
  }
  const label = SHAPE_LABELS[place.slot];
  const props = { ...named(place, "shape", label), class: isBare && "bare", title: isBare && label };
  const choices = shapesFor(place).map((shape) => [shape.name, phrases.labelOf(shape, place.isRequired)]);
  return offer(menu(choose, props), [...choices, [phrases.EXPRESSION, "An expression"]], place.now().shape);
}

/** @param {Place} place @param {string[] | null} choices @returns {Child[]} */
function valueList(place, choices) {
  const { values } = place.now();
  const setTo = (/** @type {string[]} */ next) => place.replace({ ...place.now(), values: next });
  const props = named(place, "values", LABELS.values);
  const chips = values.map((value) => {
    const remove = () => setTo(values.filter((other) => other !== value));
    // The focus then goes to where another is added.
    const remover = iconButton("close", `Take out ${value}`, remove, { "data-then": props["data-key"] });
    return h("span", { class: "token" }, value, remover);
  });
  const add = (/** @type {string} */ value) => value !== "" && setTo([...new Set([...values, value])]);
  if (choices) {
    const left = choices.filter((choice) => !values.includes(choice)).map((choice) => [choice, choice]);
    return [...chips, offer(menu(add, props), [["", values.length > 0 ? "Add…" : "Choose…"], ...left], "")];
  }
  const box = h("input", { ...props, placeholder: "Add…", autocomplete: "off" });
  // Drawing the phrase again takes this box away, which must wait until the browser has done with it.
  box.addEventListener("change", () => setTimeout(add, 0, box.value.trim()));
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.stopPropagation());
  return [...chips, box];
}

/** @param {Place} place @param {PhraseShape} shape @param {Blank} blank @returns {Child[]} */
function control(place, shape, blank) {
  const { terms, slot } = place;
  const phrase = place.now();
  const isSubject = blank === "field" && slot === "card";
  // A condition's field comes first, and its comparison follows it.
  const choices = isSubject
    ? phrases.fieldsHolding(terms, phrases.ANY_FIELD)
    : phrases.choicesFor(terms, shape, phrase, blank);
  if (blank === "values") return valueList(place, choices);
  const props = named(place, blank, LABELS[blank]);
  const value = phrase[blank];
  if (!choices) {
    const isNumber = blank === "number";
    const kind = { class: isNumber && "number", inputmode: isNumber && "decimal" };
    return [textBox((typed) => place.fill({ [blank]: typed }), { ...props, ...kind, value })];
  }
  /** @param {string} chosen */
  function choose(chosen) {
    if (isSubject) place.replace(phrases.aboutField(terms, place.now(), chosen));
    else if (blank === "field") place.replace(phrases.completed(terms, { ...place.now(), field: chosen, value: "" }));
    else place.fill({ [blank]: chosen });
  }
  const isAsTyped = blank === "value" || blank === "card";
  // The rule may name what no card has any more, and that is shown as it is.
  const all = choices.includes(value) ? choices : [value, ...choices];
  const labelled = all.map((choice) => [choice, isAsTyped ? choice : phrases.spoken(choice)]);
  return [offer(menu(choose, props), labelled, value)];
}

/** @param {Place} place @returns {Child[]} */
export function phraseControls(place) {
  const phrase = place.now();
  const shape = phrases.shapeOf(place.terms, phrase);
  if (!shape) {
    const props = {
      ...named(place, "text", "Expression"),
      class: "code",
      spellcheck: "false",
      // A box of one line would join the words on either side of a line break.
      value: phrase.text.trim().replace(/\s*\n\s*/g, " "),
      "--length": phrase.text.length,
    };
    return [textBox((text) => place.fill({ text }), props), shapeMenu(place, true)];
  }
  const pieces = phrases.piecesOf(shape, place.isRequired);
  const controls = pieces.flatMap((piece) => {
    if ("blank" in piece) return control(place, shape, piece.blank);
    if ("verb" in piece) return [shapeMenu(place, false)];
    const words = piece.words.trim();
    return words ? [h("span", { class: /^[’)]/.test(words) && "joined" }, words)] : [];
  });
  const needsMenu = place.slot !== "group" && pieces.every((piece) => !("verb" in piece));
  return needsMenu ? [...controls, shapeMenu(place, true)] : controls;
}
