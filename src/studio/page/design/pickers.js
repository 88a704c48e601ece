// Questions whose answer is one of several things, or a file.

/** @import {Child} from "../lib/dom.js" */
import { Face } from "../cards/face.js";
import { PICTURE_FILES, button, chooseFile } from "../lib/controls.js";
import { h, svgAddress } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { answer, ask, attempt } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { title } from "../lib/words.js";
import { builtInFrames, startFrom } from "../state/design.js";
import { call } from "../state/deck.js";
import { state } from "../state/store.js";

/**
 * Gives the value that is chosen, or `undefined`.
 * @template T
 * @param {string} heading
 * @param {{label: string, value: T, picture?: Child}[]} choices
 * @param {string} [kind] A class for the grid.
 */
export async function pickOne(heading, choices, kind = "") {
  /** @type {T | undefined} */
  let chosen;
  const grid = h("div", { class: `options ${kind}` });
  for (const { label, value, picture } of choices) {
    const choose = () => {
      chosen = value;
      answer(grid, label);
    };
    grid.append(button([picture, label], choose));
  }
  const asked = ask(heading, grid, ["Cancel"]);
  grid.querySelector("button")?.focus();
  await asked;
  return chosen;
}

/** Gives what an `<image>` names the icon by. @param {string} heading */
export async function pickIcon(heading) {
  const found = await attempt("The icons cannot be shown", () => call("design-icons"));
  if (!found) return undefined;
  const choices = found.icons.map(({ name, path, svg }) => {
    const picture = h("img", { alt: "", src: svgAddress(svg) });
    return { label: title(name), value: path, picture };
  });
  return pickOne(heading, choices, "icons");
}

/** @param {string} name */
function frameLabel(name) {
  if (name === "auto") return "Playtest";
  return name === "back" ? "Plain pattern" : title(name.replace(/-back$/, "").replace("-", " "));
}

export const chooseStart = alone(async () => {
  const { deck } = state.view;
  const found = await attempt("The frames cannot be shown", builtInFrames);
  if (!deck || !found) return;
  const slot = (/** @type {Child} */ inside) => h("span", { class: "slot" }, inside);
  const frames = found.frames.map(({ name, svg, size }) => {
    const face = new Face();
    face.shape(deck, size, false);
    face.draw(svg);
    return { label: frameLabel(name), value: () => startFrom(name), picture: slot(face.element) };
  });
  const bare = (/** @type {"plus" | "picture"} */ name) => slot(h("span", { class: "bare" }, icon(name)));
  const empty = { label: "An empty card", value: () => startFrom(null), picture: bare("plus") };
  const own = {
    label: "Your SVG or picture",
    value: () => chooseFile(PICTURE_FILES, startFrom),
    picture: bare("picture"),
  };
  const start = await pickOne(`Start a new ${state.designing.side}`, [empty, own, ...frames], "frames");
  await start?.();
});
