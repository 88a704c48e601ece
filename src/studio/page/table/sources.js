// The notice above cards that are kept in a workbook or a linked sheet, which refreshes or converts that.

/** @import {CardSource, Deck, Refreshed} from "../replies.js" */
import { refusal, uploadWorkbook } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, toast } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { call, done, refresh } from "../state/deck.js";
import { afterSaving } from "./saving.js";

const renew = alone((/** @type {CardSource} */ source, /** @type {() => Promise<Refreshed>} */ fetchIt) =>
  afterSaving("The cards were not refreshed", async () => {
    toast("Refreshing…");
    const { isChanged } = await fetchIt();
    await refresh();
    if (isChanged) done(`Refreshed the cards from ${source.link ? "the sheet" : source.name}.`);
    else toast("The cards are up to date already.");
  }),
);

/** Takes a newer copy of a workbook. @param {CardSource} source @param {File} file @param {number} mostBytes */
export function replaceWith(source, file, mostBytes) {
  return renew(source, () => {
    const ending = source.name.slice(source.name.lastIndexOf(".")).toLowerCase();
    if (!file.name.toLowerCase().endsWith(ending))
      throw refusal(`choose a file that ends in ${ending}, as ${source.name} does`);
    if (file.size > mostBytes) {
      throw refusal(`it is larger than the limit of ${mostBytes >> 20} MiB`, `save it as ${source.file} yourself`);
    }
    return uploadWorkbook(source.file, file);
  });
}

const convert = alone(async (/** @type {CardSource} */ source) => {
  const what = source.link ? "the linked sheet" : source.name;
  const why = `The cards will be kept in a CSV file in the deck's folder, and edited here. Changes to ${what} will no longer reach them.`;
  if ((await ask("Edit these cards here?", h("p", {}, why), ["Cancel", "Convert"])) !== "Convert") return;
  await afterSaving("The cards were not converted", async () => {
    await call("sheet-convert", { file: source.file });
    await refresh();
    done("The cards can now be edited here.");
  });
});

/** @param {CardSource} source @param {number} mostBytes */
function notice(source, mostBytes) {
  const chooser = h("input", { type: "file", hidden: true });
  chooser.addEventListener("change", async () => {
    if (chooser.files?.[0]) await replaceWith(source, chooser.files[0], mostBytes);
    chooser.value = "";
  });
  const { link, file, name } = source;
  const address = link && /^https?:\/\//i.test(link) ? link : null;
  const words = link
    ? [
        "These cards are kept in ",
        h("a", { href: address, target: "_blank", rel: "noreferrer" }, "a linked sheet"),
        ".",
      ]
    : ["These cards are kept in ", h("b", { title: file }, name), ". Save it in the deck's folder, and they follow."];
  const refresher = link
    ? button("Refresh", () => renew(source, () => call("sheet-refresh", { file })))
    : button("Refresh from a file…", () => chooser.click());
  const converter = button("Convert to edit here", () => convert(source));
  return h("div", { class: "table-notice" }, h("p", {}, words), refresher, converter, chooser);
}

/** Each file of the deck's that is changed in another program. @param {Deck} deck */
export function sourcesElsewhere(deck) {
  const all = deck.table.sources.filter(({ isElsewhere }) => isElsewhere);
  return [...new Map(all.map((source) => [source.file, source])).values()];
}

/** @param {Deck} deck */
export function sourceNotices(deck) {
  return sourcesElsewhere(deck).map((source) => notice(source, deck.uploadBytes));
}
