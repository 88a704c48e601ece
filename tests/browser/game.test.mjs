// A whole game, from an empty folder to paper, through the page alone. It follows the tutorial.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { clickCard, drag, layer, openDesign, saving, setTo } from "./easel.mjs";
import { answer, field, inStudio, launch, pdf, press, tile, visit, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

const SHEET = `Name,Type,Price,Text,Art
Wasp,Pest,2,Nobody may draw cards.,bolt
Lemonade,Food,1,Draw a card.,potion
Sunshine,Weather,3,Every Food is worth 1 more.,sun
`;
const MORE = "Apple\tFood\t1\tGain 2 {coin}.\tleaf\nDownpour\tWeather\t4\tDiscard every Pest.\twater";

test("a game is made from an empty folder, and the commands accept it", () =>
  inStudio(browser, { context: { permissions: ["clipboard-read", "clipboard-write"] } }, async (page, shop) => {
    const said = (words) => page.getByText(words).waitFor();
    const cell = (text) => page.getByRole("gridcell", { name: text, exact: true });
    assert.deepEqual(fs.readdirSync(shop.folder), []);

    // Start.
    const file = { name: "Picnic.csv", mimeType: "text/csv", buffer: Buffer.from(SHEET) };
    await page.locator(".dropper input[type=file]").setInputFiles(file);
    await said("Your 3 cards are in");
    assert.equal(await field(page, "Role of Price").inputValue(), "cost");

    // Table.
    await visit(page, "Table");
    await cell("Sunshine").click();
    await page.keyboard.press("ArrowDown");
    await page.evaluate((text) => navigator.clipboard.writeText(text), MORE);
    await page.keyboard.press("Control+v");
    await cell("Downpour").waitFor();
    await page.getByText("Saved", { exact: true }).waitFor();

    // Keyword.
    await visit(page, "Cards");
    await tile(page, "Wasp").click();
    await field(page, "Text").fill("{Flying} Nobody may draw cards.");
    await press(page, "Make Flying a keyword");
    await field(page, "Wording").fill("**Flying.**");
    await answer(page, "Add");
    await said("Added Flying.");
    await press(page, "Save");
    await said("Saved Wasp");

    // Design.
    await openDesign(page);
    await press(page, "New design");
    await saving(page, () => answer(page, "An empty card"));
    await clickCard(page, [30, 45]);
    await setTo(page, "Colour by", "Type");
    for (const name of ["Art", "Name", "Price"]) await saving(page, () => press(page, `Add the field ${name}`));
    await saving(page, () => drag(page, page.getByRole("button", { name: "Add the field Type" }), [32, 52]));
    await layer(page, "Art").click();
    await setTo(page, "Fit", "Show all of it");
    await saving(page, () => press(page, "Add stack"));
    await saving(page, () => press(page, "Back"));
    await press(page, "New design");
    await saving(page, () => answer(page, "Modern"));

    // Rules.
    await visit(page, "Rules");
    await press(page, "Add a format");
    await field(page, "Name").fill("duel");
    await answer(page, "Add");
    await said("Added the format duel.");
    await press(page, "Add a rule");
    await answer(page, "Copies");
    await page.getByRole("group", { name: "The most" }).getByLabel("Number", { exact: true }).fill("2");
    await press(page.getByRole("form"), "Save");
    await page.getByRole("form").waitFor({ state: "detached" });
    await press(page, "Rulebook");
    await press(page, "Start from an outline");
    await page.getByRole("img", { name: "Page 1" }).waitFor();

    // Deck builder.
    await visit(page, "Deck builder");
    await page.getByRole("button", { name: "Add Wasp" }).click({ clickCount: 3 });
    await said("Not legal");
    await page.keyboard.press("-");
    await page.getByText("Legal", { exact: true }).waitFor();
    await press(page, "Save");
    await field(page, "Name").fill("Stings");
    await page.keyboard.press("Enter");
    await said("Saved decklists/stings.txt.");

    // Print.
    await visit(page, "Print");
    const words = wordsIn(await pdf(page));
    for (const wanted of [/Flying\. Nobody/, /Downpour/, /Weather/, /Picnic/i]) assert.match(words, wanted);

    // Commands.
    shop.run("check", "picnic", "--strict");
    shop.run("check", "picnic", "--strict", "--format", "duel", "--decklist", "stings");
    shop.run("build", "picnic", "-o", "cards.pdf");
    shop.run("rules", "picnic", "-o", "rules.pdf");
    assert.match(wordsIn(shop.path("cards.pdf")), /Flying\. Nobody/);
    shop.write("three.txt", "3 Wasp\n");
    assert.throws(() => shop.run("check", "picnic", "--format", "duel", "--decklist", "three.txt"), { status: 1 });
  }));
