// A decklist's file and format.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { answer, field, inStudio, launch, press, pressTwice, visit } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

const GAME = `formats:
  casual:
    zones: {main: {}, sideboard: {}}
  constructed:
    rules: [{name: Copies, per: name, max: 3}]
cards: [{name: Pawn}, {name: Rook}]
`;
const game = { files: { "deck.yaml": GAME, "decklists/old.txt": "1 Pawn\n" } };

const LED = `formats:
  duel:
    zones: {leader: {where: leads}, main: {where: not leads}}
    rules: [{zone: leader, exactly: 1}, {name: Size, min: 'leader[0].leads'}]
cards: [{name: Ash, leads: 6}, {name: Elm, leads: 2}, {name: Rain}]
`;

function paste(page, text) {
  return page.evaluate((text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  }, text);
}

const holds = (page, name) => page.getByRole("heading", { name, exact: true }).waitFor();

async function openOld(page) {
  await visit(page, "Deck builder");
  await field(page, "Decklist").selectOption("old.txt");
  await holds(page, "1 card");
}

test("a pasted list does not replace the open file unasked", () =>
  inStudio(browser, game, async (page, shop) => {
    await openOld(page);
    await paste(page, "2 Rook");
    await holds(page, "2 cards");
    await press(page, "Save");
    await answer(page, "Save as a new list");
    await answer(page, "Save");
    await page.getByText("Saved decklists/old-2.txt.").waitFor();
    assert.equal(shop.read("decklists/old.txt"), "1 Pawn\n");
    assert.match(shop.read("decklists/old-2.txt"), /2 Rook/);
  }));

test("a paste that is refused does not say Pasted", () =>
  inStudio(browser, game, async (page) => {
    await openOld(page);
    await paste(page, "https://example.org/a-deck");
    await page.getByText("That text names none of this deck's cards").waitFor();
    await answer(page, "OK");
    assert.equal(await page.getByText("Pasted").count(), 0);
    await holds(page, "1 card");
  }));

test("a list is saved as another, renamed and deleted", () =>
  inStudio(browser, game, async (page, shop) => {
    const files = () => fs.readdirSync(shop.path("decklists")).sort();
    await openOld(page);
    await press(page, "Save as…");
    await answer(page, "Save");
    await page.getByText("Saved decklists/old-2.txt.").waitFor();
    await press(page, "Rename…");
    await field(page, "Name").fill("New one");
    await answer(page, "Rename");
    await page.getByText("Renamed the list to new-one.txt.").waitFor();
    assert.deepEqual(files(), ["new-one.txt", "old.txt"]);
    await press(page, "Delete…");
    await answer(page, "Delete");
    await page.getByText("Deleted new-one.txt.").waitFor();
    assert.deepEqual(files(), ["old.txt"]);
    await press(page.getByRole("status"), "Undo");
    await page.getByText("Undid deleting").waitFor();
    assert.equal(shop.read("decklists/new-one.txt"), "1 Pawn\n");
  }));

test("a list changes format, and remembers it in the studio and for the command", () =>
  inStudio(browser, game, async (page, shop) => {
    await visit(page, "Deck builder");
    await page.getByRole("button", { name: "Add Rook" }).click({ clickCount: 3 });
    await holds(page, "3 cards");
    await field(page, "Format").selectOption("constructed");
    await press(page, "Add Rook");
    await page.getByText("4 of Rook, at most 3").waitFor();
    await press(page, "Save");
    await answer(page, "Save");
    await page.getByText("Saved decklists/my-deck.txt.").waitFor();
    assert.doesNotMatch(shop.read("decklists/my-deck.txt"), /Sideboard/);
    assert.throws(() => shop.run("check", ".", "--decklist", "decklists/my-deck.txt"), /at most 3/);

    const other = await page.context().newPage();
    await other.goto(page.url());
    await field(other, "Decklist").selectOption("my-deck.txt");
    await other.getByText("Not legal").waitFor();
    assert.equal(await field(other, "Format").inputValue(), "constructed");
  }));

test("one unknown name hides no line and blocks no click", () =>
  inStudio(browser, { files: { ...game.files, "decklists/old.txt": "1 Pawn\n2 Rok\n" } }, async (page, shop) => {
    await openOld(page);
    await page.getByText("Did you mean Rook?").waitFor();
    await page.getByText("Not legal").waitFor();
    await press(page, "One more Pawn");
    await press(page, "Move one Pawn to sideboard");
    await page.getByRole("list", { name: "Sideboard" }).getByText("Pawn").waitFor();
    await press(page, "Save");
    await page.getByText("Saved decklists/old.txt.").waitFor();
    assert.match(shop.read("decklists/old.txt"), /^1 Pawn\n2 Rok\n+Sideboard:\n1 Pawn\n$/);
    assert.doesNotMatch(await page.locator(".side").innerText(), /--[a-z]|\/tmp/);
    await press(page, "Remove the line 2 Rok");
    await page.getByText("Legal", { exact: true }).waitFor();
  }));

test("Make it legal opens once, keeps the leader, and drops no card that is added meanwhile", () =>
  inStudio(browser, { files: { "deck.yaml": LED } }, async (page) => {
    await visit(page, "Deck builder");
    for (const card of ["Ash", "Rain", "Rain"]) await press(page, `Add ${card}`);
    await holds(page, "3 cards");
    let release;
    const gate = new Promise((resolve) => (release = resolve));
    await page.route("**/fix", (route) => gate.then(() => route.continue()));
    await pressTwice(page, "Make it legal");
    await press(page, "Add Rain");
    await holds(page, "4 cards");
    release();
    await page.getByText("It takes 3 changes").waitFor();
    await page.getByText("Ash will stay.").waitFor();
    assert.equal(await page.getByRole("dialog").count(), 1);
    await answer(page, "Apply");
    await holds(page, "7 cards");
    assert.equal(await page.getByRole("dialog").count(), 0);
    await page.getByRole("list", { name: "Leader" }).getByText("Ash").waitFor();
  }));
