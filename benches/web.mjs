// Measures the web page in Chromium: what it downloads, a keystroke, and a PDF of 1,000 cards beside the binary's.
//
//     scripts/web && npm ci && node benches/web.mjs target/release/coverstock
//
// It exits with 1 if a target is missed.

import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { launch, tile } from "../tests/browser/harness.mjs";
import { SITE } from "../tests/browser/hosting.mjs";
import { bring, onSite, startDeck, zipped } from "../tests/browser/web/visit.mjs";
import { card, picture, rank, report, type } from "./common.mjs";

const CARDS = 1000;
const RUNS = 5;
const FIRST_SCREEN_MB = 3;
const TIMES_THE_BINARY = 4;
const ENGINE = /\.wasm$/;
const { folder: release, files: releaseFiles } = JSON.parse(fs.readFileSync(path.join(SITE, "app.json"), "utf8"));

/** @param {string} what @param {string[]} names Files of the site. @param {number} [target] */
function reportSize(what, names, target) {
  const sizes = [...new Set(names)].map((name) => gzipSync(fs.readFileSync(path.join(SITE, name))).length);
  const megabytes = sizes.reduce((sum, size) => sum + size, 0) / 1e6;
  const verdict = target ? `  target ${target}: ${megabytes <= target ? "met" : "MISSED"}` : "";
  console.log(`${what.padEnd(50)} ${megabytes.toFixed(2)} MB gzipped${verdict}`);
  if (target && megabytes > target) process.exitCode = 1;
}

/** @param {import("playwright-core").Browser} browser */
function downloads(browser) {
  return onSite(browser, {}, async (page, _, host) => {
    // The engine is held back, to show that the first screen does not need it.
    let letThrough;
    const gate = new Promise((resolve) => (letThrough = resolve));
    await page.context().route(ENGINE, (route) => gate.then(() => route.continue()));
    await page.reload();
    await page.waitForFunction(() => document.querySelector(".fan") && !document.querySelector(".fan:empty"));
    await page.evaluate(() => document.fonts.ready.then(() => {}));
    reportSize(
      "The first screen, with all its cards",
      host.sent.filter((name) => !ENGINE.test(name)),
      FIRST_SCREEN_MB,
    );
    letThrough();
    await startDeck(page);
    await page.locator(".tile img[src]").first().waitFor();
    reportSize(
      "The engine, which loads behind it",
      host.sent.filter((name) => ENGINE.test(name)),
    );
    reportSize("All that it takes to show a new deck", host.sent);
    reportSize(
      "The whole site, which is kept for offline use",
      releaseFiles.map((name) => `${release}/${name}`),
    );
  });
}

/** Runs in the page: lays the deck out and makes its PDF, as the Print screen does. @param {string} folder */
async function timePdf(folder) {
  const { download, post } = await import(`./${folder}/src/studio/page/lib/api.js`);
  const start = performance.now();
  const job = await post("print", { paper: "letter", draft: "yes" });
  await download(`pdf/${job.id}/0`, "many.pdf");
  return performance.now() - start;
}

/** @param {import("playwright-core").Browser} browser */
function speed(browser) {
  return onSite(browser, {}, async (page, shop) => {
    const cards = Array.from({ length: CARDS }, (_, at) => card(at)).join("");
    const files = { "deck.yaml": `name: Many\nfields:\n  cost: {type: integer}\ncards:\n${cards}` };
    for (let at = 0; at < 20; at++) files[`art/${at}.svg`] = picture(at);
    shop.run("import", zipped(shop.path("many.zip"), files));
    await bring(page, shop.path("many.zip"));
    await tile(page, "Card 8").locator("img[src]").waitFor();
    await page.waitForTimeout(1000);

    // A few of the texts are too long for their box, so both print a draft.
    const [ours, theirs] = [[], []];
    const oneCore = { ...shop.options, env: { ...shop.options.env, RAYON_NUM_THREADS: "1" }, stdio: "ignore" };
    for (let run = 0; run < RUNS; run++) {
      const start = performance.now();
      execFileSync(shop.binary, ["build", "many", "--draft", "--paper", "letter", "-o", "own.pdf"], oneCore);
      theirs.push(performance.now() - start);
      const [time, download] = await Promise.all([page.evaluate(timePdf, release), page.waitForEvent("download")]);
      const words = execFileSync("pdftotext", [await download.path(), "-"], { encoding: "utf8", maxBuffer: 1 << 26 });
      if (!words.includes(`Card ${CARDS}`)) throw new Error("the PDF lacks its last card");
      ours.push(time);
    }
    report("1,000 cards to a PDF: the binary on one core", theirs);
    report("1,000 cards to a PDF: the web page", ours, Math.round(TIMES_THE_BINARY * rank(theirs, 0.5)));

    await tile(page, "Card 8").click();
    report(
      "A keystroke in a card's text",
      await type(page, "Text", [..." Then each player draws a card and rests."]),
      50,
    );
  });
}

if (process.argv.length !== 3) {
  console.error("usage: node benches/web.mjs BINARY");
  process.exit(2);
}
process.env.COVERSTOCK = process.argv[2];
const browser = await launch();
try {
  await downloads(browser);
  await speed(browser);
} finally {
  await browser.close();
}
