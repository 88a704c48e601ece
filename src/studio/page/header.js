// The bar above every screen, and the banner that says what is wrong with the files or the server.

import { addressOf } from "./lib/api.js";
import { button, iconButton } from "./lib/controls.js";
import { fill, h, refill, set } from "./lib/dom.js";
import { icon } from "./lib/icons.js";
import { problemList } from "./lib/notices.js";
import { place } from "./lib/place.js";
import { renameDeck } from "./state/changing.js";
import { copyDeck } from "./state/decks.js";
import { nextRedo, nextUndo, redoLast, undoLast } from "./state/history.js";
import { downloadDeck } from "./state/sharing.js";
import { state } from "./state/store.js";

const TABS = {
  cards: "Cards",
  table: "Table",
  design: "Design",
  settings: "Settings",
  rules: "Rules",
  build: "Deck builder",
  print: "Print",
};

const name = h("h1");
const renamer = iconButton("pen", "Rename the deck", renameDeck);
const tabs = Object.entries(TABS).map(([route, label]) => h("a", { href: `#${route}` }, label));
const nav = h("nav", { "aria-label": "Screens" }, tabs);
const undoer = button([icon("undo"), "Undo"], undoLast, { class: "quiet", "data-repeats": true });
const redoer = iconButton("redo", "Redo", redoLast, { "data-repeats": true });
const copier = button("Make a copy to edit", () => state.view.deck && copyDeck(state.view.deck));
const zipper = iconButton("download", "Download the deck as a zip", () => downloadDeck());
const logo = h("img", { src: addressOf("page/icon.svg"), alt: "Other decks" });
const home = h("a", { href: "#start", class: "home", title: "Other decks" }, logo);

export const header = h(
  "header",
  {},
  h("div", { class: "row" }, home, name, renamer, zipper),
  nav,
  h("div", { class: "row" }, copier, undoer, redoer),
);
export const banner = h("div", { class: "banner", role: "alert" });

function bannerContents() {
  const { deck, failure } = state.view;
  if (!state.connected && place.isStartedByHand) {
    return [
      h("h2", {}, "The studio has stopped"),
      h("p", {}, "Start it again, and this page will carry on with nothing lost."),
    ];
  }
  if (failure.length === 0) return null;
  return [
    h("h2", {}, deck ? "The deck has an error, so these are the last good cards" : "The deck has an error"),
    problemList(failure),
  ];
}

export function renderHeader() {
  const { route, view, connected } = state;
  const { deck } = view;
  document.title = deck ? `${deck.name} – coverstock` : "coverstock";
  fill(name, deck?.name ?? "coverstock");
  renamer.hidden = !deck?.hasSettings;
  zipper.hidden = !deck || deck.builtIn;
  nav.hidden = !deck;
  const current = route === "calibrate" ? "print" : route.split("/")[0];
  for (const tab of tabs) set(tab, { "aria-current": tab.hash === `#${current}` ? "page" : null });
  const back = nextUndo();
  const forward = nextRedo();
  // Only a list can be changed in a built-in deck.
  const hidden = !deck || route === "start" || (deck.builtIn && !back && !forward);
  set(undoer, { hidden, disabled: !back, title: back && `Undo ${back.label}` });
  set(redoer, { hidden, disabled: !forward, title: forward ? `Redo ${forward.label}` : "Redo" });
  copier.hidden = !deck?.builtIn;
  refill(banner, [connected, view.failure, deck !== null], bannerContents);
}
