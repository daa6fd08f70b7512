// What the views show beside a board: the figures, the ships and the shots.

import { button, div, fill, hint, html, set } from "./dom.js";
import { chanceText, inBrief, inFull } from "./format.js";

/** @import {Board} from "./board.js" */
/** @import {Child} from "./dom.js" */
/** @import {Kind, Odds, Position, Ship, Shot} from "./types.js" */

/** @param {string} id @param {string} caption @param {string | string[]} value @param {Child[]} notes */
export function figure(id, caption, value, ...notes) {
  const values = [value].flat();
  const strong = html("strong", { class: values.length > 1 && "several" }, values.join(" "));
  return html("div", { id }, div("caption", caption), strong, div("hint", ...notes));
}

/** Returns the number of fleets, marked exact or sampled. @param {Odds} [odds] */
export function fleetsFigure(odds) {
  if (!odds) return figure("fleets", "Fleets that fit", "…");
  const { fleets, exact, stderr } = odds;
  const brief = inBrief(fleets, exact);
  const detail = exact ? brief !== inFull(fleets) && inFull(fleets) : `cells ±${(100 * stderr).toPrecision(1)}%`;
  const badge = html("span", { class: "badge" }, exact ? "exact" : "sampled");
  return figure("fleets", "Fleets that fit", brief, badge, " ", detail);
}

/** @param {Position} position @param {Odds} odds @param {string} name */
const chanceOf = (position, odds, name) =>
  odds.probability.flat()[position.cells.flat().findIndex((cell) => cell.name === name)];

/** Returns the chance at a named cell as text. @param {Position} position @param {Odds} odds @param {string} name */
export const chanceAt = (position, odds, name) => chanceText(chanceOf(position, odds, name), odds.exact);

/** Says how many hits a volley deserves. @param {Position} position @param {Odds} odds @param {string[]} names */
export function hitsToExpect(position, odds, names) {
  const untried = position.cells.flat().filter(({ name, mark }) => !mark && names.includes(name));
  const hits = untried.reduce((sum, { name }) => sum + chanceOf(position, odds, name), 0);
  return `${odds.exact ? "" : "≈"}${hits.toFixed(1)} hits to expect`;
}

/** Returns a ship's picture and name. @param {{name: string, length: number}} ship */
export const shipLabel = ({ name, length }) => [
  html(
    "span",
    { class: "pips", role: "img", "aria-label": `length ${length}` },
    ...Array.from({ length }, () => html("i")),
  ),
  html("span", { class: "name" }, name),
];

/** Says how many ships of a kind are afloat. @param {Kind} kind @param {boolean} exact */
function afloatText({ count, afloat }, exact) {
  const whole = Math.round(afloat);
  if (Math.abs(afloat - whole) > 1e-9) {
    return count === 1 ? `${chanceText(afloat, exact)} afloat` : `≈${afloat.toFixed(1)} of ${count} afloat`;
  }
  return whole === 0 ? "sunk" : count === 1 ? "afloat" : `${whole} of ${count} afloat`;
}

/**
 * Returns the items of a list in which a kind of ship can be picked, or picked
 * again to drop it. It is as long without the odds, so nothing moves when they come.
 * @param {Position} position @param {Odds | undefined} odds
 * @param {string | undefined} picked @param {(name?: string) => void} pick
 */
export function kindItems({ ships }, odds, picked, pick) {
  return [...new Map(ships.map((ship) => [ship.name, ship])).values()].reverse().map((ship) => {
    const kind = odds?.ships.find(({ name }) => name === ship.name);
    const chosen = ship.name === picked;
    const attributes = { class: kind && kind.afloat < 1e-9 ? "ship sunk" : "ship", "aria-pressed": String(chosen) };
    const action = () => pick(chosen ? undefined : ship.name);
    return html(
      "li",
      {},
      button(attributes, action, ...shipLabel(ship), hint(odds && kind && afloatText(kind, odds.exact))),
    );
  });
}

/** Returns the items of a list that only shows which ships are sunk. @param {Ship[]} ships */
export function shipItems(ships) {
  const item = (/** @type {Ship} */ ship) =>
    html(
      "li",
      { class: ship.sunk ? "ship sunk" : "ship" },
      ...shipLabel(ship),
      html("span", { class: "unseen" }, ship.sunk ? "sunk" : "afloat"),
    );
  return ships.toReversed().map(item);
}

/** A list of shots to jump between. */
export class Moves {
  /** @type {HTMLElement | undefined} */
  #shown;

  /** @param {string} look @param {Board} board shows the shots @param {(index: number, shot: Shot) => unknown} jump */
  constructor(look, board, jump) {
    this.node = html("ol", { class: `moves ${look}`, "aria-label": "Shots" });
    this.jump = jump;
    this.board = board;
    new ResizeObserver(() => this.#scroll()).observe(this.node);
  }

  /** @param {Shot[]} shots @param {number} current @param {(index: number) => Child} [note] */
  draw(shots, current, note) {
    const buttons = shots.map(({ cell, result, answer, assumed }, i) =>
      button(
        { class: result, tabindex: -1, "aria-current": i === current && "step" },
        () => (this.jump(i, shots[i]), this.board.reveal()),
        html("span", { class: "number" }, `${i + 1}`),
        html("b", {}, cell),
        html(
          "span",
          { class: "answer" },
          html("span", { class: "result" }, result),
          answer !== result && html("span", {}, answer.slice(result.length)),
        ),
        assumed && result !== "miss" && hint("?"),
        note?.(i),
      ),
    );
    const opens = (/** @type {number} */ i) => i > 0 && shots[i].volley !== shots[i - 1].volley;
    fill(this.node, ...buttons.map((each, i) => html("li", { class: opens(i) && "volley" }, each)));
    // Tab stops once in the list.
    this.#shown = buttons[Math.max(0, Math.min(current, shots.length - 1))];
    if (this.#shown) set(this.#shown, { tabindex: 0 });
    // Scrolling now would force a layout in the middle of a redraw.
    requestAnimationFrame(() => this.#scroll());
  }

  /** Scrolls the list alone, never the page, to the current shot. */
  #scroll() {
    if (!this.#shown) return;
    const { offsetTop, offsetHeight } = this.#shown;
    const lowest = offsetTop + 2 * offsetHeight - this.node.clientHeight;
    this.node.scrollTop = Math.min(offsetTop - offsetHeight, Math.max(lowest, this.node.scrollTop));
  }
}
