// The Table screen: every card as a row, with the current one drawn beside them.

/** @import {Deck} from "../replies.js" */
/** @import {Screen} from "../types.js" */
import { Finder } from "../cards/finder.js";
import { PICTURE_FILES, button, toggle } from "../lib/controls.js";
import { fill, h, isCommand, refill, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ask, problemList } from "../lib/notices.js";
import { counted } from "../lib/words.js";
import { state, watch } from "../state/store.js";
import { Beside } from "./beside.js";
import { amendTable, current, finishTyping, select, selection, startTyping } from "./cursor.js";
import { addField } from "./fields.js";
import { FindBar } from "./find.js";
import { Grid } from "./grid.js";
import { Keys } from "./keys.js";
import { openMenu, under } from "./menu.js";
import { rowItems } from "./menus.js";
import { filesIn, takePictures } from "./pictures.js";
import { listenToPointer } from "./pointer.js";
import { keepOrder, sortBy } from "./rows.js";
import { heldCells, startSaving } from "./saving.js";
import { headingOf, isSorted, own, query, sheet } from "./sheet.js";
import { replaceWith, sourceNotices, sourcesElsewhere } from "./sources.js";
import { CellBox } from "./typing.js";

// What was typed before a reload is saved whichever screen is shown.
startSaving();
// Back leaves the screen without taking the focus from a cell.
watch(() => (state.route !== "table" && state.table.typing ? true : null), finishTyping);

/** A button that opens a menu. @param {Parameters<typeof button>[0]} label @param {(opener: HTMLElement) => void} open */
function menuButton(label, open) {
  const opener = button([label, icon("down")].flat(), () => open(opener), { class: "quiet", "aria-haspopup": "menu" });
  return opener;
}

/** @param {Grid} grid */
function picturesButton(grid) {
  const files = h("input", { type: "file", hidden: true, multiple: true, accept: PICTURE_FILES });
  const folder = h("input", { type: "file", hidden: true, webkitdirectory: true });
  for (const chooser of [files, folder]) {
    chooser.addEventListener("change", () => {
      if (chooser.files?.length) takePictures([...chooser.files]);
      chooser.value = "";
    });
  }
  const items = [
    { label: "Match a folder to the cards…", act: () => folder.click() },
    { label: "Match some pictures…", act: () => files.click() },
  ];
  const opener = menuButton([icon("picture"), "Pictures"], (it) => openMenu("Pictures", items, under(it), grid.cells));
  return h("span", { class: "contents" }, opener, files, folder);
}

/** Takes pictures, or a newer copy of the deck's workbook. @param {HTMLElement} screen @param {Grid} grid */
function listenForDrops(screen, grid) {
  screen.addEventListener("dragover", ({ dataTransfer }) => {
    screen.classList.toggle("dropping", dataTransfer?.types.includes("Files"));
  });
  screen.addEventListener("dragleave", () => screen.classList.remove("dropping"));
  screen.addEventListener("drop", async (event) => {
    screen.classList.remove("dropping");
    const { deck } = state.view;
    if (!deck || !event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    const isOnCard = event.target instanceof Element && event.target.closest(".table-easel") !== null;
    const files = await filesIn(event.dataTransfer);
    const source = files.length === 1 && sourcesElsewhere(deck).find(({ name }) => name === files[0].name);
    if (source) await replaceWith(source, files[0], deck.uploadBytes);
    else await takePictures(files, isOnCard ? sheet().rows[current().row]?.card : null);
    grid.focus();
  });
}

/** Goes to the next cell that is not saved. @param {Grid} grid */
function goToHeld(grid) {
  const { rows, columns } = sheet();
  const places = rows.flatMap((row, at) => (Object.keys(row.held?.cells ?? {}).length > 0 ? [at] : []));
  const row = places.find((at) => at > current().row) ?? places[0];
  const { held } = rows[row];
  const objected = columns.findIndex(({ field }) => own(held?.objections, field));
  select({ row, column: objected >= 0 ? objected : columns.findIndex(({ field }) => own(held?.cells, field)) });
  grid.reveal(current());
  grid.focus();
}

/** @param {Deck} deck */
function tallyOf(deck) {
  const cards = sheet().rows.flatMap(({ card }) => card ?? []);
  const part = cards.length < deck.cards.length ? `${cards.length.toLocaleString("en")} of ` : "";
  const { top, bottom } = selection();
  return (
    part + counted(deck.cards.length, "card") + (bottom > top ? `, ${counted(bottom - top + 1, "row")} selected` : "")
  );
}

/** The line under the cells: what is shown, what is wrong, and whether all is saved. @param {Grid} grid @param {Finder} finder */
function statusBar(grid, finder) {
  const tally = h("span");
  const trouble = button("", () => finder.change({ troubled: !query().troubled }), { class: "chip" });
  const about = () => ask("About the deck", problemList(state.view.deck?.problems ?? []), ["OK"]);
  const general = button("", about, { class: "chip warning" });
  const held = button("", () => goToHeld(grid), { class: "chip", "data-repeats": true });
  const saved = h("span", { role: "status", class: "table-saved" });
  const card = toggle(["Card"], (on) => amendTable({ hidesCard: !on }));
  card.title = "Show the current card beside the table";
  const element = h(
    "footer",
    { class: "table-status" },
    tally,
    trouble,
    general,
    h("span", { class: "spacer" }),
    held,
    saved,
    card,
  );

  /** @param {Deck} deck */
  function render(deck) {
    const troubled = deck.cards.filter(({ problems }) => problems.length > 0).length;
    fill(tally, tallyOf(deck));
    fill(trouble, `${counted(troubled, "card")} with problems`);
    set(trouble, { hidden: troubled === 0 && !query().troubled, "aria-pressed": query().troubled });
    fill(general, `${counted(deck.problems.length, "problem")} with the deck`);
    general.hidden = deck.problems.length === 0;
    fill(held, `${counted(heldCells(), "cell")} not saved`);
    held.hidden = heldCells() === 0;
    const isStuck = !state.connected || state.view.failure.length > 0;
    const waiting = isStuck ? "Kept here until it can be saved" : "Saving…";
    const words = state.tableWork.steps.length > 0 ? waiting : held.hidden && !deck.builtIn ? "Saved" : "";
    refill(saved, words, () => words);
    set(card, { "aria-pressed": !state.table.hidesCard });
  }
  return { element, render };
}

function sortNotice() {
  const column = sheet().columns.find(({ field }) => field === query().order);
  return h(
    "div",
    { class: "table-notice" },
    h("p", {}, "Sorted by ", h("b", {}, column && headingOf(column)), ". The deck keeps its own order."),
    button("Keep this order", keepOrder),
    button("Stop sorting", () => sortBy("")),
  );
}

/** @returns {Screen} */
export function table() {
  const grid = new Grid();
  const keys = new Keys(grid);
  const box = new CellBox(grid, (event) => keys.moveOn(event));
  grid.canvas.append(box.element);
  listenToPointer(grid);
  const finder = new Finder("table");
  // The headings sort.
  finder.order.remove();
  finder.reverse.remove();
  const findBar = new FindBar(grid);
  const beside = new Beside(() => grid.focus());
  const status = statusBar(grid, finder);
  const notices = h("div");

  function addCard() {
    select({ row: sheet().rows.length - 1, column: 0 });
    startTyping(false);
  }
  // The second press of a double click takes the focus from the new cell, and has to give it back.
  const adder = button([icon("plus"), "New card"], addCard, { class: "primary", "data-repeats": true });
  const editing = h(
    "span",
    { class: "contents" },
    menuButton("Rows", (opener) => openMenu("Rows", rowItems(), under(opener), grid.cells)),
    picturesButton(grid),
    button([icon("plus"), "Field"], addField, { class: "quiet", "aria-label": "New field" }),
  );
  const finding = button([icon("find"), "Replace"], () => findBar.open(), {
    class: "quiet",
    "aria-label": "Find and replace",
  });
  const bar = h("div", { class: "bar" }, finder.element, h("div", { class: "row" }, finding, editing, adder));
  const paper = h(
    "div",
    { class: "table-paper" },
    findBar.element,
    notices,
    grid.element,
    finder.nothing,
    status.element,
  );
  const element = h("section", { class: "table-screen" }, bar, paper, beside.element);
  listenForDrops(element, grid);
  addEventListener("keydown", (event) => {
    const isShown = element.checkVisibility({ visibilityProperty: true });
    if (!isShown || !isCommand(event) || !["f", "h"].includes(event.key)) return;
    event.preventDefault();
    findBar.open();
  });
  /** Whether the screen has left the page since it was drawn, which loses its place. */
  let wasAway = true;
  watch(
    () => (state.route === "table" ? null : true),
    () => (wasAway = true),
  );

  /** @param {Deck} deck */
  function render(deck) {
    const { order } = state.table;
    const fresh = sheet().columns.flatMap(({ field }) => (order.includes(field) ? [] : field));
    if (fresh.length > 0) amendTable({ order: [...order, ...fresh] });
    const { fromTop } = finder.render(deck);
    finder.nothing.hidden = sheet().rows.some((row) => !row.isSpare);
    adder.hidden = deck.table.closed !== null;
    editing.hidden = deck.builtIn;
    findBar.render();
    const noticed = [deck.table.sources.filter((source) => source.isElsewhere), isSorted() && query().order];
    refill(notices, noticed, () => [sourceNotices(deck), isSorted() && sortNotice()]);
    status.render(deck);
    beside.render();
    grid.render();
    if (wasAway) {
      wasAway = false;
      grid.reveal(current());
      (state.table.typing && !box.element.hidden ? box.input : grid.cells).focus({ preventScroll: true });
    } else if (fromTop) {
      select({ row: 0, column: current().column });
      grid.reveal(current());
    }
    box.render();
  }

  return { element, render };
}
