// The controls for searching, filtering and sorting cards.

/** @import {Deck} from "../replies.js" */
/** @import {FinderName, Query} from "../types.js" */
import { button, iconButton, menu, offer, show, textBox } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { sentence, title } from "../lib/words.js";
import { anyCard } from "../state/fresh.js";
import { amend, state } from "../state/store.js";
import { compare, find, itemsOf, unknownField } from "./search.js";

/** Filters that are in sight before More filters is pressed. */
const FIRST_FILTERS = 3;
/** A value that says nothing without its field's name. */
const TERSE = /^(.|[-+\d.]+|true|false)$/;

/** @type {WeakMap<Deck, Map<string, string[]>>} */
const valuesOfDecks = new WeakMap();

/** The values of each field that sorts the cards into a few kinds. @param {Deck} deck */
export function kindsOf(deck) {
  const valuesOf = (/** @type {string} */ field) => [...new Set(deck.cards.flatMap((card) => itemsOf(card, field)))];
  const kinds = valuesOfDecks.get(deck) ?? new Map(deck.kinds.map((field) => [field, valuesOf(field).sort(compare)]));
  valuesOfDecks.set(deck, kinds);
  return kinds;
}

export class Finder {
  /** @type {Map<string, HTMLSelectElement>} */
  filters = new Map();
  /** The query that the cards were last found by. @type {string} */
  lastQuery = "";

  /** @param {FinderName} name */
  constructor(name) {
    this.name = name;
    this.search = textBox((search) => this.change({ search }), {
      type: "search",
      placeholder: "Search",
      title: 'Words, or fields such as cost>2 type:thing -name:"big cat"',
      "aria-label": "Search cards",
    });
    this.menus = h("span", { class: "contents" });
    this.more = button("", () => this.change({ showsAllFilters: !this.query().showsAllFilters }), { class: "quiet" });
    this.order = menu((order) => this.change({ order }), { "aria-label": "Sort by" });
    const reverse = () => this.change({ reversed: !this.query().reversed });
    this.reverse = iconButton("sort", "Reverse the order", reverse, { "data-repeats": true });
    this.element = h(
      "div",
      { class: "finder", role: "search" },
      this.search,
      this.menus,
      this.more,
      this.order,
      this.reverse,
    );
    /** Says so when nothing is found. It goes where the cards would. */
    this.nothing = h("div");
  }

  query() {
    // A tab that was open before this screen existed has no query for it.
    return state.queries[this.name] ?? anyCard();
  }

  /** @param {Partial<Query>} keys */
  change(keys) {
    amend("queries", { [this.name]: { ...this.query(), ...keys } });
  }

  /** Draws the controls, and gives the cards found and whether they are for a new query. @param {Deck} deck */
  render(deck) {
    const query = this.query();
    show(this.search, query.search);
    this.renderFilters(deck, query);
    const orders = deck.keys.map((key) => [key, `By ${title(key).toLowerCase()}`]);
    offer(this.order, [["", "Deck order"], ...orders], query.order);
    set(this.reverse, { "aria-pressed": query.reversed });

    const cards = find(deck, query);
    const isNothing = cards.length === 0 && deck.cards.length > 0;
    const unknown = isNothing && unknownField(deck, query.search);
    refill(this.nothing, [isNothing, unknown], () => isNothing && this.nothingFound(deck, unknown));
    const lastQuery = this.lastQuery;
    this.lastQuery = JSON.stringify({ ...query, showsAllFilters: null });
    return { cards, fromTop: lastQuery !== this.lastQuery };
  }

  /** @param {Deck} deck @param {Query} query */
  renderFilters(deck, query) {
    const kinds = kindsOf(deck);
    // A filter that is in use stays, even if its field has come to have many values.
    const inUse = Object.keys(query.filters).filter((field) => query.filters[field] && deck.keys.includes(field));
    const fields = [...new Set([...kinds.keys(), ...inUse])];
    refill(this.menus, fields, () => {
      this.filters = new Map(fields.map((field) => [field, this.filterFor(field)]));
      return [...this.filters.values()];
    });
    // One hidden filter would take as much room as the button that shows it.
    const hasMore = fields.length > FIRST_FILTERS + 1;
    for (const [at, field] of fields.entries()) {
      const element = this.filters.get(field);
      if (!element) continue;
      const chosen = inUse.includes(field) ? query.filters[field] : "";
      const values = new Set([...(kinds.get(field) ?? []), ...(chosen ? [chosen] : [])]);
      const choices = [...values].map((value) => [value, TERSE.test(value) ? `${title(field)} ${value}` : value]);
      offer(element, [["", `Any ${field.replaceAll("_", " ")}`], ...choices], chosen);
      element.classList.toggle("chosen", chosen !== "");
      element.hidden = hasMore && at >= FIRST_FILTERS && !query.showsAllFilters && !chosen;
    }
    fill(this.more, query.showsAllFilters ? "Fewer filters" : "More filters");
    this.more.hidden = !hasMore;
  }

  /** @param {string} field */
  filterFor(field) {
    const choose = (/** @type {string} */ value) =>
      this.change({ filters: { ...this.query().filters, [field]: value } });
    return menu(choose, { "aria-label": `Filter by ${field}` });
  }

  /** @param {Deck} deck @param {string | false | undefined} unknown A name in the search that is no field. */
  nothingFound(deck, unknown) {
    const showAll = () => this.change({ ...anyCard(), order: this.query().order });
    const why =
      unknown && h("p", {}, sentence(`the cards have no field \`${unknown}\`. They have ${deck.keys.join(", ")}.`));
    return h("div", { class: "empty" }, h("h2", {}, "No card matches"), why, button("Show all cards", showAll));
  }
}
