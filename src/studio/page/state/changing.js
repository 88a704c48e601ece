// Changes to the deck file's settings. Each is saved at once, and is one step for Undo.

/** @import {Column, NamedForm} from "../replies.js" */
import { refusal, upload } from "../lib/api.js";
import { askName, attempt } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { call, changes, done, refresh } from "./deck.js";
import { keepAsking, state, update } from "./store.js";

/** @typedef {{do: "set" | "insert", path: Path, value: unknown} | {do: "remove", path: Path}} Change */
/** @typedef {(string | number)[]} Path */
/** @typedef {{message: string, label: string}} Words What to say once a change is saved, and what Undo calls it. */

const isShown = () => state.route === "settings" && state.view.deck !== null;

export const reread = keepAsking(
  "setup",
  () => (isShown() ? {} : null),
  () => call("setup"),
);
keepAsking(
  "samples",
  () => (isShown() ? {} : null),
  () => call("samples"),
);

/**
 * Runs `send` after all that was asked for before. Gives whether it was carried out.
 * @param {string} message What to say then.
 * @param {() => Promise<unknown>} send
 * @param {() => Promise<unknown>} then Brings the screen up to date.
 */
export function saveWith(message, send, then) {
  return changes.add(async () => {
    const saved = await attempt("That was not changed", async () => {
      await send();
      await refresh();
      await then();
      done(message);
      return true;
    });
    // A control whose change was refused goes back to what the file has.
    update({});
    return saved === true;
  });
}

/**
 * Saves the changes that `make` gives. Gives whether they were saved.
 * @param {Words} words
 * @param {() => Change[] | Promise<Change[]>} make
 * @param {{revision?: number, then?: () => Promise<unknown>}} [options] `revision` is that of the deck, if the changes
 *   name a place in a list.
 */
export function saveChanges({ message, label }, make, { revision, then } = {}) {
  const send = async () => call("settings", { changes: await make(), revision, label });
  return saveWith(message, send, then ?? (async () => isShown() && reread()));
}

/** @param {string} what @returns {Words} */
function changing(what) {
  return { message: `Changed ${what}.`, label: `the change to ${what}` };
}

/** @param {string} what @returns {Words} */
function adding(what) {
  return { message: `Added ${what}.`, label: `adding ${what}` };
}

/** An empty value takes the setting out, so that its usual one applies. @param {string[]} path @param {string} value @param {string} what */
export function changeSetting(path, value, what) {
  return saveChanges(changing(what), () => [value === "" ? { do: "remove", path } : { do: "set", path, value }]);
}

/** @param {string[]} path @param {string} what */
export function removeSetting(path, what) {
  return saveChanges({ message: `Removed ${what}.`, label: `removing ${what}` }, () => [{ do: "remove", path }]);
}

/** @param {Column} column @param {string} role */
export function changeRole({ key, label, shortFor }, role) {
  const path = ["fields", key];
  return saveChanges(changing(`the role of ${label}`), () => [
    shortFor === null
      ? { do: "set", path: [...path, "role"], value: role }
      : { do: "set", path, value: { type: shortFor, role } },
  ]);
}

/** @param {Column} column */
export function countBy({ key, label }) {
  const send = () => call("field", { do: "count", field: folded(key) });
  return saveWith(`${label} now gives each card’s number of copies.`, send, reread);
}

/** Names ignore letter case, and spaces and hyphens count as `_`. @param {string} name */
function folded(name) {
  return name
    .trim()
    .toLowerCase()
    .replace(/[\s_-]+/g, "_");
}

/** Refuses a name that is empty, or that would take the place of one of `taken`. @param {string} name @param {string[]} taken */
export function checkIsNew(name, taken) {
  if (name.trim() === "") throw refusal("it needs a name");
  if (taken.some((other) => folded(other) === folded(name)))
    throw refusal(`there is already a \`${name.trim()}\``, "choose another name");
}

/** People often type a token's name with the braces that it has on a card. @param {string} name */
export function unbraced(name) {
  return name.replace(/[{}]/g, "").trim();
}

/** The file is asked, as this may be wanted from any screen. @param {"keywords" | "vars" | "styles" | "icons"} key @param {string} name */
async function checkIsFree(key, name) {
  const setup = await call("setup");
  const vars = [...setup.otherVars, ...(state.view.deck?.vars ?? []).map((other) => other.name)];
  checkIsNew(name, [...setup[key].map((other) => other.name), ...(key === "vars" ? vars : [])]);
}

/** What is typed in a box, as the file is to have it. @param {string} text @param {NamedForm} form */
function valueOf(text, form) {
  if (form === "single") return text;
  const lines = text
    .split("\n")
    .map((line) => line.trim())
    .filter(Boolean);
  if (form === "list") return lines;
  /** @type {Map<string, string>} */
  const rows = new Map();
  for (const line of lines) {
    // Cells that are pasted from a spreadsheet have a tab between them.
    const [, name, value] = /^(.+?)\s*[:\t]\s*([^:\t]+)$/.exec(line) ?? [];
    if (!name) throw refusal(`\`${line}\` is not a name and a value`, "write each line as `Dragon: 3`");
    if (rows.has(name)) throw refusal(`\`${name}\` is there twice`, "take out one of its lines");
    rows.set(name, value);
  }
  return Object.fromEntries(rows);
}

/** @param {"keywords" | "vars"} key @param {string} name @param {string} text @param {NamedForm} form */
export function changeNamed(key, name, text, form) {
  const path = [key, name];
  if (text === "" && form === "single") return removeSetting(path, name);
  return saveChanges(changing(name), () => [{ do: "set", path, value: valueOf(text, form) }]);
}

/** @param {"keywords" | "vars"} key @param {string} typed @param {string} text @param {NamedForm} form */
export function addNamed(key, typed, text, form = "single") {
  const name = unbraced(typed);
  return saveChanges(adding(name), async () => {
    await checkIsFree(key, name);
    if (text.trim() === "") throw refusal("it needs some words or a value");
    return [{ do: "set", path: [key, name], value: valueOf(text, form) }];
  });
}

/** @param {string} typed @param {Record<string, string>} properties */
export function addStyle(typed, properties) {
  const name = unbraced(typed);
  return saveChanges(adding(`the style ${name}`), async () => {
    await checkIsFree("styles", name);
    return [{ do: "set", path: ["styles", name], value: properties }];
  });
}

/** Gives a picture to the studio, and gives the path that it is to have. @param {File} file */
export async function sendPicture(file) {
  const mostBytes = state.view.deck?.uploadBytes ?? 0;
  if (file.size > mostBytes) throw refusal(`${file.name} is larger than the limit of ${mostBytes >> 20} MiB`);
  return (await upload(file.name, file)).path;
}

/** The picture is saved with the setting, and undone with it. @param {string} typed @param {File} file @param {boolean} isNew */
export function setIcon(typed, file, isNew) {
  const name = unbraced(typed);
  return saveChanges((isNew ? adding : changing)(`the icon ${name}`), async () => {
    if (isNew) await checkIsFree("icons", name);
    const path = await sendPicture(file);
    return [{ do: "set", path: ["icons", name], value: path }];
  });
}

/** @param {string} name @param {object} declaration */
export function addField(name, declaration) {
  return saveChanges(adding(`the field ${name.trim()}`), () => {
    checkIsNew(name, state.view.deck?.keys ?? []);
    return [{ do: "set", path: ["fields", folded(name)], value: declaration }];
  });
}

/** @param {string} typed */
export function nameDeck(typed) {
  const name = typed.trim();
  return saveChanges({ message: `Renamed the deck to ${name}.`, label: "renaming the deck" }, () => {
    if (name === "") throw refusal("a deck needs a name");
    // A starter keeps the name that its backs show in a var.
    const { deck } = state.view;
    const titles = deck?.vars.filter(({ value }) => value === deck.name) ?? [];
    const paths = [["name"], ...titles.map((title) => ["vars", title.name])];
    return paths.map((path) => ({ do: "set", path, value: name }));
  });
}

export const renameDeck = alone(async () => {
  const hint = "The name is printed on the sheets, the box and the rules. The folder keeps its own.";
  const name = await askName({ heading: "Rename the deck", name: state.view.deck?.name ?? "", hint, verb: "Rename" });
  if (name !== null && name !== state.view.deck?.name) await nameDeck(name);
});
