// A published game's deck builder.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answer, downloaded, launch, pdf, press, visit, wordsIn } from "../harness.mjs";
import { FileHost, SITE } from "../hosting.mjs";
import { bring, onSite, unzip, zipped } from "./visit.mjs";

const browser = await launch();
after(() => browser.close());

const GAME = `name: Weather
fields: {notes: {role: private}}
cards:
  - {name: Rain, type: Action, cost: 1, notes: Too strong}
  - {name: Sun, type: Thing, cost: 2}
  - {name: Brume épaisse, type: Thing, cost: 3}
formats:
  standard:
    rules: [{name: Size, exactly: 4}, {name: Copies, per: name, max: 2}]
  small:
    rules: [{name: Size, exactly: 1}]
`;

function make(shop) {
  shop.write("weather/deck.yaml", GAME);
  shop.run("export", "site", "weather", "--app", SITE, "-o", "site");
  return shop.path("site");
}

const holds = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

test("on a phone, a player makes a list legal, saves it, shares it and prints it", () => {
  const context = { viewport: { width: 375, height: 667 }, hasTouch: true };
  return onSite(browser, { make, context }, async (page) => {
    await visit(page, "Deck builder");
    for (const card of ["Brume épaisse", "Rain"]) await press(page, `Add ${card}`);
    await holds(page, "2 cards");
    await press(page, "Make it legal");
    await answer(page, "Apply");
    await page.getByText("Legal", { exact: true }).waitFor();
    await press(page, "Draws");
    await page.locator(".hand img[src]").first().waitFor();
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    assert(await page.locator("h1 a[href='../index.html']").isVisible());
    await press(page, "Save");
    await answer(page, "Save");
    await page.getByText("Saved decklists/my-deck.txt").waitFor();

    await press(page, "Share");
    const link = await page.getByLabel("The link").inputValue();
    const other = await page.context().newPage();
    await other.goto(link.slice(0, -9));
    await other.getByText("This link is damaged").waitFor();
    await answer(other, "OK");
    assert.deepEqual(await other.getByLabel("Decklist").locator("option").allTextContents(), ["New list", "my-deck"]);
    await other.goto(link);
    await holds(other, "4 cards");
    await visit(other, "Print");
    const names = wordsIn(await pdf(other)).match(/Rain|Sun|Brume/g);
    assert(names.length === 4 && names.includes("Brume"), String(names));
  });
});

test("an organiser gets the command line's verdict on each list", () =>
  onSite(browser, { make, at: "builder/#check" }, async (page, shop) => {
    shop.write("ann.txt", Buffer.from("\ufeff2 Rain\r\n2 Brume épaisse\r\n", "utf16le"));
    shop.write("bob.txt", "3 Rain\n1 Sun\n");
    shop.write("cy.txt", "# format: small\n1 Sun\n");
    shop.write(
      "di.cod",
      `<cockatrice_deck><zone name="main"><card number="2" name="Rain"/><card number="2" name="Sun"/></zone></cockatrice_deck>`,
    );
    await bring(
      page,
      ["ann.txt", "bob.txt", "cy.txt", "di.cod"].map((name) => shop.path(name)),
    );
    await page.getByText("3 of 4 lists legal").waitFor();
    assert.match(await page.locator(".judged > li").first().innerText(), /^Not legal\s+bob.txt[^]*Rain/);
    shop.run("check", "weather", "--decklist", "ann.txt", "--decklist", "cy.txt");
    assert.throws(() => shop.run("check", "weather", "--decklist", "bob.txt"), { status: 1 });
    await page.getByLabel("Format").selectOption("standard");
    await page.getByText("2 of 4 lists legal").waitFor();
    await press(page, "Open bob.txt");
    await holds(page, "4 cards");
  }));

test("Publish on the web page gives a site whose builder works, and then works offline", () =>
  onSite(browser, {}, async (page, shop) => {
    await bring(page, zipped(shop.path("weather.zip"), { "deck.yaml": GAME }));
    await visit(page, "Print");
    unzip(await downloaded(page, () => press(page, "Publish")), shop.path("site"));
    await page.getByText("A gallery of 3 cards, with a deck builder").waitFor();
    const host = new FileHost(shop.path("site"));
    const player = await browser.newPage();
    try {
      await player.goto(`${await host.start()}builder/index.html`);
      await player.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      await host.stop();
      await player.reload();
      await press(player, "Add Rain");
      await holds(player, "1 card");
    } finally {
      await player.close();
      await host.stop();
    }
  }));

test("a player's lists are still there when the game is published again from a folder of another name", () =>
  onSite(browser, { make, at: "builder/" }, async (page, shop) => {
    await press(page, "Add Rain");
    await press(page, "Save");
    await answer(page, "Save");
    await page.getByText("Saved decklists/my-deck.txt").waitFor();
    shop.write("weather-2/deck.yaml", GAME);
    shop.run("export", "site", "weather-2", "--app", SITE, "-o", "site");
    await page.reload();
    await page.getByLabel("Decklist").selectOption({ label: "my-deck" });
    await holds(page, "1 card");
  }));
