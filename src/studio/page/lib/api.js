// Requests to the studio. They go over HTTP, unless the web page has given another carrier.

/** @import {AddedFont, Brought, ListVerdict, Problem, Replies, Unpacked, Uploaded, View} from "../replies.js" */

/**
 * @typedef {object} Carrier
 * @property {(route: string, body?: string | Blob) => Promise<Response>} send A request with no body only reads.
 * @property {(image: HTMLImageElement, route: string) => void} showPicture
 */

const ROOT = new URL("../../", import.meta.url).pathname;

/** @type {Carrier} */
let carrier = {
  send(route, body) {
    const init = body === undefined ? {} : { method: "POST", headers: { "X-Coverstock": "1" }, body };
    return fetch(addressOf(route), init).catch(notAnswering);
  },
  showPicture(image, route) {
    // One that was asked for while the studio was away is asked for again.
    const hasFailed = image.complete && image.naturalWidth === 0;
    if (image.getAttribute("src") !== addressOf(route) || hasFailed) image.src = addressOf(route);
  },
};

/** @param {Carrier} other */
export function carryBy(other) {
  carrier = other;
}

/** What the server would not do, and why. */
export class Refusal extends Error {
  /** @param {Problem[]} problems */
  constructor(problems) {
    super(problems[0]?.message ?? "That could not be done.");
    this.problems = problems;
  }
}

/** @param {string} message @param {string[]} hints */
export function refusal(message, ...hints) {
  const nowhere = { file: null, line: null, card: null, rule: null, excerpt: null };
  return new Refusal([{ severity: "error", code: "studio", message, hints, ...nowhere }]);
}

/** Refuses a file before it is sent, if it is too large. @param {Blob} file @param {number} mostBytes */
export function checkSize(file, mostBytes) {
  if (file.size > mostBytes) throw refusal(`it is larger than the limit of ${mostBytes >> 20} MiB`);
}

/** A refusal's problems. Any other error is a fault, and is thrown again. @param {unknown} error */
export function problemsOf(error) {
  if (error instanceof Refusal) return error.problems;
  throw error;
}

/**
 * Where one of the page's own files is. What the studio makes has no address on the web page, so use `showPicture` or
 * `download` for that.
 * @param {string} route
 */
export function addressOf(route) {
  return ROOT + route;
}

/** Has an image show a picture that the studio makes, and gives the image. @param {HTMLImageElement} image @param {string} route */
export function showPicture(image, route) {
  carrier.showPicture(image, route);
  return image;
}

/** @returns {never} */
function notAnswering() {
  throw refusal("the studio is not answering", "start it again; nothing on this page is lost");
}

/** @param {string} route @param {string | Blob} [body] */
async function request(route, body) {
  const reply = await carrier.send(route, body);
  if (!reply.ok) throw refusal(await reply.text().catch(notAnswering));
  return reply;
}

/** @template T @param {string} route @param {string | Blob} [body] @returns {Promise<T>} */
async function json(route, body) {
  const reply = await request(route, body);
  const value = await reply.json().catch(notAnswering);
  if (value?.refused) throw new Refusal(value.refused);
  return value;
}

/** @returns {Promise<View>} */
export function fetchView() {
  return json("deck");
}

/** @returns {Promise<number>} */
export function fetchRevision() {
  return json("revision");
}

/** How far the work in hand has got, in words. @returns {Promise<string>} */
export function fetchProgress() {
  return json("progress");
}

/** @template {keyof Replies} Route @param {Route} route @param {object} [question] @returns {Promise<Replies[Route]>} */
export function post(route, question = {}) {
  return json(route, JSON.stringify(question));
}

/** @param {string} name @param {Blob} picture @returns {Promise<Uploaded>} */
export function upload(name, picture) {
  return json(`picture?${encodeURIComponent(name)}`, picture);
}

/** Saves a font in the deck. @param {File} file @returns {Promise<AddedFont>} */
export function uploadFont(file) {
  return json(`font?${encodeURIComponent(file.name)}`, file);
}

/** Saves a press's colour profile in the deck. @param {File} file @returns {Promise<import("../replies.js").AddedProfile>} */
export function uploadProfile(file) {
  return json(`profile?${encodeURIComponent(file.name)}`, file);
}

/** Has a picture wait with others for `art-attach`. @param {File} file @returns {Promise<import("../replies.js").Waiting>} */
export function uploadArt(file) {
  return json(`art?${encodeURIComponent(file.name)}`, file);
}

/** Gives the deck's spreadsheet at `path` newer contents. @param {string} path @param {File} file @returns {Promise<Replies["sheet-refresh"]>} */
export function uploadWorkbook(path, file) {
  return json(`workbook?${encodeURIComponent(path)}`, file);
}

/** Starts a deck from a file of cards. @param {File} file @returns {Promise<Brought>} */
export function uploadCards(file) {
  return json(`cards?${encodeURIComponent(file.name)}`, file);
}

/** Makes a deck from a zip. @param {File} file @returns {Promise<Unpacked>} */
export function uploadZip(file) {
  return json(`unpack?${encodeURIComponent(file.name)}`, file);
}

/** Judges a decklist. @param {File} file @param {string} format Empty for the list's own. @returns {Promise<ListVerdict>} */
export function uploadList(file, format) {
  return json(`list-file?${encodeURIComponent(`${format}/${file.name}`)}`, file);
}

/** How long the browser is given to start saving a file. */
const DOWNLOAD_MS = 60_000;

/**
 * Saves a file of the studio's. It is fetched first, because a plain link that fails tells the page nothing.
 * @param {string} route
 * @param {string} name
 * @returns {Promise<number>} Its size in bytes.
 */
export async function download(route, name) {
  const reply = await request(route);
  const file = await reply.blob().catch(notAnswering);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_MS);
  return file.size;
}
