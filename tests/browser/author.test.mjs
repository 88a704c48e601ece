// Making and changing cards.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { DECK, answer, downloaded, drawn, inStudio, launch, press, stroke, tile } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

test("a new card with a drawing is in the downloaded PDF", () =>
  inStudio(browser, {}, async (page, shop) => {
    await page.getByRole("button", { name: "Anything goes" }).click();
    await page.getByLabel("Name", { exact: true }).fill("Storm");
    await answer(page, "Create");
    await press(page, "New card");
    await page.getByLabel("Name", { exact: true }).fill("Purple Worm");
    await page.getByLabel("Text", { exact: true }).fill("It wriggles away.");
    await press(page, "Draw");
    await page.getByLabel("Purple").click();
    await page.getByLabel("Brush").click();
    await stroke(page, [0.1, 0.5], [0.9, 0.5]);
    await stroke(page, [0.5, 0.1], [0.5, 0.2]);
    await press(page, "Eraser");
    await stroke(page, [0.4, 0.15], [0.6, 0.15]);
    await press(page, "Done");
    await press(page, "Add card");
    await tile(page, "Purple Worm").waitFor();
    assert.equal(shop.read("storm/art/purple-worm.svg").match(/<path/g)?.length, 1);

    await tile(page, "Purple Worm").click();
    await press(page, "Draw");
    await page.locator(".pad path").waitFor({ state: "attached" });
    await press(page, "Cancel");
    await press(page, "Cards");

    await page.getByRole("link", { name: "Print", exact: true }).click();
    const pdf = await downloaded(page, () => page.getByRole("link", { name: "Download PDF" }).click());
    assert.match(execFileSync("pdftotext", [pdf, "-"], { encoding: "utf8" }), /Purple Worm[^]*It wriggles away/);
    // At a pixel to the millimetre, the stroke is 5 by 42, with round ends.
    const pages = execFileSync("pdftoppm", ["-r", "25.4", "-aa", "no", "-aaVector", "no", pdf]).toString("latin1");
    const purple = pages.split("\x7d\x4b\xb3").length - 1;
    assert(purple > 190 && purple < 320, `${purple} purple pixels`);
  }));

const typed = { files: { "deck.yaml": DECK.replace("[Thing, Action]", "[Thing, Action], required: true") } };

test("a new card starts with the first of a required choice", () =>
  inStudio(browser, typed, async (page, shop) => {
    await press(page, "New card");
    assert.equal(await page.getByLabel("Type", { exact: true }).inputValue(), "Thing");
    await press(page, "Cards");
    await page.locator(".editor").waitFor({ state: "detached" });

    await press(page, "New card");
    await page.getByLabel("Name", { exact: true }).fill("Hail");
    await press(page, "Add card");
    await tile(page, "Hail").waitFor();
    assert.equal(JSON.parse(shop.run("cards", ".", "--json")).at(-1).type, "Thing");
  }));

test("the card is redrawn as you type, and saved in place", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Rain").click();
    const picture = () => page.locator(".easel img[src]").getAttribute("src");
    const before = await picture();
    await page.getByLabel("Cost", { exact: true }).fill("9");
    await page.getByText("9 is above the most allowed, 5").waitFor();
    assert.notEqual(await picture(), before);
    await press(page, "Save");
    await page.locator("[aria-invalid=true]:focus").waitFor();
    assert.equal(shop.read("deck.yaml"), DECK);
    await page.getByLabel("Cost", { exact: true }).fill("4");
    await page.keyboard.press("Control+s");
    await page.getByText("Saved Rain to deck.yaml.").waitFor();
    assert.equal(shop.read("deck.yaml"), DECK.replace("cost: 3", "cost: 4"));
  }));

test("duplicate, delete and undo", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Fog").click();
    await press(page, "Duplicate");
    await press(page, "Add card");
    await tile(page, "Fog copy").waitFor();
    await tile(page, "Sun").click();
    await press(page, "Delete");
    await page.getByText("Deleted Sun.").waitFor();
    assert.deepEqual(await page.locator(".tile .name").allTextContents(), ["Rain", "Fog", "Fog copy"]);
    await press(page.locator("header"), "Undo");
    await tile(page, "Sun").waitFor();
    await page.keyboard.press("Control+z");
    await page.getByText("Undid adding Fog copy.").waitFor();
    assert.equal(shop.read("deck.yaml"), DECK);
  }));

test("a save conflict loses neither version", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Rain").click();
    await page.getByLabel("Text", { exact: true }).fill("Typed in the studio.");
    const theirs = DECK.replace("Draw a card.", "Typed in an editor.");
    shop.write("deck.yaml", theirs);
    await press(page, "Save");
    await page.getByRole("row", { name: "Text Typed in an editor. Typed in the studio." }).waitFor();
    assert.equal(shop.read("deck.yaml"), theirs);
    await answer(page, "Keep both");
    await tile(page, "Rain (mine)").waitFor();
    const cards = JSON.parse(shop.run("cards", ".", "--json"));
    assert.deepEqual([cards[0].text, cards[3].text, cards[3].cost], ["Typed in an editor.", "Typed in the studio.", 3]);
  }));

test("leaving a changed card asks first", () =>
  inStudio(browser, weather, async (page, shop) => {
    await tile(page, "Sun").click();
    await page.getByLabel("Name", { exact: true }).fill("Sunset");
    await press(page, "Next card");
    await answer(page, "Save");
    await page.getByRole("heading", { name: "Fog" }).waitFor();
    await page.getByLabel("Name", { exact: true }).fill("Smog");
    await page.keyboard.press("Escape");
    await answer(page, "Discard");
    await page.locator(".editor").waitFor({ state: "detached" });
    assert.equal(shop.read("deck.yaml"), DECK.replace("Sun", "Sunset"));
  }));

test("script in a card or a dropped picture does not run", () =>
  inStudio(browser, weather, async (page, shop) => {
    const name = "<img src=x onerror=ran=1>";
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9" onload="top.ran=1"><script>top.ran=1</script><circle r="9"/></svg>`;
    await tile(page, "Fog").click();
    await page.getByLabel("Name", { exact: true }).fill(name);
    /** @param {string} text @param {number} padding */
    const drop = async (text, padding) => {
      const dataTransfer = await page.evaluateHandle(
        ([text, padding]) => {
          const data = new DataTransfer();
          data.items.add(new File([text, " ".repeat(padding)], "Dot.svg"));
          return data;
        },
        [text, padding],
      );
      await page.dispatchEvent(".stage", "drop", { dataTransfer });
    };
    await drop(picture, 20 << 20);
    await page.getByText("larger than the limit of 20 MiB").waitFor();
    await answer(page, "OK");
    await drop(picture, 0);
    await page.waitForFunction(() =>
      [...document.querySelectorAll("input")].some((input) => input.value === "art/dot.svg"),
    );
    await press(page, "Save");
    await drawn(tile(page, name).locator("img"));
    assert.equal(shop.read("art/dot.svg"), picture);
    assert.equal(await page.evaluate(() => "ran" in window), false);
  }));

test("a card that an each makes says where to change it", () =>
  inStudio(browser, { files: { "deck.yaml": "cards:\n  - each: {name: [Ace, Two]}\n" } }, async (page) => {
    await tile(page, "Two").click();
    await page.getByText("deck.yaml, line 2").waitFor();
    assert(await page.getByLabel("Name", { exact: true }).isDisabled());
  }));

test("a finger draws on a tablet", () =>
  inStudio(
    browser,
    { ...weather, context: { viewport: { width: 768, height: 1024 }, hasTouch: true } },
    async (page, shop) => {
      await tile(page, "Fog").tap();
      await press(page, "Draw");
      await page.getByRole("img", { name: "Drawing area" }).tap();
      await press(page, "Done");
      await press(page, "Save");
      await page.getByText("Saved Fog").waitFor();
      assert.match(shop.read("art/fog.svg"), /<path d="M[\d. ]+L/);
    },
  ));
