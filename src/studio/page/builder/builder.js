// The deck builder: the pool beside the list.

/** @import {Tile} from "../cards/grid.js" */
/** @import {Card, Deck, Standing} from "../replies.js" */
/** @import {Screen} from "../types.js" */
import { Face } from "../cards/face.js";
import { Finder } from "../cards/finder.js";
import { Grid } from "../cards/grid.js";
import { button, iconButton, menu, offer } from "../lib/controls.js";
import { fill, h, isCommand, isTyping, refill, set } from "../lib/dom.js";
import { toast } from "../lib/notices.js";
import { counted, stem } from "../lib/words.js";
import { chooseList, deleteList, renameList, saveList } from "../state/filing.js";
import { undoLast } from "../state/history.js";
import { change, copiesOf, isListChanged, replaceText, setFormat } from "../state/list.js";
import { printList } from "../state/printing.js";
import { amend, state, update } from "../state/store.js";
import { editAsText, makeLegal } from "./dialogs.js";
import { Draws } from "./draws.js";
import { charts, meters } from "./insight.js";
import { unreadLines, zoneLists } from "./lines.js";

const TABS = ["Cards", "Curve", "Draws"];

/** The zone that a click in the pool means, or `null` for each card's usual one. */
function chosenZone() {
  const { zone } = state.builder;
  return state.standing?.zones.some(({ name }) => name === zone) ? zone : null;
}

/** @returns {Tile} */
function tile() {
  /** @type {Card} */
  let card;
  const face = new Face();
  const badge = h("span", { class: "badge" });
  const addCopies = (/** @type {number} */ delta) => change(card.id, delta, chosenZone());
  const slot = h("span", { class: "slot" }, face.element);
  const adder = button([slot, badge], () => addCopies(1), { class: "tile", "data-repeats": true });
  const lessProps = { class: "square over", tabindex: -1, "data-repeats": true };
  const less = iconButton("minus", "Remove one", () => addCopies(-1), lessProps);
  adder.addEventListener("contextmenu", (event) => {
    event.preventDefault();
    addCopies(-1);
  });
  adder.addEventListener("keydown", (event) => {
    if (isCommand(event)) return;
    if (["+", "="].includes(event.key)) addCopies(1);
    if (["-", "Delete", "Backspace"].includes(event.key)) addCopies(-1);
  });

  /** @param {Card} next */
  function update(next) {
    card = next;
    const copies = copiesOf(card.id);
    if (state.view.deck) face.show(state.view.deck, card);
    fill(badge, copies);
    badge.hidden = copies === 0;
    less.hidden = copies === 0;
    set(adder, { "aria-label": `Add ${card.label}`, "aria-description": `${copies} in the list` });
  }
  return { element: h("li", {}, adder, less), button: adder, update };
}

/** @param {Standing} standing @param {number} copies */
function verdictOf({ format, legal, unread }, copies) {
  const chip = h("span", { class: `chip ${legal ? "met" : "error"}`, role: "status" }, legal ? "Legal" : "Not legal");
  const wayOut = unread.length > 0 ? button("Mend the text", editAsText) : !legal && button("Make it legal", makeLegal);
  return [h("h2", {}, counted(copies, "card")), format !== null && chip, h("span", { class: "spacer" }), wayOut];
}

/** @param {string} text */
async function paste(text) {
  if (await replaceText(text, { mustNameACard: true })) toast("Pasted a list.", button("Undo", undoLast));
}

/** @param {HTMLElement} screen */
function listenForKeys(screen) {
  const isActive = (/** @type {Event} */ event) =>
    screen.isConnected && !document.querySelector("dialog") && !isTyping(event);
  addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text");
    if (text && isActive(event)) paste(text);
  });
  addEventListener("keydown", (event) => {
    if (!isActive(event) || !isCommand(event) || event.key !== "s") return;
    saveList();
    event.preventDefault();
  });
}

/** @returns {Screen} */
export function builder() {
  const finder = new Finder("pool");
  const grid = new Grid("Card pool", tile);
  grid.element.prepend(finder.nothing);
  const zones = menu((zone) => amend("builder", { zone }), { "aria-label": "Add cards to" });
  const files = menu(chooseList, { "aria-label": "Decklist" });
  // If the change is refused, the menu is drawn again as it was.
  const formats = menu((format) => setFormat(format).then(() => update({})), { "aria-label": "Format" });
  const filing = h(
    "div",
    { class: "filing" },
    button("Save as…", () => saveList({ asNew: true }), { class: "quiet" }),
    button("Rename…", renameList, { class: "quiet" }),
    button("Delete…", deleteList, { class: "quiet danger" }),
  );
  const verdict = h("div", { class: "verdict" });
  const rules = h("div", { class: "rules" });
  const tabs = TABS.map((tab) => button(tab, () => amend("builder", { tab })));
  const detail = h("div", { class: "detail" });
  const draws = new Draws();
  const printer = button("Print this list", printList);
  const saver = button("Save", saveList, { class: "primary" });
  const element = h(
    "section",
    { class: "builder" },
    h("div", { class: "pool" }, h("div", { class: "bar" }, finder.element, zones), grid.element),
    h(
      "aside",
      { class: "side", "aria-label": "The list" },
      h("div", { class: "bar" }, files, formats),
      filing,
      h(
        "div",
        { class: "panel" },
        verdict,
        rules,
        h("div", { class: "segments", role: "group", "aria-label": "Show" }, tabs),
        detail,
      ),
      h("footer", {}, button("Text", editAsText, { title: "Copy or paste the list" }), printer, saver),
    ),
  );
  listenForKeys(element);

  /** @param {Deck} deck @param {Standing} standing @param {number} copies */
  function renderDetail(deck, standing, copies) {
    const { tab } = state.builder;
    const empty = (/** @type {string} */ text) => h("p", { class: "empty" }, text);
    const focused = document.activeElement?.getAttribute("data-key");
    if (copies === 0) {
      refill(detail, "empty", () =>
        empty("Click a card to add it, or paste a list. With the keyboard: arrows, then + and −."),
      );
    } else if (tab === "Cards") {
      refill(detail, [standing.zones, standing.problems, state.view.revision], () => zoneLists(standing));
    } else if (tab === "Curve") {
      const { tallies } = standing;
      refill(detail, tallies, () =>
        tallies.length > 0 ? charts(tallies) : empty("These cards have no field to count by."),
      );
    } else {
      refill(detail, "draws", () => draws.element);
      draws.render(deck, standing);
    }
    // The lines were made again, so the focus goes to the same control among the new ones, or else stays near.
    if (focused && !detail.contains(document.activeElement)) {
      const same = [...detail.querySelectorAll("button, select")].find(
        (other) => other.getAttribute("data-key") === focused,
      );
      (same instanceof HTMLElement ? same : tabs[0]).focus();
    }
  }

  /** @param {Deck} deck @param {Standing} standing */
  function renderList(deck, standing) {
    const { list, builder } = state;
    const copies = standing.zones.reduce((sum, zone) => sum + zone.copies, 0);
    const names = new Set([...deck.lists, ...(list.file ? [list.file.name] : [])]);
    offer(files, [["", "New list"], ...[...names].map((name) => [name, stem(name)])], list.file?.name ?? "");
    offer(
      formats,
      deck.formats.map((name) => [name, `Format: ${name}`]),
      standing.format ?? "",
    );
    formats.hidden = deck.formats.length === 0;
    filing.hidden = !list.file || deck.builtIn;
    offer(
      zones,
      [["", "Add to its usual zone"], ...standing.zones.map(({ name }) => [name, `Add to ${name}`])],
      builder.zone,
    );
    zones.hidden = standing.zones.length < 2;
    refill(verdict, [standing.format, standing.legal, standing.unread.length, copies], () =>
      verdictOf(standing, copies),
    );
    refill(rules, [standing.meters, standing.problems, standing.unread], () => [
      unreadLines(standing),
      meters(standing),
    ]);
    for (const tab of tabs) set(tab, { "aria-pressed": tab.textContent === builder.tab });
    renderDetail(deck, standing, copies);
    printer.disabled = copies === 0;
    saver.disabled = !isListChanged();
  }

  /** @param {Deck} deck */
  function render(deck) {
    const { cards, fromTop } = finder.render(deck);
    element.classList.toggle("waiting", state.standing === null);
    if (state.standing) renderList(deck, state.standing);
    grid.show(cards, { fromTop });
  }

  return { element, render };
}
