// Printing, exporting and calibrating.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";
import {
  DECK,
  answer,
  downloaded,
  drawn,
  field,
  inStudio,
  launch,
  pdf,
  press,
  tile,
  visit,
  wordsIn,
} from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

test("picked cards on chosen paper, a box and an export", () =>
  inStudio(browser, weather, async (page) => {
    const read = (/** @type {string[]} */ [tool, ...args]) => execFileSync(tool, args, { encoding: "utf8" });
    await page.getByRole("link", { name: "Print", exact: true }).click();
    await drawn(page.getByRole("img", { name: "Sheet 1, back" }));
    await page.getByLabel("Paper", { exact: true }).selectOption("a4");
    await page.getByLabel("Sides").selectOption("none");
    await page.getByLabel("Which cards").selectOption({ label: "Pick cards…" });
    await answer(page, "Sun");
    await answer(page, "Done");
    await page.getByText("2 cards on 1 sheet").waitFor();
    const cards = await pdf(page);
    assert.match(read(["pdfinfo", cards]), /Pages: +1\n[^]*\(A4\)/);
    assert.deepEqual(read(["pdftotext", cards, "-"]).match(/Sun|Rain|Fog/g), ["Sun", "Sun"]);

    await page.getByLabel("Print", { exact: true }).selectOption("box");
    await page.getByRole("img", { name: "Page 1" }).waitFor();
    assert.match(read(["pdfinfo", await pdf(page)]), /Title: .*box/);
    await page.getByLabel("Print", { exact: true }).selectOption("rules");
    await page.getByText("This cannot be printed yet").waitFor();

    await page.getByLabel("Kind of export").selectOption("csv");
    assert.match(fs.readFileSync(await downloaded(page, () => press(page, "Export")), "latin1"), /^PK[^]*Sun,2,Thing/);
  }));

test("calibration saves a printer that printing then uses", () =>
  inStudio(browser, weather, async (page, shop) => {
    await page.getByRole("link", { name: "Print", exact: true }).click();
    await page.getByRole("link", { name: "Calibrate your printer" }).click();
    await page.getByText("The sheet is letter").waitFor();
    for (const scale of ["A", "C"]) await page.getByLabel(`Scale ${scale}`).fill("5");
    await page.getByLabel("Name", { exact: true }).fill("Den");
    await press(page, "Save printer");
    await page.getByText(/Saved Den\. Its backs will move [\d.]+ mm right\./).waitFor();
    await press(page, "Print cards with it");
    await page.getByText("4 cards on 1 sheet").waitFor();
    const file = await pdf(page);
    shop.run("build", "--printer", "Den", "-o", "own.pdf");
    assert(fs.readFileSync(file).equals(fs.readFileSync(shop.path("own.pdf"))));
  }));

const shopProfile = fs.readFileSync(new URL("../../profiles/ISOcoated_v2_300_bas.icc", import.meta.url));

test("a press, its profile and its limit on ink", () =>
  inStudio(browser, { files: { "deck.yaml": DECK, "shop.icc": shopProfile } }, async (page) => {
    await page.getByRole("link", { name: "Print", exact: true }).click();
    await page.getByLabel("Colours").selectOption("x-1a");
    await page.getByLabel("Press profile").selectOption("shop.icc");
    await page.getByLabel("Ink limit").fill("240%");
    await page.getByText(/PDF\/X-1a:2001 for ISO Coated v2.*at most 240% ink/).waitFor();
    const pdf = await downloaded(page, () => page.getByRole("link", { name: "Download PDF" }).click());
    assert.match(execFileSync("pdfinfo", [pdf], { encoding: "utf8" }), /PDF subtype: +PDF\/X-1:2001/);
    assert.match(fs.readFileSync(pdf, "latin1"), /OutputConditionIdentifier ?\(Custom\)/);
  }));

test("a mixed deck shows each outline, and its board prints in parts", () => {
  const deck = `shape: mixed
template: auto
cards: [{name: Heron}, {name: Pool, cut: hex, size: 50x50mm}, {name: Board, size: 300x300mm}]`;
  return inStudio(browser, { files: { "deck.yaml": deck } }, async (page) => {
    const clip = (name) =>
      tile(page, name)
        .locator("img")
        .evaluate((image) => getComputedStyle(image).clipPath);
    assert.match(await clip("Pool"), /^polygon\(100% 50%, 75% 93.3%/);
    assert.equal(await clip("Heron"), "none");
    await visit(page, "Print");
    await page.getByText("to print it on 4 sheets").waitFor();
    await field(page, "Pieces larger than the paper").selectOption({ label: "In parts, to join" });
    for (const words of ["3 cards on 5 sheets", "start from part A1", "Cut just inside the outlines"]) {
      await page.getByText(words).waitFor();
    }
    await page.getByText("More settings").click();
    await field(page, "Cut with").selectOption({ label: "A Silhouette cutter" });
    await page.getByText("For the cutter, choose Type 1").waitFor();
  });
});

test("a picture that is added covers the box, and the rules fold into a booklet", () =>
  inStudio(browser, { files: { ...weather.files, "rules.md": "# Weather\n\n![[Rain]]" } }, async (page, shop) => {
    const cover = '<svg width="66mm" height="91mm" viewBox="0 0 66 91"><text x="9" y="40">{{ name }}!</text></svg>';
    await visit(page, "Print");
    await field(page, "Print").selectOption("box");
    const asked = page.waitForEvent("filechooser");
    await field(page, "Front of the box").focus();
    await page.keyboard.press("ArrowDown");
    await (
      await asked
    ).setFiles({
      name: "Lid.svg",
      mimeType: "image/svg+xml",
      buffer: Buffer.from(cover.replace("<text", '<text font-size="9"')),
    });
    await page.waitForFunction(() => document.querySelector("[data-flags=cover] select").value === "art/lid.svg");
    shop.run("box", "--cover", "art/lid.svg", "-o", "own.pdf");
    assert.match(wordsIn(shop.path("own.pdf")), /Weather!/);
    assert(fs.readFileSync(await pdf(page)).equals(fs.readFileSync(shop.path("own.pdf"))));

    await field(page, "Print").selectOption("rules");
    await field(page, "Fold the pages into a booklet").check();
    for (const words of ["flipped on the short edge", "staple it on the fold"]) await page.getByText(words).waitFor();
  }));

test("a print shop's profile is added from the page, and anything else is refused", () =>
  inStudio(browser, { files: { "deck.yaml": DECK } }, async (page, shop) => {
    async function add(name, buffer) {
      const choosing = field(page, "Press profile").selectOption({ label: "Add a profile…" });
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), choosing]);
      await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer });
    }
    await visit(page, "Print");
    await field(page, "Colours").selectOption("x-4");
    await add("notes.icc", Buffer.from("Dear Sam."));
    await page.getByText("notes.icc was not added").waitFor();
    await answer(page, "OK");
    const profile = fs.readFileSync("profiles/ISOcoated_v2_300_bas.icc");
    await add("My Shop.ICM", profile);
    await field(page, "Press profile")
      .locator("option:checked", { hasText: "my-shop.icc" })
      .waitFor({ state: "attached" });
    assert.deepEqual(
      fs.readdirSync(shop.folder).filter((name) => name.endsWith(".icc")),
      ["my-shop.icc"],
    );
    assert(profile.equals(fs.readFileSync(shop.path("my-shop.icc"))));
  }));
