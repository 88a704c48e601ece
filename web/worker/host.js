// What the engine asks of the world. `web/engine/src/lib.rs` declares each of these.

/** @import {Progress} from "../messages.js" */
/** @import {Files} from "./files.js" */
import { builtIn, downloadNow, downloadSheet } from "./downloads.js";

/** Where the engine finds the site's own files, to publish them: `app.json`, and a folder for this version. */
const APP = "/app/";
/** The page is told of progress no oftener than this. */
const PROGRESS_MS = 100;

/** @param {Files} files @param {{onprogress: (progress: Progress) => void, onpanic: (message: string) => void}} listeners */
export function hostOf(files, { onprogress, onpanic }) {
  let lastProgress = 0;
  return {
    /** @param {string} path @param {number} most */
    read(path, most) {
      if (path.startsWith(APP)) return downloadNow(path.slice(APP.length).replace(/^[^/]*\//, ""));
      const data = files.file(path)?.data;
      if (!(data instanceof Blob)) return data?.subarray(0, most);
      try {
        return new Uint8Array(new FileReaderSync().readAsArrayBuffer(data.slice(0, most)));
      } catch {
        // Another program has changed the file since it was listed. The next scan finds the new one.
        return undefined;
      }
    },

    /** @param {string} path */
    list(path) {
      const names = files.folder(path);
      return names && [...names];
    },

    /** @param {string} path */
    stamp(path) {
      if (path.startsWith(APP)) return [0, 0];
      const entry = files.file(path);
      if (!entry) return files.folder(path) && [];
      return [entry.data instanceof Blob ? entry.data.size : entry.data.length, entry.version];
    },

    // The bytes are a view of the engine's memory, which it will use again.
    write: (/** @type {string} */ path, /** @type {Uint8Array} */ bytes) => files.write(path, bytes.slice()),
    remove: (/** @type {string} */ path) => files.remove([path]),
    locale: () => navigator.language,
    now: () => performance.timeOrigin + performance.now(),

    /** @param {string} task @param {number} done @param {number} total */
    progress(task, done, total) {
      // The last steps are always told, so that the bar does not stand still while something else is done.
      if (performance.now() - lastProgress < PROGRESS_MS && done < total - 1) return;
      lastProgress = performance.now();
      onprogress({ task, done, total });
    },

    download: downloadSheet,
    builtInPaths: builtIn.paths,
    builtIn: builtIn.file,
    fontLabel: builtIn.fontLabel,
    panicked: onpanic,
  };
}
