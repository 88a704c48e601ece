// The card of the current row, drawn as it is typed, with what is wrong with it.

/** @import {Deck, Problem} from "../replies.js" */
/** @import {Held, Row} from "./types.js" */
import { Face } from "../cards/face.js";
import { problemsOf } from "../lib/api.js";
import { button, toggle } from "../lib/controls.js";
import { h, refill, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { problemList } from "../lib/notices.js";
import { latest } from "../lib/turns.js";
import { call, known } from "../state/deck.js";
import { openCard } from "../state/draft.js";
import { state } from "../state/store.js";
import { current } from "./cursor.js";
import { afterSaving, discard, heldCells, insist, rowsNow } from "./saving.js";
import { headingOf, sheet } from "./sheet.js";

/** What is typed in a row and not saved yet. @param {Row} row */
function unsavedIn(row) {
  const { typing } = state.table;
  const cells = Object.entries(row.entry?.cells ?? {}).map(([field, { text }]) => [field, text]);
  return Object.fromEntries(typing?.row.key === row.key ? [...cells, [typing.field, typing.text]] : cells);
}

/** Each problem, starting with its field's heading. @param {Record<string, Problem>} byField */
function named(byField) {
  return Object.entries(byField).map(([field, problem]) => {
    const column = sheet().columns.find((it) => it.field === field);
    // The deck file's own ways out are not the table's.
    const isNumber = problem.code === "field-value" && ["integer", "number"].includes(column?.kind ?? "");
    const hints = isNumber
      ? ["type another number, or change what the field holds in its heading's menu"]
      : problem.hints;
    return { ...problem, hints, message: `${column ? headingOf(column) : field}: ${problem.message}` };
  });
}

/** What was typed in a column that has been renamed or removed since, as no cell shows it. @param {string} field @param {string} text */
function strayCell(field, text) {
  const hasColumn = sheet().columns.some((column) => column.field === field);
  return !hasColumn && h("p", {}, `The column ${field} has been renamed or removed. You typed: `, h("b", {}, text));
}

/** Why a row is not saved, and what can be done about it. @param {Held} held @param {boolean} hasCard @param {() => void} after */
function heldNotice(held, hasCard, after) {
  const problems = [...(held.problem ? [held.problem] : []), ...named(held.objections)];
  const isClash = Object.values(held.objections).some(({ code }) => code === "card-changed");
  const isGone = held.card !== null && !hasCard;
  const retry = isGone ? "Add it as a new card" : isClash ? "Use mine" : held.problem && "Try again";
  /** @param {string} label @param {() => void} act */
  const way = (label, act) =>
    button(label, () => {
      after();
      act();
    });
  const drop = way(isClash ? "Keep theirs" : "Discard", () => discard(({ key }) => key === held.key));
  // Rows that were refused as one are tried again as one.
  const alike = (/** @type {Held} */ other) => other.token === held.token && other.problem?.code === held.problem?.code;
  const again = () => insist(held.problem && !isGone ? state.tableWork.held.filter(alike) : [held]);
  const all =
    heldCells() > Object.keys(held.cells).length && way(`Discard all ${heldCells()}`, () => discard(() => true));
  return [
    h("h3", {}, "Not saved yet"),
    problemList(problems, { places: false }),
    Object.entries(held.cells).map(([field, { text }]) => strayCell(field, text)),
    h("div", { class: "row" }, retry && way(retry, again), drop, all),
  ];
}

export class Beside {
  face = new Face();
  easel = h("div", { class: "table-easel" }, this.face.element);
  held = h("div", { class: "stack" });
  problems = h("div");
  neighbours = [new Face(), new Face()];
  isBack = false;
  /** What the picture was last asked to show; empty for a saved card. */
  asked = "";
  /** Those of the row as it is typed, once it has been drawn. @type {Problem[]} */
  live = [];

  /** @param {() => void} refocus Gives the focus back to the cells. */
  constructor(refocus) {
    this.refocus = refocus;
    this.turner = toggle([icon("flip"), "Back"], (on) => {
      this.isBack = on;
      this.render();
    });
    function open() {
      const chosen = [sheet().rows[current().row]];
      afterSaving("The card cannot be opened", async () => {
        const [card] = rowsNow(chosen).flatMap((row) => row.card ?? []);
        if (card) await openCard(card);
      });
    }
    this.opener = button([icon("pen"), "Open"], open, {
      class: "quiet",
      title: "Open this card, to write or draw on it",
    });
    const notes = h("div", { class: "table-notes", "aria-live": "polite" }, this.held, this.problems);
    const tools = h("div", { class: "row" }, this.turner, this.opener);
    this.element = h("aside", { class: "table-beside", "aria-label": "The current card" }, this.easel, tools, notes);
  }

  draw = latest(async () => {
    const { asked } = this;
    const { deck } = state.view;
    if (!asked || !deck) return;
    const { key, question } = JSON.parse(asked);
    try {
      const preview = await call("preview", question);
      // A picture that is a key behind is better than none, but not one of another row.
      const isWanted = () => this.asked !== "" && JSON.parse(this.asked).key === key;
      if (!isWanted()) return;
      await this.face.draw(preview.svg);
      if (isWanted()) this.face.shape(deck, preview.size, false, preview.outline);
      this.live = [...named(preview.objections), ...named(preview.remarks), ...preview.problems];
      this.render();
    } catch (error) {
      // Saving the row says why it cannot be drawn.
      problemsOf(error);
    }
  });

  /** Has the cards of the rows above and below ready, so that they are shown as soon as they are reached. @param {Deck} deck */
  fetchNeighbours(deck) {
    for (const [at, step] of [-1, 1].entries()) {
      const card = sheet().rows[current().row + step]?.card;
      if (card && state.connected) this.neighbours[at].show(deck, card);
    }
  }

  /** @param {Deck} deck @param {Row} row */
  renderFace(deck, row) {
    const fields = unsavedIn(row);
    const card = row.card && known(row.card);
    const isSaved = row.card && Object.keys(fields).length === 0;
    const question = { card, fields, back: this.isBack };
    const asked = isSaved ? "" : JSON.stringify({ key: row.key, question, at: [state.view.revision, state.connected] });
    const isNews = asked !== this.asked;
    if (isNews && (!asked || !this.asked)) this.live = [];
    this.asked = asked;
    if (row.card && isSaved) this.face.show(deck, row.card, { back: this.isBack && row.card.back !== null });
    else if (isNews) this.draw();
    this.face.image.alt = `The card ${row.card?.label ?? "that is being added"}`;
    // A saved card's picture may still be on its way, and nothing draws this again when it comes.
    if (!isSaved) this.face.image.hidden = !this.face.image.getAttribute("src");
    return Object.keys(fields).length > 0;
  }

  render() {
    const { deck } = state.view;
    const row = sheet().rows[current().row];
    this.element.hidden = !row || (state.table.hidesCard && !row.held);
    if (!deck || !row || this.element.hidden) return;
    const isUnsaved = this.renderFace(deck, row);
    this.fetchNeighbours(deck);
    const isTyping = state.table.typing !== null;
    const held = !isTyping && Object.keys(row.held?.cells ?? {}).length > 0 ? row.held : null;
    refill(
      this.held,
      [held, row.card !== null, held && heldCells()],
      () => held && heldNotice(held, row.card !== null, this.refocus),
    );
    const problems = held ? [] : isUnsaved ? this.live : (row.card?.problems ?? []);
    refill(this.problems, problems, () => problemList(problems, { places: false }));
    set(this.turner, { "aria-pressed": this.isBack, disabled: row.card?.back === null });
    this.opener.disabled = !row.card;
    this.easel.classList.toggle("blank", !row.card && !isUnsaved);
  }
}
