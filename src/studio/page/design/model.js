// What can be said of a layer from the list of them all.

/** @import {Layer} from "../replies.js" */
/** @import {IconName} from "../lib/icons.js" */
/** @import {Change} from "../state/design.js" */
import { title } from "../lib/words.js";
import { layers } from "../state/design.js";
import { state } from "../state/store.js";
import { fieldIn } from "./expressions.js";

/** @typedef {{byId: Map<string, Layer>, children: Map<string | null, Layer[]>}} Index */

/** A group that holds more things than this is not named by them. */
const MOST_NAMED = 6;

/** @type {WeakMap<Layer[], Index>} */
const indexes = new WeakMap();

function index() {
  const all = layers();
  const known = indexes.get(all);
  if (known) return known;
  /** @type {Index} */
  const made = { byId: new Map(), children: new Map() };
  for (const layer of all) {
    made.byId.set(layer.id, layer);
    made.children.set(layer.id, []);
    made.children.get(layer.parent)?.push(layer);
  }
  indexes.set(all, made);
  return made;
}

/** @param {string | null} id */
export function layerWith(id) {
  return id === null ? undefined : index().byId.get(id);
}

/** From the lowest up. @param {string | null} id */
export function childrenOf(id) {
  return index().children.get(id) ?? [];
}

/** The layer, and then each that it is in, ending with the root. @param {Layer} layer @returns {Layer[]} */
export function lineage(layer) {
  const parent = layerWith(layer.parent);
  return parent ? [layer, ...lineage(parent)] : [layer];
}

/** Without those that are within another of them. @param {Layer[]} some */
export function outermost(some) {
  return some.filter((layer) => !lineage(layer).some((outer) => outer !== layer && some.includes(outer)));
}

/** A property, from the layer or else from what it is in. @param {Layer} layer @param {string} name */
export function inherited(layer, name) {
  return lineage(layer).find((each) => name in each.values)?.values[name];
}

/** @param {Layer} layer */
export const isGroup = (layer) => layer.tag === "g" || layer.tag === "a";
/** @param {Layer | undefined} layer */
export const isStack = (layer) => layer !== undefined && "data-stack" in layer.values;
/** @param {Layer} layer */
export const isText = (layer) => layer.words !== null;
/** @param {Layer} layer */
export const isCode = (layer) => "data-qr" in layer.values;
/** @param {Layer} layer */
export const isPicture = (layer) => layer.tag === "image" && !isCode(layer);
/** @param {Layer} layer */
export const isShape = (layer) => !isGroup(layer) && !isText(layer) && layer.tag !== "image";
/** Whether it draws something that is written elsewhere. @param {Layer} layer */
export const isPart = (layer) => layer.tag === "use";
/** @param {Layer} layer */
export const isHidden = (layer) => layer.values.display === "none";
/** @param {Layer} layer */
export const isLocked = (layer) => lineage(layer).some((each) => each.isLocked);
/** @param {Layer} layer */
export const isStacked = (layer) => isStack(layerWith(layer.parent));

/** A stack stretches its backdrop back again, and scaling a part that it lays out would squash words. @param {Layer} layer */
export function isResizable(layer) {
  return !isStacked(layer) || !("data-backdrop" in layer.values || isPart(layer));
}

/** The one picture that a row of pips repeats. @param {Layer} layer */
export function pipOf(layer) {
  const children = childrenOf(layer.id);
  const [pip] = children;
  return isStack(layer) && children.length === 1 && isPicture(pip) && "data-for" in pip.values ? pip : undefined;
}

/** A field's heading, as a label. @param {string} name */
export function fieldLabel(name) {
  return title(state.design.reply?.fields.find((field) => field.name === name)?.label ?? name.replaceAll("_", " "));
}

/** @type {Record<string, string | undefined>} */
const SHAPE_NAMES = { rect: "Rectangle", circle: "Circle", ellipse: "Ellipse", line: "Line" };

/** @param {string} expression */
function labelFor(expression) {
  const name = fieldIn(expression) ?? /[a-z_][\w.]*/i.exec(expression)?.[0].replace(/^(roles|vars)\./, "");
  return name ? fieldLabel(name.replaceAll(".", " ")) : "Value";
}

/** The names of the texts, pictures and parts in a group. @param {Layer} layer @returns {string[]} */
function contentsOf(layer) {
  if (isGroup(layer) && !layer.name) return childrenOf(layer.id).flatMap(contentsOf);
  return layer.name || !isShape(layer) || layer.tag === "use" ? [nameOf(layer)] : [];
}

/** A frame has many groups, which only what they hold tells apart. @param {Layer} layer */
function groupName(layer) {
  const kind = isStack(layer) ? "Stack" : "Group";
  const contents = [...new Set(contentsOf(layer))];
  if (contents.length === 0 || contents.length > MOST_NAMED) return kind;
  return `${kind}: ${contents.join(", ")}`;
}

/** The name that it was given, or else what it shows or is. @param {Layer} layer */
export function nameOf(layer) {
  const { name, tag, values, words } = layer;
  if (name) return name;
  if (words) return words.replace(/\{\{(.*?)\}\}/g, (_, expression) => labelFor(expression)).replaceAll("\n", " ");
  // A drawing program numbers the ids that it makes up.
  if (values.id && !/\d$/.test(values.id)) return title(values.id.replace(/[-_]/g, " "));
  if (isText(layer)) return "Empty text";
  if (isCode(layer)) return "QR code";
  if (values["data-set-href"]) return labelFor(values["data-set-href"]);
  if (tag === "image" || tag === "use") {
    const stem = values.href?.startsWith("data:")
      ? ""
      : values.href
          ?.split(/[/#]/)
          .pop()
          ?.replace(/\.\w+$/, "");
    return stem ? title(stem.replace(/[-_]/g, " ")) : "Picture";
  }
  if (pipOf(layer)) return "Pips";
  if ("data-backdrop" in values) return "Backdrop";
  if (isGroup(layer)) return groupName(layer);
  if (values.fill === "none" && isStacked(layer) && (inherited(layer, "stroke") ?? "none") === "none") return "Spacer";
  return SHAPE_NAMES[tag] ?? "Shape";
}

/** What Undo calls some layers. @param {Layer[]} some */
export function namesOf(some) {
  return some.length === 1 ? nameOf(some[0]).slice(0, 40) : `${some.length} layers`;
}

/** @param {Layer} layer @returns {IconName} */
export function iconOf(layer) {
  if (isText(layer)) return "text";
  if (isCode(layer)) return "code";
  if (isPicture(layer)) return "picture";
  if (pipOf(layer)) return "pips";
  if (isStack(layer)) return "stack";
  if (isGroup(layer) || isPart(layer)) return "group";
  if (layer.tag === "rect") return "rectangle";
  return layer.tag === "circle" || layer.tag === "ellipse" ? "ellipse" : "shapes";
}

/** @param {Layer} layer @param {Record<string, string | null>} values @returns {Change} */
export function setting(layer, values) {
  return { do: "set", layer: layer.id, values: Object.entries(values) };
}

/**
 * As `setting`, and takes away any expression that would beat these values.
 * @param {Layer} layer
 * @param {Record<string, string | null>} values
 */
export function fixing(layer, values) {
  const expressions = Object.keys(values).map((name) => [`data-set-${name.replace(/^data-/, "")}`, null]);
  return setting(layer, { ...values, ...Object.fromEntries(expressions) });
}

/** A number as it is written in the file. @param {number} number */
export function written(number) {
  return String(Number(number.toFixed(3)));
}
