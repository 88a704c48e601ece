// The open deck: following its files, finding its cards, and undoing changes to it.

/** @import {Card, Deck, Problem, Replies} from "../replies.js" */
/** @import {Known} from "../types.js" */
import { fetchRevision, fetchView, post, problemsOf, refusal } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, attempt, problemList, toast } from "../lib/notices.js";
import { Queue, alone, latest } from "../lib/turns.js";
import { recall } from "./memory.js";
import { state, update } from "./store.js";

const POLL_MS = 300;
const RETRY_MS = 1000;

/** Every change to the settings, the rules or the list takes its turn here, and so does Undo. */
export const changes = new Queue();

export const refresh = latest(async () => {
  const view = await fetchView();
  const file = view.deck?.file;
  const isAnotherDeck = file !== undefined && file !== state.view.deck?.file;
  update({ view, connected: true, ...(isAnotherDeck ? recall(file) : {}) });
});

/** Asks for changes for as long as the page is open. A hidden tab waits until it is seen again. */
export async function follow() {
  try {
    const isUnread = state.view.revision < 0 || !state.connected;
    if (isUnread || (!document.hidden && (await fetchRevision()) !== state.view.revision)) await refresh();
  } catch (error) {
    problemsOf(error);
    if (state.connected) update({ connected: false });
  } finally {
    setTimeout(follow, state.connected ? POLL_MS : RETRY_MS);
  }
}

/**
 * Asks something about the deck that the page shows. It is refused if another tab has opened another meanwhile.
 * @template {keyof Replies} Route
 * @param {Route} route
 * @param {object} [question]
 */
export async function call(route, question = {}) {
  const deck = state.view.deck?.file;
  const reply = await post(route, { ...question, deck });
  if (state.view.deck?.file !== deck) throw refusal("another deck has been opened in the studio");
  return reply;
}

/** @type {WeakMap<Deck, Map<string, Card>>} */
const indexes = new WeakMap();

/** @param {string} id */
export function cardWith(id) {
  const { deck } = state.view;
  if (!deck) return undefined;
  if (!indexes.has(deck)) indexes.set(deck, new Map(deck.cards.map((card) => [card.id, card])));
  return indexes.get(deck)?.get(id);
}

/** @param {Known} card @returns {Known} */
export function known({ id, stamp, label }) {
  return { id, stamp, label };
}

/**
 * The card as it is now, unless it has gone. After a restart, only what a card says can tell which it is.
 * @param {Known} card
 */
export function locate({ id, stamp }) {
  const [run, own] = id.split(".");
  if (run === state.view.run) return cardWith(id);
  const alike = state.view.deck?.cards.filter((card) => card.stamp === stamp) ?? [];
  return alike.find((card) => card.id.endsWith(`.${own}`)) ?? alike[0];
}

/** `step` is what the user was offered, so that a later change from another tab is not undone in its place. */
export const undo = alone(async (/** @type {string | null} */ step) => {
  await attempt("That cannot be undone", async () => {
    try {
      const { undone } = await call("undo", { step });
      await refresh();
      toast(`Undid ${undone}.`);
    } catch (error) {
      if (!problemsOf(error).some(({ code }) => code === "changed")) throw error;
      await offerToPassOver(step, problemsOf(error));
    }
  });
});

/** A step whose file has changed since must not bar the way to earlier ones. @param {string | null} step @param {Problem[]} why */
async function offerToPassOver(step, why) {
  const hint = h("p", { class: "hint" }, "If you pass over it, it stays, and Undo goes on to what you did before it.");
  if ((await ask("That cannot be undone", [problemList(why), hint], ["Pass over it", "OK"])) !== "Pass over it") return;
  await call("undo-pass", { step });
  await refresh();
  toast(`Passed over ${step}.`);
}

export const redo = alone(async () => {
  await attempt("That cannot be done again", async () => {
    const { redone } = await call("redo", { step: state.view.redo });
    await refresh();
    toast(`Redid ${redone}.`);
  });
});

/** Says what was just done, and offers to undo it. @param {string} message */
export function done(message) {
  const step = state.view.undo;
  toast(message, step === null ? undefined : button("Undo", () => undo(step)));
}
