// Adding, renaming, retyping and removing fields.

/** @import {TableColumn} from "../replies.js" */
import { itemsOf } from "../cards/search.js";
import { labelled, menu, offer } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, askName } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { call, done, refresh } from "../state/deck.js";
import { state } from "../state/store.js";
import { amendTable, current, select } from "./cursor.js";
import { fieldName } from "./ranges.js";
import { afterSaving, followField } from "./saving.js";
import { headingOf, sheet } from "./sheet.js";

const KINDS = [
  ["anything", "Anything"],
  ["text", "Words"],
  ["integer", "A whole number"],
  ["number", "Any number"],
  ["choice", "One of a few choices"],
  ["boolean", "Yes or no"],
  ["list", "A list"],
];
/** Past this many, a field's values are not offered as its choices. */
const MOST_CHOICES = 40;

/** Gives whether the change was saved. @param {object} change @param {string} message @param {() => void} [then] */
async function save(change, message, then) {
  const saved = await afterSaving("That was not changed", async () => {
    await call("field", change);
    await refresh();
    then?.();
    done(message);
    return true;
  });
  return saved === true;
}

/** Each word and its number, from such as `X = 0, * = 1`. @param {string} typed */
function readStandIns(typed) {
  const entries = typed.split(",").filter((entry) => entry.trim() !== "");
  return entries.map((entry) => {
    const [word, ...number] = entry.split("=");
    return [word.trim(), number.join("=")];
  });
}

/** The controls for what a field holds. @param {string} chosen @param {string[]} known @param {[string, number][]} standIns */
function holdsControls(chosen, known, standIns = []) {
  const lines = h("textarea", { rows: 5, placeholder: "Fire\nWater\nEarth" }, known.join("\n"));
  const choices = labelled("The choices, one on each line", lines, { hidden: chosen !== "choice" });
  const isNumeric = (/** @type {string} */ kind) => ["integer", "number"].includes(kind);
  const written = standIns.map((entry) => entry.join(" = ")).join(", ");
  const words = h("input", { autocomplete: "off", placeholder: "such as X = 0", value: written });
  const wordsField = labelled("Words that count as numbers", words, { hidden: !isNumeric(chosen) });
  const kind = menu((value) => {
    choices.hidden = value !== "choice";
    wordsField.hidden = !isNumeric(value);
  });
  offer(kind, KINDS, chosen);
  function value() {
    const typed = lines.value.trim();
    const all = typed.split(typed.includes("\n") ? "\n" : ",").map((choice) => choice.trim());
    return { kind: kind.value, choices: [...new Set(all.filter(Boolean))], standIns: readStandIns(words.value) };
  }
  return { elements: [labelled("It holds", kind), choices, wordsField], kind, value };
}

export const addField = alone(async () => {
  const name = h("input", { autocomplete: "off", autofocus: true, placeholder: "such as Attack" });
  const holds = holdsControls("anything", []);
  const form = h("div", { class: "stack" }, labelled("Name", name), holds.elements);
  function goToIt() {
    const column = sheet().columns.findIndex(({ field }) => field === fieldName(name.value));
    select({ row: current().row, column });
  }
  // What is refused is shown again, so that it is not lost.
  while ((await ask("Add a field", form, ["Cancel", "Add"])) === "Add") {
    const change = { do: "add", heading: name.value, holds: holds.value() };
    if (await save(change, `Added the field ${name.value.trim()}.`, goToIt)) return;
  }
});

export const renameField = alone(async (/** @type {TableColumn} */ column) => {
  const { field } = column;
  const hint = "The deck's designs and rules will use the new name too.";
  /** @type {string | null} */
  let name = headingOf(column);
  for (;;) {
    name = await askName({ heading: `Rename ${headingOf(column)}`, name, hint, verb: "Rename" });
    if (name === null || name === headingOf(column)) return;
    const renamed = fieldName(name);
    const { order, widths } = state.table;
    function follow() {
      const place = current();
      followField(field, renamed);
      amendTable({
        order: order
          .filter((it) => it === field || it !== renamed)
          .flatMap((it) => (it === field ? [it, renamed] : it)),
        widths: field in widths ? { ...widths, [renamed]: widths[field] } : widths,
      });
      select({ row: place.row, column: sheet().columns.findIndex((it) => it.field === renamed) });
    }
    if (await save({ do: "rename", field, heading: name }, `Renamed ${headingOf(column)} to ${name.trim()}.`, follow))
      return;
  }
});

export const retypeField = alone(async (/** @type {TableColumn} */ column) => {
  const { field, kind, choices } = column;
  const used = [...new Set(state.view.deck?.cards.flatMap((card) => itemsOf(card, field)))];
  const known = choices.length > 0 || used.length > MOST_CHOICES ? choices : used;
  const holds = holdsControls(choices.length > 0 ? "choice" : (kind ?? "anything"), known, column.standIns);
  holds.kind.autofocus = true;
  const form = h("div", { class: "stack" }, holds.elements);
  while ((await ask(`What ${headingOf(column)} holds`, form, ["Cancel", "Change"])) === "Change") {
    if (await save({ do: "retype", field, holds: holds.value() }, `Changed what ${headingOf(column)} holds.`)) return;
  }
});

export const removeField = alone(async (/** @type {TableColumn} */ column) => {
  const { field } = column;
  await save({ do: "remove", field }, `Removed the field ${headingOf(column)}.`, () => followField(field, null));
});
