// The buttons that add layers, and the fields that can be dragged onto the card.

/** @import {Design, DesignField} from "../replies.js" */
/** @import {IconName} from "../lib/icons.js" */
/** @import {Recipe} from "./elements.js" */
/** @import {Point} from "./space.js" */
/** @import {Stage} from "./stage.js" */
import { upload } from "../lib/api.js";
import { PICTURE_FILES, button, chooseFile } from "../lib/controls.js";
import { h, refill, set } from "../lib/dom.js";
import { follow } from "../lib/dragging.js";
import { icon } from "../lib/icons.js";
import { alone } from "../lib/turns.js";
import { save } from "../state/design.js";
import { state } from "../state/store.js";
import { SHAPES, code, fieldShown, iconShown, picture, pips, stack, text } from "./elements.js";
import { fieldLabel, isStack, pipOf, written } from "./model.js";
import { pickIcon, pickOne } from "./pickers.js";
import { SAFE_MM, applied, boxOf, cardBox, inverse, leaves, scalesOf } from "./space.js";

/** The corner of a box of this size round `middle`, kept within the safe part of the card. @param {Point} size @param {Point} middle */
function cornerFor(size, middle) {
  const { left, top, right, bottom } = cardBox(SAFE_MM + 1.5);
  const tidy = (/** @type {number} */ at) => Math.round(at * 10) / 10;
  return {
    x: tidy(Math.max(left, Math.min(middle.x - size.x / 2, right - size.x))),
    y: tidy(Math.max(top, Math.min(middle.y - size.y / 2, bottom - size.y))),
  };
}

/** Between things that would have been added in one place, in millimetres. */
const GAP_MM = 1;

/** `usual`, or else the next place towards the card's far side where nothing of this size is. @param {Point} size @param {Point} usual */
function freeCorner(size, usual) {
  const card = cardBox(SAFE_MM);
  const boxes = leaves().map((layer) => boxOf([layer]));
  const isTaken = (/** @type {Point} */ { x, y }) =>
    boxes.some(({ left, top, right }) => Math.hypot(left - x, top - y, right - x - size.x) < GAP_MM);
  const axis = size.x * 2 < card.right - card.left ? "x" : "y";
  const [start, end] = axis === "x" ? [card.left, card.right] : [card.top, card.bottom];
  const isPastMiddle = usual[axis] + size[axis] / 2 > (start + end) / 2 + GAP_MM;
  const step = (size[axis] + GAP_MM) * (isPastMiddle ? -1 : 1);
  for (let at = usual[axis]; at >= start && at + size[axis] <= end; at += step) {
    const corner = { ...usual, [axis]: at };
    if (!isTaken(corner)) return corner;
  }
  return usual;
}

/**
 * Adds a layer at `point`. With no point, it goes in the selected stack, or else where such a thing usually is.
 * @param {() => Recipe | Promise<Recipe>} choose
 * @param {Point} [point]
 */
function add(choose, point) {
  return save(async (selected) => {
    const recipe = await choose();
    const { size, home = { x: 0.5, y: 0.5 } } = recipe;
    const holder = selected.find((layer) => !point && isStack(layer) && !pipOf(layer) && layer.spots.length > 0);
    const toCard = holder?.spots[0].own ?? state.design.reply?.drawing?.toCard;
    if (!toCard) return null;
    const card = cardBox();
    const usual = cornerFor(size, point ?? { x: home.x * card.right, y: home.y * card.bottom });
    const corner = applied(inverse(toCard), point || holder ? usual : freeCorner(size, usual));
    const scales = scalesOf(toCard);
    const element = recipe.make({
      room: [corner.x, corner.y, size.x / scales.x, size.y / scales.y],
      length: (mm) => written(mm / scales.y),
      isStacked: holder !== undefined,
    });
    const change = { do: "add", within: holder?.id ?? "", element };
    return { label: `adding ${recipe.name}`, changes: [change], picture: recipe.picture };
  });
}

/** @param {File} file @param {Point} [point] */
export function addPicture(file, point) {
  return add(async () => {
    const { path } = await upload(file.name, file);
    // A browser does not measure an SVG in this way, and one that is not square is still shown whole.
    const bitmap = await createImageBitmap(file).catch(() => null);
    return picture(path, bitmap ? bitmap.width / bitmap.height : 1);
  }, point);
}

/** @param {string[]} roles */
function fieldsWith(...roles) {
  const fields = state.design.reply?.fields ?? [];
  return roles.flatMap((role) => fields.filter((field) => field.role === role));
}

async function chooseShape() {
  const choices = SHAPES.map((shape) => ({ label: shape.name, value: shape }));
  const shape = await pickOne("Add a shape", choices);
  if (shape) add(() => shape);
}

async function chooseIcon() {
  const token = await pickIcon("Add an icon");
  if (token) add(() => iconShown(token));
}

/** @param {IconName} name @param {string} label @param {() => unknown} onpress */
function tool(name, label, onpress) {
  return button([icon(name), label], onpress, {
    class: "quiet",
    "aria-label": `Add ${label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())}`,
  });
}

export class Palette {
  fields = h("div", { class: "chips", role: "group", "aria-label": "Fields" });
  element = h(
    "fieldset",
    { class: "palette" },
    h("h3", {}, "Add"),
    h(
      "div",
      { class: "tools" },
      tool("text", "Text", () => this.addText()),
      tool("picture", "Picture", () => chooseFile(PICTURE_FILES, addPicture)),
      tool("shapes", "Shape", chooseShape),
      tool("star", "Icon", chooseIcon),
      tool("pips", "Pips", () => add(() => pips(fieldsWith("cost", "stat").at(0)))),
      tool("code", "QR code", () => add(() => code(fieldsWith("name").at(0)))),
      tool("stack", "Stack", () => add(() => stack(fieldsWith("text", "flavour")))),
    ),
    h("h3", {}, "Fields", h("small", {}, "Drag onto the card")),
    this.fields,
  );

  /** @param {Stage} stage */
  constructor(stage) {
    this.stage = stage;
  }

  /** Whoever adds a text types next, and a space would otherwise press the button again. */
  addText = alone(async () => {
    const pressed = document.activeElement;
    if ((await add(text)) && document.activeElement === pressed) this.stage.editWords();
  });

  /** @param {DesignField} field */
  chip(field) {
    const label = fieldLabel(field.name);
    const chip = button(label, () => add(() => fieldShown(field)), { "aria-label": `Add the field ${label}` });
    chip.addEventListener("pointerdown", (press) => {
      const ghost = h("span", { class: "ghost" }, label);
      follow(press, {
        move(event) {
          set(ghost, { "--x": `${event.clientX}px`, "--y": `${event.clientY}px` });
          if (!ghost.isConnected) document.body.append(ghost);
        },
        cancel: () => ghost.remove(),
        drop: (event) => {
          ghost.remove();
          const isOnStage = this.stage.element.contains(document.elementFromPoint(event.clientX, event.clientY));
          if (!isOnStage) return;
          this.stage.element.focus({ preventScroll: true });
          add(() => fieldShown(field), this.stage.pointAt(event));
        },
      });
    });
    return chip;
  }

  /** @param {Design} design */
  render(design) {
    this.element.disabled = design.locked !== null || design.drawing === null;
    refill(this.fields, design.fields, () => design.fields.map((field) => this.chip(field)));
  }
}
