// The web page when things go wrong, and what only Chromium can do or be made to do.

import assert from "node:assert/strict";
import fs from "node:fs";
import { randomBytes } from "node:crypto";
import { after, test } from "node:test";
import { DECK, answer, drawn, field, launch, pdf, press, tile, visit, wordsIn } from "../harness.mjs";
import { FileHost, SITE } from "../hosting.mjs";
import { addCard, bring, downloadInto, onSite, startDeck, toFirstScreen, zipped } from "./visit.mjs";

const browser = await launch();
after(() => browser.close());

/** Has the engine's next read of a file fail as an allocation does. */
function exhaustMemory(page) {
  return page
    .workers()
    .at(-1)
    .evaluate(() => {
      globalThis.coverstockHost.read = () => new Uint8Array(2 ** 53);
    });
}

test("a full store is reported, and the edit outlasts the engine and is stored once there is room", () =>
  onSite(browser, {}, async (page, shop) => {
    const devtools = await page.context().newCDPSession(page);
    const { origin } = new URL(page.url());
    await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 200_000 });
    await bring(
      page,
      zipped(shop.path("big.zip"), { "deck.yaml": DECK, "notes.txt": randomBytes(400_000).toString("hex") }),
    );
    await page.getByRole("alert").getByText("The storage is full").waitFor();
    await addCard(page, "Worm");

    await exhaustMemory(page);
    await press(page, "Download the deck");
    await page.getByRole("dialog").getByText("The studio ran out of memory").waitFor();
    await answer(page, "OK");
    await downloadInto(page, shop.path("out"), "Download the deck");
    assert.match(shop.read("out/big/deck.yaml"), /Worm/);

    await devtools.send("Storage.overrideQuotaForOrigin", { origin });
    await page.getByText("The storage is full").waitFor({ state: "detached" });
    await page.reload();
    await tile(page, "Worm").waitFor();
  }));

test("the engine fails in a save, starts again, and the card is still there to save; then the tab crashes", () =>
  onSite(browser, {}, async (page) => {
    await startDeck(page);
    await press(page, "New card");
    await field(page, "Name").fill("Worm");
    await page
      .workers()
      .at(-1)
      .evaluate(() => (globalThis.coverstockHost.write = () => null.fail));
    await press(page, "Add card");
    await page.getByRole("alert").getByText("The studio had to start again").waitFor();
    await answer(page, "OK");
    await press(page, "Add card");
    await tile(page, "Worm").waitFor();

    const url = page.url();
    const devtools = await page.context().newCDPSession(page);
    devtools.send("Page.crash").catch(() => {});
    await page.waitForEvent("crash");
    const next = await page.context().newPage();
    await next.goto(url);
    await tile(next, "Worm").waitFor();
  }));

test("long work shows its progress, and stays cancelled until it is asked for again", () =>
  onSite(browser, {}, async (page) => {
    await startDeck(page, "Collectible game");
    await page
      .workers()
      .at(-1)
      .evaluate(() => {
        const { progress } = globalThis.coverstockHost;
        globalThis.coverstockHost.progress = (task, done, total) => {
          progress(task, done, total);
          while (done > 1);
          for (const start = Date.now(); Date.now() < start + 150;);
        };
      });
    await visit(page, "Print");
    await page.getByText("Drawing cards…").waitFor();
    assert.equal(await page.getByRole("progressbar").getAttribute("max"), "8");
    await press(page, "Cancel");
    await page.getByText("That was cancelled").waitFor();
    await field(page, "Paper").selectOption("a4");
    assert.match(wordsIn(await pdf(page)), /Cinder Fox/i);
  }));

test("a folder on disk is worked in directly, and followed", () =>
  onSite(browser, {}, async (page) => {
    // The browser's private folder stands in for one that a person would choose.
    const withFile = (text) =>
      page.evaluate(async (text) => {
        const folder = await (await navigator.storage.getDirectory()).getDirectoryHandle("weather", { create: true });
        const file = await folder.getFileHandle("deck.yaml", { create: true });
        if (text) await new Blob([text]).stream().pipeTo(await file.createWritable());
        return (await file.getFile()).text();
      }, text);
    await page.addInitScript(() => {
      window.showDirectoryPicker = async () => (await navigator.storage.getDirectory()).getDirectoryHandle("weather");
    });
    await withFile(DECK);
    await page.reload();
    await press(page, "Open a folder on this computer…");
    await addCard(page, "Worm");
    const saved = await withFile();
    assert(saved.startsWith(DECK) && saved.includes("Worm"));
    await withFile(saved.replace("Fog", "Drizzle"));
    await tile(page, "Drizzle").waitFor();
    await page.reload();
    await tile(page, "Drizzle").waitFor();
    await toFirstScreen(page);
    await page.getByText("A folder on this computer", { exact: true }).waitFor();
  }));

test("a script that no bundled font has asks for a font file, and uses it", () =>
  onSite(browser, {}, async (page, shop) => {
    await bring(page, zipped(shop.path("kana.zip"), { "deck.yaml": "cards: [{name: あめ}]" }));
    await tile(page, "あめ").click();
    const [chooser] = await Promise.all([
      page.waitForEvent("filechooser"),
      press(page.locator(".editor"), "Add a font file…"),
    ]);
    await chooser.setFiles("decks/yukk/fonts/CherryBomb-Regular.otf");
    await page.locator(".editor").getByText("No font has").waitFor({ state: "detached" });
  }));

test("an update never mixes old files and new", () => {
  const { folder } = JSON.parse(fs.readFileSync(`${SITE}/app.json`, "utf8"));
  const make = (shop) => {
    fs.cpSync(SITE, shop.path("site"), { recursive: true });
    return shop.path("site");
  };
  return onSite(browser, { make, isKeptOffline: true }, async (page, shop, host) => {
    await startDeck(page);
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    fs.renameSync(shop.path(`site/${folder}`), shop.path("site/v-next"));
    for (const name of ["site/index.html", "site/offline.js"])
      shop.write(name, shop.read(name).replaceAll(folder, "v-next"));

    // The old tab still gets old files, which the host no longer has.
    await toFirstScreen(page);
    await page.locator(".games").getByRole("button", { name: "Curmudgeon", exact: true }).click();
    await drawn(tile(page, "Spite").locator("img"));
    await page.reload();
    await drawn(tile(page, "Spite").locator("img"));
    const loaded = await page.evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert(loaded.length > 10 && loaded.every((name) => name.includes("/v-next/")));
    assert(host.sent.includes("v-next/web/engine/engine_bg.wasm"));
  });
});

test("a linked sheet is fetched if its host allows that, and the way out is given if not", async () => {
  // This page is not watched, as it has to ask another host and the browser logs the refusal.
  const [site, sheets] = [new FileHost(), new FileHost()];
  sheets.override = () => "name,text\nRain,Draw a card.\n";
  const page = await browser.newPage();
  try {
    await page.goto(await site.start());
    await field(page, "Link to a Google Sheet").fill(`${await sheets.start()}cards.csv`);
    await press(page, "Use the link");
    await answer(page, "Create");
    await page.getByText("Or download it yourself").waitFor();
    await answer(page, "OK");
    sheets.headers = { "Access-Control-Allow-Origin": "*" };
    await press(page, "Use the link");
    await answer(page, "Create");
    await page.getByText("Your 1 card is in this browser").waitFor();
  } finally {
    await Promise.all([page.close(), site.stop(), sheets.stop()]);
  }
});

test("after a reload, the table shows its card, a new text takes what is typed, and no path is the storage's", () =>
  onSite(browser, {}, async (page) => {
    await startDeck(page);
    await page.reload();
    await visit(page, "Table");
    await page.locator(".table-easel img[src]").waitFor();
    await visit(page, "Design");
    await press(page, "Add text");
    await page.locator("textarea:focus").waitFor();
    await page.keyboard.type("First edition");
    assert.equal(await page.getByLabel("Words", { exact: true }).inputValue(), "First edition");
    await visit(page, "Print");
    await page.getByLabel("Print", { exact: true }).selectOption("rules");
    await page.getByText("on the Rules screen, under Rulebook").waitFor();
    assert.doesNotMatch(await page.locator("main").innerText(), /\/decks\//);
  }));
