// Starts the binary and Chromium, for the browser tests and the benchmark.

/** @import {Browser, BrowserContextOptions, Page} from "playwright-core" */
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { chromium } from "playwright-core";

/** The browser that CHROMIUM names, or else the one on PATH. */
export function launch() {
  const folders = (process.env.PATH ?? "").split(path.delimiter);
  const names = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
  const executablePath = process.env.CHROMIUM
    ?? names.flatMap((name) => folders.map((folder) => path.join(folder, name))).find(fs.existsSync);
  assert(executablePath, "there is no chromium on PATH; name one in CHROMIUM");
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}

/** A scratch folder in which the binary runs. */
export class Workshop {
  folder = fs.mkdtempSync(path.join(os.tmpdir(), "coverstock-"));
  options = { cwd: this.folder, env: { ...process.env, LC_ALL: "C", COVERSTOCK_CONFIG: this.path(".config") } };
  /** @type {import("node:child_process").ChildProcess | null} */
  server = null;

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
  async serve(...args) {
    const server = spawn(this.binary, ["serve", "--port", "0", ...args], { ...this.options, stdio: ["ignore", "pipe", "inherit"] });
    this.server = server;
    for await (const line of createInterface(server.stdout)) return line;
    throw new Error("the studio did not start");
  }

  async stop() {
    if (this.server?.kill()) await once(this.server, "exit");
    this.server = null;
  }

  async remove() {
    await this.stop();
    fs.rmSync(this.folder, { recursive: true });
  }
}

/**
 * Runs `story` on a page of the studio, and fails it if anything reaches the console or leaves for another address.
 * @param {Browser} browser
 * @param {{files?: Record<string, string>, args?: string[], context?: BrowserContextOptions}} setting
 * @param {(page: Page, shop: Workshop) => Promise<void>} story
 */
export async function inStudio(browser, { files = {}, args = [], context: options }, story) {
  const shop = new Workshop();
  const context = await browser.newContext({ viewport: { width: 1360, height: 860 }, ...options });
  try {
    Object.entries(files).forEach(([name, text]) => shop.write(name, text));
    const [url, page] = [await shop.serve(...args), await context.newPage()];
    /** @type {string[]} */
    const faults = [];
    page.on("console", (message) => ["error", "warning"].includes(message.type()) && faults.push(message.text()));
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("request", (request) => request.url().includes(url) || request.url().startsWith("data:") || faults.push(request.url()));
    await page.goto(url);
    await story(page, shop).finally(() => assert.deepEqual(faults, []));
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

/** Does `action`, and gives the path of what it downloads. @param {Page} page @param {() => Promise<void>} action */
export async function downloaded(page, action) {
  const [download] = await Promise.all([page.waitForEvent("download"), action()]);
  return download.path();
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
