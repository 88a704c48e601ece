// A folder of pictures, matched to cards by name. The user sees the matches before anything is saved.

/** @import {ArtPlace, Card, Deck} from "../replies.js" */
import { compare } from "../cards/search.js";
import { refusal, uploadArt } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { ask, sayBusy, toast } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { counted, shown } from "../lib/words.js";
import { call, done, known, locate, refresh } from "../state/deck.js";
import { state } from "../state/store.js";
import { match } from "./matching.js";
import { afterSaving } from "./saving.js";
import { own } from "./sheet.js";

const PICTURE = /\.(png|jpe?g|webp|svg)$/i;
/** As in src/limits.rs. */
const MOST_PICTURES = 2000;
/** Files that are looked at in a dropped folder, which may turn out to be a whole disk. */
const MOST_FILES = 20_000;
const THUMBNAIL_PIXELS = 96;

/** @typedef {{file: File, cards: Card[]}} Pairing */

/** Every file that was dropped, with those in folders. @param {DataTransfer} dropped @returns {Promise<File[]>} */
export async function filesIn(dropped) {
  // These can be asked for only while the drop is being handled.
  const loose = [...dropped.files];
  const waiting = [...dropped.items].flatMap((item) => item.webkitGetAsEntry() ?? []);
  if (!waiting.some((entry) => entry.isDirectory)) return loose;
  /** @type {File[]} */
  const files = [];
  for (let entry = waiting.shift(); entry && files.length < MOST_FILES; entry = waiting.shift()) {
    if (entry.name.startsWith(".")) continue;
    if (entry.isFile) {
      const { file } = /** @type {FileSystemFileEntry} */ (entry);
      files.push(await new Promise(file.bind(entry)));
      continue;
    }
    // A folder gives its entries a batch at a time.
    const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
    const next = () => new Promise(reader.readEntries.bind(reader));
    for (let batch = await next(); batch.length > 0; batch = await next()) waiting.push(...batch);
  }
  return files;
}

/** A small copy of a picture, which is made only when it is scrolled to. @param {File} file */
function thumbnail(file) {
  const image = h("img", { alt: "" });
  const watcher = new IntersectionObserver(async ([{ isIntersecting }]) => {
    if (!isIntersecting) return;
    watcher.disconnect();
    if (/\.svg$/i.test(file.name)) {
      image.src = `data:image/svg+xml,${encodeURIComponent(await file.text())}`;
      return;
    }
    const bitmap = await createImageBitmap(file, { resizeWidth: THUMBNAIL_PIXELS }).catch(() => null);
    if (!bitmap) return;
    const canvas = h("canvas", { width: bitmap.width, height: bitmap.height });
    canvas.getContext("2d")?.drawImage(bitmap, 0, 0);
    image.src = canvas.toDataURL();
  });
  watcher.observe(image);
  return image;
}

/**
 * Shows each picture beside its card, which can be changed. Gives whether the user agreed.
 * @param {Pairing[]} pairings
 * @param {Deck} deck
 * @param {ArtPlace} place
 * @param {string[]} notes
 */
async function review(pairings, deck, { field, name }, notes) {
  const labels = deck.cards.map((card) => shown(own(card.values, name)) || card.label);
  const lastPlaces = new Map(labels.map((label, at) => [label.toLowerCase(), at]));
  const repeated = labels.filter((label, at) => lastPlaces.get(label.toLowerCase()) !== at);
  const shared = new Set(repeated.map((label) => label.toLowerCase()));
  const names = labels.map((label, at) => (shared.has(label.toLowerCase()) ? `${label} (row ${at + 1})` : label));
  const cards = new Map(names.map((name, at) => [name.toLowerCase(), deck.cards[at]]));
  const options = h(
    "datalist",
    { id: "table-cards" },
    names.map((value) => h("option", { value })),
  );
  const tally = h("p", { role: "status" });
  function count() {
    const matched = pairings.filter((pairing) => pairing.cards.length > 0).length;
    const rest = matched < pairings.length && " Name a card for any of the others, or they are left out.";
    fill(tally, `${matched} of ${counted(pairings.length, "picture")} ${matched === 1 ? "has" : "have"} a card.`, rest);
  }
  /** @param {Pairing} pairing */
  function line(pairing) {
    const { file } = pairing;
    const value = pairing.cards.map((card) => names[card.index]).join(", ");
    const input = h("input", {
      list: options.id,
      value,
      placeholder: "No card",
      "aria-label": `Card for ${file.name}`,
    });
    const note = h("small");
    function describe() {
      const old = pairing.cards.map((card) => shown(own(card.values, field))).find(Boolean);
      const isUnknown = pairing.cards.length === 0 && input.value.trim() !== "";
      fill(note, isUnknown ? "No card has that name" : old && !old.endsWith(file.name) && `In place of ${old}`);
    }
    input.addEventListener("input", () => {
      const card = cards.get(input.value.trim().toLowerCase());
      pairing.cards = card ? [card] : [];
      describe();
      count();
    });
    describe();
    return h("li", {}, thumbnail(file), h("span", {}, file.name, note), input);
  }
  count();
  const unmatchedFirst = pairings.toSorted((a, b) => Math.sign(a.cards.length) - Math.sign(b.cards.length));
  const list = h("ul", { class: "table-matches" }, unmatchedFirst.map(line));
  const body = [tally, ...notes.map((note) => h("p", { class: "hint" }, note)), list, options];
  return (await ask("Pictures for your cards", body, ["Cancel", "Add pictures"])) === "Add pictures";
}

/** Says which files are passed over, and why. @param {File[]} files @param {string} why */
function passedOver(files, why) {
  const names = files.slice(0, 3).map((file) => file.name);
  const more = files.length > names.length ? ` and ${files.length - names.length} more` : "";
  return files.length === 0 ? [] : [`Left out, ${why}: ${names.join(", ")}${more}.`];
}

/** @param {Pairing[]} pairings @param {string} field @param {number} mostBytes */
async function save(pairings, field, mostBytes) {
  const all = pairings.flatMap(({ cards }) => cards);
  const twice = all.find((card, at) => all.indexOf(card) !== at);
  if (twice) throw refusal(`${twice.label} has been given two pictures`, "leave one of them without a card");
  if (pairings.length > MOST_PICTURES || pairings.reduce((sum, { file }) => sum + file.size, 0) > mostBytes) {
    const limit = `${counted(MOST_PICTURES, "picture")} and ${mostBytes >> 20} MiB`;
    throw refusal(`that is more than the limit of ${limit} at a time`, "drop them in smaller groups");
  }
  const matches = [];
  for (const [at, { file, cards }] of pairings.entries()) {
    toast(`Adding picture ${at + 1} of ${pairings.length}…`);
    const { ticket } = await uploadArt(file);
    matches.push(...cards.map((card) => ({ ticket, card: known(locate(card) ?? card) })));
  }
  await call("art-attach", { field, matches });
  await refresh();
  done(`Added ${counted(pairings.length, "picture")}.`);
  return true;
}

/** Gives pictures to the cards that they are named after, or a single one to `card`. */
export const takePictures = alone(async (/** @type {File[]} */ files, /** @type {Card | null} */ card = null) => {
  const heading = "The pictures were not added";
  const place = await afterSaving(heading, async () => {
    if (!files.some(({ name }) => PICTURE.test(name))) {
      throw refusal("there is no picture there of a kind that prints", "use PNG, JPEG, WebP or SVG");
    }
    return call("art-place");
  });
  const { deck } = state.view;
  if (!place || !deck) return;
  const seen = files.filter(({ name }) => !name.startsWith(".") && name !== "Thumbs.db");
  const others = seen.filter(({ name }) => !PICTURE.test(name));
  const large = seen.filter(({ name, size }) => PICTURE.test(name) && size > deck.uploadBytes);
  const pictures = seen.filter(({ name, size }) => PICTURE.test(name) && size <= deck.uploadBytes);
  pictures.sort((a, b) => compare(a.name, b.name));
  const names = pictures.map(({ name }) => name);
  const isForOne = card !== null && seen.length === 1 && pictures.length === 1;
  const matches = isForOne ? [[card]] : match(names, deck.cards, place);
  const pairings = pictures.map((file, at) => ({ file, cards: matches[at] }));
  const notes = [
    ...passedOver(others, "as they are not PNG, JPEG, WebP or SVG"),
    ...passedOver(large, `as they are over ${deck.uploadBytes >> 20} MiB`),
  ];
  // What is refused is shown again, so that no choice is lost.
  while (isForOne || (await review(pairings, deck, place, notes))) {
    const chosen = pairings.filter(({ cards }) => cards.length > 0);
    if (chosen.length === 0 || (await afterSaving(heading, () => save(chosen, place.field, place.most))) || isForOne)
      return;
  }
}, sayBusy);
