// The Design screen: layers on the left, the card in the middle, and the selected layer's settings on the right.

/** @import {Deck} from "../replies.js" */
/** @import {Screen} from "../types.js" */
/** @import {Point} from "./space.js" */
import { button, iconButton, menu, toggle } from "../lib/controls.js";
import { fill, h, isCommand, isTyping, refill, set } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { problemList } from "../lib/notices.js";
import { cardWith, known } from "../state/deck.js";
import { select, selection, turnTo } from "../state/design.js";
import { amend, state } from "../state/store.js";
import { duplicate, group, remove, shuffle, ungroup } from "./actions.js";
import { Inspector } from "./inspector.js";
import { LayerList } from "./tree.js";
import { Palette, addPicture } from "./palette.js";
import { chooseStart } from "./pickers.js";
import { Stage, zoomBy } from "./stage.js";
import { Strip } from "./strip.js";

const ZOOM_STEP = 1.25;
const STEP_MM = { fine: 0.1, usual: 0.5, long: 5 };
/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

/** Out of the picture, then out of each group, then to nothing. */
function stepOut() {
  const parent = state.designing.isPanning ? state.designing.selected.at(0) : selection().at(0)?.parent;
  select(parent ? [parent] : []);
}

function fit() {
  amend("designing", { zoom: 1 });
}

/** @param {string} id */
function showCard(id) {
  const card = cardWith(id);
  if (card) turnTo({ card: known(card) });
}

/** @returns {Screen} */
export function designer() {
  const stage = new Stage(() => inspector.editWords());
  const inspector = new Inspector(stage);
  const palette = new Palette(stage);
  const list = new LayerList();
  const strip = new Strip();

  const front = button("Front", () => turnTo({ side: "front" }));
  const back = button("Back", () => turnTo({ side: "back" }));
  const cards = menu(showCard, { "aria-label": "Card to show" });
  const zoom = button("", fit, { class: "quiet zoom", title: "Fit the card" });
  const guides = toggle([icon("guides")], (on) => amend("designing", { guides: on }));
  set(guides, { class: "quiet square", "aria-label": "Guides", title: "Show where the cut and the safe part are" });
  const starter = button("New design", chooseStart);
  const bar = h(
    "div",
    { class: "bar" },
    h("div", { class: "segments", role: "group", "aria-label": "Side" }, front, back),
    cards,
    h("span", { class: "spacer" }),
    iconButton("minus", "Zoom out", () => zoomBy(1 / ZOOM_STEP), { "data-repeats": true }),
    zoom,
    iconButton("plus", "Zoom in", () => zoomBy(ZOOM_STEP), { "data-repeats": true }),
    guides,
    starter,
  );
  const nothing = h("div", { class: "empty" });
  const element = h(
    "section",
    { class: "designer" },
    h("div", { class: "side parts" }, palette.element, list.element),
    h("div", { class: "middle" }, bar, stage.element, nothing, strip.element),
    inspector.element,
  );

  /** What a key does, if anything. @param {KeyboardEvent} event @returns {(() => unknown) | undefined} */
  function commandFor(event) {
    const key = event.key.toLowerCase();
    const arrow = ARROWS[event.key];
    const isOnCard = event.target === stage.element || event.target === list.tree;
    if (isCommand(event)) return { d: duplicate, g: event.shiftKey ? ungroup : group }[key];
    if (arrow) {
      const mm = event.altKey ? STEP_MM.fine : event.shiftKey ? STEP_MM.long : STEP_MM.usual;
      return () => stage.push({ x: arrow.x * mm, y: arrow.y * mm });
    }
    if (key === "enter") return isOnCard ? () => inspector.editWords() : undefined;
    const larger = () => zoomBy(ZOOM_STEP);
    const zooms = { "+": larger, "=": larger, "-": () => zoomBy(1 / ZOOM_STEP), 0: fit };
    const order = { "]": () => shuffle(1), "[": () => shuffle(-1) };
    return { delete: remove, backspace: remove, escape: stepOut, ...order, ...zooms }[key];
  }

  element.addEventListener("keydown", (event) => {
    const command = isTyping(event) ? undefined : commandFor(event);
    if (!command) return;
    event.preventDefault();
    if (!event.repeat || event.key in ARROWS) command();
  });
  element.addEventListener("keyup", (event) => event.key in ARROWS && stage.letGo());
  element.addEventListener("focusout", () => stage.letGo());
  // What is in the middle of being typed is all that is not saved yet.
  addEventListener("beforeunload", (event) => {
    if (element.querySelector("[data-typed]:focus")) event.preventDefault();
  });
  stage.element.addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (file) addPicture(file, stage.pointAt(event));
  });

  /** @param {Deck} deck */
  function render(deck) {
    const { reply: design, refusal } = state.design;
    const { side } = state.designing;
    set(front, { "aria-pressed": side === "front" });
    set(back, { "aria-pressed": side === "back" });
    set(guides, { "aria-pressed": state.designing.guides });
    fill(zoom, `${Math.round(state.designing.zoom * 100)}%`);
    refill(cards, state.view.revision, () => deck.cards.map((card) => h("option", { value: card.id }, card.label)));
    cards.hidden = deck.cards.length === 0;
    starter.disabled = deck.builtIn;
    stage.element.hidden = !design?.drawing && (design !== null || refusal.length > 0);
    nothing.hidden = !stage.element.hidden;
    refill(nothing, [side, refusal, deck.builtIn], () => [
      problemList(refusal) ?? h("p", {}, `These cards have no ${side} yet.`),
      button(`Start a ${side}`, chooseStart, { class: "primary", disabled: deck.builtIn }),
    ]);
    list.render(!design || design.locked !== null);
    inspector.render(design);
    if (!design) return;
    set(element, { "data-version": design.drawing?.version });
    if (!state.design.isBusy) cards.value = design.card?.id ?? "";
    palette.render(design);
    stage.render(deck, design);
    strip.render(deck, design);
  }

  return { element, render };
}
