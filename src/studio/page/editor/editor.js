// The card editor: a form beside the card, which is redrawn as you type.

/** @import {Deck, Form} from "../replies.js" */
import { Face } from "../cards/face.js";
import { find } from "../cards/search.js";
import { PICTURE_FILES, button, iconButton, toggle } from "../lib/controls.js";
import { fill, h, isCommand, isTyping, refill, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ask, attempt, problemList, sayBusy } from "../lib/notices.js";
import { alone, latest } from "../lib/turns.js";
import { call } from "../state/deck.js";
import { copyDeck } from "../state/decks.js";
import * as drafting from "../state/draft.js";
import { amend, state } from "../state/store.js";
import { Fields } from "./form.js";
import { Sketch } from "./sketch.js";

export class Editor {
  /** @type {Fields | null} */
  fields = null;
  /** What the fields were made from. */
  layout = "";
  /** Strokes are kept on the pad until Done makes a picture of them. @type {Sketch | null} */
  sketch = null;
  face = new Face();
  /** The drawing that the face shows. */
  drawn = "";
  listening = new AbortController();

  constructor() {
    this.heading = h("h2");
    this.findings = h("div", { class: "findings", "aria-live": "polite" });
    this.notice = h("div", { class: "stack" });
    this.body = h("div");
    this.panel = h("div", { class: "panel" }, this.notice, this.body);
    this.actions = h("footer");
    this.previous = iconButton("left", "Previous card", () => this.step(-1), { "data-repeats": true });
    this.next = iconButton("right", "Next card", () => this.step(1), { "data-repeats": true });
    this.turner = toggle([icon("flip"), "Turn over"], (editorBack) => amend("look", { editorBack }));
    this.guides = toggle([icon("guides"), "Guides"], (editorGuides) => amend("look", { editorGuides }));
    this.views = h("div", { class: "row" }, this.turner, this.guides);
    const back = button([icon("left"), "Cards"], () => this.leave(), { class: "quiet" });
    this.element = h(
      "section",
      { class: "editor", "aria-label": "Card editor", tabindex: -1 },
      h("header", {}, back, this.heading, h("div", { class: "row" }, this.previous, this.next)),
      h("div", { class: "stage" }, h("div", { class: "easel" }, this.face.element), this.findings, this.views),
      h("div", { class: "side" }, this.panel, this.actions),
    );
    this.face.image.alt = "The card as it will print";
    this.listen();
  }

  listen() {
    addEventListener("keydown", (event) => this.press(event), { signal: this.listening.signal });
    const take = (/** @type {Event} */ event, /** @type {DataTransfer | null} */ data) => {
      const file = data?.files[0];
      if (!file) return;
      event.preventDefault();
      this.place(file);
    };
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => take(event, event.dataTransfer));
    this.element.addEventListener("paste", (event) => {
      if (!event.clipboardData?.getData("text")) take(event, event.clipboardData);
    });
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.key === "Escape" && !event.isComposing) this.leave();
    else if (isCommand(event) && (event.key === "s" || event.key === "Enter")) this.finish();
    else if (isCommand(event) && event.key === "z" && this.sketch) this.sketch.undo();
    else if (event.key === "PageUp" && !isTyping(event)) this.step(-1);
    else if (event.key === "PageDown" && !isTyping(event)) this.step(1);
    else return;
    event.preventDefault();
  }

  close() {
    this.listening.abort();
    this.element.remove();
  }

  /** @param {Deck} deck @param {Form} form */
  render(deck, form) {
    const { draft, look } = state;
    fill(this.heading, draft?.card?.label ?? "New card");
    this.previous.disabled = !this.neighbour(-1);
    this.next.disabled = !this.neighbour(1);
    set(this.turner, { "aria-pressed": look.editorBack });
    set(this.guides, { "aria-pressed": look.editorGuides });
    this.views.hidden = this.sketch !== null;
    if (this.sketch) return;
    this.renderFields(deck, form);
    this.renderNotice(deck, form);
    this.renderActions(deck, form);
    this.renderFace();
    const { reply, refusal } = state.preview;
    const saved = drafting.isChanged() ? undefined : drafting.draftCard();
    const problems = reply ? (saved?.problems ?? reply.problems) : refusal;
    refill(this.findings, problems, () => problemList(problems, { places: false }));
  }

  /** @param {Deck} deck @param {Form} form */
  renderFields(deck, form) {
    const layout = JSON.stringify([
      form.fields,
      form.picture,
      form.keywords,
      form.icons,
      form.styles,
      form.locked !== null,
    ]);
    if (this.fields && layout === this.layout) return this.fields.render();
    const focused = this.fields?.rows.find(({ input }) => input.parentElement?.contains(document.activeElement))?.field
      .name;
    this.layout = layout;
    this.fields = new Fields(deck, form, this.pictureTools());
    fill(this.body, this.fields.element);
    this.fields.render();
    if (form.locked) this.element.focus();
    else this.fields.focus(focused);
  }

  /** @param {Deck} deck @param {Form} form */
  renderNotice(deck, { locked }) {
    const isGone = Boolean(state.draft?.card) && !drafting.draftCard() && state.draft?.card?.stamp !== "";
    refill(this.notice, [locked, isGone, deck.name], () => {
      const aside = (/** @type {string} */ text) => h("p", { class: "aside" }, text);
      if (deck.builtIn) return aside(`${deck.name} is built in. To change its cards, make a copy of your own.`);
      if (locked) return problemList([{ ...locked, severity: "warning", card: null }]);
      return isGone && aside("This card is no longer in the file. Saving offers to add it again.");
    });
  }

  /** @param {Deck} deck @param {Form} form */
  renderActions(deck, { locked, file }) {
    const isSaved = Boolean(state.draft?.card);
    refill(this.actions, [deck.file, locked, file, isSaved], () => [
      isSaved && !deck.builtIn && button("Duplicate", drafting.duplicate, { class: "quiet" }),
      isSaved && !locked && button("Delete", drafting.remove, { class: "quiet danger" }),
      h("span", { class: "spacer" }),
      deck.builtIn && button("Make a copy", () => copyDeck(deck), { class: "primary" }),
      !locked &&
        button(isSaved ? "Save" : "Add card", () => this.finish(), { class: "primary", title: `To ${file} (Ctrl+S)` }),
    ]);
  }

  renderFace = latest(async () => {
    const preview = state.preview.reply;
    const { deck } = state.view;
    if (this.sketch || !deck || !preview || preview.svg === this.drawn) return;
    this.drawn = preview.svg;
    await this.face.draw(preview.svg);
    this.face.shape(deck, preview.size, preview.hasBleed, preview.outline);
  });

  pictureTools() {
    const chooser = h("input", { type: "file", accept: PICTURE_FILES, hidden: true });
    chooser.addEventListener("change", async () => {
      const file = chooser.files?.[0];
      if (file) await this.place(file);
      chooser.value = "";
    });
    return h(
      "div",
      { class: "row" },
      button([icon("pen"), "Draw"], () => this.startDrawing()),
      button([icon("picture"), "Choose a picture"], () => chooser.click()),
      chooser,
      h("span", { class: "hint" }, "or drop one here"),
    );
  }

  /** The card before or after this one, among those that the gallery shows. @param {number} by */
  neighbour(by) {
    const { view, queries } = state;
    const card = drafting.draftCard();
    if (!view.deck || !card) return undefined;
    const cards = find(view.deck, queries.gallery);
    const at = cards.indexOf(card);
    return at < 0 ? undefined : cards[at + by];
  }

  /** @param {number} by */
  async step(by) {
    const card = this.neighbour(by);
    if (card && !this.sketch) await drafting.switchTo(card.id);
  }

  /** Whether the pad has strokes that are not on the card yet. */
  hasStrokes() {
    return (this.sketch?.past.length ?? 0) > 0;
  }

  /** Puts a picture on the card, having asked if it takes the place of one that is not saved. */
  place = alone(async (/** @type {File} */ file) => {
    const wouldLose = this.hasStrokes()
      ? "what you have drawn"
      : drafting.waitingPicture() && "a picture that is not saved yet";
    if (wouldLose) {
      const why = h("p", {}, `${file.name} would take the place of ${wouldLose}.`);
      if ((await ask("Replace this card's picture?", why, ["Replace", "Cancel"])) !== "Replace") return;
    }
    await attempt("That picture cannot be used", async () => {
      await drafting.placePicture(file, file.name);
      this.stopDrawing();
    });
  }, sayBusy);

  startDrawing = alone(async () => {
    const opened = await attempt("There is nowhere to draw", async () => {
      await drafting.resendPicture();
      return call("window", drafting.question() ?? {});
    });
    const { deck } = state.view;
    if (!opened || !deck || this.sketch) return;
    if (opened.hasOtherPicture) {
      const kept = drafting.waitingPicture()
        ? "That picture is not saved yet."
        : "Its file stays in the deck's folder.";
      const why = h("p", {}, `A drawing takes the place of the picture that this card has. ${kept}`);
      if ((await ask("Replace this card's picture?", why, ["Draw instead", "Cancel"])) !== "Draw instead") return;
    }
    const sketch = new Sketch(opened);
    this.sketch = sketch;
    this.drawn = "";
    await this.face.draw(opened.svg);
    this.face.shape(deck, opened.size, false, opened.outline);
    this.face.element.append(sketch.pad);
    this.views.hidden = true;
    this.panel.replaceChildren(
      h("h3", {}, "Draw on the card"),
      h("p", { class: "hint" }, "Use a pen, mouse or finger inside the dashed box."),
      sketch.tools,
    );
    const finish = button("Done", () => this.finish(), { class: "primary" });
    refill(this.findings, "drawing", () => null);
    refill(this.actions, "drawing", () => [
      h("span", { class: "spacer" }),
      button("Cancel", () => this.leave()),
      finish,
    ]);
    finish.focus();
  });

  stopDrawing() {
    if (!this.sketch) return;
    this.sketch.pad.remove();
    this.sketch = null;
    this.panel.replaceChildren(this.notice, this.body);
    if (state.view.deck && state.form) this.render(state.view.deck, state.form);
    this.fields?.focus();
  }

  /** Ends the drawing if there is one; otherwise saves the card and closes. */
  finish = alone(async () => {
    const { sketch } = this;
    if (!sketch) {
      if (!(await drafting.saveAndClose())) this.fields?.focusRefused();
      return;
    }
    await attempt("The drawing was not put on the card", async () => {
      if (this.hasStrokes()) await drafting.placePicture(sketch.file(), `${state.draft?.fields.name || "drawing"}.svg`);
      this.stopDrawing();
    });
  });

  /** Gives whether the pad has been put away, having asked about any strokes. */
  leavePad = alone(async () => {
    if (this.hasStrokes() && (await ask("Discard this drawing?", null, ["Discard", "Keep drawing"])) !== "Discard")
      return false;
    this.stopDrawing();
    return true;
  });

  leave() {
    return this.sketch ? this.leavePad() : drafting.leave();
  }
}
