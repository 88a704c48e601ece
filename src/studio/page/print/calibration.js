// The guided page that measures a printer.

/** @import {Calibration, Screen} from "../types.js" */
import { post } from "../lib/api.js";
import { button, labelled, menu, noteFor, offer, show, textBox } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { ask, attempt, problemList } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { sentence } from "../lib/words.js";
import { choose, listOutputs, setting } from "../state/printing.js";
import { go } from "../state/route.js";
import { amend, keepAsking, state } from "../state/store.js";
import { PAPERS, TWO_SIDED } from "./settings.js";
import { downloads, steps } from "./sheets.js";

const SCALES = ["A", "B", "C", "D"];
const RINGS = [
  ["long-edge", "long-edge"],
  ["short-edge", "short-edge"],
];
const SIDES = [
  ["", "The other side up"],
  ["same", "The same side up"],
];
/** Anything less, in millimetres or degrees, would be shown as zero. */
const LEAST = 0.005;
const BY_HAND =
  "Print the front at actual size, and notice which side is up as it comes out. Put it back as you always will, and print the back.";

/** What the test sheet is printed with. A saved printer is checked as it was measured. */
function sheetChoices() {
  const { printer, duplex } = state.calibration;
  return printer ? { printer } : { paper: setting("paper"), duplex };
}

const layOut = keepAsking(
  "testSheet",
  () => (state.route === "calibrate" ? { what: "calibration", ...sheetChoices() } : null),
  (order) => post("print", order),
);

/** The ring that the user chose, or else the one that the sheet was made for. */
function ring() {
  return state.calibration.flip || (state.testSheet.reply?.flip ?? "long-edge");
}

function asksForSide() {
  return state.testSheet.reply?.duplex === "manual" && !state.calibration.printer;
}

/** @param {boolean} replace Whether another printer of this name may be replaced. @returns {Promise<void>} */
async function send(replace) {
  const { name, readings, side } = state.calibration;
  const measured = {
    sheet: sheetChoices(),
    name,
    readings,
    flip: ring(),
    replace,
    reversed: asksForSide() ? side === "same" : null,
  };
  const reply = await attempt("The printer was not saved", () => post("printer", measured));
  if (!reply) return;
  if ("objections" in reply) return amend("calibration", { objections: reply.objections, saved: null });
  if ("exists" in reply) {
    const why = h("p", {}, "A printer with this name is saved already.");
    if ((await ask(`Replace ${name}?`, why, ["Cancel", "Replace"])) === "Replace") await send(true);
    return;
  }
  // These readings are in the profile now, and would be added to it again if they stayed.
  amend("calibration", { readings: SCALES.map(() => ""), objections: [] });
  await Promise.all([listOutputs(), layOut()]);
  // This is said last, since a press before the end would be taken for a double click.
  amend("calibration", { saved: reply });
}

/** @param {NonNullable<Calibration["saved"]>} saved */
function result({ name, shift: [right, down], skew }) {
  /** @param {number} by @param {string} unit @param {string} less @param {string} more */
  const moved = (by, unit, less, more) =>
    Math.abs(by) >= LEAST && `${Number(Math.abs(by).toFixed(2))}${unit} ${by < 0 ? less : more}`;
  const moves = [
    moved(right, " mm", "left", "right"),
    moved(down, " mm", "up", "down"),
    moved(skew, "°", "anticlockwise", "clockwise"),
  ].filter(Boolean);
  function use() {
    choose({ printer: name, paper: "", duplex: "" });
    go("print");
  }
  return [
    h(
      "p",
      { class: "aside" },
      `Saved ${name}. Its backs ${moves.length > 0 ? `will move ${moves.join(", ")}` : "need no moving"}.`,
    ),
    h("div", { class: "row" }, button("Print cards with it", use)),
  ];
}

/** A box for one scale. It is not a number box, which would hide a slip such as `8-` from us. @param {number} at */
function scale(at) {
  function read(/** @type {string} */ text) {
    const { readings, objections } = state.calibration;
    amend("calibration", {
      readings: readings.with(at, text),
      objections: objections.map((each, index) => (index === at ? null : each)),
    });
  }
  const input = textBox(read, { placeholder: "0" });
  const element = labelled(`Scale ${SCALES[at]}`, input);
  const note = noteFor(input);
  element.append(note);
  function render() {
    const objection = state.calibration.objections[at];
    show(input, state.calibration.readings[at]);
    fill(note, objection && sentence(objection));
    set(input, { "aria-invalid": Boolean(objection) });
  }
  return { input, element, render };
}

/** @param {string} heading @param {HTMLElement[]} body */
function step(heading, ...body) {
  return h("li", {}, h("h3", {}, heading), body);
}

/** @returns {Screen} */
export function calibration() {
  const printer = menu((chosen) => amend("calibration", { printer: chosen, name: chosen, flip: "", saved: null }));
  const paper = menu((chosen) => choose({ paper: chosen }));
  const duplex = menu((chosen) => amend("calibration", { duplex: chosen }));
  const sheet = h("div", { class: "stack" });
  const scales = SCALES.map((_, at) => scale(at));
  const flip = menu((chosen) => amend("calibration", { flip: chosen }));
  const side = menu((chosen) => amend("calibration", { side: chosen }));
  const sideField = labelled("It went back in with", side);
  const name = textBox((text) => amend("calibration", { name: text }), { placeholder: "Study laser" });
  const outcome = h("div", { class: "stack", role: "status" });

  const save = alone(async () => {
    if (!state.calibration.name.trim()) return name.focus();
    await send(false);
    scales.find((_, at) => state.calibration.objections[at])?.input.focus();
  });

  const fields = (/** @type {HTMLElement[]} */ ...parts) => h("div", { class: "fields" }, parts);
  const howToRead =
    "Behind each scale is a triangle. From 0, go the way that it has moved, to the first line that lies exactly on a line behind it. The sheet has an example.";
  const allSteps = [
    step(
      "Print the test sheet",
      fields(labelled("Printer", printer), labelled("Paper", paper), labelled("Sides", duplex)),
      sheet,
    ),
    step(
      "Hold it to the light, front towards you",
      h("p", {}, howToRead),
      fields(...scales.map(({ element }) => element), labelled("The ring with the dot", flip), sideField),
    ),
    step(
      "Save the printer",
      h("p", {}, "This takes the place of the command at the foot of the sheet."),
      fields(labelled("Name", name)),
      h("div", { class: "row" }, button("Save printer", save, { class: "primary" })),
      outcome,
    ),
  ];
  const why =
    "Most printers put the second side a little off. One sheet measures by how much, and every deck is then corrected.";
  const page = h(
    "div",
    {},
    h("h2", {}, "Make the backs meet the fronts"),
    h("p", { class: "hint" }, why),
    h("ol", { class: "steps" }, allSteps),
  );

  function render() {
    const { calibration: chosen, testSheet, outputs } = state;
    const checks = outputs.printers.map((saved) => [saved, `Check ${saved}`]);
    offer(printer, [["", "A new printer"], ...checks], chosen.printer);
    offer(paper, PAPERS, setting("paper")).disabled = chosen.printer !== "";
    offer(duplex, TWO_SIDED, chosen.duplex).disabled = chosen.printer !== "";
    refill(sheet, [testSheet.reply, testSheet.refusal], () => {
      const job = testSheet.reply;
      if (!job) return problemList(testSheet.refusal);
      const how = job.duplex === "manual" ? BY_HAND : steps(job).join(" ");
      return [
        h("p", {}, `${how} The sheet is ${job.paper}.`),
        h("div", { class: "row" }, downloads(job, "calibration", "testSheet", layOut)),
      ];
    });
    for (const each of scales) each.render();
    offer(flip, RINGS, ring());
    offer(side, SIDES, chosen.side);
    sideField.hidden = !asksForSide();
    show(name, chosen.name);
    refill(outcome, chosen.saved, () => chosen.saved && result(chosen.saved));
  }

  return { element: h("section", { class: "page" }, page), render };
}
