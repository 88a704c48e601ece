// Starting from a spreadsheet, and the deck's settings.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DECK, answer, field, inStudio, launch, pdf, press, pressTwice, tile, visit, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

const SHEET = "Card;Effect;Attack;Artist\nImp;Steal a coin.;2;Ann\nOgre;Smash a wall.;5;Ben\n";
const choose = (page, name, text) =>
  page.locator(".dropper input[type=file]").setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

test("a spreadsheet becomes a framed game with a new field and a keyword, through the page alone", () =>
  inStudio(browser, {}, async (page, shop) => {
    await choose(page, "My Monsters.csv", SHEET);
    await page.getByText("Your 2 cards are in").waitFor();
    assert.equal(await field(page, "Role of Effect").inputValue(), "text");
    await field(page, "Role of Artist").selectOption("private");
    await page.getByText("Changed the role of Artist.").waitFor();
    await press(page, "Classic");
    await page.getByText("Changed the frame.").waitFor();
    await field(page, "Size").selectOption("bridge");
    await page.getByText("Changed the size.").waitFor();

    await press(page, "Add a field");
    await field(page, "Name").fill("Faction");
    await field(page, "It holds").selectOption("choice");
    await field(page, "The choices").fill("Fire, Water");
    await answer(page, "Add");
    await page.getByText("Added the field Faction.").waitFor();
    await press(page, "Add a keyword");
    await field(page, "Name").fill("Ward");
    await field(page, "Wording").fill("Prevent {1} damage.");
    await answer(page, "Add");
    await page.getByText("Added Ward.").waitFor();

    await visit(page, "Cards");
    await page.locator(".tile").first().click();
    await field(page, "Faction").selectOption("Water");
    await field(page, "Effect").fill("{Ward 3}");
    await press(page, "Save");
    await page.getByText("Saved").waitFor();
    await visit(page, "Print");
    const words = wordsIn(await pdf(page));
    for (const wanted of [/Imp/, /Prevent 3 damage/, /Water/i, /Smash a wall/]) assert.match(words, wanted);
    assert.doesNotMatch(words, /Ann|Ben/);
    shop.run("check", "my-monsters", "--strict");
  }));

test("pasted cells start a deck beside one of the same name, and what has no cards makes nothing", () =>
  inStudio(browser, { files: { "pasted-cards/notes.txt": "Mine" } }, async (page, shop) => {
    await choose(page, "letter.txt", "Dear Sam.");
    await page.getByText("Found no cards in").waitFor();
    await answer(page, "OK");
    assert.deepEqual(fs.readdirSync(shop.folder), ["pasted-cards"]);
    await page.evaluate(() => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text", "Name\tText\nImp\tSteal, then run.\n");
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    });
    await page.getByText("Your 1 card is in").waitFor();
    assert.equal(JSON.parse(shop.run("cards", "pasted-cards-2", "--json"))[0].text, "Steal, then run.");
    assert.deepEqual(fs.readdirSync(shop.path("pasted-cards")), ["notes.txt"]);
  }));

const SHORT = DECK.replace("{type: integer, max: 5}", "integer  # whole").replace(
  "fields:",
  "keywords: {Wet: Skip a turn.}\nfields:",
);

test("a setting changes only its own line, and Undo gives back the bytes", () =>
  inStudio(browser, { files: { "deck.yaml": SHORT } }, async (page, shop) => {
    await visit(page, "Settings");
    await field(page, "Wording of Wet").fill("Skip two turns.");
    await page.keyboard.press("Tab");
    await page.getByText("Changed Wet.").waitFor();
    assert.equal(shop.read("deck.yaml"), SHORT.replace("a turn", "two turns"));
    await field(page, "Role of cost").selectOption("stat");
    await page.getByText("Changed the role of cost.").waitFor();
    assert.match(shop.read("deck.yaml"), /cost: \{type: integer, role: stat\} +# whole/);
    for (const undone of ["the role of cost", "Wet"]) {
      await press(page.locator("header"), "Undo");
      await page.getByText(`Undid the change to ${undone}.`).waitFor();
    }
    assert.equal(shop.read("deck.yaml"), SHORT);
    await page.waitForFunction(() => document.querySelector(".named textarea").value === "Skip a turn.");
  }));

test("a setting that would break the deck or replace another is refused, and nothing is written", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Settings");
    await field(page, "Role of name").selectOption("private");
    await page.getByText("cannot be private").waitFor();
    await answer(page, "OK");
    assert.equal(await field(page, "Role of name").inputValue(), "name");
    await pressTwice(page, "Add a field");
    await field(page, "Name").fill("COST");
    await answer(page, "Add");
    await page.getByText("There is already a COST").waitFor();
    await answer(page, "OK");
    await answer(page, "Cancel");
    assert.equal(shop.read("deck.yaml"), DECK);
    await visit(page, "Cards");
    await tile(page, "Fog").waitFor();
  }));

test("every starter and game is shown by its own cards", () =>
  inStudio(browser, {}, async (page) => {
    await page.getByRole("button", { name: "Yukk!", exact: true }).waitFor();
    const fronts = new Set();
    const choices = await page.locator(".choice").all();
    for (const choice of choices) {
      fronts.add(
        await choice
          .locator("img")
          .last()
          .evaluate((image) => image.decode().then(() => image.src)),
      );
    }
    assert(choices.length > 4 && fronts.size === choices.length);
  }));

const POKER =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 63.5 88.9"><text x="9" y="20">{{ name }}</text></svg>';

test("Settings shows an error that it has caused, and a frame takes the place of a design's size and back if asked", () => {
  const cards = "cards: [{name: Imp}]\n";
  const files = { "mine.svg": POKER, "deck.yaml": `template: mine.svg\nback: tarot-back\n${cards}` };
  return inStudio(browser, { files }, async (page, shop) => {
    await visit(page, "Settings");
    await field(page, "Size").selectOption("tarot");
    await page.locator(".setup .problem.error").waitFor();
    await press(page, "Classic");
    await answer(page, "Use the frame’s");
    await page.getByText("Changed the frame.").waitFor();
    assert.equal(shop.read("deck.yaml"), `template: classic\n${cards}`);
    assert.equal(await page.locator(".setup .problem").count(), 0);
  });
});

test("a column is made the number of copies, and Undo passes over a step that another program has overtaken", () =>
  inStudio(browser, {}, async (page, shop) => {
    await choose(page, "Imps.csv", "Name,Duplication,Text\nImp,3,Run.\nOgre,1,Smash.\n");
    assert.doesNotMatch(await page.getByRole("dialog").textContent(), /dropped\.file/);
    await answer(page, "OK");
    await field(page, "Role of Duplication").selectOption({ label: "Number of copies" });
    await page.getByText("Duplication now gives").waitFor();
    assert.deepEqual(
      JSON.parse(shop.run("cards", "imps", "--json")).map(({ count }) => count),
      [3, 1],
    );

    const theirs = `${shop.read("imps/deck.yaml")}# Mine\n`;
    shop.write("imps/deck.yaml", theirs);
    await press(page.locator("header"), "Undo");
    await answer(page, "Pass over it");
    await page.getByText("Passed over taking the copies").waitFor();
    assert(await page.locator("header").getByRole("button", { name: "Undo" }).isDisabled());
    assert.equal(shop.read("imps/deck.yaml"), theirs);
  }));
