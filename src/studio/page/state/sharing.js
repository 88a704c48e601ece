// Taking the deck out of the studio, as a zip of its files or as a site; and bringing in a font that it lacks.

import { checkSize, download, post, uploadFont } from "../lib/api.js";
import { FONT_FILES, button, chooseFile } from "../lib/controls.js";
import { h } from "../lib/dom.js";
import { ask, attempt, problemList, remedies, toast } from "../lib/notices.js";
import { place } from "../lib/place.js";
import { alone } from "../lib/turns.js";
import { counted, sentence } from "../lib/words.js";
import { call, refresh } from "./deck.js";
import { state } from "./store.js";

/** Downloads one of the user's decks, or with no name the one that is open. */
export const downloadDeck = alone(async (/** @type {string | null} */ name = null) => {
  await attempt("The deck was not downloaded", async () => {
    const packed = await (name === null ? call("pack") : post("pack", { name }));
    await download(`zip/${packed.id}`, packed.name);
    // A zip that lacks something, or will not open, is no copy to rely on.
    if (packed.problems.length === 0) place.copied(packed.file.replace(/\/[^/]*$/, ""));
    const said = `Downloaded ${packed.name}, with ${counted(packed.files, "file")}.`;
    if (packed.problems.length === 0) toast(said);
    else await ask(`About ${packed.name}`, [said, problemList(packed.problems)], ["OK"]);
  });
});

export const publish = alone(async () => {
  await attempt("The site was not made", async () => {
    const made = await call("export", { kind: "site", withBuilder: true });
    await download(`zip/${made.id}`, made.name);
    const advice = h("p", { class: "aside" }, sentence(made.advice));
    await ask(
      `Downloaded ${made.name}`,
      [h("p", {}, sentence(made.summary)), advice, problemList(made.problems)],
      ["OK"],
    );
  });
});

/** @param {File} file */
async function addFont(file) {
  await attempt(`${file.name} was not added`, async () => {
    checkSize(file, state.view.deck?.uploadBytes ?? 0);
    await uploadFont(file);
    await refresh();
    toast(`Added ${file.name} to the deck's fonts.`);
  });
}

function chooseFont() {
  chooseFile(FONT_FILES, addFont);
}

for (const code of ["missing-glyph", "missing-font"]) {
  remedies.set(code, () => !state.view.deck?.builtIn && button("Add a font file…", chooseFont));
}
