// Files in a folder on the user's disk, which other programs may change at any time.

/** @import {Change, Entry, Folder} from "../messages.js" */
import { Clash } from "./files.js";

/** Looking at every file is slow, so it is not done for each key that is pressed. */
const SCAN_MS = 1000;
/** As for a zip. */
const MOST_FILES = 20_000;
/** Beside a deck's file, these hold what commands make. */
const PASSED_OVER = ["out", "node_modules"];
const DECK_FILE = /^deck\.ya?ml$/i;
/** The one hidden file that a deck reads. */
const SEAL = ".standalone";

/** @param {File} file @returns {Entry} */
function entryOf(file) {
  return { version: file.lastModified * 1000 + (file.size % 1000), data: file };
}

/** @param {unknown} error */
function nullIfMissing(error) {
  if (error instanceof DOMException && error.name === "NotFoundError") return null;
  throw error;
}

export class DiskStore {
  #due = 0;

  /** @param {Folder} folder */
  constructor({ root, handle }) {
    this.root = root;
    this.handle = handle;
  }

  /** @param {boolean} isUrgent */
  async scan(isUrgent) {
    const start = performance.now();
    if (!isUrgent && start < this.#due) return null;
    /** @type {Map<string, Entry>} */
    const found = new Map();
    await this.#walk(this.handle, this.root, found);
    // A large folder is looked at more seldom, so that most of the time is left for work.
    this.#due = performance.now() + Math.max(SCAN_MS, 10 * (performance.now() - start));
    return found;
  }

  /** @param {FileSystemDirectoryHandle} folder @param {string} path @param {Map<string, Entry>} found */
  async #walk(folder, path, found) {
    const entries = [];
    for await (const entry of folder) entries.push(entry);
    const isTop = folder === this.handle || entries.some(([name]) => DECK_FILE.test(name));
    for (const [name, handle] of entries) {
      if ((name.startsWith(".") && name !== SEAL) || (isTop && PASSED_OVER.includes(name))) continue;
      if (found.size >= MOST_FILES) throw new RangeError(`the folder has more than ${MOST_FILES} files`);
      if (handle instanceof FileSystemDirectoryHandle) await this.#walk(handle, `${path}/${name}`, found);
      if (!(handle instanceof FileSystemFileHandle)) continue;
      // A file that cannot be read is reported as missing by whatever needs it.
      const file = await handle.getFile().catch(() => null);
      if (file) found.set(`${path}/${name}`, entryOf(file));
    }
  }

  /** The folder that holds a file, and the file's name. @param {string} path @param {boolean} create */
  async #locate(path, create) {
    const parts = path.slice(this.root.length + 1).split("/");
    let folder = this.handle;
    for (const part of parts.slice(0, -1)) folder = await folder.getDirectoryHandle(part, { create });
    return { folder, name: parts[parts.length - 1] };
  }

  /** @param {string} path */
  async #fileAt(path) {
    const { folder, name } = await this.#locate(path, false);
    return (await folder.getFileHandle(name)).getFile();
  }

  /** The browser writes each file under another name and renames it. @param {Change[]} changes */
  async write(changes) {
    for (const { path, before } of changes) {
      const file = await this.#fileAt(path).catch(nullIfMissing);
      if ((file && entryOf(file).version) !== before) throw new Clash();
    }
    for (const change of changes) {
      const { folder, name } = await this.#locate(change.path, true);
      if (!change.entry) {
        await folder.removeEntry(name).catch(nullIfMissing);
        change.before = null;
        continue;
      }
      const handle = await folder.getFileHandle(name, { create: true });
      try {
        const stream = await handle.createWritable();
        await stream.write(change.entry.data);
        await stream.close();
      } finally {
        // If this file or a later one fails, the next try must not take our own work for another program's.
        change.before = entryOf(await handle.getFile()).version;
      }
      change.entry = { ...change.entry, version: change.before };
    }
  }
}
