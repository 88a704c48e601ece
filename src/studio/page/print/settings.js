// Every setting of the Print screen, with the flag that it stands for. A test holds the flags to the commands' help.

/** @typedef {(key: string) => string} Chosen The value of a setting; empty if it is automatic. */

/**
 * @typedef {object} Setting
 * @property {string} key
 * @property {string} label
 * @property {"main" | "paper" | "more" | "export"} group
 * @property {string} flags Those of the command line that do the same, with spaces between.
 * @property {(chosen: Chosen) => boolean} applies
 * @property {string[][]} [choices] Values and labels, for a menu.
 * @property {string} [example] For a box to type in. With no choices either, it is a tick box.
 * @property {boolean} [isWide]
 */

const AUTOMATIC = ["", "Automatic"];

export const PAPERS = [
  AUTOMATIC,
  ["letter", "Letter"],
  ["a4", "A4"],
  ["legal", "Legal"],
  ["a3", "A3"],
  ["tabloid", "Tabloid"],
];
export const TWO_SIDED = [
  ["long-edge", "Both, long edge"],
  ["short-edge", "Both, short edge"],
  ["manual", "Both, by hand"],
];

/** @param {string[]} kinds Values of `what`, in which cards are the empty one. @returns {(chosen: Chosen) => boolean} */
const making =
  (...kinds) =>
  (chosen) =>
    kinds.includes(chosen("what"));
/** @param {string[]} kinds @returns {(chosen: Chosen) => boolean} */
const exporting =
  (...kinds) =>
  (chosen) =>
    kinds.includes(chosen("kind") || "png");

const always = () => true;
const isCards = making("");
/** @param {Chosen} chosen */
const isOnSheets = (chosen) => making("", "blanks")(chosen) || (chosen("what") === "rules" && chosen("asCards") !== "");
/** @param {Chosen} chosen */
const isBooklet = (chosen) => chosen("what") === "rules" && chosen("booklet") !== "";
/** @param {Chosen} chosen */
const isByHand = (chosen) => (isOnSheets(chosen) || isBooklet(chosen)) && chosen("duplex") === "manual";
/** @param {Chosen} chosen */
const isForPress = (chosen) => chosen("pdf").startsWith("x-");

/** @type {Setting[]} */
export const SETTINGS = [
  {
    key: "what",
    label: "Print",
    group: "main",
    flags: "",
    applies: always,
    isWide: true,
    choices: [
      ["", "Cards"],
      ["blanks", "Blank cards"],
      ["box", "Tuck box"],
      ["rules", "Rulebook"],
    ],
  },
  {
    key: "frame",
    label: "Frame",
    group: "main",
    flags: "deck style",
    applies: making("blanks"),
    isWide: true,
    choices: [
      ["", "This deck's frame and back"],
      ["ruled", "Ruled, for any game"],
      ["plain", "Plain, for any game"],
    ],
  },
  {
    key: "blankCount",
    label: "How many",
    group: "main",
    flags: "count",
    applies: making("blanks"),
    example: "One sheet",
  },
  {
    key: "start",
    label: "Number them from",
    group: "main",
    flags: "start",
    applies: making("blanks"),
    example: "No numbers",
  },
  {
    key: "size",
    label: "Card size",
    group: "main",
    flags: "size",
    example: "poker, tarot or 63x88mm",
    isWide: true,
    applies: (chosen) => chosen("what") === "blanks" && chosen("frame") !== "",
  },
  {
    key: "stock",
    label: "Made of",
    group: "main",
    flags: "stock",
    applies: making("box"),
    isWide: true,
    choices: [
      ["", "Card"],
      ["paper", "Paper"],
      ["sleeved", "Sleeved cards"],
    ],
  },
  {
    key: "boxCount",
    label: "Cards it holds",
    group: "main",
    flags: "count",
    applies: making("box"),
    example: "All of them",
  },
  {
    key: "stack",
    label: "Measured stack",
    group: "main",
    flags: "stack",
    applies: making("box"),
    example: "such as 18mm",
  },
  {
    key: "cover",
    label: "Front of the box",
    group: "main",
    flags: "cover",
    applies: making("box"),
    choices: [],
    isWide: true,
  },
  {
    key: "backCover",
    label: "Back of the box",
    group: "main",
    flags: "back-cover",
    applies: making("box"),
    choices: [],
    isWide: true,
  },
  { key: "booklet", label: "Fold the pages into a booklet", group: "main", flags: "booklet", applies: making("rules") },
  {
    key: "asCards",
    label: "Make the pages the size of the cards",
    group: "main",
    flags: "cards",
    applies: making("rules"),
  },

  { key: "paper", label: "Paper", group: "paper", flags: "paper", applies: always, choices: PAPERS },
  {
    key: "duplex",
    label: "Sides",
    group: "paper",
    flags: "duplex",
    applies: making("", "blanks", "rules"),
    choices: [AUTOMATIC, ...TWO_SIDED, ["fold", "Fold and glue"], ["none", "Fronts only"]],
  },
  {
    key: "flip",
    label: "You turn it on its",
    group: "paper",
    flags: "flip",
    applies: isByHand,
    choices: [AUTOMATIC, ["long-edge", "Long edge"], ["short-edge", "Short edge"]],
  },
  {
    key: "backOrder",
    label: "Backs start with",
    group: "paper",
    flags: "back-order",
    applies: isByHand,
    choices: [AUTOMATIC, ["same", "The first sheet"], ["reversed", "The last sheet"]],
  },
  {
    key: "pdf",
    label: "Colours",
    group: "paper",
    flags: "pdf",
    applies: always,
    isWide: true,
    choices: [
      AUTOMATIC,
      ["rgb", "RGB, for a printer at home"],
      ["x-4", "CMYK for a press: PDF/X-4"],
      ["x-1a", "CMYK for a press: PDF/X-1a"],
    ],
  },
  { key: "profile", label: "Press profile", group: "paper", flags: "profile", applies: isForPress, choices: [] },
  {
    key: "inkLimit",
    label: "Ink limit",
    group: "paper",
    flags: "ink-limit",
    applies: isForPress,
    example: "such as 240%",
  },
  {
    key: "printer",
    label: "Printer",
    group: "paper",
    flags: "printer",
    applies: always,
    choices: [],
    isWide: true,
  },
  {
    key: "tile",
    label: "Pieces larger than the paper",
    group: "paper",
    flags: "tile",
    applies: isOnSheets,
    choices: [AUTOMATIC, ["true", "In parts, to join"], ["false", "Not in parts"]],
    isWide: true,
  },

  {
    key: "where",
    label: "Only cards where",
    group: "more",
    flags: "where",
    applies: making("", "box"),
    example: "such as cost > 2",
    isWide: true,
  },
  {
    key: "marks",
    label: "Cut marks",
    group: "more",
    flags: "marks",
    applies: isOnSheets,
    choices: [AUTOMATIC, ["front", "On the fronts"], ["back", "On the backs"], ["none", "None"]],
  },
  {
    key: "cutLines",
    label: "Cut guides",
    group: "more",
    flags: "cut-lines",
    applies: (chosen) => isOnSheets(chosen) && chosen("register") !== "true",
    choices: [AUTOMATIC, ["false", "Marks in the margin"], ["true", "Lines across the sheet"]],
  },
  {
    key: "register",
    label: "Cut with",
    group: "more",
    flags: "register",
    applies: isOnSheets,
    choices: [AUTOMATIC, ["false", "A knife or scissors"], ["true", "A Silhouette cutter"]],
  },
  {
    key: "layout",
    label: "Layout",
    group: "more",
    flags: "layout",
    applies: isOnSheets,
    choices: [AUTOMATIC, ["grid", "Fill each sheet"], ["single", "One card a page"]],
  },
  {
    key: "pageOrder",
    label: "Page order",
    group: "more",
    flags: "page-order",
    applies: (chosen) => isOnSheets(chosen) && chosen("layout") === "single",
    choices: [AUTOMATIC, ["front-first", "Front, then back"], ["back-first", "Back, then front"]],
  },
  {
    key: "gap",
    label: "Gap between cards",
    group: "more",
    flags: "gap",
    applies: isOnSheets,
    example: "6mm for full bleed",
  },
  { key: "bleed", label: "Bleed", group: "more", flags: "bleed", applies: isOnSheets, example: "such as 3mm" },
  { key: "margin", label: "Margin", group: "more", flags: "margin", applies: always, example: "such as 6mm" },
  {
    key: "corners",
    label: "Corner guides",
    group: "more",
    flags: "corners",
    applies: isOnSheets,
    example: "such as 3mm",
  },
  {
    key: "backOffset",
    label: "Move backs right, down",
    group: "more",
    flags: "back-offset",
    applies: isOnSheets,
    example: "1mm,-0.5mm",
  },
  {
    key: "maxDpi",
    label: "Shrink pictures to",
    group: "more",
    flags: "max-dpi",
    applies: always,
    example: "such as 300 dpi",
  },
  {
    key: "jpeg",
    label: "JPEG quality",
    group: "more",
    flags: "jpeg",
    applies: always,
    example: "85, for a small file",
  },
  { key: "lang", label: "Language", group: "more", flags: "lang", applies: always, choices: [] },
  { key: "fill", label: "Fill the last sheet with blanks", group: "more", flags: "fill", applies: isCards },
  { key: "lowInk", label: "Save ink", group: "more", flags: "low-ink", applies: isCards },
  { key: "cutPaths", label: "Make paths for a cutting machine", group: "more", flags: "cut-paths", applies: isCards },
  { key: "draft", label: "Print in spite of problems", group: "more", flags: "draft", applies: always },

  { key: "kind", label: "Kind of export", group: "export", flags: "", applies: always, choices: [], isWide: true },
  { key: "dpi", label: "Resolution", group: "export", flags: "dpi", applies: exporting("png"), example: "300 dpi" },
  {
    key: "exportBleed",
    label: "Art past the cut",
    group: "export",
    flags: "bleed",
    applies: exporting("png", "svg"),
    example: "0mm",
  },
  {
    key: "home",
    label: "Where you will unpack it",
    group: "export",
    flags: "url",
    applies: exporting("tts"),
    example: "A folder or web address",
    isWide: true,
  },
];
