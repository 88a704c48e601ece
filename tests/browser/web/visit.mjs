// A visit to the web page as it is published, with the browser's real storage.

import { execFileSync } from "node:child_process";
import { Workshop, answer, downloaded, field, press, tile, watched } from "../harness.mjs";
import { FileHost } from "../hosting.mjs";

/**
 * Runs `story` with a page on the site, the binary's scratch folder, and the file server. It fails as `inStudio` does.
 * `make` may write a site of its own, and gives its folder.
 */
export async function onSite(browser, { make, at = "", context: options, isKeptOffline = false }, story) {
  const shop = new Workshop();
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, locale: "en-US", ...options });
  const host = new FileHost(make?.(shop));
  try {
    const url = (await host.start()) + at;
    // Keeping the whole site would slow every test.
    if (!isKeptOffline) await context.addInitScript(() => delete Navigator.prototype.serviceWorker);
    const page = await context.newPage();
    const isExpected = (text) => !host.server.listening && text.startsWith("Failed to load resource");
    await watched(context, url, isExpected, async () => {
      await page.goto(url);
      await story(page, shop, host);
    });
  } finally {
    await context.close();
    await host.stop();
    await shop.remove();
  }
}

/** Starts a deck on the first screen. */
export async function startDeck(page, starter = "Anything goes", name = "My game") {
  await page.getByRole("button", { name: starter }).click();
  await page.getByRole("dialog").getByLabel("Name").fill(name);
  await answer(page, "Create");
  await page.getByRole("heading", { name, exact: true }).waitFor();
}

export async function addCard(page, name) {
  await press(page, "New card");
  await field(page, "Name").fill(name);
  await press(page, "Add card");
  await tile(page, name).waitFor();
}

export function toFirstScreen(page) {
  return page.getByRole("link", { name: "Other decks" }).click();
}

/** Gives the first screen a file. */
export function bring(page, file) {
  return page.locator(".dropper input[type=file]").setInputFiles(file);
}

/** Writes a zip of texts by their paths, with Python's library. */
export function zipped(file, entries) {
  const script = `import json, sys, zipfile
with zipfile.ZipFile(sys.argv[1], "w", zipfile.ZIP_DEFLATED) as archive:
    for name, text in json.load(sys.stdin).items(): archive.writestr(name, text)`;
  execFileSync("python3", ["-c", script, file], { input: JSON.stringify(entries) });
  return file;
}

/** Unpacks a zip with Python's library. */
export function unzip(file, folder) {
  execFileSync("python3", ["-m", "zipfile", "-e", file, folder]);
}

/** Downloads the open deck, and unpacks it in `folder`. */
export async function downloadInto(page, folder, label = "Download the deck as a zip") {
  unzip(await downloaded(page, () => press(page, label)), folder);
}
