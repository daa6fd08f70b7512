// Laying a fleet before a game, by dragging, tapping or the keyboard. The Go program decides what each of them does.

import { mirror, packShips, unpackShips } from "./address.js";
import { inTurn, newest, submitInTurn } from "./api.js";
import { Board, covers } from "./board.js";
import { button, card, div, enable, field, fill, hint, html, select } from "./dom.js";
import { draggable } from "./drag.js";
import { Editor } from "./editor.js";
import { capital } from "./format.js";
import { startGame } from "./games.js";
import { keptList } from "./kept.js";
import { keyHints, shortcuts } from "./keys.js";
import { shipLabel } from "./panels.js";
import { RulesPicker } from "./settings.js";
import { load, store } from "./storage.js";

/** @import {State} from "./address.js" */
/** @import {Hull, Place} from "./board.js" */
/** @import {Berth, Layout, Options, Rules} from "./types.js" */

/** Returns the address at which a game is set up. @param {Rules} rules @param {string} opponent @param {(Berth | null)[]} ships */
export const setupState = (rules, opponent, ships) => ({
  ...(rules.preset ? { preset: rules.preset } : rules),
  opponent,
  ships: packShips(ships),
});

/** @param {Options} options @param {State} state @param {AbortSignal} life */
export async function lay(options, state, life) {
  /** @type {Editor<Layout>} */
  const fleet = new Editor("lay", "layout", life);
  const linked = (await fleet.resume()) && state.mirrored ? new URLSearchParams() : state;
  const keys = [...linked].filter(([key]) => key in options.presets[0]);
  if (keys.length > 0 || linked.has("ships")) {
    await fleet.edit({ rules: Object.fromEntries(keys), ships: unpackShips(linked.get("ships")) });
  }
  let onWater = false; // whether the latest tap was
  const previewing = newest(life);

  /** @param {string} action @param {object} [more] */
  const edit = (action, more) => inTurn(() => fleet.edit({ action, ...more }));
  const board = new Board("board", "Your waters", tap);
  const dock = html("ul", { class: "ships dock" });
  const advice = html("p", { id: "advice", role: "status" });
  const start = button({ id: "start", class: "primary" }, () => inTurn(begin), "Start the game");
  const rules = new RulesPicker(options, (rules) => submitInTurn(() => fleet.edit({ action: "rules", rules })));
  const names = options.opponents.map((name) => /** @type {[string, string]} */ ([name, capital(name)]));
  const opponent = select("opponent", names, draw);
  opponent.value = options.opponents.find((name) => name === (linked.get("opponent") ?? load("opponent"))) ?? "engine";

  /** Returns the ship that is drawn at a place, the chosen one first, or -1. @param {Place} place */
  function shipAt(place) {
    const there = fleet.now.ships.map((berth) => berth !== null && covers(berth, place));
    return there[fleet.now.chosen] ? fleet.now.chosen : there.indexOf(true);
  }

  /** A double tap turns a ship, but on water it only lays one. @param {Place} place @param {boolean} second */
  function tap(place, second) {
    inTurn(() => {
      if (second && onWater) return undefined;
      onWater = shipAt(place) < 0;
      return fleet.edit({ action: "tap", cells: [place.name] });
    });
  }

  async function begin() {
    if (life.aborted) return; // a second tap must not start a second game
    await startGame({ rules: fleet.now.board.rules, opponent: opponent.value, ships: fleet.now.ships });
  }

  /** @param {EventTarget | null} target */
  function hover(target) {
    const place = board.placeOf(target);
    drawBoard(place && shipAt(place) < 0 ? fleet.now.ghosts?.[place.row][place.column] : null);
  }

  /** Starts dragging the ship under a pointer, on the board or in the dock. @param {Element} target */
  function grab(target) {
    const from = board.placeOf(target);
    const ship = from ? shipAt(from) : Number(target.closest("[data-ship]")?.getAttribute("data-ship") ?? -1);
    if (ship < 0) return undefined;
    const put = (/** @type {Place} */ to) => ({ action: "put", ship, cells: from ? [to.name, from.name] : [to.name] });
    /** @type {Place | undefined} */
    let shown;
    /** @param {Place | undefined} to */
    const preview = (to) =>
      previewing(async (signal) => drawBoard(to && (await fleet.preview(put(to), signal)).ships[ship]));
    return {
      move(/** @type {Element | null} */ over) {
        const to = board.placeOf(over);
        if (to?.name !== shown?.name) preview((shown = to));
      },
      drop(/** @type {Element | null} */ over) {
        const to = board.placeOf(over);
        preview(undefined);
        if (to) inTurn(() => fleet.edit(put(to)));
      },
    };
  }

  /** @param {Berth | null} [ghost] where a ship would go */
  function drawBoard(ghost) {
    const { board: position, ships, faults, chosen } = fleet.now;
    /** @type {Hull[]} */
    const hulls = ships.flatMap((berth, i) => {
      const look = faults[i] ? "faulty" : i === chosen ? "chosen" : undefined;
      return berth ? [{ ...berth, look, name: position.ships[i].name }] : [];
    });
    board.draw({ position, hulls: ghost ? [...hulls, { ...ghost, look: "ghost" }] : hulls });
  }

  function draw() {
    const { board: position, ships, faults, chosen, ready } = fleet.now;
    store("opponent", opponent.value);
    mirror("play", setupState(position.rules, opponent.value, ships), life);
    drawBoard();
    // The ghost shows at the keyboard's cell how the next ship would lie.
    if (document.activeElement?.matches(":focus-visible")) hover(document.activeElement);
    const items = position.ships.map((ship, i) => {
      const berth = ships[i];
      const where = berth ? position.cells[berth.row][berth.column].name : "to lay";
      const attributes = { class: "ship", "data-ship": i, "aria-pressed": String(i === chosen) };
      const choose = () => edit("choose", { ship: i });
      return html("li", {}, button(attributes, choose, ...shipLabel(ship), hint(where)));
    });
    fill(dock, ...items.reverse());
    const fault = faults.find(Boolean);
    advice.className = fault ? "error" : "hint";
    fill(advice, fault ? `${capital(fault)}.` : instruction(fleet.now));
    enable(start, ready);
    rules.show(position.rules);
  }

  const tools = div(
    "row even",
    button({ id: "turn-ship" }, () => edit("turn"), "Turn"),
    button({ id: "random" }, () => edit("random"), "Random"),
    button({ id: "hidden" }, () => edit("hide"), "Well hidden"),
    button({ id: "clear" }, () => edit("clear"), "Clear"),
  );
  const setup = div("card stack", div("row even", field("Opponent", opponent), rules.field), rules.summary);
  const hints = keyHints({ "← ↑ → ↓": "move", Enter: "lay or choose", R: "turn", Z: "undo", Y: "redo" });
  const kept = await keptList();
  const view = div(
    "table laying",
    kept.inProgress,
    div(
      "stage",
      board.node,
      div("stack", div("beneath stack", tools, div("banner", start, fleet.buttons), advice), hints),
    ),
    div("stack", setup, card("Your fleet", dock), kept.node),
  );
  shortcuts(life, { r: () => edit("turn"), ...fleet.shortcuts });
  draggable(view, life, grab, hover);
  board.node.addEventListener("focusin", (event) => hover(event.target));
  fleet.changed = draw;
  draw();
  return view;
}

/** @param {Layout} layout */
function instruction({ board, ships, chosen, vertical }) {
  if (chosen < 0) return "Drag a ship to move it, or tap it to choose it.";
  const { name } = board.ships[chosen];
  if (ships[chosen]) return `Tap the water to move the ${name}, or the ship to turn it.`;
  return `Tap a cell to lay the ${name} ${vertical ? "downwards" : "across"}.`;
}
