// The other cards that the design draws, with the hardest first.

/** @import {Deck, Design} from "../replies.js" */
import { Face } from "../cards/face.js";
import { button } from "../lib/controls.js";
import { fill, h, set } from "../lib/dom.js";
import { sentence } from "../lib/words.js";
import { cardWith, known } from "../state/deck.js";
import { turnTo } from "../state/design.js";
import { state } from "../state/store.js";

class Thumbnail {
  id = "";
  face = new Face();
  why = h("small");
  element = button([h("span", { class: "slot" }, this.face.element), this.why], () => {
    const card = cardWith(this.id);
    if (card) turnTo({ card: known(card) });
  });
}

export class Strip {
  /** Each keeps its picture until the next has come, so that nothing flickers. @type {Thumbnail[]} */
  thumbnails = [];
  element = h("div", { class: "strip", role: "group", "aria-label": "Other cards" });

  /** @param {Deck} deck @param {Design} design */
  render(deck, design) {
    const others = design.drawing ? design.others.filter((other) => cardWith(other.id)) : [];
    if (others.length !== this.thumbnails.length) {
      this.thumbnails = others.map((_, index) => this.thumbnails[index] ?? new Thumbnail());
      fill(
        this.element,
        this.thumbnails.map((thumbnail) => thumbnail.element),
      );
    }
    for (const [index, { id, why }] of others.entries()) {
      const card = cardWith(id);
      const thumbnail = this.thumbnails[index];
      if (!card) continue;
      const worst = card.problems.find((problem) => problem.severity === "error") ?? card.problems.at(0);
      thumbnail.id = id;
      thumbnail.face.show(deck, card, { back: state.designing.side === "back" });
      fill(thumbnail.why, why || card.label);
      set(thumbnail.element, {
        class: worst?.severity ?? null,
        "aria-label": why ? `${card.label}: ${why}` : card.label,
        "aria-pressed": id === design.card?.id,
        title: worst ? `${card.label}: ${sentence(worst.message)}` : card.label,
      });
    }
  }
}
