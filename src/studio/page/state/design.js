// The design on the easel. Each change is saved at once, and is one step for Undo.

/** @import {Design, Layer} from "../replies.js" */
/** @import {Designing} from "../types.js" */
import { problemsOf, upload, uploadFont } from "../lib/api.js";
import { attempt } from "../lib/notices.js";
import { call, changes, done, refresh } from "./deck.js";
import { amend, keepAsking, state, subscribe, update } from "./store.js";

/** @typedef {[string, string | null][]} Values Attributes and their values. `null` removes one. */
/** @typedef {{tag: string, values: Values, words?: string, children?: NewElement[]}} NewElement */
/** @typedef {{do: string} & Record<string, unknown>} Change One of those in src/design/mod.rs. */

/**
 * @typedef {object} Work
 * @property {string} label What Undo calls it.
 * @property {Change[]} changes
 * @property {string} [version] That of the design that it was worked out from, if that was some time ago.
 * @property {string} [focus] Which part of the card's picture is to show.
 * @property {string} [picture] The path of an upload that the changes name.
 */

function shown() {
  const { card, side } = state.designing;
  return { card, side };
}

/** @type {() => Promise<void>} */
const askAgain = keepAsking(
  "design",
  () => (state.route === "design" && state.view.deck ? shown() : null),
  async (question) => {
    try {
      return await call("design", question);
    } catch (error) {
      // While the studio is away the card stays in view, with whatever is being typed beside it.
      const isAway = problemsOf(error).some((problem) => problem.code === "studio");
      if (isAway && state.design.reply) return state.design.reply;
      throw error;
    }
  },
);

/** The design's layers, from the root up. */
export function layers() {
  return state.design.reply?.drawing?.layers ?? [];
}

/** @param {string[]} ids */
function layersWith(ids) {
  return layers().filter((layer) => ids.includes(layer.id));
}

export function selection() {
  return layersWith(state.designing.selected);
}

/** @param {string[]} selected */
export function select(selected) {
  amend("designing", { selected, isPanning: false });
}

/** Counts the changes after which a layer's id may be another's. */
let reorderings = 0;
/** The layers that are to be selected when the design of this version comes. @type {{version: string, ids: string[]} | null} */
let landing = null;
/** Where the layers are now that were last added or reordered. @type {string[]} */
let landed = [];
/** The selections that changes were made to, or gave. One of these is followed to where it lands. @type {WeakSet<string[]>} */
const followed = new WeakSet();

/** A name for a layer that no other will have, on either side or after any reordering. @param {Layer} [layer] */
export function placeOf(layer) {
  return [state.view.deck?.file, state.designing.side, reorderings, layer?.id].join(" ");
}

/** Runs `job` after all that were asked for before. @template T @param {() => Promise<T>} job */
function inTurn(job) {
  return changes.add(async () => {
    // Undo may have gone just before.
    if (state.design.isBusy && state.connected) await askAgain();
    return job();
  });
}

/** Resolves once all that was done so far is saved and shown. */
export function settled() {
  return inTurn(async () => {});
}

/** Puts another card or side on the easel. @param {Partial<Designing>} keys */
export function turnTo(keys) {
  return inTurn(async () => {
    const isOtherSide = keys.side !== undefined && keys.side !== state.designing.side;
    amend("designing", isOtherSide ? { ...keys, selected: [], unfolded: {}, isPanning: false } : keys);
    await askAgain();
  });
}

/** @param {Work} work @param {Design} design */
async function send(work, design) {
  const version = work.version ?? design.drawing?.version;
  const saved = await call("design-save", { ...shown(), card: design.card, ...work, version });
  if (saved.landed) landing = { version: saved.version, ids: saved.landed };
  const isCopy = !design.drawing?.isSaved && saved.version !== version;
  const isOnlyTheDesign = !isCopy && work.picture === undefined && work.focus === undefined;
  // The other cards follow when they have been drawn again, which this one need not wait for.
  if (!isOnlyTheDesign) await refresh();
  else if (saved.version !== version)
    update({ view: { ...state.view, undo: work.label, undoMoment: saved.moment, redo: null } });
  await askAgain();
  if (isCopy) done(`The design is now your own, in ${state.design.reply?.drawing?.name}.`);
}

/**
 * Saves what `make` gives for the layers that are selected now, as those are when its turn comes. Gives `false` if
 * that was refused.
 * @param {(selected: Layer[]) => Work | null | Promise<Work | null>} make
 * @param {string[]} [ids] Layers to give it in place of the selected ones.
 */
export function save(make, ids) {
  const asked = ids ?? state.designing.selected;
  const reorderingsThen = reorderings;
  return inTurn(async () => {
    const isReordered = reorderings !== reorderingsThen;
    const design = state.design.reply;
    if (!design || (isReordered && (ids || !followed.has(asked)))) return false;
    followed.add(asked);
    const isSaved = await attempt("That was not changed", async () => {
      const work = await make(layersWith(isReordered ? landed : asked));
      if (work && (work.changes.length > 0 || work.focus !== undefined)) await send(work, design);
      return true;
    });
    // A control whose change was refused goes back to what the file has.
    update({});
    return isSaved === true;
  });
}

/** The card as it would be after `work`, as an SVG. @param {Work} work */
export async function glimpse(work) {
  const version = work.version ?? state.design.reply?.drawing?.version;
  const { svg } = await call("design-glimpse", { ...shown(), ...work, version });
  return svg;
}

/** The card in bands, of which some are these layers. @param {Layer[]} some */
export async function bandsFor(some) {
  const version = state.design.reply?.drawing?.version;
  const { bands } = await call("design-lift", { ...shown(), version, layers: some.map((layer) => layer.id) });
  return bands;
}

export function builtInFrames() {
  return call("design-frames", shown());
}

/** Starts a new design from a built-in frame, a file, or nothing. @param {string | File | null} from */
export function startFrom(from) {
  return inTurn(() =>
    attempt("The design was not started", async () => {
      const choice = from instanceof File ? { upload: (await upload(from.name, from)).path } : { frame: from };
      await call("design-start", { ...shown(), ...choice });
      amend("designing", { selected: [], unfolded: {}, isPanning: false });
      await refresh();
      await askAgain();
      done(`Started ${state.design.reply?.drawing?.name ?? "a design"}.`);
    }),
  );
}

/** Saves a font in the deck, and gives its name. @param {File} file */
export async function addFont(file) {
  const { family } = await uploadFont(file);
  await refresh();
  return family;
}

/** @type {Layer[]} */
let lastLayers = [];

/** Whether each id still stands for the layer that it did. @param {Layer[]} before @param {Layer[]} after */
function isSameOrder(before, after) {
  if (before.length !== after.length) return false;
  const isMoved = (/** @type {Layer} */ layer, /** @type {number} */ place) => {
    const was = before[place];
    if (was.id !== layer.id || was.tag !== layer.tag) return true;
    const isAlike = (/** @type {Layer} */ other) => traits(other) === traits(was);
    // Two like layers that have changed places look like two that were edited, but for their being there still.
    return traits(was) !== traits(layer) && after.some((other, at) => isAlike(other) && !isAlike(before[at]));
  };
  return !after.some(isMoved);
}

/** @param {Layer} layer */
function traits({ name, values, words }) {
  return JSON.stringify([name, values, words]);
}

/** The ids that these layers have now, if each is unchanged and has no twin. @param {string[]} ids @param {Layer[]} before @param {Layer[]} after */
function refound(ids, before, after) {
  const twinsOf = (/** @type {Layer} */ layer, /** @type {Layer[]} */ all) =>
    all.filter((other) => other.tag === layer.tag && traits(other) === traits(layer));
  const chosen = before.filter((layer) => ids.includes(layer.id));
  const isClear = chosen.every((layer) => twinsOf(layer, before).length === 1 && twinsOf(layer, after).length === 1);
  return isClear ? chosen.map((layer) => twinsOf(layer, after)[0].id) : [];
}

// A layer's id is its place, so after an undo or another program's change it may be that of another.
subscribe(() => {
  const drawing = state.design.reply?.drawing;
  if (!drawing || drawing.layers === lastLayers) return;
  const before = lastLayers;
  lastLayers = drawing.layers;
  if (landing?.version === drawing.version) {
    const { ids } = landing;
    landing = null;
    reorderings += 1;
    landed = ids;
    followed.add(ids);
    select(ids);
  } else if (before.length > 0 && !isSameOrder(before, lastLayers)) {
    reorderings += 1;
    landed = [];
    amend("designing", { selected: refound(state.designing.selected, before, lastLayers) });
  }
});
