// The card in the editor: opening, typing, saving and leaving it.

/** @import {Card, Form} from "../replies.js" */
/** @import {Draft, Typed} from "../types.js" */
import { problemsOf, refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { ask, attempt } from "../lib/notices.js";
import { alone, latest } from "../lib/turns.js";
import { copyOf, resolve } from "./conflict.js";
import { call, cardWith, done, known, locate, refresh } from "./deck.js";
import { unasked } from "./fresh.js";
import { offerAgain, offerPicture } from "./picture.js";
import { EDITOR, cameFrom, go, goBackTo } from "./route.js";
import { keepAsking, state, update, watch } from "./store.js";

/** The fields that differ from the file's. @param {Draft} draft @returns {Typed} */
function changed({ fields, original }) {
  return Object.fromEntries(Object.entries(fields).filter(([name, text]) => text !== (original[name] ?? "")));
}

/** Whether leaving the draft would lose anything. */
export function isChanged() {
  const { draft } = state;
  return draft !== null && Object.entries(changed(draft)).some(([name, text]) => text !== draft.suggested[name]);
}

/** The draft's card as it is in the deck now, unless it is new or has gone. */
export function draftCard() {
  return state.draft?.card ? locate(state.draft.card) : undefined;
}

/** The draft as the server is asked about it. A card that has gone is shown as it would be added again. */
export function question() {
  const { draft } = state;
  if (!draft) return null;
  const card = draftCard();
  return card ? { card: known(card), fields: changed(draft) } : { card: null, fields: draft.fields };
}

/** A value for each choice that must be made. Many templates draw no frame until a card has its type. @param {Form} form */
function firstChoices(form) {
  const open = form.fields.filter((field) => field.required && !field.computed && !field.fallback);
  return Object.fromEntries(
    open.filter(({ choices }) => choices.length > 0).map(({ name, choices }) => [name, choices[0]]),
  );
}

/** Opens a card in the editor, or with `null` a new one, which starts with `start`. */
export const openCard = alone(async (/** @type {Card | null} */ card, /** @type {Typed | null} */ start = null) => {
  const form = await attempt("The card cannot be opened", () => call("form", { card: card && known(card) }));
  if (!form) return;
  const suggested = card || start ? {} : firstChoices(form);
  const fields = start ?? { ...form.typed, ...suggested };
  const draft = { card: form.card, original: form.typed, fields, suggested, insist: false };
  // The address goes first: a draft that finds itself off the editor's route takes that for the user leaving.
  leavingIsExpected = true;
  update({ draft, form, picture: null, preview: unasked() });
  go(EDITOR);
  leavingIsExpected = false;
});

/** Whether the route is being changed by this file, and not by the user. */
let leavingIsExpected = false;

/** @param {Partial<Draft>} keys */
function amendDraft(keys) {
  if (state.draft) update({ draft: { ...state.draft, ...keys } });
}

/** @param {string} name @param {string} text */
export function type(name, text) {
  amendDraft({ fields: { ...state.draft?.fields, [name]: text } });
}

/** The picture that is waiting to be saved, if the draft still names it. */
export function waitingPicture() {
  const { draft, form, picture } = state;
  return picture && form?.picture && draft?.fields[form.picture] === picture.path ? picture : null;
}

/** Puts a picture on the card. It is written only when the card is. @param {Blob} file @param {string} name */
export async function placePicture(file, name) {
  const { form, view } = state;
  if (!form?.picture || form.locked || !view.deck) throw refusal("this card takes no picture here");
  if (file.size > view.deck.uploadBytes) {
    const limit = `it is larger than the limit of ${view.deck.uploadBytes >> 20} MiB`;
    throw refusal(limit, "shrink it, or copy it into the deck's folder and type its path");
  }
  const picture = await offerPicture(file, name);
  // The user may have gone on to another card while it was on its way.
  if (state.form !== form) return;
  update({ picture });
  type(form.picture, picture.path);
}

/** Makes sure that the server has the waiting picture. */
export async function resendPicture() {
  const waiting = waitingPicture();
  if (!waiting) return;
  const picture = await offerAgain(waiting);
  if (picture === waiting || waitingPicture() !== waiting) return;
  update({ picture });
  type(state.form?.picture ?? "", picture.path);
}

/** The run of the server that was last given the waiting picture. */
let pictureRun = "";

const redraw = keepAsking(
  "preview",
  () => state.form && question() && { ...question(), back: state.look.editorBack, bleed: state.look.editorGuides },
  async (asked) => {
    if (pictureRun !== state.view.run) {
      await resendPicture();
      pictureRun = state.view.run;
    }
    return call("preview", asked);
  },
);

/** Takes in a change to the files. What has been typed stays, and a clash is dealt with on saving. */
const followCard = latest(async () => {
  const before = state.draft;
  if (!before) return;
  const card = draftCard();
  const form = await call("form", { card: card ? known(card) : null }).catch((error) => void problemsOf(error));
  const { draft } = state;
  if (!form || !draft || draft.card !== before.card) return;
  if (JSON.stringify(form) !== JSON.stringify(state.form)) update({ form });
  if (!form.card || !draft.card) return;
  if (!isChanged()) amendDraft({ card: form.card, original: form.typed, fields: form.typed });
  else if (form.card.stamp === draft.card.stamp) amendDraft({ card: form.card });
});

/** Gives the card's identity once it is saved, or `null` if the user has more to do first. @param {Draft} draft */
async function send(draft) {
  /** @type {{card: {id: string, stamp: string} | null, fields: Typed} | null} */
  let saving = { card: draft.card, fields: changed(draft) };
  while (saving) {
    const saved = await call("save", saving);
    if (!("conflict" in saved)) return saved.id;
    saving = await resolve(draft, changed(draft), saved.conflict);
  }
  return null;
}

/** Gives the identity of the card if nothing is left unsaved, and otherwise `null`. */
const save = alone(async () => {
  const card = draftCard();
  if (card && !isChanged()) return card.id;
  if (state.form?.locked) return null;
  amendDraft({ insist: true });
  const id = await attempt("The card was not saved", async () => {
    // The choices that a new card starts with do not make it a card.
    const isUntouched = !state.draft?.card && !isChanged();
    await resendPicture();
    await redraw();
    const { draft, form, preview } = state;
    if (!draft || Object.keys(preview.reply?.objections ?? {}).length > 0) return null;
    const id = await send(isUntouched ? { ...draft, fields: {} } : draft);
    if (id === null) return null;
    // The card is saved, so whatever happens next it must not be offered for saving again.
    const isTypedSince = state.draft !== null && state.draft.fields !== draft.fields;
    amendDraft({ card: { id, stamp: "", label: draft.card?.label ?? "" }, original: draft.fields });
    await refresh().catch(problemsOf);
    const saved = cardWith(id);
    if (saved) amendDraft({ card: known(saved) });
    done(`Saved ${saved?.label ?? "the card"} to ${form?.file}.`);
    return isTypedSince ? null : id;
  });
  return id ?? null;
});

/** The card that the editor last closed on, for the gallery to give the focus to. @type {{id: string | null}} */
export const closedOn = { id: null };

/** @param {string | null} id */
function close(id) {
  closedOn.id = id;
  leavingIsExpected = true;
  update({ draft: null, form: null, picture: null, preview: unasked() });
  if (state.route === EDITOR) goBackTo(["settings", "table"].includes(cameFrom()) ? cameFrom() : "cards");
  leavingIsExpected = false;
}

/** Gives whether the card was saved. */
export async function saveAndClose() {
  const id = await save();
  if (id !== null && state.draft) close(id);
  return id !== null;
}

/** Gives whether the card may be left, having asked about any changes. */
const settle = alone(async () => {
  if (!isChanged()) return true;
  const why = h("p", {}, "Its changes are not in the file yet.");
  const answer = await ask("Save this card?", why, ["Keep editing", "Discard", "Save"]);
  return answer === "Discard" || (answer === "Save" && (await save()) !== null);
});

export async function leave() {
  if ((await settle()) && state.draft) close(draftCard()?.id ?? null);
}

/** Goes on to another card. */
export const switchTo = alone(async (/** @type {string} */ id) => {
  if (!(await settle())) return;
  const card = cardWith(id);
  if (card) await openCard(card);
});

export const duplicate = alone(async () => {
  const copy = copyOf(state.draft?.fields ?? {}, "copy");
  if (await settle()) await openCard(null, copy);
});

export const remove = alone(async () => {
  const card = state.draft?.card;
  if (!card) return;
  await attempt("The card was not deleted", async () => {
    const removed = await call("remove", { card });
    if ("conflict" in removed) {
      const why = removed.conflict.theirs ? "another program has changed it" : "it is no longer in the file";
      throw refusal(why, "look at the deck again first");
    }
    await refresh().catch(problemsOf);
    const cards = state.view.deck?.cards ?? [];
    close(cards[Math.min(removed.index, cards.length - 1)]?.id ?? null);
    done(`Deleted ${card.label}.`);
  });
});

/**
 * Keeps the draft and the address in step. Back closes the editor, after the same question as its own button.
 * @param {() => Promise<boolean>} mayLeave Asks about anything that the editor holds besides the draft.
 */
export function startDrafting(mayLeave) {
  watch(() => (state.draft ? [state.view.deck?.file, state.view.revision] : null), followCard);
  const isAstray = () => state.view.deck !== null && (state.draft !== null) !== (state.route === EDITOR);
  watch(
    () => (isAstray() ? state.route : null),
    async () => {
      if (leavingIsExpected) return;
      if (!state.draft) return goBackTo("cards");
      const wanted = state.route;
      if (!(await mayLeave()) || !(await settle())) return go(EDITOR);
      if (state.route === wanted && state.draft) close(draftCard()?.id ?? null);
    },
  );
}
