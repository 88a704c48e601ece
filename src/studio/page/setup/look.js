// The cards' frame, back, size and shape.

/** @import {Deck, Sample, Setup} from "../replies.js" */
/** @import {Change} from "../state/changing.js" */
import { Face } from "../cards/face.js";
import { button, labelled, menu, offer } from "../lib/controls.js";
import { h, refill, set } from "../lib/dom.js";
import { ask } from "../lib/notices.js";
import { title } from "../lib/words.js";
import { changeSetting, nameDeck, saveChanges } from "../state/changing.js";
import { changes } from "../state/deck.js";
import { state, update } from "../state/store.js";
import { SettingBox } from "./kept.js";

const OTHER = "/other";
/** @type {Record<string, string | undefined>} */
const SHAPES = {
  card: "Rounded corners",
  square: "Square corners",
  hex: "Hexagon",
  mixed: "Each card’s own, by its cut field",
};

/** `choices`, and the file's own value if that is none of them. @param {string[][]} choices @param {string} chosen */
export function including(choices, chosen) {
  return choices.some(([value]) => value === chosen) ? choices : [...choices, [chosen, chosen]];
}

/** @param {string} value */
async function chooseSize(value) {
  if (value !== OTHER) return changeSetting(["size"], value, "the size");
  const box = h("input", { autocomplete: "off", autofocus: true, placeholder: "63x88mm or 2.5x3.5in" });
  while ((await ask("Another size", labelled("Width and height", box), ["Cancel", "Use it"])) === "Use it") {
    if (await changeSetting(["size"], box.value.trim(), "the size")) return;
  }
  update({});
}

/** A frame that became the deck's own left its size and its back in the deck file, which would outlast it. @param {string} template */
async function chooseFrame(template) {
  await changes.settled();
  const setup = state.setup.reply;
  const isOwn = (/** @type {string} */ name) => setup?.ownDesigns.includes(name);
  const isLeavingOwn = setup && isOwn(setup.template) && !isOwn(template);
  if (!isLeavingOwn || !/^[\w-]+-back$/.test(setup.back)) return changeSetting(["template"], template, "the frame");
  const keys = setup.size ? ["size", "back"] : ["back"];
  const what = keys.join(" and ");
  const why = h("p", {}, `Your cards have the ${what} that went with ${setup.template}.`);
  const answer = await ask(`Change the ${what} too?`, why, ["Cancel", "Keep mine", "Use the frame’s"]);
  if (answer === "Keep mine") return changeSetting(["template"], template, "the frame");
  if (answer !== "Use the frame’s") return update({});
  return saveChanges({ message: "Changed the frame.", label: "the change to the frame" }, () => [
    template ? { do: "set", path: ["template"], value: template } : { do: "remove", path: ["template"] },
    ...keys.map((key) => /** @type {Change} */ ({ do: "remove", path: [key] })),
  ]);
}

/** @param {string} template */
function frameName(template) {
  return template === "auto" ? "Playtest" : title(template.replace("-", " "));
}

/** @param {Deck} deck @param {Sample} sample */
function frameButton(deck, { template, svg, size }) {
  const face = new Face();
  face.shape(deck, size, false);
  face.draw(svg);
  const choose = () => chooseFrame(template);
  return button([h("span", { class: "slot" }, face.element), frameName(template)], choose, {
    class: "sample",
    value: template,
  });
}

export class Look {
  name = new SettingBox(["name"], h("input", { autocomplete: "off" }), nameDeck);
  samples = h("div", { class: "samples", role: "group", "aria-label": "Frames" });
  front = menu(chooseFrame);
  back = menu((value) => changeSetting(["back"], value, "the back"));
  size = menu(chooseSize);
  shape = menu((value) => changeSetting(["shape"], value, "the shape"));
  element = h(
    "section",
    {},
    labelled("The deck’s name", this.name.box),
    this.name.reminder,
    h("h3", {}, "Look"),
    this.samples,
    h(
      "div",
      { class: "fields" },
      labelled("Front", this.front),
      labelled("Back", this.back),
      labelled("Size", this.size),
      labelled("Shape", this.shape),
    ),
  );

  /** @param {Deck} deck @param {Setup} setup @param {Sample[]} samples */
  render(deck, setup, samples) {
    refill(this.samples, [samples, deck.outline], () => samples.map((sample) => frameButton(deck, sample)));
    for (const each of this.samples.querySelectorAll("button"))
      set(each, { "aria-pressed": each.value === setup.template });

    const own = setup.ownDesigns.map((file) => [file, file]);
    const frames = samples.map(({ template }) => [template, frameName(template)]);
    offer(this.front, including([["", "Automatic"], ...frames, ...own], setup.template), setup.template);
    const backs = [["", "To match the front"], ["same", "A second face"], ["none", "No back"], ...own];
    offer(this.back, including(backs, setup.back), setup.back);
    const sizes = setup.sizes.map(([name, measured]) => [name, `${title(name.replace("-", " "))}, ${measured}`]);
    offer(
      this.size,
      [...including([["", "As the frame is"], ...sizes], setup.size), [OTHER, "Another size…"]],
      setup.size,
    );
    const shapes = setup.shapes.map((name) => [name, SHAPES[name] ?? title(name)]);
    // With none of its own, it may have that of the deck which it extends.
    offer(this.shape, shapes, setup.shape.toLowerCase() || deck.outline);
    this.name.render(deck.name);
  }
}
