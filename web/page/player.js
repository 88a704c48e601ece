// A published game's page: the studio's deck builder and printing, and the checking of lists, for that one game.

/** @import {Screen} from "../../src/studio/page/types.js" */
import { builder } from "../../src/studio/page/builder/builder.js";
import { button, iconButton } from "../../src/studio/page/lib/controls.js";
import { fill, h, isCommand, isTyping, refill, set } from "../../src/studio/page/lib/dom.js";
import { problemList, remedies, toasts } from "../../src/studio/page/lib/notices.js";
import { follow } from "../../src/studio/page/state/deck.js";
import { nextUndo, undoLast } from "../../src/studio/page/state/history.js";
import { isListChanged, startFollowingList } from "../../src/studio/page/state/list.js";
import { startRemembering } from "../../src/studio/page/state/memory.js";
import { startPrinting } from "../../src/studio/page/state/printing.js";
import { startRouting } from "../../src/studio/page/state/route.js";
import { state, subscribe, update } from "../../src/studio/page/state/store.js";
import { carryTo } from "./carrier.js";
import { showTrouble } from "./copies.js";
import { EngineLink } from "./engine.js";
import { followLinks, shareList } from "./links.js";
import { keepOffline } from "./offline.js";
import { organiser } from "./organiser.js";
import { proxies } from "./proxies.js";
import { showWork } from "./working.js";

/** @type {Record<string, {label: string, make: () => Screen}>} */
const SCREENS = {
  build: { label: "Build", make: builder },
  print: { label: "Print", make: proxies },
  check: { label: "Check lists", make: organiser },
};

/** Each is made when it is first shown. @type {Map<string, Screen>} */
const screens = new Map();

const tabs = Object.entries(SCREENS).map(([route, { label }]) => h("a", { href: `#${route}` }, label));
const name = h("h1", {}, h("a", { href: "../index.html" }, document.title));
const sharer = button("Share", shareList, { title: "Share this list as a link" });
const undoer = iconButton("undo", "Undo", undoLast, { "data-repeats": true });
const header = h(
  "header",
  {},
  name,
  h("nav", { "aria-label": "Screens" }, tabs),
  h("div", { class: "row" }, undoer, sharer),
);
const banner = h("div", { class: "banner", role: "alert" });
const main = h("main");

function render() {
  const { deck, failure } = state.view;
  const asked = location.hash.slice(1);
  const route = Object.hasOwn(SCREENS, asked) ? asked : "build";
  for (const tab of tabs) set(tab, { "aria-current": tab.hash === `#${route}` ? "page" : null });
  sharer.disabled = !state.standing?.zones.some((zone) => zone.copies > 0);
  undoer.disabled = !nextUndo();
  refill(banner, failure, () => problemList(failure));
  if (!deck) return;
  const screen = screens.get(route) ?? SCREENS[route].make();
  screens.set(route, screen);
  if (main.firstChild !== screen.element) fill(main, screen.element);
  screen.render(deck);
}

const { game = "", id = "" } = document.body.dataset;
const here = new URL(".", location.href);
const engine = new EngineLink({ address: new URL(game, here).href, id, database: `coverstock ${here.pathname}` });

// A player cannot change the game.
remedies.clear();
// A file that misses its target would otherwise replace the page.
for (const type of ["dragover", "drop"]) addEventListener(type, (event) => isTyping(event) || event.preventDefault());
addEventListener("keydown", (event) => isCommand(event) && event.key === "z" && !isTyping(event) && undoLast());
addEventListener("beforeunload", (event) => isListChanged() && event.preventDefault());

fill(document.body, banner, h("div", { class: "frame" }, h("div", { class: "app player" }, header, main)), toasts);
carryTo(engine);
keepOffline(engine);
showWork(engine);
showTrouble(engine, () => null);
startRemembering();
startFollowingList();
startPrinting();
followLinks();
subscribe(render);
startRouting();
addEventListener("hashchange", () => update({}));
follow();
