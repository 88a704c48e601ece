// What the page says about where decks are kept. That is a disk, unless the web page has put its own words here.

/** @import {Child} from "./dom.js" */

export const place = {
  /** Where a deck that is started will be. @param {string} parent */
  promise: (parent) => `It will be a folder of plain files in ${parent}`,
  naming: "It gets a new folder, named after it.",
  /** What follows `Your deck is in`. @param {string} folder */
  where: (folder) => folder,
  /** Whether the user is to be told to start the studio again when it does not answer. */
  isStartedByHand: true,
  /** Told when all that is in a deck's folder is also in a zip. @type {(folder: string) => void} */
  copied: () => {},
  /** Lists the user's decks on the first screen. @type {((names: string[]) => Child) | null} */
  ownDecks: null,
};
