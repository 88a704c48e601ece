// Slides layers over the card while they are dragged, which is quicker than drawing it for each step.

/** @import {Layer} from "../replies.js" */
/** @import {Point} from "./space.js" */
import { problemsOf } from "../lib/api.js";
import { fill, h, set, svgAddress } from "../lib/dom.js";
import { bandsFor, layers } from "../state/design.js";
import { state } from "../state/store.js";
import { lineage } from "./model.js";
import { boxOf, cardBox } from "./space.js";

/** What a group does to all that it holds together. */
const EFFECTS = /^(data-set-)?(clip-path|mask|filter|opacity)$/;

/** The ids of what a layer's words flow round. @param {Layer} layer */
function avoidedBy({ values }) {
  return `${values["data-avoid"] ?? ""} ${values["shape-subtract"] ?? ""}`.match(/(?<=#)[^\s)'"]+/g) ?? [];
}

/** Whether words would flow anew if these layers moved. @param {Layer[]} some */
function reflows(some) {
  const avoided = layers().flatMap(avoidedBy);
  const tied = layers().filter((layer) => avoidedBy(layer).length > 0 || avoided.includes(layer.values.id ?? ""));
  return tied.some((layer) => some.some((moved) => lineage(moved).includes(layer) || lineage(layer).includes(moved)));
}

/** Whether sliding a picture of these layers shows just what moving them would. @param {Layer[]} some */
function canSlide(some) {
  const groups = some.flatMap((layer) => lineage(layer).slice(1));
  const isAffected = groups.some((group) => Object.keys(group.values).some((name) => EFFECTS.test(name)));
  const isTied = reflows(some) || layers().some(({ values }) => (values["mix-blend-mode"] ?? "normal") !== "normal");
  // The pictures end at the bleed, so what lies past it would be missing once it was slid in.
  const edge = cardBox(-(state.view.deck?.bleed ?? 0));
  const { left, top, right, bottom } = boxOf(some);
  return !isAffected && !isTied && left >= edge.left && top >= edge.top && right <= edge.right && bottom <= edge.bottom;
}

export class Lift {
  element = h("span", { class: "bands" });
  /** The layers whose bands have been asked for. @type {Layer[] | null} */
  lifted = null;
  shift = "";

  /**
   * Shows the layers moved by this many pixels. Gives `false` if it cannot, or not yet.
   * @param {Layer[]} some The same list for each step of a drag.
   * @param {Point} by
   */
  slide(some, by) {
    if (some !== this.lifted) this.take(some);
    this.shift = `${by.x}px ${by.y}px`;
    if (!this.element.hasChildNodes()) return false;
    set(this.element, { "--shift": this.shift });
    return true;
  }

  /** @param {Layer[]} some */
  async take(some) {
    this.putDown();
    this.lifted = some;
    if (!canSlide(some)) return;
    try {
      const images = (await bandsFor(some)).map(({ svg, moves }) =>
        h("img", { alt: "", class: moves ? "moves" : null, src: svgAddress(svg) }),
      );
      await Promise.allSettled(images.map((image) => image.decode()));
      if (this.lifted !== some) return;
      set(this.element, { "--shift": this.shift });
      fill(this.element, images);
    } catch (error) {
      // The drag goes on without them, and saving it says what is wrong.
      problemsOf(error);
    }
  }

  putDown() {
    this.lifted = null;
    if (this.element.hasChildNodes()) fill(this.element);
  }
}
