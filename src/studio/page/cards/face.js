// One side of a card, with its guides.

/** @import {Card, Deck, Size} from "../replies.js" */
import { showPicture } from "../lib/api.js";
import { h, set } from "../lib/dom.js";

/** How far inside the trim text is safe from a poor cut. */
const SAFE_MM = 3;
const CORNER_MM = 3;

export class Face {
  image = h("img", { alt: "", draggable: "false" });
  element = h("span", { class: "face" }, this.image, h("span", { class: "trim" }), h("span", { class: "safe" }));

  /** @param {Deck} deck @param {Size} size @param {boolean} guides */
  shape(deck, [width, height], guides) {
    const bleed = guides ? deck.bleed : 0;
    const across = width + 2 * bleed;
    const down = height + 2 * bleed;
    const inset = (/** @type {number} */ by) => `${(100 * by) / down}% ${(100 * by) / across}%`;
    const corner = `${(100 * CORNER_MM) / width}% / ${(100 * CORNER_MM) / height}%`;
    this.element.classList.toggle("guides", guides);
    set(this.element, {
      "--ratio": across / down,
      "--corner": { card: corner, round: "50%" }[deck.outline] ?? "0",
      "--trim": inset(bleed),
      "--safe": inset(bleed + SAFE_MM),
    });
  }

  /** Shows a saved card. The picture is fetched only if it has changed. @param {Deck} deck @param {Card} card */
  show(deck, card, { back = false, guides = false } = {}) {
    const key = back ? card.back : card.front;
    this.shape(deck, card.size, guides);
    this.image.hidden = !key;
    if (key) showPicture(this.image, `face/${key}${guides ? "?bleed" : ""}`);
    return this;
  }

  /** Shows an unsaved drawing, once it is ready, so that nothing flickers. @param {string} svg */
  async draw(svg) {
    // This loads in half the time of a blob, which goes by way of another process.
    const image = h("img", { alt: this.image.alt, draggable: "false", src: `data:image/svg+xml;base64,${btoa(svg)}` });
    await image.decode().catch(() => {});
    this.image.replaceWith(image);
    this.image = image;
  }
}
