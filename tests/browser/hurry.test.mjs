// No action runs twice, or on what is out of date.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { holds } from "./easel.mjs";
import { DECK, field, inStudio, launch, press, pressTwice, tile, visit } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };
const PROFILE = ".config/printers/Den.yaml";

test("a double click on Delete removes one of two like cards", () =>
  inStudio(
    browser,
    { files: { "deck.yaml": "cards:\n  - name: Imp\n  - name: Imp\n  - name: Imp\n" } },
    async (page, shop) => {
      await tile(page, "Imp").first().click();
      await pressTwice(page, "Delete");
      await page.getByText("Deleted Imp.").waitFor();
      assert.equal(shop.read("deck.yaml"), "cards:\n  - name: Imp\n  - name: Imp\n");
      await tile(page, "Imp").first().click();
      await page.getByRole("button", { name: "Delete" }).dblclick({ delay: 150 });
      await page.getByText("Deleted Imp.").waitFor();
      assert.equal(shop.read("deck.yaml"), "cards:\n  - name: Imp\n");
      assert.equal(await page.getByRole("dialog").count(), 0);
    },
  ));

test("a double click on Save or Add card saves once", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Rain").click();
    await field(page, "Cost").fill("4");
    await pressTwice(page, "Save");
    await page.getByText("Saved Rain").waitFor();
    await press(page, "New card");
    await field(page, "Name").fill("Hail");
    await pressTwice(page, "Add card");
    await page.getByText("Saved Hail").waitFor();
    assert.equal(await page.getByRole("dialog").count(), 0);
    const cards = JSON.parse(shop.run("cards", ".", "--json"));
    assert.deepEqual([cards.map(({ name }) => name), cards[0].cost], [["Rain", "Sun", "Fog", "Hail"], 4]);
  }));

/** Runs in the page: gives a test the means to paste with no frame in between. */
function teachPasting() {
  window.paste = (text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  };
  /** Lets the page's promises settle, and nothing else happen. */
  window.settle = async () => {
    for (let turn = 0; turn < 50; turn++) await Promise.resolve();
  };
}

for (const way of ["its button", "Escape"]) {
  test(`a question that is answered by ${way} is over before the next frame`, () =>
    inStudio(browser, {}, async (page, shop) => {
      await page.getByText("Drop your spreadsheet here").waitFor();
      await page.evaluate(teachPasting);
      await page.evaluate(() => window.paste("Dear Sam."));
      await page.getByText("Found no cards in").waitFor();
      await page.getByRole("dialog").evaluate((dialog) => {
        const pasteNext = () => window.settle().then(() => window.paste("Name\tText\nImp\tRun.\n"));
        dialog.addEventListener("cancel", pasteNext);
        dialog.querySelector("button").addEventListener("click", pasteNext);
      });
      await (way === "Escape" ? page.keyboard.press("Escape") : press(page, "OK"));
      await page.getByText("Your 1 card is in").waitFor();
      assert.equal(JSON.parse(shop.run("cards", "pasted-cards", "--json"))[0].text, "Run.");
    }));
}

test("cards that are pasted while others are being read are not dropped in silence", () =>
  inStudio(browser, {}, async (page) => {
    await page.getByText("Drop your spreadsheet here").waitFor();
    await page.evaluate(teachPasting);
    const said = await page.evaluate(() => {
      window.paste("Name\tText\nImp\tRun.\n");
      window.paste("Name\tText\nOgre\tSmash.\nElf\tHide.\n");
      return document.querySelector(".toasts").textContent;
    });
    assert.match(said, /That was not taken/);
    await page.getByText("Your 1 card is in").waitFor();
  }));

async function calibrate(page) {
  await visit(page, "Print");
  await page.getByRole("link", { name: "Calibrate your printer" }).click();
  await page.getByText("The sheet is letter").waitFor();
}

test("Save printer adds a correction once, and never stores zeros over it", () =>
  inStudio(browser, weather, async (page, shop) => {
    shop.run("calibrate", "--save", "Den", "--readings", "2,0,2,0");
    shop.run("calibrate", "--save", "Own", "--readings", "2,0,2,0");
    shop.run("calibrate", "--printer", "Own", "--save", "Own", "--readings", "3,0,3,0");
    await calibrate(page);
    await field(page, "Printer").selectOption("Den");
    for (const scale of ["A", "C"]) await page.getByLabel(`Scale ${scale}`).fill("3");
    await pressTwice(page, "Save printer");
    await page.getByText("Saved Den.").waitFor();
    assert.equal(shop.read(PROFILE), shop.read(".config/printers/Own.yaml"));
    await press(page, "Save printer");
    await page.getByText("Write what this scale shows").first().waitFor();
    assert.equal(shop.read(PROFILE), shop.read(".config/printers/Own.yaml"));
  }));

test("a reading that is no number is refused, and the ring is remembered", () =>
  inStudio(browser, weather, async (page, shop) => {
    await calibrate(page);
    await field(page, "The ring with the dot").selectOption("short-edge");
    await page.getByLabel("Scale A").fill("8-");
    await field(page, "Name").fill("Den");
    await press(page, "Save printer");
    await page.getByText("8- is not a number").waitFor();
    assert.throws(() => shop.read(PROFILE), /ENOENT/);
    await visit(page, "Cards");
    await calibrate(page);
    for (const scale of ["A", "C"]) await page.getByLabel(`Scale ${scale}`).fill("-8");
    await press(page, "Save printer");
    await page.getByText("Saved Den.").waitFor();
    shop.run("calibrate", "--save", "Own", "--readings=-8,0,-8,0", "--flip", "short-edge");
    assert.equal(shop.read(PROFILE), shop.read(".config/printers/Own.yaml"));
  }));

test("a double click on the table's New card leaves the new cell ready for typing", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Table");
    await page.getByRole("grid").waitFor();
    await page.getByRole("button", { name: "New card" }).dblclick({ delay: 50 });
    await page.keyboard.type("Zed\n");
    await holds(shop, "deck.yaml", "Zed");
  }));

test("a rule that is being saved is not asked about", () =>
  inStudio(browser, { files: { "deck.yaml": `formats: {duel: {rules: []}}\n${DECK}` } }, async (page) => {
    await visit(page, "Rules");
    await press(page, "Add a rule");
    await press(page, "Copies");
    const adder = await page.getByRole("button", { name: "Add a rule" }).elementHandle();
    await page.getByRole("button", { name: "Save", exact: true }).evaluate((saver, adder) => {
      saver.click();
      adder.click();
    }, adder);
    assert.equal(await page.getByRole("dialog").getAttribute("aria-label"), "Add a rule");
  }));
