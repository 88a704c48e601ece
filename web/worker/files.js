// The files that the engine sees. It cannot wait for storage, so they are mirrored here before each request, and what
// it wrote is stored afterwards.

/** @import {Change, Entry, Trouble} from "../messages.js" */

/**
 * @typedef {object} Store
 * @property {(isUrgent: boolean) => Promise<Map<string, Entry> | null>} scan Every file, or `null` if there is no news.
 * @property {(changes: Change[]) => Promise<void>} write Throws a `Clash` if a file is not at its `before`.
 */

/** Another tab or program changed a file first. */
export class Clash extends Error {}

/** The folders that are there even when they are empty. */
const FOLDERS = ["/", "/decks", "/settings"];

/** @param {string} path */
function parentOf(path) {
  return path.slice(0, path.lastIndexOf("/")) || "/";
}

/** @param {unknown} error @returns {Trouble} */
function troubleOf(error) {
  if (error instanceof Clash) return "clash";
  return error instanceof Error && error.name === "QuotaExceededError" ? "full" : "refused";
}

export class Files {
  /** By the path that each one's files start with. The longest that fits has a file. @type {Map<string, Store>} */
  #stores = new Map();
  /** What each store was last known to hold. @type {Map<Store, Map<string, Entry>>} */
  #stored = new Map();
  /** A published game's files, which are never stored. @type {Map<string, Entry>} */
  #fixed = new Map();
  /** What has been written and is not stored yet. @type {Map<string, Change>} */
  #unsaved = new Map();
  /** All of those, laid over each other. @type {Map<string, Entry>} */
  #files = new Map();
  /** The names in each folder. @type {Map<string, Set<string>>} */
  #folders = new Map();
  /** For each path written since `takeWritten`, whether it had nothing unsaved before. @type {Map<string, boolean>} */
  #written = new Map();

  constructor() {
    this.#layOut();
  }

  /** @param {Change[]} unsaved Left by an earlier worker. */
  restore(unsaved) {
    for (const change of unsaved) this.#unsaved.set(change.path, change);
    this.#layOut();
  }

  /** @param {string} prefix @param {Store} store */
  mount(prefix, store) {
    if (!this.#stores.has(prefix)) this.#stores.set(prefix, store);
  }

  /** Makes all that has been written so far part of the ground. */
  fix() {
    for (const path of this.takeWritten().keys()) {
      const entry = this.#unsaved.get(path)?.entry;
      if (entry) this.#fixed.set(path, entry);
      this.#unsaved.delete(path);
    }
  }

  /** @param {string} path */
  file(path) {
    return this.#files.get(path);
  }

  /** @param {string} path */
  folder(path) {
    return this.#folders.get(path);
  }

  /** @param {string} folder */
  pathsIn(folder) {
    return [...this.#files.keys()].filter((path) => path.startsWith(`${folder}/`));
  }

  /** @param {string} path @param {Uint8Array<ArrayBuffer>} data */
  write(path, data) {
    const entry = { version: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER), data };
    this.#change(path, entry);
    this.#add(path, entry);
  }

  /** @param {string[]} paths */
  remove(paths) {
    for (const path of paths) {
      this.#change(path, null);
      this.#fixed.delete(path);
    }
    this.#layOut();
  }

  get unsaved() {
    return [...this.#unsaved.values()];
  }

  takeWritten() {
    const written = this.#written;
    this.#written = new Map();
    return written;
  }

  /** Forgets what was written to these paths. @param {Iterable<string>} paths */
  takeBack(paths) {
    for (const path of paths) this.#unsaved.delete(path);
    this.#layOut();
  }

  /** Takes in what other tabs and programs have done. @param {string | null} deck The file of the one that is open. */
  async refresh(deck, isUrgent = false) {
    let hasNews = false;
    for (const [prefix, store] of this.#stores) {
      if (prefix !== "/" && !deck?.startsWith(prefix)) continue;
      // A store that cannot be read keeps its last files, and says what is wrong when it is written to.
      const found = await store.scan(isUrgent).catch(() => null);
      if (found) this.#stored.set(store, found);
      hasNews ||= found !== null;
    }
    if (hasNews) this.#layOut();
  }

  /** Stores what it can. Each deck is stored whole or not at all, and one that does not fit holds up no other. */
  async save() {
    /** @type {Map<string, Change[]>} */
    const groups = new Map();
    for (const change of this.#unsaved.values()) {
      const deck = change.path.split("/", 3).join("/");
      if (!groups.has(deck)) groups.set(deck, []);
      groups.get(deck)?.push(change);
    }
    /** @type {Map<string, Trouble>} */
    const troubles = new Map();
    for (const changes of groups.values()) {
      try {
        await this.#store(changes);
      } catch (error) {
        for (const { path } of changes) troubles.set(path, troubleOf(error));
      }
    }
    return troubles;
  }

  /** @param {Change[]} changes */
  async #store(changes) {
    const store = this.#storeOf(changes[0].path);
    if (!store) throw new Error("the folder is not open");
    await store.write(changes);
    const stored = this.#stored.get(store) ?? new Map();
    this.#stored.set(store, stored);
    for (const { path, entry } of changes) {
      if (entry) stored.set(path, entry);
      else stored.delete(path);
      this.#unsaved.delete(path);
    }
    this.#layOut();
  }

  /** @param {string} path */
  #storeOf(path) {
    const prefixes = [...this.#stores.keys()].filter((prefix) => path.startsWith(prefix));
    const longest = prefixes.sort((a, b) => b.length - a.length)[0];
    // A file of a folder on disk must never end up in the browser's storage in its place.
    return longest === "/" && path.startsWith("/folders/") ? undefined : this.#stores.get(longest);
  }

  /** @param {string} path @param {Entry | null} entry */
  #change(path, entry) {
    const earlier = this.#unsaved.get(path);
    const store = this.#storeOf(path);
    const before = earlier ? earlier.before : ((store && this.#stored.get(store)?.get(path)?.version) ?? null);
    if (!this.#written.has(path)) this.#written.set(path, !earlier);
    this.#unsaved.set(path, { path, entry, before });
  }

  /** @param {string} path @param {Entry} entry */
  #add(path, entry) {
    this.#files.set(path, entry);
    for (let child = path; child !== "/"; child = parentOf(child)) {
      const names = this.#folders.get(parentOf(child)) ?? new Set();
      this.#folders.set(parentOf(child), names.add(child.slice(child.lastIndexOf("/") + 1)));
    }
  }

  #layOut() {
    const all = new Map([this.#fixed, ...this.#stored.values()].flatMap((layer) => [...layer]));
    for (const { path, entry } of this.#unsaved.values()) {
      if (entry) all.set(path, entry);
      else all.delete(path);
    }
    this.#files = new Map();
    this.#folders = new Map(FOLDERS.map((folder) => [folder, new Set()]));
    for (const [path, entry] of all) this.#add(path, entry);
  }
}
