// The rulebook's text, beside its pages as they will print.

/** @import {BookPage, Deck, Problem} from "../replies.js" */
import { inserter, startLines, surround, write } from "../editor/markup.js";
import { button } from "../lib/controls.js";
import { fill, h, isCommand, refill, set, svgAddress } from "../lib/dom.js";
import { problemList } from "../lib/notices.js";
import { counted, sentence } from "../lib/words.js";
import { pictureChooser } from "../setup/defining.js";
import {
  addPictureToBook,
  bookText,
  compareBooks,
  isBookOvertaken,
  saveBook,
  saveBookQuietly,
  typeInBook,
} from "../state/book.js";
import { go } from "../state/route.js";
import { amend, state } from "../state/store.js";

const TABLE = "\n\n| Players | Cards each |\n|---|--:|\n| 2 | 7 |\n| 3 or more | 5 |\n\n";

/** @param {Deck} deck */
function outline(deck) {
  const sections = [
    `# ${deck.name}`,
    "Say in a sentence what the players are trying to do.",
    "## Setting up",
    "1. Shuffle the cards.\n2. Deal five to each player.",
    "## On your turn",
    "- Draw a card.\n- Play a card.",
    "## Winning",
    "Say how the game ends.",
  ];
  return `${sections.join("\n\n")}\n`;
}

export class Rulebook {
  /** That of the file which the box last took its text from. @type {string | null} */
  version = null;
  /** The drawing that each page shows. @type {string[]} */
  drawn = [];
  box = h("textarea", {
    "aria-label": "The rulebook’s text",
    dir: "auto",
    placeholder: "Write how the game is played.",
  });
  icons = h("span", { class: "contents" });
  tools = h("fieldset", { class: "row markup" }, this.buttons(), this.icons);
  notice = h("div", { class: "stack" });
  findings = h("ul", { class: "problems", "aria-live": "polite" });
  status = h("span", { class: "hint", role: "status" });
  saver = button("Save", saveBook, { class: "primary", title: "Ctrl+S" });
  printer = button("Print…", () => this.print());
  pages = h("div", { class: "leaves" });
  more = h("p", { class: "empty" });
  pane = h(
    "div",
    { class: "side" },
    h("div", { class: "panel" }, this.notice, this.tools, this.box, this.findings),
    h("footer", {}, this.status, h("span", { class: "spacer" }), this.printer, this.saver),
  );
  element = h(
    "div",
    { class: "rulebook" },
    this.pane,
    h("div", { class: "scroller", role: "region", "aria-label": "Pages", tabindex: 0 }, this.pages, this.more),
  );

  constructor() {
    this.box.addEventListener("input", () => typeInBook(this.box.value, this.version));
    this.pane.addEventListener("focusout", ({ relatedTarget }) => {
      const isStillHere = relatedTarget instanceof Element && relatedTarget.closest(".rulebook .side, dialog");
      if (!isStillHere && state.bookDraft && !isBookOvertaken()) saveBookQuietly();
    });
    const take = (/** @type {Event} */ event, /** @type {File | undefined} */ file) => {
      if (!file) return;
      event.preventDefault();
      if (!this.box.readOnly) this.addPicture(file);
    };
    this.element.addEventListener("drop", (event) => take(event, event.dataTransfer?.files[0]));
    this.box.addEventListener("paste", (event) => {
      if (!event.clipboardData?.getData("text")) take(event, event.clipboardData?.files[0]);
    });
    this.pane.addEventListener("keydown", (event) => this.press(event));
  }

  buttons() {
    const { box } = this;
    const chooser = pictureChooser(([file]) => this.addPicture(file));
    const props = { class: "quiet" };
    const square = (/** @type {string} */ name) => ({ class: "quiet square", "aria-label": name, title: name });
    return [
      button("Heading", () => startLines(box, () => "## "), props),
      button(h("b", {}, "B"), () => surround(box, "**", "**"), square("Bold")),
      button(h("i", {}, "I"), () => surround(box, "*", "*"), square("Italic")),
      button("List", () => startLines(box, () => "- "), props),
      button("Steps", () => startLines(box, (at) => `${at + 1}. `), props),
      button("Note", () => startLines(box, () => "> "), props),
      button("Table", () => write(box, TABLE, box.selectionEnd, box.selectionEnd), props),
      button("Picture…", () => chooser.click(), props),
      chooser,
    ];
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (!isCommand(event) || this.box.readOnly) return;
    if (event.key === "s") saveBook();
    else if (event.key === "b") surround(this.box, "**", "**");
    else if (event.key === "i") surround(this.box, "*", "*");
    else return;
    event.preventDefault();
  }

  /** @param {File} file */
  async addPicture(file) {
    const path = await addPictureToBook(file);
    // The user may have gone to another screen while it was on its way.
    if (!path || !this.box.isConnected) return;
    write(this.box, `\n\n![](${path})\n\n`, this.box.selectionEnd, this.box.selectionEnd);
  }

  /** What is printed is the file, so the text has to be in it first. */
  async print() {
    if (state.bookDraft) await saveBook();
    if (state.bookDraft) return;
    amend("printing", { settings: { ...state.printing.settings, what: "rules" } });
    go("print");
  }

  /** @param {number} line Counted from 1. */
  select(line) {
    const lines = this.box.value.split("\n");
    const start = lines.slice(0, line - 1).reduce((sum, text) => sum + text.length + 1, 0);
    // A box scrolls to its caret only when it takes the focus.
    this.box.setSelectionRange(start, start);
    this.box.focus();
    this.box.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  }

  /** @param {Problem} problem */
  finding({ severity, message, hints, file, line }) {
    const isInText = line !== null && /rules\.md$/i.test(file ?? "");
    return h(
      "li",
      { class: `problem ${severity}` },
      h("p", {}, sentence(message)),
      hints.slice(0, 1).map((hint) => h("p", { class: "hint" }, sentence(hint))),
      isInText && button(`Go to line ${line}`, () => this.select(line), { class: "quiet small" }),
    );
  }

  /** @param {Deck} deck @param {Problem | null} locked */
  noticeFor(deck, locked) {
    if (deck.builtIn)
      return h("p", { class: "aside" }, `${deck.name} is built in. To change it, make a copy of your own.`);
    if (locked) return problemList([locked], { places: false });
    if (!isBookOvertaken()) return state.connected && problemList(state.bookFile.refusal);
    const compare = button("Compare them", compareBooks);
    return h(
      "div",
      { class: "problem warning row" },
      h("p", {}, "The file has been changed in another program."),
      compare,
    );
  }

  /** Each page keeps its picture until the next is ready, so that nothing flickers. @param {BookPage[]} pages */
  showPages(pages) {
    while (this.pages.children.length > pages.length) this.pages.lastChild?.remove();
    this.drawn.length = Math.min(this.drawn.length, pages.length);
    for (const [at, { svg, ratio }] of pages.entries()) {
      if (this.drawn[at] === svg) continue;
      this.drawn[at] = svg;
      const image = this.pages.children[at] ?? this.pages.appendChild(h("img", { alt: `Page ${at + 1}` }));
      if (image instanceof HTMLElement) set(image, { src: svgAddress(svg), "--ratio": ratio });
    }
  }

  /** @param {Deck} deck */
  renderPages(deck) {
    const { reply, refusal } = state.bookPages;
    const isEmpty = bookText()?.trim() === "";
    const problems = isEmpty ? [] : (reply?.problems ?? (state.connected ? refusal : []));
    refill(this.findings, problems, () => problems.map((problem) => this.finding(problem)));
    // While the text cannot be set, the last pages stay, and are dimmed.
    const isSet = reply !== null && reply.pages.length > 0;
    if (isEmpty || isSet) this.showPages(isEmpty ? [] : (reply?.pages ?? []));
    this.pages.classList.toggle("outdated", !isSet);
    const begin = () => write(this.box, outline(deck), 0, this.box.value.length);
    refill(this.more, [isEmpty, reply?.morePages, this.box.readOnly, deck.name], () => {
      if (!isEmpty) return reply?.morePages ? `The PDF has ${counted(reply.morePages, "more page")}.` : null;
      return ["The pages appear here as you write.", !this.box.readOnly && button("Start from an outline", begin)];
    });
  }

  /** @param {Deck} deck */
  render(deck) {
    const { bookDraft, bookFile } = state;
    const file = bookFile.reply;
    const text = bookText();
    if (this.deck !== deck.file) {
      /** @type {string | undefined} */
      this.deck = deck.file;
      this.box.value = "";
      this.showPages([]);
    }
    if (text !== null && this.box.value !== text) this.box.value = text;
    if (file && !bookDraft) this.version = file.version;
    // Until the file has been read there is nothing to write in, though a studio that has gone away leaves its text.
    this.box.readOnly = file ? file.locked !== null : !bookDraft && this.box.value === "";
    this.tools.hidden = Boolean(file?.locked);
    this.saver.hidden = Boolean(file?.locked);
    this.saver.disabled = !bookDraft;
    this.printer.disabled = !text?.trim();
    const status = bookDraft ? "Not saved yet" : file?.version && !file.locked ? "Saved" : "";
    if (this.status.textContent !== status) fill(this.status, status);
    if (file)
      refill(this.icons, file.icons, () => inserter(this.box, "Insert an icon", "Icon…", { Icons: file.icons }));
    const situation = [deck.file, file?.locked, isBookOvertaken(), bookFile.refusal];
    refill(this.notice, situation, () => this.noticeFor(deck, file?.locked ?? null));
    this.renderPages(deck);
  }
}
