// The questions that add a keyword, a value, a style or an icon. Settings asks them, and so does the card editor.

/** @import {NamedForm} from "../replies.js" */
import { markupTools } from "../editor/markup.js";
import { PICTURE_FILES, labelled, menu, offer } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { alone } from "../lib/turns.js";
import { sentence, stem } from "../lib/words.js";
import { addNamed, addStyle, setIcon } from "../state/changing.js";
import { state } from "../state/store.js";
import { askUntilSaved } from "./kept.js";

export const HINTS = {
  keywords: "Write `{Ward 2}` on a card to print the keyword Ward, with 2 in place of its `{1}`.",
  vars: "Frames and rules can use these. A built-in frame takes its colours from `frame_colour` and `back_colour`.",
  styles: "Write `[2 damage]{fire}` on a card to print those words in the style fire.",
  icons: "Write `{mana}` on a card to print the icon mana, as tall as the letters.",
};

/** @param {keyof typeof HINTS} key */
export function hintFor(key) {
  return h("p", { class: "hint" }, sentence(HINTS[key]));
}

/** @param {string} value */
function nameBox(value) {
  return h("input", { autocomplete: "off", autofocus: value === "", value });
}

/** What a keyword's wording can use, as the screen that is open knows it. */
function tokens() {
  const setup = state.setup.reply;
  if (state.form || !setup) return state.form ?? { keywords: [], icons: [], styles: [] };
  const names = (/** @type {{name: string}[]} */ all) => all.map(({ name }) => name).filter((name) => name !== "*");
  return {
    keywords: names(setup.keywords),
    icons: names([...setup.icons, ...setup.builtInIcons]),
    styles: names(setup.styles),
  };
}

/** `token` is what a card has between braces, if the keyword is wanted for that. */
export const askForKeyword = alone((/** @type {string} */ token = "") => {
  // Numbers after the name are its values, as in {Ward 2}.
  const [, start, values] = /^(.*?)((?: [+−-]?[\dX]+)*)$/s.exec(token) ?? ["", token, ""];
  const slots = values
    .split(" ")
    .slice(1)
    .map((_, at) => ` {${at + 1}}`);
  const name = nameBox(start);
  const text = h("textarea", { rows: 3, autofocus: token !== "" }, token && `**${start}${slots.join("")}**`);
  text.setSelectionRange(text.value.length, text.value.length);
  const wording = labelled("Wording", text);
  wording.append(markupTools(text, "the wording", tokens()));
  const form = h("div", { class: "stack" }, labelled("Name", name), wording, hintFor("keywords"));
  const heading = token ? `Make ${start} a keyword` : "Add a keyword";
  return askUntilSaved({ heading, form, boxes: [name, text] }, () => addNamed("keywords", name.value, text.value));
});

/** @type {{form: NamedForm, label: string, example: string}[]} */
const VALUE_FORMS = [
  { form: "single", label: "A number, a colour or some words", example: "" },
  { form: "list", label: "A list", example: "An item\non each line" },
  { form: "table", label: "A table of names and values", example: "Dragon: 3\nGoblin: 1" },
];

export const askForValue = alone(() => {
  const name = nameBox("");
  const text = h("textarea", { rows: 3 });
  /** @type {HTMLSelectElement} */
  const kind = menu(() => (text.placeholder = VALUE_FORMS[kind.selectedIndex].example));
  offer(
    kind,
    VALUE_FORMS.map(({ form, label }) => [form, label]),
    "single",
  );
  const fields = [labelled("Name", name), labelled("It holds", kind), labelled("Value", text), hintFor("vars")];
  const question = { heading: "Add a value", form: h("div", { class: "stack" }, fields), boxes: [name, text] };
  return askUntilSaved(question, () => addNamed("vars", name.value, text.value, VALUE_FORMS[kind.selectedIndex].form));
});

export const askForStyle = alone((/** @type {string} */ token = "") => {
  const name = nameBox(token);
  const colour = h("input", { type: "color", value: "#b5302a" });
  const bold = h("input", { type: "checkbox", checked: true });
  const italic = h("input", { type: "checkbox" });
  const tick = (/** @type {HTMLElement} */ box, /** @type {string} */ label) =>
    h("label", { class: "tick" }, box, label);
  const look = h("div", { class: "ticks" }, tick(colour, "Colour"), tick(bold, "Bold"), tick(italic, "Italic"));
  const form = h("div", { class: "stack" }, labelled("Name", name), look, hintFor("styles"));
  const heading = token ? `Make ${token} a style` : "Add a style";
  return askUntilSaved({ heading, form, boxes: [name] }, () => {
    const weight = bold.checked && { "font-weight": "bold" };
    return addStyle(name.value, { fill: colour.value, ...weight, ...(italic.checked && { "font-style": "italic" }) });
  });
});

/** Asks what each picture is to be called, until the user gives up. @param {File[]} files */
export async function askForIcons(files) {
  for (const file of files) {
    const name = nameBox(stem(file.name).toLowerCase());
    name.autofocus = true;
    const form = h("div", { class: "stack" }, labelled("Name", name), hintFor("icons"));
    const question = { heading: `Add ${file.name} as an icon`, form, boxes: [name] };
    if (!(await askUntilSaved(question, () => setIcon(name.value, file, true)))) return;
  }
}

/**
 * A hidden control that opens the browser's choice of pictures when it is clicked.
 * @param {(files: File[]) => unknown} take
 */
export function pictureChooser(take, multiple = false) {
  const chooser = h("input", { type: "file", accept: PICTURE_FILES, hidden: true, multiple });
  chooser.addEventListener("change", () => {
    const files = [...(chooser.files ?? [])];
    chooser.value = "";
    if (files.length > 0) take(files);
  });
  return chooser;
}
