// Times the studio on decks of 1,000 and 10,000 cards, in Chromium.
//
//     npm ci && node benches/studio.mjs target/release/coverstock
//
// It exits with 1 if a target is missed.

import { middleOf, onScreen, openDesign } from "../tests/browser/easel.mjs";
import { Workshop, launch, tile } from "../tests/browser/harness.mjs";
import { card, picture, report, timeRedraw, type } from "./common.mjs";

const CARDS = 1000;
const MOST_CARDS = 10_000;
const STARTS = 5;
const DRAG_STEPS = 30;

/** Runs in the page: waits for a frame in which every card in sight has its picture. */
async function firstScreen() {
  const inSight = () =>
    [...document.querySelectorAll(".tile img")].filter((image) => image.getBoundingClientRect().top < innerHeight);
  do await new Promise(requestAnimationFrame);
  while (inSight().length === 0 || !inSight().every((image) => image.complete));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.timeOrigin + performance.now();
}

/** Drags down the card from a place on the screen, and then gives up the drag. @param {import("playwright-core").Page} page @param {number[]} start */
async function dragDown(page, [x, y]) {
  const times = [];
  await page.mouse.move(x, y);
  await page.mouse.down();
  for (let step = 1; step <= DRAG_STEPS; step++) {
    await page.waitForTimeout(80);
    await page.evaluate(timeRedraw, ["pointermove", ".board .face"]);
    await page.mouse.move(x, y + step * 11);
    times.push(await page.evaluate(() => window.redrawn));
  }
  await page.keyboard.press("Escape");
  await page.mouse.up();
  return times;
}

/** Runs in the page: starts to time the next key, up to the frame that shows the card called `last`. @param {string} last */
function timeJump(last) {
  const isShown = () => {
    const image = document.activeElement?.querySelector("img");
    return (
      document.activeElement?.querySelector(".name")?.textContent === last && image?.complete && image.naturalWidth > 0
    );
  };
  window.jumped = new Promise((resolve) => {
    addEventListener(
      "keydown",
      async ({ timeStamp }) => {
        do await new Promise(requestAnimationFrame);
        while (!isShown());
        requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - timeStamp)));
      },
      { once: true, capture: true },
    );
  });
}

if (process.argv.length !== 3) {
  console.error("usage: node benches/studio.mjs BINARY");
  process.exit(2);
}
const [shop, browser] = [new Workshop(process.argv[2]), await launch()];
try {
  const head = "name: Many\nfields:\n  cost: {type: integer}\n  corner: {from: (cost or 0) * 10}\ncards:\n";
  let deck = head + Array.from({ length: CARDS }, (_, at) => card(at)).join("");
  shop.write("deck.yaml", deck);
  for (let at = 0; at < 20; at++) shop.write(`art/${at}.svg`, picture(at));

  const starts = [];
  let page;
  for (let run = 0; run < STARTS; run++) {
    await page?.close();
    await shop.stop();
    page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const began = Date.now();
    await page.goto(await shop.serve(), { waitUntil: "commit" });
    starts.push((await page.evaluate(firstScreen)) - began);
  }
  report("From starting the binary to the first screen", starts, 1000);

  const changes = [];
  let [fetched, drawn] = [0, 0];
  await page.waitForTimeout(1000);
  page.on("request", (request) => (fetched += Number(request.url().includes("/face/"))));
  for (let at = 1; at <= STARTS; at++) {
    deck = deck.replace(`name: Card ${at}\n`, `name: Changed ${at}\n`);
    const [began, reply] = [Date.now(), page.waitForResponse("**/deck")];
    shop.write("deck.yaml", deck);
    await tile(page, `Changed ${at}`)
      .locator("img")
      .evaluate((image) => image.decode());
    changes.push(Date.now() - began);
    drawn += (await (await reply).json()).deck.redrawn;
  }
  report("From saving one card on disk to seeing it", changes);
  const isAlone = drawn === STARTS && fetched === STARTS;
  console.log(
    `For each such change: ${drawn / STARTS} card drawn, ${fetched / STARTS} picture fetched  target 1: ${isAlone ? "met" : "MISSED"}`,
  );
  if (!isAlone) process.exitCode = 1;

  await tile(page, "Card 8").click();
  report(
    "A keystroke in a card's text",
    await type(page, "Text", [..." Then each player draws a card and rests."]),
    50,
  );
  report(
    "A keystroke that a computed field depends on",
    await type(page, "Cost", ["0", ...Array(10).fill(["1", "Backspace"]).flat()]),
    50,
  );

  for (const frame of ["dvorak", "classic"]) {
    await page.close();
    await shop.stop();
    shop.write("deck.yaml", `template: ${frame}\n${deck}`);
    page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(await shop.serve());
    await openDesign(page);
    await page.waitForTimeout(1000);
    report(`A step of dragging the name, in ${frame}`, await dragDown(page, await onScreen(page, [20, 8.5])), 33);
    const handle = await middleOf(page.locator('[data-resizes="1 1"]'));
    report(`A step of resizing its box, in ${frame}`, await dragDown(page, handle), 33);
  }

  shop.write("deck.yaml", head + Array.from({ length: MOST_CARDS }, (_, at) => card(at)).join(""));
  const jumps = [];
  for (let run = 0; run < STARTS; run++) {
    await page.close();
    await shop.stop();
    page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    await page.goto(await shop.serve());
    await tile(page, "Card 1").focus();
    await page.evaluate(timeJump, `Card ${MOST_CARDS}`);
    await page.keyboard.press("End");
    jumps.push(await page.evaluate(() => window.jumped));
  }
  report("From End to the last of 10,000 cards", jumps, 1000);
} finally {
  await browser.close();
  await shop.remove();
}
