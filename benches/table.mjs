// Times the studio's table on decks of 1,000 cards, one kept in YAML and one in CSV, in Chromium.
//
//     npm ci && node benches/table.mjs target/release/coverstock
//
// It exits with 1 if a target is missed.

/** @import {Page} from "playwright-core" */
import assert from "node:assert/strict";
import { Workshop, launch } from "../tests/browser/harness.mjs";
import { card, fieldsOf, picture, report } from "./common.mjs";

const CARDS = 1000;
const EDITS = 20;
const PASTES = 5;
const HEAD = "name: Many\nfields:\n  cost: {type: integer}\n  corner: {from: (cost or 0) * 10}\n";

/** @param {number} first */
const numbersFrom = (first) => Array.from({ length: CARDS }, (_, at) => first + at);

/** Headings, and a row for each of a thousand cards. @param {number} first @param {string} separator */
function rows(first, separator) {
  const all = [Object.keys(fieldsOf(0)), ...numbersFrom(first).map((at) => Object.values(fieldsOf(at)))];
  return all.map((row) => `${row.join(separator)}\n`).join("");
}

const DECKS = {
  YAML: { "deck.yaml": `${HEAD}cards:\n${numbersFrom(0).map(card).join("")}` },
  CSV: { "deck.yaml": `${HEAD}cards: cards.csv\n`, "cards.csv": rows(0, ",") },
};

/**
 * Runs in the page: starts to time the next key, up to the end of the frame that shows what is waited for.
 * @param {{text?: string, isSaved?: boolean, tally?: string}} wanted The card beside the table has to be a new picture too.
 */
function timeKey({ text, isSaved, tally }) {
  const image = () => document.querySelector(".table-easel img");
  const status = () => document.querySelector(".table-status").textContent;
  const old = image().src;
  const isShown = () =>
    image().src !== old &&
    image().complete &&
    (!text || [...document.querySelectorAll(".table-cell")].some((cell) => cell.textContent === text)) &&
    (!isSaved || status().includes("Saved")) &&
    (!tally || status().startsWith(tally));
  window.timed = new Promise((resolve) => {
    async function start({ key, timeStamp }) {
      if (key === "Control") return;
      removeEventListener("keydown", start, true);
      do await new Promise(requestAnimationFrame);
      while (!isShown());
      setTimeout(() => resolve(performance.now() - timeStamp));
    }
    addEventListener("keydown", start, true);
  });
}

/** @param {Page} page @param {string} key @param {Parameters<typeof timeKey>[0]} wanted */
async function time(page, key, wanted) {
  await page.waitForTimeout(150);
  await page.evaluate(timeKey, wanted);
  await page.keyboard.press(key);
  return page.evaluate(() => window.timed);
}

/** @param {Page} page @param {Workshop} shop @param {string} kind */
async function measure(page, shop, kind) {
  const saved = () => page.getByText("Saved", { exact: true }).waitFor();
  await page.getByRole("gridcell", { name: "Card 1", exact: true }).click();
  const [keys, edits, saves] = [[], [], []];
  for (let at = 0; at < 2 * EDITS; at++) {
    await page.keyboard.press("Enter");
    keys.push(await time(page, "x", {}));
    // Every other edit is timed until the file has it.
    const isSaved = at % 2 === 1;
    (isSaved ? saves : edits).push(await time(page, "Enter", { text: `Card ${at + 1}x`, isSaved }));
    await saved();
  }
  report(`${kind}: from a key in a cell to its card redrawn`, keys, 50);
  report(`${kind}: from Enter to the cell and the next card`, edits, 50);
  report(`${kind}: from Enter to the edit saved and read back`, saves);

  const pastes = [];
  await page.evaluate((text) => navigator.clipboard.writeText(text), rows(CARDS, "\t"));
  for (let run = 0; run < PASTES; run++) {
    for (const key of ["Control+End", "ArrowDown", "Home"]) await page.keyboard.press(key);
    pastes.push(await time(page, "Control+v", { isSaved: true, tally: "2,000 cards" }));
    assert.equal(JSON.parse(shop.run("cards", ".", "--json")).length, 2 * CARDS);
    await page.keyboard.press("Control+z");
    await page.getByText(/^1,000 cards/).waitFor();
  }
  report(`${kind}: 1,000 rows pasted, saved and drawn`, pastes, 2000);
}

if (process.argv.length !== 3) {
  console.error("usage: node benches/table.mjs BINARY");
  process.exit(2);
}
const browser = await launch();
try {
  for (const [kind, files] of Object.entries(DECKS)) {
    const shop = new Workshop(process.argv[2]);
    shop.options.maxBuffer = Infinity;
    const permissions = ["clipboard-read", "clipboard-write"];
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 }, permissions });
    try {
      for (const [name, text] of Object.entries(files)) shop.write(name, text);
      for (let at = 0; at < 20; at++) shop.write(`art/${at}.svg`, picture(at));
      await page.goto(`${await shop.serve()}#table`);
      await measure(page, shop, kind);
    } finally {
      await page.close();
      await shop.remove();
    }
  }
} finally {
  await browser.close();
}
