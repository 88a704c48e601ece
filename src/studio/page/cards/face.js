// One side of a card, with its guides.

/** @import {Card, Deck, Size} from "../replies.js" */
import { showPicture } from "../lib/api.js";
import { h, set, svgAddress } from "../lib/dom.js";

/** How far inside the trim text is safe from a poor cut. */
const SAFE_MM = 3;
const CORNER_MM = 3;
/** The width of a hex's guides. */
const LINE_MM = 0.25;
/** A regular hexagon's width from side to side, as a share of its width from corner to corner. */
const HEX_RATIO = Math.sqrt(3) / 2;

/**
 * The points of a CSS polygon round the largest regular hexagon in a card, back to the first.
 * @param {Size} size @param {number} bleed Shown round the card. @param {number} inside How far in from the cut.
 */
function hexCorners([width, height], bleed, inside) {
  const isOnACorner = height > width;
  const radius = Math.min(Math.max(width, height), Math.min(width, height) / HEX_RATIO) / 2 - inside / HEX_RATIO;
  const corner = (/** @type {number} */ at) => {
    const angle = (Math.PI / 3) * (isOnACorner ? at + 0.5 : at);
    const x = 50 + (100 * radius * Math.cos(angle)) / (width + 2 * bleed);
    const y = 50 + (100 * radius * Math.sin(angle)) / (height + 2 * bleed);
    return `${x.toFixed(2)}% ${y.toFixed(2)}%`;
  };
  return [0, 1, 2, 3, 4, 5, 0].map(corner).join(", ");
}

export class Face {
  image = h("img", { alt: "", draggable: "false" });
  element = h("span", { class: "face" }, this.image, h("span", { class: "trim" }), h("span", { class: "safe" }));

  /** @param {Deck} deck @param {Size} size @param {boolean} guides @param {string} outline */
  shape(deck, [width, height], guides, outline = deck.outline) {
    const bleed = guides ? deck.bleed : 0;
    const across = width + 2 * bleed;
    const down = height + 2 * bleed;
    const inset = (/** @type {number} */ by) => `${(100 * by) / down}% ${(100 * by) / across}%`;
    const corner = `${(100 * CORNER_MM) / width}% / ${(100 * CORNER_MM) / height}%`;
    this.element.classList.toggle("guides", guides);
    this.element.classList.toggle("hex", outline === "hex");
    if (outline === "hex") {
      const hex = (/** @type {number} */ inside) => hexCorners([width, height], bleed, inside);
      set(this.element, {
        "--hex": hex(0),
        "--hex-in": hex(LINE_MM),
        "--hex-safe": hex(SAFE_MM),
        "--hex-safe-in": hex(SAFE_MM + LINE_MM),
      });
    }
    set(this.element, {
      "--ratio": across / down,
      "--corner": { card: corner, round: "50%" }[outline] ?? "0",
      "--trim": inset(bleed),
      "--safe": inset(bleed + SAFE_MM),
    });
  }

  /** Shows a saved card. The picture is fetched only if it has changed. @param {Deck} deck @param {Card} card */
  show(deck, card, { back = false, guides = false } = {}) {
    const key = back ? card.back : card.front;
    this.shape(deck, card.size, guides, card.outline);
    this.image.hidden = !key;
    if (key) showPicture(this.image, `face/${key}${guides ? "?bleed" : ""}`);
    return this;
  }

  /** Shows an unsaved drawing, once it is ready, so that nothing flickers. @param {string} svg */
  async draw(svg) {
    // This loads in half the time of a blob, which goes by way of another process.
    const image = h("img", { alt: this.image.alt, draggable: "false", src: svgAddress(svg) });
    await image.decode().catch(() => {});
    this.image.replaceWith(image);
    this.image = image;
  }
}
