// The Print screen: the sheets as they will print, and the PDF or export of them.

/** @import {Deck, Job} from "../replies.js" */
/** @import {Screen} from "../types.js" */
import { button, labelled, menu, offer } from "../lib/controls.js";
import { fill, h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ask, problemList } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { counted, sentence, stem } from "../lib/words.js";
import { locate } from "../state/deck.js";
import { BUILDER, PICKED, exportCards, layOut, markPrinted, pickedCards, setting } from "../state/printing.js";
import { publish } from "../state/sharing.js";
import { amend, state, update } from "../state/store.js";
import { changeList } from "./changes.js";
import { blankKinds, settingsGroup, tickBox, varsPanel } from "./panel.js";
import { openPicker } from "./picker.js";
import { amount, downloads, pages, paperOf, steps } from "./sheets.js";

const FOLDING =
  "Stack them in order with page 1 underneath, facing down. Fold the stack in half, and staple it on the fold.";

/** @param {Deck} deck */
function selections(deck) {
  const { which } = state.printing;
  const isBuilding = which === BUILDER || state.standing?.zones.some((zone) => zone.copies > 0);
  // A list that has gone stays in the menu, so that the whole deck is never printed in its place unasked.
  const lists = new Set([...deck.lists, ...(which && !which.startsWith("/") ? [which] : [])]);
  return [
    ["", "The whole deck"],
    [PICKED, "Pick cards…"],
    ...(isBuilding ? [[BUILDER, "The list being built"]] : []),
    ...[...lists].map((name) => [name, `List: ${stem(name)}`]),
  ];
}

/** The chosen cards, in words. */
function selectionInWords() {
  const { which } = state.printing;
  /** @type {Record<string, string | undefined>} */
  const named = {
    "": "the whole deck",
    [PICKED]: `the ${counted(pickedCards().length, "card")} that you picked`,
    [BUILDER]: "the list being built",
  };
  const where = setting("where").trim() && `, where ${setting("where").trim()}`;
  return `${named[which] ?? `the list ${stem(which)}`}${where}${setting("changed") && ", and only what has changed"}`;
}

/** What the downloads' names start with. @param {Deck} deck */
function fileName(deck) {
  const { which } = state.printing;
  const list = which === BUILDER ? (state.list.file?.name ?? "list") : which !== PICKED && which;
  const hasCards = ["", "box"].includes(setting("what"));
  return [deck.id, hasCards && list && stem(list), setting("what")].filter(Boolean).join("-");
}

/** Says which picked cards have left the deck, and so will not be printed. */
function lostPicks() {
  const { which, picked } = state.printing;
  return which === PICKED ? picked.filter((pick) => !locate(pick)).map(({ label }) => label) : [];
}

/** @param {Job} job */
function summaryOf(job) {
  const forPress = job.press ? [`It is written as ${job.press}. Colours here are shown as on a screen.`] : [];
  const folding = setting("what") === "rules" && setting("booklet") ? [FOLDING] : [];
  const lines = [...steps(job), ...folding, ...forPress].map((step) => h("li", {}, step));
  return [h("b", {}, amount(job)), h("p", {}, paperOf(job)), h(job.duplex === "manual" ? "ol" : "ul", {}, lines)];
}

/** @returns {Screen} */
export function printing() {
  const groups = {
    main: settingsGroup("main"),
    paper: settingsGroup("paper"),
    more: settingsGroup("more"),
    export: settingsGroup("export"),
  };
  const vars = varsPanel();
  const kinds = blankKinds();
  const changed = tickBox("changed", "Only what has changed since it was printed", "changed");
  // Whatever comes of picking, the menu is drawn again from the state.
  const which = menu((value) =>
    value === PICKED ? openPicker().then(() => update({})) : amend("printing", { which: value }),
  );
  const repicker = button("Pick again", openPicker);
  const whichField = labelled("Which cards", which, { class: "field wide", "data-flags": "decklist only" });
  whichField.append(repicker);
  const calibrator = h("a", { href: "#calibrate", class: "link wide" }, "Backs off centre? Calibrate your printer");
  const summary = h("div", { class: "aside summary-of-job", role: "status" });
  const marker = button("Mark as printed", markPrinted);
  const address = h("div", { class: "wide", "aria-live": "polite" });
  const exported = h("p", { class: "hint wide" });
  const exporter = button([icon("download"), "Export"], alone(runExport));
  const differences = h("div", { class: "report" });
  const report = h("div", { class: "report" });
  const sheets = h("div", { class: "sheets" });
  const footer = h("footer");
  const fields = (/** @type {(HTMLElement | HTMLElement[])[]} */ ...parts) => h("div", { class: "fields" }, ...parts);
  const panel = h(
    "div",
    { class: "panel" },
    fields(groups.main.elements, kinds.element, whichField, changed.element, groups.paper.elements, calibrator),
    h("details", {}, h("summary", {}, "More settings"), fields(groups.more.elements)),
    vars.element,
    summary,
    marker,
    h("h3", {}, "Export for another tool"),
    fields(groups.export.elements, address, exported, exporter),
    h("h3", {}, "Publish for players"),
    h("p", { class: "hint" }, "A site with your cards, your rules and a deck builder, for any web host."),
    button([icon("download"), "Publish"], publish),
  );
  const element = h(
    "section",
    { class: "printing" },
    h(
      "div",
      { class: "scroller", tabindex: 0, role: "region", "aria-label": "The sheets" },
      differences,
      report,
      sheets,
    ),
    h("aside", { class: "side", "aria-label": "Print settings" }, panel, footer),
  );

  async function runExport() {
    exporter.disabled = true;
    const made = await exportCards().finally(() => (exporter.disabled = false));
    if (!made) return;
    const advice = made.advice ? h("p", { class: "aside" }, sentence(made.advice)) : null;
    await ask(
      `Downloaded ${made.name}`,
      [h("p", {}, sentence(made.summary)), advice, problemList(made.problems)],
      ["OK"],
    );
  }

  /** The job that was last laid out again because a page of it was lost. Once is enough. */
  let lostJob = "";

  /** @param {Deck} deck */
  function renderJob(deck) {
    const { reply: job, refusal, isBusy } = state.job;
    const isComparing = setting("what") === "" && setting("changed") !== "";
    const comparison = isComparing ? state.changes.reply : null;
    refill(differences, comparison, () => comparison && changeList(comparison));
    // With nothing to print, the comparison has said why.
    const isExplained = comparison !== null && comparison.print === 0;
    const lost = lostPicks();
    refill(report, [job?.problems, refusal, isExplained, lost], () => [
      lost.length > 0 &&
        h("p", { class: "problem warning" }, `No longer in the deck, and so left out: ${lost.join(", ")}.`),
      refusal.length > 0 && !isExplained && [h("h2", {}, "This cannot be printed yet"), problemList(refusal)],
      job && problemList(job.problems),
    ]);
    refill(summary, [job, isBusy && !job], () => (job ? summaryOf(job) : isBusy ? "Laying out…" : "Nothing to print."));
    function recover() {
      if (!job || lostJob === job.id || !state.connected) return;
      lostJob = job.id;
      layOut();
    }
    refill(sheets, job?.id ?? null, () => job && pages(job, recover));
    refill(footer, [job?.documents.length, job?.cutPaths, job?.id, fileName(deck)], () =>
      job
        ? downloads(job, fileName(deck), "job", layOut)
        : button("Download PDF", () => {}, { class: "primary", disabled: true }),
    );
    sheets.classList.toggle("busy", isBusy);
    marker.hidden = setting("what") !== "";
    marker.disabled = isComparing && comparison?.isMarked === true && comparison.changes.length === 0;
  }

  function renderAddress() {
    const { reply, refusal } = state.address;
    address.hidden = setting("kind") !== "tts" || setting("home").trim() === "";
    refill(address, [reply, refusal], () => [
      reply && h("p", { class: "hint" }, "The game will look for the pictures in ", h("code", {}, reply.url)),
      problemList(refusal, { places: false }),
    ]);
  }

  /** @param {Deck} deck */
  function render(deck) {
    for (const part of [...Object.values(groups), vars, kinds, changed]) part.render(deck);
    if (!document.querySelector(".picker")) offer(which, selections(deck), state.printing.which);
    whichField.hidden = !["", "box"].includes(setting("what"));
    changed.element.hidden = setting("what") !== "";
    repicker.hidden = state.printing.which !== PICKED;
    fill(exported, `It holds ${selectionInWords()}.`);
    renderJob(deck);
    renderAddress();
  }

  return { element, render };
}
