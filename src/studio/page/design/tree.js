// The list of layers, with the highest first.

/** @import {Layer} from "../replies.js" */
import { iconButton } from "../lib/controls.js";
import { h, refill, set } from "../lib/dom.js";
import { follow } from "../lib/dragging.js";
import { icon } from "../lib/icons.js";
import { select, selection } from "../state/design.js";
import { amend, state } from "../state/store.js";
import { duplicate, group, remove, reorder, shuffle, toggleHidden, toggleLocked, ungroup } from "./actions.js";
import { childrenOf, iconOf, isGroup, isHidden, isStack, layerWith, lineage, nameOf, pipOf } from "./model.js";

/** @typedef {{layer: Layer, depth: number, isOpen: boolean | null}} Row `isOpen` is `null` for what holds nothing. */
/** @typedef {{row: HTMLElement, edge: string, within: string, below: string | null}} Landing */

/** A stack is listed as it is read, from its first child down. @param {string | null} id */
function listed(id) {
  return isStack(layerWith(id)) ? childrenOf(id) : [...childrenOf(id)].reverse();
}

/** @param {string} id @param {number} depth @param {Layer[]} holdingSelection @returns {Row[]} */
function rowsIn(id, depth, holdingSelection) {
  const children = listed(id);
  return children.flatMap((layer) => {
    const isAlone = children.filter(isGroup).length === 1 && !pipOf(layer) && depth < 4;
    const isWanted = state.designing.unfolded[layer.id] ?? (layer.isSheet || isAlone);
    const isOpen = childrenOf(layer.id).length === 0 ? null : isWanted || holdingSelection.includes(layer);
    return [{ layer, depth, isOpen }, ...(isOpen ? rowsIn(layer.id, depth + 1, holdingSelection) : [])];
  });
}

/** @param {Layer} layer @param {boolean} isOpen */
function unfold(layer, isOpen) {
  const { unfolded, selected } = state.designing;
  const hidesSelection = !isOpen && selection().some((each) => lineage(each).includes(layer));
  amend("designing", {
    unfolded: { ...unfolded, [layer.id]: isOpen },
    selected: hidesSelection ? [layer.id] : selected,
  });
}

/** Where a layer that is let go here would go. @param {PointerEvent} event @returns {Landing | null} */
function landingAt({ clientX, clientY }) {
  const row = document.elementFromPoint(clientX, clientY)?.closest("[role=treeitem]");
  const target = row instanceof HTMLElement ? layerWith(row.dataset.id ?? null) : undefined;
  if (!(row instanceof HTMLElement) || !target || target.parent === null) return null;
  const { top, height } = row.getBoundingClientRect();
  const share = (clientY - top) / height;
  if (isGroup(target) && share > 0.3 && share < 0.7) return { row, edge: "in", within: target.id, below: null };
  const siblings = childrenOf(target.parent);
  const goesLater = share < 0.5 !== isStack(layerWith(target.parent));
  const below = goesLater ? siblings[siblings.indexOf(target) + 1] : target;
  return { row, edge: share < 0.5 ? "above" : "below", within: target.parent, below: below?.id ?? null };
}

export class LayerList {
  /** @type {Row[]} */
  rows = [];
  tree = h("ul", { role: "tree", tabindex: 0, "aria-label": "Layers", "aria-multiselectable": true });
  grouper = iconButton("group", "Group", () => (this.wouldUngroup() ? ungroup() : group()));
  commands = h(
    "fieldset",
    { class: "commands" },
    iconButton("raise", "Move up the list", () => shuffle(1), { "data-repeats": true }),
    iconButton("lower", "Move down the list", () => shuffle(-1), { "data-repeats": true }),
    this.grouper,
    iconButton("twin", "Duplicate", duplicate),
    iconButton("bin", "Delete", remove),
  );
  element = h("section", { class: "layers" }, h("h3", {}, "Layers"), this.tree, this.commands);
  /** The selection that was last scrolled to. */
  followed = "";

  constructor() {
    this.tree.addEventListener("keydown", (event) => this.press(event));
  }

  wouldUngroup() {
    const selected = selection();
    return selected.length === 1 && isGroup(selected[0]) && !isStack(selected[0]);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    if (event.target !== this.tree) return;
    const { selected } = state.designing;
    const place = this.rows.findIndex((row) => row.layer.id === selected.at(-1));
    const here = place < 0 ? undefined : this.rows[place];
    /** @type {Record<string, number | undefined>} */
    const places = { ArrowDown: place + 1, ArrowUp: Math.max(place - 1, 0), Home: 0, End: this.rows.length - 1 };
    const next = places[event.key];
    if (next !== undefined) {
      const id = this.rows.at(Math.min(next, this.rows.length - 1))?.layer.id;
      if (id) select(event.shiftKey ? [...selected.filter((other) => other !== id), id] : [id]);
    } else if (event.key === "ArrowRight" || event.key === "ArrowLeft") {
      if (here && here.isOpen !== null) unfold(here.layer, event.key === "ArrowRight");
    } else {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }

  /** @param {PointerEvent} press @param {Layer} layer */
  hold(press, layer) {
    if (press.button !== 0 || (press.target instanceof Element && press.target.closest("button"))) return;
    /** @type {Landing | null} */
    let landing = null;
    const point = (/** @type {Landing | null} */ next) => {
      if (landing) set(landing.row, { "data-landing": null });
      landing = next;
      if (landing) set(landing.row, { "data-landing": landing.edge });
    };
    follow(press, {
      click() {
        const { selected } = state.designing;
        const others = selected.filter((id) => id !== layer.id);
        const adds = press.shiftKey || press.ctrlKey || press.metaKey;
        if (!adds) select([layer.id]);
        else select(selected.includes(layer.id) ? others : [...others, layer.id]);
      },
      move: (event) => point(landingAt(event)),
      cancel: () => point(null),
      drop(event) {
        point(null);
        const end = landingAt(event);
        if (end && end.row.dataset.id !== layer.id) reorder(layer.id, end.within, end.below);
      },
    });
  }

  /** @param {Row} row */
  item({ layer, depth, isOpen }) {
    const name = nameOf(layer);
    const skipped = { tabindex: -1, "data-repeats": true };
    const folder =
      isOpen === null
        ? h("span", { class: "square" })
        : iconButton("right", `What ${name} holds`, () => unfold(layer, !isOpen), skipped);
    const item = h(
      "li",
      {
        role: "treeitem",
        id: `layer-${layer.id}`,
        class: layer.spots.length === 0 ? "absent" : null,
        "data-id": layer.id,
        "aria-label": name,
        "aria-level": depth + 1,
        "aria-expanded": isOpen,
        "--depth": Math.min(depth, 8),
      },
      folder,
      icon(iconOf(layer)),
      h("span", { class: "name" }, name),
      iconButton("lock", `Lock ${name}`, () => toggleLocked(layer.id), {
        tabindex: -1,
        "aria-pressed": layer.isLocked,
      }),
      iconButton(isHidden(layer) ? "unseen" : "eye", `Hide ${name}`, () => toggleHidden(layer.id), {
        tabindex: -1,
        "aria-pressed": isHidden(layer),
      }),
    );
    item.addEventListener("pointerdown", (event) => this.hold(event, layer));
    return item;
  }

  /** @param {boolean} isLocked */
  render(isLocked) {
    const { selected } = state.designing;
    this.rows = rowsIn(
      "",
      0,
      selection().flatMap((layer) => lineage(layer).slice(1)),
    );
    const shown = this.rows.map(({ layer, isOpen }) => {
      return [layer.id, nameOf(layer), iconOf(layer), isOpen, layer.isLocked, isHidden(layer), layer.spots.length > 0];
    });
    refill(this.tree, shown, () => this.rows.map((row) => this.item(row)));
    for (const item of this.tree.querySelectorAll("li"))
      set(item, { "aria-selected": selected.includes(item.dataset.id ?? "") });
    const last = selection().length > 0 ? `layer-${selected.at(-1)}` : null;
    set(this.tree, { "aria-activedescendant": last });
    if (last === null) this.tree.removeAttribute("aria-activedescendant");
    if (last && last !== this.followed) document.getElementById(last)?.scrollIntoView({ block: "nearest" });
    this.followed = last ?? "";
    this.commands.disabled = isLocked || last === null;
    const label = this.wouldUngroup() ? "Ungroup" : "Group";
    set(this.grouper, { "aria-label": label, title: label });
  }
}
