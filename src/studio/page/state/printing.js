// What is to be printed or exported, and the server's layout of it.

/** @import {Job} from "../replies.js" */
/** @import {PickedCard} from "../types.js" */
import { download, fetchProgress, post, problemsOf, Refusal, refusal } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { attempt, clearToast, toast } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { counted, stem } from "../lib/words.js";
import { SETTINGS } from "../print/settings.js";
import { call, known, locate } from "./deck.js";
import { go } from "./route.js";
import { amend, keepAsking, state, update, watch } from "./store.js";

/** Choices of cards that are not a saved list. No file's name has a slash in it. */
export const BUILDER = "/builder";
export const PICKED = "/picked";
/** The most that the usual mail services take. */
const LARGE_PDF_BYTES = 25e6;
const PROGRESS_MS = 1000;

/** @param {string} key */
export function setting(key) {
  return state.printing.settings[key] ?? "";
}

/** @param {Record<string, string>} settings */
export function choose(settings) {
  amend("printing", { settings: { ...state.printing.settings, ...settings } });
}

/** Shows the Print screen with the list that is being built. */
export function printList() {
  choose({ what: "", where: "", changed: "" });
  amend("printing", { which: BUILDER });
  go("print");
}

/** The picked cards that are still in the deck, under their present identities. @returns {PickedCard[]} */
export function pickedCards() {
  return state.printing.picked.flatMap((pick) => {
    const card = locate(pick);
    return card ? [{ ...known(card), count: pick.count }] : [];
  });
}

/** The settings that apply to what is being made. One that is out of sight must not change the result. */
function settingsInUse() {
  const inUse = SETTINGS.filter(({ applies }) => applies(setting));
  return Object.fromEntries(inUse.map(({ key }) => [key, setting(key)]));
}

/** Which cards, and how the deck is read. A saved list is named, so that the server reads it as it is now. */
function selection() {
  const { which, vars } = state.printing;
  const { file, text } = state.list;
  const declared = state.view.deck?.vars.map(({ name }) => name) ?? [];
  return {
    picked: which === PICKED ? pickedCards() : null,
    list: which === BUILDER ? { name: stem(file?.name ?? "list"), text: text ?? "" } : null,
    savedList: which.startsWith("/") || which === "" ? null : which,
    where: setting("where"),
    changed: setting("changed") !== "",
    lang: setting("lang"),
    vars: Object.fromEntries(Object.entries(vars).filter(([name, text]) => text !== "" && declared.includes(name))),
  };
}

const isShown = () => state.route === "print" && state.view.deck !== null;

export const layOut = keepAsking(
  "job",
  () => (isShown() ? { ...settingsInUse(), ...selection(), blankFields: state.printing.blankFields } : null),
  (order) => call("print", order),
);

export const listBoxPictures = keepAsking(
  "boxPictures",
  () => (isShown() && setting("what") === "box" ? {} : null),
  () => call("box-pictures"),
);

const compare = keepAsking(
  "changes",
  () => (isShown() && setting("changed") ? selection() : null),
  (order) => call("changes", order),
);

keepAsking(
  "address",
  () => (isShown() && setting("kind") === "tts" && setting("home").trim() ? { home: setting("home") } : null),
  (question) => post("address", question),
);

export async function listOutputs() {
  const outputs = await post("outputs").catch((error) => void problemsOf(error));
  if (outputs) update({ outputs });
}

export function startPrinting() {
  watch(() => (["print", "calibrate"].includes(state.route) && state.connected ? state.route : null), listOutputs);
  // A pick follows its card through edits, so that it can still be found by what it says after a restart.
  watch(
    () => (state.view.deck && state.view.failure.length === 0 ? [state.view.deck.file, state.view.revision] : null),
    () => {
      const picked = state.printing.picked.map((pick) => ({ ...pick, ...known(locate(pick) ?? pick) }));
      if (JSON.stringify(picked) !== JSON.stringify(state.printing.picked)) amend("printing", { picked });
    },
  );
}

/** The names of the files that are being made. A second press on one is idle, but another file may be wanted too. */
const downloading = /** @type {Set<string>} */ (new Set());

/**
 * Downloads a file of the job in this part of the state. The server keeps only its last few jobs, and none over a
 * restart, so the sheets are laid out again if they have to be.
 * @param {"job" | "testSheet"} part
 * @param {() => Promise<void>} layOutAgain
 * @param {{route: (job: Job) => string, name: string}} file
 */
export async function downloadFrom(part, layOutAgain, { route, name }) {
  if (downloading.has(name)) return;
  downloading.add(name);
  const attempted = attempt("The file was not downloaded", async () => {
    const shown = state[part];
    const isKept = shown.reply && !shown.isBusy && (await post("job", { id: shown.reply.id })).isKept;
    if (!isKept) await layOutAgain();
    const { reply, refusal } = state[part];
    if (!reply) throw new Refusal(refusal);
    const bytes = await withProgress(download(route(reply), name));
    if (bytes > LARGE_PDF_BYTES && !reply.press) offerToShrink(bytes);
  });
  await attempted.finally(() => downloading.delete(name));
}

/** Says how far `work` has got, once it has taken long. @template T @param {Promise<T>} work @returns {Promise<T>} */
async function withProgress(work) {
  let isOver = false;
  let hasSpoken = false;
  const timer = setInterval(async () => {
    // If the studio has stopped, the work itself says so.
    const words = await fetchProgress().catch(() => "");
    if (isOver || words === "") return;
    hasSpoken = true;
    toast(words);
  }, PROGRESS_MS);
  try {
    return await work;
  } finally {
    isOver = true;
    clearInterval(timer);
    if (hasSpoken) clearToast();
  }
}

/** @param {number} bytes */
function offerToShrink(bytes) {
  const size = `That PDF is ${Math.ceil(bytes / 1e6)} MB, too large for most email and some home printers.`;
  if (setting("jpeg") !== "") {
    toast(`${size} To shrink it, lower the JPEG quality or print it in parts.`);
    return;
  }
  const shrink = () => {
    choose({ jpeg: "85", maxDpi: setting("maxDpi") || "300 dpi" });
    toast("Pictures will be stored as JPEG. Download the PDF again.");
  };
  toast(size, h("button", { type: "button", onclick: shrink }, "Make it smaller"));
}

export const markPrinted = alone(async () => {
  await attempt("The cards were not marked as printed", async () => {
    const { copies } = await call("printed", selection());
    await Promise.all([compare(), layOut()]);
    toast(`Marked ${counted(copies, "card")} as printed.`);
  });
});

/** Makes the export and downloads it. Gives what was made, unless it was refused. */
export function exportCards() {
  return attempt("The export was not made", async () => {
    if (setting("kind") === "tts" && !setting("home").trim()) {
      throw refusal("Tabletop Simulator has to be told where the pictures will be", "fill in where you will unpack it");
    }
    const made = await withProgress(
      call("export", { ...settingsInUse(), ...selection(), kind: setting("kind") || "png" }),
    );
    await download(`zip/${made.id}`, made.name);
    return made;
  });
}
