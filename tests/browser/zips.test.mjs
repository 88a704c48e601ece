// A deck as a zip, and back.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DECK, downloaded, inStudio, launch, press, tile } from "./harness.mjs";
import { bring, downloadInto, toFirstScreen } from "./web/visit.mjs";

const browser = await launch();
after(() => browser.close());

test("an expansion's zip takes its game along, and opens without the original", () => {
  const files = {
    "weather/deck.yaml": DECK,
    "more/deck.yaml": "cards: [{deck: ../weather}, {name: Hail}]",
    "more/out/old.pdf": "",
  };
  return inStudio(browser, { files, args: ["more"] }, async (page, shop) => {
    fs.copyFileSync(await downloaded(page, () => press(page, "Download the deck as a zip")), shop.path("sent.zip"));
    await page.getByText("Downloaded more.zip, with 3 files.").waitFor();
    shop.write("weather/deck.yaml", DECK.replace("Fog", "Secret"));
    await toFirstScreen(page);
    await bring(page, shop.path("sent.zip"));
    await page.getByRole("heading", { name: "sent" }).waitFor();
    await tile(page, "Fog").waitFor();
    assert.equal(shop.read("sent/weather/deck.yaml"), DECK);
  });
});

test("a spreadsheet's zip takes only what it uses from its folder", () => {
  const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`;
  const files = { "cards.csv": "name,art\nRain,rain.svg\n", "rain.svg": picture, "diary.txt": "Private" };
  return inStudio(browser, { files, args: ["cards.csv"] }, async (page, shop) => {
    await downloadInto(page, shop.path("got"));
    assert.deepEqual(fs.readdirSync(shop.path("got/cards")).sort(), ["cards.csv", "rain.svg"]);
  });
});
