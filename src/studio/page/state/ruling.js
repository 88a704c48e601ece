// Formats, and the rule or zone that is being written. That is judged as it changes, and saved when it is done.

/** @import {Format, Rule, Sentence} from "../replies.js" */
/** @import {RuleDraft} from "../types.js" */
/** @import {Change} from "./changing.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { counted } from "../lib/words.js";
import { checkIsNew, saveChanges, saveWith } from "./changing.js";
import { call } from "./deck.js";
import { unasked } from "./fresh.js";
import { isRuleChanged } from "./memory.js";
import { askToRename, withListAside } from "./renaming.js";
import { keepAsking, state, update } from "./store.js";

const isShown = () => state.route === "rules" && state.view.deck !== null;

const rejudge = keepAsking(
  "formats",
  () => (isShown() ? { format: state.ruling.format } : null),
  (asked) => call("formats", asked),
);

/** @param {RuleDraft} draft */
function questionOf({ format, isZone, was, sentence, joins }) {
  return { format, isZone, was, sentence, joins };
}

const retry = keepAsking(
  "ruleTrial",
  () => (isShown() && state.ruling.draft ? questionOf(state.ruling.draft) : null),
  (asked) => call("rule-try", asked),
);

/** @param {RuleDraft | null} draft */
function setDraft(draft) {
  update({ ruling: { format: draft?.format ?? state.ruling.format, draft }, ruleTrial: unasked() });
}

/** @param {Partial<RuleDraft>} keys */
export function amendRule(keys) {
  const { ruling } = state;
  if (ruling.draft) update({ ruling: { ...ruling, draft: { ...ruling.draft, ...keys } } });
}

export function discardRule() {
  setDraft(null);
}

/** Gives whether the draft has been put away. One that cannot be saved stays, with the reason beside it. */
export const saveRule = alone(() => (saving = save()));

/** The last save, which may still be on its way. @type {Promise<unknown>} */
let saving = Promise.resolve();

async function save() {
  if (!isRuleChanged()) {
    setDraft(null);
    return true;
  }
  await retry();
  const { draft } = state.ruling;
  const trial = state.ruleTrial.reply;
  if (!draft || (trial && !trial.verdicts)) return false;
  const what = `the ${draft.isZone ? "zone" : "rule"} ${draft.sentence.name}`.trim();
  const message = `${draft.was ? "Changed" : "Added"} ${what}.`;
  const send = () => call("rule-save", questionOf(draft));
  const renamesZone = draft.isZone && draft.was && draft.was.sentence.name !== draft.sentence.name.trim();
  return saveWith(message, renamesZone ? () => withListAside(send) : send, afterSaving(draft));
}

/** What was typed while `saved` was on its way becomes a change to the rule that it now is. @param {RuleDraft} saved */
function afterSaving(saved) {
  return async () => {
    await rejudge();
    const { draft } = state.ruling;
    if (!draft || draft.sentence === saved.sentence) return setDraft(null);
    const was = namesake(saved);
    amendRule({ was, original: was?.sentence ?? saved.sentence });
  };
}

/** The rule or zone that has the draft's name now. @param {RuleDraft} draft */
export function namesake({ isZone, sentence }) {
  const format = state.formats.reply?.format;
  const all = (isZone ? format?.zones : format?.rules) ?? [];
  return all.find((rule) => rule.sentence.name !== "" && rule.sentence.name === sentence.name.trim()) ?? null;
}

/** Makes the draft a change to whatever has its name. The news that it was overtaken may come before the new rules do. */
export async function aimAtNamesake() {
  await rejudge();
  const { draft } = state.ruling;
  const theirs = draft && namesake(draft);
  if (draft) amendRule({ was: theirs, original: theirs?.sentence ?? draft.original });
}

/** Gives whether there is no draft any more, having asked about any changes. */
export const settleRule = alone(async () => {
  await saving;
  if (isRuleChanged()) {
    const why = h("p", {}, "It is not in the deck's file yet.");
    const heading = `Save this ${state.ruling.draft?.isZone ? "zone" : "rule"}?`;
    const answer = await ask(heading, why, ["Keep editing", "Discard", "Save"]);
    if (answer !== "Discard") return answer === "Save" && saveRule();
  }
  setDraft(null);
  return true;
});

/** @param {string} format @param {boolean} isZone @param {Sentence} sentence @param {Rule | null} was @param {Rule[]} joins */
export async function openRule(format, isZone, sentence, was, joins = []) {
  if (await settleRule()) setDraft({ format, isZone, was, sentence, original: sentence, joins });
}

/** @param {string} format */
export async function chooseFormat(format) {
  if (await settleRule()) update({ ruling: { format, draft: null } });
  else update({});
}

/** @param {string} format */
function showFormat(format) {
  update({ ruling: { format, draft: null } });
  return rejudge();
}

export const renameFormat = alone(async (/** @type {string} */ format) => {
  if (await settleRule()) await askToRename("format", format, showFormat);
});

/** @param {string} name @param {string} base The format that it builds on, if any. */
export function addFormat(name, base) {
  const format = name.trim();
  const words = { message: `Added the format ${format}.`, label: `adding the format ${format}` };
  return saveChanges(
    words,
    () => {
      // One that builds on its own name adds to that of the deck which this one extends.
      if (base !== format || format === "") checkIsNew(name, state.view.deck?.formats ?? []);
      return [{ do: "set", path: ["formats", format], value: base ? { extends: base } : { rules: [] } }];
    },
    { then: () => showFormat(format) },
  );
}

/** The change that holds the deck's own cards to a format, or lets them go. @param {string} format @param {boolean} isHeld @returns {Change[]} */
function legalIn(format, isHeld) {
  const before = state.formats.reply?.legalIn ?? [];
  if (before.includes(format) === isHeld) return [];
  const value = isHeld ? [...before, format] : before.filter((other) => other !== format);
  return [value.length > 0 ? { do: "set", path: ["legal_in"], value } : { do: "remove", path: ["legal_in"] }];
}

/** @param {string} format @param {boolean} isHeld */
export function holdDeckTo(format, isHeld) {
  const message = `The deck’s own cards are ${isHeld ? "now" : "no longer"} held to ${format}.`;
  const words = { message, label: `the change to the format ${format}` };
  return saveChanges(words, () => legalIn(format, isHeld), { then: rejudge });
}

/** @param {string} format */
export function removeFormat(format) {
  const words = { message: `Removed the format ${format}.`, label: `removing the format ${format}` };
  /** @returns {Change[]} */
  const make = () => [...legalIn(format, false), { do: "remove", path: ["formats", format] }];
  return saveChanges(words, make, { then: rejudge });
}

/** @param {string} format @param {string} base Empty for none. */
export function changeBase(format, base) {
  const path = ["formats", format, "extends"];
  const words = { message: `Changed what ${format} builds on.`, label: `the change to the format ${format}` };
  return saveChanges(words, () => [base ? { do: "set", path, value: base } : { do: "remove", path }], {
    then: rejudge,
  });
}

/** Takes out one of a format's own rules. @param {Format} format @param {Rule} rule @param {number} revision */
export function removeRule(format, rule, revision) {
  const what = `the rule ${rule.sentence.name}`.trim();
  const words =
    rule.sentence.asks === "off"
      ? { message: `Switched on ${what}.`, label: `switching on ${what}` }
      : { message: `Removed ${what}.`, label: `removing ${what}` };
  const whole = ["formats", format.name, "rules", rule.place ?? 0];
  // A rule of its own that is switched off still says what it asks, and that must stay.
  const saysMore = rule.written.some(([key]) => !["name", "when"].includes(key));
  const path = rule.sentence.asks === "off" && saysMore ? [...whole, "when"] : whole;
  return saveChanges(words, () => [{ do: "remove", path }], { revision, then: rejudge });
}

/** Takes out a zone, and the rules that count nothing else. @param {Format} format @param {Rule} zone @param {number} revision */
export function removeZone(format, zone, revision) {
  const { name } = zone.sentence;
  const path = ["formats", format.name];
  const counting = format.rules.filter(
    ({ place, sentence }) =>
      !zone.isInBase && place !== null && sentence.asks !== "off" && sentence.zone.includes(name),
  );
  const orphans = counting.filter(({ sentence }) => sentence.zone.length === 1);
  /** @param {Rule} rule @returns {Change} */
  function without({ place, sentence }) {
    const rule = [...path, "rules", place ?? 0];
    const others = sentence.zone.filter((other) => other !== name);
    if (others.length === 0) return { do: "remove", path: rule };
    if (others.length > 1) return { do: "set", path: [...rule, "zone"], value: others };
    return others[0] === "main"
      ? { do: "remove", path: [...rule, "zone"] }
      : { do: "set", path: [...rule, "zone"], value: others[0] };
  }
  const also = orphans.length > 0 ? `, and ${counted(orphans.length, "rule")} about it` : "";
  const message = zone.isInBase
    ? `The zone ${name} is as in ${format.extends} again.`
    : `Removed the zone ${name}${also}.`;
  const words = { message, label: `removing the zone ${name}` };
  // The last rule goes first, so that the others keep their places.
  /** @type {Change[]} */
  const changes = [
    ...counting.toReversed().map(without),
    { do: "remove", path: [...path, "zones", zone.key ?? zone.place ?? 0] },
  ];
  return saveChanges(words, () => changes, { revision, then: rejudge });
}

/** @param {string} format @param {Rule} rule One that it inherits. */
export function switchOff(format, rule) {
  const draft = { format, was: rule, sentence: { ...rule.sentence, asks: "off" } };
  return saveWith(`Switched off the rule ${rule.sentence.name}.`, () => call("rule-save", draft), rejudge);
}
