// Working the Design screen, for the tests and the benchmark. Places on the card are in millimetres.

import assert from "node:assert/strict";
import { field, visit } from "./harness.mjs";

const BLEED_MM = 3;

export async function openDesign(page) {
  await visit(page, "Design");
  await page.locator(".board .face > img[src]").waitFor();
}

/** Where a place on the card is on the screen. */
export async function onScreen(page, [x, y]) {
  const box = await page.locator(".board").boundingBox();
  const across = Number((await page.locator(".overlay").getAttribute("viewBox")).split(" ")[2]);
  return [box.x + ((x + BLEED_MM) * box.width) / across, box.y + ((y + BLEED_MM) * box.width) / across];
}

export async function clickCard(page, place) {
  await page.mouse.click(...(await onScreen(page, place)));
}

export async function middleOf(locator) {
  await locator.waitFor();
  const box = await locator.boundingBox();
  return [box.x + box.width / 2, box.y + box.height / 2];
}

/** Each end is a place on the card, or something on the page. */
export async function drag(page, from, to, { release = true } = {}) {
  const point = (end) => (Array.isArray(end) ? onScreen(page, end) : middleOf(end));
  await page.mouse.move(...(await point(from)));
  await page.mouse.down();
  await page.mouse.move(...(await point(to)), { steps: 4 });
  if (release) await page.mouse.up();
}

/** Does `action`, and waits until the change that it makes has been saved and drawn. */
export async function saving(page, action) {
  const before = await page.locator(".designer").getAttribute("data-version");
  await action();
  await page.locator(`.designer:not([data-version="${before}"])`).waitFor();
}

/** Types a value in the settings, or chooses it from a menu. */
export function setTo(page, label, value) {
  const control = field(page.getByRole("region", { name: "Settings" }), label).filter({ visible: true });
  return saving(page, async () => {
    if ((await control.evaluate((element) => element.tagName)) === "SELECT")
      await control.selectOption({ label: value });
    else await control.fill(String(value)).then(() => control.blur());
  });
}

export function layer(page, name) {
  return page.getByRole("treeitem", { name, exact: true });
}

/** Waits for a file to hold `wanted`. */
export async function holds(shop, file, wanted) {
  const read = () => {
    try {
      return shop.read(file);
    } catch {
      return "";
    }
  };
  const isThere = () => (typeof wanted === "string" ? read().includes(wanted) : wanted.test(read()));
  for (let tries = 0; tries < 400 && !isThere(); tries++) await new Promise((resolve) => setTimeout(resolve, 25));
  assert(isThere(), `${file} lacks ${wanted}:\n${read().slice(0, 3000)}`);
}
