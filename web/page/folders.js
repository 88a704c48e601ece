// Folders on the user's disk, in the browsers that can open one. Each is remembered, though the leave to use it may not be.

/** @import {Folder} from "../messages.js" */

const DECK_FILES = ["deck.yaml", "deck.yml"];
const ACCESS = { mode: "readwrite" };

/**
 * What only some browsers have.
 * @typedef {(options: object) => Promise<PermissionState>} Asking
 * @typedef {FileSystemDirectoryHandle & AsyncIterable<[string, FileSystemHandle]> & {queryPermission: Asking, requestPermission: Asking}} Handle
 */

const { showDirectoryPicker } = /** @type {{showDirectoryPicker?: (options: object) => Promise<Handle>}} */ (window);

export const canOpenFolders = showDirectoryPicker !== undefined;

/** @template T @param {IDBTransactionMode} mode @param {(store: IDBObjectStore) => IDBRequest<T>} use @returns {Promise<T>} */
function withStore(mode, use) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open("coverstock folders", 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore("folders", { keyPath: "root" });
    opening.onerror = () => reject(opening.error);
    opening.onsuccess = () => {
      const request = use(opening.result.transaction("folders", mode).objectStore("folders"));
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
      opening.result.close();
    };
  });
}

/** @returns {Promise<Folder[]>} */
export async function rememberedFolders() {
  return canOpenFolders ? withStore("readonly", (store) => store.getAll()).catch(() => []) : [];
}

/** @param {Folder} folder */
export async function forget({ root }) {
  await withStore("readwrite", (store) => store.delete(root)).catch(() => {});
}

/** @param {Folder} folder */
export async function remember(folder) {
  await withStore("readwrite", (store) => store.put(folder)).catch(() => {});
}

/** Asks the user for a folder. Gives `null` if they think again. @returns {Promise<Folder | null>} */
export async function chooseFolder() {
  const handle = await showDirectoryPicker?.call(window, { ...ACCESS, id: "coverstock" }).catch(() => null);
  if (!handle) return null;
  for (const known of await rememberedFolders()) {
    if (await known.handle.isSameEntry(handle)) return { root: known.root, handle };
  }
  // Each is alone in its parent, so a deck in it has no other beside it to name.
  return { root: `/folders/${Date.now().toString(36)}/${handle.name}`, handle };
}

/** @param {Folder} folder @param {{mayAsk: boolean}} options The browser asks only just after a click. */
export async function isAllowed(folder, { mayAsk }) {
  const handle = /** @type {Handle} */ (folder.handle);
  const answer = mayAsk ? handle.requestPermission(ACCESS) : handle.queryPermission(ACCESS);
  return (await answer.catch(() => "denied")) === "granted";
}

/** The folder's own deck file, or else those of the folders in it, as paths from it. @param {FileSystemHandle} folder @returns {Promise<string[]>} */
export async function deckFilesIn(folder, isTop = true) {
  const within = [];
  for await (const [name, handle] of /** @type {Handle} */ (folder)) {
    if (handle.kind === "file" && DECK_FILES.includes(name.toLowerCase())) return [name];
    if (handle.kind === "directory" && isTop && !name.startsWith(".")) within.push(handle);
  }
  const found = [];
  for (const handle of within)
    found.push(...(await deckFilesIn(handle, false)).map((file) => `${handle.name}/${file}`));
  return found.sort();
}
