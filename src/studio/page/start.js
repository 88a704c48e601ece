// The first screen when no deck is open.

/** @import {Choices, Cover} from "./replies.js" */
import { post, problemsOf } from "./lib/api.js";
import { button } from "./lib/controls.js";
import { fill, h, isTyping, svgAddress } from "./lib/dom.js";
import { attempt } from "./lib/notices.js";
import { place } from "./lib/place.js";
import { title } from "./lib/words.js";
import { bringCards, bringLinked, bringListed, openDeck, startDeck } from "./state/decks.js";

/** @type {Record<string, {name: string, about: string} | undefined>} */
const STARTERS = {
  dvorak: { name: "Anything goes", about: "Things and Actions, with room to draw on each." },
  ccg: { name: "Collectible game", about: "Costs, types, and rules for building decks." },
  playing: { name: "Playing cards", about: "Suits and ranks, with a card for each pair." },
  party: { name: "Party game", about: "Large words in speech bubbles." },
};

/**
 * A button that shows some real cards of a starter or game, once they are drawn.
 * @param {string} name @param {HTMLElement} heading @param {string | null} about `null` for a game, whose heading becomes its own name.
 * @param {() => unknown} onpress
 */
function coverButton(name, heading, about, onpress) {
  const fan = h("span", { class: "fan", "aria-hidden": true });
  /** @param {Cover} cover */
  function show(cover) {
    const card = (/** @type {string} */ svg) =>
      h("img", { class: cover.outline, alt: "", draggable: "false", src: svgAddress(svg) });
    fill(fan, cover.cards.map(card).reverse());
    if (about === null) fill(heading, cover.name);
  }
  // The button works without its cards.
  post("cover", { name }).then(show, problemsOf);
  return button([fan, heading, h("span", {}, about)], onpress, { class: "choice" });
}

/** @param {string} starter */
function starterButton(starter) {
  const { name, about } = STARTERS[starter] ?? { name: title(starter), about: "" };
  return coverButton(starter, h("b", {}, name), about, () => startDeck(starter));
}

/** @param {string} game */
function gameButton(game) {
  return coverButton(game, h("b", {}, title(game.replaceAll("-", " "))), null, () => openDeck(game, true));
}

/** Pasted text as a file, whose ending tells cells from a spreadsheet apart from a page of a wiki. @param {string} text */
function pastedFile(text) {
  const [headings] = text.trim().split("\n");
  const ending = headings.includes("\t") ? "tsv" : /^[^.!?]*[,;][^.!?]*$/.test(headings) ? "csv" : "txt";
  return new File([text], `Pasted cards.${ending}`);
}

/** Whether pasted text is a link and no more. @param {string} text */
function isLink(text) {
  return /^<?(https?:\/\/|(docs|drive)\.google\.com\/)\S+$/i.test(text.trim());
}

function linkBox() {
  const label = "Link to a Google Sheet";
  const input = h("input", { inputmode: "url", autocomplete: "off", placeholder: label, "aria-label": label });
  const use = () => (input.value.trim() ? bringLinked(input.value) : input.focus());
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    // The key would go on to answer the question that it opens.
    event.preventDefault();
    use();
  });
  return [h("span", { class: "hint" }, "or"), input, button("Use the link", use)];
}

/** @param {number} mostBytes @param {boolean} takesLinks */
function dropper(mostBytes, takesLinks) {
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    const file = chooser.files?.[0];
    if (file) await bringCards(file, mostBytes);
    chooser.value = "";
  });
  return h(
    "div",
    { class: "dropper" },
    h("b", {}, "Drop your spreadsheet here, or paste its cells"),
    h(
      "p",
      { class: "hint" },
      "Excel, LibreOffice and CSV files work, as do a deck's zip, sets for Cockatrice and Lackey, and Dvorak decks.",
    ),
    h(
      "div",
      { class: "row" },
      button("Choose a file", () => chooser.click()),
      takesLinks && linkBox(),
    ),
    chooser,
  );
}

/** Takes a file or text that is dropped or pasted anywhere on the screen. @param {HTMLElement} screen @param {number} mostBytes */
function listen(screen, mostBytes) {
  screen.addEventListener("dragover", () => screen.classList.add("dropping"));
  screen.addEventListener("dragleave", () => screen.classList.remove("dropping"));
  screen.addEventListener("drop", (event) => {
    screen.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (file) bringCards(file, mostBytes);
  });
  addEventListener("paste", function paste(event) {
    if (!screen.isConnected) return removeEventListener("paste", paste);
    if (isTyping(event) || document.querySelector("dialog")) return;
    // A spreadsheet program also puts a picture of the cells on the clipboard.
    const text = event.clipboardData?.getData("text");
    if (text && isLink(text)) return void bringLinked(text);
    const file = text ? pastedFile(text) : event.clipboardData?.files[0];
    if (file) bringCards(file, mostBytes);
  });
}

/** @param {Choices} choices */
function contents({ starters, builtIn, own, spreadsheets, takesLinks, folder, uploadBytes }) {
  const owned = own.map((name) => button(name, () => openDeck(name, false)));
  const listed = spreadsheets.map((name) => button(name, () => bringListed(name)));

  return h(
    "div",
    {},
    h("h2", {}, "Start a deck"),
    h("p", { class: "hint" }, place.promise(folder)),
    dropper(uploadBytes, takesLinks),
    listed.length > 0 && [h("h3", {}, "Start from a spreadsheet in this folder"), h("div", { class: "row" }, listed)],
    h("div", { class: "choices" }, starters.map(starterButton)),
    place.ownDecks?.(own) ?? (own.length > 0 && [h("h3", {}, "Open one of yours"), h("div", { class: "row" }, owned)]),
    h("h3", {}, "Look at a finished game"),
    h("div", { class: "choices games" }, builtIn.map(gameButton)),
  );
}

export function welcome() {
  const element = h("section", { class: "page welcome" });
  attempt("The decks cannot be listed", async () => {
    const choices = await post("choices");
    fill(element, contents(choices));
    listen(element, choices.uploadBytes);
  });
  return element;
}
