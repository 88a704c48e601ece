// A format's zones and rules, each a sentence that opens into its menus.

/** @import {Deck, Rule} from "../replies.js" */
/** @import {RuleDraft} from "../types.js" */
/** @import {Terms} from "./phrases.js" */
import { button, iconButton, labelled, menu, offer } from "../lib/controls.js";
import { fill, h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ask, problemList } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { title } from "../lib/words.js";
import * as ruling from "../state/ruling.js";
import { state, update } from "../state/store.js";
import { Composer } from "./composer.js";
import { chooseRecipe } from "./recipes.js";
import { ruleSummary, zoneSummary } from "./summary.js";
import { VerdictPanel } from "./verdicts.js";

const askForFormat = alone(async () => {
  if (!(await ruling.settleRule())) return;
  const others = state.view.deck?.formats ?? [];
  const name = h("input", { autocomplete: "off", autofocus: true, value: others.length === 0 ? "standard" : "" });
  const base = offer(h("select"), [["", "Nothing"], ...others.map((other) => [other, title(other)])], "");
  const form = h(
    "div",
    { class: "stack" },
    h("p", { class: "hint" }, "A format is a set of rules that a player’s deck has to keep."),
    labelled("Name", name),
    others.length > 0 && labelled("It builds on", base),
  );
  for (;;) {
    const asked = ask("Add a format", form, ["Cancel", "Add"]);
    name.select();
    if ((await asked) !== "Add" || (await ruling.addFormat(name.value, base.value))) return;
  }
});

/** Whether `rule` is the one that the draft was opened from. @param {Rule} rule @param {RuleDraft} draft */
function isOpenIn(rule, { was }) {
  return was?.sentence.name === rule.sentence.name && JSON.stringify(was.written) === JSON.stringify(rule.written);
}

/** What can be done to a rule besides opening it. @param {Terms} terms @param {Rule} rule @param {boolean} isZone */
function action({ format, revision }, rule, isZone) {
  const { name, asks } = rule.sentence;
  const remove = () => (isZone ? ruling.removeZone : ruling.removeRule)(format, rule, revision);
  const worded = (/** @type {string} */ verb) => ({ class: "quiet small", "aria-label": `${verb} ${name}` });
  if (asks === "off") return button("Switch on", remove, worded("Switch on"));
  if (isZone && name === format.main) return null;
  if (rule.place !== null) return iconButton("close", `Remove ${name || "this rule"}`, remove);
  return !isZone && button("Switch off", () => ruling.switchOff(format.name, rule), worded("Switch off"));
}

/** @param {Terms} terms @param {Rule} rule @param {boolean} isZone */
function ruleItem(terms, rule, isZone) {
  const { format } = terms;
  const { sentence } = rule;
  const name = isZone ? title(sentence.name) : sentence.name || "No name";
  const tags = [sentence.isWarning && "only warns", rule.place === null && format.extends && `from ${format.extends}`];
  const words = [
    h("small", {}, [name, ...tags.filter(Boolean)].join(" · ")),
    h("span", {}, isZone ? zoneSummary(terms, sentence) : ruleSummary(terms, sentence)),
  ];
  const open = () => ruling.openRule(format.name, isZone, sentence, rule);
  const opener = button(words, open, { class: "sentence", disabled: sentence.asks === "off", value: sentence.name });
  return h("li", { class: "rule" }, opener, action(terms, rule, isZone), problemList(rule.doubts, { places: false }));
}

/** The zones or the rules. The composer stays in the page while those round it are drawn again, to keep its focus. */
class Part {
  /** @param {string} heading @param {boolean} isZone */
  constructor(heading, isZone) {
    this.isZone = isZone;
    this.list = h("ul", { "aria-label": heading });
    this.source = "";
    this.adder = button([icon("plus"), isZone ? "Add a zone" : "Add a rule"], () => chooseRecipe(isZone), {
      class: "quiet",
    });
    this.element = h("section", { class: "format" }, h("h3", {}, heading), this.list, this.adder);
  }

  /** @param {Terms} terms @param {RuleDraft | null} draft One of this part's. @param {HTMLElement | undefined} composer */
  render(terms, draft, composer) {
    const rules = this.isZone ? terms.format.zones : terms.format.rules;
    const source = JSON.stringify([terms.revision, terms.format.name, draft && [draft.was]]);
    if (source === this.source && (!draft || composer?.parentNode === this.list)) return;
    this.source = source;
    const hadFocus = this.list.contains(document.activeElement) && !composer?.contains(document.activeElement);
    const alike = rules.filter((rule) => draft && isOpenIn(rule, draft));
    const open = alike.find(({ place }) => place === draft?.was?.place) ?? alike[0];
    const at = open ? rules.indexOf(open) : rules.length;
    const items = (/** @type {Rule[]} */ some) => some.map((rule) => ruleItem(terms, rule, this.isZone));
    if (!draft || !composer) fill(this.list, items(rules));
    else {
      for (const item of [...this.list.children]) if (item !== composer) item.remove();
      if (composer.parentNode !== this.list) this.list.append(composer);
      composer.before(...items(rules.slice(0, at)));
      composer.after(...items(rules.slice(at + 1)));
    }
    if (hadFocus) this.adder.focus();
  }

  /** @param {string} name */
  focus(name) {
    const opener = [...this.list.querySelectorAll("button")].find(({ value }) => value === name);
    (opener ?? this.adder).focus();
  }
}

export class FormatEditor {
  /** @type {Composer | null} */
  composer = null;
  /** What the composer was last given. @type {RuleDraft | null} */
  draft = null;
  zones = new Part("Zones", true);
  rules = new Part("Rules", false);
  verdicts = new VerdictPanel();
  chooser = menu(ruling.chooseFormat, { "aria-label": "Format", class: "heading" });
  renamer = iconButton("pen", "Rename the format", () => ruling.renameFormat(this.chooser.value));
  base = menu((base) => ruling.changeBase(this.chooser.value, base), { "aria-label": "Builds on" });
  baseField = h("label", { class: "row hint" }, "builds on", this.base);
  remover = button("Remove the format", () => this.remove(), { class: "quiet danger" });
  adder = button([icon("plus"), "Add a format"], askForFormat);
  notice = h("div", { class: "stack" });
  holder = h("input", { type: "checkbox", onchange: () => this.holdDeck() });
  holderField = h("label", { class: "tick" }, this.holder, "Check the deck’s own cards too, as for a game in one box");
  foot = h("div", { class: "row" }, this.holderField, h("span", { class: "spacer" }), this.remover);
  parts = h("fieldset", {}, this.rules.element, this.zones.element, this.foot);
  /** Whether the tick box holds a choice that is still being saved. */
  isHolding = false;
  head = h(
    "div",
    { class: "row" },
    this.chooser,
    this.renamer,
    this.baseField,
    h("span", { class: "spacer" }),
    this.adder,
  );
  page = h("div", { class: "sheet" }, this.head, this.notice, this.parts);
  element = h("div", { class: "ruling" }, h("div", { class: "scroller" }, this.page), this.verdicts.element);

  async holdDeck() {
    this.isHolding = true;
    await ruling.holdDeckTo(this.chooser.value, this.holder.checked);
    this.isHolding = false;
    update({});
  }

  async remove() {
    const format = this.chooser.value;
    if (await ruling.settleRule()) await ruling.removeFormat(format);
  }

  /** Why nothing can be changed, or how to begin. @param {Deck} deck */
  noticeFor(deck) {
    const { reply, refusal } = state.formats;
    const format = reply?.format;
    if (!reply) return problemList(refusal);
    const aside = (/** @type {string} */ text) => h("p", { class: "aside" }, text);
    if (deck.builtIn) return aside(`${deck.name} is built in. To change its rules, make a copy of your own.`);
    if (!deck.hasSettings)
      return aside("A spreadsheet alone has no rules. Drop it on the first screen to make a deck of it.");
    if (!format) {
      return h(
        "div",
        { class: "empty" },
        h("h2", {}, "Do players build their own decks?"),
        h(
          "p",
          {},
          "Say how many cards, how many copies and which go together. The deck builder then checks every list.",
        ),
        button([icon("plus"), "Add a format"], askForFormat, { class: "primary" }),
      );
    }
    if (format.isOwn) return null;
    const adopt = button("Change it in this deck", () => ruling.addFormat(format.name, format.name));
    return h("div", { class: "aside row" }, "This format comes from the deck that this one extends.", adopt);
  }

  /** @param {Terms} terms */
  renderParts(terms) {
    const { draft } = state.ruling;
    const closed = draft ? null : this.draft;
    const isOpening = draft !== null && this.composer === null;
    this.composer = draft && (this.composer ?? new Composer());
    this.draft = draft;
    const composer = this.composer?.element;
    this.zones.render(terms, draft?.isZone ? draft : null, composer);
    this.rules.render(terms, draft?.isZone ? null : draft, composer);
    if (draft) this.composer?.render(terms, draft);
    if (isOpening) {
      this.composer?.focusFirst();
      composer?.scrollIntoView({ block: "nearest" });
    }
    if (closed) (closed.isZone ? this.zones : this.rules).focus(closed.sentence.name);
  }

  /** @param {Deck} deck */
  render(deck) {
    const { reply, refusal } = state.formats;
    // While the studio is away or the deck has an error, what is being written stays in sight.
    if (!reply && this.draft && state.ruling.draft && this.terms?.deck.file === deck.file) {
      this.verdicts.renderUnknown();
      return this.renderParts(this.terms);
    }
    const format = reply?.format;
    const situation = [deck.file, reply === null, refusal, format?.name, format?.isOwn];
    refill(this.notice, situation, () => this.noticeFor(deck));
    for (const part of [this.head, this.parts, this.verdicts.element]) part.hidden = !format;
    if (!reply || !format) return;
    const others = deck.formats.filter((name) => name !== format.name || name === format.extends);
    const named = (/** @type {string[]} */ names) => names.map((name) => [name, title(name)]);
    offer(this.chooser, named(deck.formats), format.name);
    offer(this.base, [["", "nothing"], ...named(others)], format.extends ?? "");
    const isLocked = !deck.hasSettings || !format.isOwn;
    this.baseField.hidden = others.length === 0 || isLocked;
    this.adder.hidden = !deck.hasSettings;
    this.renamer.hidden = isLocked;
    this.foot.hidden = isLocked;
    if (!this.isHolding) this.holder.checked = reply.legalIn.includes(format.name);
    this.parts.disabled = isLocked && !state.ruling.draft;
    /** @type {Terms | undefined} */
    this.terms = { ...reply, format, deck };
    this.renderParts(this.terms);
    this.verdicts.render(format);
  }
}
