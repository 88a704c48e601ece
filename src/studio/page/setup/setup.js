// The Settings screen: the deck's cards, beside the forms that change them all.

/** @import {Tile} from "../cards/grid.js" */
/** @import {Card, Deck} from "../replies.js" */
/** @import {Screen} from "../types.js" */
import { Face } from "../cards/face.js";
import { Grid } from "../cards/grid.js";
import { button } from "../lib/controls.js";
import { fill, h, refill, set } from "../lib/dom.js";
import { problemList } from "../lib/notices.js";
import { counted, sentence } from "../lib/words.js";
import { openCard } from "../state/draft.js";
import { state } from "../state/store.js";
import { Columns } from "./columns.js";
import { askForKeyword, askForValue } from "./defining.js";
import { Look } from "./look.js";
import { NamedTexts } from "./named.js";
import { Styles } from "./styles.js";
import { Icons } from "./symbols.js";

/** @returns {Tile} */
function tile() {
  /** @type {Card} */
  let card;
  const face = new Face();
  const finding = h("p", { class: "finding" });
  const opener = button(h("span", { class: "slot" }, face.element), () => openCard(card), { class: "tile" });

  /** @param {Card} next */
  function update(next) {
    card = next;
    const [problem] = card.problems;
    if (state.view.deck) face.show(state.view.deck, card);
    set(opener, { "aria-label": card.label });
    set(finding, { class: `finding ${problem?.severity ?? ""}`, title: problem?.message });
    fill(finding, problem && sentence(problem.message));
  }
  return { element: h("li", {}, opener, finding), button: opener, update };
}

/** Why the settings cannot be changed here, if so. @param {Deck} deck */
function obstacle(deck) {
  const aside = (/** @type {string} */ text) => h("p", { class: "aside" }, text);
  const { reply, refusal } = state.setup;
  if (deck.builtIn) return aside(`${deck.name} is built in. To change it, make a copy of your own.`);
  if (!deck.hasSettings)
    return aside(
      "This deck is a spreadsheet alone, which has no settings. Drop it on the first screen to make a deck of it.",
    );
  return problemList(reply?.locked ? [reply.locked] : refusal);
}

/** A button that brings a section to the top, and has Tab go on from there. @param {HTMLElement} section */
function jump(section) {
  const heading = section.querySelector("h3");
  return button(heading?.textContent, () => {
    if (heading) heading.tabIndex = -1;
    heading?.focus({ preventScroll: true });
    section.scrollIntoView({ block: section.previousElementSibling ? "start" : "end" });
  });
}

/** @returns {Screen} */
export function settings() {
  const grid = new Grid("The cards", tile);
  const tally = h("p", { class: "summary", role: "status" });
  const problems = h("div");
  const notice = h("div");
  const look = new Look();
  const columns = new Columns();
  const keywords = new NamedTexts({
    key: "keywords",
    heading: "Keywords",
    adding: "Add a keyword",
    add: askForKeyword,
    textLabel: "Wording",
  });
  const vars = new NamedTexts({
    key: "vars",
    heading: "Values",
    adding: "Add a value",
    add: askForValue,
    textLabel: "Value",
  });
  const otherVars = h("p", { class: "hint" });
  vars.rows.after(otherVars);
  const styles = new Styles();
  const icons = new Icons();
  const sections = [look, columns, keywords, styles, icons, vars].map(({ element }) => element);
  const forms = h("fieldset", {}, sections);
  grid.element.prepend(tally, problems);
  const side = h(
    "aside",
    { class: "side", "aria-label": "Deck settings" },
    h("div", { class: "segments jumps", role: "group", "aria-label": "Go to" }, sections.map(jump)),
    h("div", { class: "panel" }, notice, forms),
  );

  /** The file of the deck that the forms were last filled from. */
  let shownFor = "";

  /** @param {Deck} deck */
  function render(deck) {
    const setup = state.setup.reply;
    const hasError = (/** @type {Card} */ card) => card.problems.some(({ severity }) => severity === "error");
    const troubled = deck.cards.filter(hasError);
    refill(tally, [deck.cards.length, troubled.length], () => [
      counted(deck.cards.length, "card"),
      troubled.length > 0 && h("span", { class: "chip error" }, `${troubled.length} would misprint, and come first`),
    ]);
    const errors = deck.problems.filter(({ severity }) => severity === "error");
    refill(problems, errors, () => problemList(errors, { places: false }));
    grid.show([...troubled, ...deck.cards.filter((card) => !hasError(card))], { fromTop: false });
    refill(notice, [deck.file, setup?.locked, state.setup.refusal], () => obstacle(deck));
    // While the studio is away or the deck has an error, what is being typed stays in sight.
    if (setup) shownFor = deck.file;
    forms.hidden = shownFor !== deck.file;
    if (!setup) return;
    forms.disabled = !deck.hasSettings || setup.locked !== null;
    look.render(deck, setup, state.samples.reply?.frames ?? []);
    columns.render(setup);
    keywords.render(setup.keywords);
    styles.render(setup.styles, setup.fonts);
    icons.render(setup);
    vars.render(setup.vars);
    refill(otherVars, setup.otherVars, () => `These are changed in the deck’s file: ${setup.otherVars.join(", ")}.`);
    otherVars.hidden = setup.otherVars.length === 0;
  }

  return { element: h("section", { class: "setup" }, grid.element, side), render };
}
