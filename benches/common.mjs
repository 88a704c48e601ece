// The cards that the studio's benchmarks use, and how they give their figures.

const WORDS = "draw discard gain lose target player card thing each turn may until the a your opponent hand deck".split(
  " ",
);

/** The fields of a card. @param {number} at */
export function fieldsOf(at) {
  const words = Array.from({ length: 15 + (at % 31) }, (_, word) => WORDS[(at * 7 + word * word) % WORDS.length]);
  return {
    name: `Card ${at + 1}`,
    type: ["Thing", "Action", "Event"][at % 3],
    cost: at % 6,
    text: `${words.join(" ")}.`,
    flavour: `Number ${at + 1} of many.`,
    art: `art/${at % 20}.svg`,
  };
}

/** A card as an entry of a deck file. @param {number} at */
export function card(at) {
  const lines = Object.entries(fieldsOf(at)).map(([field, value]) => `${field}: ${value}\n`);
  return `  - ${lines.join("    ")}`;
}

/** @param {number} at */
export function picture(at) {
  const dots = Array.from(
    { length: 40 },
    (_, dot) =>
      `<circle cx="${(dot * 37 + at * 11) % 160}" cy="${(dot * 53) % 100}" r="${4 + (dot % 9)}" fill="hsl(${at * 18 + dot * 3},60%,55%)"/>`,
  );
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 160 100">${dots.join("")}</svg>`;
}

/** @param {number[]} times @param {number} share */
export const rank = (times, share) => [...times].sort((a, b) => a - b)[Math.ceil(times.length * share) - 1];

/** @param {string} what @param {number[]} times @param {number} [target] */
export function report(what, times, target) {
  const [median, slow] = [rank(times, 0.5), rank(times, 0.95)];
  const verdict = target ? `  target ${target}: ${median <= target ? "met" : "MISSED"}` : "";
  console.log(
    `${what.padEnd(50)} median ${median.toFixed(0).padStart(4)} ms, 95% ${slow.toFixed(0).padStart(4)} ms${verdict}`,
  );
  if (target && median > target) process.exitCode = 1;
}

/**
 * Runs in the page: starts to time the next event of a type, up to the end of the frame that shows a face's new picture.
 * @param {[string, string]} what The type, and a selector for the face.
 */
export function timeRedraw([type, face]) {
  window.redrawn = new Promise((resolve) => {
    let began = 0;
    addEventListener(type, ({ timeStamp }) => (began = timeStamp), { once: true });
    const watcher = new MutationObserver(() => {
      // The page may answer the event before the listener above hears it, but always within the same task.
      if (began === 0 && window.event?.type !== type) return;
      watcher.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(performance.now() - began)));
    });
    watcher.observe(document.querySelector(face), { childList: true, subtree: true, attributeFilter: ["style"] });
  });
}

/** @param {import("playwright-core").Page} page @param {string} field @param {string[]} keys */
export async function type(page, field, keys) {
  const times = [];
  await page.getByLabel(field, { exact: true }).press("End");
  for (const key of keys) {
    await page.waitForTimeout(80);
    // A space at the end of a text draws nothing new.
    if (key === " ") {
      await page.keyboard.press(key);
      continue;
    }
    await page.evaluate(timeRedraw, ["keydown", ".easel .face"]);
    await page.keyboard.press(key);
    times.push(await page.evaluate(() => window.redrawn));
  }
  return times;
}
