// The decklist being built. The server makes every change to its text, and says how it then stands.

/** @import {Standing} from "../replies.js" */
/** @import {ListStep, ListText} from "../types.js" */
import { problemsOf, refusal } from "../lib/api.js";
import { attempt } from "../lib/notices.js";
import { call, cardWith, changes } from "./deck.js";
import { newList } from "./fresh.js";
import { state, update, watch } from "./store.js";

/** Changes to a list that can be undone. */
const MOST_STEPS = 100;

/** Whether leaving the list would lose anything. */
export function isListChanged() {
  const { file, text, isEdited } = state.list;
  return file ? file.text !== text : isEdited;
}

/**
 * Runs `job` after all that was asked before it, so that no quick click is lost. Gives whether it was carried out.
 * The state changes only once the server has answered, so a job that fails leaves the list and its history as they were.
 * @param {() => Promise<unknown>} job
 */
export function inTurn(job, heading = "The list was not changed") {
  return changes.add(() => attempt(heading, () => job().then(() => true))).then(Boolean);
}

/** Resolves once every change that has been asked for is made. */
export function settled() {
  return changes.settled();
}

/** @param {object} [more] */
function judge(more = {}) {
  return call("list", { text: state.list.text, ...more });
}

/** The list as it is now, as a step to come back to. @param {string} label What moves on from it. @returns {ListStep} */
function stepFromHere(label) {
  const { text, isEdited, isReplaced } = state.list;
  return { text, isEdited, isReplaced, label, moment: state.view.undoMoment ?? 0 };
}

/**
 * Makes `standing` the list, as a step that can be undone.
 * @param {string} label What Undo calls it.
 * @param {Standing} standing
 * @param {Partial<ListText>} [marks]
 */
function take(label, standing, marks = {}) {
  const { list } = state;
  if (standing.text === list.text) return update({ standing });
  const past = [...list.past, stepFromHere(label)].slice(-MOST_STEPS);
  update({ standing, list: { ...list, isEdited: true, ...marks, text: standing.text, past, future: [] } });
}

/** @param {string} card */
function nameOf(card) {
  return cardWith(card)?.label ?? "a card";
}

/** @param {string} card Its identity. @param {string | null} zone `null` is all of them. */
export function copiesOf(card, zone = null) {
  const zones = state.standing?.zones.filter(({ name }) => zone === null || name === zone) ?? [];
  const lines = zones.flatMap(({ cards }) => cards).filter(({ id }) => id === card);
  return lines.reduce((sum, { count }) => sum + count, 0);
}

/** @param {string} card @param {number} delta @param {string | null} zone `null` is its usual one. */
export function change(card, delta, zone) {
  return inTurn(async () => {
    const label = delta > 0 ? `adding ${nameOf(card)} to the list` : `taking ${nameOf(card)} out of the list`;
    if (copiesOf(card, zone) + delta >= 0) take(label, await judge({ change: { card, delta, zone } }));
  });
}

/** Moves one copy of a card. @param {string} card @param {string} from @param {string} to */
export function move(card, from, to) {
  return inTurn(async () => {
    if (copiesOf(card, from) > 0)
      take(`moving ${nameOf(card)} to ${to}`, await judge({ change: { card, delta: -1, zone: from, to } }));
  });
}

/** Takes out a line that cannot be read. @param {{line: number, text: string}} unread */
export function dropLine(unread) {
  return inTurn(async () => take("taking a line out of the list", await judge({ drop: unread })));
}

/** @param {string} format */
export function setFormat(format) {
  // A list that has nothing in it yet has nothing to lose by it.
  return inTurn(async () =>
    take("changing the list’s format", await judge({ format }), { isEdited: state.list.isEdited }),
  );
}

/** Puts text from elsewhere in place of the list. It keeps the format unless it names its own. @param {string} text */
export function replaceText(text, { mustNameACard = false } = {}) {
  return inTurn(async () => {
    const standing = await judge({ text, usualFormat: state.standing?.format });
    if (mustNameACard && standing.zones.every((zone) => zone.copies === 0)) {
      throw refusal("that text names none of this deck's cards", "write a card a line, such as `3 Umbrella`");
    }
    take("replacing the list’s text", standing, { isReplaced: true });
  });
}

/**
 * Takes a change that was worked out from the text `from`, unless the list has moved on. Gives whether it did.
 * @param {string | null} from
 * @param {string} text
 */
export async function applyTo(from, text) {
  let isApplied = false;
  await inTurn(async () => {
    if (state.list.text !== from) return;
    take("making the list legal", await judge({ text }));
    isApplied = true;
  });
  return isApplied;
}

/** Undoes the list's last step, or makes one again. The caller has taken its turn. @param {"back" | "forward"} direction */
export async function stepInList(direction) {
  const [from, to] = /** @type {("past" | "future")[]} */ (
    direction === "back" ? ["past", "future"] : ["future", "past"]
  );
  const step = state.list[from].at(-1);
  if (!step) return;
  const standing = await judge({ text: step.text });
  const { list } = state;
  const steps = { [from]: list[from].slice(0, -1), [to]: [...list[to], stepFromHere(step.label)] };
  update({
    standing,
    list: { ...list, isEdited: step.isEdited, isReplaced: step.isReplaced, text: standing.text, ...steps },
  });
}

/**
 * Runs an undo or a redo of files. If that was a save of this list, the list stays as it is and only its file goes back.
 * The caller has taken its turn.
 * @param {() => Promise<void>} travel
 */
export async function keepingText(travel) {
  const { file } = state.list;
  const read = async () =>
    file ? call("list-read", { name: file.name }).catch((error) => void problemsOf(error)) : undefined;
  // If another program has changed the file, saving has yet to ask about that.
  const isUpToDate = file !== null && (await read())?.version === file.version;
  await travel();
  const now = isUpToDate ? await read() : undefined;
  if (now && now.version !== file?.version && state.list.file === file) update({ list: { ...state.list, file: now } });
}

/** Opens a saved list, or with no name an empty one. @param {string} name */
export function openList(name) {
  return inTurn(async () => {
    const file = name ? await call("list-read", { name }) : null;
    const standing = await judge(file ? { text: file.text } : { text: null, usualFormat: state.standing?.format });
    update({ standing, list: { ...newList(), file, text: standing.text } });
  }, "The list cannot be opened");
}

/** Takes in a change to the cards, the rules, or the list's own file if it has not been changed here. */
async function follow() {
  let { list } = state;
  if (list.file && !state.view.deck?.lists.includes(list.file.name)) {
    // Its file has gone, so this is now the only copy.
    list = { ...list, file: null, isEdited: true };
  } else if (list.file && !isListChanged()) {
    const file = await call("list-read", { name: list.file.name });
    list = { ...list, file, text: file.text };
  }
  const standing = await judge({ text: list.text });
  update({ standing, list: { ...list, text: standing.text } });
}

export function startFollowingList() {
  const isWanted = () => state.view.deck !== null && state.connected && ["build", "print"].includes(state.route);
  // Nobody asked for this, so a failure is not worth a question. The banner says when the studio has stopped.
  const followQuietly = () => inTurn(() => follow().catch(problemsOf));
  watch(
    () => (isWanted() ? [state.view.deck?.file, state.view.revision, state.list.text] : null),
    () => {
      const isJudged = state.standing?.text === state.list.text && state.standing?.revision === state.view.revision;
      if (!isJudged) followQuietly();
    },
  );
}
