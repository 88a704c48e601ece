// Starts the studio's own page, with an engine in this browser in place of `serve`.

import { button } from "../../src/studio/page/lib/controls.js";
import { place } from "../../src/studio/page/lib/place.js";
import { downloadDeck } from "../../src/studio/page/state/sharing.js";
import { carryTo } from "./carrier.js";
import { noteCopy, showCopies, showTrouble } from "./copies.js";
import { EngineLink } from "./engine.js";
import { isAllowed, rememberedFolders } from "./folders.js";
import { readNote, writeNote } from "./notes.js";
import { keepOffline } from "./offline.js";
import { shelf } from "./shelf.js";
import { showWork } from "./working.js";

const engine = new EngineLink(null);

/** Opens this tab's deck again after a reload. A new tab starts with the deck that was last opened in any. */
async function reopen() {
  const deck = readNote("sessionStorage", "deck") ?? readNote("localStorage", "deck");
  engine.deck = deck || null;
  if (!deck?.startsWith("/folders/")) return;
  const folder = (await rememberedFolders()).find(({ root }) => deck.startsWith(`${root}/`));
  // If the leave has lapsed, the first screen offers the folder, and a click there asks for it again.
  if (folder && (await isAllowed(folder, { mayAsk: false }))) engine.folder = folder;
}

function rememberOpenDeck() {
  /** @type {string | null} */
  let noted = null;
  engine.listeners.push({
    ondone({ deck }) {
      if ((deck ?? "") === noted) return;
      noted = deck ?? "";
      writeNote("sessionStorage", "deck", noted);
      writeNote("localStorage", "deck", noted);
    },
  });
}

place.promise = () => "It will be kept in this browser, and nothing is sent anywhere. You can download it at any time.";
place.naming = "You can change it later.";
place.where = () => "this browser.";
place.isStartedByHand = false;
place.copied = noteCopy;
place.ownDecks = (names) => shelf(engine, names);

document.querySelector(".unstarted")?.remove();
carryTo(engine);
rememberOpenDeck();
keepOffline(engine);
showWork(engine);
showTrouble(engine, () => button("Download the deck", () => downloadDeck()));
showCopies(engine);
await reopen();
await import("../../src/studio/page/main.js");
