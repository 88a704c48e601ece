// A grid of cards that has tiles only for the rows in sight, and is one stop for the Tab key.

/** @import {Card} from "../replies.js" */
import { h, set } from "../lib/dom.js";

/** Rows that are kept ready above and below those in sight. */
const SPARE_ROWS = 1;
/** Room left around a tile that is scrolled to, in pixels. */
const MARGIN = 24;

/** @typedef {{element: HTMLElement, button: HTMLElement, update: (card: Card) => void}} Tile */

/** The width over the height of the tallest card. Every row is as tall as that needs. @param {Card[]} cards */
function tallest(cards) {
  return cards.reduce((least, { size }) => Math.min(least, size[0] / size[1]), cards.length > 0 ? Infinity : 1);
}

export class Grid {
  /** @type {Card[]} */
  cards = [];
  /** By the identity of their cards, so that a card which moves keeps its picture and its focus. @type {Map<string, Tile>} */
  tiles = new Map();
  /** The card that the Tab key stops at. @type {string | null} */
  current = null;
  across = 1;
  /** From the top of one row to the top of the next, in pixels. */
  step = 0;

  /** @param {string} label @param {() => Tile} makeTile */
  constructor(label, makeTile) {
    this.makeTile = makeTile;
    this.list = h("ul", { class: "grid", "aria-label": label, tabindex: -1 });
    this.element = h("div", { class: "scroller" }, this.list);
    this.element.addEventListener("scroll", () => this.place());
    new ResizeObserver(() => this.place()).observe(this.element);
    this.list.addEventListener("keydown", (event) => this.move(event));
  }

  /** @param {Card[]} cards */
  show(cards, { fromTop = false } = {}) {
    if (cards !== this.cards) set(this.list, { "--slot": tallest(cards) });
    this.cards = cards;
    if (fromTop) this.element.scrollTop = 0;
    this.place({ updatesAll: true });
  }

  /** Makes the tiles that have come into sight, and drops those that have left it. */
  place({ updatesAll = false } = {}) {
    if (!this.element.isConnected) return;
    // A row can be measured only once it has a tile.
    if (this.tiles.size === 0) this.keep(0, 1, updatesAll);
    this.measure();
    const rows = Math.ceil(this.cards.length / this.across);
    this.list.style.height = `${rows * this.step}px`;
    const above = this.element.getBoundingClientRect().top - this.list.getBoundingClientRect().top;
    const rowAt = (/** @type {number} */ y) => (this.step > 0 ? Math.floor(y / this.step) : 0);
    // Cards that are out of sight must not hold up the first screen's.
    const spare = this.element.scrollTop > 0 ? SPARE_ROWS : 0;
    const first = Math.max(0, Math.min(rowAt(above) - spare, rows - 1));
    const last = Math.max(first, rowAt(above + this.element.clientHeight) + spare);
    this.list.style.paddingTop = `${first * this.step}px`;
    this.keep(first * this.across, (last + 1) * this.across, updatesAll);
  }

  measure() {
    const style = getComputedStyle(this.list);
    const height = this.list.firstElementChild?.getBoundingClientRect().height ?? 0;
    this.across = style.gridTemplateColumns.split(" ").length;
    this.step = height > 0 ? height + parseFloat(style.rowGap) : 0;
  }

  /** Has tiles for just the cards from `start` up to `end`. @param {number} start @param {number} end @param {boolean} updatesAll */
  keep(start, end, updatesAll) {
    const wanted = this.cards.slice(start, end);
    const ids = new Set(wanted.map((card) => card.id));
    for (const [id, { element }] of this.tiles) {
      if (ids.has(id)) continue;
      // The keys go on working when the focused card is scrolled away.
      if (element.contains(document.activeElement)) this.list.focus({ preventScroll: true });
      element.remove();
      this.tiles.delete(id);
    }
    const stop = this.current !== null && ids.has(this.current) ? this.current : wanted[0]?.id;
    for (const [at, card] of wanted.entries()) {
      const old = this.tiles.get(card.id);
      const tile = old ?? this.add(card.id);
      if (!old || updatesAll) tile.update(card);
      tile.button.tabIndex = card.id === stop ? 0 : -1;
      set(tile.element, { "aria-posinset": start + at + 1, "aria-setsize": this.cards.length });
      if (this.list.children[at] !== tile.element) this.list.insertBefore(tile.element, this.list.children[at] ?? null);
    }
  }

  /** @param {string} id */
  add(id) {
    const tile = this.makeTile();
    tile.element.addEventListener("focusin", () => {
      this.current = id;
      for (const other of this.tiles.values()) other.button.tabIndex = other === tile ? 0 : -1;
    });
    this.tiles.set(id, tile);
    return tile;
  }

  /** Scrolls to a card, if it is among those shown, and gives it the focus. @param {string} id */
  focus(id) {
    const at = this.cards.findIndex((card) => card.id === id);
    if (at < 0) return;
    const sight = this.element.getBoundingClientRect();
    const top = this.list.getBoundingClientRect().top + Math.floor(at / this.across) * this.step - sight.top;
    if (top < MARGIN) this.element.scrollTop += top - MARGIN;
    else if (top + this.step > sight.height)
      this.element.scrollTop += Math.min(top - MARGIN, top + this.step - sight.height);
    this.place();
    this.tiles.get(id)?.button.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  move(event) {
    const page = this.across * Math.max(1, Math.floor(this.element.clientHeight / this.step));
    /** @type {Record<string, number | undefined>} */
    const steps = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -this.across,
      ArrowDown: this.across,
      PageUp: -page,
      PageDown: page,
      Home: -Infinity,
      End: Infinity,
    };
    const step = steps[event.key];
    if (step === undefined || event.altKey || event.target instanceof HTMLInputElement || this.cards.length === 0)
      return;
    event.preventDefault();
    const at = this.cards.findIndex((card) => card.id === this.current);
    this.focus(this.cards[Math.max(0, Math.min(at + step, this.cards.length - 1))].id);
  }
}
