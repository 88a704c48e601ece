// The form in which a rule or a zone is written, in its place among the others.

/** @import {RuleTrial, Sentence} from "../replies.js" */
/** @import {RuleDraft} from "../types.js" */
/** @import {Writing} from "./clauses.js" */
/** @import {Key, Terms} from "./phrases.js" */
import { button, labelled, textBox } from "../lib/controls.js";
import { fill, h, isCommand, isWriting, refill } from "../lib/dom.js";
import { problemList } from "../lib/notices.js";
import { aimAtNamesake, amendRule, discardRule, namesake, saveRule, settleRule } from "../state/ruling.js";
import { state } from "../state/store.js";
import { ruleLines, zoneLines } from "./clauses.js";
import { EXPRESSION, KEYS, phrase, sentenceWith, zoneNames } from "./phrases.js";

function now() {
  return state.ruling.draft?.sentence ?? sentenceWith({});
}

/** What the draft would come to, unless that is still being worked out. */
function currentTrial() {
  return state.ruleTrial.isBusy ? null : state.ruleTrial.reply;
}

/** @param {Key} key */
function written(key) {
  return currentTrial()?.written?.find(([own]) => own === key)?.[1] ?? [];
}

/** @param {Sentence} sentence @param {Key} key */
function hasExpression(sentence, key) {
  return sentence[key].some(({ shape }) => shape === EXPRESSION);
}

export class Composer {
  /** The sentence that the controls show. @type {Sentence | null} */
  shown = null;
  /** All else that they were made from. */
  layout = "";
  /** The sentence before each change that was made with a menu or a button. @type {Sentence[]} */
  past = [];
  /** The start of the `data-key` of the control that is to have the focus. */
  wanted = "";
  /** @type {{keys: string[], element: HTMLElement}[]} */
  notes = [];
  lines = h("div", { class: "clauses" });
  about = h("div", { class: "fields" });
  findings = h("div", { "aria-live": "polite" });
  asExpressions = button("Show as expressions", () => this.showExpressions(), { class: "quiet small" });
  asMenus = button("Show as menus", () => this.showMenus(), { class: "quiet small" });
  element = h(
    "li",
    { class: "composer", role: "form", "aria-label": "The rule being written" },
    this.lines,
    this.about,
    this.findings,
    h(
      "footer",
      { class: "row" },
      this.asExpressions,
      this.asMenus,
      h("span", { class: "spacer" }),
      button("Cancel", discardRule),
      button("Save", () => this.save(), { class: "primary" }),
    ),
  );

  constructor() {
    this.element.addEventListener("keydown", (event) => this.press(event));
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.isComposing) return;
    const isEntered = event.key === "Enter" && (isCommand(event) || isWriting(event));
    if (event.key === "Escape") settleRule();
    else if (isEntered || (isCommand(event) && event.key === "s")) this.save();
    else if (isCommand(event) && event.key === "z" && !isWriting(event)) this.stepBack();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  async save() {
    if (!(await saveRule())) this.element.querySelector(".problem")?.scrollIntoView({ block: "nearest" });
  }

  stepBack() {
    const earlier = this.past.pop();
    // What has been typed since is no part of the step.
    if (earlier) amendRule({ sentence: { ...earlier, name: now().name, message: now().message } });
  }

  /** @param {Partial<Sentence>} parts */
  fill(parts) {
    if (document.activeElement?.matches("select, [type=checkbox]")) this.past.push(now());
    this.shown = { ...now(), ...parts };
    amendRule({ sentence: this.shown });
  }

  /** @param {Partial<Sentence>} parts */
  replace(parts, focus = "") {
    this.past.push(now());
    this.wanted = focus;
    amendRule({ sentence: { ...now(), ...parts } });
  }

  showExpressions() {
    const keys = KEYS.filter((key) => written(key).length > 0);
    const parts = keys.map((key) => [key, written(key).map((text) => phrase(EXPRESSION, { text }))]);
    this.replace(Object.fromEntries(parts), keys[0]);
  }

  showMenus() {
    const reread = currentTrial()?.reread;
    const keys = KEYS.filter((key) => written(key).length > 0);
    if (reread) this.replace(Object.fromEntries(keys.map((key) => [key, reread[key]])), "limit");
  }

  /** @param {string[]} keys */
  note(...keys) {
    const element = h("div", { class: "in-place", "aria-live": "polite" });
    this.notes.push({ keys, element });
    return element;
  }

  /** The name, and for a rule what a player is told. @param {RuleDraft} draft */
  aboutFields({ isZone, was, sentence }) {
    const isFixed = was !== null && (was.place === null || (isZone && (was.isInBase || was.sentence.name === "main")));
    const name = textBox((typed) => this.fill({ name: typed }), {
      value: sentence.name,
      disabled: isFixed,
      "data-key": "name",
    });
    const nameField = labelled("Name", name);
    nameField.append(this.note("name"));
    if (!isZone && !isFixed && /\d/.test(sentence.name) && was) {
      nameField.append(h("p", { class: "hint" }, "Players see this name, so keep its number up to date."));
    }
    if (isZone) return [nameField];
    const message = textBox((typed) => this.fill({ message: typed }), {
      value: sentence.message,
      placeholder: "Optional",
      "data-key": "message",
    });
    const warning = h("input", { type: "checkbox", checked: sentence.isWarning, "data-key": "warning" });
    warning.addEventListener("change", () => this.fill({ isWarning: warning.checked }));
    return [
      nameField,
      labelled("Advice for the player", message),
      h("label", { class: "tick wide" }, warning, "Only warn: a list that breaks this is still legal"),
    ];
  }

  /** A rule counts only the zones that it names, so a new zone has to be put into each. @param {Terms} terms */
  joinsField({ format }) {
    const rules = format.rules.filter(({ place, sentence }) => place !== null && sentence.asks !== "off");
    const joined = (state.ruling.draft?.joins ?? []).map(({ written }) => JSON.stringify(written));
    const boxes = rules.map(({ place, written }) => {
      const checked = joined.includes(JSON.stringify(written));
      return h("input", { type: "checkbox", checked, "data-key": `joins ${place}` });
    });
    const ticks = rules.map(({ sentence }, at) => h("label", { class: "tick" }, boxes[at], sentence.name || "No name"));
    const legend = h("legend", {}, "The rules that count its cards too");
    const field = h("fieldset", { class: "joins" }, legend, h("div", { class: "ticks" }, ticks), this.note("joins"));
    field.addEventListener("change", () => amendRule({ joins: rules.filter((_, at) => boxes[at].checked) }));
    return rules.length > 0 && field;
  }

  /** @param {Terms} terms @param {RuleDraft} draft */
  draw(terms, draft) {
    const active = document.activeElement;
    const focused = active instanceof HTMLElement && this.element.contains(active) ? active.dataset : null;
    const wanted = this.wanted || focused?.then || focused?.key;
    this.wanted = "";
    this.notes = [];
    this.shown = draft.sentence;
    /** @type {Writing} */
    const writing = {
      terms,
      now,
      written,
      fill: (parts) => this.fill(parts),
      replace: (parts, focus) => this.replace(parts, focus),
      note: (...keys) => this.note(...keys),
    };
    fill(this.lines, draft.isZone ? zoneLines(writing, draft.was === null) : ruleLines(writing));
    fill(this.about, this.aboutFields(draft), draft.isZone && !draft.was && this.joinsField(terms));
    if (wanted) this.focus(wanted);
  }

  /** Moves to the first blank that has to be filled, or else to the first control. */
  focusFirst() {
    const sentence = now();
    for (const key of KEYS) {
      for (const [at, { shape, text, values }] of sentence[key].entries()) {
        if (shape === EXPRESSION && text === "") return this.focus(`${key} ${at} text`);
        if (shape === "one-of" && values.length === 0) return this.focus(`${key} ${at} values`);
      }
    }
    this.focus();
  }

  /** Moves to the control whose key starts so, or else to the first. */
  focus(wanted = "") {
    const controls = [...this.element.querySelectorAll("[data-key]:enabled")];
    const keyOf = (/** @type {Element} */ control) => control.getAttribute("data-key") ?? "";
    const found =
      controls.find((control) => keyOf(control) === wanted) ??
      controls.find((control) => keyOf(control).startsWith(wanted)) ??
      controls[0];
    if (found instanceof HTMLElement) found.focus();
  }

  /** @param {RuleDraft} draft @param {RuleTrial | null} trial */
  renderProblems(draft, trial) {
    const problems = trial?.problems ?? [];
    // A blank that has yet to be filled is no mistake.
    const isUnfinished = trial !== null && trial.written === null;
    const listOf = (/** @type {(key: string) => boolean} */ isIn) => {
      const found = problems.filter(({ key }) => isIn(key)).map(({ problem }) => problem);
      return found.map((problem) =>
        isUnfinished ? { ...problem, severity: /** @type {const} */ ("warning") } : problem,
      );
    };
    for (const { keys, element } of this.notes) {
      const own = listOf((key) => keys.includes(key));
      refill(element, own, () => problemList(own, { places: false }));
    }
    const placed = this.notes.flatMap(({ keys }) => keys);
    const rest = [...state.ruleTrial.refusal, ...listOf((key) => !placed.includes(key))];
    const theirs = namesake(draft);
    const insist = async () => {
      await aimAtNamesake();
      this.save();
    };
    refill(this.findings, [rest, trial?.isOvertaken, theirs], () => [
      problemList(rest, { places: false }),
      trial?.isOvertaken && button(theirs ? "Save mine in its place" : "Add mine again", insist),
    ]);
  }

  /** @param {Terms} terms @param {RuleDraft} draft */
  render(terms, draft) {
    const layout = JSON.stringify([terms.revision, zoneNames(terms), draft.was === null]);
    if (draft.sentence !== this.shown || layout !== this.layout) this.draw(terms, draft);
    this.layout = layout;
    this.renderProblems(draft, state.ruleTrial.reply);
    const { sentence } = draft;
    const reread = state.ruleTrial.reply?.reread;
    const used = KEYS.filter((key) => reread && reread[key].length > 0);
    this.asMenus.hidden = !used.some((key) => hasExpression(sentence, key) && reread && !hasExpression(reread, key));
    this.asExpressions.hidden = !this.asMenus.hidden || used.every((key) => hasExpression(sentence, key));
  }
}
