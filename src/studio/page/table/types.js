// The table's own types.

/** @import {Card, CardSource, Problem, TableColumn} from "../replies.js" */
/** @import {Known} from "../types.js" */

/**
 * Cells of one row that are not in the files yet.
 * @typedef {object} Entry
 * @property {string} key The card's identity, or a name for a row that is no card yet.
 * @property {Known | null} card
 * @property {Known | null} before The card that a new row stands before. With none, it stands last.
 * @property {Record<string, {was: string, text: string}>} cells `was` is what the file had when the user began.
 */

/**
 * An entry that could not be saved. It stays in the table, marked, until it is mended or discarded.
 * @typedef {object} Objected
 * @property {Record<string, Problem>} objections By field.
 * @property {Problem | null} problem Why none of the row was saved, if no one field is the cause.
 * @property {string} token That of the step that it was part of.
 * @property {number} revision That of the deck just after the try.
 * @property {boolean} isPartOfMore Whether other cells were saved in the same try.
 * @typedef {Entry & Objected} Held
 */

/**
 * One thing that the user did, for Undo.
 * @typedef {object} Step
 * @property {string} token
 * @property {string | null} label
 * @property {Entry[]} rows
 * @property {{run: string, likeCells: number}} [firstSent] To which run, and how many cells said what its own do then.
 */

/**
 * @typedef {object} TableWork
 * @property {Step[]} steps Those that are waiting to be saved, in order.
 * @property {Held[]} held
 * @property {number} serial The number in the key of the next new row.
 */

/** @typedef {{key: string, field: string, at: number}} Spot A cell. `at` is its row's place, for when that row has gone. */

/**
 * The cell that is being typed in.
 * @typedef {object} Typing
 * @property {Omit<Entry, "cells">} row
 * @property {string} field
 * @property {string} was
 * @property {string} text
 * @property {boolean} isQuick Whether typing began it, so that an arrow key ends it.
 */

/** @typedef {{text: string, by: string, field: string, minds: boolean, isWhole: boolean}} Search `minds` is of letter case. */

/**
 * @typedef {object} TableView
 * @property {Spot | null} anchor The current cell.
 * @property {Spot | null} corner The other corner of the selection.
 * @property {boolean} isRows Whether rows were chosen, and not their cells.
 * @property {Typing | null} typing
 * @property {string[]} order Fields, in the order in which they were first shown.
 * @property {Record<string, number>} widths Those that the user has chosen.
 * @property {Search | null} search
 * @property {boolean} hidesCard
 */

/**
 * @typedef {object} Row
 * @property {string} key
 * @property {Card | null} card `null` for a row that is no card, or is one no longer.
 * @property {CardSource | null} source
 * @property {Entry | null} entry All its unsaved cells.
 * @property {Held | null} held
 * @property {boolean} isSpare Whether it is the empty row at the end, for the next card.
 */

/** @typedef {{rows: Row[], columns: TableColumn[], places: Map<string, number>}} Sheet */

/** @typedef {{top: number, bottom: number, left: number, right: number}} Area All four are within it. */

/** @typedef {{row: Row, field: string, text: string}} Put */

export {};
