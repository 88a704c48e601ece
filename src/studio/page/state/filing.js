// A decklist's file: saving, renaming and deleting it, and choosing another.

/** @import {ListFile} from "../replies.js" */
import { h } from "../lib/dom.js";
import { ask, askName, attempt, bothVersions, toast } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { stem } from "../lib/words.js";
import { call, done, refresh } from "./deck.js";
import { copyDeck } from "./decks.js";
import { inTurn, isListChanged, openList, settled } from "./list.js";
import { amend, state, update } from "./store.js";

const FOLDER_HINT = "It goes in the deck's decklists folder.";

/** @param {ListFile} theirs @param {boolean} wasOurs Whether it is the file that the list was read from. */
function askAboutClash(theirs, wasOurs) {
  const heading = wasOurs ? `${theirs.name} was changed in another program` : `There is already a ${theirs.name}`;
  const versions = bothVersions(theirs.text, state.list.text);
  return ask(heading, versions, ["Cancel", "Replace it", "Keep both"]);
}

/**
 * Gives whether the list was saved.
 * @param {string} name
 * @param {string | null} version That of the file that may be replaced.
 * @returns {Promise<boolean>}
 */
async function write(name, version) {
  /** @type {ListFile[]} */
  const inTheWay = [];
  const isAnswered = await inTurn(async () => {
    const saved = await call("list-save", { name, text: state.list.text, version });
    if ("conflict" in saved) return inTheWay.push(saved.conflict);
    await refresh();
    amend("list", { file: saved, text: saved.text, isReplaced: false });
    toast(`Saved decklists/${saved.name}.`);
  }, "The list was not saved");
  const [theirs] = inTheWay;
  if (!theirs) return isAnswered;
  const answer = await askAboutClash(theirs, version !== null);
  if (answer === "Replace it") return write(theirs.name, theirs.version);
  return answer === "Keep both" && writeAsNew();
}

async function writeAsNew() {
  const { file } = state.list;
  const suggested = file ? `${stem(file.name)} 2` : "My deck";
  const name = await askName({ heading: "Save the list", name: suggested, hint: FOLDER_HINT, verb: "Save" });
  return name !== null && write(name, null);
}

/** A built-in deck has no folder for lists. Gives whether this one has. */
async function checkHasFolder() {
  const { deck } = state.view;
  if (!deck?.builtIn) return true;
  const why = h("p", {}, `${deck.name} is built in, so it has no folder. Your list will go with you to the copy.`);
  const answer = await ask("Lists are saved in a deck of your own", why, ["Cancel", "Make a copy"]);
  if (answer === "Make a copy") await copyDeck(deck);
  return false;
}

/** Gives whether the list was saved. */
export const saveList = alone(async ({ asNew = false } = {}) => {
  await settled();
  if (!(await checkHasFolder())) return false;
  const { file, isReplaced } = state.list;
  if (!file || asNew) return writeAsNew();
  if (!isReplaced || !isListChanged()) return write(file.name, file.version);
  const why = h("p", {}, `The whole text of this list was pasted or typed over ${stem(file.name)}.`);
  const answer = await ask(`Replace ${file.name}?`, why, ["Cancel", "Replace it", "Save as a new list"]);
  if (answer === "Replace it") return write(file.name, file.version);
  return answer === "Save as a new list" && writeAsNew();
});

export const renameList = alone(async () => {
  const old = state.list.file;
  if (!old) return;
  const to = await askName({ heading: "Rename the list", name: stem(old.name), hint: FOLDER_HINT, verb: "Rename" });
  if (to === null) return;
  await inTurn(async () => {
    const file = await call("list-rename", { name: old.name, version: old.version, to });
    await refresh();
    amend("list", { file });
    if (state.printing.which === old.name) amend("printing", { which: file.name });
    done(`Renamed the list to ${file.name}.`);
  }, "The list was not renamed");
});

export const deleteList = alone(async () => {
  const { file } = state.list;
  if (!file) return;
  const unsaved = isListChanged() ? " The changes that you have not saved will be lost." : "";
  const why = h("p", {}, `Undo brings the file back for as long as the studio runs.${unsaved}`);
  if ((await ask(`Delete ${file.name}?`, why, ["Delete", "Cancel"])) !== "Delete") return;
  const deleted = await attempt("The list was not deleted", async () => {
    await call("list-delete", { name: file.name, version: file.version });
    await refresh();
    return true;
  });
  if (!deleted) return;
  await openList("");
  done(`Deleted ${file.name}.`);
});

/** Opens another list, or with no name an empty one, having asked about this one. */
export const chooseList = alone(async (/** @type {string} */ name) => {
  await settled();
  const answer = isListChanged() ? await ask("Save this list first?", null, ["Cancel", "Discard", "Save"]) : "Discard";
  if (answer === "Discard" || (answer === "Save" && (await saveList()))) await openList(name);
  // The menu goes back to the list that is open, if that is still the old one.
  update({});
});
