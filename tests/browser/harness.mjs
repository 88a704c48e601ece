// Starts the binary and Chromium, for the browser tests and the benchmark.
//
// With STUDIO=web, the same tests drive the web page in place of `serve`. With BROWSER=firefox, they use that.

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";
import { FileHost, failEngine, prepare, storeIn } from "./hosting.mjs";
import { lag } from "./lag.mjs";

export const isWeb = process.env.STUDIO === "web";

/** The program that `variable` names, or else the first of `names` on PATH. @param {string} variable @param {string[]} names */
function program(variable, names) {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const found =
    process.env[variable] ??
    names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  assert(found, `there is no ${names[0]} on PATH; name one in ${variable}`);
  return found;
}

export async function launch() {
  if (process.env.BROWSER === "firefox") {
    // This channel drives an ordinary Firefox, over WebDriver BiDi. The newest Playwright sends a command that Firefox
    // ESR lacks, so an older one is kept for this.
    const { firefox } = await import("playwright-for-firefox");
    return firefox.launch({ channel: "moz-firefox", executablePath: program("FIREFOX", ["firefox-esr", "firefox"]) });
  }
  const executablePath = program("CHROMIUM", ["chromium", "chromium-browser", "google-chrome", "chrome.exe"]);
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A scratch folder in which the binary runs. */
export class Workshop {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "coverstock-"));
  options = {
    cwd: this.folder,
    env: { ...process.env, HOME: this.folder, LC_ALL: "C", COVERSTOCK_CONFIG: this.path(".config") },
  };
  /** @type {import("node:child_process").ChildProcess | null} */
  server = null;
  /** The arguments that the studio was last started with, and its port. */
  serving = { args: [""], port: "0" };
  hasStopped = false;

  constructor(binary = process.env.COVERSTOCK ?? "target/debug/coverstock") {
    this.binary = path.resolve(binary);
  }

  /** @param {string} name */
  path(name) {
    return path.join(this.folder, name);
  }

  /** @param {string} name */
  read(name) {
    return fs.readFileSync(this.path(name), "utf8");
  }

  /** @param {string} name @param {string | Buffer} contents */
  write(name, contents) {
    fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
    fs.writeFileSync(this.path(name), contents);
  }

  /** Gives what the command prints, and throws if it fails. @param {string[]} args */
  run(...args) {
    return execFileSync(this.binary, args, { ...this.options, encoding: "utf8", stdio: "pipe" });
  }

  /** Gives the studio's address. @param {string[]} args @returns {Promise<string>} */
  serve(...args) {
    return this.serveOn("0", args);
  }

  /** Starts the studio again at the same address, after stopping it if it is running. */
  async restart() {
    await this.stop();
    await this.serveOn(this.serving.port, this.serving.args);
  }

  /** @param {string} port @param {string[]} args @returns {Promise<string>} */
  async serveOn(port, args) {
    const server = spawn(this.binary, ["serve", "--port", port, ...args], {
      ...this.options,
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.server = server;
    for await (const line of createInterface(server.stdout)) {
      this.serving = { args, port: new URL(line).port };
      return line;
    }
    throw new Error("the studio did not start");
  }

  async stop() {
    this.hasStopped = true;
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = null;
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
  }
}

/** A scratch folder whose files the web page works on. */
class WebWorkshop extends Workshop {
  host = new FileHost();

  /** @param {import("playwright-core").BrowserContext} context */
  constructor(context) {
    super();
    this.context = context;
    storeIn(this.host, this.folder);
  }

  /** Opens the deck that `serve` would. @param {string} [deck] */
  async serve(deck = ".") {
    const own = [path.join(deck, "deck.yaml"), ...(deck === "." ? [] : [deck])].find((file) =>
      fs.existsSync(this.path(file)),
    );
    const builtIn = deck === "." ? "" : `<built in>/decks/${deck}/deck.yaml`;
    await this.context.addInitScript(prepare, own ? `/decks/${own}` : builtIn);
    return this.host.start();
  }

  /** The page starts another engine by itself. */
  async restart() {
    for (const page of this.context.pages()) await page.evaluate(failEngine);
  }

  stop() {
    return this.host.stop();
  }
}

/** Fails `story` if anything reaches the console or leaves for another address than `url`. */
export async function watched(context, url, isExpected, story) {
  /** @type {string[]} */
  const faults = [];
  if (process.env.LAG) await context.addInitScript(lag, Number(process.env.LAG));
  context.on("console", (message) => {
    if (["error", "warning"].includes(message.type()) && !isExpected(message.text())) faults.push(message.text());
  });
  context.on("weberror", (error) => faults.push(String(error.error().stack)));
  context.on("request", (request) => {
    const isOwn = request.url().includes(new URL(url).origin) || /^(data|file):/.test(request.url());
    if (!isOwn) faults.push(request.url());
  });
  // Firefox remarks on an old kerning table in Open Sans, and uses the font.
  const ours = () => faults.filter((fault) => !/^downloadable font: (kern|Table discarded)/.test(fault));
  await story().finally(() => assert.deepEqual(ours(), []));
}

/**
 * Runs `story` on a page of the studio, and fails it if anything reaches the console or leaves for another address.
 * @param {Browser} browser
 * @param {{files?: Record<string, string>, args?: string[], context?: BrowserContextOptions, starter?: string}} setting
 * @param {(page: Page, shop: Workshop) => Promise<void>} story
 */
export async function inStudio(browser, { files = {}, args = [], context: options, starter }, story) {
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  const shop = isWeb ? new WebWorkshop(context) : new Workshop();
  try {
    if (starter) shop.run("new", ".", "--starter", starter);
    Object.entries(files).forEach(([name, text]) => shop.write(name, text));
    const url = await shop.serve(...args);
    const page = await context.newPage();
    // A browser logs each request that a stopped studio does not answer, and each picture that a new one has not made.
    const isExpected = (/** @type {string} */ text) => shop.hasStopped && text.startsWith("Failed to load resource");
    await watched(context, url, isExpected, async () => {
      await page.goto(url);
      await story(page, shop);
    });
  } finally {
    await context.close();
    await shop.remove();
  }
}

/** @param {Page | import("playwright-core").Locator} within @param {string} name */
export function press(within, name) {
  return within.getByRole("button", { name, exact: true }).click();
}

/** Answers the question that is being asked. @param {Page} page @param {string} name */
export function answer(page, name) {
  return press(page.getByRole("dialog"), name);
}

/** A card in the gallery. @param {Page} page @param {string} name */
export function tile(page, name) {
  return page.locator(".tile", { has: page.getByText(name, { exact: true }) });
}

/** Waits until an image has its picture. @param {import("playwright-core").Locator} image */
export function drawn(image) {
  return image.evaluate(async (/** @type {HTMLImageElement} */ element) => {
    while (!element.src) await new Promise(requestAnimationFrame);
    await element.decode();
  });
}

/**
 * The driver hears of no download in Firefox, so this takes the file as the page offers it.
 * @param {Page} page
 * @param {() => Promise<void>} action
 */
async function offered(page, action) {
  await page.evaluate(() => {
    window.offeredFile = null;
    const create = URL.createObjectURL;
    URL.createObjectURL = (blob) => {
      URL.createObjectURL = create;
      const reader = new FileReader();
      reader.onload = () => (window.offeredFile = reader.result);
      reader.readAsDataURL(blob);
      return create(blob);
    };
    // Firefox would open a PDF in a tab, in front of the page.
    HTMLAnchorElement.prototype.click = () => {};
  });
  await action();
  const address = await (await page.waitForFunction(() => window.offeredFile)).jsonValue();
  const file = path.join(fs.mkdtempSync(path.join(os.tmpdir(), "coverstock-")), "download");
  fs.writeFileSync(file, address.split(",")[1], "base64");
  process.on("exit", () => fs.rmSync(path.dirname(file), { recursive: true }));
  return file;
}

/** Does `action`, and gives the path of what it downloads. @param {Page} page @param {() => Promise<void>} action */
export async function downloaded(page, action) {
  if (process.env.BROWSER === "firefox") return offered(page, action);
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return download.path();
}

/** Goes to a screen by its tab. @param {Page} page @param {string} name */
export function visit(page, name) {
  return page.getByRole("link", { name, exact: true }).click();
}

/** The control with just this label. @param {Page} page @param {string} label */
export function field(page, label) {
  return page.getByLabel(label, { exact: true });
}

/** Clicks a button twice before the page can have had an answer to the first. @param {Page} page @param {string} name */
export function pressTwice(page, name) {
  return page.getByRole("button", { name, exact: true }).evaluate((/** @type {HTMLElement} */ button) => {
    button.click();
    button.click();
  });
}

/** Draws through points that are shares of the drawing area. @param {Page} page @param {number[][]} points */
export async function stroke(page, ...points) {
  const box = await page.getByRole("img", { name: "Drawing area" }).boundingBox();
  assert(box);
  for (const [at, [x, y]] of points.entries()) {
    await page.mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 8 });
    if (at === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

/** Downloads the PDF, and gives its path. @param {Page} page */
export function pdf(page) {
  return downloaded(page, () => page.getByRole("link", { name: "Download PDF" }).click());
}

/** The words in a PDF, as poppler reads them. @param {string} file */
export function wordsIn(file) {
  return execFileSync("pdftotext", [file, "-"], { encoding: "utf8" });
}

export const DECK = `# Our game
name: Weather
fields:
  type: {one_of: [Thing, Action]}
  cost: {type: integer, max: 5}
cards:
  - name: Rain  # wet
    type: Action
    cost: 3
    text: Draw a card.
  - {name: Sun, type: Thing, cost: 2, count: 2}
  - {name: Fog, type: Thing, cost: 1}
`;
