// Many decklists at once, with a verdict for each.

/** @import {Deck, ListVerdict, Problem} from "../../src/studio/page/replies.js" */
/** @import {Screen} from "../../src/studio/page/types.js" */
import { problemsOf, uploadList } from "../../src/studio/page/lib/api.js";
import { button, labelled, menu, offer } from "../../src/studio/page/lib/controls.js";
import { fill, h } from "../../src/studio/page/lib/dom.js";
import { problemList } from "../../src/studio/page/lib/notices.js";
import { latest } from "../../src/studio/page/lib/turns.js";
import { counted } from "../../src/studio/page/lib/words.js";
import { openText } from "./links.js";

/** @typedef {{file: File, verdict: ListVerdict | null, problems: Problem[]}} Judged */

/** @param {File} file @param {string} format @returns {Promise<Judged>} */
async function judge(file, format) {
  try {
    const verdict = await uploadList(file, format);
    return { file, verdict, problems: verdict.problems };
  } catch (error) {
    return { file, verdict: null, problems: problemsOf(error) };
  }
}

/** @param {Judged} judged */
function row({ file, verdict, problems }) {
  const word = verdict === null ? "Not read" : verdict.legal ? "Legal" : "Not legal";
  const chip = h("span", { class: `chip ${verdict?.legal ? "met" : "error"}` }, word);
  const about = verdict && [counted(verdict.copies, "card"), verdict.format].filter(Boolean).join(", ");
  const opener =
    verdict && button("Open", () => openText(verdict.text), { class: "quiet", "aria-label": `Open ${file.name}` });
  const head = h("div", { class: "row" }, chip, h("b", {}, file.name), h("small", { class: "spacer" }, about), opener);
  return h("li", {}, head, problemList(problems));
}

/** @returns {Screen} */
export function organiser() {
  /** Two players may give their files the same name, so each drop adds to the last. @type {File[]} */
  let files = [];
  let format = "";
  const total = h("h3", { role: "status" });
  const rows = h("ul", { class: "judged" });

  const judgeAll = latest(async () => {
    const all = [];
    const asked = format;
    fill(total, "Checking…");
    fill(rows);
    for (const file of files) all.push(await judge(file, asked));
    const legal = all.filter(({ verdict }) => verdict?.legal);
    const clearer = button("Clear", () => take([]), { class: "quiet" });
    fill(total, all.length > 0 && [`${legal.length} of ${counted(all.length, "list")} legal`, clearer]);
    // Those that need the organiser come first.
    fill(rows, [...all.filter((each) => !legal.includes(each)), ...legal].map(row));
  });

  /** @param {File[]} all */
  function take(all) {
    files = all;
    judgeAll();
  }

  const formats = menu((name) => {
    format = name;
    judgeAll();
  });
  const formatField = labelled("Format", formats);
  const chooser = h("input", { type: "file", multiple: true, hidden: true });
  chooser.addEventListener("change", () => {
    take([...files, ...(chooser.files ?? [])]);
    chooser.value = "";
  });
  const dropper = h(
    "div",
    { class: "dropper" },
    h("b", {}, "Drop the players' decklists here"),
    h(
      "p",
      { class: "hint" },
      "Text files work, as do Cockatrice's and Lackey's. They are checked here, and sent nowhere.",
    ),
    button("Choose files", () => chooser.click()),
    chooser,
  );
  const contents = h("div", {}, h("h2", {}, "Check lists"), formatField, dropper, total, rows);
  const element = h("section", { class: "page welcome judging" }, contents);
  element.addEventListener("drop", (event) => take([...files, ...(event.dataTransfer?.files ?? [])]));

  /** @param {Deck} deck */
  function render(deck) {
    formatField.hidden = deck.formats.length < 2;
    offer(formats, [["", "The one that each list names"], ...deck.formats.map((name) => [name, name])], format);
  }

  return { element, render };
}
