// Puts the site together: `node web/assemble.mjs BOUND_ENGINE OUT`. scripts/web runs it.
//
// All but three small files go in a folder that is named after its contents, and keep the layout that they have in this
// repository, so that the scripts' imports hold as they are written.

import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";

/** @typedef {Map<string, Buffer | string>} Files Contents by path. */

const REPOSITORY = fileURLToPath(new URL("..", import.meta.url));
const PAGE = "src/studio/page";
/** Where the page's style sheet looks for fonts, so that the engine and the page download each once. */
const FONTS = "src/studio/font";
/** The tables that a font is chosen by, and as much of each as that takes. */
const LABEL_TABLES = { "OS/2": Infinity, name: Infinity, post: 32 };

/** @param {string} file */
function read(file) {
  return fs.readFileSync(path.join(REPOSITORY, file));
}

/** The files below a folder of the repository, in order. @param {string} folder @returns {string[]} */
function filesIn(folder) {
  const entries = fs.readdirSync(path.join(REPOSITORY, folder), { withFileTypes: true });
  const within = (/** @type {fs.Dirent} */ entry) =>
    entry.isDirectory() ? filesIn(`${folder}/${entry.name}`) : [`${folder}/${entry.name}`];
  return entries
    .filter(({ name }) => !name.startsWith("."))
    .flatMap(within)
    .sort();
}

/** A font with nothing but what it is chosen by. @param {Buffer} font */
function labelOf(font) {
  const [HEAD_BYTES, RECORD_BYTES] = [12, 16];
  const tables = [];
  for (let index = 0; index < font.readUInt16BE(4); index++) {
    const record = Buffer.from(font.subarray(HEAD_BYTES + index * RECORD_BYTES).subarray(0, RECORD_BYTES));
    const most = LABEL_TABLES[record.toString("latin1", 0, 4)];
    const start = record.readUInt32BE(8);
    if (most) tables.push({ record, data: font.subarray(start, start + Math.min(most, record.readUInt32BE(12))) });
  }
  const head = Buffer.from(font.subarray(0, HEAD_BYTES));
  head.writeUInt16BE(tables.length, 4);
  let offset = HEAD_BYTES + tables.length * RECORD_BYTES;
  for (const { record, data } of tables) {
    record.writeUInt32BE(offset, 8);
    record.writeUInt32BE(data.length, 12);
    offset += data.length;
  }
  return Buffer.concat([head, ...tables.map(({ record }) => record), ...tables.map(({ data }) => data)]);
}

/** Adds the games, templates and fonts. The texts of each game, and of the templates, are one download. @param {Files} files */
function addBuiltIn(files) {
  /** @type {Record<string, Record<string, string>>} */
  const packs = { "packs/catalogue.json": {}, "packs/font-labels.json": {} };
  for (const file of [...filesIn("decks"), ...filesIn("templates")]) {
    const bytes = read(file);
    const isText = Buffer.from(bytes.toString()).equals(bytes);
    const isSharedFont = file.startsWith("templates/fonts/");
    let place = isSharedFont ? `${FONTS}/${path.basename(file)}` : file;
    if (isText && !isSharedFont) {
      place = `packs/${file.startsWith("decks/") ? file.split("/", 2).join("-") : "templates"}.json`;
      (packs[place] ??= {})[file] = bytes.toString();
    } else {
      files.set(place, bytes);
    }
    if (/\.[ot]tf$/.test(file)) packs["packs/font-labels.json"][file] = labelOf(bytes).toString("base64");
    packs["packs/catalogue.json"][file] = place;
  }
  for (const [name, pack] of Object.entries(packs)) files.set(name, JSON.stringify(pack));
}

/** Has the engine answer what the first screen asks. @param {Files} files @param {string} bound */
async function addReplies(files, bound) {
  globalThis.coverstockHost = {
    list: () => undefined,
    stamp: () => undefined,
    locale: () => "en",
    now: () => 0,
    progress() {},
    builtInPaths: () => [...filesIn("decks"), ...filesIn("templates")],
    builtIn: read,
    fontLabel: (/** @type {string} */ file) => labelOf(read(file)),
    panicked: console.error,
  };
  // Node takes the engine's script for a module only by this ending.
  const script = path.join(bound, "engine.mjs");
  fs.copyFileSync(path.join(bound, "engine.js"), script);
  const { initSync, Engine } = await import(pathToFileURL(script).href);
  initSync({ module: files.get("web/engine/engine_bg.wasm") });
  const engine = new Engine();
  /** @param {string} name @param {string} route @param {object} [question] */
  function add(name, route, question) {
    const text = Buffer.from(
      engine.answer(route, question && Buffer.from(JSON.stringify(question))).intoBytes(),
    ).toString();
    const reply = JSON.parse(text);
    if (reply.refused) throw new Error(`${name} was refused: ${text}`);
    files.set(`replies/${name}.json`, text);
    return reply;
  }
  add("deck", "deck");
  const { starters, builtIn } = add("choices", "choices", {});
  for (const name of [...starters, ...builtIn]) add(`cover-${name}`, "cover", { name });
}

/** The scripts that these import as they start, and those that they do. @param {string[]} entries */
function importedBy(entries) {
  const found = new Set(entries);
  for (const file of found) {
    for (const [, name] of read(file)
      .toString()
      .matchAll(/^(?:import|\}).* "(\.[^"]+)";$/gm)) {
      found.add(path.posix.join(path.posix.dirname(file), name));
    }
  }
  return [...found];
}

/** @param {{folder: string, scripts: string[], styles: string[], title: string, data: string}} parts The first script starts it. */
function page({ folder, scripts, styles, title, data }) {
  const studioStyles = [
    ...read(`${PAGE}/index.html`)
      .toString()
      .matchAll(/page\/([^"]+\.css)"/g),
  ];
  const sheets = [...studioStyles.map(([, name]) => `${PAGE}/${name}`), "web/page/web.css", ...styles];
  const head = [
    `<link rel="icon" href="${folder}/${PAGE}/icon.svg">`,
    ...sheets.map((sheet) => `<link rel="stylesheet" href="${folder}/${sheet}">`),
    `<script type="module" src="${folder}/${scripts[0]}"></script>`,
    ...importedBy(scripts).map((script) => `<link rel="modulepreload" href="${folder}/${script}">`),
  ];
  const slots = { title, data, head: head.join("\n    ") };
  return read("web/page/page.html")
    .toString()
    .replace(/\{\{(\w+)\}\}/g, (_, name) => slots[name]);
}

/** @param {string} bound The folder that web/bind wrote. @param {string} out */
async function assemble(bound, out) {
  /** @type {Files} */
  const files = new Map();
  for (const name of ["engine.js", "engine_bg.wasm"])
    files.set(`web/engine/${name}`, fs.readFileSync(path.join(bound, name)));
  for (const file of [PAGE, "web/page", "web/worker"].flatMap(filesIn)) {
    if (/\.(js|css|svg)$/.test(file)) files.set(file, read(file));
  }
  files.set("LICENSE.txt", read("LICENSE"));
  addBuiltIn(files);
  await addReplies(files, bound);

  const hash = createHash("sha256").update(read("web/assemble.mjs")).update(read("web/page/page.html"));
  for (const [name, contents] of files) hash.update(name).update(contents);
  const folder = `v-${hash.digest("hex").slice(0, 12)}`;
  const coverstock = /^version = "(.*)"/m.exec(read("Cargo.toml").toString())?.[1];
  const manifest = JSON.stringify({ coverstock, folder, files: [...files.keys()] });
  files.set("app.json", manifest);
  // `export site` fills in the rest.
  const player = { title: "{{title}}", data: ' data-id="{{id}}" data-game="{{game}}"' };
  files.set(
    "player.html",
    page({ folder, scripts: ["web/page/player.js"], styles: ["web/page/player.css"], ...player }),
  );

  /** @type {Files} */
  const site = new Map([...files].map(([name, contents]) => [`${folder}/${name}`, contents]));
  const release = JSON.stringify({ marks: [folder], files: [...site.keys()] });
  site.set("offline.js", `const RELEASE = ${release};\nimportScripts("${folder}/web/worker/offline.js");\n`);
  site.set("app.json", manifest);
  const scripts = ["web/page/studio.js", `${PAGE}/main.js`, `${PAGE}/start.js`];
  site.set("index.html", page({ folder, scripts, styles: [], title: "coverstock", data: "" }));

  fs.rmSync(out, { recursive: true, force: true });
  for (const [name, contents] of site) {
    fs.mkdirSync(path.dirname(path.join(out, name)), { recursive: true });
    fs.writeFileSync(path.join(out, name), contents);
  }
}

await assemble(process.argv[2], process.argv[3]);
