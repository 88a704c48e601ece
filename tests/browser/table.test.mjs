// The Table screen, by pointer and by keyboard.

import assert from "node:assert/strict";
import { once } from "node:events";
import http from "node:http";
import { after, test } from "node:test";
import { asText, readCells } from "../../src/studio/page/table/clipboard.js";
import { DECK, answer, field, inStudio, launch, press, visit } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

const CSV = "Name,Type,Cost,Text\nRain,Action,3,Draw a card.\nSun,Thing,2,Draw two.\nFog,Thing,1,Hide.\n";
const context = { permissions: ["clipboard-read", "clipboard-write"] };
const inYaml = { files: { "deck.yaml": DECK }, context };
const inCsv = { files: { "deck.yaml": "template: auto\ncards: cards.csv\n", "cards.csv": CSV }, context };
const DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9" fill="red"/></svg>';

function inTable(setting, story) {
  return inStudio(browser, setting, async (page, shop) => {
    await visit(page, "Table");
    await page.getByRole("gridcell").first().waitFor();
    await story(page, shop);
  });
}

const cell = (page, text) => page.getByRole("gridcell", { name: text, exact: true });
const saved = (page) => page.getByText("Saved", { exact: true }).waitFor();
const choose = (page, name) => page.getByRole("menuitem", { name, exact: true }).click();
const cards = (shop, ...fields) =>
  JSON.parse(shop.run("cards", ".", "--json")).map((card) => fields.map((name) => card[name] ?? "").join(" "));

/** Presses each key, and types each text that is in brackets. */
async function keys(page, ...all) {
  for (const key of all) await (Array.isArray(key) ? page.keyboard.type(key[0]) : page.keyboard.press(key));
}

async function paste(page, text) {
  await page.evaluate((text) => navigator.clipboard.writeText(text), text);
  await page.keyboard.press("Control+v");
}

async function dragTo(page, from, to) {
  await from.hover();
  await page.mouse.down();
  const box = await to.boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + box.height * 0.8, { steps: 3 });
  await page.mouse.up();
}

/** Waits until `read` gives what is expected, since a file changes a moment after the page does. */
async function becomes(read, expected) {
  for (let tries = 0; tries < 200 && JSON.stringify(read()) !== JSON.stringify(expected); tries++) {
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  assert.deepEqual(read(), expected);
}

test("cells are read as Excel and Sheets copy them", () => {
  const copied = 'a\t"two\r\nlines, ""quoted"""\t\r\n"Hello," he said.\t"Whole."\t"tab\there"\r\n';
  const cells = [
    ["a", 'two\nlines, "quoted"', ""],
    ['"Hello," he said.', '"Whole."', "tab\there"],
  ];
  assert.deepEqual(readCells(copied), cells);
  assert.equal(asText([["=1+1", "-2", "+1 attack"]]), "'=1+1\t-2\t'+1 attack");
  const awkward = [...cells, ["'=x", "@", '"']];
  assert.deepEqual(readCells(asText(awkward)), awkward);
});

test("cards are typed, added, moved and deleted by keyboard alone", () =>
  inTable(inYaml, async (page, shop) => {
    await keys(page, ["Drizzle"], "Tab", ["t"], "Tab", ["4"], "Enter");
    await keys(page, "End", "ArrowLeft", "Enter", ["One/"], "Shift+Enter", ["Two"], "Enter", ["dropped"], "Escape");
    await keys(page, "Home", "ArrowDown", ["Hail"], "Tab", "Enter", "ArrowUp", "Tab", ["5"], "Enter");
    await saved(page);
    const typed = DECK.replace("Rain", "Drizzle")
      .replace("type: Action\n    cost: 3", "type: Thing\n    cost: 4")
      .replace("count: 2}", 'count: 2, text: "One/\\nTwo"}');
    assert.equal(shop.read("deck.yaml"), `${typed}  - {name: Hail, type: Action, cost: 5}\n`);

    await keys(page, "ArrowUp", "Alt+ArrowUp", "Alt+ArrowUp");
    await becomes(() => cards(shop, "name"), ["Drizzle", "Hail", "Sun", "Fog"]);
    await page.locator('[aria-rowindex="3"]', { hasText: "Hail" }).waitFor();
    await keys(page, "Control+Enter", ["Mist"], "Enter", "Shift+ArrowDown", "Shift+Space", "Delete");
    await page.getByText("Deleted 2 cards.").waitFor();
    assert.deepEqual(cards(shop, "name"), ["Drizzle", "Hail", "Mist"]);
    await keys(page, "Control+z");
    await cell(page, "Fog").waitFor();

    await keys(page, "Control+Home", "ArrowUp", "Enter", "Enter");
    await page.locator('[aria-rowindex="3"]', { hasText: "Fog" }).waitFor();
    await keys(page, "Shift+F10", "End", "Escape", "Escape", "Tab");
    assert.equal(await page.evaluate(() => document.activeElement.closest("[role=grid]")), null);
  }));

test("ranges are selected, copied, pasted, filled and moved with the pointer", () =>
  inTable(inCsv, async (page, shop) => {
    await dragTo(page, cell(page, "Sun"), page.getByRole("gridcell").nth(12));
    await press(page, "Rows");
    await choose(page, "Copy");
    assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "Sun\tThing\t2\nFog\tThing\t1");

    await cell(page, "Hide.").click();
    await keys(page, "Control+x", "ArrowUp", "Control+v");
    await becomes(() => cards(shop, "text"), ["Draw a card.", "Hide.", ""]);
    await keys(page, "Control+z", "Control+z");
    await cell(page, "Draw two.").waitFor();
    await page.getByText("Undid emptying cells.").waitFor();

    await page.getByRole("gridcell").nth(15).click();
    await paste(page, 'Hail\tAction\t5\t"Ice,\r\nthen ""more""."\r\nMist\tThing\t\t=nothing\r\n');
    const pasted = `${CSV}Hail,Action,5,"Ice,\nthen ""more""."\nMist,Thing,,'=nothing\n`;
    await becomes(() => shop.read("cards.csv"), pasted);
    await saved(page);
    await press(page, "Undo");
    await becomes(() => shop.read("cards.csv"), CSV);
    await cell(page, "Hail").waitFor({ state: "detached" });

    await cell(page, "Rain").click();
    await paste(page, "Cost\tTitle\tPower\n1\tWisp 01\t7\n2\tWisp 02\t8");
    await page.getByRole("columnheader", { name: "Power" }).waitFor();
    await dragTo(page, cell(page, "Wisp 01"), cell(page, "2"));
    await dragTo(page, page.locator(".table-handle"), cell(page, "Fog"));
    const filled = ["Wisp 01 Action 1 7", "Wisp 02 Thing 2 8", "Wisp 03 Action 3 "];
    await becomes(() => cards(shop, "name", "type", "cost", "power"), filled);

    await dragTo(page, page.getByRole("rowheader", { name: "1" }), cell(page, "Wisp 03"));
    await page.locator('[aria-rowindex="4"]', { hasText: "Wisp 01" }).waitFor();
    await cell(page, "Wisp 02").click({ button: "right" });
    await choose(page, "Duplicate row");
    await becomes(() => cards(shop, "name"), ["Wisp 02", "Wisp 02 copy", "Wisp 03", "Wisp 01"]);
  }));

test("sorting and filtering leave the file alone, and edits reach only the rows that are shown", () =>
  inTable(inCsv, async (page, shop) => {
    await press(page, "Menu of Cost");
    await choose(page, "Sort first to last");
    await page.getByLabel("Search cards").fill("draw");
    await page.getByText("2 of 3 cards").waitFor();
    await cell(page, "2").click();
    await keys(page, ["9"], "Enter", "Control+d");
    await saved(page);
    assert.deepEqual(cards(shop, "name", "cost"), ["Rain 9", "Sun 9", "Fog 1"]);

    await page.getByLabel("Search cards").fill("");
    await press(page, "Keep this order");
    await becomes(() => cards(shop, "name"), ["Fog", "Rain", "Sun"]);

    await press(page, "Find and replace");
    await field(page, "Find").fill("DRAW");
    await field(page, "Replace with").fill("$& Take");
    await press(page, "Match case");
    await page.getByText("0 cells", { exact: true }).waitFor();
    await press(page, "Match case");
    await press(page, "Replace all");
    await becomes(() => cards(shop, "text"), ["Hide.", "$& Take a card.", "$& Take two."]);
  }));

test("a value that will not do stays in its cell, and a misprint is marked in its own", () =>
  inTable(inYaml, async (page, shop) => {
    await cell(page, "3").dblclick();
    await keys(page, ["0"], "Tab", "Enter");
    await page.getByLabel("Text of Rain").fill("Far too much. ".repeat(300));
    await keys(page, "Enter");
    await page.getByRole("button", { name: "1 card with problems" }).waitFor();
    await page.reload();
    await press(page, "1 cell not saved");
    await page.getByText("30 is above the most allowed").waitFor();
    assert.equal(await page.locator("[role=gridcell][aria-invalid=true]").count(), 2);
    assert.equal(cards(shop, "cost")[0], "3");
    await keys(page, ["5"], "Enter", ["many"], "Enter", "Control+z");
    await saved(page);
    assert.deepEqual(cards(shop, "cost"), ["5", "2", "1"]);
  }));

test("nothing typed is lost to a reload, a stopped studio or another program", () =>
  inTable(inYaml, async (page, shop) => {
    await cell(page, "Sun").dblclick();
    await keys(page, ["shi"]);
    await page.reload();
    await page.getByLabel("Name of Sun").waitFor();
    await shop.stop();
    await keys(page, ["ne"], "Tab", "Tab", ["0"], "Enter", "ArrowDown", ["Hail"], "Tab", "Tab", ["4"], "Enter");
    await page.getByText("Kept here until it can be saved").waitFor();
    shop.write("deck.yaml", DECK.replace("cards:\n", "cards:\n  - {name: Dew}\n"));
    await shop.restart();
    await saved(page);
    assert.deepEqual(cards(shop, "name", "cost"), ["Dew ", "Rain 3", "Sunshine 0", "Fog 1", "Hail 4"]);

    await cell(page, "Draw a card.").click();
    await keys(page, ["Mine."]);
    shop.write("deck.yaml", shop.read("deck.yaml").replace("Draw a card.", "Theirs.").replace("  - {name: Dew}\n", ""));
    await cell(page, "Theirs.").waitFor();
    await keys(page, "Enter");
    await press(page, "1 cell not saved");
    assert.equal(cards(shop, "text")[0], "Theirs.");
    await press(page, "Use mine");
    await saved(page);
    assert.deepEqual(cards(shop, "name", "text"), ["Rain Mine.", "Sunshine ", "Fog ", "Hail "]);
  }));

test("a row waits for what it lacks, for a broken file to be mended, and for a lost answer", () =>
  inTable({ files: { "deck.yaml": DECK.replace("max: 5", "required: true") }, context }, async (page, shop) => {
    await press(page, "New card");
    await paste(page, "Hail\tThing\nMist\tThing\t1");
    await press(page, "2 cells not saved");
    await page.getByText("Cost: a value is required").waitFor();
    const good = shop.read("deck.yaml");
    shop.write("deck.yaml", `${good}  - {`);
    await page.getByText("The deck has an error").waitFor();
    // The card is saved, and the page never hears of it.
    await page.route("**/cells", (route) => route.fetch().then(() => page.reload()), { times: 1 });
    await keys(page, ["2"], "Enter");
    await page.getByText("Kept here until it can be saved").waitFor();
    shop.write("deck.yaml", good);
    await saved(page);
    assert.deepEqual(cards(shop, "name", "cost").slice(2), ["Fog 1", "Mist 1", "Hail 2"]);
  }));

test("the table has the keyboard again after the editor, and Back saves an open cell", () =>
  inTable(inYaml, async (page, shop) => {
    await cell(page, "Fog").click();
    await press(page, "Open");
    await page.locator(".editor").getByLabel("Cost").fill("4");
    await keys(page, "Control+s");
    await cell(page, "4").waitFor();
    await keys(page, ["Mist"]);
    await page.goBack();
    await becomes(() => cards(shop, "name", "cost"), ["Rain 3", "Sun 2", "Mist 4"]);
  }));

test("a paste that is refused as a whole waits as a whole", () =>
  inTable(inCsv, async (page, shop) => {
    await press(page, "New card");
    await paste(page, "Hail\tThing\t1\tIce.\n# Spells\nMist\tThing\t2\tDamp.");
    await page.getByRole("button", { name: "Discard all 9" }).waitFor();
    assert.equal(shop.read("cards.csv"), CSV);
    await cell(page, "# Spells").click();
    await press(page, "Discard");
    await press(page, "Try again");
    await saved(page);
    assert.equal(shop.read("cards.csv"), `${CSV}Hail,Thing,1,Ice.\nMist,Thing,2,Damp.\n`);
  }));

test("a card that a second tab deletes is not mistaken for its neighbour", () =>
  inTable(inYaml, async (page, shop) => {
    await page.getByRole("gridcell").nth(8).click();
    await keys(page, ["Shines."]);
    const other = await page.context().newPage();
    await other.goto(page.url());
    await other.getByRole("rowheader", { name: "2" }).click();
    await keys(other, "Delete");
    await cell(page, "Sun").waitFor({ state: "detached" });
    await keys(page, "Enter");
    await press(page, "1 cell not saved");
    await press(page, "Add it as a new card");
    await saved(page);
    assert.deepEqual(cards(shop, "name", "text"), ["Rain Draw a card.", "Fog ", "Sun Shines."]);
  }));

test("fields are added, renamed, retyped and removed, and the rules follow", () => {
  const deck = `template: auto\ncards: cards.csv\nformats:\n  cheap:\n    rules: [{require: cost < 4}]\n`;
  return inTable({ files: { "deck.yaml": deck, "cards.csv": CSV } }, async (page, shop) => {
    await press(page, "New field");
    await field(page.getByRole("dialog"), "Name").fill("Power");
    await answer(page, "Add");
    await page.getByRole("columnheader", { name: "Power" }).waitFor();
    await page.getByRole("columnheader", { name: "Cost" }).dblclick({ position: { x: 12, y: 12 } });
    await field(page.getByRole("dialog"), "Name").fill("Mana Cost");
    await answer(page, "Rename");
    await press(page, "Menu of Type");
    await choose(page, "Change what it holds…");
    await field(page, "It holds").selectOption("choice");
    await answer(page, "Change");
    await press(page, "Menu of Mana Cost");
    await choose(page, "Remove the field");
    await page.getByText("A rule needs").waitFor();
    await answer(page, "OK");
    await press(page, "Menu of Text");
    await choose(page, "Remove the field");
    await becomes(() => shop.read("cards.csv"), "Name,Type,Mana Cost,Power\nRain,Action,3\nSun,Thing,2\nFog,Thing,1\n");
    assert.match(shop.read("deck.yaml"), /require: mana_cost < 4[^]*one_of: \[Action, Thing\]/);
    shop.run("check", ".", "--strict");
  });
});

test("a folder of pictures is matched to the cards by name", () =>
  inTable(inYaml, async (page, shop) => {
    for (const name of ["01_RAIN (1).svg", "deep/sun.svg", "grey.svg", "other.svg", "notes.psd"]) {
      shop.write(`drawn/${name}`, DOT);
    }
    await page.locator("input[webkitdirectory]").setInputFiles(shop.path("drawn"));
    await page.getByText("2 of 4 pictures have a card.").waitFor();
    await page.getByText("notes.psd").waitFor();
    await field(page, "Card for grey.svg").fill("fog");
    await answer(page, "Add pictures");
    await page.getByText("Added 3 pictures.").waitFor();
    assert.deepEqual(cards(shop, "art"), ["art/01-rain-1.svg", "art/sun.svg", "art/grey.svg"]);
    shop.run("check", ".", "--strict");
  }));

test("a deck starts from a link, whose sheet is refreshed and then converted", async () => {
  let sheet = CSV;
  const server = http.createServer((_, reply) => reply.end(sheet)).listen(0, "127.0.0.1");
  await once(server, "listening");
  await inStudio(browser, { files: { "mine.csv": CSV } }, async (page, shop) => {
    await page.getByRole("button", { name: "mine.csv" }).waitFor();
    await field(page, "Link to a Google Sheet").fill(`http://127.0.0.1:${server.address().port}/spreadsheets/d/1/edit`);
    await keys(page, "Enter");
    await answer(page, "Create");
    await page.getByText("Your 3 cards are in").waitFor();
    await visit(page, "Table");
    await cell(page, "Rain").dblclick();
    await page.getByText("This card is kept in a linked sheet.").waitFor();
    sheet = CSV.replace("Rain", "Storm");
    await press(page, "Refresh");
    await cell(page, "Storm").waitFor();
    await press(page, "Convert to edit here");
    await answer(page, "Convert");
    await page.getByText("can now be edited here").waitFor();
    await cell(page, "Storm").click();
    await keys(page, ["Gale"], "Enter");
    await becomes(() => shop.read("my-game/cards.csv"), CSV.replace("Rain", "Gale"));
  }).finally(() => server.close());
});

test("on a tablet, a long table builds only the rows in sight and is typed in by tapping", () => {
  const rows = Array.from({ length: 300 }, (_, at) => `Card ${at + 1}\n`).join("");
  const files = { "deck.yaml": "template: plain\nback: none\ncards: cards.csv\n", "cards.csv": `name\n${rows}` };
  return inTable({ files, context: { viewport: { width: 768, height: 1024 }, hasTouch: true } }, async (page, shop) => {
    await page.locator(".table-scroller").evaluate((scroller) => scroller.scrollTo(0, 1e6));
    await cell(page, "Card 299").tap();
    await page.getByRole("img", { name: "The card Card 299" }).waitFor();
    await cell(page, "Card 299").tap();
    await keys(page, [" again"], "Enter");
    await becomes(() => shop.read("cards.csv"), `name\n${rows}`.replace("299", "299 again"));
    assert((await page.getByRole("row").count()) < 45);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
  });
});

test("a step that a stopped studio did save is not saved again, and a card is not taken for headings", () =>
  inTable(inCsv, async (page, shop) => {
    await press(page, "New card");
    await paste(page, "Surge\tCost\t4\tText\nMist\tThing\t1\tHide.");
    await answer(page, "No, a card");
    await becomes(() => cards(shop, "name", "type").slice(3), ["Surge Cost", "Mist Thing"]);
    await saved(page);

    // To the page, this is a studio that saves a card and stops before it can answer.
    await press(page, "New card");
    await page.route("**/cells", (route) => shop.stop().then(() => route.abort()), { times: 1 });
    await paste(page, "Hail\tThing\t2\tOuch.");
    await page.getByText("The studio has stopped").waitFor();
    await page.getByText("Kept here until it can be saved").waitFor();
    shop.write("cards.csv", `${shop.read("cards.csv")}Hail,Thing,2,Ouch.\n`);
    await shop.restart();
    await press(page, "4 cells not saved");
    await page.getByText("seems to have been saved").waitFor();
    assert.deepEqual(cards(shop, "name").slice(3), ["Surge", "Mist", "Hail"]);
  }));

test("a cost of X is given a number to count as", () =>
  inTable(
    { files: { "deck.yaml": "cards: [{name: Rain, cost: 3}, {name: Surge, cost: X}]\n" } },
    async (page, shop) => {
      await press(page, "Menu of Cost");
      await choose(page, "Change what it holds…");
      await field(page, "It holds").selectOption("integer");
      await field(page, "Words that count as numbers").fill("X = 5, * = 0");
      await answer(page, "Change");
      await page.getByText("Changed what Cost holds.").waitFor();
      assert.match(shop.run("cards", ".", "--where", "cost > 4"), /Surge/);
      await press(page, "Menu of Cost");
      await choose(page, "Change what it holds…");
      assert.equal(await field(page, "Words that count as numbers").inputValue(), "X = 5, * = 0");
    },
  ));

test("what is typed in a column that another program renames stays in sight", () =>
  inStudio(
    browser,
    { files: { "deck.yaml": "cards: cards.csv\n", "cards.csv": "Name,Effect\nImp,Run.\n" } },
    async (page, shop) => {
      await visit(page, "Table");
      await page.getByRole("gridcell", { name: "Run." }).click();
      await page.keyboard.type("Hide well.");
      shop.write("cards.csv", "Name,Power\nImp,Run.\n");
      await page.getByRole("columnheader", { name: "Power" }).waitFor();
      await page.keyboard.press("Enter");
      await press(page, "1 cell not saved");
      await page.getByText("You typed: Hide well.").waitFor();
      assert.equal(shop.read("cards.csv"), "Name,Power\nImp,Run.\n");
    },
  ));
