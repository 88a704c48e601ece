// The controls for a card's fields.

/** @import {Input} from "../lib/controls.js" */
/** @import {Deck, Field, Form} from "../replies.js" */
import { labelled, noteFor, offer, show } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { sentence, shown, title } from "../lib/words.js";
import { type } from "../state/draft.js";
import { state } from "../state/store.js";
import { offerToDefine } from "./define.js";
import { markupTools } from "./markup.js";

/** Fields that a new card is offered even if no card has them yet. The template's others are folded away. */
const USUAL = ["name", "type", "text", "count"];
/** Characters past which a value needs more than one line. */
const LONG = 60;
const MOST_SUGGESTIONS = 30;
const YES_OR_NO = [
  ["true", "Yes"],
  ["false", "No"],
];

/** The values of a field that is chosen from a menu, with their labels. @param {Field} field */
function choicesOf(field) {
  if (field.kind === "boolean") return YES_OR_NO;
  return field.kind === "list" ? [] : field.choices.map((choice) => [choice, choice]);
}

/** @param {Field} field @param {string[]} seen The values that cards have. @returns {Input} */
function control(field, seen) {
  if (choicesOf(field).length > 0) return h("select");
  if (field.prose || seen.some((value) => value.length > LONG || value.includes("\n"))) {
    return h("textarea", { rows: field.name === "text" ? 4 : 2, dir: "auto" });
  }
  const isNumber = field.kind === "integer" || field.kind === "number";
  return h("input", { autocomplete: "off", dir: "auto", inputmode: isNumber && "decimal" });
}

/** What stands in a field that is left empty. @param {Field} field */
function whenEmpty(field) {
  if (field.computed) return shown(state.preview.reply?.values[field.name]);
  if (field.fallback) return field.fallback;
  if (field.kind === "list") return "One, another";
  return field.name === "count" ? "1" : "";
}

/** One field: its label, its control, and what is wrong with it. */
class Row {
  /** @param {Deck} deck @param {Form} form @param {Field} field @param {HTMLElement} pictureTools */
  constructor(deck, form, field, pictureTools) {
    const seen = [...new Set(deck.cards.map((card) => shown(card.values[field.name])).filter(Boolean))];
    const input = control(field, seen);
    const isPicture = field.name === form.picture;
    this.field = field;
    this.input = input;
    this.isWide = input instanceof HTMLTextAreaElement || field.name === "name" || isPicture;
    this.element = labelled(title(field.name), input, { class: this.isWide ? "field wide" : "field" });
    this.note = noteFor(input);
    set(input, { required: field.required && !field.computed, disabled: form.locked !== null });
    input.addEventListener("input", () => type(field.name, input.value));

    const suggestions = field.choices.length > 0 ? field.choices : seen;
    const takesSuggestions = input instanceof HTMLInputElement && !input.inputMode && !this.isWide;
    if (takesSuggestions && suggestions.length > 0 && suggestions.length <= MOST_SUGGESTIONS) {
      const id = `${input.id}-values`;
      set(input, { list: id });
      this.element.append(
        h(
          "datalist",
          { id },
          suggestions.map((value) => h("option", { value })),
        ),
      );
    }
    this.offers = h("div", { class: "stack" });
    this.element.append(this.note, this.offers);
    if (form.locked) return;
    if (isPicture) this.element.append(pictureTools);
    if (field.computed) {
      const hint = h("p", { class: "hint", title: field.computed }, "Worked out, unless you fill it in.");
      this.element.append(hint);
    } else if (field.prose && input instanceof HTMLTextAreaElement) {
      this.element.append(markupTools(input, title(field.name), form));
    }
  }

  render() {
    const { field, input } = this;
    const text = state.draft?.fields[field.name] ?? "";
    if (input instanceof HTMLSelectElement) this.renderMenu(input, text);
    else {
      show(input, text);
      set(input, { placeholder: whenEmpty(field) || null });
    }
    // A field that is still empty is blamed only once the user has tried to save.
    const preview = state.preview.reply;
    const objection = text || state.draft?.insist ? preview?.objections[field.name] : undefined;
    const problem = objection ?? preview?.remarks[field.name];
    fill(this.note, problem && sentence([problem.message, ...problem.hints.slice(0, 1)].join("; ")));
    set(this.note, { class: `note ${problem?.severity ?? ""}` });
    set(input, { "aria-invalid": problem?.severity === "error", "data-refused": Boolean(objection) });
    const { form, view } = state;
    const tokens = (view.deck?.hasSettings && !form?.locked && preview?.undefined[field.name]) || [];
    refill(this.offers, tokens, () => tokens.map((token) => form && offerToDefine(token, form)));
  }

  /** @param {HTMLSelectElement} menu @param {string} text */
  renderMenu(menu, text) {
    const choices = choicesOf(this.field);
    const usual = whenEmpty(this.field);
    const none = usual ? `Automatic (${usual})` : this.field.required ? "Choose…" : "None";
    // The file may spell a choice another way, such as `yes`, and that is left as it is until another is chosen.
    const own = text && choices.every(([value]) => value !== text) ? [[text, text]] : [];
    offer(menu, [["", none], ...choices, ...own], text);
  }
}

export class Fields {
  /** @param {Deck} deck @param {Form} form @param {HTMLElement} pictureTools */
  constructor(deck, form, pictureTools) {
    const row = (/** @type {Field} */ field) => new Row(deck, form, field, pictureTools);
    const isUsual = (/** @type {Field} */ field) =>
      field.used || USUAL.includes(field.name) || field.name === form.picture;
    // After the name come the short fields, two to a line, and then the long ones.
    const [first, ...rest] = form.fields.filter(isUsual).map(row);
    const usual = [first, ...rest.sort((a, b) => Number(a.isWide) - Number(b.isWide))];
    const more = form.locked ? [] : form.fields.filter((field) => !isUsual(field)).map(row);
    const group = (/** @type {Row[]} */ rows) =>
      h(
        "div",
        { class: "fields" },
        rows.map((each) => each.element),
      );
    this.rows = [...usual, ...more];
    this.element = h(
      "div",
      {},
      group(usual),
      more.length > 0 && h("details", {}, h("summary", {}, "More fields"), group(more)),
    );
  }

  render() {
    for (const row of this.rows) row.render();
  }

  /** Moves to the first field that keeps the card from being saved. Gives whether there is one. */
  focusRefused() {
    const refused = this.rows.find(({ input }) => "refused" in input.dataset)?.input;
    refused?.closest("details")?.setAttribute("open", "");
    refused?.focus();
    return refused !== undefined;
  }

  /** @param {string} [name] The first field if none is named. */
  focus(name) {
    (this.rows.find(({ field }) => field.name === name) ?? this.rows[0]).input.focus();
  }
}
