// The shapes that the server sends. Lengths are in millimetres.

/**
 * @typedef {object} Problem
 * @property {"error" | "warning"} severity
 * @property {string} code
 * @property {string} message
 * @property {string[]} hints
 * @property {string | null} file
 * @property {number | null} line
 * @property {string | null} card
 * @property {string | null} rule
 * @property {string | null} excerpt
 */

/** @typedef {Record<string, string | string[] | undefined>} Values */
/** @typedef {[number, number]} Size */

/**
 * @typedef {object} Card
 * @property {number} index
 * @property {string} stamp Changes when what is written on the card does.
 * @property {string} label
 * @property {number} count
 * @property {Values} values
 * @property {string} front
 * @property {string | null} back
 * @property {Size} size
 * @property {Problem[]} problems
 */

/**
 * @typedef {object} Deck
 * @property {string} id
 * @property {string} name
 * @property {string} file
 * @property {boolean} builtIn
 * @property {"card" | "square" | "round"} outline
 * @property {number} bleed
 * @property {number} uploadBytes
 * @property {string[]} keys
 * @property {string[]} formats
 * @property {string[]} lists
 * @property {Problem[]} problems
 * @property {Card[]} cards
 */

/**
 * @typedef {object} View
 * @property {number} revision
 * @property {Problem[]} failure Why the files do not load; `deck` is then the last that did.
 * @property {string | null} undo
 * @property {Deck | null} deck
 */

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {"text" | "integer" | "number" | "boolean" | "list" | null} kind
 * @property {string[]} choices
 * @property {boolean} required
 * @property {string} fallback
 * @property {string | null} computed
 * @property {boolean} used Whether the deck has it yet.
 */

/** @typedef {{fields: Field[], picture: string | null, file: string | null, locked: Problem | null}} Form */

/**
 * @typedef {object} Preview
 * @property {string} svg
 * @property {Size} size
 * @property {boolean} hasBack
 * @property {Values} values
 * @property {Record<string, Problem | undefined>} objections
 * @property {Problem[]} problems
 */

/** @typedef {{d: string, colour: string, width: number}} Stroke */
/** @typedef {{size: Size, strokes: Stroke[]}} Drawing */
/** @typedef {{svg: string, size: Size, place: [number, number, number, number], drawing: Drawing | null}} PictureWindow */

/**
 * @typedef {object} Meter
 * @property {string} rule
 * @property {boolean} ok
 * @property {boolean} binding
 * @property {number | null} found
 * @property {number | null} min
 * @property {number | null} max
 * @property {string} explanation
 */

/** @typedef {{by: string, average: number | null, counts: [string | number | boolean | null, number][]}} Tally */
/** @typedef {{name: string, copies: number, cards: [number, number][]}} Zone */

/**
 * @typedef {object} Standing
 * @property {string} text
 * @property {boolean} readable
 * @property {boolean} legal
 * @property {Zone[]} zones
 * @property {Meter[]} meters
 * @property {Problem[]} problems
 * @property {number} size The copies that hands are drawn from.
 * @property {Tally[]} tallies
 */

/** @typedef {{name: string, text: string, version: string}} ListFile */

/**
 * @typedef {object} Screen
 * @property {HTMLElement} element
 * @property {(deck: Deck) => void} show Called on arrival, and whenever the deck changes while it is shown.
 */

export {};
