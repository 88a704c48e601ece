// The panel of settings: those of the selected layers, of the card's picture, or else of the whole design.

/** @import {Design} from "../replies.js" */
/** @import {Preview} from "./bound.js" */
/** @import {Stage} from "./stage.js" */
import { button, labelled } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { problemList } from "../lib/notices.js";
import { counted } from "../lib/words.js";
import { layers, save, selection } from "../state/design.js";
import { amend, state } from "../state/store.js";
import { only, together, typed } from "./bound.js";
import { codes, pictures, pips } from "./contents.js";
import { lettering, partLettering } from "./lettering.js";
import { nameOf, setting } from "./model.js";
import { paint } from "./paint.js";
import { MOST_ZOOM, panned, zoomOf } from "./panning.js";
import { inStack, position, stacking } from "./placement.js";
import { showing } from "./showing.js";

/** Ways out that this screen has, in place of those that speak of the file. @type {Record<string, string | undefined>} */
const HINTS = {
  overflow: "make its box larger, let its words shrink further, or shorten them",
  "template-shape": "if its page includes the bleed, say how much with nothing selected; or choose a size in Settings",
  "unseen-text": "move it into view, or drag it up the list of layers",
  "missing-font": "select the text, and choose another font or add this one's file",
};

const STILL = { x: 0, y: 0 };

/** The zoom of the card's picture, and the ways out. @param {Stage} stage */
function panner(stage) {
  const zoom = h("input", { type: "range", min: 1, max: MOST_ZOOM, step: 0.05 });
  function zoomed(times = zoom.valueAsNumber) {
    const art = state.design.reply?.drawing?.art;
    return art ? panned(art, STILL, times) : null;
  }
  zoom.addEventListener("input", () => stage.show(zoomed()));
  zoom.addEventListener("change", () => {
    const times = zoom.valueAsNumber;
    const step = zoomed(times);
    // A pan may still be on its way, and the zoom is about where that ends.
    if (step) stage.finish(step, () => zoomed(times)?.work ?? null);
  });
  const reset = () => save(() => ({ label: "resetting the picture", changes: [], focus: "" }));
  const element = h(
    "section",
    {},
    h("h3", {}, "This card's picture"),
    h("p", { class: "hint" }, "Drag the picture, or use the arrow keys. No other card changes."),
    labelled("Zoom", zoom),
    h(
      "div",
      { class: "row" },
      button("Reset", reset),
      button("Done", () => amend("designing", { isPanning: false }), { class: "primary" }),
    ),
  );
  return { element, zoom };
}

/** A drawing from another program may have its bleed within its page. */
function bleedInFile() {
  const input = h("input", { type: "number", step: "any", min: 0, max: 20 });
  input.addEventListener("change", () => {
    const bleed = input.valueAsNumber > 0 ? `${input.valueAsNumber}mm` : null;
    save(([root]) => ({ label: "the change to the bleed", changes: [setting(root, { "data-bleed": bleed })] }), [""]);
  });
  const field = labelled("Bleed within the page", input, { class: "field measure", "data-unit": "mm" });
  const hint = h(
    "p",
    { class: "hint" },
    "If the drawing's page is larger than the card, say by how much on each side.",
  );
  return { input, element: h("details", {}, h("summary", {}, "For a drawing from another program"), field, hint) };
}

export class Inspector {
  problems = h("div", { class: "troubles" });
  about = h("div", { class: "about" });
  bleed = bleedInFile();
  shownFor = state.designing.selected;
  whole = h("section", {}, this.about, this.bleed.element);

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
    /** @type {Preview} */
    const preview = (work) => stage.preview(work);
    const name = typed("Layer name", { read: nameOf, write: (layer, name) => ({ do: "name", layer: layer.id, name }) });
    const text = lettering(preview);
    const named = only(() => selection().length === 1, name);
    named.element.classList.add("unlabelled", "named");
    this.words = text.box;
    this.layer = together([
      named,
      text,
      partLettering(),
      pictures(),
      pips(),
      codes(),
      paint(preview),
      position(),
      stacking(),
      inStack(),
      showing(),
    ]);
    this.panner = panner(stage);
    this.pan = button("Pan and zoom this card's picture", () => {
      amend("designing", { isPanning: true });
      stage.element.focus({ preventScroll: true });
    });
    this.controls = h("fieldset", {}, this.whole, this.layer.element, this.panner.element, this.pan);
    this.element = h(
      "div",
      { class: "side inspector", role: "region", "aria-label": "Settings" },
      this.controls,
      this.problems,
    );
  }

  editWords() {
    if (!(this.words instanceof HTMLTextAreaElement) || !this.words.checkVisibility()) return;
    this.words.focus();
    this.words.select();
  }

  /** @param {Design | null} design */
  render(design) {
    const drawing = design?.drawing;
    const selected = selection();
    const art = state.designing.isPanning ? drawing?.art : null;
    set(this.controls, { hidden: !drawing, disabled: Boolean(design?.locked) });
    const problems = (drawing?.problems ?? []).map((problem) => {
      const hint = HINTS[problem.code];
      return hint ? { ...problem, hints: [hint] } : problem;
    });
    if (design?.locked) problems.unshift({ ...design.locked, severity: "warning" });
    if (problems.some((problem) => problem.code === "template-shape")) this.bleed.element.open = true;
    refill(this.problems, problems, () => problemList(problems, { places: false }));
    if (!design || !drawing) return;
    if (state.designing.selected !== this.shownFor) this.controls.scrollTop = 0;
    this.shownFor = state.designing.selected;
    this.whole.hidden = selected.length > 0 || Boolean(art);
    this.layer.element.hidden = selected.length === 0 || Boolean(art);
    this.panner.element.hidden = !art;
    this.pan.hidden =
      !drawing.art || Boolean(art) || selected.some((layer) => layer.tag !== "image" && layer.tag !== "use");
    if (art && !this.stage.step) this.panner.zoom.value = String(zoomOf(art));
    if (!this.layer.element.hidden) this.layer.render(selected[0]);
    if (!this.whole.hidden) this.renderWhole(design, drawing.name, drawing.isSaved);
  }

  /** @param {Design} design @param {string} name @param {boolean} isSaved */
  renderWhole(design, name, isSaved) {
    const [width, height] = design.size.map((side) => Number(side.toFixed(1)));
    fill(
      this.about,
      h("h2", {}, state.designing.side === "front" ? "The front" : "The back"),
      h("p", {}, `${width} × ${height} mm, for ${counted(design.sharedBy, "card")}.`),
      h(
        "p",
        { class: "hint" },
        isSaved
          ? `Each change is saved at once, in ${name}.`
          : "Your first change makes a copy of this design in your deck.",
      ),
      h(
        "p",
        { class: "hint" },
        "Click anything on the card to change it. Keep words inside the dotted line, and run backgrounds to the outer edge.",
      ),
    );
    const values = layers()[0].values;
    this.bleed.element.hidden = !isSaved || "data-resizable" in values;
    const bleed = parseFloat(values["data-bleed"] ?? "0") * (values["data-bleed"]?.endsWith("in") ? 25.4 : 1);
    if (this.bleed.input !== document.activeElement) this.bleed.input.value = String(bleed);
  }
}
