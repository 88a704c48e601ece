// Looking at cards, and following the files.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DECK, drawn, inStudio, isWeb, launch, press, tile } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

test("the page follows a file that is changed, broken and mended", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Fog").waitFor();
    for (const image of await page.locator(".tile img").all()) await drawn(image);
    /** @type {string[]} */
    const fetched = [];
    page.on("request", (request) => /\/face\/|\/$/.test(request.url()) && fetched.push(request.url()));
    shop.write("deck.yaml", DECK.replace("Fog", "Drizzle"));
    await drawn(tile(page, "Drizzle").locator("img"));
    assert.equal(fetched.length, isWeb ? 0 : 1, "one face, and no reload");

    shop.write("deck.yaml", DECK.replace("cost: 3", "cost: lots"));
    await page.getByRole("alert").getByText("deck.yaml, line 9").waitFor();
    assert(await tile(page, "Drizzle").isVisible());

    shop.write("deck.yaml", DECK.replace("cost: 1", "art: mist.svg"));
    await page.getByRole("listitem").filter({ hasText: "Fog" }).getByText("There is no picture").waitFor();
    assert.equal(await page.locator(".banner").textContent(), "");
    shop.write("mist.svg", `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`);
    await page.getByText("There is no picture").waitFor({ state: "detached" });
  }));

test("search, filter, sort, backs and guides", () =>
  inStudio(browser, weather, async (page) => {
    const names = () => page.locator(".tile .name").allTextContents();
    const picture = tile(page, "Fog").locator("img");
    /** The picture's address, once it is no longer `old`. */
    async function sourceAfter(old) {
      await page.waitForFunction(([image, old]) => image.src !== old, [await picture.elementHandle(), old]);
      await drawn(picture);
      return picture.evaluate((image) => image.src);
    }
    const ratio = () => picture.evaluate((image) => image.naturalWidth / image.naturalHeight);
    await page.getByLabel("Sort by").selectOption("cost");
    assert.deepEqual(await names(), ["Fog", "Sun", "Rain"]);
    await page.getByLabel("Filter by type").selectOption("Thing");
    assert.deepEqual(await names(), ["Fog", "Sun"]);
    await page.getByLabel("Search cards").fill("DRAW");
    await press(page, "Show all cards");
    await page.getByLabel("Search cards").fill("card DRAW");
    assert.deepEqual(await names(), ["Rain"]);
    await page.getByLabel("Search cards").fill("");
    const front = await sourceAfter("");
    await press(page, "Backs");
    const back = await sourceAfter(front);
    await press(page, "Backs");
    assert.equal(await sourceAfter(back), front);
    await press(page, "Guides");
    await sourceAfter(front);
    assert(Math.abs((await ratio()) - 69.5 / 94.9) < 0.005);
    const [whole, trim] = [
      await tile(page, "Fog").locator("img").boundingBox(),
      await tile(page, "Fog").locator(".trim").boundingBox(),
    ];
    assert(whole && trim && Math.abs(trim.width / whole.width - 63.5 / 69.5) < 0.005);
  }));

test("the keyboard reaches the last of many cards and edits it", () => {
  const rows = Array.from({ length: 200 }, (_, at) => `Card ${at + 1}`);
  return inStudio(
    browser,
    { files: { "cards.csv": `name\n${rows.join("\n")}\n` }, args: ["cards.csv"] },
    async (page, shop) => {
      await tile(page, "Card 1").waitFor();
      assert((await page.locator(".tile").count()) < 100, "tiles are made as they are needed");
      await page.getByLabel("Card size").focus();
      for (const key of ["Tab", "End", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
      await page.locator(".editor input:focus").waitFor();
      for (const key of ["End", "b", "Control+Enter"]) await page.keyboard.press(key);
      await page.locator(".tile:focus", { hasText: "Card 199b" }).waitFor();
      assert.match(shop.read("cards.csv"), /\nCard 199b\nCard 200\n$/);
    },
  );
});

test("at tablet width every screen fits, and every control has a label", () =>
  inStudio(browser, { args: ["curmudgeon"], context: { viewport: { width: 768, height: 1024 } } }, async (page) => {
    const faults = () =>
      page.evaluate(() =>
        [...document.querySelectorAll("a, button, input, select, textarea")]
          .filter((control) => control.checkVisibility())
          .filter(
            (control) =>
              control.getBoundingClientRect().right > innerWidth ||
              !(
                control.ariaLabel ||
                control.title ||
                control.labels?.length ||
                (control.matches("a, button") && control.textContent)
              ),
          )
          .map((control) => `${control.tagName} ${control.className} ${control.textContent}`),
      );
    for (const [screen, ready] of Object.entries({
      start: ".choice",
      settings: ".sample",
      rules: ".format",
      build: ".meter",
      print: ".sheets img",
      calibrate: "[download]",
      cards: ".name",
    })) {
      await page.evaluate((screen) => (location.hash = screen), screen);
      await page.locator(ready).first().waitFor();
      assert.deepEqual(await faults(), [], screen);
    }
    await tile(page, "Spite").click();
    await page.getByText("Curmudgeon is built in").waitFor();
    assert.deepEqual(await faults(), []);
  }));

const KINDS = ["set", "rarity", "side", "speed", "cost", "type"];
const kindsRow = (at) =>
  `Card ${at + 1},S${at % 2},R${at % 3},${at % 4 ? "Day" : "Night"},${at % 5},${at % 7},${at % 2 ? "Thing" : "Action"}`;
const manyCards = (count) =>
  `name,${KINDS.join(",")}\n${Array.from({ length: count }, (_, at) => kindsRow(at)).join("\n")}\n`;

test("every field with few values can filter, and search takes fields", () =>
  inStudio(browser, { files: { "cards.csv": manyCards(14) }, args: ["cards.csv"] }, async (page) => {
    const names = () => page.locator(".tile .name").allTextContents();
    await page.getByLabel("Filter by type").waitFor();
    await press(page, "More filters");
    for (const kind of KINDS) assert(await page.getByLabel(`Filter by ${kind}`).isVisible(), kind);
    await page.getByLabel("Search cards").fill("cost>4 type:thing");
    assert.deepEqual(await names(), ["Card 6", "Card 14"]);
    await page.getByLabel("Filter by speed").selectOption("3");
    assert.deepEqual(await names(), ["Card 14"]);
    await page.getByLabel("Search cards").fill("cots>2");
    await page.getByText("The cards have no field cots").waitFor();
  }));

test("a large grid keeps and fetches only what is on screen", () =>
  inStudio(browser, { files: { "cards.csv": manyCards(500) }, args: ["cards.csv"] }, async (page) => {
    const faces = new Set();
    page.on("request", (request) => request.url().includes("/face/") && faces.add(request.url()));
    await tile(page, "Card 1").press("End");
    await drawn(tile(page, "Card 500").locator("img"));
    await press(page, "New card");
    await page.getByLabel("Name", { exact: true }).fill("Last");
    await press(page, "Add card");
    await drawn(tile(page, "Last").locator("img"));
    assert((await page.locator(".tile").count()) < 60);
    assert(faces.size < 100, `${faces.size} faces were fetched`);
    await page.getByRole("link", { name: "Deck builder" }).click();
    await page.getByRole("button", { name: "Add Card 1", exact: true }).press("End");
    await page.getByRole("button", { name: "Add Last" }).waitFor();
    assert((await page.locator(".tile").count()) < 100);
  }));
