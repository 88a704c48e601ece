// Cells as spreadsheets put them on the clipboard, and take them from it.

/** A cell in quotes, up to where it ends. */
const QUOTED = /"((?:[^"]|"")*)"(?=\t|\n|$)/y;
const PLAIN = /[^\t\n]*/y;
/** What a spreadsheet would take for a formula. An apostrophe in front tells it not to. */
const FORMULA = /^'*[=+\-@]/;
const NUMBER = /^[+-]?\d*\.?\d+$/;

/**
 * The rows of cells in copied text.
 * @param {string} copied
 * @returns {string[][]}
 */
export function readCells(copied) {
  const text = copied
    .replace(/^\ufeff/, "")
    .replace(/\r\n?/g, "\n")
    .replace(/\n$/, "");
  /** @type {string[][]} */
  const rows = [[]];
  for (let at = 0; at <= text.length;) {
    QUOTED.lastIndex = at;
    PLAIN.lastIndex = at;
    const quoted = QUOTED.exec(text);
    // Spreadsheets add quotes only where they must, so those round a line of flavour text are its own.
    const isWrapped = quoted !== null && /["\t\n]/.test(quoted[1]);
    const written = isWrapped ? quoted[0] : (PLAIN.exec(text)?.[0] ?? "");
    const cell = isWrapped ? quoted[1].replaceAll('""', '"') : written;
    rows[rows.length - 1].push(cell.startsWith("'") && FORMULA.test(cell) ? cell.slice(1) : cell);
    at += written.length;
    if (text[at] === "\n") rows.push([]);
    at += 1;
  }
  return rows;
}

/** @param {string[][]} rows */
export function asText(rows) {
  /** @param {string} text */
  function cell(text) {
    const inert = FORMULA.test(text) && !NUMBER.test(text) ? `'${text}` : text;
    return /^"|[\t\n]/.test(inert) ? `"${inert.replaceAll('"', '""')}"` : inert;
  }
  return rows.map((row) => row.map(cell).join("\t")).join("\n");
}

/** @param {string} text */
function escaped(text) {
  return text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);
}

/**
 * The form that Excel and Sheets prefer. It can say that `007`, `1/2` and `+1 attack` are text.
 * @param {string[][]} rows
 */
export function asHtml(rows) {
  /** @param {string} text */
  function cell(text) {
    if (text === "" || (NUMBER.test(text) && String(Number(text)) === text)) return `<td>${text}</td>`;
    const forExcel = `style="mso-number-format:'\\@'"`;
    const forSheets = `data-sheets-value="${escaped(JSON.stringify({ 1: 2, 2: text }))}"`;
    const lines = escaped(text).replaceAll("\n", '<br style="mso-data-placement:same-cell">');
    return `<td ${forExcel} ${forSheets}>${lines}</td>`;
  }
  const body = rows.map((row) => `<tr>${row.map(cell).join("")}</tr>`).join("");
  return `<meta charset="utf-8"><google-sheets-html-origin><table>${body}</table>`;
}
