// Runs the engine, and hands it each request as `serve` would. A reply is passed on only once its writes are stored.

/** @import {Answer, Failure, Folder, Game, Order, Outcome, Report, Trouble} from "../messages.js" */
import init, { Engine } from "../engine/engine.js";
import { DiskStore } from "./disk.js";
import { download, DownloadFailure } from "./downloads.js";
import { Files } from "./files.js";
import { hostOf } from "./host.js";
import { BrowserStore } from "./storage.js";

const DATABASE = "coverstock";
/** How long a request waits for another tab's to end. The stores catch a clash, so this only makes one rare. */
const TURN_MS = 500;
/** How often changes that could not be stored are tried again. */
const RETRY_MS = 2000;

const files = new Files();
/** @type {Engine} */
let engine;
let panic = "";
let retryAt = 0;
/** @type {Trouble | null} */
let trouble = null;

/** @param {Report} report @param {Transferable[]} [transfer] */
function tell(report, transfer = []) {
  postMessage(report, { transfer });
}

/** @param {string} address @param {Uint8Array} [body] @returns {Answer} */
function ask(address, body) {
  const reply = engine.answer(address, body);
  return { status: reply.status, mediaType: reply.mediaType, bytes: reply.intoBytes() };
}

/** @param {string | null} deck @param {Folder | null} folder */
async function open(deck, folder) {
  if (folder) files.mount(`${folder.root}/`, new DiskStore(folder));
  await files.refresh(deck, true);
  // The deck may have been deleted in another tab, or be in a folder that may not be read just now.
  const isThere = deck !== null && (!deck.startsWith("/") || files.file(deck) !== undefined);
  engine?.free();
  engine = new Engine(isThere ? deck : null);
}

async function compile() {
  const reply = await download(new URL("../engine/engine_bg.wasm", import.meta.url).href);
  // Only what is served as WebAssembly is compiled as it arrives, and not every host knows the ending.
  const isKnown = reply.headers.get("Content-Type") === "application/wasm";
  const compiling = isKnown ? WebAssembly.compileStreaming(reply) : reply.arrayBuffer().then(WebAssembly.compile);
  return compiling.catch((error) =>
    Promise.reject(error instanceof TypeError ? new DownloadFailure(reply.url) : error),
  );
}

/** @param {Game} game */
async function openGame({ address, id }) {
  const reply = await download(address);
  engine = new Engine();
  const { bytes } = ask(`unpack?${encodeURIComponent(id)}.zip`, new Uint8Array(await reply.arrayBuffer()));
  if (!engine.openDeck()) throw new Error(new TextDecoder().decode(bytes));
  files.fix();
  return engine.openDeck() ?? null;
}

/** @param {Extract<Order, {do: "start"}>} order */
async function start({ deck, folder, game, unsaved }) {
  const onpanic = (/** @type {string} */ message) => (panic = message);
  const coverstockHost = hostOf(files, { onprogress: (progress) => tell({ progress }), onpanic });
  Object.assign(globalThis, { coverstockHost });
  await init({ module_or_path: await compile() });
  const file = game ? await openGame(game) : deck;
  files.restore(unsaved);
  files.mount("/", new BrowserStore(game?.database ?? DATABASE));
  await open(file, folder);
  if (game && file) gatherLists(file.replace(/[^/]*$/, ""));
}

/** A game that is published again from a folder of another name still has its players' lists. @param {string} home */
function gatherLists(home) {
  for (const path of files.pathsIn("/decks").filter((path) => !path.startsWith(home))) {
    const moved = home + path.split("/").slice(3).join("/");
    const data = files.file(path)?.data;
    if (!(data instanceof Uint8Array) || files.file(moved)) continue;
    files.write(moved, data);
    files.remove([path]);
  }
}

/** @param {Extract<Order, {do: "answer"}>} order */
async function answer({ address, body, asPicture }) {
  const bytes =
    body instanceof Blob
      ? await body.arrayBuffer().then(
          (buffer) => new Uint8Array(buffer),
          () => null,
        )
      : undefined;
  if (bytes === null) return failed("That file cannot be read. If it is a folder, zip it first.");
  if (!asPicture) await files.refresh(engine.openDeck() ?? null);
  const answered = ask(address, typeof body === "string" ? new TextEncoder().encode(body) : bytes);
  if (!asPicture || answered.status !== 200) return answered;
  // A data address runs no script and belongs to no site, even if it is opened in a tab of its own.
  const picture = new FileReaderSync().readAsDataURL(new Blob([answered.bytes], { type: answered.mediaType }));
  return { ...answered, bytes: new Uint8Array(), picture };
}

/** @param {string} why @returns {Answer} */
function failed(why) {
  return { status: 409, mediaType: "text/plain", bytes: new TextEncoder().encode(why) };
}

/** @param {Order} order @returns {Promise<Answer | null>} */
async function carryOut(order) {
  if (order.do === "answer") return answer(order);
  if (order.do === "start") await start(order);
  if (order.do === "open") await open(order.deck, order.folder);
  if (order.do === "delete") {
    await files.refresh(null);
    files.remove(files.pathsIn(order.folder));
    if (engine.openDeck()?.startsWith(`${order.folder}/`)) await open(null, null);
  }
  return null;
}

/** @param {Order} order @returns {Promise<Outcome>} */
async function carryOutAndSave(order) {
  let answer = await carryOut(order);
  const written = files.takeWritten();
  const isRetryDue = files.unsaved.length > 0 && performance.now() >= retryAt;
  const unsavedBefore = files.unsaved.length;
  if (written.size > 0 || isRetryDue) {
    tell({ isSaving: true });
    const troubles = await files.save();
    // An edit that lost a race is refused, and the page still has it. One that lies on older unsaved work is kept.
    const clashed = [...troubles.keys()].filter((path) => troubles.get(path) === "clash");
    if (clashed.length > 0 && clashed.every((path) => written.get(path))) {
      files.takeBack(clashed);
      for (const path of clashed) troubles.delete(path);
      await files.refresh(engine.openDeck() ?? null, true);
      answer = failed("Another tab or program changed the deck at the same moment. Nothing was saved, so try again.");
    }
    trouble = [...troubles.values()][0] ?? null;
    retryAt = performance.now() + RETRY_MS;
  }
  const hasNews = written.size > 0 || files.unsaved.length !== unsavedBefore;
  const deck = engine.openDeck() ?? null;
  return { answer, deck, written: [...written.keys()], unsaved: hasNews ? files.unsaved : null, trouble };
}

/** Lets tabs take turns at what may write. @param {Order} order @returns {Promise<Outcome>} */
async function inTurn(order) {
  // Only a page that is served securely has locks.
  if (order.do !== "answer" || order.body === undefined || !navigator.locks) return carryOutAndSave(order);
  let hasBegun = false;
  const begin = () => {
    hasBegun = true;
    return carryOutAndSave(order);
  };
  const turn = navigator.locks.request(DATABASE, { signal: AbortSignal.timeout(TURN_MS) }, begin);
  return turn.catch((error) => (hasBegun ? Promise.reject(error) : begin()));
}

/** @param {unknown} error @returns {Failure} */
function failureOf(error) {
  if (error instanceof DownloadFailure) return { cause: "download", detail: error.message };
  // When an allocation fails, Rust stops with no panic.
  const isOutOfMemory = error instanceof RangeError || (error instanceof WebAssembly.RuntimeError && !panic);
  return { cause: isOutOfMemory ? "memory" : "fault", detail: panic || String(error) };
}

addEventListener("message", async (/** @type {MessageEvent<Order>} */ { data: order }) => {
  try {
    const outcome = await inTurn(order);
    tell({ outcome }, outcome.answer ? [outcome.answer.bytes.buffer] : []);
  } catch (error) {
    // The engine was stopped in the middle of something, so the page starts another.
    tell({ failure: failureOf(error) });
  }
});
