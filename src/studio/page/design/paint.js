// The settings for a layer's colours, which may follow a field.

/** @import {Layer} from "../replies.js" */
/** @import {Binding, Control, Preview} from "./bound.js" */
import { fill, h } from "../lib/dom.js";
import { state } from "../state/store.js";
import { choice, colour, measure, only, together, typed, wide } from "./bound.js";
import { fieldIn, reference, schemeIn, schemeText } from "./expressions.js";
import { childrenOf, fieldLabel, fixing, inherited, isCode, isGroup, isPicture, isText } from "./model.js";
import { pipOf, setting, written } from "./model.js";
import { onCard } from "./placement.js";
import { unitOf } from "./space.js";
import { valuesOf } from "./values.js";

/** A field with more values than this is no kind of card. */
const MOST_COLOURS = 24;
const FIRST_COLOURS = ["#c4432b", "#3f8a8c", "#e6ac3a", "#5b8c3e", "#7b5aa6", "#3d6fb5", "#b5588a", "#7a6a58"];
const BY_EXPRESSION = "/expression";

/** The property that is a layer's main colour. An icon takes `color`. @param {Layer} layer */
function mainColour(layer) {
  if (isPicture(layer) || pipOf(layer)) return "color";
  return layer.tag === "line" ? "stroke" : "fill";
}

/** @param {Layer} layer */
function expressionOf(layer) {
  return layer.values[`data-set-${mainColour(layer)}`] ?? "";
}

/** @param {Layer} layer @param {string} expression */
function following(layer, expression) {
  return setting(layer, { [`data-set-${mainColour(layer)}`]: expression.trim() || null });
}

/** @param {string} field */
function holdsColours(field) {
  const values = valuesOf(field);
  return (
    /colou?r/.test(field) &&
    values.length > 0 &&
    values.every((value) => CSS.supports("color", value.replace(/^(?=[0-9a-f]{6}$)/i, "#")))
  );
}

/** @param {Layer} layer */
function sources(layer) {
  const suits = (/** @type {string} */ name) =>
    holdsColours(name) || (valuesOf(name).length > 0 && valuesOf(name).length <= MOST_COLOURS);
  const isKind = (/** @type {{role: string}} */ { role }) => !["text", "flavour", "art"].includes(role);
  const names = (state.design.reply?.fields ?? []).filter(isKind).map((field) => field.name);
  const fields = names.filter(suits).map((name) => [name, fieldLabel(name)]);
  const own = source.read(layer) === BY_EXPRESSION ? [[BY_EXPRESSION, "An expression"]] : [];
  return [["", "Nothing"], ...fields, ...own];
}

/** @type {Binding<string>} */
const source = {
  read(layer) {
    const expression = expressionOf(layer);
    const field = schemeIn(expression)?.field ?? fieldIn(expression);
    if (state.design.reply?.fields.some(({ name }) => name === field)) return field ?? "";
    return expression && BY_EXPRESSION;
  },
  write(layer, field) {
    if (field === BY_EXPRESSION) return [];
    if (field === "") return following(layer, "");
    if (holdsColours(field)) return following(layer, reference(field));
    const colours = new Map(
      valuesOf(field).map((value, index) => [value, FIRST_COLOURS[index % FIRST_COLOURS.length]]),
    );
    return following(layer, schemeText({ field, colours }));
  },
};

/** A colour for each value of the field that the layer follows. @param {Preview} preview @returns {Control} */
function scheme(preview) {
  const element = h("div", { class: "contents" });
  /** @type {Control[]} */
  let controls = [];
  let madeFor = "";
  /** @param {string} value @returns {Binding<string>} */
  const colourFor = (value) => ({
    read: (layer) => schemeIn(expressionOf(layer))?.colours.get(value) ?? "none",
    write(layer, chosen) {
      const found = schemeIn(expressionOf(layer));
      found?.colours.set(value, chosen);
      return found ? following(layer, schemeText(found)) : [];
    },
  });
  return {
    element,
    render(layer) {
      const found = schemeIn(expressionOf(layer));
      const values = found
        ? [...new Set([...found.colours.keys(), ...valuesOf(found.field)])].slice(0, MOST_COLOURS)
        : [];
      if (JSON.stringify(values) !== madeFor) {
        madeFor = JSON.stringify(values);
        controls = values.map((value) => colour(value, colourFor(value), preview));
        fill(
          element,
          controls.map((control) => control.element),
        );
      }
      for (const control of controls) control.render(layer);
    },
  };
}

/** @type {Binding<string>} */
const main = {
  read: (layer) => inherited(layer, mainColour(layer)) ?? "#000000",
  write(layer, value) {
    const values = { [mainColour(layer)]: value };
    // In a scheme, this is the colour of the cards that it leaves out. Any other expression would hide the change.
    return schemeIn(expressionOf(layer)) ? setting(layer, values) : fixing(layer, values);
  },
};

/** @param {Layer} layer */
function hasOutline(layer) {
  return (inherited(layer, "stroke") ?? "none") !== "none";
}

/** An outline goes behind letters, which it would otherwise thin. @param {Layer} layer */
function behindLetters(layer) {
  return isText(layer) ? [setting(layer, { "paint-order": "stroke", "stroke-linejoin": "round" })] : [];
}

/** @type {Binding<string>} */
const outline = {
  read: (layer) => inherited(layer, "stroke") ?? "none",
  write(layer, value) {
    if (value === "none" || hasOutline(layer)) return fixing(layer, { stroke: value });
    return [fixing(layer, { stroke: value, "stroke-width": written(0.4 / unitOf(layer)) }), ...behindLetters(layer)];
  },
};

/** @type {Binding<number>} */
const thickness = {
  read: (layer) => onCard(layer, inherited(layer, "stroke-width") ?? "1"),
  write: (layer, mm) => fixing(layer, { "stroke-width": written(mm / unitOf(layer)) }),
};

/** @type {Binding<number>} */
const opacity = {
  read: (layer) => 100 * parseFloat(layer.values.opacity ?? "1"),
  write: (layer, percent) => fixing(layer, { opacity: percent === 100 ? null : written(percent / 100) }),
};

/** Whether a colour on it would show. A photograph has its own, as may all that a group holds. @param {Layer} layer @returns {boolean} */
function takesColour(layer) {
  if (isCode(layer)) return false;
  if (isPicture(layer)) {
    const field = fieldIn(layer.values["data-set-href"] ?? "");
    const paths = field ? valuesOf(field) : [layer.values.href ?? ""];
    return paths.some((path) => !/\.(png|jpe?g|webp)$/i.test(path));
  }
  const inherits = (/** @type {Layer} */ inner) => !("fill" in inner.values) && !isPicture(inner) && takesColour(inner);
  return !isGroup(layer) || pipOf(layer) !== undefined || childrenOf(layer.id).some(inherits);
}

/** @param {Preview} preview */
export function paint(preview) {
  const expression = typed(
    "Colour expression",
    { read: expressionOf, write: following },
    { class: "code", spellcheck: "false" },
  );
  const expressed = h("details", { class: "wide" }, h("summary", {}, "As an expression"), expression.element);
  const controls = [
    only(takesColour, colour("Colour", main, preview)),
    measure("Opacity", "%", opacity, { min: 0, max: 100 }),
    only((layer) => mainColour(layer) === "fill" && takesColour(layer), colour("Outline", outline, preview)),
    only(
      (layer) => mainColour(layer) !== "color" && hasOutline(layer),
      measure("Thickness", "mm", thickness, { min: 0 }),
    ),
    only(
      takesColour,
      together([wide(choice("Colour by", sources, source)), scheme(preview), { ...expression, element: expressed }]),
    ),
  ];
  return together(controls, "Colours");
}
