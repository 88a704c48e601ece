// Keeps one whole version of the site, so that it works with no network.
//
// A page names only the files of its own version's folder, so old and new cannot mix. The page itself comes from the
// network when it can. A new version is taken only if all of it arrives, and the old one stays until its last tab closes.

/* global RELEASE */

/**
 * The script that imports this one declares it. The page of this version, and no other, holds all the `marks`.
 * @type {{marks: string[], files: string[]}}
 */
// @ts-expect-error See above.
const release = RELEASE;
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Other sites may share this host, and with it the caches. */
const PREFIX = `coverstock ${scope} `;
const CACHE = PREFIX + release.marks.join(" ");
/** How long a poor network may hold up the page. */
const PATIENCE_MS = 3000;

const PAGE = new URL("index.html", scope).href;
const addresses = new Set(release.files.map((file) => new URL(file, scope).href));

async function install() {
  const page = await fetch(PAGE, { cache: "no-cache" });
  const text = await page.text();
  if (!release.marks.every((mark) => text.includes(mark))) throw new Error("the site is being updated");
  const cache = await caches.open(CACHE);
  await cache.addAll([...addresses]);
  await cache.put(PAGE, new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {Request} request */
async function newestPage(request) {
  const kept = await caches.match(PAGE, { cacheName: CACHE });
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS));
  const fresh = await Promise.race([fetch(request, { cache: "no-cache" }).catch(() => null), late]);
  return fresh instanceof Response && (fresh.ok || fresh.type === "opaqueredirect") ? fresh : kept;
}

/** @param {Request} request */
async function keptFile(request) {
  return (await caches.match(request.url, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const address = request.url.replace(/[?#].*/, "");
  if (request.mode === "navigate" && [scope, PAGE].includes(address)) event.respondWith(newestPage(request));
  else if (addresses.has(address)) event.respondWith(keptFile(request));
});
