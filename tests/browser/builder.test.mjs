// Building a list.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { answer, inStudio, launch, press } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

test("an illegal Curmudgeon list is explained, mended and saved", () =>
  inStudio(browser, { args: ["curmudgeon"] }, async (page, shop) => {
    await page.getByRole("link", { name: "Deck builder" }).click();
    await page.getByLabel("Format").selectOption("constructed");
    await page.getByRole("button", { name: /^Add / }).first().hover();
    await page.mouse.wheel(0, 300);
    await page.getByRole("button", { name: "Add Snuff" }).click({ clickCount: 5 });
    await page.keyboard.press("-");
    await page.locator(".meter.error", { hasText: "4 of Snuff, at most 3" }).waitFor();
    await page.locator(".meter.error", { hasText: "Deck size" }).waitFor();
    await page.getByText("Not legal").waitFor();

    await press(page, "Make it legal");
    await page.getByRole("dialog").getByText("It takes 28 changes, and no fewer will do.").waitFor();
    await page.getByRole("dialog").getByText("−1Snuff").waitFor();
    assert(await page.getByText("Not legal").isVisible(), "nothing changes until it is applied");
    await answer(page, "Apply");
    await page.getByText("Legal", { exact: true }).waitFor();
    await press(page, "Save");
    await answer(page, "Make a copy");
    await answer(page, "Create");
    await page.getByText("Your deck is in").waitFor();
    await press(page, "Save");
    await page.getByLabel("Name", { exact: true }).fill("Snuffed out");
    await page.keyboard.press("Enter");
    await page.getByText("Saved decklists/snuffed-out.txt.").waitFor();
    const report = shop.run(
      "check",
      "my-curmudgeon",
      "--decklist",
      "my-curmudgeon/decklists/snuffed-out.txt",
      "--format",
      "constructed",
      "--json",
    );
    assert.equal(JSON.parse(report).ok, true);

    await press(page, "Print this list");
    await page.getByText("30 cards on 4 sheets").waitFor();
  }));

const ZONED = `fields: {tags: list}
formats:
  duel:
    zones: {leader: {where: 'type == "Leader"'}, main: {}, sideboard: {}}
    rules: [{name: One leader, zone: leader, exactly: 1}]
cards:
  - {name: Queen, type: Leader}
  - {name: Pawn, type: Unit, cost: 1, tags: [small, wood]}
  - {name: Rook, type: Unit, cost: 3, tags: [wood]}
  - {name: Tower, type: Unit, cost: 3, tags: [wood]}
`;

test("zones, text, the curve, odds and a hand", () =>
  inStudio(
    browser,
    { files: { "deck.yaml": ZONED }, context: { permissions: ["clipboard-read", "clipboard-write"] } },
    async (page) => {
      await page.getByRole("link", { name: "Deck builder" }).click();
      await press(page, "Text");
      await page.getByRole("textbox", { name: "The list as text" }).fill("2x pawn\n6 Rok");
      await answer(page, "Use this text");
      await page.getByText("Did you mean Rook?").waitFor();
      await press(page, "Mend the text");
      await page.getByRole("textbox", { name: "The list as text" }).fill("2x pawn\n5 Rook\nTower");
      await answer(page, "Use this text");
      await press(page, "Add Queen");
      await page.getByRole("list", { name: "Leader" }).getByText("Queen").waitFor();
      await page.getByLabel("Add cards to").selectOption("sideboard");
      await press(page, "Add Rook");
      await page.getByRole("list", { name: "Sideboard" }).getByText("Rook").waitFor();

      await press(page, "Curve");
      assert.deepEqual(await page.getByRole("list", { name: "Cost curve" }).locator("b").allTextContents(), [
        "2",
        "0",
        "6",
      ]);
      await press(page, "Draws");
      await page.getByLabel("Hand size").fill("2");
      for (const wanted of ["Pawn", "Tags: small", "Cost: 1"]) {
        await page.getByLabel("Of", { exact: true }).selectOption({ label: "Rook" });
        await page.getByLabel("2: 89%").waitFor();
        await page.getByLabel("Of", { exact: true }).selectOption({ label: wanted });
        await page.getByLabel("2: 46%").waitFor();
      }
      assert.equal(await page.getByRole("list", { name: "Sample hand" }).getByRole("listitem").count(), 2);

      await press(page, "Text");
      await answer(page, "Copy");
      await page.getByText("Copied the list.").waitFor();
      assert.match(await page.evaluate(() => navigator.clipboard.readText()), /Sideboard:\n1x? Rook/);
    },
  ));

test("a list changed on disk is kept beside yours", () =>
  inStudio(browser, { files: { "deck.yaml": ZONED, "decklists/old.txt": "1 Pawn\n" } }, async (page, shop) => {
    await page.getByRole("link", { name: "Deck builder" }).click();
    await page.getByLabel("Decklist").selectOption("old.txt");
    await page.getByRole("heading", { name: "1 card" }).waitFor();
    shop.write("decklists/old.txt", "10 Pawn\n");
    await page.getByRole("heading", { name: "10 cards" }).waitFor();
    await press(page, "One more Pawn");
    await page.getByRole("heading", { name: "11 cards" }).waitFor();
    shop.write("decklists/old.txt", "5 Rook\n");
    await press(page, "Save");
    await answer(page, "Keep both");
    await answer(page, "Save");
    await page.getByText("Saved decklists/old-2.txt.").waitFor();
    assert.deepEqual([shop.read("decklists/old.txt"), shop.read("decklists/old-2.txt")], ["5 Rook\n", "11 Pawn\n"]);
  }));
