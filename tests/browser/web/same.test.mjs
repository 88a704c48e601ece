// The browser prints what the binary does.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";
import { launch, pdf, visit } from "../harness.mjs";
import { onSite, startDeck, toFirstScreen } from "./visit.mjs";

const browser = await launch();
after(() => browser.close());

const STARTERS = { dvorak: "Anything goes", ccg: "Collectible game", playing: "Playing cards", party: "Party game" };
/** A game is a deck with formats of its own; the other decks are its counters and reference cards. */
const GAMES = fs
  .readdirSync("decks")
  .filter((deck) => /^legal_in:/m.test(fs.readFileSync(`decks/${deck}/deck.yaml`, "utf8")));
/** Levels in 255 by which a pixel may be off. The two round a few sines and powers differently. */
const TOLERANCE = 2;

function assertSame(theirs, ours, what) {
  const run = (tool, ...args) => execFileSync(tool, args, { maxBuffer: 1 << 28 });
  if (fs.readFileSync(theirs).equals(fs.readFileSync(ours))) return;
  const words = (file) => run("pdftotext", "-bbox", file, "-").toString();
  assert.equal(words(theirs), words(ours), what);
  const [one, other] = [theirs, ours].map((file) => run("pdftoppm", "-r", "40", file));
  assert.equal(one.length, other.length, what);
  assert(
    one.every((level, at) => Math.abs(level - other[at]) <= TOLERANCE),
    what,
  );
}

test("each game and starter has the binary's words in the binary's places, and renders the same", () =>
  onSite(browser, {}, async (page, shop) => {
    async function compare(deck) {
      await visit(page, "Print");
      shop.run("build", deck, "--paper", "letter", "-o", "own.pdf");
      assertSame(await pdf(page), shop.path("own.pdf"), deck);
      await toFirstScreen(page);
    }
    assert.equal(GAMES.length, 3);
    for (const game of GAMES) {
      const name = /^name: "?(.*?)"?$/m.exec(fs.readFileSync(`decks/${game}/deck.yaml`, "utf8"))[1];
      await page.locator(".games").getByRole("button", { name, exact: true }).click();
      await page.getByRole("heading", { name, exact: true }).waitFor();
      await compare(game);
    }
    for (const [starter, label] of Object.entries(STARTERS)) {
      await startDeck(page, label, `My ${starter[0].toUpperCase()}${starter.slice(1)}`);
      shop.run("new", `my-${starter}`, "--starter", starter);
      await compare(`my-${starter}`);
    }
  }));
