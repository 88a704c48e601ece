// Printing the list that a player is building.

/** @import {Deck} from "../../src/studio/page/replies.js" */
/** @import {Screen} from "../../src/studio/page/types.js" */
import { h, refill } from "../../src/studio/page/lib/dom.js";
import { problemList } from "../../src/studio/page/lib/notices.js";
import { settingsGroup } from "../../src/studio/page/print/panel.js";
import { amount, downloads, pages, paperOf, steps } from "../../src/studio/page/print/sheets.js";
import { BUILDER, layOut } from "../../src/studio/page/state/printing.js";
import { amend, state } from "../../src/studio/page/state/store.js";

/** @returns {Screen} */
export function proxies() {
  const paper = settingsGroup("paper");
  const more = settingsGroup("more");
  // A player has no calibrated printer here.
  const papers = paper.elements.filter((element) => element.dataset.flags !== "printer");
  const report = h("div", { class: "report" });
  const sheets = h("div", { class: "sheets" });
  const summary = h("div", { class: "aside summary-of-job", role: "status" });
  const footer = h("footer");
  const extras = h("details", {}, h("summary", {}, "More settings"), h("div", { class: "fields" }, more.elements));
  const panel = h("div", { class: "panel" }, h("div", { class: "fields" }, papers), summary, extras);
  const element = h(
    "section",
    { class: "printing" },
    h("div", { class: "scroller", tabindex: 0, role: "region", "aria-label": "The sheets" }, report, sheets),
    h("aside", { class: "side", "aria-label": "Print settings" }, panel, footer),
  );

  /** @param {Deck} deck */
  function render(deck) {
    if (state.printing.which !== BUILDER) return amend("printing", { which: BUILDER });
    paper.render(deck);
    more.render(deck);
    const isEmpty = !state.standing?.zones.some((zone) => zone.copies > 0);
    const { refusal, isBusy } = state.job;
    const job = isEmpty ? null : state.job.reply;
    refill(report, [isEmpty, refusal, job?.problems], () =>
      isEmpty
        ? h("p", { class: "empty" }, "Add some cards to your list, and they will be laid out here.")
        : problemList(job?.problems ?? refusal),
    );
    refill(summary, [job, isBusy], () => {
      if (!job) return isBusy ? "Laying out…" : "Nothing to print.";
      const lines = steps(job).map((step) => h("li", {}, step));
      return [h("b", {}, amount(job)), h("p", {}, paperOf(job)), h("ul", {}, lines)];
    });
    refill(sheets, job?.id ?? null, () => job && pages(job, () => {}));
    refill(footer, job?.id ?? null, () => job && downloads(job, `${deck.id}-list`, "job", layOut));
    sheets.classList.toggle("busy", isBusy);
  }

  return { element, render };
}
