// Starting a deck, copying a built-in one, and opening another.

/** @import {Brought, Deck} from "../replies.js" */
import { checkSize, post, uploadCards, uploadZip } from "../lib/api.js";
import { ask, askName, attempt, problemList, sayBusy, toast } from "../lib/notices.js";
import { place } from "../lib/place.js";
import { alone } from "../lib/turns.js";
import { counted } from "../lib/words.js";
import { refresh } from "./deck.js";
import { newList } from "./fresh.js";
import { inTurn } from "./list.js";
import { go } from "./route.js";
import { state, update } from "./store.js";

/** Asks for a name until a deck is made, and gives its folder; or `null` if the user gives up. @param {string} heading @param {string} from @param {string} suggested */
async function make(heading, from, suggested) {
  /** @type {string | null} */
  let name = suggested;
  for (;;) {
    name = await askName({ heading, name, hint: place.naming, verb: "Create" });
    if (name === null) return null;
    const made = await attempt("The deck was not made", () => post("start", { name, from }));
    if (made) return made.folder;
  }
}

/** Shows the deck that the server now has open. */
export async function arrive() {
  await attempt("The deck cannot be shown", refresh);
  if (state.route === "start") go("cards");
}

export const startDeck = alone(async (/** @type {string} */ starter) => {
  const folder = await make("Name your deck", starter, "My game");
  if (folder === null) return;
  await arrive();
  toast(`Your deck is in ${place.where(folder)}`);
});

/** A list that was begun on the built-in deck moves to the copy, where it can be saved. */
export const copyDeck = alone(async (/** @type {Deck} */ deck) => {
  const { list } = state;
  const folder = await make(`Make a copy of ${deck.name}`, deck.id, `My ${deck.name}`);
  if (folder === null) return;
  if (state.view.deck?.file === deck.file) update({ list: newList(), standing: null, draft: null });
  await arrive();
  // It takes its turn, or the empty list that the copy starts with could be put over it.
  await inTurn(async () => update({ list }));
  toast(`Your deck is in ${place.where(folder)}`);
});

/** Makes a deck from cards that the user has, and shows the role that each of their columns was given. */
const bring = alone(async (/** @type {string} */ what, /** @type {() => Promise<Brought>} */ make) => {
  const made = await attempt(`${what} cannot be used`, async () => {
    const brought = await make();
    await refresh();
    return brought;
  });
  if (!made) return;
  go("settings");
  const said = `Your ${counted(made.cards, "card")} ${made.cards === 1 ? "is" : "are"} in ${place.where(made.folder)}`;
  if (made.problems.length === 0) toast(said);
  else
    await ask(`About ${what.replace(/^The /, "the ")}`, [said, problemList(made.problems, { places: false })], ["OK"]);
}, sayBusy);

/** Bytes in a zip, as in `limits::BINARY_FILE_BYTES`. A larger one would be cut off before it was refused. */
const ZIP_BYTES = 256 << 20;

const bringZip = alone(async (/** @type {File} */ file) => {
  const made = await attempt(`${file.name} cannot be used`, async () => {
    checkSize(file, ZIP_BYTES);
    return uploadZip(file);
  });
  if (!made) return;
  if (made.wasDeck) place.copied(made.folder);
  await arrive();
  const said = `Your deck is in ${place.where(made.folder)}`;
  if (made.problems.length === 0) toast(said);
  else await ask(`About ${file.name}`, [said, problemList(made.problems, { places: false })], ["OK"]);
}, sayBusy);

/** @param {File} file @param {number} mostBytes */
export function bringCards(file, mostBytes) {
  if (/\.zip$/i.test(file.name)) return bringZip(file);
  return bring(file.name, () => {
    checkSize(file, mostBytes);
    return uploadCards(file);
  });
}

/** Starts a deck from a spreadsheet in the studio's folder. @param {string} name */
export function bringListed(name) {
  return bring(name, () => post("from-folder", { name }));
}

/** Starts a deck whose cards stay in the sheet at a link. */
export const bringLinked = alone(async (/** @type {string} */ url) => {
  const hint = "Its cards stay in the sheet, and you refresh them from there.";
  const name = await askName({ heading: "Name your deck", name: "My game", hint, verb: "Create" });
  if (name === null) return;
  toast("Fetching the sheet…");
  await bring("The linked sheet", () => post("from-link", { url, name }));
});

export const openDeck = alone(async (/** @type {string} */ name, /** @type {boolean} */ builtIn) => {
  if (await attempt("The deck cannot be opened", () => post("open", { name, builtIn }))) await arrive();
});
