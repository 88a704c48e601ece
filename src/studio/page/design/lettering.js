// The settings of a text.

/** @import {Layer} from "../replies.js" */
/** @import {Binding, Control, Preview} from "./bound.js" */
import { FONT_FILES, chooseFile, labelled, menu, offer } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { addFont, save, selection, settled } from "../state/design.js";
import { state } from "../state/store.js";
import { choice, colour, latch, measure, oneOf, only, segments, tick, together, typed, workFor } from "./bound.js";
import { reference } from "./expressions.js";
import { fieldLabel, fixing, inherited, isPart, isStacked, isText, namesOf, setting, written } from "./model.js";
import { onCard, upAndDown } from "./placement.js";
import { unitOf } from "./space.js";

const POINT_MM = 25.4 / 72;
const USUAL_LINE = 1.25;
const ADD_FONT = "/add";
/** Right, down and blur, as shares of the letters' size. @type {Record<string, number[] | undefined>} */
const SHADOWS = { Sharp: [0.06, 0.06, 0], Soft: [0.05, 0.07, 0.14], Glow: [0, 0, 0.3] };

/** @param {Layer} layer */
function letterMm(layer) {
  return onCard(layer, inherited(layer, "font-size") ?? "16");
}

/** @type {Binding<string>} */
const words = {
  read: (layer) => layer.words ?? "",
  write: (layer, words) => ({ do: "words", layer: layer.id, words }),
};

/** @param {Layer} layer @param {string} family */
function withFont(layer, family) {
  return fixing(layer, { "font-family": /^[a-z][\w -]*$/i.test(family) ? family : `'${family}'` });
}

/** @returns {Control} */
function font() {
  /** @param {File} file */
  const add = (file) =>
    save(async (some) => {
      const family = await addFont(file);
      return {
        label: `the change to the font of ${namesOf(some)}`,
        changes: some.map((layer) => withFont(layer, family)),
      };
    });
  const { element, render } = choice(
    "Font",
    () => [...(state.design.reply?.fonts ?? []).map((name) => [name, name]), [ADD_FONT, "Add a font file…"]],
    {
      read: (layer) => (inherited(layer, "font-family") ?? "Open Sans").split(",")[0].replace(/['"]/g, "").trim(),
      write: (layer, family) => (family === ADD_FONT ? [] : withFont(layer, family)),
    },
  );
  // A browser opens its file chooser only straight from what the user did.
  element.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLSelectElement && target.value === ADD_FONT) chooseFile(FONT_FILES, add);
  });
  element.classList.add("wide");
  return { element, render };
}

/** @param {string} name @param {string} on @param {string} off @param {RegExp} isOn @returns {Binding<boolean>} */
function look(name, on, off, isOn) {
  return {
    read: (layer) => isOn.test(inherited(layer, name) ?? ""),
    write: (layer, wanted) => fixing(layer, { [name]: wanted ? on : off }),
  };
}

/** @type {Binding<string>} */
const alignment = {
  read(layer) {
    const align = inherited(layer, "text-align") ?? "";
    return { center: "middle", right: "end", end: "end" }[align] ?? inherited(layer, "text-anchor") ?? "start";
  },
  write(layer, anchor) {
    /** @type {Record<string, string>} */
    const values = { "text-anchor": anchor };
    // Text that flows in a shape goes by `text-align`.
    if (inherited(layer, "text-align") || "shape-inside" in layer.values) {
      values["text-align"] = anchor === "middle" ? "center" : anchor;
    }
    // A drawing program does not know the box, and shows the text from its `x`.
    const [left, , width] = (layer.values["data-box"] ?? "").split(/[\s,]+/).map(Number);
    if (Number.isFinite(left + width)) values.x = written(left + width * ({ middle: 0.5, end: 1 }[anchor] ?? 0));
    return fixing(layer, values);
  },
};

/** @type {Binding<number>} */
const lineSpacing = {
  read(layer) {
    const height = inherited(layer, "line-height") ?? "";
    return parseFloat(height) / (height.endsWith("%") ? 100 : 1) || USUAL_LINE;
  },
  write: (layer, times) => fixing(layer, { "line-height": written(times) }),
};

/** @type {Binding<number>} */
const letterSpacing = {
  read: (layer) => onCard(layer, inherited(layer, "letter-spacing") ?? "0"),
  write: (layer, mm) => fixing(layer, { "letter-spacing": written(mm / unitOf(layer)) }),
};

/** With a unit, this is a size on paper. @type {Binding<number>} */
const smallest = {
  read(layer) {
    const size = layer.values["data-min-size"] ?? "6pt";
    if (size.endsWith("pt")) return parseFloat(size);
    return (size.endsWith("mm") ? parseFloat(size) : onCard(layer, size)) / POINT_MM;
  },
  write: (layer, points) => fixing(layer, { "data-min-size": `${written(points)}pt` }),
};

/** @param {Layer} layer */
function shadowOf(layer) {
  const parts = (inherited(layer, "text-shadow") ?? "none").trim().split(/\s+(?![^(]*\))/);
  const lengths = parts.filter((part) => /^-?[\d.]/.test(part));
  const [right, , blur = 0] = lengths.map(parseFloat);
  const kind = blur === 0 ? "Sharp" : right === 0 ? "Glow" : "Soft";
  return {
    kind: lengths.length === 0 ? "None" : kind,
    lengths,
    colour: parts.find((part) => /^[#a-z]/i.test(part) && part !== "none") ?? "#000000",
  };
}

/** @param {Preview} preview */
function shadow(preview) {
  const kinds = ["None", ...Object.keys(SHADOWS)].map((name) => [name, name]);
  const kind = choice("Shadow", () => kinds, {
    read: (layer) => shadowOf(layer).kind,
    write(layer, name) {
      const lengths = SHADOWS[name]?.map((share) => written((share * letterMm(layer)) / unitOf(layer)));
      return fixing(layer, { "text-shadow": lengths ? `${lengths.join(" ")} ${shadowOf(layer).colour}` : "none" });
    },
  });
  /** @type {Binding<string>} */
  const tint = {
    read: (layer) => shadowOf(layer).colour,
    write: (layer, value) =>
      fixing(layer, { "text-shadow": value === "none" ? value : `${shadowOf(layer).lengths.join(" ")} ${value}` }),
  };
  return together([kind, only((layer) => shadowOf(layer).kind !== "None", colour("Shadow colour", tint, preview))]);
}

/** A menu that puts a field where the caret is. @param {HTMLTextAreaElement} box @returns {Control} */
function inserter(box) {
  const select = menu((name) => {
    box.setRangeText(`{{ ${reference(name)} }}`, box.selectionStart, box.selectionEnd, "end");
    box.dispatchEvent(new Event("change"));
    select.selectedIndex = 0;
  });
  const fields = () => (state.design.reply?.fields ?? []).map(({ name }) => [name, fieldLabel(name)]);
  const element = labelled("Insert a field", select, { class: "field wide unlabelled" });
  return { element, render: () => void offer(select, [["", "Insert a field…"], ...fields()], "") };
}

/** The built-in frames tell the part that holds a card's text how large to set it. */
const BODY = /\bbody = ([\d.]+)[^;]*/;

/** @type {Binding<number>} */
const bodySize = {
  read: (layer) => onCard(layer, BODY.exec(layer.values["data-let"])?.[1] ?? "0") / POINT_MM,
  write(layer, points) {
    const size = written((points * POINT_MM) / unitOf(layer));
    return setting(layer, { "data-let": layer.values["data-let"].replace(BODY, `body = ${size}`) });
  },
};

/** What can be said of the words of a part, which are written in another file. */
export function partLettering() {
  const hasBody = (/** @type {Layer} */ layer) => BODY.test(layer.values["data-let"] ?? "");
  const hasWords = (/** @type {Layer} */ layer) => isPart(layer) && (hasBody(layer) || "font-size" in layer.values);
  const size = only(hasBody, measure("Largest size", "pt", bodySize, { min: 1, max: 500 }));
  return only(hasWords, together([font(), size], "Text"));
}

/** @param {Preview} preview */
export function lettering(preview) {
  const box = typed("Words", words, { rows: 2 });
  const area = /** @type {HTMLTextAreaElement} */ (box.input);
  area.addEventListener("input", () => preview(workFor("words", words.write, area.value, selection())));
  area.addEventListener("blur", () => settled().then(() => preview(null)));
  const hasBox = (/** @type {Layer} */ layer) =>
    "data-box" in layer.values || "shape-inside" in layer.values || isStacked(layer);
  /** @type {[string, string, Element][]} */
  const anchors = [
    ["start", "Align left", icon("atLeft")],
    ["middle", "Align in the centre", icon("atCentre")],
    ["end", "Align right", icon("atRight")],
  ];
  const controls = [
    box,
    inserter(area),
    font(),
    measure(
      "Size",
      "pt",
      {
        read: (layer) => letterMm(layer) / POINT_MM,
        write: (layer, points) => fixing(layer, { "font-size": written((points * POINT_MM) / unitOf(layer)) }),
      },
      { min: 1, max: 500 },
    ),
    segments("Style", [
      latch("Bold", h("b", {}, "B"), look("font-weight", "bold", "normal", /bold|[6-9]00/)),
      latch("Italic", h("i", {}, "I"), look("font-style", "italic", "normal", /italic|oblique/)),
      latch("Capitals", "AA", look("text-transform", "uppercase", "none", /uppercase/)),
    ]),
    oneOf("Alignment", anchors, alignment),
    only(hasBox, upAndDown()),
    only(
      hasBox,
      tick("Keep to one line", {
        read: (layer) => inherited(layer, "white-space") === "nowrap",
        write: (layer, isOn) => setting(layer, { "white-space": isOn ? "nowrap" : "normal" }),
      }),
    ),
    measure("Line spacing", "×", lineSpacing, { min: 0.5, max: 5 }),
    measure("Letter spacing", "mm", letterSpacing),
    only(hasBox, measure("Shrinks as far as", "pt", smallest, { min: 1, max: 500 })),
    shadow(preview),
  ];
  return { ...only(isText, together(controls, "Text")), box: box.input };
}
