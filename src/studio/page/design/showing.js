// The settings for which cards show a layer.

/** @import {Layer} from "../replies.js" */
/** @import {Binding} from "./bound.js" */
/** @import {Condition} from "./expressions.js" */
import { h } from "../lib/dom.js";
import { state } from "../state/store.js";
import { choice, only, tick, together, typed, wide } from "./bound.js";
import { TESTS, conditionIn, conditionText } from "./expressions.js";
import { fieldLabel, isHidden, setting } from "./model.js";
import { isList, isNumeric, valuesOf } from "./values.js";

const BY_EXPRESSION = "/expression";
const MOST_VALUES = 200;

/** @type {Binding<string>} */
const expression = {
  read: (layer) => layer.values["data-if"] ?? "",
  write: (layer, text) => setting(layer, { "data-if": text.trim() || null }),
};

/** @param {Layer} layer */
function conditionOf(layer) {
  const condition = conditionIn(expression.read(layer));
  return state.design.reply?.fields.some((field) => field.name === condition?.field) ? condition : null;
}

/** @param {Layer} layer @param {Partial<Condition>} parts */
function amended(layer, parts) {
  const old = conditionOf(layer);
  if (!old) return [];
  return expression.write(
    layer,
    conditionText({ ...old, value: old.value || (valuesOf(old.field)[0] ?? ""), ...parts }),
  );
}

/** @param {Layer} layer */
function fields(layer) {
  const named = (state.design.reply?.fields ?? []).map(({ name }) => [name, fieldLabel(name)]);
  return [["", "Always"], ...named, ...(field.read(layer) === BY_EXPRESSION ? [[BY_EXPRESSION, "An expression"]] : [])];
}

/** @type {Binding<string>} */
const field = {
  read: (layer) => conditionOf(layer)?.field ?? (expression.read(layer) && BY_EXPRESSION),
  write(layer, name) {
    if (name === BY_EXPRESSION) return [];
    return expression.write(layer, name && conditionText({ field: name, test: "filled", value: "" }));
  },
};

/** Only the tests that make sense for the field, since comparing words with a number is an error. @param {Layer} layer */
function tests(layer) {
  const { field = "", test = "" } = conditionOf(layer) ?? {};
  const suited = ["filled", "empty", test, ...(isList(field) ? ["has"] : ["is", "other"])];
  if (isNumeric(field) && !isList(field)) suited.push("above", "below");
  return Object.entries(TESTS).flatMap(([name, { label }]) => (suited.includes(name) ? [[name, label]] : []));
}

/** @param {Layer} layer */
function values(layer) {
  const all = valuesOf(conditionOf(layer)?.field ?? "").slice(0, MOST_VALUES);
  return all.sort((a, b) => a.localeCompare(b, undefined, { numeric: true })).map((value) => [value, value]);
}

export function showing() {
  const test = choice("Test", tests, {
    read: (layer) => conditionOf(layer)?.test ?? "",
    write: (layer, name) => amended(layer, { test: /** @type {Condition["test"]} */ (name) }),
  });
  const value = choice("Value", values, {
    read: (layer) => conditionOf(layer)?.value ?? "",
    write: (layer, chosen) => amended(layer, { value: chosen }),
  });
  const takesValue = (/** @type {Layer} */ layer) => TESTS[conditionOf(layer)?.test ?? "filled"].form.includes("V");
  const written = typed("Condition", expression, { class: "code", spellcheck: "false" });
  const expressed = h("details", { class: "wide" }, h("summary", {}, "As an expression"), written.element);
  const controls = [
    wide(choice("Show only when", fields, field)),
    only((layer) => conditionOf(layer) !== null, test),
    only(takesValue, value),
    { ...written, element: expressed },
    tick("Hidden on every card", {
      read: isHidden,
      write: (layer, on) => setting(layer, { display: on ? "none" : null }),
    }),
    tick("Locked", {
      read: (layer) => layer.isLocked,
      write: (layer, locked) => ({ do: "lock", layer: layer.id, locked }),
    }),
  ];
  return together(controls, "Showing");
}
