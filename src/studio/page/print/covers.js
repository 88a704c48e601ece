// Choosing a picture for the front or the back of the box.

import { PICTURE_FILES, chooseFile } from "../lib/controls.js";
import { addPictureToBook } from "../state/book.js";
import { choose, listBoxPictures } from "../state/printing.js";
import { state, update } from "../state/store.js";

/** The settings that name a cover. */
export const COVERS = ["cover", "backCover"];
/** The choice that asks for a file. No path from the deck's folder starts with a slash. */
export const NEW_PICTURE = "/new";

/** @param {boolean} canAdd Whether the deck's folder can take a new picture. */
export function coverChoices(canAdd) {
  const paths = state.boxPictures.reply?.paths ?? [];
  return [
    ["", "Automatic"],
    ...(canAdd ? [[NEW_PICTURE, "Add a picture…"]] : []),
    ...paths.map((path) => [path, path]),
  ];
}

/** Asks for a picture, saves it in the deck's folder and makes it a cover. @param {string} key */
export function addCover(key) {
  chooseFile(PICTURE_FILES, async (file) => {
    const path = await addPictureToBook(file);
    if (!path) return;
    await listBoxPictures();
    choose({ [key]: path });
  });
  // The menu goes back to what is chosen, in case no file is.
  update({});
}
