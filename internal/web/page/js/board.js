// The board: a grid of labelled cells, with a heat map, marks and hulls.

import { div, fill, html, set, vary } from "./dom.js";
import { chanceText, percent } from "./format.js";
import { isSecondTap } from "./taps.js";

/** @import {Berth, Cell, Position} from "./types.js" */

/** @typedef {{row: number, column: number, name: string}} Place */
/** @typedef {Berth & {look?: "outline" | "ghost" | "chosen" | "faulty", name?: string}} Hull */
/** @typedef {{probability: number[][], exact: boolean}} Heat */

/**
 * @typedef {object} Scene
 * @property {Pick<Position, "rows" | "columns" | "cells" | "wrecks">} position
 * @property {Heat} [heat]
 * @property {{[look in keyof lookWords]?: string[]}} [looks] the cells that stand out in each way
 * @property {Hull[]} [hulls]
 */

const shades = 10;

/** The ways in which a cell stands out, each with what a screen reader says of it. */
const lookWords = {
  best: "best shot",
  next: "next best",
  last: "",
  picked: "picked",
  assumed: "assumed",
  conflict: "in conflict",
};

/** @param {Berth} berth @param {Place} place */
export function covers(berth, { row, column }) {
  const [along, aside] = berth.vertical
    ? [row - berth.row, column - berth.column]
    : [column - berth.column, row - berth.row];
  return aside === 0 && along >= 0 && along < berth.length;
}

/** @typedef {{low: number, high: number}} Range */

/** Returns the range of the chances of the untried cells. @param {Scene["position"]} position @param {Heat} heat */
function rangeOf({ cells }, { probability }) {
  const flat = probability.flat();
  const chances = cells.flat().flatMap((cell, i) => (cell.mark ? [] : [flat[i]]));
  const high = Math.max(0, ...chances);
  const low = Math.min(high, ...chances);
  // Chances that all but agree are not stretched over the whole scale.
  return { low: high - low < 0.02 ? 0 : low, high };
}

/** The lowest shade is kept for no chance at all. @param {number} chance @param {Range} range */
const shadeOf = (chance, { low, high }) => chance && 1 + Math.round(((chance - low) / (high - low)) * (shades - 2));

/** @param {HTMLElement} node @param {number | false} shade */
const shaded = (node, shade) => vary(set(node, { "data-heat": shade }), { heat: `var(--heat-${shade || 0})` });

export class Board {
  #across = set(div("labels across"), { "aria-hidden": true });
  #down = set(div("labels down"), { "aria-hidden": true });
  #grid = html("div", { role: "grid" });
  #hulls = div("hulls");
  #low = html("span");
  #high = html("span");
  /** @type {HTMLElement[][]} */
  #cells = [];
  #shape = "";

  node = div("board", this.#across, this.#down, div("sea", this.#grid, this.#hulls));

  /**
   * @param {string} id @param {string} label
   * @param {(place: Place, second: boolean) => unknown} [pick] takes a tap, Enter or Space on a cell,
   *   and whether it is the second half of a double tap
   */
  constructor(id, label, pick) {
    this.node.id = id;
    this.node.classList.toggle("live", Boolean(pick));
    set(this.#grid, { "aria-label": label, "aria-readonly": !pick });
    this.#grid.addEventListener("click", (event) => {
      const place = this.placeOf(event.target);
      if (place) pick?.(place, isSecondTap(event));
    });
    this.#grid.addEventListener("keydown", (event) => this.#steer(event));
    // The grid is one stop for Tab, at the cell that last had the focus.
    this.#grid.addEventListener("focusin", (event) => {
      for (const cell of this.#cells.flat()) cell.tabIndex = cell === event.target ? 0 : -1;
    });
  }

  /** Returns where on the board an element is, if it is in a cell. @param {EventTarget | null} target */
  placeOf(target) {
    const cell = target instanceof Element ? target.closest(".cell") : null;
    for (const [row, line] of this.#cells.entries()) {
      const column = line.findIndex((each) => each === cell);
      if (column >= 0) return { row, column, name: line[column].dataset.cell ?? "" };
    }
    return undefined;
  }

  /** Scrolls the page to the board, for a control that is far from it. */
  reveal() {
    this.node.scrollIntoView({ block: "nearest" });
  }

  /** Marks the heat map as belonging to an earlier position, or as current again. @param {boolean} stale */
  setStale(stale) {
    set(this.#grid, { "aria-busy": stale });
  }

  /** @param {Scene} scene */
  draw(scene) {
    const { position, heat, hulls = [] } = scene;
    this.#build(position);
    const range = heat ? rangeOf(position, heat) : { low: 0, high: 0 };
    fill(this.#low, heat && range.high ? chanceText(range.low, heat.exact) : "least");
    fill(this.#high, heat && range.high ? chanceText(range.high, heat.exact) : "most");
    position.cells.forEach((line, row) =>
      line.forEach((cell, column) => this.#paint(cell, { row, column, name: cell.name }, scene, range)),
    );
    const wrecks = (position.wrecks ?? []).map((berth) => hullNode({ ...berth, look: "outline" }));
    fill(this.#hulls, ...wrecks, ...hulls.map(hullNode));
  }

  /** Returns the key to the colours, and to the given marks. @param {Record<string, string>} marks */
  legend(marks) {
    const ramp = div("ramp", ...Array.from({ length: shades }, (_, shade) => shaded(html("i"), shade)));
    const samples = Object.entries(marks).flatMap(([mark, label]) => [
      html("i", { class: `cell ${mark}`, "data-mark": ["miss", "hit", "sunk"].includes(mark) && mark }),
      label,
    ]);
    return div("legend beneath", div("scale", this.#low, ramp, this.#high), div("marks", ...samples));
  }

  /** @param {Scene["position"]} position */
  #build({ rows, columns, cells }) {
    const shape = `${rows}/${columns}`;
    if (shape === this.#shape) return;
    this.#shape = shape;
    vary(this.node, { rows: rows.length, columns: columns.length });
    this.node.classList.toggle("roomy", columns.length <= 12);
    fill(this.#across, ...columns.map((label) => html("span", {}, label)));
    fill(this.#down, ...rows.map((label) => html("span", {}, label)));
    this.#cells = cells.map((line) =>
      line.map(({ name }) =>
        html("div", { class: "cell", role: "gridcell", tabindex: -1, "data-cell": name }, html("span")),
      ),
    );
    this.#cells[0][0].tabIndex = 0;
    fill(this.#grid, ...this.#cells.map((line) => html("div", { role: "row" }, ...line)));
  }

  /** @param {Cell} cell @param {Place} place @param {Scene} scene @param {Range} range */
  #paint({ name, mark, water }, place, { heat, looks = {}, hulls = [] }, range) {
    const node = this.#cells[place.row][place.column];
    const hull = hulls.find((each) => each.look !== "ghost" && covers(each, place));
    const chance = mark || !heat ? undefined : water ? 0 : heat.probability[place.row][place.column];
    const exact = Boolean(water || heat?.exact);
    const figure = chance === undefined ? "" : percent(chance, exact);
    const words = [name, hull && (hull.name ?? "ship"), mark, figure && `${exact ? "" : "about "}${figure}%`];
    for (const [look, word] of Object.entries(lookWords)) {
      const has = looks[/** @type {keyof lookWords} */ (look)]?.includes(name) ?? false;
      if (node.classList.toggle(look, has)) words.push(word);
    }
    set(node, { "aria-label": words.filter(Boolean).join(", "), "data-mark": mark });
    shaded(node, chance !== undefined && shadeOf(chance, range));
    node.classList.toggle("aboard", Boolean(hull && hull.look !== "outline"));
    const text = figure === "0" ? "" : figure;
    if (node.textContent !== text) node.children[0].textContent = text;
  }

  /** @param {KeyboardEvent} event */
  #steer(event) {
    const place = this.placeOf(event.target);
    if (!place || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const { row, column } = place;
    /** @type {Record<string, [number, number] | undefined>} */
    const moves = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, this.#cells[row].length - 1],
    };
    const move = moves[event.key];
    if (move) this.#cells[move[0]]?.[move[1]]?.focus();
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (!event.repeat) this.#cells[row][column].click();
    event.preventDefault();
  }
}

/** @param {Hull} hull */
function hullNode({ row, column, length, vertical, look }) {
  return vary(div(`hull ${look ?? ""}`), { row, column, wide: vertical ? 1 : length, high: vertical ? length : 1 });
}
