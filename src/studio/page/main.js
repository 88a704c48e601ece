// Starts the page, and draws the screen that the state calls for after every change to it.

/** @import {Editor} from "./editor/editor.js" */
/** @import {Screen} from "./types.js" */
import { gallery } from "./cards/gallery.js";
import { banner, header, renderHeader } from "./header.js";
import { fill, h, isCommand, isTyping, isWriting } from "./lib/dom.js";
import { clearToast, toasts } from "./lib/notices.js";
import { later, loadTheRest } from "./state/code.js";
import { follow } from "./state/deck.js";
import { isChanged, startDrafting } from "./state/draft.js";
import { redoLast, undoLast } from "./state/history.js";
import { isListChanged, startFollowingList } from "./state/list.js";
import { hasUnsavedWording, startRemembering } from "./state/memory.js";
import { startPrinting } from "./state/printing.js";
import { startRouting } from "./state/route.js";
import { state, subscribe } from "./state/store.js";

/** What makes each screen, once its code has come. @type {Record<string, (() => (() => Screen) | null) | undefined>} */
const SCREENS = {
  cards: () => gallery,
  table: later(async () => (await import("./table/table.js")).table),
  design: later(async () => (await import("./design/designer.js")).designer),
  settings: later(async () => (await import("./setup/setup.js")).settings),
  rules: later(async () => (await import("./rules/rules.js")).rules),
  build: later(async () => (await import("./builder/builder.js")).builder),
  print: later(async () => (await import("./print/print.js")).printing),
  calibrate: later(async () => (await import("./print/calibration.js")).calibration),
};
const editorCode = later(() => import("./editor/editor.js"));
const startCode = later(() => import("./start.js"));

/** Each is made when it is first shown. @type {Map<string, Screen>} */
const screens = new Map();
/** @type {Editor | null} */
let editor = null;

const main = h("main");
const app = h("div", { class: "app" }, header, main);
const frame = h("div", { class: "frame" }, app);
const mendIt = h("div", { class: "empty" }, h("p", {}, "Mend the file and save it. The cards will appear here."));

function renderEditor() {
  const { view, draft, form } = state;
  if (!view.deck || !draft || !form) {
    editor?.close();
    editor = null;
    app.inert = false;
    return;
  }
  if (!editor) {
    const code = editorCode();
    if (!code) return;
    editor = new code.Editor();
    frame.append(editor.element);
    clearToast();
    app.inert = true;
  }
  editor.render(view.deck, form);
}

function renderScreen() {
  const { deck, failure, revision } = state.view;
  const name = state.route.split("/")[0];
  const code = SCREENS[name];
  main.classList.toggle("stale", failure.length > 0);
  if (deck && code) {
    const make = code();
    if (!make) return fill(main);
    const screen = screens.get(name) ?? make();
    screens.set(name, screen);
    if (main.firstChild !== screen.element) fill(main, screen.element);
    screen.render(deck);
  } else if (failure.length > 0 && code) {
    fill(main, mendIt);
  } else if (revision >= 0 && !main.querySelector(".welcome")) {
    fill(main, startCode()?.welcome());
  }
}

function render() {
  renderHeader();
  renderEditor();
  // The editor covers the screen, and a keystroke should not wait for what cannot be seen.
  if (!editor) renderScreen();
  if (state.view.revision >= 0) loadTheRest();
}

/** @param {KeyboardEvent} event */
function press(event) {
  if (app.inert || event.defaultPrevented || isWriting(event)) return;
  const search = main.querySelector("input[type=search]");
  const isDeckCommand = isCommand(event) && state.route !== "start";
  const key = event.key.toLowerCase();
  const wantsRedo = key === "y" || (key === "z" && event.shiftKey);
  if (key === "/" && !isTyping(event) && search instanceof HTMLElement) search.focus();
  else if (isDeckCommand && wantsRedo) redoLast();
  else if (isDeckCommand && key === "z") undoLast();
  else return;
  event.preventDefault();
}

addEventListener("keydown", press);
// A picture that misses the editor would otherwise replace the page.
for (const type of ["dragover", "drop"]) {
  addEventListener(type, (event) => {
    if (!isTyping(event)) event.preventDefault();
  });
}
// Unsaved work outlasts a reload, but not the tab.
addEventListener("beforeunload", (event) => {
  if (isChanged() || isListChanged() || hasUnsavedWording() || editor?.hasStrokes()) event.preventDefault();
});

document.body.append(banner, frame, toasts);
startRemembering();
startDrafting(async () => (await editor?.leavePad()) ?? true);
startFollowingList();
startPrinting();
subscribe(render);
startRouting();
follow();
