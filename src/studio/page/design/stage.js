// The card, large, and what the pointer and the arrow keys do to it.

/** @import {Deck, Design, Layer} from "../replies.js" */
/** @import {Work} from "../state/design.js" */
/** @import {Gesture, Step} from "./gestures.js" */
/** @import {Point} from "./space.js" */
import { Face } from "../cards/face.js";
import { problemsOf } from "../lib/api.js";
import { h, refill, set, svg } from "../lib/dom.js";
import { follow } from "../lib/dragging.js";
import { latest } from "../lib/turns.js";
import { glimpse, save, select, selection, settled } from "../state/design.js";
import { amend, state } from "../state/store.js";
import { movable } from "./actions.js";
import { moved, moving, resizing, turning } from "./gestures.js";
import { Lift } from "./lift.js";
import { isPicture, isText } from "./model.js";
import { handles, outline, outlines, underWay } from "./overlay.js";
import { panned, panning, zoomOf } from "./panning.js";
import { boxRound, cornersOf, isBackground, leafAt, touches, unitWith, unitsWithin } from "./space.js";

const MARGIN_PX = 30;
const REACH_PX = 4;
const PULL_PX = 5;
const MOST_ZOOM = 8;
const LEAST_ZOOM = 0.5;

/** @param {number} times */
export function zoomBy(times) {
  amend("designing", { zoom: Math.min(Math.max(state.designing.zoom * times, LEAST_ZOOM), MOST_ZOOM) });
}

function pannedArt() {
  return (state.designing.isPanning && state.design.reply?.drawing?.art) || null;
}

export class Stage {
  face = new Face();
  lift = new Lift();
  overlay = svg("svg", { class: "overlay", "aria-hidden": true });
  board = h("div", { class: "board" }, this.face.element, this.overlay);
  element = h("div", { class: "workspace", tabindex: 0, role: "application", "aria-label": "The card" }, this.board);

  /** Millimetres to a pixel. */
  pixel = 1;
  /** What is being done, until it is saved and drawn. @type {Step | null} */
  step = null;
  /** @type {Layer | null} */
  hovered = null;
  /** The corners of a drag that selects. @type {Point[] | null} */
  band = null;
  /** What the arrow keys have added up to while they are held. @type {Point | null} */
  arrows = null;
  /** The picture that is shown. */
  shown = "";
  room = { width: 0, height: 0 };

  /** @param {() => void} editWords Called on a double click on a text. */
  constructor(editWords) {
    this.editWords = editWords;
    this.face.image.after(this.lift.element);
    this.element.addEventListener("pointerdown", (event) => this.press(event));
    this.element.addEventListener("pointermove", (event) => this.hover(event.buttons ? null : this.pointAt(event)));
    this.element.addEventListener("pointerleave", () => this.hover(null));
    this.element.addEventListener("dblclick", (event) => this.enter(this.pointAt(event)));
    this.element.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    new ResizeObserver(() => {
      this.room = { width: this.element.offsetWidth, height: this.element.offsetHeight };
      if (state.view.deck && state.design.reply) this.render(state.view.deck, state.design.reply);
    }).observe(this.element);
  }

  /** @param {MouseEvent} event @returns {Point} */
  pointAt({ clientX, clientY }) {
    const { left, top } = this.board.getBoundingClientRect();
    const bleed = state.view.deck?.bleed ?? 0;
    return { x: (clientX - left) * this.pixel - bleed, y: (clientY - top) * this.pixel - bleed };
  }

  /** Draws the newest state of things. Those that come while one is being drawn are passed over. */
  redraw = latest(async () => {
    let picture = state.design.reply?.drawing?.svg ?? "";
    try {
      if (this.step) picture = await glimpse(this.step.work);
    } catch (error) {
      // Saving it will say what is wrong.
      problemsOf(error);
      return;
    }
    if (picture !== this.shown && picture !== "") {
      this.shown = picture;
      await this.face.draw(picture);
    }
    if (!this.step?.slide) this.lift.putDown();
  });

  /** @param {Step | null} step */
  show(step) {
    this.step = step;
    this.mark();
    const { some, by } = step?.slide ?? {};
    const isSlid = some && by && this.lift.slide(some, { x: by.x / this.pixel, y: by.y / this.pixel });
    if (!isSlid) this.redraw();
  }

  /** Shows a change that a control is in the middle of, or with `null` the card as it is. @param {Work | null} work */
  preview(work) {
    const corners = selection().flatMap((layer) => layer.spots.map(cornersOf));
    this.show(work && { work, outlines: corners, lines: { x: null, y: null } });
  }

  /** Shows `step` until it has been saved. @param {Step} step @param {Parameters<typeof save>[0]} make */
  async finish(step, make) {
    if (step.slide) this.show(step);
    this.step = step;
    await save(make);
    if (this.step === step) this.show(null);
  }

  mark() {
    const art = pannedArt();
    const selected = selection();
    const [single] = selected.length === 1 ? movable(selected) : [];
    const hovered = this.hovered ? [this.hovered] : [];
    const spots = [selected, hovered].map((some) => some.map((layer) => layer.spots));
    refill(this.overlay, [this.step, art, spots, single?.id, this.band, this.pixel], () => {
      if (this.step) return underWay(this.step);
      if (art) return outline(cornersOf({ room: art.room, own: art.toCard }), "chosen");
      const band = this.band && outline(this.band, "band");
      return [outlines(hovered, "hovered"), outlines(selected, "chosen"), single && handles(single, this.pixel), band];
    });
  }

  /** @param {Point | null} point */
  hover(point) {
    const leaf = point && leafAt(point, REACH_PX * this.pixel);
    const hovered = leaf && !isBackground(leaf) ? unitWith(leaf) : null;
    if (hovered === this.hovered) return;
    this.hovered = hovered;
    this.mark();
  }

  /** @param {PointerEvent} event */
  press(event) {
    const isOnScrollBar = event.target === this.element && event.offsetX > this.element.clientWidth;
    if (event.button !== 0 || !event.isPrimary || isOnScrollBar || !state.design.reply?.drawing) return;
    // A box that is being typed in saves its value now, while its layer is still the selected one.
    this.element.focus({ preventScroll: true });
    const start = this.pointAt(event);
    const grip = event.target instanceof Element ? event.target.closest("[data-resizes], [data-turns]") : null;
    const [x, y] = grip?.getAttribute("data-resizes")?.split(" ").map(Number) ?? [];
    if (pannedArt()) {
      this.drag(event, () => {
        const art = pannedArt();
        return art && panning(art, start);
      });
    } else if (grip) {
      this.drag(event, ([layer]) => (x === undefined ? turning(layer, start) : resizing(layer, { x, y }, start)));
    } else {
      this.pick(event, start);
    }
  }

  /** A press on the card selects what is there, and a drag from it moves that. @param {PointerEvent} event @param {Point} start */
  pick(event, start) {
    const reach = REACH_PX * this.pixel;
    const leaf = leafAt(start, reach);
    const unit = leaf && (event.ctrlKey || event.metaKey ? leaf : unitWith(leaf));
    const { selected } = state.designing;
    const isHeld = (/** @type {Layer} */ layer) =>
      isBackground(layer) ? layer === leaf : touches(layer, start, reach);
    function click() {
      if (!unit) select([]);
      else if (!event.shiftKey) select([leaf && selected.includes(leaf.id) ? leaf.id : unit.id]);
      else select(selected.includes(unit.id) ? selected.filter((id) => id !== unit.id) : [...selected, unit.id]);
    }
    if (movable(selection()).some(isHeld)) {
      this.drag(event, (some) => moving(some, start), click);
    } else if (unit && !isBackground(unit)) {
      click();
      this.drag(event, (some) => moving(some, start));
    } else {
      this.stretchBand(event, start, click);
    }
  }

  /** @param {PointerEvent} press @param {Point} start @param {() => void} click */
  stretchBand(press, start, click) {
    const showBand = (/** @type {Point | null} */ end) => {
      this.band = end && [start, { x: end.x, y: start.y }, end, { x: start.x, y: end.y }];
      this.mark();
    };
    follow(press, {
      click,
      move: (event) => showBand(this.pointAt(event)),
      cancel: () => showBand(null),
      drop: (event) => {
        showBand(null);
        select(unitsWithin(boxRound([start, this.pointAt(event)])).map((layer) => layer.id));
      },
    });
  }

  /** @param {PointerEvent} press @param {(some: Layer[]) => Gesture | null} begin @param {() => void} [click] */
  drag(press, begin, click) {
    /** Counts the pointer's moves, so that only the newest is shown. */
    let moves = 0;
    // The layers' boxes are not known until the last change has been drawn.
    const ready = settled().then(() => {
      const some = movable(selection());
      const gesture = some.length > 0 || pannedArt() ? begin(some) : null;
      return { gesture: state.design.reply?.locked ? null : gesture, version: state.design.reply?.drawing?.version };
    });
    const stepTo = async (/** @type {PointerEvent} */ event) => {
      const pointer = {
        at: this.pointAt(event),
        isStrict: event.shiftKey,
        pull: event.altKey ? 0 : PULL_PX * this.pixel,
      };
      const { gesture, version } = await ready;
      const step = gesture?.(pointer);
      return step ? { ...step, work: { ...step.work, version } } : null;
    };
    follow(press, {
      click,
      move: async (event) => {
        const move = (moves += 1);
        const step = await stepTo(event);
        if (move === moves) this.show(step);
      },
      cancel: () => {
        moves += 1;
        this.show(null);
      },
      drop: async (event) => {
        moves += 1;
        const step = await stepTo(event);
        if (step) await this.finish(step, () => step.work);
      },
    });
  }

  /** A double click goes into a group, and from there to a text's words or a card's picture. @param {Point} point */
  enter(point) {
    const leaf = leafAt(point, REACH_PX * this.pixel);
    if (!leaf || pannedArt()) return;
    const art = state.design.reply?.drawing?.art;
    const isOnArt =
      art && touches({ ...leaf, spots: [{ ...leaf.spots[0], room: art.room, own: art.toCard }] }, point, 0);
    select([leaf.id]);
    if (isText(leaf)) this.editWords();
    else if (isOnArt && (isPicture(leaf) || leaf.tag === "use")) amend("designing", { isPanning: true });
  }

  /** @param {WheelEvent} event */
  wheel(event) {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const before = this.pointAt(event);
    zoomBy(Math.exp(-Math.max(-50, Math.min(event.deltaY, 50)) / 250));
    const after = this.pointAt(event);
    this.element.scrollBy((before.x - after.x) / this.pixel, (before.y - after.y) / this.pixel);
  }

  /** @param {Layer[]} selected @param {Point} by */
  arrowed(selected, by) {
    const art = pannedArt();
    if (art) return panned(art, by, zoomOf(art));
    return movable(selected).length > 0 ? moved(movable(selected), by) : null;
  }

  /** An arrow key is down. All that it does until it is let go is one step for Undo. @param {Point} by */
  push(by) {
    this.arrows = { x: (this.arrows?.x ?? 0) + by.x, y: (this.arrows?.y ?? 0) + by.y };
    this.show(this.arrowed(selection(), this.arrows));
  }

  letGo() {
    const by = this.arrows;
    this.arrows = null;
    if (by && this.step) this.finish(this.step, (selected) => this.arrowed(selected, by)?.work ?? null);
  }

  /** @param {Deck} deck @param {Design} design */
  render(deck, design) {
    const across = design.size[0] + 2 * deck.bleed;
    const down = design.size[1] + 2 * deck.bleed;
    const fitting = Math.min((this.room.width - 2 * MARGIN_PX) / across, (this.room.height - 2 * MARGIN_PX) / down);
    this.pixel = 1 / (Math.max(fitting, 1) * state.designing.zoom);
    set(this.board, { "--width": `${across / this.pixel}px`, "--margin": `${MARGIN_PX}px` });
    set(this.overlay, { viewBox: `${-deck.bleed} ${-deck.bleed} ${across} ${down}` });
    this.face.shape(deck, design.size, true, design.outline);
    this.board.classList.toggle("unguided", !state.designing.guides);
    this.board.classList.toggle("panning", pannedArt() !== null);
    if (this.hovered && !design.drawing?.layers.includes(this.hovered)) this.hovered = null;
    this.mark();
    if (!this.step) this.redraw();
  }
}
