// Shows long work, with a way to cancel it, and says when the engine had to be started again.

/** @import {Failure, Order} from "../messages.js" */
/** @import {EngineLink} from "./engine.js" */
import { button } from "../../src/studio/page/lib/controls.js";
import { fill, h, set } from "../../src/studio/page/lib/dom.js";
import { problemList } from "../../src/studio/page/lib/notices.js";
import { explained } from "./engine.js";

/** Work that is quicker than this is not worth a word. */
const QUIET_MS = 700;

/** @type {Record<string, string | undefined>} */
const TASKS = {
  print: "Laying out the sheets",
  pdf: "Making the PDF",
  export: "Exporting",
  fix: "Looking for a legal list",
  pack: "Zipping the deck",
  unpack: "Unpacking the deck",
  "from-link": "Fetching the sheet",
  "sheet-refresh": "Fetching the sheet",
  cards: "Reading the cards",
};

/** @param {Order} order */
function taskOf(order) {
  if (order.do === "start") return "Loading the studio";
  return (order.do === "answer" && TASKS[order.address.split(/[/?]/)[0]]) || "Working";
}

/** @param {EngineLink} engine */
export function showWork(engine) {
  const label = h("span");
  const bar = h("progress", { "aria-label": "Progress" });
  const canceller = button("Cancel", () => engine.cancel());
  const panel = h("div", { class: "working", role: "status", hidden: true }, label, bar, canceller);
  const notice = h("div", { class: "notice", role: "alert" });
  document.body.prepend(notice);
  document.body.append(panel);
  let task = "";
  let timer = 0;

  /** @param {Failure} failure @param {Order} order */
  function report(failure, order) {
    const problems = problemList(explained(failure).problems);
    if (order.do === "start") return fill(notice, h("div", {}, h("b", {}, "The studio cannot start"), problems));
    const heading = h("b", {}, "The studio had to start again. Your work is safe.");
    fill(
      notice,
      h("div", {}, heading, problems),
      button("Dismiss", () => fill(notice)),
    );
  }

  let couldNotStart = false;
  engine.listeners.push({
    onbusy(order) {
      clearTimeout(timer);
      panel.hidden = true;
      if (!order) return;
      task = taskOf(order);
      fill(label, `${task}…`);
      set(bar, { value: null });
      canceller.hidden = order.do === "start";
      timer = setTimeout(() => (panel.hidden = false), QUIET_MS);
    },
    onprogress(progress) {
      const isCounting = progress !== null && progress.done < progress.total - 1;
      fill(label, `${isCounting ? progress.task : progress ? task : "Saving"}…`);
      set(bar, isCounting ? { value: progress.done, max: progress.total } : { value: null });
      canceller.hidden ||= progress === null;
    },
    onstopped(failure, order) {
      couldNotStart = order.do === "start";
      if (failure) report(failure, order);
    },
    ondone() {
      if (couldNotStart) fill(notice);
      couldNotStart = false;
    },
  });
}
