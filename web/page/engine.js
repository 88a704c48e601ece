// The page's side of the worker: it sends one order at a time, and starts another worker if one fails or is cancelled.

/** @import {Answer, Change, Failure, Folder, Game, Order, Outcome, Progress, Report, Trouble} from "../messages.js" */
import { refusal } from "../../src/studio/page/lib/api.js";

/**
 * @typedef {object} Job
 * @property {Order} order
 * @property {() => boolean} isWanted
 * @property {(answer: Answer | null) => void} resolve
 * @property {(error: Error) => void} reject
 */

/**
 * @typedef {object} Listener
 * @property {(outcome: Outcome) => void} [ondone]
 * @property {(order: Order | null) => void} [onbusy] Told of each order as it starts, and of `null` when it ends.
 * @property {(progress: Progress | null) => void} [onprogress] `null` once what is left cannot be cancelled.
 * @property {(failure: Failure | null, order: Order) => void} [onstopped] With no failure, it was cancelled.
 */

/** The routes that only draw the open deck, which a new worker would be asked for at once. */
const DRAWING = ["deck", "revision"];

/** @param {Failure | null} failure */
export function explained(failure) {
  if (!failure) return refusal("that was cancelled");
  if (failure.cause === "download") {
    return refusal("part of the studio could not be downloaded", "check your connection, and reload the page");
  }
  if (failure.cause === "memory") {
    return refusal("the studio ran out of memory", "try fewer cards at a time, or smaller pictures");
  }
  return refusal("the studio's engine failed", failure.detail);
}

/** @param {Order} order */
function keyOf(order) {
  return order.do === "answer" && !(order.body instanceof Blob) ? `${order.address} ${order.body}` : null;
}

export class EngineLink {
  /** @type {Listener[]} */
  listeners = [];
  /** The file of the open deck. @type {string | null} */
  deck = null;
  /** @type {Folder | null} */
  folder = null;
  /** Changes that could not be stored. They are held here too, so that they outlast the worker. @type {Change[]} */
  unsaved = [];
  /** @type {Trouble | null} */
  trouble = null;

  /** @type {Worker | null} */
  #worker = null;
  /** @type {Job[]} */
  #waiting = [];
  /** They give way to all other work. @type {Job[]} */
  #pictures = [];
  /** @type {Job | null} */
  #running = null;
  #isSaving = false;
  #hasStarted = false;
  /** The page asks again for what it lacks, so what stopped a worker is refused until the user acts. @type {Map<string | null, Error>} */
  #barred = new Map();

  /** @param {Game | null} game */
  constructor(game) {
    this.game = game;
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => this.#barred.clear(), true);
  }

  /** Whether it has yet to start, and will have no deck open when it does. */
  get isBlank() {
    return !this.#hasStarted && this.deck === null && this.game === null;
  }

  /** Gives `null` for an order that has no answer, or is no longer wanted when its turn comes. @param {Order} order @returns {Promise<Answer | null>} */
  send(order, isWanted = () => true) {
    return new Promise((resolve, reject) => {
      const queue = order.do === "answer" && order.asPicture ? this.#pictures : this.#waiting;
      queue.push({ order, isWanted, resolve, reject });
      this.#next();
    });
  }

  /** Stops the work in hand, unless it is being saved. */
  cancel() {
    if (this.#running && !this.#isSaving) this.#stop(null);
  }

  #next() {
    while (!this.#running && this.#waiting.length + this.#pictures.length > 0) {
      const job = this.#worker ? (this.#waiting.shift() ?? this.#pictures.shift()) : this.#start();
      if (!job) return;
      const bar = keyOf(job.order) === null ? undefined : this.#barred.get(keyOf(job.order));
      if (bar) job.reject(bar);
      else if (!job.isWanted()) job.resolve(null);
      else this.#run(job);
    }
  }

  /** @returns {Job} */
  #start() {
    const worker = new Worker(new URL("../worker/worker.js", import.meta.url), { type: "module" });
    this.#worker = worker;
    worker.addEventListener("message", ({ data }) => worker === this.#worker && this.#hear(data));
    worker.addEventListener("error", (event) => {
      // An error with no message is a script that did not arrive.
      if (worker === this.#worker) this.#stop({ cause: event.message ? "fault" : "download", detail: event.message });
    });
    const { deck, folder, game, unsaved } = this;
    const reject = (/** @type {Error} */ error) => {
      for (const job of [...this.#waiting.splice(0), ...this.#pictures.splice(0)]) job.reject(error);
    };
    return { order: { do: "start", deck, folder, game, unsaved }, isWanted: () => true, resolve() {}, reject };
  }

  /** @param {Job} job */
  #run(job) {
    this.#running = job;
    this.#isSaving = false;
    this.#worker?.postMessage(job.order);
    for (const listener of this.listeners) listener.onbusy?.(job.order);
  }

  #finish() {
    const job = this.#running;
    this.#running = null;
    for (const listener of this.listeners) listener.onbusy?.(null);
    return job;
  }

  /** @param {Report} report */
  #hear(report) {
    if ("failure" in report) return this.#stop(report.failure);
    if (!("outcome" in report)) {
      this.#isSaving = "isSaving" in report;
      for (const listener of this.listeners) listener.onprogress?.("progress" in report ? report.progress : null);
      return;
    }
    const { outcome } = report;
    this.#hasStarted = true;
    this.deck = outcome.deck;
    this.unsaved = outcome.unsaved ?? this.unsaved;
    this.trouble = outcome.trouble;
    const job = this.#finish();
    for (const listener of this.listeners) listener.ondone?.(outcome);
    job?.resolve(outcome.answer);
    this.#next();
  }

  /** @param {Failure | null} failure */
  #stop(failure) {
    this.#worker?.terminate();
    this.#worker = null;
    const job = this.#finish();
    if (!job) return;
    const { order } = job;
    const error = explained(failure);
    const isDrawing = order.do === "answer" && DRAWING.includes(order.address);
    // A deck that cannot be drawn is closed, so that the user can still get at it and at their other decks.
    if (isDrawing && !this.game) this.deck = null;
    else this.#barred.set(keyOf(order), error);
    job.reject(error);
    for (const listener of this.listeners) listener.onstopped?.(failure, order);
    this.#next();
  }
}
