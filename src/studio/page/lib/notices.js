// Problems, questions and passing messages.

/** @import {Problem} from "../replies.js" */
/** @import {Child} from "./dom.js" */
import { problemsOf } from "./api.js";
import { button, labelled } from "./controls.js";
import { fill, h } from "./dom.js";
import { sentence } from "./words.js";

const TOAST_MS = 6000;

/** By a problem's code, a control that mends it. @type {Map<string, () => Child>} */
export const remedies = new Map();

/** @param {Problem} problem @param {boolean} hasPlace */
function problemItem(problem, hasPlace) {
  const card = hasPlace && problem.card && !problem.rule && h("b", {}, `${problem.card}: `);
  const excerpt = problem.excerpt ? h("code", {}, problem.excerpt) : null;
  return h(
    "li",
    { class: `problem ${problem.severity}` },
    h("p", {}, card, sentence(problem.message)),
    problem.hints.map((hint) => h("p", { class: "hint" }, sentence(hint))),
    remedies.get(problem.code)?.(),
    hasPlace && problem.file && h("p", { class: "place" }, `${problem.file}, line ${problem.line}`, excerpt),
  );
}

/** Nothing if there are no problems. @param {Problem[]} problems @param {{places?: boolean}} [options] */
export function problemList(problems, { places = true } = {}) {
  if (problems.length === 0) return null;
  return h(
    "ul",
    { class: "problems" },
    problems.map((problem) => problemItem(problem, places)),
  );
}

/** What another program has saved, beside what the user has. @param {string} theirs @param {string | null} mine */
export function bothVersions(theirs, mine) {
  return h(
    "table",
    { class: "versions" },
    h("tr", {}, h("th", {}, "In the file"), h("th", {}, "Yours")),
    h("tr", {}, h("td", {}, theirs), h("td", {}, mine)),
  );
}

/** What hears the answer to each question that is open. @type {WeakMap<Element, (label: string) => void>} */
const awaited = new WeakMap();

/**
 * Answers the question that `element` is part of. The question is over at once: a dialog's own `close` event comes a
 * frame later, and a key or a paste in between would find the page still waiting.
 * @param {Element} element
 * @param {string} label
 */
export function answer(element, label) {
  const dialog = element.closest("dialog");
  if (!dialog) return;
  // Closing gives the focus back, which removing alone would not.
  dialog.close();
  dialog.remove();
  awaited.get(dialog)?.(label);
}

/**
 * Asks a question, and gives the label of the button chosen, or "" for none. The last button is the usual answer.
 * @param {string} heading
 * @param {Child | Child[]} body
 * @param {string[]} answers
 * @returns {Promise<string>}
 */
export function ask(heading, body, answers) {
  const usual = answers[answers.length - 1];
  const dialog = h("dialog", { "aria-label": heading });
  const choice = (/** @type {string} */ label) =>
    button(label, () => answer(dialog, label), {
      class: label === usual ? "primary" : null,
      autofocus: label === usual,
    });
  fill(dialog, h("h2", {}, heading), h("div", { class: "body" }, body), h("footer", {}, answers.map(choice)));
  dialog.addEventListener("keydown", (event) => {
    event.stopPropagation();
    // A key that is still held from before the question was asked must not answer it.
    if (event.key === "Enter" && event.repeat) event.preventDefault();
    else if (event.key === "Enter" && event.target instanceof HTMLInputElement && event.target.type === "text") {
      event.preventDefault();
      answer(dialog, usual);
    }
  });
  // Escape brings `cancel` at once. A browser may also close a dialog with no warning.
  for (const type of ["cancel", "close"]) dialog.addEventListener(type, () => answer(dialog, ""));
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => awaited.set(dialog, resolve));
}

/**
 * Asks for a name. Gives `null` if the user thinks again.
 * @param {{heading: string, name: string, hint: string, verb: string}} question
 */
export async function askName({ heading, name, hint, verb }) {
  const input = h("input", { value: name, autofocus: true, autocomplete: "off" });
  const asked = ask(heading, [labelled("Name", input), h("p", { class: "hint" }, hint)], ["Cancel", verb]);
  input.select();
  return (await asked) === verb ? input.value : null;
}

/**
 * Runs `job`, and shows a refusal under `heading`. Gives `undefined` after that.
 * @template T
 * @param {string} heading
 * @param {() => Promise<T>} job
 */
export async function attempt(heading, job) {
  try {
    return await job();
  } catch (error) {
    await ask(heading, problemList(problemsOf(error)), ["OK"]);
    return undefined;
  }
}

export const toasts = h("div", { class: "toasts", role: "status" });
let timer = 0;

/** @param {string} message @param {HTMLElement} [action] */
export function toast(message, action) {
  fill(toasts, h("div", { class: "toast" }, h("span", {}, message), action));
  clearTimeout(timer);
  timer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  fill(toasts);
}

/** Says that a file was passed over, because it came while another was being read. */
export function sayBusy() {
  toast("That was not taken, because the one before it is still being read. Try it again in a moment.");
}
