// A decklist as a link. The list is after the `#`, so it is never sent to the site's host.

import { h } from "../../src/studio/page/lib/dom.js";
import { ask, toast } from "../../src/studio/page/lib/notices.js";
import { alone } from "../../src/studio/page/lib/turns.js";
import { saveList } from "../../src/studio/page/state/filing.js";
import { isListChanged, openList, replaceText, settled } from "../../src/studio/page/state/list.js";
import { go } from "../../src/studio/page/state/route.js";
import { state, subscribe } from "../../src/studio/page/state/store.js";

const MARK = "#list=";
/** What follows the list, so that a link which was cut short is not taken for a shorter list. */
const END = "~end";

/** Base 64 with none of the signs that a chat program would end a link at. @param {string} text */
function encode(text) {
  const letters = Array.from(new TextEncoder().encode(text), (byte) => String.fromCharCode(byte));
  return btoa(letters.join("")).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") + END;
}

/** Gives `null` for what is not a whole list. @param {string} code */
function decode(code) {
  const whole = code.replace(/%7e/i, "~");
  if (!whole.endsWith(END)) return null;
  try {
    const letters = atob(whole.slice(0, -END.length).replaceAll("-", "+").replaceAll("_", "/"));
    return new TextDecoder("utf-8", { fatal: true }).decode(Uint8Array.from(letters, (letter) => letter.charCodeAt(0)));
  } catch {
    return null;
  }
}

export const shareList = alone(async () => {
  await settled();
  const link = new URL(MARK + encode(state.list.text ?? ""), location.href).href;
  const box = h("input", { value: link, readonly: true, "aria-label": "The link" });
  box.addEventListener("focus", () => box.select());
  const help = h("p", { class: "hint" }, "Whoever opens it gets this list as it is now.");
  if ((await ask("Share this list", [box, help], ["Close", "Copy the link"])) !== "Copy the link") return;
  try {
    await navigator.clipboard.writeText(link);
    toast("Copied the link.");
  } catch {
    await ask("The browser would not copy; select the link instead", box, ["Close"]);
  }
});

/** Opens a list as a new one, having asked about the one in hand. @param {string} text */
export async function openText(text) {
  await settled();
  if (text !== state.list.text && isListChanged()) {
    const answer = await ask("Save your own list first?", null, ["Cancel", "Discard", "Save"]);
    if (answer !== "Discard" && !(answer === "Save" && (await saveList()))) return;
  }
  await openList("");
  await replaceText(text);
  go("build");
}

/** Opens the list in the page's address, now and whenever another link is followed. */
export function followLinks() {
  /** The list that waits for the game to load. @type {string | null} */
  let waiting = null;
  function look() {
    if (location.hash.startsWith(MARK)) waiting = location.hash.slice(MARK.length);
    // A reload must not put the list back over what has been done to it since.
    if (!["#build", "#print", "#check"].includes(location.hash)) history.replaceState(null, "", "#build");
  }
  subscribe(() => {
    if (waiting === null || !state.view.deck) return;
    const text = decode(waiting);
    waiting = null;
    if (text === null) ask("This link is damaged", h("p", {}, "Part of it is missing. Ask for it again."), ["OK"]);
    else openText(text);
  });
  look();
  addEventListener("hashchange", look);
}
