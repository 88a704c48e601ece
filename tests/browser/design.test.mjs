// The Design screen, by pointer and by keyboard.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { after, test } from "node:test";
import { clickCard, drag, holds, layer, onScreen, openDesign, saving, setTo } from "./easel.mjs";
import { DECK, answer, field, inStudio, launch, press, wordsIn } from "./harness.mjs";

const browser = await launch();
after(() => browser.close());

const CARD = `<svg xmlns="http://www.w3.org/2000/svg" width="63.5mm" height="88.9mm" viewBox="0 0 63.5 88.9">
  <!-- Mine. -->
  <rect data-name="Ground" x="-3" y="-3" width="69.5" height="94.9" fill="#fff"/>
  <rect data-name="Badge" x='10' y='40' width='12' height='8' fill='tan'/>
  <text data-box="8 8 40 9" font-size="5">{{ name }}</text>
</svg>
`;
const own = { files: { "deck.yaml": `template: card.svg\n${DECK}`, "card.svg": CARD } };
const HALVES = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 10"><rect width="20" height="10" fill="red"/><rect x="20" width="20" height="10" fill="blue"/></svg>`;

const addFont = (page) => page.getByRole("combobox", { name: "Font" }).selectOption("/add");

async function choose(page, action, name, buffer) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), action()]);
  await chooser.setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(buffer) });
}

test("a layer is moved, resized and turned by the pointer, and undone to the byte", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    // Its left edge comes near the text's, and its top is on the grid.
    await saving(page, () => drag(page, [16, 44], [14.3, 64]));
    assert.equal(shop.read("card.svg"), CARD.replace("x='10' y='40'", "x='8' y='60'"));
    await saving(page, () => drag(page, [20, 68], [26, 74]));
    await holds(shop, "card.svg", "x='8' y='60' width='18' height='14' fill='tan'/>");
    await saving(page, () => drag(page, page.locator("[data-turns]"), [45, 67.4]));
    await holds(shop, "card.svg", `fill='tan' transform="rotate(90 17 67)"/>`);

    const turned = shop.read("card.svg");
    await drag(page, [17, 67], [40, 30], { release: false });
    const slid = await page.locator(".bands .moves").boundingBox();
    const [left, top] = await onScreen(page, [20, -40]);
    assert(Math.hypot(slid.x - left, slid.y - top) < 10, "the layer's picture follows the pointer");
    await page.keyboard.press("Escape");
    await page.mouse.up();
    await page.locator(".bands img").first().waitFor({ state: "detached" });
    await page.waitForFunction(() => {
      const pen = new OffscreenCanvas(695, 949).getContext("2d");
      pen.drawImage(document.querySelector(".board .face > img"), 0, 0, 695, 949);
      // The tan badge is back at 17 and 67 mm, and the picture starts 3 mm before the card.
      return pen.getImageData(200, 700, 1, 1).data.join() === "210,180,140,255";
    });
    assert.equal(shop.read("card.svg"), turned);

    for (let step = 0; step < 3; step++) await saving(page, () => page.keyboard.press("Control+z"));
    assert.equal(shop.read("card.svg"), CARD);
  }));

test("the keyboard alone selects, moves, reorders, groups, copies and deletes", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    const keys = async (...all) => {
      for (const key of all) await page.keyboard.press(key);
    };
    await page.getByRole("tree").focus();
    await keys("ArrowDown", "ArrowDown");
    await page.getByRole("application", { name: "The card" }).focus();
    // None of these waits for the one before.
    await keys("ArrowRight", "ArrowRight", "Shift+ArrowDown", "Alt+ArrowUp", "]");
    await holds(shop, "card.svg", /<\/text>\n {2}<rect data-name="Badge" x='11' y='44.9'/);
    await keys("Control+d", "ArrowLeft", "Control+g");
    await holds(shop, "card.svg", /x='11'.*\n {2}<g>\n {4}<rect data-name="Badge" x='10.5'/);
    await keys("Delete", "Delete");
    await holds(shop, "card.svg", /x='11'.*\n<\/svg>/);
    await page.getByRole("treeitem").nth(3).waitFor({ state: "detached" });
    await page.getByRole("tree").focus();
    await keys("Home", "ArrowDown", "Enter");
    await page.keyboard.type("The {{ name }}");
    await saving(page, () => keys("Tab"));
    assert.equal(shop.read("card.svg").match(/<rect/g).length, 2);
    await holds(shop, "card.svg", ">The {{ name }}</text>");
  }));

test("layers are dragged in their list, lined up, locked and hidden", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    await drag(page, [58, 60], [4, 4]);
    await saving(page, () => press(page, "Line up on the right"));
    await holds(shop, "card.svg", "x='36' y='40'");
    await saving(page, () => drag(page, layer(page, "Name"), page.locator("[role=treeitem]:last-child .name")));
    await holds(shop, "card.svg", /<text[^]*Badge/);
    await layer(page, "Badge").click();
    await saving(page, () => press(page, "Lock Badge"));
    await clickCard(page, [42, 44]);
    assert.equal(await layer(page, "Ground").getAttribute("aria-selected"), "true");
    await layer(page, "Name").hover();
    await saving(page, () => press(page, "Hide Name"));
    await holds(shop, "card.svg", `font-size="5" display="none">`);
  }));

test("a value that is being typed goes to its own layer when another is clicked", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    await clickCard(page, [16, 44]);
    await field(page, "Colour").fill("c33");
    await saving(page, () => clickCard(page, [20, 12]));
    assert.equal(shop.read("card.svg"), CARD.replace("tan", "#c33"));
    await page.reload();
    assert.equal(await layer(page, "Name").getAttribute("aria-selected"), "true");
  }));

test("words that the studio did not hear stay in their box until they are saved", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    await layer(page, "Name").click();
    await shop.stop();
    await field(page, "Words").fill("Hard won");
    await page.keyboard.press("Tab");
    await answer(page, "OK");
    await shop.restart();
    await page.getByText("The studio has stopped").waitFor({ state: "hidden" });
    await saving(page, () => press(page, "Save again"));
    assert.equal(shop.read("card.svg"), CARD.replace("{{ name }}", "Hard won"));
  }));

test("a drag over another program's change saves nothing, and says so", () =>
  inStudio(browser, own, async (page, shop) => {
    await openDesign(page);
    await drag(page, [16, 44], [30, 60], { release: false });
    const theirs = CARD.replace("<!-- Mine. -->", `<circle r="1"/>`);
    await saving(page, async () => shop.write("card.svg", theirs));
    await page.mouse.up();
    await page.getByRole("dialog").getByText("The design has changed since this was shown").waitFor();
    await answer(page, "OK");
    assert.equal(shop.read("card.svg"), theirs);
    assert.equal(await page.locator("[aria-selected=true]").getAttribute("aria-label"), "Badge");
  }));

test("menus write conditions and colours, and the strip shows the card that does not fit", () =>
  inStudio(browser, own, async (page, shop) => {
    shop.write("deck.yaml", `${shop.read("deck.yaml")}  - {name: A Very Long Spell Of Weather, type: Thing}\n`);
    await openDesign(page);
    await clickCard(page, [16, 44]);
    await setTo(page, "Colour by", "Type");
    await setTo(page, "Thing", "#00ff00");
    await holds(shop, "card.svg", `data-set-fill="{'Action': '#c4432b', 'Thing': '#00ff00'}[type | string]"`);
    await setTo(page, "Show only when", "Cost");
    await setTo(page, "Test", "is less than");
    await setTo(page, "Value", "2");
    await holds(shop, "card.svg", `data-if="cost &lt; 2"`);
    shop.run("check", "--strict");
    await field(page, "Card to show").selectOption({ label: "Fog" });
    await page.waitForFunction(() =>
      /#0(0f)?f0(0)?"/.test(atob(document.querySelector(".board .face > img").src.split(",")[1])),
    );

    await layer(page, "Name").click();
    await setTo(page, "Width", 14);
    await setTo(page, "Height", 4);
    const worst = page.getByRole("group", { name: "Other cards" }).getByRole("button").first();
    await worst.getByText("Will not print").click();
    await page.getByRole("region", { name: "Settings" }).getByText("does not fit").waitFor();
    assert.match(await worst.getAttribute("aria-label"), /^A Very Long/);
  }));

test("a built-in frame is copied by its first change, and keeps its size and its back", () =>
  inStudio(browser, { files: { "deck.yaml": `template: landscape\n${DECK}` } }, async (page, shop) => {
    const before = shop.read("deck.yaml");
    const pages = () => {
      shop.run("build", "--layout", "single", "-o", "out.pdf");
      return execFileSync("pdftoppm", ["-r", "40", "-l", "2", shop.path("out.pdf")]);
    };
    const printed = pages();
    await openDesign(page);
    await page.getByRole("treeitem").first().click();
    await setTo(page, "Layer name", "All of it");
    assert.match(shop.read("deck.yaml"), /template: landscape\.svg/);
    assert(pages().equals(printed));

    await layer(page, "All of it").click();
    await saving(page, () => page.getByRole("banner").getByRole("button", { name: "Undo" }).click());
    assert.equal(shop.read("deck.yaml"), before);
    assert(!fs.existsSync(shop.path("landscape.svg")));
  }));

test("a front and a back are made from nothing, with every kind of layer", () =>
  inStudio(browser, { files: { "deck.yaml": DECK } }, async (page, shop) => {
    await openDesign(page);
    await press(page, "New design");
    await saving(page, () => answer(page, "An empty card"));
    await saving(page, () => drag(page, page.getByRole("button", { name: "Add the field Name" }), [30, 9]));
    await setTo(page, "Size", 14);
    await setTo(page, "Outline", "white");
    await setTo(page, "Shadow", "Sharp");
    const font = fs.readFileSync("templates/fonts/OswaldCard-Bold.ttf");
    await saving(page, () => choose(page, () => addFont(page), "My Font.ttf", font));
    assert(fs.readFileSync(shop.path("fonts/my-font.ttf")).equals(font));
    await saving(page, () => press(page, "Add pips"));
    await setTo(page, "Top", 16);
    await saving(page, () => press(page, "Add QR code"));
    await setTo(page, "Top", 22);
    await saving(page, () => press(page, "Add stack"));
    await saving(page, () => press(page, "Add the field Type"));
    await press(page, "Add icon");
    await saving(page, () => answer(page, "Crown"));
    await setTo(page, "Left", 5);
    await press(page, "Add shape");
    await saving(page, () => answer(page, "Star"));
    await setTo(page, "Left", 44);
    await saving(page, () => choose(page, () => press(page, "Add picture"), "Logo.svg", HALVES));
    await setTo(page, "Width", 8);
    assert.equal(shop.read("art/logo.svg"), HALVES);

    await saving(page, () => press(page, "Back"));
    await press(page, "New design");
    await saving(page, () => answer(page, "An empty card"));
    await saving(page, () => press(page, "Add text"));
    await setTo(page, "Words", "Weather & <more>");

    shop.run("check", "--strict");
    shop.run("build", "--layout", "single", "-o", "out.pdf");
    const words = wordsIn(shop.path("out.pdf"));
    for (const wanted of ["Rain", "Draw a card.", "Action", "Weather & <more>"]) assert(words.includes(wanted), words);
    execFileSync("pdftoppm", ["-r", "200", "-l", "1", "-singlefile", "-png", shop.path("out.pdf"), shop.path("one")]);
    assert.equal(String(execFileSync("zbarimg", ["-q", "--raw", "--nodbus", shop.path("one.png")])).trim(), "Rain");
    const inInkscape = execFileSync("inkscape", ["--query-all", shop.path("front.svg")], {
      ...shop.options,
      stdio: "pipe",
    });
    assert.match(String(inInkscape), /^text\d+,/m);
  }));

test("a design starts from the user's own SVG or picture, and a file that is neither is refused", () =>
  inStudio(browser, { files: { "deck.yaml": DECK } }, async (page, shop) => {
    const startFrom = async (name, contents) => {
      await press(page, "New design");
      await choose(page, () => answer(page, "Your SVG or picture"), name, contents);
    };
    await openDesign(page);
    await startFrom("Broken.svg", "<svg><g></svg>");
    await page.getByRole("dialog").getByText("Cannot read this SVG").waitFor();
    await answer(page, "OK");
    assert.equal(shop.read("deck.yaml"), DECK);
    await saving(page, () => startFrom("../My Frame.svg", CARD));
    assert.equal(shop.read("my-frame.svg"), CARD);
    await holds(shop, "deck.yaml", "template: my-frame.svg");

    await layer(page, "Name").click();
    await choose(page, () => addFont(page), "fake.ttf", "no font");
    await page.getByRole("dialog").getByText("is not a font that can be read").waitFor();
    await answer(page, "OK");

    const png = await page.screenshot({ clip: { x: 0, y: 0, width: 500, height: 700 } });
    await saving(page, () => startFrom("Frame.png", png));
    await holds(shop, "front.svg", `x="0" y="0" width="63.5" height="88.9" href="art/frame.png"`);
  }));

test("one card's picture is panned and zoomed, and no other card changes", () => {
  const deck = "template: card.svg\ncards:\n  - {name: A, art: a.svg}\n  - {name: B, art: a.svg}\n";
  const window = `<image x="10" y="20" width="40" height="20" data-set-href="art" data-fit="cover"/>\n</svg>`;
  const files = { "deck.yaml": deck, "card.svg": CARD.replace("</svg>", window), "a.svg": HALVES };
  const tablet = { viewport: { width: 820, height: 1100 } };
  return inStudio(browser, { files, context: tablet }, async (page, shop) => {
    await openDesign(page);
    assert(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));
    await page.mouse.dblclick(...(await onScreen(page, [30, 30])));
    await drag(page, [20, 30], [55, 30]);
    await holds(shop, "deck.yaml", /\{name: A, art: a.svg, focus: "?25% 50% 1x"?\}\n {2}- \{name: B, art: a.svg\}/);
    await field(page, "Zoom").fill("2");
    await holds(shop, "deck.yaml", "25% 50% 2x");
    await press(page, "Reset");
    await holds(shop, "deck.yaml", deck);
    shop.run("check", "--strict");
  });
});

test("a layer stays where it is when it is dragged into a group that an expression scales", () => {
  const group = `  <g data-name="Frame" data-set-transform="'scale(' ~ (card_width / 31.75) ~ ')'">
    <rect data-name="Dot" x="20" y="30" width="2" height="2"/>
  </g>\n</svg>`;
  const files = { ...own.files, "card.svg": CARD.replace("</svg>", group) };
  return inStudio(browser, { files }, async (page, shop) => {
    await openDesign(page);
    await layer(page, "Frame").click();
    await page.getByRole("tree").press("ArrowRight");
    await saving(page, () => drag(page, layer(page, "Badge"), layer(page, "Dot").locator(".name")));
    await holds(shop, "card.svg", /<g [^]*"Badge"[^>]*transform="scale\(0.5\)"[^]*<\/g>/);
  });
});

test("a layer that shows only for one value does so whatever type its field has", () => {
  const cards = "cards: [{name: A, cost: 2, rare: true, price: 1.5}, {name: B, cost: 3, rare: false, price: 2.5}]";
  const types = "fields: {cost: integer, rare: boolean, price: number}";
  const files = {
    "card.svg": CARD.replace("{{ name }}", "Shown {{ name }}"),
    "deck.yaml": `template: card.svg\n${types}\n${cards}`,
  };
  return inStudio(browser, { files }, async (page, shop) => {
    await openDesign(page);
    await clickCard(page, [12, 11]);
    for (const name of ["Cost", "Rare", "Price"]) {
      await setTo(page, "Show only when", name);
      await setTo(page, "Test", "is");
      assert.equal(await field(page, "Show only when").inputValue(), name.toLowerCase());
      shop.run("build", "-o", "a.pdf");
      assert.deepEqual(wordsIn(shop.path("a.pdf")).match(/Shown \w/g), ["Shown A"], name);
    }
  });
});

test("words that are being typed outlast another program's save, and replace its words only if asked", () =>
  inStudio(browser, own, async (page, shop) => {
    const saveElsewhere = (from, to) =>
      saving(page, () => shop.write("card.svg", shop.read("card.svg").replace(from, to)));
    await openDesign(page);
    await clickCard(page, [12, 11]);
    await field(page, "Words").fill("Mine");
    await saveElsewhere("<!-- Mine. -->", '<circle r="1"/>');
    await saving(page, () => page.keyboard.press("Tab"));
    await holds(shop, "card.svg", /<circle[^]*>Mine<\/text>/);

    await field(page, "Words").fill("Mine again");
    await saveElsewhere(">Mine<", ">Theirs<");
    await page.keyboard.press("Tab");
    await answer(page, "Keep the file’s");
    assert.equal(await field(page, "Words").inputValue(), "Theirs");

    await field(page, "Words").pressSequentially("x");
    await page.keyboard.press("Backspace");
    await clickCard(page, [16, 44]);
    await page.keyboard.press("Escape");
    assert.equal(await page.getByRole("dialog").count(), 0);

    await clickCard(page, [12, 11]);
    await field(page, "Words").fill("Too late");
    await saveElsewhere(/<text[^]*text>/, "");
    assert.equal(await field(page, "What you typed").inputValue(), "Too late");
  }));

test("a click on a card's picture picks it, and words that a stack lays out are not grouped", () => {
  const deck = "template: classic\ncards: [{name: Fox, art: a.svg, text: Run far and then run further than that.}]";
  return inStudio(browser, { files: { "deck.yaml": deck, "a.svg": HALVES } }, async (page, shop) => {
    const picked = page.getByRole("treeitem", { selected: true });
    await openDesign(page);
    await clickCard(page, [31.75, 32]);
    assert.match(await picked.getAttribute("aria-label"), /Picture|Art/);
    await clickCard(page, [31.75, 72]);
    await page.keyboard.press("Control+g");
    await page.getByText("A stack lays this out").waitFor();
    assert.equal(shop.read("deck.yaml"), deck);
  });
});

test("two stats are added side by side", () => {
  const files = { ...own.files, "deck.yaml": "template: card.svg\ncards: [{name: A, attack: 1, health: 2}]" };
  return inStudio(browser, { files }, async (page, shop) => {
    await openDesign(page);
    for (const name of ["Attack", "Health"]) await saving(page, () => press(page, `Add the field ${name}`));
    await holds(shop, "card.svg", /data-box="50 75.4 9 9"[^]*data-box="40 75.4 9 9"/);
  });
});
