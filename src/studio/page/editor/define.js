// The offer, under a field, to define a token that would print as it was typed.

/** @import {Form, UndefinedToken} from "../replies.js" */
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { askForKeyword, askForStyle, pictureChooser } from "../setup/defining.js";
import { setIcon } from "../state/changing.js";

/** @param {UndefinedToken} undefinedToken @param {Form} form */
export function offerToDefine({ token, isStyle }, { keywords }) {
  // A keyword with words after it that it does not take is a slip, and the field's note says so.
  if (keywords.some((keyword) => token.toLowerCase().startsWith(`${keyword.toLowerCase()} `))) return null;
  const chooser = pictureChooser(([file]) => setIcon(token, file, true));
  /** @param {string} kind @param {() => unknown} define */
  const choice = (kind, define) =>
    button(`${kind}…`, define, { class: "small", "aria-label": `Make ${token} ${kind}` });
  return h(
    "div",
    { class: "row offer" },
    h("span", {}, "Make ", h("code", {}, `{${token}}`)),
    isStyle && choice("a style", () => askForStyle(token)),
    choice("a keyword", () => askForKeyword(token)),
    choice("an icon", () => chooser.click()),
    chooser,
  );
}
