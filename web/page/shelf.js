// The user's decks on the first screen: those in the browser, and the folders that they have opened.

/** @import {Folder} from "../messages.js" */
/** @import {EngineLink} from "./engine.js" */
import { fetchRevision, post, problemsOf, refusal } from "../../src/studio/page/lib/api.js";
import { button, labelled, menu, offer } from "../../src/studio/page/lib/controls.js";
import { fill, h } from "../../src/studio/page/lib/dom.js";
import { ask, attempt, toast } from "../../src/studio/page/lib/notices.js";
import { refresh } from "../../src/studio/page/state/deck.js";
import { arrive, openDeck } from "../../src/studio/page/state/decks.js";
import { downloadDeck } from "../../src/studio/page/state/sharing.js";
import { DECKS, hasCopy } from "./copies.js";
import {
  canOpenFolders,
  chooseFolder,
  deckFilesIn,
  forget,
  isAllowed,
  remember,
  rememberedFolders,
} from "./folders.js";

/** Gives `null` if the user thinks again. @param {Folder} folder */
async function chooseDeckIn({ handle }) {
  const files = await deckFilesIn(handle).catch(() =>
    Promise.reject(refusal(`${handle.name} cannot be read`, "it may have been moved")),
  );
  if (files.length === 0) {
    throw refusal(`${handle.name} has no deck.yaml`, "to work on disk, unzip a deck's download and open that folder");
  }
  if (files.length === 1) return files[0];
  const choices = offer(
    menu(() => {}),
    files.map((file) => [file, file.split("/")[0]]),
    "",
  );
  return (await ask("Which deck?", labelled("Deck", choices), ["Cancel", "Open"])) === "Open" ? choices.value : null;
}

/** @param {EngineLink} engine @param {Folder | null} folder */
async function openFolder(engine, folder) {
  if (!folder) return;
  await attempt("The folder cannot be opened", async () => {
    if (!(await isAllowed(folder, { mayAsk: true }))) throw refusal("the browser was not allowed to change it");
    const file = await chooseDeckIn(folder);
    if (file === null) return;
    await remember(folder);
    engine.folder = folder;
    await engine.send({ do: "open", deck: `${folder.root}/${file}`, folder });
    if (engine.deck === null) {
      throw refusal("its files cannot be listed, or are more than 20,000", "choose a folder that holds only the game");
    }
    await arrive();
    toast(`Changes are saved straight into ${folder.handle.name}.`);
  });
}

/** @param {EngineLink} engine @param {string} name */
async function deleteDeck(engine, name) {
  const loss = hasCopy(DECKS + name)
    ? "The zip that you downloaded will be its only copy."
    : "It has changes that no zip has.";
  if ((await ask(`Delete ${name}?`, h("p", {}, `${loss} This cannot be undone.`), ["Delete", "Cancel"])) !== "Delete")
    return;
  await attempt("The deck was not deleted", async () => {
    await engine.send({ do: "delete", folder: DECKS + name });
    await refresh();
  });
}

/** @param {EngineLink} engine @param {string[]} names */
export function shelf(engine, names) {
  const element = h("div", { class: "shelf" });
  let shown = "";

  /** A button that draws the shelf again afterwards. @param {string} verb @param {string} name @param {() => Promise<void>} action */
  function change(verb, name, action) {
    const press = () => action().then(() => attempt("The decks cannot be listed", render));
    return button(verb, press, { class: "quiet", "aria-label": `${verb} ${name}` });
  }

  /** @param {string} name */
  function stored(name) {
    return h(
      "li",
      {},
      button(name, () => openDeck(name, false)),
      h("small", {}, hasCopy(DECKS + name) ? "In this browser, and in a zip" : "Only in this browser"),
      change("Download", name, () => downloadDeck(name)),
      change("Delete", name, () => deleteDeck(engine, name)),
    );
  }

  /** @param {Folder} folder */
  function onDisk(folder) {
    const { name } = folder.handle;
    const opener = button(name, () => openFolder(engine, folder));
    return h(
      "li",
      {},
      opener,
      h("small", {}, "A folder on this computer"),
      change("Forget", name, () => forget(folder)),
    );
  }

  /** @param {string[]} own @param {Folder[]} folders */
  function show(own, folders) {
    const now = JSON.stringify([own, own.map((name) => hasCopy(DECKS + name)), folders.map(({ root }) => root)]);
    if (now === shown) return;
    shown = now;
    const rows = [...own.map(stored), ...folders.map(onDisk)];
    const chooser =
      canOpenFolders && button("Open a folder on this computer…", async () => openFolder(engine, await chooseFolder()));
    fill(
      element,
      (rows.length > 0 || chooser) && h("h3", {}, "Open one of yours"),
      rows.length > 0 && h("ul", {}, rows),
      chooser,
    );
  }

  async function render() {
    // The first screen may have been shown before the engine had started, and so before any deck was known.
    if (engine.isBlank) await fetchRevision();
    show((await post("choices")).own, await rememberedFolders());
  }

  show(names, []);
  render().catch(problemsOf);
  return element;
}
