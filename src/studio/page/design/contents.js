// The settings for what a picture, a row of pips or a QR code shows.

/** @import {Layer} from "../replies.js" */
/** @import {Change} from "../state/design.js" */
import { upload } from "../lib/api.js";
import { PICTURE_FILES, button, chooseFile } from "../lib/controls.js";
import { save } from "../state/design.js";
import { state } from "../state/store.js";
import { choice, fixed, only, together, typed, wide } from "./bound.js";
import { countIn, fieldIn, quoted, reference, repeatText, textIn } from "./expressions.js";
import { fieldLabel, fixing, isCode, isPicture, namesOf, pipOf, setting } from "./model.js";
import { pickIcon } from "./pickers.js";
import { keyword } from "./placement.js";

/** Each field's expression and label. @param {(role: string) => boolean} suits */
function fieldChoices(suits = () => true) {
  const fields = (state.design.reply?.fields ?? []).filter((field) => suits(field.role));
  return fields.map(({ name }) => [reference(name), fieldLabel(name)]);
}

/** @param {Layer[]} some @param {string} href @returns {{label: string, changes: Change[]}} */
function showingPicture(some, href) {
  const changes = some.map((layer) => fixing(pipOf(layer) ?? layer, { href }));
  return { label: `the change to the picture of ${namesOf(some)}`, changes };
}

function replacers() {
  async function useIcon() {
    const path = await pickIcon("Choose an icon");
    if (path) save((some) => showingPicture(some, path));
  }
  const useFile = (/** @type {File} */ file) =>
    save(async (some) => {
      const { path } = await upload(file.name, file);
      return { ...showingPicture(some, path), picture: path };
    });
  return [fixed(button("An icon…", useIcon)), fixed(button("A file…", () => chooseFile(PICTURE_FILES, useFile)))];
}

export function pictures() {
  const sources = () => [
    ["", "The same on every card"],
    ...fieldChoices((role) => !["text", "flavour"].includes(role)),
  ];
  const fits = [
    ["contain", "Show all of it"],
    ["cover", "Fill the box"],
  ];
  const source = choice("Picture from", sources, {
    read: (layer) => layer.values["data-set-href"] ?? "",
    write: (layer, expression) => setting(layer, { "data-set-href": expression || null }),
  });
  const controls = [wide(source), ...replacers(), wide(choice("Fit", () => fits, keyword("data-fit", "")))];
  return only(isPicture, together(controls, "Picture"));
}

export function pips() {
  const numbers = ["1", "2", "3", "4", "5"].map((count) => [count, `Always ${count}`]);
  const count = choice(
    "How many",
    () => [...fieldChoices((role) => ["cost", "stat", "detail"].includes(role)), ...numbers],
    {
      read(layer) {
        const loop = pipOf(layer)?.values["data-for"] ?? "";
        return countIn(loop) ?? loop;
      },
      write: (layer, by) => setting(pipOf(layer) ?? layer, { "data-for": repeatText(by) }),
    },
  );
  return only((layer) => pipOf(layer) !== undefined, together([wide(count), ...replacers()], "Pips"));
}

export function codes() {
  const held = (/** @type {Layer} */ layer) => layer.values["data-qr"] ?? "";
  const source = choice("It holds", () => [["", "The same on every card"], ...fieldChoices()], {
    read: (layer) => (textIn(held(layer)) === null ? held(layer) : ""),
    write: (layer, expression) => setting(layer, { "data-qr": expression || quoted("https://example.org/") }),
  });
  const address = typed("Address or words", {
    read: (layer) => textIn(held(layer)) ?? "",
    write: (layer, text) => setting(layer, { "data-qr": quoted(text) }),
  });
  const isFixed = (/** @type {Layer} */ layer) => fieldIn(held(layer)) === null && textIn(held(layer)) !== null;
  return only(isCode, together([wide(source), only(isFixed, address)], "QR code"));
}
