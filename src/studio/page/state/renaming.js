// Renaming a keyword, a style or a format, wherever the deck's files have it.

import { refusal } from "../lib/api.js";
import { askName } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { reread, saveWith, unbraced } from "./changing.js";
import { call } from "./deck.js";
import { newList } from "./fresh.js";
import { isListChanged } from "./list.js";
import { state, update } from "./store.js";

const HINTS = {
  keyword: "Cards and the rulebook will use the new name. What they print stays as it is, so change the wording too.",
  style: "Cards will use the new name, and look as they do now.",
  format: "Your saved lists will follow. Lists that are kept elsewhere will still name the old one.",
};

/**
 * Asks for a name until one is taken or the user gives up.
 * @param {keyof typeof HINTS} kind
 * @param {string} old
 * @param {(name: string) => Promise<unknown>} then Brings the screen up to date.
 */
export async function askToRename(kind, old, then) {
  for (let name = old; ;) {
    const typed = await askName({ heading: `Rename ${old}`, name, hint: HINTS[kind], verb: "Rename" });
    name = unbraced(typed ?? old);
    if (name === old) return;
    const request = () => call("rename", { kind, old, new: name });
    const send = kind === "format" ? () => withListAside(request) : request;
    if (await saveWith(`Renamed ${old} to ${name}.`, send, () => then(name))) return;
  }
}

export const renameToken = alone((/** @type {"keyword" | "style"} */ kind, /** @type {string} */ old) =>
  askToRename(kind, old, reread),
);

/**
 * Runs a rename that saved lists follow. A list that is only in this tab would keep the old name, and be misjudged.
 * @template T
 * @param {() => Promise<T>} rename
 */
export async function withListAside(rename) {
  if (isListChanged()) {
    throw refusal("the list in the deck builder is not saved, and would keep the old name", "save it first");
  }
  const reply = await rename();
  // Its steps for Undo have the old name too.
  update({ list: state.list.file ? { ...state.list, past: [], future: [] } : newList(), standing: null });
  return reply;
}
