// @ts-check
// Search, a closer look and a decklist, over cards that are already in the page.
// A classic script, because browsers load no modules from file://.
"use strict";

/**
 * @typedef {object} Card
 * @property {HTMLElement} item
 * @property {HTMLAnchorElement} link
 * @property {string} name
 * @property {string | undefined} entry What a decklist calls it, if it can name it.
 * @property {Map<string, string[]>} fields
 * @property {string} words All its text, folded for searching.
 */

/** A field gets a filter if it has this many short values at most. */
const FILTER_VALUES = 16;
const MOST_FILTERS = 3;
const MOST_COPIES = 999;

/**
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} [within]
 * @returns {T}
 */
function pick(selector, type, within = document) {
  const element = within.querySelector(selector);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} id */
const part = (id) => pick(`#${id}`, HTMLElement);

/** @param {string} text */
const folded = (text) =>
  text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]/g, "")
    .replace(/[‘’]/g, "'")
    .toLowerCase();

/** @param {number} count */
const cardCount = (count) => `${count} ${count === 1 ? "card" : "cards"}`;

/**
 * @param {HTMLElement} item
 * @returns {Card}
 */
function readCard(item) {
  /** @type {Map<string, string[]>} */
  const fields = new Map();
  for (const value of item.querySelectorAll("dd")) {
    const listed = [...value.children].map((child) => child.textContent ?? "");
    fields.set(value.previousElementSibling?.textContent ?? "", listed.length ? listed : [value.textContent ?? ""]);
  }
  const name = pick("h2", HTMLElement, item).textContent ?? "";
  const words = folded([name, ...[...fields.values()].flat()].join("\n"));
  return { item, link: pick("a", HTMLAnchorElement, item), name, entry: item.dataset.entry, fields, words };
}

const cards = [...part("cards").querySelectorAll("li")].map(readCard);

// Search and filters

const search = pick("#search", HTMLInputElement);

/** @returns {HTMLSelectElement[]} */
function makeFilters() {
  const labels = new Set(cards.flatMap((card) => [...card.fields.keys()]));
  const filters = [...labels].flatMap((label) => {
    const all = cards.flatMap((card) => card.fields.get(label) ?? []);
    const values = [...new Set(all)].sort((a, b) => a.localeCompare(b, undefined, { numeric: true }));
    const groups = values.length > 1 && values.length <= Math.min(FILTER_VALUES, all.length / 2);
    if (!groups || values.some((value) => value.length > 24)) return [];
    const select = document.createElement("select");
    select.name = label;
    select.setAttribute("aria-label", label);
    select.append(new Option(`Any ${label.toLowerCase()}`, ""));
    select.append(...values.map((value) => new Option(`${label}: ${value}`, value)));
    return [select];
  });
  return filters.slice(0, MOST_FILTERS);
}

const filters = makeFilters();

function filter() {
  const words = folded(search.value).split(/\s+/);
  for (const card of cards) {
    const passes = filters.every(({ name, value }) => !value || card.fields.get(name)?.includes(value));
    card.item.hidden = !passes || !words.every((word) => card.words.includes(word));
  }
  const shown = cards.filter((card) => !card.item.hidden).length;
  part("shown").textContent = shown === cards.length ? cardCount(shown) : `${shown} of ${cards.length}`;
  part("none").hidden = shown > 0;
}

search.after(...filters);
part("tools").addEventListener("input", filter);
part("reset").addEventListener("click", () => {
  for (const control of [search, ...filters]) control.value = "";
  filter();
  search.focus();
});

// The decklist

const deck = part("gallery").dataset.deck ?? "";
const storageKey = `coverstock:${deck}`;
const text = pick("#text", HTMLTextAreaElement);
let picks = remembered() ?? new Map();
let isStored = true;
/** @type {[string, number][]} What Clear took away, until the list next changes. */
let cleared = [];
/** @type {Map<HTMLElement, () => void>} Each card's buttons, and what brings them up to date. */
const pickers = new Map();

/** The list that every tab shares, unless the browser keeps none. @returns {Map<string, number> | null} */
function remembered() {
  const entries = new Set(cards.map((card) => card.entry));
  try {
    /** @type {[string, number][]} */
    const saved = JSON.parse(localStorage.getItem(storageKey) ?? "[]");
    return new Map(saved.filter(([entry, copies]) => entries.has(entry) && Number.isInteger(copies) && copies > 0));
  } catch {
    return null;
  }
}

/** Changes the list as it is now, which another tab may have added to. @param {() => void} change */
function changePicks(change) {
  if (isStored) picks = remembered() ?? picks;
  change();
  try {
    localStorage.setItem(storageKey, JSON.stringify([...picks]));
  } catch {
    // Without storage, the list lasts as long as the page.
    isStored = false;
  }
  showPicks();
}

addEventListener("storage", (event) => {
  if (event.key !== storageKey) return;
  picks = remembered() ?? picks;
  cleared = [];
  showPicks();
});

function showPicks() {
  text.value = [...picks].map(([entry, copies]) => `${copies} ${entry}`).join("\n");
  text.rows = Math.max(picks.size, 3);
  part("total").textContent = cardCount([...picks.values()].reduce((sum, copies) => sum + copies, 0));
  part("hint").hidden = picks.size + cleared.length > 0;
  part("list").hidden = !part("hint").hidden;
  part("copy").textContent = "Copy";
  part("clear").textContent = cleared.length ? "Undo" : "Clear";
  for (const [picker, update] of pickers) {
    if (picker.isConnected) update();
    else pickers.delete(picker);
  }
}

/**
 * The buttons that add and remove a card.
 * @param {Card} card
 * @param {string} entry
 */
function makePicker(card, entry) {
  /** @type {(sign: string, verb: string, step: number) => HTMLButtonElement} */
  const button = (sign, verb, step) => {
    const made = Object.assign(document.createElement("button"), { type: "button", textContent: sign });
    made.setAttribute("aria-label", `${verb} ${card.name}`);
    made.addEventListener("click", () =>
      changePicks(() => {
        const copies = Math.min((picks.get(entry) ?? 0) + step, MOST_COPIES);
        if (copies > 0) {
          picks.set(entry, copies);
        } else {
          picks.delete(entry);
          add.focus();
        }
        cleared = [];
      }),
    );
    return made;
  };
  const [remove, count, add] = [button("−", "Remove", -1), document.createElement("span"), button("+", "Add", 1)];
  const picker = Object.assign(document.createElement("span"), { className: "picker" });
  picker.append(remove, count, add);
  pickers.set(picker, () => {
    count.textContent = String(picks.get(entry) ?? 0);
    remove.hidden = count.hidden = !picks.has(entry);
    card.item.classList.toggle("picked", picks.has(entry));
  });
  return picker;
}

part("copy").addEventListener("click", async () => {
  try {
    await navigator.clipboard.writeText(`${text.value}\n`);
    part("copy").textContent = "Copied";
  } catch {
    // The clipboard is closed to pages that are not secure.
    text.select();
    part("copy").textContent = document.execCommand("copy") ? "Copied" : "Selected";
  }
});
part("save").addEventListener("click", () => {
  const href = `data:text/plain;charset=utf-8,${encodeURIComponent(`${text.value}\n`)}`;
  Object.assign(document.createElement("a"), { href, download: `${deck}-decklist.txt` }).click();
});
part("clear").addEventListener("click", () =>
  changePicks(() => {
    const before = [...picks];
    picks.clear();
    for (const [entry, copies] of cleared) picks.set(entry, copies);
    cleared = before;
  }),
);

// On a phone the drawer lies over the foot of the page, which has to be that much longer.
new ResizeObserver(() => {
  document.documentElement.style.setProperty("--drawer", `${part("picks").offsetHeight}px`);
}).observe(part("picks"));

// A closer look

const viewer = pick("#viewer", HTMLDialogElement);
const picture = pick("#viewer-picture", HTMLImageElement);
const VIEWING = "viewing";
let viewed = cards[0];
let showsBack = false;

/** Cuts `image` to the outline of the card that `model` shows. @param {HTMLElement} image @param {HTMLElement} model */
function cutLike(image, model) {
  image.dataset.shape = model.dataset.shape;
  image.style.clipPath = model.dataset.clip ?? "";
}

for (const image of document.querySelectorAll("img")) if (image.dataset.clip) cutLike(image, image);

/** @param {boolean} back */
function showSide(back) {
  cutLike(picture, viewed.link.querySelector("img") ?? picture);
  showsBack = back;
  picture.src = (back && viewed.item.dataset.back) || viewed.link.href;
  picture.alt = back ? `The back of ${viewed.name}` : viewed.name;
}

/** @param {Card} card */
function view(card) {
  const hadFocus = viewer.contains(document.activeElement);
  viewed = card;
  showSide(false);
  part("viewer-name").textContent = card.name;
  part("viewer-fields").replaceChildren(pick("dl", HTMLElement, card.item).cloneNode(true));
  part("viewer-picker").replaceChildren(...(card.entry ? ["In your decklist", makePicker(card, card.entry)] : []));
  part("turn").hidden = !card.item.dataset.back;
  showPicks();
  if (!viewer.open) {
    // It is a step in the history, so that Back closes it and does not leave the site.
    history.pushState(VIEWING, "");
    viewer.showModal();
  } else if (hadFocus && !viewer.contains(document.activeElement)) {
    part("close").focus();
  }
  // Giving the focus to a button has scrolled to it.
  viewer.scrollTop = 0;
}

/** @param {number} by */
function step(by) {
  const shown = cards.filter((card) => !card.item.hidden);
  view(shown[(shown.indexOf(viewed) + by + shown.length) % shown.length]);
}

part("previous").addEventListener("click", () => step(-1));
part("next").addEventListener("click", () => step(1));
part("turn").addEventListener("click", () => showSide(!showsBack));
part("close").addEventListener("click", () => viewer.close());
viewer.addEventListener("click", (event) => event.target === viewer && viewer.close());
viewer.addEventListener("close", () => {
  if (history.state === VIEWING) history.back();
  viewed.link.focus();
});
addEventListener("popstate", () => history.state !== VIEWING && viewer.close());
// A reload keeps the step, but not the closer look.
if (history.state === VIEWING) history.replaceState(null, "");
document.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  if (viewer.open && (event.key === "ArrowLeft" || event.key === "ArrowRight")) {
    step(event.key === "ArrowLeft" ? -1 : 1);
  } else if (!viewer.open && event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.focus();
  }
});

for (const card of cards) {
  if (card.entry) card.item.append(makePicker(card, card.entry));
  card.link.addEventListener("click", (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    view(card);
  });
}
part("tools").hidden = false;
part("picks").hidden = !cards.some((card) => card.entry);
pick("#drawer", HTMLDetailsElement).open = matchMedia("(min-width: 56.01rem)").matches;
filter();
showPicks();
