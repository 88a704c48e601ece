// Choosing a print shop's colour profile.

import { checkSize, uploadProfile } from "../lib/api.js";
import { chooseFile } from "../lib/controls.js";
import { attempt } from "../lib/notices.js";
import { refresh } from "../state/deck.js";
import { choose, listOutputs } from "../state/printing.js";
import { state, update } from "../state/store.js";

/** The choice that asks for a file. No file's name starts with a slash. */
export const NEW_PROFILE = "/profile";

/** @param {boolean} canAdd Whether the deck's folder can take a new file. */
export function profileChoices(canAdd) {
  return [
    ["", "Automatic"],
    ...(canAdd ? [[NEW_PROFILE, "Add a profile…"]] : []),
    ...state.outputs.profiles.map((name) => [name, name]),
  ];
}

/** Asks for a profile, saves it in the deck's folder and chooses it. */
export function addProfile() {
  chooseFile(".icc,.icm", (file) =>
    attempt(`${file.name} was not added`, async () => {
      checkSize(file, state.view.deck?.uploadBytes ?? 0);
      const { path } = await uploadProfile(file);
      await refresh();
      await listOutputs();
      choose({ profile: path });
    }),
  );
  // The menu goes back to what is chosen, in case no file is.
  update({});
}
