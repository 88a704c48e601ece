// The page's own types. Those of the server's replies are in replies.d.ts.

/** @import {BookFile, BookPages, Rule, RuleTrial, Sentence} from "./replies.js" */
/** @import {Card, Changes, Deck, Design, Form, Formats, Job, ListFile, Outputs, Preview, Problem, Samples, Setup, Standing, View} from "./replies.js" */

/**
 * All that the page knows. Every screen is drawn from this and from nothing else.
 * @typedef {object} State
 * @property {View} view The deck as the server last gave it.
 * @property {boolean} connected
 * @property {string} route What follows the `#` in the address.
 * @property {Draft | null} draft The card in the editor.
 * @property {Picture | null} picture A picture that the draft names, which is not saved yet.
 * @property {Form | null} form
 * @property {Asked<Preview>} preview
 * @property {Look} look
 * @property {Record<FinderName, Query>} queries
 * @property {import("./table/types.js").TableView} table
 * @property {import("./table/types.js").TableWork} tableWork Cells that are not saved yet.
 * @property {List} list The list in the deck builder.
 * @property {Standing | null} standing
 * @property {Builder} builder
 * @property {Printing} printing
 * @property {Outputs} outputs
 * @property {Asked<Job>} job
 * @property {Asked<Changes>} changes
 * @property {Asked<{url: string}>} address Where an export will look for its pictures.
 * @property {Asked<Setup>} setup
 * @property {Asked<{paths: string[]}>} boxPictures What the deck's folder has that could cover its box.
 * @property {Asked<Samples>} samples
 * @property {Record<string, {text: string, from: string} | undefined>} unsent What is typed in a setting's box and not
 *   saved, with what the file had when that was begun.
 * @property {Asked<Formats>} formats
 * @property {{format: string, draft: RuleDraft | null}} ruling
 * @property {Asked<RuleTrial>} ruleTrial
 * @property {Asked<BookFile>} bookFile
 * @property {{text: string, version: string | null} | null} bookDraft With the version of the file that it was begun from.
 * @property {Asked<BookPages>} bookPages
 * @property {Designing} designing
 * @property {Asked<Design>} design
 * @property {Calibration} calibration
 * @property {Asked<Job>} testSheet
 */

/**
 * The server's last answer to a question that is asked again whenever what it depends on changes.
 * @template T
 * @typedef {object} Asked
 * @property {T | null} reply
 * @property {Problem[]} refusal
 * @property {boolean} isBusy Whether a newer answer is on its way.
 */

/** @typedef {Record<string, string>} Typed What is typed in each field. */

/**
 * A card as the page last saw it, which is enough to find it again after it has moved or the studio has restarted.
 * @typedef {Pick<Card, "id" | "stamp" | "label">} Known
 */

/**
 * @typedef {object} Draft
 * @property {Known | null} card `null` for a new card.
 * @property {Typed} original What the fields held in the file.
 * @property {Typed} fields What they hold now.
 * @property {Typed} suggested What a new card was given unasked, which is no loss if it is left.
 * @property {boolean} insist Whether empty fields are blamed too, as they are after a try at saving.
 */

/** @typedef {{name: string, path: string, data: string}} Picture `data` is the file, in base 64. */

/**
 * How cards are shown.
 * @typedef {object} Look
 * @property {boolean} backs
 * @property {boolean} guides
 * @property {string[]} turned The cards that were turned over one at a time.
 * @property {number} zoom
 * @property {boolean} editorBack
 * @property {boolean} editorGuides
 */

/**
 * What is on the Design screen's easel.
 * @typedef {object} Designing
 * @property {Known | null} card `null` for the first.
 * @property {"front" | "back"} side
 * @property {string[]} selected The ids of layers.
 * @property {Record<string, boolean>} unfolded For each group that was opened or closed in the list, which.
 * @property {number} zoom How many times as large as fits.
 * @property {boolean} guides
 * @property {boolean} isPanning Whether a drag moves the card's picture, and not a layer.
 */

/** @typedef {"gallery" | "pool" | "picker" | "table"} FinderName */

/**
 * @typedef {object} Query
 * @property {string} search
 * @property {Record<string, string>} filters
 * @property {boolean} showsAllFilters
 * @property {string} order
 * @property {boolean} reversed
 * @property {boolean} troubled Whether only cards with problems are wanted.
 */

/**
 * @typedef {object} ListText
 * @property {string | null} text `null` until a new list has been started.
 * @property {boolean} isEdited Whether a list with no file has anything to lose.
 * @property {boolean} isReplaced Whether its whole text came from elsewhere, so that it may not be the file's list.
 */

/**
 * A list as it was on one side of a change. `moment` is that of the last change to a file before that one.
 * @typedef {ListText & {label: string, moment: number}} ListStep
 */

/** @typedef {ListText & {file: ListFile | null, past: ListStep[], future: ListStep[]}} List */

/**
 * A rule or a zone that is being written.
 * @typedef {object} RuleDraft
 * @property {string} format
 * @property {boolean} isZone
 * @property {Rule | null} was What it takes the place of, unless it is new.
 * @property {Sentence} sentence
 * @property {Sentence} original The sentence that it began as.
 * @property {Rule[]} [joins] For a new zone, the rules that are to count it as well.
 */

/**
 * @typedef {object} Builder
 * @property {string} tab
 * @property {string} zone Where a click adds a card; empty for its usual zone.
 * @property {string} draw
 * @property {string} atLeast
 * @property {string} wanted
 * @property {number} seed
 */

/** @typedef {Known & {count: number}} PickedCard */

/**
 * @typedef {object} Printing
 * @property {Record<string, string>} settings By the keys in print/settings.js. One that is absent is automatic.
 * @property {string} which Empty for the whole deck, else a saved list's name, or `PICKED` or `BUILDER`.
 * @property {PickedCard[]} picked
 * @property {Record<string, string>} vars
 * @property {Record<string, string>} blankFields
 */

/**
 * @typedef {object} Calibration
 * @property {string} printer The saved printer that is being checked, if one is.
 * @property {string} duplex
 * @property {string[]} readings
 * @property {(string | null)[]} objections One for each reading.
 * @property {string} flip Empty until the user has chosen.
 * @property {string} side
 * @property {string} name
 * @property {{name: string, shift: [number, number], skew: number} | null} saved
 */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(deck: Deck) => void} render Called after every change to the state while it is shown.
 */

export {};
