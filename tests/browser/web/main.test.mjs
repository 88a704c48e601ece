// What the web page has to do in every browser. These also run in Firefox.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { answer, downloaded, drawn, field, launch, pdf, press, tile, visit } from "../harness.mjs";
import { addCard, bring, onSite, startDeck, toFirstScreen, unzip, zipped } from "./visit.mjs";

const browser = await launch();
after(() => browser.close());

test("a spreadsheet becomes cards and a PDF, and its zip opens with import and here", () =>
  onSite(browser, {}, async (page, shop) => {
    shop.write("weather.csv", "name,type,text\nRain,Action,Draw a card.\nSun,Thing,Shine.\n");
    await bring(page, shop.path("weather.csv"));
    await page.getByText("Your 2 cards are in this browser").waitFor();
    await visit(page, "Cards");
    await addCard(page, "Hail");
    await drawn(tile(page, "Hail").locator("img"));
    await page.getByRole("note").getByText("Saved only in this browser").waitFor();
    fs.copyFileSync(await downloaded(page, () => press(page, "Download a copy")), shop.path("kept.zip"));
    await page.getByRole("note").getByText("Your last zip has every change").waitFor();
    unzip(shop.path("kept.zip"), shop.path("plain"));
    assert.match(shop.read("plain/weather/weather.csv"), /\nHail,/);

    await visit(page, "Print");
    shop.run("import", "kept.zip", "-o", "weather");
    shop.run("build", "weather", "--paper", "letter", "-o", "own.pdf");
    assert(fs.readFileSync(await pdf(page)).equals(fs.readFileSync(shop.path("own.pdf"))));

    await toFirstScreen(page);
    await press(page, "Delete weather");
    await answer(page, "Delete");
    await page.getByRole("button", { name: "Delete weather" }).waitFor({ state: "detached" });
    await bring(page, shop.path("kept.zip"));
    await tile(page, "Hail").waitFor();
  }));

test("saved and unsaved work outlasts a reload, and two tabs lose none of each other's", () =>
  onSite(browser, {}, async (page) => {
    await startDeck(page);
    await addCard(page, "Worm");
    await press(page, "New card");
    await field(page, "Name").fill("Half typed");
    page.on("dialog", (dialog) => dialog.accept());
    await page.reload();
    assert.equal(await field(page, "Name").inputValue(), "Half typed");

    const other = await page.context().newPage();
    await other.goto(page.url().replace(/#.*/, ""));
    await tile(other, "Worm").waitFor();
    await press(other, "New card");
    await field(other, "Name").fill("From the other");
    const add = (tab) =>
      tab.getByRole("button", { name: "Add card", exact: true }).evaluate((button) => button.click());
    await Promise.all([add(page), add(other)]);
    for (const tab of [page, other]) {
      await tab.bringToFront();
      for (const name of ["Worm", "Half typed", "From the other"]) await tile(tab, name).waitFor();
    }
  }));

test("after one visit it opens a game that it has never shown, with no network", () =>
  onSite(browser, { isKeptOffline: true }, async (page, shop, host) => {
    await page.locator(".fan img").first().waitFor();
    assert.deepEqual(
      host.sent.filter((name) => /packs\/decks|DejaVu/.test(name)),
      [],
    );
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    await host.stop();
    await page.reload();
    await page.locator(".games").getByRole("button", { name: "Curmudgeon", exact: true }).click();
    await drawn(tile(page, "Spite").locator("img"));
  }));

test("a hostile zip writes nothing outside its deck, runs no script and reads no other deck", () =>
  onSite(browser, {}, async (page, shop) => {
    await startDeck(page, "Anything goes", "Secret");
    await addCard(page, "Hidden plan");
    await toFirstScreen(page);
    await bring(page, zipped(shop.path("climb.zip"), { "deck.yaml": "cards: []", "../secret/deck.yaml": "cards: []" }));
    await page.getByRole("dialog").getByText("which would be outside the deck's folder").waitFor();
    await answer(page, "OK");

    await bring(page, zipped(shop.path("nosy.zip"), { "deck.yaml": "cards: [{deck: secret}]" }));
    await page.getByRole("alert").getByText("There is no deck secret").waitFor();

    const script = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63 88" onload="console.error('ran')">
      <script>console.error("ran")</script><image href="../secret/deck.yaml" width="9" height="9"/><rect width="9" height="9"/></svg>`;
    const deck = `template: card.svg\ncards: [{name: "<img src=x onerror=console.error(1)>"}]`;
    await toFirstScreen(page);
    await bring(page, zipped(shop.path("script.zip"), { "deck.yaml": deck, "card.svg": script }));
    const picture = tile(page, "<img src=x onerror=console.error(1)>").locator("img");
    await drawn(picture);
    assert.doesNotMatch(atob((await picture.getAttribute("src")).split(",")[1]), /script|onload|Hidden/);
    await page.getByText("is outside the deck's folder").first().waitFor();

    await toFirstScreen(page);
    await press(page, "secret");
    await tile(page, "Hidden plan").waitFor();
  }));
