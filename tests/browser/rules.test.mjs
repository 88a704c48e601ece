// Rules made from menus, and the verdicts that they give.

import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";
import { DECK, answer, field, inStudio, launch, press, pressTwice, visit } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

const cookbook = (name) => fs.readFileSync(`docs/examples/cookbook/${name}`, "utf8");
const form = (page) => page.getByRole("form");
const verdict = (page, list, words) =>
  page.getByRole("listitem", { name: list, exact: true }).getByText(words, { exact: true }).waitFor();
const open = (page, name) => page.locator(`.sentence[value="${name}"]`).click();

/** Sets the control with this label, within the phrase of that name if there is one. */
async function put(page, phrase, label, value) {
  const within = phrase ? form(page).getByRole("group", { name: phrase, exact: true }) : form(page);
  const control = within.getByLabel(label, { exact: true });
  if (await control.evaluate((element) => element.matches("select"))) await control.selectOption(value);
  else await control.fill(value);
}

async function save(page) {
  await press(form(page), "Save");
  await form(page).waitFor({ state: "detached" });
}

const most = (number) => ["The most", "Number", String(number)];
const least = (number) => ["The least", "Number", String(number)];
const which = (label, value) => ["Which cards", label, value];
const cards = (...names) => names.map((name) => which("Add to the list", name));

/** Each recipe of the cookbook: what it builds on, and for each of its rules where to start and which blanks to set. */
const RECIPES = {
  sideboard: ["", ["Deck size", least(6)], ["A sideboard", most(2)]],
  across: ["sideboard", ["Copies"]],
  printings: ["", ["Copies"]],
  singleton: ["", ["Singleton"]],
  basics: [
    "",
    [
      "Unlimited basics",
      which("Field", "traits"),
      which("Value", "Basic"),
      ["The most", "Kind of number", "own-or"],
      ["The most", "Field", "limit"],
    ],
  ],
  tournament: ["basics", ["Banned", ...cards("Mutiny")], ["Restricted", ...cards("Broadside", "Fog Bank")]],
  "pick-one": ["", ["Pick one", ...cards("Broadside", "Fog Bank", "Mutiny")]],
  points: ["", ["Points", most(6)]],
  captain: ["", ["A leader"], ["The leader sets the size"]],
  colours: ["captain", ["The leader sets the colours"]],
  budget: ["captain", ["The leader sets a budget"]],
  kind: ["", ["Cards of a kind", which("Value", "Crew")]],
  factions: ["", ["Factions"]],
  ratio: ["", ["A share of the deck", which("Value", "Supply")]],
  lifted: [
    "",
    [
      "A lifted limit",
      ["The most", "Field", "traits"],
      ["The most", "Value", "Vermin"],
      ["The most", "Card", "Rat Queen"],
    ],
  ],
  oath: [
    "",
    [
      "One card sets a condition",
      ["Requirement", "Field", "cost"],
      ["Requirement", "Comparison", "at-least"],
      ["Requirement", "Number", "2"],
      ["Only when", "Card", "Kraken Call"],
      "Only some cards",
      which("Value", "Crew"),
    ],
  ],
};

test("every recipe of the cookbook is made from menus, and gives the cookbook's verdicts", () => {
  const files = { "deck.yaml": cookbook("deck.yaml").split("formats:")[0], "cards.csv": cookbook("cards.csv") };
  const lists = fs.readdirSync("docs/examples/cookbook/decklists");
  assert.deepEqual(
    Object.keys(RECIPES).sort(),
    [...new Set(lists.map((list) => list.replace(/-\w+\.txt/, "")))].sort(),
  );
  for (const list of lists) files[`decklists/${list}`] = cookbook(`decklists/${list}`);
  return inStudio(browser, { files }, async (page) => {
    await visit(page, "Rules");
    for (const [name, [base, ...rules]] of Object.entries(RECIPES)) {
      await press(page, "Add a format");
      await field(page, "Name").fill(name);
      if (base) await field(page, "It builds on").selectOption(base);
      await answer(page, "Add");
      await page.getByText(`Added the format ${name}.`).waitFor();
      for (const [recipe, ...steps] of rules) {
        await press(page, "Add a rule");
        await answer(page, recipe);
        for (const step of steps) await (Array.isArray(step) ? put(page, ...step) : press(page, step));
        await save(page);
      }
      await verdict(page, `${name}-legal`, "Legal");
      await verdict(page, `${name}-illegal`, "Not legal");
    }
  });
});

const RULED = `# Ours
cards:
  - {name: 'The "Imp"', type: Unit, cost: 1}
  - {name: Ogre, type: Unit, cost: 5}
  - {name: Bolt, type: Spell, cost: 2}
formats:
  standard:
    zones: {main: {}, sideboard: {}}
    rules:
      - {name: Size, min: 2}
      - {name: Copies, per: name, max: 3}  # as in most games
      - {name: Odd, require: cost is odd or type == "Spell"}
`;
const ruled = { files: { "deck.yaml": RULED, "decklists/mine.txt": '3 The "Imp"\n\nSideboard:\n1 Bolt\n' } };

test("by keyboard alone, a rule is changed with its verdict in sight, saved and undone", () =>
  inStudio(browser, { ...ruled, context: { viewport: { width: 820, height: 1100 } } }, async (page, shop) => {
    await visit(page, "Rules");
    await page.getByRole("button", { name: "At most 3 copies of each name in main." }).focus();
    await page.keyboard.press("Enter");
    await page.keyboard.press("Tab");
    await page.keyboard.type("2");
    await verdict(page, "mine", "was legal");
    assert.equal(shop.read("deck.yaml"), RULED);
    await page.keyboard.press("Enter");
    await page.getByText("Changed the rule Copies.").waitFor();
    assert.equal(shop.read("deck.yaml"), RULED.replace("max: 3", "max: 2"));
    assert.match(await page.locator(":focus").innerText(), /At most 2 copies/);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.keyboard.press("Control+z");
    await page.getByText("Undid the change to the rule Copies.").waitFor();
    await verdict(page, "mine", "Legal");
    assert.equal(shop.read("deck.yaml"), RULED);
  }));

test("an expression shows its problem in place, outlasts a reload and a restart, and can become menus", () =>
  inStudio(browser, ruled, async (page, shop) => {
    page.on("dialog", (dialog) => dialog.accept());
    await visit(page, "Rules");
    await open(page, "Odd");
    await put(page, "Requirement", "Expression", "cots < 2");
    await form(page).locator(".in-place").getByText("Did you mean cost?").waitFor();
    await press(form(page), "Save");
    await page.reload();
    assert.equal(await field(page, "Expression").inputValue(), "cots < 2");
    await shop.stop();
    await page.getByText("The studio has stopped").waitFor();
    await field(page, "Expression").fill("cost < 2");
    await shop.restart();
    await press(page, "Show as menus");
    assert.equal(await field(page, "Comparison").inputValue(), "below");
    assert.equal(shop.read("deck.yaml"), RULED);
    await save(page);
    assert.equal(shop.read("deck.yaml"), RULED.replace('cost is odd or type == "Spell"', "cost < 2"));
  }));

test("a rule that another program changes is not replaced unasked, nor removed in another's place", () =>
  inStudio(browser, ruled, async (page, shop) => {
    await visit(page, "Rules");
    await open(page, "Copies");
    await put(page, ...most(4));
    const reread = page.waitForResponse((reply) => reply.url().endsWith("/formats") && reply.ok());
    shop.write("deck.yaml", RULED.replace("max: 3", "max: 9"));
    await reread;
    await page.getByText("This has been changed or removed elsewhere").waitFor();
    await press(page, "Save mine in its place");
    await page.getByText("Changed the rule Copies.").waitFor();
    assert.equal(shop.read("deck.yaml"), RULED.replace("max: 3", "max: 4"));

    await page.route("**/revision", () => {});
    await page.waitForRequest("**/revision");
    const theirs = RULED.replace("rules:\n", "rules:\n      - {name: New, max: 60}\n");
    shop.write("deck.yaml", theirs);
    await press(page, "Remove Size");
    await page.getByText("The deck has changed since this was shown").waitFor();
    assert.equal(shop.read("deck.yaml"), theirs);
  }));

test("a ban holds in every zone, and can be switched off in a format that builds on it", () =>
  inStudio(browser, ruled, async (page) => {
    await visit(page, "Rules");
    await press(page, "Add a rule");
    await answer(page, "Banned");
    await put(page, ...cards("Bolt")[0]);
    await save(page);
    await page.getByText("No cards in main and sideboard whose name is Bolt.").waitFor();
    await verdict(page, "mine", "Not legal");
    await press(page, "Add a format");
    await field(page, "Name").fill("casual");
    await field(page, "It builds on").selectOption("standard");
    await answer(page, "Add");
    await press(page, "Switch off Banned");
    await verdict(page, "mine", "Legal");
    await press(page, "Switch on Banned");
    await verdict(page, "mine", "Not legal");
  }));

test("a new sideboard is held to the bans but not to the deck's size, and removing it leaves the rules as they were", () => {
  const deck = RULED.replace("zones: {main: {}, sideboard: {}}", "zones: {main: {}}").replace(
    /name: Odd.*/,
    `name: Banned, where: name == "Bolt", max: 0}`,
  );
  return inStudio(browser, { files: { ...ruled.files, "deck.yaml": deck } }, async (page, shop) => {
    await visit(page, "Rules");
    await press(page, "Add a zone");
    await answer(page, "A sideboard");
    await page.getByText("Banned: 1 of Bolt").waitFor();
    assert.equal(await form(page).getByLabel("Size", { exact: true }).isChecked(), false);
    await save(page);
    assert.throws(() => shop.run("check", ".", "--decklist", "mine"), /Banned/);
    await press(page, "Remove sideboard");
    await page.getByText("Removed the zone sideboard, and 1 rule about it.").waitFor();
    assert.equal(shop.read("deck.yaml"), deck);
  });
});

test("a hurried user gets one rule, and the deck's own cards can be held to a format until it is removed", () =>
  inStudio(browser, { files: { "deck.yaml": DECK } }, async (page, shop) => {
    await visit(page, "Rules");
    await page.getByRole("button", { name: "Add a format" }).dblclick();
    await answer(page, "Add");
    await page.getByRole("button", { name: "Add a rule" }).dblclick();
    await page.getByRole("button", { name: "Deck size" }).dblclick();
    await put(page, ...least(5));
    await page.goBack();
    await page.goForward();
    await pressTwice(page, "Save");
    await page.getByText("At least 5 cards.").waitFor();
    assert.equal(shop.read("deck.yaml").match(/Deck size/g).length, 1);
    await page.getByLabel("Check the deck’s own cards too").check();
    await verdict(page, "The deck’s own cards", "Not legal");
    assert.throws(() => shop.run("check", "."), /Deck size: 4 cards/);
    await press(page, "Remove the format");
    await page.getByText("Do players build their own decks?").waitFor();
    shop.run("check", ".", "--strict");
  }));

test("switching a rule on, or taking back a change to an inherited zone, removes no rule", () => {
  const formats = `formats:
  base: {zones: {main: , captain: {where: cost > 1}}}
  cup:
    extends: base
    zones: {captain: {where: cost > 2}}
    rules:
      - {name: Top heavy, where: cost >= 4, max: 4, when: false}
      - {name: One captain, zone: captain, exactly: 1}
`;
  return inStudio(browser, { files: { "deck.yaml": DECK + formats } }, async (page, shop) => {
    await visit(page, "Rules");
    await field(page, "Format").selectOption("cup");
    await press(page, "Switch on Top heavy");
    await page.getByText("Switched on the rule Top heavy.").waitFor();
    await press(page, "Remove captain");
    await page.getByText("The zone captain is as in base again.").waitFor();
    assert.match(shop.read("deck.yaml"), /where: cost >= 4, max: 4\}\n.*One captain, zone: captain/);
  });
});

test("a format and a zone are renamed with the saved lists, but not past a list that is unsaved", () => {
  const deck = (format, zone) => `formats:
  open: {}
  ${format}:
    zones: {${zone}: {where: type == "Action"}, main: {}}
    rules: [{name: One, zone: ${zone}, exactly: 1}]
${DECK}`;
  const files = {
    "deck.yaml": deck("cup", "chief"),
    "decklists/a.txt": "# format: cup\nChief:\n1 Rain\nMain:\n1 Sun\n",
  };
  return inStudio(browser, { files }, async (page, shop) => {
    await visit(page, "Deck builder");
    await field(page, "Decklist").selectOption("a.txt");
    await page.getByRole("heading", { name: "2 cards" }).waitFor();
    await press(page, "Add Fog");
    await visit(page, "Rules");
    await page.locator(".ruling").getByLabel("Format", { exact: true }).selectOption("cup");
    await press(page, "Rename the format");
    await field(page.getByRole("dialog"), "Name").fill("league");
    await answer(page, "Rename");
    await page.getByText("would keep the old name").waitFor();
    await answer(page, "OK");
    await answer(page, "Cancel");
    await press(page.locator("header"), "Undo");
    await page.getByText("Undid adding Fog").waitFor();

    await press(page, "Rename the format");
    await field(page.getByRole("dialog"), "Name").fill("league");
    await answer(page, "Rename");
    await page.getByText("Renamed cup to league.").waitFor();
    await page
      .getByRole("list", { name: "Zones" })
      .getByRole("button", { name: /^Chief/ })
      .click();
    await field(page, "Name").fill("boss");
    await press(page, "Save");
    await page.getByText("Changed the zone boss.").waitFor();
    assert.equal(shop.read("deck.yaml"), deck("league", "boss"));
    assert.equal(shop.read("decklists/a.txt"), "# format: league\nBoss:\n1 Rain\nMain:\n1 Sun\n");
    await visit(page, "Deck builder");
    await page.getByRole("heading", { name: "Boss" }).waitFor();
    assert.equal(await field(page, "Format").inputValue(), "league");
  });
});
