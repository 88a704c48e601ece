// Work outlasts a restart, a reload and a second tab, and nothing is replaced unasked.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";
import { DECK, answer, drawn, field, inStudio, launch, pdf, press, stroke, tile, visit, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());
const weather = { files: { "deck.yaml": DECK } };
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>`;

test("a drawing on a new card outlasts a restart and a reload", () =>
  inStudio(browser, weather, async (page, shop) => {
    await press(page, "New card");
    await field(page, "Name").fill("Worm");
    await press(page, "Draw");
    await stroke(page, [0.1, 0.5], [0.9, 0.5]);
    await press(page, "Done");
    await field(page, "Name").waitFor();
    await shop.restart();
    await page.reload();
    assert.equal(await field(page, "Name").inputValue(), "Worm");
    await shop.restart();
    await press(page, "Add card");
    await tile(page, "Worm").waitFor();
    assert.match(shop.read("art/worm.svg"), /<path/);
    shop.run("check", "--strict");
  }));

test("a picture does not take the place of a drawing unasked, nor a drawing of a picture", () =>
  inStudio(
    browser,
    { files: { "deck.yaml": DECK.replace("cost: 1", "art: mist.svg"), "mist.svg": PICTURE } },
    async (page, shop) => {
      await tile(page, "Fog").click();
      await press(page, "Draw");
      await answer(page, "Draw instead");
      await stroke(page, [0.1, 0.5], [0.9, 0.5]);
      const dataTransfer = await page.evaluateHandle((text) => {
        const data = new DataTransfer();
        data.items.add(new File([text], "Dot.svg"));
        return data;
      }, PICTURE);
      await page.dispatchEvent(".stage", "drop", { dataTransfer });
      await page.getByText("Dot.svg would take the place of what you have drawn.").waitFor();
      await answer(page, "Cancel");
      await press(page, "Done");
      await press(page, "Save");
      await page.getByText("Saved Fog").waitFor();
      assert.match(shop.read("art/fog.svg"), /<path/);
      assert.equal(shop.read("mist.svg"), PICTURE);
    },
  ));

test("paper and picks outlast other screens, a reload and a restart", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Print");
    await field(page, "Paper").selectOption("a4");
    await field(page, "Which cards").selectOption({ label: "Pick cards…" });
    await answer(page, "Fog");
    await answer(page, "Done");
    await visit(page, "Deck builder");
    await shop.restart();
    await page.reload();
    await visit(page, "Print");
    const file = await pdf(page);
    assert.deepEqual(wordsIn(file).match(/Sun|Rain|Fog/g), ["Fog"]);
    assert.match(execFileSync("pdfinfo", [file], { encoding: "utf8" }), /\(A4\)/);
  }));

test("the PDF downloads after another tab has laid out many times", () =>
  inStudio(browser, weather, async (page) => {
    await visit(page, "Print");
    await drawn(page.getByRole("img", { name: "Sheet 1, back" }));
    for (let time = 0; time < 6; time++) {
      const reply = await page.request.post(new URL("/_studio/print", page.url()).href, {
        headers: { "X-Coverstock": "1" },
        data: { what: "blanks" },
      });
      assert.equal((await reply.json()).sheets, 1);
    }
    assert.deepEqual(
      wordsIn(await pdf(page))
        .match(/Sun|Rain|Fog/g)
        ?.sort(),
      ["Fog", "Rain", "Sun", "Sun"],
    );
  }));

test("an undo that the studio did not hear keeps its step", () =>
  inStudio(browser, weather, async (page, shop) => {
    await visit(page, "Deck builder");
    await press(page, "Add Rain");
    await press(page, "Add Sun");
    await page.getByRole("heading", { name: "2 cards" }).waitFor();
    await shop.stop();
    await press(page, "Undo");
    await answer(page, "OK");
    await shop.restart();
    await page.getByText("The studio has stopped").waitFor({ state: "detached" });
    await press(page, "Undo");
    await page.getByRole("heading", { name: "1 card" }).waitFor();
    await page.getByRole("button", { name: "One more Rain" }).waitFor();
  }));
