// The site's own files, fetched when the engine first needs them. It cannot wait, so the worker does.

/** The folder of this version's files. */
const RELEASE = new URL("../../", import.meta.url);

/** A file of the site's that could not be had. */
export class DownloadFailure extends Error {}

/** @param {string} address */
export async function download(address) {
  const reply = await fetch(address).catch(() => null);
  if (!reply?.ok) throw new DownloadFailure(address);
  return reply;
}

/** How long a linked sheet may take, as for `pull`. */
const SHEET_MS = 30_000;

/** Gives `undefined` if there is no answer. @param {string | URL} address @param {number} patience 0 waits for ever. */
function askNow(address, patience) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", address, false);
    request.responseType = "arraybuffer";
    request.timeout = patience;
    request.send();
    const mediaType = request.getResponseHeader("Content-Type") ?? "";
    return { status: request.status, mediaType, bytes: new Uint8Array(request.response) };
  } catch {
    return undefined;
  }
}

/** @param {string} path From the release's folder. */
export function downloadNow(path) {
  const reply = askNow(new URL(path, RELEASE), 0);
  if (reply?.status !== 200) throw new DownloadFailure(path);
  return reply.bytes;
}

/** The one request that goes to another host: for a sheet whose link the user gave. @param {string} address */
export function downloadSheet(address) {
  return askNow(address, SHEET_MS);
}

/** @type {Map<string, Record<string, string>>} */
const packs = new Map();

/** @param {string} name */
function pack(name) {
  const found = packs.get(name) ?? JSON.parse(new TextDecoder().decode(downloadNow(name)));
  packs.set(name, found);
  return found;
}

/** The games, templates and fonts. The catalogue says where each is: in a pack of texts, or in a file of its own. */
export const builtIn = {
  paths: () => Object.keys(pack("packs/catalogue.json")),

  /** @param {string} path */
  file(path) {
    const place = pack("packs/catalogue.json")[path];
    return place.startsWith("packs/") ? new TextEncoder().encode(pack(place)[path]) : downloadNow(place);
  },

  /** @param {string} path */
  fontLabel: (path) => Uint8Array.from(atob(pack("packs/font-labels.json")[path]), (letter) => letter.charCodeAt(0)),
};
