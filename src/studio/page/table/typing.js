// The box that lies over the cell that is being typed in, and the choices under it.

/** @import {Grid} from "./grid.js" */
import { show } from "../lib/controls.js";
import { h, isCommand, refill, set } from "../lib/dom.js";
import { state } from "../state/store.js";
import { amendTable, current, finishTyping, type } from "./cursor.js";
import { paste } from "./ranges.js";
import { headingOf, sheet } from "./sheet.js";

export class CellBox {
  input = h("textarea", { rows: 1, spellcheck: "true", autocomplete: "off", autocapitalize: "sentences" });
  list = h("ul", { role: "listbox", id: "table-choices", "aria-label": "Choices" });
  element = h("div", { class: "table-box", hidden: true }, this.input, this.list);
  /** The choice that the arrow keys have reached, if they have. @type {string | null} */
  picked = null;
  /** Whether the text is other than it was when the box opened. */
  isTouched = false;

  /** @param {Grid} grid @param {(event: KeyboardEvent) => void} moveOn Goes to the cell that a key leads to. */
  constructor(grid, moveOn) {
    this.grid = grid;
    this.moveOn = moveOn;
    this.input.addEventListener("input", () => {
      this.picked = null;
      this.isTouched = true;
      type(this.input.value);
    });
    this.input.addEventListener("keydown", (event) => this.press(event));
    this.input.addEventListener("blur", () => {
      // Going to another window, such as to copy something, leaves the cell open.
      if (document.activeElement !== this.input) queueMicrotask(() => this.finish());
    });
    this.input.addEventListener("paste", (event) => {
      // Several cells are meant for the table, and not for an empty cell that happens to be open.
      const text = event.clipboardData?.getData("text/plain") ?? "";
      if (this.input.value !== "" || !text.includes("\t")) return;
      event.preventDefault();
      event.stopPropagation();
      amendTable({ typing: null });
      paste(text);
    });
    this.list.addEventListener("mousedown", (event) => event.preventDefault());
  }

  column() {
    return sheet().columns.find(({ field }) => field === state.table.typing?.field);
  }

  /** The choices that go with what has been typed. */
  choices() {
    const column = this.column();
    if (!column || column.kind === "list") return [];
    const all = column.kind === "boolean" ? ["yes", "no"] : column.choices;
    const typed = this.isTouched ? (state.table.typing?.text.trim().toLowerCase() ?? "") : "";
    return all.filter((choice) => choice.toLowerCase().startsWith(typed));
  }

  /** The choice that Enter would take. Nothing else could be saved, so the start of one is enough. */
  likeliest() {
    const typed = state.table.typing?.text.trim().toLowerCase();
    const choices = this.choices();
    const whole = choices.find((choice) => choice.toLowerCase() === typed);
    return this.picked ?? whole ?? (typed && this.isTouched ? choices[0] : undefined);
  }

  finish() {
    const choice = this.likeliest();
    if (choice !== undefined && (this.isTouched || this.picked !== null)) type(choice);
    finishTyping();
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    const { key } = event;
    const choices = this.choices();
    const isVertical = key === "ArrowDown" || key === "ArrowUp";
    if (event.isComposing) return;
    if (key === "Enter" && (event.altKey || event.shiftKey || isCommand(event))) {
      this.input.setRangeText("\n", this.input.selectionStart, this.input.selectionEnd, "end");
      type(this.input.value);
    } else if (key === "Escape") {
      amendTable({ typing: null });
    } else if (isVertical && choices.length > 1) {
      const at = choices.indexOf(this.likeliest() ?? "");
      this.picked = choices.at((key === "ArrowDown" ? at + 1 : Math.max(at, 0) - 1) % choices.length) ?? null;
      this.render();
    } else if (key === "Enter" || key === "Tab" || (key.startsWith("Arrow") && this.endsAtArrows(event))) {
      this.finish();
      this.moveOn(event);
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {KeyboardEvent} event */
  endsAtArrows(event) {
    return state.table.typing?.isQuick && !event.shiftKey && !event.altKey && !isCommand(event);
  }

  /** @param {string} choice @param {number} at @param {boolean} isLikeliest */
  option(choice, at, isLikeliest) {
    const choose = () => {
      this.picked = choice;
      this.finish();
    };
    return h("li", { role: "option", id: `table-choice-${at}`, "aria-selected": isLikeliest, onclick: choose }, choice);
  }

  render() {
    const { typing } = state.table;
    if (!typing) {
      if (document.activeElement === this.input) this.grid.focus();
      this.element.hidden = true;
      this.picked = null;
      this.isTouched = false;
      return;
    }
    const isOpening = this.element.hidden;
    const { row, column } = current();
    const heading = this.column();
    this.element.hidden = false;
    this.grid.cover(this.element, { top: row, bottom: row, left: column, right: column });
    show(this.input, typing.text);
    const choices = this.choices();
    const likeliest = choices.indexOf(this.likeliest() ?? "");
    refill(this.list, [choices, likeliest], () =>
      choices.map((choice, at) => this.option(choice, at, at === likeliest)),
    );
    this.list.hidden = choices.length === 0;
    set(this.input, {
      "aria-label": `${heading ? headingOf(heading) : typing.field} of ${typing.row.card?.label ?? "a new card"}`,
      "aria-controls": this.list.id,
      "aria-activedescendant": likeliest < 0 ? "" : `table-choice-${likeliest}`,
    });
    if (!isOpening) return;
    this.grid.reveal({ row, column });
    this.input.focus({ preventScroll: true });
    this.input.setSelectionRange(typing.text.length, typing.text.length);
    this.element.scrollIntoView({ block: "nearest", inline: "nearest" });
  }
}
