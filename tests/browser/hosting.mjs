// A plain file server for the web page, and the page's part in the tests that `serve` also passes.

import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";

/** The site that scripts/web wrote. */
export const SITE = path.resolve(process.env.COVERSTOCK_SITE ?? "target/web");
/** The site is never at the top of the host, since it has to work anywhere. */
const UNDER = "/some/where/";

const TYPES = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".json": "application/json",
  ".wasm": "application/wasm",
};

export class FileHost {
  /** Each file that has been sent, from the site's folder. @type {string[]} */
  sent = [];
  /** Gives a request's reply in place of a file, if it gives anything. @type {(name: string, body: Buffer) => string | undefined} */
  override = () => undefined;
  headers = {};
  server = http.createServer((request, reply) => this.#answer(request, reply));

  constructor(folder = SITE) {
    if (!fs.existsSync(folder)) throw new Error(`there is no site at ${folder}; run scripts/web`);
    this.folder = folder;
  }

  /** Gives the site's address. */
  async start() {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return `http://127.0.0.1:${this.server.address().port}${UNDER}`;
  }

  async stop() {
    if (!this.server.listening) return;
    this.server.close();
    this.server.closeAllConnections();
    await once(this.server, "close");
  }

  async #answer(request, reply) {
    const asked = decodeURIComponent(new URL(request.url, "http://host").pathname);
    const name = asked.slice(UNDER.length).replace(/(^|\/)$/, "$1index.html");
    const file = path.join(this.folder, name);
    const other = this.override(name, Buffer.concat(await request.toArray().catch(() => [])));
    if (!asked.startsWith(UNDER) || (other === undefined && !fs.existsSync(file))) return reply.writeHead(404).end();
    this.sent.push(name);
    reply.writeHead(200, { ...this.headers, "Content-Type": TYPES[path.extname(name)] ?? "application/octet-stream" });
    reply.end(other ?? fs.readFileSync(file));
  }
}

/** Stands in for web/worker/storage.js. */
const STORE = `
import { Clash } from "./files.js";
const ask = async (route, body) => (await fetch(new URL(route, import.meta.url), { method: "POST", body: JSON.stringify(body) })).json();
export class BrowserStore {
  async scan() {
    const { edition, files } = await ask("scan", this.edition ?? "");
    this.edition = edition;
    const bytes = (text) => Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return files && new Map(files.map(({ path, version, data }) => [path, { version, data: bytes(data) }]));
  }
  async write(changes) {
    const text = (data) => new FileReaderSync().readAsDataURL(new Blob([data])).replace(/^.*?(,|$)/, "");
    const sent = changes.map(({ path, before, entry }) => ({ path, before, version: entry?.version, data: entry && text(entry.data) }));
    if (!(await ask("write", sent))) throw new Clash();
  }
}`;

/**
 * Has the page keep its files in `folder` in place of the browser's storage, so that a test reads and changes them as it
 * does with `serve`. All else is the site as it is published. web.test.mjs tests the real storage.
 * @param {FileHost} host
 * @param {string} folder
 */
export function storeIn(host, folder) {
  const onDisk = (name) => path.join(folder, name.replace(/^\/decks/, "").replace(/^\/settings/, ".config"));
  /** By path, the contents that were last seen and their version. */
  const seen = new Map();
  let versions = 0;

  function look(name) {
    if (!fs.existsSync(onDisk(name))) return null;
    const data = fs.readFileSync(onDisk(name), "base64");
    if (seen.get(name)?.data !== data) seen.set(name, { data, version: ++versions });
    return { path: name, ...seen.get(name) };
  }

  function scan(known) {
    const names = fs
      .readdirSync(folder, { recursive: true })
      .filter((name) => fs.statSync(path.join(folder, name)).isFile());
    const files = names.map((name) => look(`/decks/${name}`.replace("/decks/.config", "/settings")));
    const edition = files.map(({ version }) => version).join();
    return { edition, files: edition === known && known !== "" ? null : files };
  }

  function write(changes) {
    if (changes.some(({ path: name, before }) => (look(name)?.version ?? null) !== before)) return false;
    for (const { path: name, version, data } of changes) {
      fs.mkdirSync(path.dirname(onDisk(name)), { recursive: true });
      if (data === null) fs.rmSync(onDisk(name));
      else fs.writeFileSync(onDisk(name), data, "base64");
      seen.set(name, { data, version });
    }
    return true;
  }

  host.override = (name, body) => {
    if (name.endsWith("/worker/storage.js")) return STORE;
    if (name.endsWith("/worker/scan")) return JSON.stringify(scan(JSON.parse(body)));
    if (name.endsWith("/worker/write")) return JSON.stringify(write(JSON.parse(body)));
  };
}

/** Runs in the page before its own script: names the deck to open, and lets a test stop the engine. @param {string} deck */
export function prepare(deck) {
  if (!location.protocol.startsWith("http")) return;
  if (localStorage.getItem("coverstock deck") === null) localStorage.setItem("coverstock deck", deck);
  // Keeping the whole site for offline use would slow every test.
  delete Navigator.prototype.serviceWorker;
  window.Worker = class extends Worker {
    constructor(...args) {
      super(...args);
      window.lastWorker = this;
      this.addEventListener("message", ({ data }) => "outcome" in data && (this.isBusy = false));
    }

    postMessage(...args) {
      this.isBusy = true;
      super.postMessage(...args);
    }
  };
}

/**
 * Runs in the page: has it find that its engine has failed between two requests. One that fails while it draws the
 * deck closes the deck, which would leave a test to chance.
 */
export async function failEngine() {
  while (!window.lastWorker || window.lastWorker.isBusy) await new Promise((resolve) => setTimeout(resolve, 5));
  window.lastWorker.dispatchEvent(new ErrorEvent("error", { message: "stopped by the test" }));
}
