// Files in the browser's own storage, which every tab shares.

/** @import {Change, Entry} from "../messages.js" */
import { Clash } from "./files.js";

/** A larger file is stored as a blob, which takes no memory until it is read. */
const SMALL_BYTES = 256 << 10;
/** The key of a number that changes with every write, so that one look tells whether there is news. */
const EDITION = "edition";

/** @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class BrowserStore {
  /** @type {Promise<IDBDatabase> | null} */
  #database = null;
  /** That of the files that were last scanned or written here. @type {number | undefined | null} */
  #edition = null;

  /** @param {string} name */
  constructor(name) {
    this.name = name;
  }

  /** @param {IDBTransactionMode} mode */
  async #begin(mode) {
    if (!this.#database) {
      const opening = indexedDB.open(this.name, 1);
      opening.onupgradeneeded = () => {
        opening.result.createObjectStore("files", { keyPath: "path" });
        opening.result.createObjectStore("state");
      };
      this.#database = resultOf(opening);
    }
    try {
      // A save has to be on the disk before the page says that it is saved.
      return (await this.#database).transaction(["files", "state"], mode, { durability: "strict" });
    } catch (error) {
      // The browser closes a database when it likes, so the next try opens it again.
      this.#database = null;
      throw error;
    }
  }

  async scan() {
    const transaction = await this.#begin("readonly");
    const edition = await resultOf(transaction.objectStore("state").get(EDITION));
    if (edition === this.#edition) return null;
    /** @type {(Entry & {path: string})[]} */
    const records = await resultOf(transaction.objectStore("files").getAll());
    this.#edition = edition;
    return new Map(records.map(({ path, version, data }) => [path, { version, data }]));
  }

  /** @param {Change[]} changes */
  async write(changes) {
    const transaction = await this.#begin("readwrite");
    const ended = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error ?? new Error("the save was broken off"));
    });
    const files = transaction.objectStore("files");
    const state = transaction.objectStore("state");
    const edition = Math.random();

    const put = async () => {
      const [old, ...found] = await Promise.all(
        [state.get(EDITION), ...changes.map(({ path }) => files.get(path))].map(resultOf),
      );
      // A worker that was stopped as it saved leaves a change that is both stored and thought unsaved.
      const fits = (/** @type {Change} */ { before, entry }, /** @type {number} */ at) =>
        [before, entry?.version ?? null].includes(found[at]?.version ?? null);
      if (!changes.every(fits)) throw new Clash();
      for (const { path, entry } of changes) {
        if (!entry) {
          files.delete(path);
          continue;
        }
        const isLarge = entry.data instanceof Uint8Array && entry.data.length > SMALL_BYTES;
        files.put({ path, version: entry.version, data: isLarge ? new Blob([entry.data]) : entry.data });
      }
      state.put(edition, EDITION);
      return old;
    };
    const putOrAbort = put().catch((error) => {
      if (!transaction.error) transaction.abort();
      throw error;
    });
    const [old] = await Promise.all([putOrAbort, ended]);
    if (old === this.#edition) this.#edition = edition;
  }
}
