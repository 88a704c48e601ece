// Buttons that write markup in a box of text: bold, italic, styles, keywords and icons.

/** @import {Form} from "../replies.js" */
import { button, menu } from "../lib/controls.js";
import { h } from "../lib/dom.js";

/**
 * Puts `text` in place of a stretch of the box, as if it were typed.
 * @param {HTMLTextAreaElement} box
 * @param {string} text
 * @param {number} start
 * @param {number} end
 */
export function write(box, text, start, end) {
  box.focus();
  box.setSelectionRange(start, end);
  // Only this old command keeps the box's own Undo.
  if (document.execCommand("insertText", false, text)) return;
  box.setRangeText(text, start, end, "end");
  box.dispatchEvent(new Event("input"));
}

/** Puts text round what is selected, and leaves that selected. @param {HTMLTextAreaElement} box @param {string} before @param {string} after */
export function surround(box, before, after) {
  const selected = box.value.slice(box.selectionStart, box.selectionEnd);
  // A double click often takes a space with its word, and a star beside a space is no markup.
  const start = box.selectionStart + selected.length - selected.trimStart().length;
  const end = start + selected.trim().length;
  write(box, before + selected.trim() + after, start, end);
  box.setSelectionRange(start + before.length, end + before.length);
}

/** Starts each selected line with a mark, in place of any that it has. @param {HTMLTextAreaElement} box @param {(at: number) => string} mark */
export function startLines(box, mark) {
  const { value, selectionStart, selectionEnd } = box;
  const start = value.slice(0, selectionStart).lastIndexOf("\n") + 1;
  // A selection that ends with a line break does not take in the next line.
  const lineEnd = value.indexOf("\n", Math.max(selectionStart, selectionEnd - 1));
  const end = lineEnd < 0 ? value.length : lineEnd;
  const lines = value.slice(start, end).split("\n");
  const marked = lines.map((line, at) => mark(at) + line.replace(/^(#+|-|>|\d+\.) /, ""));
  write(box, marked.join("\n"), start, end);
}

/**
 * A menu that writes a token at the caret, or puts the selected words in a style.
 * @param {HTMLTextAreaElement} box
 * @param {string} label
 * @param {string} prompt
 * @param {{Keywords?: string[], Icons?: string[], Styles?: string[]}} groups
 */
export function inserter(box, label, prompt, groups) {
  /** @param {string} token */
  function insert(token) {
    const isStyle = element.selectedOptions[0].closest("optgroup")?.label === "Styles";
    element.value = "";
    if (isStyle) surround(box, "[", `]{${token}}`);
    else write(box, `{${token}}`, box.selectionEnd, box.selectionEnd);
  }
  /** @type {HTMLSelectElement} */
  const element = menu(insert, { "aria-label": label });
  element.append(h("option", { value: "" }, prompt));
  for (const [heading, tokens] of Object.entries(groups)) {
    const options = tokens.map((token) => h("option", { value: token }, token));
    if (options.length > 0) element.append(h("optgroup", { label: heading }, options));
  }
  return element;
}

/** @param {HTMLTextAreaElement} box @param {string} label @param {Pick<Form, "keywords" | "icons" | "styles">} tokens */
export function markupTools(box, label, { keywords, icons, styles }) {
  const style = (/** @type {string} */ name) => ({
    class: "quiet square",
    "aria-label": `${name} in ${label}`,
    title: name,
  });
  return h(
    "div",
    { class: "row markup" },
    button(h("b", {}, "B"), () => surround(box, "**", "**"), style("Bold")),
    button(h("i", {}, "I"), () => surround(box, "*", "*"), style("Italic")),
    inserter(box, `Insert in ${label}`, "Keyword or icon…", { Keywords: keywords, Icons: icons }),
    styles.length > 0 && inserter(box, `Style in ${label}`, "Style…", { Styles: styles }),
  );
}
