// A game against a built-in player. The server holds it, and the address its id.

import { link, packSides, save } from "./address.js";
import { call, inTurn, newest, Refusal } from "./api.js";
import { Board } from "./board.js";
import { ask, button, div, fill, hint, html, notify, set } from "./dom.js";
import { capital, plural } from "./format.js";
import { setupState } from "./lay.js";
import { shipItems } from "./panels.js";

/** @import {Game, Odds, Position} from "./types.js" */

/** The pause, in milliseconds, that lets the eye follow a run of the opponent's shots. */
const pace = 350;

/** @param {URLSearchParams} state @param {AbortSignal} life */
export async function duel(state, life) {
  const route = `games/${encodeURIComponent(state.get("game") ?? "")}`;
  /** @type {Game} */
  let game = await call(route, undefined, life);
  /** @type {Odds | undefined} */
  let odds;

  const turns = inTurn();
  const analysis = newest(life);
  const theirs = new Board("theirs", "The opponent's waters", (cell) => turns(() => fire(cell)));
  const yours = new Board("yours", "Your waters");
  const [theirShips, yourShips] = [0, 1].map(() => html("ul", { class: "ships brief" }));
  const status = html("div", { id: "status", class: "status", role: "status" });
  const actions = div("row");
  const peek = html("input", { id: "peek", type: "checkbox", checked: state.has("peek") });
  const legend = yours.legend({});

  /** @param {string} cell */
  async function fire(cell) {
    // If a reply failed earlier, the opponent still has the turn.
    if (game.turn === "opponent") return awaitOpponent();
    if (game.winner) return;
    if (game.theirs.position.shots.some((shot) => shot.cell === cell))
      return notify(`You have already fired at ${cell}.`);
    await act("shot", { cell });
    await awaitOpponent();
  }

  async function awaitOpponent() {
    for (let pause = 0; game.turn === "opponent"; pause = pace) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      await act("reply", {});
    }
  }

  /** @param {string} action @param {object} request */
  async function act(action, request) {
    const before = game.yours.position.at;
    try {
      game = await call(`${route}/${action}`, request, life);
    } catch (error) {
      // Another tab, or this one before a reload, has moved the game on.
      if (!(error instanceof Refusal && error.status === 409)) throw error;
      game = await call(route, undefined, life);
    }
    draw();
    if (game.yours.position.at !== before) analyse();
  }

  function analyse() {
    save("play", { game: game.id, peek: peek.checked ? 1 : undefined });
    legend.hidden = !peek.checked;
    yours.setStale(peek.checked);
    analysis(async (signal) => {
      const request = { record: game.yours.position.record, memory: Boolean(game.remembered) };
      odds = peek.checked ? await call("odds", request, signal) : undefined;
      yours.setStale(false);
      drawYours();
    });
  }

  function drawYours() {
    const { position, ships = [] } = game.yours;
    const look = odds && /** @type {const} */ ("outline");
    const hulls = ships.map((berth, i) => ({ ...berth, look, name: position.ships[i].name }));
    yours.draw({ position, hulls, heat: odds, last: position.shots.at(-1)?.cell });
    fill(yourShips, ...shipItems(position.ships));
  }

  function draw() {
    const { position, ships = [] } = game.theirs;
    const hulls = ships.map((berth, i) => ({ ...berth, name: position.ships[i].name }));
    theirs.draw({ position, hulls, last: position.shots.at(-1)?.cell });
    theirs.node.classList.toggle("live", !game.winner);
    fill(theirShips, ...shipItems(position.ships));
    drawYours();
    const news = [lastShot("You", position), lastShot(capital(game.opponent), game.yours.position)].filter(Boolean);
    set(status, { "data-turn": game.turn, "data-winner": game.winner });
    fill(status, html("strong", {}, headline()), hint(news.join(" · ") || "Tap a cell in the opponent's waters."));
    fill(actions, ...(game.winner ? waysOn() : [button({ id: "resign" }, resign, "Resign")]));
  }

  /** @param {string} who @param {Position} position */
  function lastShot(who, { shots }) {
    const shot = shots.at(-1);
    return shot && `${who}: ${shot.cell} ${shot.answer}`;
  }

  function headline() {
    const name = capital(game.opponent);
    if (game.resigned) return "You resigned";
    if (game.winner === "you") return `You win in ${plural(game.theirs.position.at, "shot")}`;
    if (game.winner) return `${name} wins in ${plural(game.yours.position.at, "shot")}`;
    return game.turn === "you" ? "Your turn" : `${name} is aiming…`;
  }

  function waysOn() {
    const sides = [
      { name: "you", record: game.theirs.position.record, ships: game.theirs.ships },
      { name: game.opponent, record: game.yours.position.record, ships: game.yours.ships },
    ];
    const again = link("play", setupState(game.yours.position.rules, game.opponent));
    return [
      html(
        "a",
        { id: "to-review", class: "button primary", href: link("review", packSides(sides)) },
        "Review the game",
      ),
      html("a", { id: "again", class: "button", href: again }, "New game"),
    ];
  }

  function resign() {
    const warning = html("p", {}, "The game ends and the opponent's fleet is shown.");
    ask("Resign?", "Resign", async () => turns(() => act("resign", {})), warning);
  }

  peek.addEventListener("change", analyse);
  draw();
  analyse();
  turns(awaitOpponent);
  const title = (/** @type {string} */ text) => html("h2", { class: "caption" }, text);
  const option = html("label", { class: "check" }, peek, "Show where the engine thinks my ships are");
  const memory = game.remembered ? `, remembering ${plural(game.remembered, "game")}` : "";
  return div(
    "duel stack",
    div("card banner", status, actions),
    div(
      "fleets",
      div("stack", title(`Opponent: ${game.opponent}${memory}`), theirs.node, theirShips),
      div("stack", title("Your fleet"), yours.node, yourShips, div("beneath", option), legend),
    ),
  );
}
