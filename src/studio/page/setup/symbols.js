// The deck's own icons, and those that every deck has.

/** @import {IconSample, Setup} from "../replies.js" */
import { button, iconButton } from "../lib/controls.js";
import { h, refill, svgAddress } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { removeSetting, setIcon } from "../state/changing.js";
import { askForIcons, hintFor, pictureChooser } from "./defining.js";

/** @param {IconSample} sample */
function drawing({ svg }) {
  return h("span", { class: "symbol" }, svg && h("img", { alt: "", src: svgAddress(svg) }));
}

/** @param {IconSample} sample */
function row(sample) {
  const { name, path } = sample;
  const chooser = pictureChooser(([file]) => setIcon(name, file, false));
  return h(
    "div",
    { class: "entry own-icon" },
    drawing(sample),
    h("div", {}, h("b", {}, name === "*" ? "Every other icon" : `{${name}}`), h("small", {}, path)),
    button("Replace…", () => chooser.click(), { class: "quiet small", "aria-label": `Replace the icon ${name}` }),
    iconButton("close", `Remove the icon ${name}`, () => removeSetting(["icons", name], `the icon ${name}`)),
    chooser,
  );
}

export class Icons {
  own = h("div", { class: "entries" });
  builtIn = h("ul", { class: "symbols" });
  folded = h("details", {}, h("summary", {}, "The icons that every deck has"), this.builtIn);
  chooser = pictureChooser(askForIcons, true);
  element = h(
    "section",
    {},
    h("h3", {}, "Icons"),
    hintFor("icons"),
    this.own,
    h(
      "div",
      { class: "row" },
      button([icon("plus"), "Add an icon"], () => this.chooser.click()),
      h("span", { class: "hint" }, "or drop pictures here"),
      this.chooser,
    ),
    this.folded,
  );

  constructor() {
    this.element.addEventListener("drop", ({ dataTransfer }) => {
      if (!this.chooser.matches(":disabled")) askForIcons([...(dataTransfer?.files ?? [])]);
    });
  }

  /** @param {Setup} setup */
  render({ icons, builtInIcons }) {
    refill(this.own, icons, () => icons.map(row));
    const names = builtInIcons.map(({ name }) => name);
    refill(this.builtIn, names, () => builtInIcons.map((sample) => h("li", {}, drawing(sample), sample.name)));
    this.folded.hidden = names.length === 0;
  }
}
