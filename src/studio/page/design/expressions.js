// The expressions that menus stand for: writing them, and knowing them again.

const PLAIN_NAME = /^[a-z_][a-z0-9_]*$/i;
const RESERVED = ["and", "or", "not", "in", "is", "if", "else", "true", "false", "none", "card", "vars", "loop"];
const TEXT = String.raw`'(?:[^'\\]|\\.)*'`;
const FIELD = String.raw`[A-Za-z_]\w*|card\[${TEXT}\]`;
const NUMBER = String.raw`-?\d+(?:\.\d+)?`;
const MAY_BE_TYPED = /\d|^(true|false|yes|no|y|n|x|on|off)$/i;

/** @param {string} text */
export function quoted(text) {
  return `'${text.replace(/[\\']/g, "\\$&").replaceAll("\n", "\\n")}'`;
}

/** @param {string} literal */
function unquoted(literal) {
  if (!literal.startsWith("'")) return literal;
  return literal.slice(1, -1).replace(/\\(.)/g, (_, sign) => (sign === "n" ? "\n" : sign));
}

/** @param {string} pattern @param {string} expression */
function matchAll(pattern, expression) {
  return new RegExp(`^${pattern}$`).exec(expression.trim())?.groups;
}

/** The text that an expression is, if it is no more than that. @param {string} expression */
export function textIn(expression) {
  const found = matchAll(`(?<text>${TEXT})`, expression);
  return found ? unquoted(found.text) : null;
}

/** @param {string} name */
export function reference(name) {
  return PLAIN_NAME.test(name) && !RESERVED.includes(name) ? name : `card[${quoted(name)}]`;
}

/** The field that an expression is, if it is no more than that. @param {string} expression */
export function fieldIn(expression) {
  const field = matchAll(`(?<field>${FIELD})`, expression)?.field;
  if (field === undefined) return null;
  return field.startsWith("card[") ? unquoted(field.slice("card[".length, -1)) : field;
}

/** How each test is worded, and written. `F` is the field and `V` the value. */
export const TESTS = {
  filled: { label: "has a value", form: "F is not none" },
  empty: { label: "is empty", form: "F is none" },
  is: { label: "is", form: "F == V" },
  other: { label: "is not", form: "F != V" },
  has: { label: "includes", form: "V in (F or [])" },
  above: { label: "is more than", form: "F > V" },
  below: { label: "is less than", form: "F < V" },
};

/** @typedef {{field: string, test: keyof typeof TESTS, value: string}} Condition */

/** @param {Condition} condition */
export function conditionText({ field, test, value }) {
  const number = value.trim().replace(/^\+/, "");
  const isNumber = (test === "above" || test === "below") && new RegExp(`^${NUMBER}$`).test(number);
  const literal = isNumber ? number : quoted(value);
  // A field that is declared a number, or yes or no, equals no text. As text it matches whatever its type is or becomes.
  const isAsText = (test === "is" || test === "other") && MAY_BE_TYPED.test(value);
  const subject = isAsText ? `${reference(field)} | string` : reference(field);
  return TESTS[test].form.replace(/[FV]/g, (blank) => (blank === "F" ? subject : literal));
}

/** @param {string} expression @returns {Condition | null} */
export function conditionIn(expression) {
  for (const [test, { form }] of Object.entries(TESTS)) {
    const asText = test === "is" || test === "other" ? String.raw`(?: \| string)?` : "";
    const blanks = { F: `(?<field>${FIELD})${asText}`, V: `(?<value>${TEXT}|${NUMBER})` };
    const pattern = form.replace(/[()[\]]/g, "\\$&").replace(/[FV]/g, (blank) => (blank === "F" ? blanks.F : blanks.V));
    const found = matchAll(pattern, expression);
    const field = found && fieldIn(found.field);
    if (field) return { field, test: /** @type {Condition["test"]} */ (test), value: unquoted(found.value ?? "") };
  }
  return null;
}

/** @typedef {{field: string, colours: Map<string, string>}} Scheme A colour for each of a field's values. */

/** @param {Scheme} scheme */
export function schemeText({ field, colours }) {
  const entries = [...colours].map(([value, colour]) => `${quoted(value)}: ${quoted(colour)}`);
  return `{${entries.join(", ")}}[${reference(field)} | string]`;
}

/** @param {string} expression @returns {Scheme | null} */
export function schemeIn(expression) {
  const entry = `(${TEXT}): (${TEXT})`;
  const found = matchAll(
    String.raw`\{(?<entries>(?:${entry}(?:, )?)*)\}\[(?<field>${FIELD})(?: \| string)?\]`,
    expression,
  );
  const field = found && fieldIn(found.field);
  if (!field) return null;
  const entries = [...found.entries.matchAll(new RegExp(entry, "g"))];
  return { field, colours: new Map(entries.map(([, value, colour]) => [unquoted(value), unquoted(colour)])) };
}

/** A loop that runs as often as a field says, and not at all where that is no number. @param {string} count */
export function repeatText(count) {
  return `pip in range((${count} | int(0)) or 0)`;
}

/** The expression that a loop of `repeatText`'s counts by. @param {string} loop */
export function countIn(loop) {
  return matchAll(String.raw`pip in range\(\((?<count>.+) \| int\(0\)\) or 0\)`, loop)?.count ?? null;
}
