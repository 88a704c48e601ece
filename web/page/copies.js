// Which decks have a copy outside the browser, and the strip that says so.

/** @import {Trouble} from "../messages.js" */
/** @import {EngineLink} from "./engine.js" */
import { button } from "../../src/studio/page/lib/controls.js";
import { h, refill } from "../../src/studio/page/lib/dom.js";
import { downloadDeck } from "../../src/studio/page/state/sharing.js";
import { state, subscribe, update } from "../../src/studio/page/state/store.js";
import { readNote, writeNote } from "./notes.js";

/** Where the engine has the decks that the browser stores. */
export const DECKS = "/decks/";

/** @type {Record<Trouble, string[]>} */
const TROUBLES = {
  full: ["The storage is full", "Download the deck, then make room by deleting another."],
  refused: ["The browser will not store your changes", "Download the deck to keep them."],
  clash: ["The deck was changed elsewhere while this tab could not save", "Download this version to keep it."],
};

/** The folder of the stored deck that has this file, if one does. @param {string | null | undefined} path */
function folderOf(path) {
  return path?.startsWith(DECKS) ? path.split("/", 3).join("/") : null;
}

/** @param {string} folder */
export function hasCopy(folder) {
  return readNote("localStorage", `copied ${folder}`) !== null;
}

/** @param {string} folder */
export function noteCopy(folder) {
  writeNote("localStorage", `copied ${folder}`, "yes");
  update({});
}

/** Says when changes are only in memory, and asks before the tab is closed on them. @param {EngineLink} engine @param {() => Node | null} wayOut */
export function showTrouble(engine, wayOut) {
  const notice = h("div", { class: "notice", role: "alert" });
  document.body.prepend(notice);
  engine.listeners.push({
    ondone: ({ trouble }) =>
      refill(notice, trouble, () => {
        if (!trouble) return null;
        const [heading, advice] = TROUBLES[trouble];
        const out = wayOut();
        return [
          h("div", {}, h("b", {}, heading), h("p", {}, "Your latest changes are only in this tab. ", out && advice)),
          out,
        ];
      }),
  });
  addEventListener("beforeunload", (event) => engine.unsaved.length > 0 && event.preventDefault());
}

/** @param {EngineLink} engine */
export function showCopies(engine) {
  const strip = h("div", { class: "copies-note", role: "note" });
  document.body.append(strip);
  /** Whether the browser has promised not to clear the storage by itself. `null` until it has been asked. @type {boolean | null} */
  let isLasting = null;

  function render() {
    const folder = state.route === "start" ? null : folderOf(state.view.deck?.file);
    const isCopied = folder !== null && hasCopy(folder);
    refill(strip, [folder, isCopied, isLasting], () => {
      if (!folder) return null;
      if (isCopied) return "Saved in this browser. Your last zip has every change.";
      const risk = isLasting === false ? ", which may clear it when space is short" : "";
      return [`Saved only in this browser${risk}.`, button("Download a copy", () => downloadDeck())];
    });
  }

  async function askToLast() {
    isLasting = false;
    isLasting = (await navigator.storage?.persist?.().catch(() => false)) ?? false;
    render();
  }

  engine.listeners.push({
    ondone({ written }) {
      const folders = new Set(written.map(folderOf).filter((folder) => folder !== null));
      for (const folder of folders) writeNote("localStorage", `copied ${folder}`, null);
      if (folders.size === 0) return;
      if (isLasting === null) askToLast();
      render();
    },
  });
  subscribe(render);
  addEventListener("storage", render);
}
