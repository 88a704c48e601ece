// The Print screen does all that build, blank, box, rules, printed and export do.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";
import { DECK, answer, downloaded, field, inStudio, launch, pdf, press, visit, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };

/** Flags that have no control, and why. */
const TERMINAL_ONLY = {
  help: "each control has a label",
  output: "the browser chooses where a download goes",
  out: "the browser chooses where a download goes",
  watch: "the studio always follows the files",
  app: "Publish uses the web build that came with the studio",
  "no-app": "Export gives the gallery alone, and Publish adds the deck builder",
  root: "it is given when the studio starts, since the page may not widen what a deck can read",
};
/** Flags that a command takes with others of their group, and that change nothing that it makes. */
const WITHOUT_EFFECT = {
  box: [
    "page-order",
    "duplex",
    "flip",
    "back-order",
    "marks",
    "layout",
    "gap",
    "bleed",
    "corners",
    "back-offset",
    "cut-lines",
    "register",
    "tile",
  ],
};

const RICH = `name: Rich
vars: {edition: First}
fields: {text: {from: '"Of the " ~ edition'}}
cards: [{name: Rain, name_fr: Pluie, type: Action}, {name: Sun, name_fr: Soleil, type: Thing}]
`;
const rich = { files: { "deck.yaml": RICH } };

/** The choices, in turn, under which each command's controls are looked for. */
const VIEWS = {
  build: [
    ["Print", ""],
    ["Sides", "manual"],
    ["Colours", "x-4"],
    ["Layout", "single"],
  ],
  blank: [
    ["Print", "blanks"],
    ["Frame", "ruled"],
  ],
  box: [["Print", "box"]],
  printed: [["Print", ""]],
  export: [
    ["Kind of export", "png"],
    ["Kind of export", "tts"],
  ],
  rules: [["Print", "rules"]],
};

test("every flag of the six commands has a control, or is listed as terminal-only", () =>
  inStudio(browser, rich, async (page, shop) => {
    await visit(page, "Print");
    await page.getByText("More settings").click();
    const inSight = () =>
      page
        .locator("[data-flags]")
        .evaluateAll((controls) =>
          controls
            .filter((control) => !control.closest("[hidden]"))
            .flatMap((control) => control.dataset.flags.split(" ")),
        );
    for (const [command, choices] of Object.entries(VIEWS)) {
      const flags = [...shop.run(command, "--help").matchAll(/^ +(?:-\w, )?--([a-z-]+)/gm)].map(([, flag]) => flag);
      assert(flags.length > 5, `the help of ${command} was not understood`);
      const offered = [...Object.keys(TERMINAL_ONLY), ...(WITHOUT_EFFECT[command] ?? [])];
      for (const [label, value] of choices) {
        await field(page, label).selectOption(value);
        if (value === "rules") {
          await field(page, "Make the pages the size of the cards").check();
          await field(page, "Sides").selectOption("manual");
        }
        offered.push(...(await inSight()));
      }
      assert.deepEqual(
        flags.filter((flag) => !offered.includes(flag)),
        [],
        command,
      );
    }
  }));

test("vars, a language and blanks give the PDFs of their commands", () =>
  inStudio(browser, rich, async (page, shop) => {
    async function assertSameAs(...command) {
      shop.run(...command, "-o", "own.pdf");
      assert(fs.readFileSync(await pdf(page)).equals(fs.readFileSync(shop.path("own.pdf"))), command.join(" "));
    }
    await visit(page, "Print");
    await page.getByText("More settings").click();
    await page.getByText("The deck's values").click();
    await field(page, "Language").selectOption("fr");
    await field(page, "Edition").fill("Second");
    await assertSameAs("build", "--lang", "fr", "--set", "edition=Second");
    await field(page, "Print").selectOption("blanks");
    await field(page, "Frame").selectOption("ruled");
    await field(page, "How many").fill("11");
    await assertSameAs("blank", "--count", "11");
  }));

test("only what changed is shown in its old and new words, printed, and marked", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Print");
    await field(page, "Only what has changed since it was printed").check();
    await page.getByText("Nothing has been marked as printed yet").waitFor();
    await press(page, "Mark as printed");
    await page.getByText("These cards are as they were printed").waitFor();
    shop.write("deck.yaml", DECK.replace("Draw a card.", "Draw two."));
    await page.getByRole("row", { name: "Text Draw a card. Draw two." }).waitFor();
    assert.deepEqual(wordsIn(await pdf(page)).match(/Sun|Rain|Fog/g), ["Rain"]);
    await press(page, "Mark as printed");
    await page.getByText("These cards are as they were printed").waitFor();
    assert.doesNotMatch(shop.run("diff", "."), /Rain/);
  }));

test("the steps by hand and the size of a card's page are stated", () =>
  inStudio(browser, weather, async (page) => {
    await visit(page, "Print");
    await field(page, "Sides").selectOption("manual");
    await field(page, "Backs start with").selectOption("reversed");
    for (const words of ["on the blank side", "the back of the last sheet", "in the margins of the fronts"]) {
      await page.getByText(words).waitFor();
    }
    await field(page, "Sides").selectOption("");
    await page.getByText("More settings").click();
    await field(page, "Layout").selectOption("single");
    const [width, height] = (await page.getByText("Pages of").innerText()).match(/[\d.]+/g).map(Number);
    const points = execFileSync("pdfinfo", [await pdf(page)], { encoding: "utf8" }).match(
      /Page size: +([\d.]+) x ([\d.]+)/,
    );
    assert(
      Math.abs((width * 72) / 25.4 - points[1]) < 0.1 && Math.abs((height * 72) / 25.4 - points[2]) < 0.1,
      `${width} × ${height}`,
    );
  }));

/** The zip's files are stored as they are, so their text can be read from it. */
const exported = async (page) => fs.readFileSync(await downloaded(page, () => press(page, "Export")), "latin1");

test("an export holds just the picked cards", () =>
  inStudio(browser, weather, async (page) => {
    await visit(page, "Print");
    await field(page, "Which cards").selectOption({ label: "Pick cards…" });
    await answer(page, "Fog");
    await answer(page, "Done");
    await field(page, "Kind of export").selectOption("csv");
    assert.deepEqual((await exported(page)).match(/Sun|Rain|Fog/g), ["Fog"]);
  }));

test("the address for Tabletop Simulator is resolved or refused, and shown", () =>
  inStudio(browser, { files: { ...weather.files, "Downloads/other.txt": "" } }, async (page, shop) => {
    await visit(page, "Print");
    await field(page, "Kind of export").selectOption("tts");
    const box = field(page, "Where you will unpack it");
    await box.fill("Downloads");
    await page.getByText("Downloads could be anywhere").waitFor();
    await press(page, "Export");
    await page.getByText("The export was not made").waitFor();
    await answer(page, "OK");
    const addresses = {
      "www.example.org/x": "https://www.example.org/x",
      [`"${shop.path("Downloads/my game")}"`]: `file://${shop.path("Downloads/my game")}`,
      "~/Downloads/game": `file://${shop.path("Downloads/game")}`,
    };
    for (const [typed, address] of Object.entries(addresses)) {
      await box.fill(typed);
      await page.getByText(address, { exact: true }).waitFor();
    }
    assert((await exported(page)).includes(`"FaceURL": "file://${shop.path("Downloads/game")}/`));
  }));

test("cutting lines for home are on the sheets, and never in what a print service gets", () =>
  inStudio(browser, { args: ["yukk"] }, async (page) => {
    await visit(page, "Print");
    await page.getByText("More settings").click();
    await page.getByText("The deck's values").click();
    await field(page, "Only cards where").fill("number == 1");
    await field(page, "Kind of export").selectOption("gamecrafter");
    async function outputs() {
      await field(page, "Layout").selectOption("grid");
      const sheets = fs.readFileSync(await pdf(page), "latin1");
      await field(page, "Layout").selectOption("single");
      const pages = fs.readFileSync(await pdf(page), "latin1");
      const pictures = (await exported(page)).match(/\x89PNG[^]*?IEND/g);
      await answer(page, "OK");
      return { sheets, forShops: [pages, ...pictures.sort()] };
    }
    const withLines = await outputs();
    await field(page, "Cut lines").fill("false");
    const without = await outputs();
    assert(withLines.sheets !== without.sheets);
    assert.deepEqual(
      withLines.forShops.map((file, at) => file === without.forShops[at]),
      [true, true, true],
    );
  }));
