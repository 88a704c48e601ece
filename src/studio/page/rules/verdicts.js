// How the saved lists stand under the rules, and under the one that is being written.

/** @import {Format, Verdict} from "../replies.js" */
import { h, refill, set } from "../lib/dom.js";
import { counted, sentence, stem } from "../lib/words.js";
import { isRuleChanged } from "../state/memory.js";
import { state } from "../state/store.js";

/** @param {string} name @param {Verdict} verdict @param {Verdict | null | undefined} before As the rules are saved. */
function verdictItem(name, { isLegal, reasons, moreReasons }, before) {
  const hasTurned = before && before.isLegal !== isLegal;
  return h(
    "li",
    { class: "standing", "aria-label": name },
    h(
      "div",
      { class: "row" },
      h("b", {}, name),
      hasTurned && h("small", {}, isLegal ? "was not legal" : "was legal"),
      h("span", { class: `chip ${isLegal ? "met" : "error"}` }, isLegal ? "Legal" : "Not legal"),
    ),
    reasons.map((reason) => h("p", { class: reason.severity }, sentence(reason.message))),
    moreReasons > 0 && h("p", {}, `And ${moreReasons} more.`),
  );
}

/** @param {Verdict[]} saved @param {Verdict[]} tried */
function effectOf(saved, tried) {
  const turning = (/** @type {boolean} */ to) =>
    tried.filter(({ list, isLegal }) => isLegal === to && saved.some((old) => old.list === list && old.isLegal !== to));
  const effects = [
    turning(false).length > 0 && `${counted(turning(false).length, "list")} illegal`,
    turning(true).length > 0 && `${counted(turning(true).length, "list")} legal`,
  ].filter(Boolean);
  return effects.length > 0
    ? `Your change would make ${effects.join(", and ")}.`
    : "As they would be with your change.";
}

export class VerdictPanel {
  heading = h("h3");
  note = h("p", { class: "hint", "aria-live": "polite" });
  body = h("div", { class: "standings" });
  element = h(
    "aside",
    { class: "side", "aria-label": "Verdicts" },
    h("div", { class: "panel" }, h("div", {}, this.heading, this.note), this.body),
  );

  /** The last verdicts may no longer hold, so none is shown. */
  renderUnknown() {
    refill(this.note, "unknown", () => "They cannot be judged just now.");
    refill(this.body, "unknown", () => null);
  }

  /** @param {Format} format */
  render(format) {
    const { ruleTrial, formats } = state;
    const saved = format.verdicts;
    const tried = isRuleChanged() ? ruleTrial.reply?.verdicts : null;
    const { deck, lists, moreLists } = tried ?? saved;
    const isWaiting = formats.isBusy || (isRuleChanged() && ruleTrial.isBusy);
    let note = "As the rules are saved.";
    if (tried) note = effectOf(saved.lists, tried.lists);
    else if (isRuleChanged()) note = "As the rules are saved, without the one that you are writing.";
    if (lists.length === 0 && !deck)
      note = "Save a list in the deck builder, and it is judged here as you change the rules.";
    refill(this.heading, format.name, () => `Your lists in ${format.name}`);
    refill(this.note, note, () => note);
    set(this.body, { "aria-busy": isWaiting });

    const before = (/** @type {Verdict} */ { list }) => saved.lists.find((other) => other.list === list);
    const hasTurned = (/** @type {Verdict} */ verdict) => before(verdict)?.isLegal === !verdict.isLegal;
    /** Those that the change turns come first. @param {string} label @param {Verdict[]} verdicts */
    const group = (label, verdicts) => {
      const ordered = verdicts.toSorted((a, b) => Number(hasTurned(b)) - Number(hasTurned(a)));
      const items = ordered.map((verdict) => verdictItem(stem(verdict.list), verdict, before(verdict)));
      return verdicts.length > 0 && h("ul", { "aria-label": label }, items);
    };
    const own = lists.filter(({ usualFormat }) => usualFormat === format.name);
    const others = lists.filter(({ usualFormat }) => usualFormat !== format.name);
    refill(this.body, [format.name, saved, tried], () => [
      deck && h("ul", { "aria-label": "The deck itself" }, verdictItem("The deck’s own cards", deck, saved.deck)),
      group("Saved lists", own),
      others.length > 0 && h("h4", {}, "Made for other formats"),
      group("Lists made for other formats", others),
      moreLists > 0 && h("p", { class: "hint" }, `And ${counted(moreLists, "more list")}, not judged here.`),
    ]);
  }
}
