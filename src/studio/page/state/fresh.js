// How each part of the state starts.

/** @import {Asked, List, Query, State} from "../types.js" */

/** @returns {Asked<never>} */
export function unasked() {
  return { reply: null, refusal: [], isBusy: false };
}

/** @returns {Query} */
export function anyCard() {
  return { search: "", filters: {}, showsAllFilters: false, order: "", reversed: false, troubled: false };
}

/** @returns {List} */
export function newList() {
  return { text: null, file: null, past: [], future: [], isEdited: false, isReplaced: false };
}

export function anySeed() {
  return Math.floor(Math.random() * 2 ** 32);
}

/** The parts that belong to one deck. @returns {Omit<State, "view" | "connected" | "route" | "outputs">} */
export function freshWork() {
  return {
    draft: null,
    picture: null,
    form: null,
    preview: unasked(),
    look: { backs: false, guides: false, turned: [], zoom: 240, editorBack: false, editorGuides: false },
    queries: { gallery: anyCard(), pool: anyCard(), picker: anyCard(), table: anyCard() },
    table: {
      anchor: null,
      corner: null,
      isRows: false,
      typing: null,
      order: [],
      widths: {},
      search: null,
      hidesCard: false,
    },
    tableWork: { steps: [], held: [], serial: 1 },
    list: newList(),
    standing: null,
    builder: { tab: "Cards", zone: "", draw: "5", atLeast: "1", wanted: "", seed: anySeed() },
    printing: { settings: {}, which: "", picked: [], vars: {}, blankFields: {} },
    job: unasked(),
    changes: unasked(),
    address: unasked(),
    boxPictures: unasked(),
    setup: unasked(),
    samples: unasked(),
    unsent: {},
    formats: unasked(),
    ruling: { format: "", draft: null },
    ruleTrial: unasked(),
    bookFile: unasked(),
    bookDraft: null,
    bookPages: unasked(),
    designing: { card: null, side: "front", selected: [], unfolded: {}, zoom: 1, guides: true, isPanning: false },
    design: unasked(),
    calibration: {
      printer: "",
      duplex: "long-edge",
      readings: ["", "", "", ""],
      objections: [],
      flip: "",
      side: "",
      name: "",
      saved: null,
    },
    testSheet: unasked(),
  };
}
