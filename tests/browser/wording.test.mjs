// Keywords, styles, icons and the rulebook, and one Undo for them all.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { DECK, answer, field, inStudio, launch, pdf, press, tile, visit, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

const CLOUD =
  '<svg xmlns="http://www.w3.org/2000/svg" width="9mm" height="9mm" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>';
const said = (page, words) => page.getByText(words).waitFor();

async function choosePicture(page, button) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), press(page, button)]);
  await chooser.setFiles({ name: "Cloud.svg", mimeType: "image/svg+xml", buffer: Buffer.from(CLOUD) });
}

test("unknown tokens are defined from the card that uses them", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Rain").click();
    const text = "{Soak 2} for {drop}, [at once]{urgent}.";
    await field(page, "Text").fill(text);
    await press(page, "Make Soak 2 a keyword");
    await page.keyboard.type(" (lose {1} cards)");
    await answer(page, "Add");
    await choosePicture(page, "Make drop an icon");
    await said(page, "Added the icon drop.");
    await press(page, "Make urgent a style");
    await page.keyboard.press("Enter");
    await page.locator(".offer").first().waitFor({ state: "detached" });
    assert.equal(await field(page, "Text").inputValue(), text);
    await press(page, "Save");
    await said(page, "Saved Rain");
    shop.run("check", ".", "--strict");
    shop.run("build", ".", "-o", "cards.pdf");
    assert.match(wordsIn(shop.path("cards.pdf")), /Soak 2 \(lose 2 cards\) for[\s,]+at once\./);
  }));

test("the name, shape, styles and icons are forms, and Undo says what each change was", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Settings");
    await field(page, "The deck’s name").fill("Storms");
    await page.keyboard.press("Enter");
    await field(page, "Shape").selectOption("square");
    await press(page, "Add a style");
    await page.keyboard.type("{hot}\n");
    await press(page, "Italic of hot");
    await press(page, "More of hot");
    await field(page, "Font of hot").selectOption("Vollkorn");
    await choosePicture(page, "Add an icon");
    await answer(page, "Add");
    await said(page, "Added the icon cloud.");
    const deck = shop.read("deck.yaml");
    for (const part of [
      /name: Storms/,
      /shape: square/,
      /font-style: italic/,
      /font-family: Vollkorn/,
      /art\/cloud.svg/,
    ])
      assert.match(deck, part);
    assert.equal(shop.read("art/cloud.svg"), CLOUD);
    shop.run("check", ".", "--strict");
    const hot = "the change to the style hot";
    for (const step of ["adding the icon cloud", hot, hot, "adding the style hot", "the change to the shape"]) {
      await page.locator(`[title="Undo ${step}"]`).waitFor();
      await page.keyboard.press("Control+z");
    }
    await press(page.locator("header"), "Undo");
    await said(page, "Undid renaming the deck.");
    assert.equal(shop.read("deck.yaml"), DECK);
  }));

test("a keyword's wording outlasts a reload, and does not replace another program's unasked", () =>
  inStudio(browser, { files: { "deck.yaml": `keywords: {Wet: Slip.}\n${DECK}` } }, async (page, shop) => {
    page.on("dialog", (dialog) => dialog.accept());
    await visit(page, "Settings");
    await field(page, "Wording of Wet").fill("Slide.");
    await shop.stop();
    await said(page, "The studio has stopped");
    shop.write("deck.yaml", `keywords: {Wet: Drip.}\n${DECK}`);
    await shop.restart();
    await page.reload();
    await press(page.locator(".named"), "Save");
    await page.getByRole("dialog").getByText("Drip.").waitFor();
    await answer(page, "Use mine");
    await said(page, "Changed Wet.");
    assert.equal(shop.read("deck.yaml"), `keywords: {Wet: Slide.}\n${DECK}`);
  }));

test("the rulebook is written beside its pages, kept through a reload, and printed", () =>
  inStudio(browser, weather, async (page, shop) => {
    page.on("dialog", (dialog) => dialog.accept());
    await visit(page, "Rules");
    await press(page, "Rulebook");
    await press(page, "Start from an outline");
    const sheet = page.getByRole("img", { name: "Page 1" });
    const before = await sheet.getAttribute("src");
    await page.keyboard.type("\nPay a {coyn}.");
    await press(page, "Go to line 19");
    await page.keyboard.type("Bring an umbrella.");
    await press(page, "Note");
    await choosePicture(page, "Picture…");
    await page.waitForFunction(() => document.querySelector("textarea").value.includes("art/cloud.svg"));
    await page.waitForFunction((old) => document.querySelector(".leaves img").src !== old, before);
    await page.reload();
    await sheet.waitFor();
    await press(page, "Print…");
    assert.match(wordsIn(await pdf(page)), /Setting up.*Bring an umbrella/s);
    assert.match(shop.read("rules.md"), /^# Weather\n.*\n> Bring an umbrella\.\n\n!\[]\(art\/cloud.svg\)\n\n$/s);
    assert.equal(shop.read("art/cloud.svg"), CLOUD);
  }));

test("a rulebook that was changed elsewhere is shown beside the draft, and neither is lost", () =>
  inStudio(browser, { files: { "deck.yaml": DECK, "rules.md": "Draw.\n" } }, async (page, shop) => {
    await visit(page, "Rules");
    await press(page, "Rulebook");
    const box = field(page, "The rulebook’s text");
    const shows = (text) => page.waitForFunction((wanted) => document.querySelector("textarea").value === wanted, text);
    await shows("Draw.\n");
    shop.write("rules.md", "Draw two.\n");
    await shows("Draw two.\n");
    await box.fill("Mine.\n");
    shop.write("rules.md", "Theirs, and longer.\n");
    await page.keyboard.press("Control+s");
    await answer(page, "Use the file’s");
    await shows("Theirs, and longer.\n");
    await press(page.locator("header"), "Undo");
    await said(page, "Undid the change to the rulebook.");
    await shows("Mine.\n");
    await box.fill("Mine, saved on leaving.\n");
    await visit(page, "Cards");
    await press(page.locator("header"), "Undo");
    await said(page, "Undid the change to the rulebook.");
    await press(page, "Redo");
    await said(page, "Redid the change to the rulebook.");
    assert.equal(shop.read("rules.md"), "Mine, saved on leaving.\n");
  }));

test("Undo and Redo go through a list's steps and the files' in the order made, from any screen", () =>
  inStudio(browser, { files: { "deck.yaml": DECK, "decklists/wet.txt": "1 Fog\n" } }, async (page, shop) => {
    await visit(page, "Deck builder");
    await field(page, "Decklist").selectOption("wet.txt");
    await press(page, "Add Rain");
    await visit(page, "Settings");
    await field(page, "Size").selectOption("bridge");
    await visit(page, "Deck builder");
    await press(page, "Add Sun");
    await press(page, "Save");
    await said(page, "Saved decklists/wet.txt.");
    const saved = shop.read("decklists/wet.txt");
    const steps = ["adding Rain to the list", "the change to the size", "adding Sun to the list", "saving wet.txt"];

    await page.keyboard.press("Control+z");
    await said(page, "Undid saving wet.txt.");
    assert.equal(shop.read("decklists/wet.txt"), "1 Fog\n");
    await page.getByRole("heading", { name: "3 cards" }).waitFor();
    await visit(page, "Print");
    for (const step of steps.slice(0, 3).reverse()) {
      await page.keyboard.press("Control+z");
      await said(page, `Undid ${step}.`);
    }
    assert.equal(shop.read("deck.yaml"), DECK);
    await press(page, "Show");
    await page.getByRole("heading", { name: "1 card" }).waitFor();
    for (const step of steps) {
      await page.keyboard.press("Control+y");
      await said(page, `Redid ${step}.`);
    }
    await page.getByRole("heading", { name: "3 cards" }).waitFor();
    assert.equal(shop.read("decklists/wet.txt"), saved);
    await page.locator("button:disabled", { hasText: "Save" }).waitFor();
  }));

test("a table of values is typed a line at a time, and only the changed line is written", () => {
  const deck = `vars:\n  points:\n    Rain: 1  # for now\n    Sun: 2\n${DECK}`;
  return inStudio(browser, { files: { "deck.yaml": deck } }, async (page, shop) => {
    await visit(page, "Settings");
    await field(page, "Value of points").fill("Rain: 1\nSun 3");
    await page.keyboard.press("Tab");
    await said(page, "is not a name and a value");
    await answer(page, "OK");
    await field(page, "Value of points").fill("Rain: 1\nSun: 3\nFog: Rising\t4\n");
    await page.keyboard.press("Tab");
    await said(page, "Changed points.");
    assert.equal(shop.read("deck.yaml"), deck.replace("Sun: 2", 'Sun: 3\n    "Fog: Rising": 4'));
  });
});

test("a change that can no longer be undone does not bar the way to the list's steps", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Deck builder");
    await press(page, "Add Rain");
    await visit(page, "Settings");
    await field(page, "Size").selectOption("bridge");
    await said(page, "Changed the size.");
    shop.write("deck.yaml", `${DECK}# Theirs\n`);
    await press(page.locator("header"), "Undo");
    await answer(page, "OK");
    await press(page.locator("header"), "Undo");
    await said(page, "Undid adding Rain to the list.");
    assert.equal(shop.read("deck.yaml"), `${DECK}# Theirs\n`);
  }));

test("a keyword and a style are renamed on the cards, and a name that is taken is asked for again", () => {
  const deck = (keyword, style) =>
    `keywords:\n  ${keyword}: Hide.\n  Wall: Stay.\nstyles:\n  ${style}: {fill: red}\ncards: [{name: Hat, text: "{${keyword}} [Hot]{${style}}"}]\n`;
  return inStudio(browser, { files: { "deck.yaml": deck("Ward", "fire") } }, async (page, shop) => {
    const rename = async (name) => {
      await field(page.getByRole("dialog"), "Name").fill(name);
      await answer(page, "Rename");
    };
    await visit(page, "Settings");
    await press(page, "Rename Ward");
    await rename("wall");
    await said(page, "There is already a");
    await answer(page, "OK");
    await rename("{Veil}");
    await said(page, "Renamed Ward to Veil.");
    assert.equal(await field(page, "Wording of Veil").inputValue(), "Hide.");
    await press(page, "Rename the style fire");
    await rename("flame");
    await said(page, "Renamed fire to flame.");
    assert.equal(shop.read("deck.yaml"), deck("Veil", "flame"));
  });
});
