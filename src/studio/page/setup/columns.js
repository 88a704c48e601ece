// The deck's fields, the part that each plays on a card, and adding one.

/** @import {Column, Setup} from "../replies.js" */
import { button, labelled, menu, offer } from "../lib/controls.js";
import { h, refill } from "../lib/dom.js";
import { icon } from "../lib/icons.js";
import { ask } from "../lib/notices.js";
import { alone } from "../lib/turns.js";
import { title } from "../lib/words.js";
import { addField, changeRole, countBy } from "../state/changing.js";

/** @type {Record<string, string | undefined>} */
const ROLES = {
  text: "Rules text",
  flavour: "Flavour text",
  art: "Picture",
  stat: "Number in a badge",
  detail: "Small print",
  private: "Not on the card",
};

/** Offered among the roles, though it is none. */
const COPIES = "/copies";

const KINDS = [
  ["text", "Words"],
  ["integer", "A whole number"],
  ["choice", "One of a few choices"],
  ["boolean", "Yes or no"],
  ["list", "A list"],
];

const askForField = alone(async () => {
  const name = h("input", { autocomplete: "off", autofocus: true, placeholder: "such as Attack" });
  const choices = h("input", { autocomplete: "off", placeholder: "Fire, Water, Earth" });
  const choicesField = labelled("The choices", choices, { class: "field", hidden: true });
  const kind = offer(
    menu((value) => (choicesField.hidden = value !== "choice")),
    KINDS,
    "text",
  );
  const form = h("div", { class: "stack" }, labelled("Name", name), labelled("It holds", kind), choicesField);
  // What is refused is shown again, so that it is not lost.
  while ((await ask("Add a field", form, ["Cancel", "Add"])) === "Add") {
    const allowed = choices.value
      .split(",")
      .map((choice) => choice.trim())
      .filter(Boolean);
    const declaration = kind.value === "choice" ? { one_of: allowed } : { type: kind.value };
    if (await addField(name.value, declaration)) return;
  }
});

export class Columns {
  /** @type {Map<string, HTMLSelectElement>} */
  menus = new Map();
  rows = h("div", { class: "entries" });
  element = h(
    "section",
    {},
    h("h3", {}, "Fields"),
    h("p", { class: "hint" }, "The built-in frames put each field where its role says."),
    this.rows,
    button([icon("plus"), "Add a field"], askForField),
  );

  /** @param {Column} column */
  row(column) {
    const why = column.isInherited && "The deck that this one extends sets this.";
    const props = { "aria-label": `Role of ${column.label}`, disabled: column.isInherited, title: why };
    const role = menu((chosen) => (chosen === COPIES ? countBy(column) : changeRole(column, chosen)), props);
    this.menus.set(column.key, role);
    return h(
      "div",
      { class: "entry" },
      h("div", {}, h("b", {}, title(column.label)), h("small", {}, column.example)),
      role,
    );
  }

  /** @param {Setup} setup */
  render({ columns, roles }) {
    // A new role alone leaves the rows as they are, so that its menu keeps the focus.
    const apartFromRoles = columns.map((column) => ({ ...column, role: null }));
    refill(this.rows, apartFromRoles, () => columns.map((column) => this.row(column)));
    const choices = roles.map((role) => [role, ROLES[role] ?? title(role)]);
    for (const { key, role, mayBeCopies } of columns) {
      const element = this.menus.get(key);
      if (element) offer(element, mayBeCopies ? [...choices, [COPIES, "Number of copies"]] : choices, role);
    }
  }
}
