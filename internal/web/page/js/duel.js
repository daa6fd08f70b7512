// A game against a built-in player. The browser keeps it, and the address names it.

import { link, packSides, save } from "./address.js";
import { Advice } from "./advice.js";
import { call, inTurn } from "./api.js";
import { Board } from "./board.js";
import { ask, button, div, fill, html, notify, report, set } from "./dom.js";
import { capital, plural } from "./format.js";
import { startGame, keepGame, keptGame, learnedUnder } from "./games.js";
import { keyHints, shortcuts } from "./keys.js";
import { setupState } from "./lay.js";
import { shipItems } from "./panels.js";
import { showNotes } from "./records.js";
import { erasureWarning } from "./storage.js";
import { onceATap } from "./taps.js";

/** @import {Game, Waters} from "./types.js" */

/** The pause, in milliseconds, that lets the eye follow a run of the opponent's shots. */
const pace = 350;

/** @param {URLSearchParams} state @param {AbortSignal} life */
export async function duel(state, life) {
  const id = state.get("game") ?? "";
  const kept = keptGame(id);
  if (!kept) throw new Error("This browser has no such game. It has been cleared, or was played in another.");
  /** @type {Game} */
  let game = await call("duel", { saved: kept.saved }, life);
  const { rules } = game.yours.position;
  // Only now is it known which memory is this game's. One that cannot be used is for the next move to tell of.
  game = await call("duel", { saved: kept.saved, learned: learnedUnder(rules) }).catch(() => game);
  let stored = kept.saved; // a reply's copy may differ from it, in the number of remembered games
  let trouble = ""; // why the opponent could not fire
  const salvo = rules.turn === "salvo";

  const advice = new Advice(life, drawYours);
  const theirs = new Board("theirs", "The opponent's waters", ({ name }, second) => second || turn("tap", [name]));
  const yours = new Board("yours", "Your waters");
  const [theirShips, yourShips] = [0, 1].map(() => html("ul", { class: "ships brief" }));
  const headline = html("strong");
  const news = html("div", { id: "news", class: "hint" });
  const status = html("div", { id: "status", class: "status", role: "status", tabindex: -1 }, headline, news);
  const actions = div("row even");
  const fireVolley = () => turn("fire");
  const fire = button({ id: "fire", class: "primary" }, onceATap(fireVolley));
  const against = html("h2", { id: "against", class: "caption" });
  const erasure = await erasureWarning();
  const result = div("card stack tight", div("turn", fire, status), actions);
  const peek = html("input", { id: "peek", type: "checkbox", checked: state.has("peek") });
  const legend = yours.legend({});

  /**
   * Makes the user's move once the turn is theirs, and lets the opponent reply to it.
   * A move that is refused changes nothing, so those that wait behind it still hold.
   * @param {string} action @param {string[]} [cells]
   */
  function turn(action, cells) {
    const seen = game.yours.position.at;
    inTurn(async () => {
      await awaitOpponent();
      // A run of the opponent's hits may be long, and a tap during it is no move for afterwards.
      const passed = rules.turn === "again" && game.yours.position.at !== seen;
      if (game.turn === "you" && !passed) await act(action, cells).catch(report);
      await awaitOpponent();
    });
  }

  async function awaitOpponent() {
    for (let pause = 0; game.turn === "opponent" && !life.aborted; pause = pace) {
      await new Promise((resolve) => setTimeout(resolve, pause));
      try {
        await act("reply");
      } catch (error) {
        trouble = /** @type {Error} */ (error).message;
        draw();
        throw error;
      }
    }
  }

  /** @param {string} action @param {string[]} [cells] */
  async function act(action, cells) {
    if (await followOtherTabs()) return; // this move was meant for a position that has passed
    [game, trouble] = [await call("duel", { saved: game.saved, learned: learnedUnder(rules), action, cells }), ""];
    keepGame(id, game);
    stored = game.saved;
    showNotes(game);
    draw();
    if (game.winner) showResult();
  }

  async function followOtherTabs() {
    const saved = keptGame(id)?.saved ?? stored;
    if (saved === stored) return false;
    [game, trouble, stored] = [await call("duel", { saved, learned: learnedUnder(rules) }), "", saved];
    notify("This game has moved on in another tab.");
    draw();
    return true;
  }

  /** The button that ended the game is gone, and it may have been far from the result. */
  function showResult() {
    if (!theirs.node.contains(document.activeElement)) status.focus({ preventScroll: true });
    theirs.reveal();
    result.scrollIntoView({ block: "nearest" });
  }

  /** @param {Waters} waters */
  const cellsOf = ({ latest = [] }) => latest.map(({ cell }) => cell);

  function drawYours() {
    const { position, ships = [] } = game.yours;
    const look = advice.odds && /** @type {const} */ ("outline");
    const hulls = ships.map((berth, i) => ({ ...berth, look, name: position.ships[i].name }));
    yours.draw({ position, hulls, heat: advice.odds, looks: { last: cellsOf(game.yours) } });
    yours.setStale(advice.stale);
    fill(yourShips, ...shipItems(position.ships));
  }

  function draw() {
    save("play", { game: id, peek: peek.checked ? 1 : undefined }, life);
    const memory = Boolean(game.remembered);
    fill(against, `Opponent: ${game.opponent}`, memory && `, remembering ${plural(game.remembered ?? 0, "game")}`);
    const question = { record: game.yours.position.record, memory, learned: memory ? learnedUnder(rules) : "" };
    advice.ask(peek.checked ? question : undefined, false);
    legend.hidden = !peek.checked;

    const { position, ships = [] } = game.theirs;
    const hulls = ships.map((berth, i) => ({ ...berth, name: position.ships[i].name }));
    theirs.draw({ position, hulls, looks: { last: cellsOf(game.theirs), picked: position.picked } });
    theirs.node.classList.toggle("live", !game.winner);
    fill(theirShips, ...shipItems(position.ships));
    drawYours();
    drawStatus();
  }

  function drawStatus() {
    // A screen reader holds the status back while it is busy, and then reads the whole turn.
    set(status, {
      "data-turn": game.turn,
      "data-winner": game.winner,
      "aria-busy": game.turn === "opponent" && !trouble,
    });
    const turns = [told("You", game.theirs), told(capital(game.opponent), game.yours)].filter(
      (line) => line !== undefined,
    );
    const first = salvo
      ? "Pick your volley in the opponent's waters, then fire it."
      : "Tap a cell in the opponent's waters.";
    const lines = trouble ? [`${capital(trouble)}.`] : turns.length || game.winner ? turns : [first];
    if (headline.textContent !== title()) fill(headline, title());
    if (news.textContent !== lines.join("")) fill(news, ...lines.map((line) => div("", line)));
    fire.hidden = !salvo || Boolean(game.winner);
    fill(fire, game.turn === "you" ? `Fire ${game.theirs.position.picked?.length ?? 0} of ${game.volley}` : "Fire");
    fill(actions, ...(game.winner ? waysOn() : trouble ? [retry, reviewLink()] : [])).hidden = !game.winner && !trouble;
    resign.hidden = Boolean(game.winner);
    if (erasure) erasure.hidden = !game.winner;
  }

  /** @param {string} who @param {Waters} waters */
  const told = (who, { latest }) =>
    latest && `${who}: ${latest.map(({ cell, answer }) => `${cell} ${answer}`).join(", ")}. `;

  function title() {
    const name = capital(game.opponent);
    if (trouble) return `${name} cannot fire`;
    if (game.resigned) return "You resigned";
    if (game.winner === "you") return `You win in ${plural(game.theirs.position.at, "shot")}`;
    if (game.winner) return `${name} wins in ${plural(game.yours.position.at, "shot")}`;
    return game.turn === "you" ? "Your turn" : `${name} is aiming…`;
  }

  function reviewLink() {
    const sides = [
      { name: "you", record: game.theirs.position.record, ships: game.theirs.ships },
      { name: game.opponent, record: game.yours.position.record, ships: game.yours.ships },
    ];
    const href = link("review", { outcome: game.winner && `${title()}.`, ...packSides(sides) });
    return html("a", { id: "to-review", class: "button", href }, "Review");
  }

  /** @param {boolean} fresh whether with another fleet */
  function rematch(fresh) {
    inTurn(async () => {
      if (life.aborted) return; // a second tap must not start a second game
      const { ships } = fresh ? await call("layout", { rules, action: "hide" }) : game.yours;
      await startGame({ rules, opponent: game.opponent, ships });
    });
  }

  function waysOn() {
    const setup = link("play", setupState(rules, game.opponent, game.yours.ships ?? []));
    return [
      button({ id: "rematch", class: "primary" }, () => rematch(false), "Rematch"),
      button({ id: "rematch-fresh" }, () => rematch(true), "Rematch, fresh fleet"),
      reviewLink(),
      html("a", { id: "change-setup", class: "button", href: setup }, "Change the setup"),
    ];
  }

  const retry = button({ id: "retry", class: "primary" }, () => inTurn(awaitOpponent), "Try again");
  const warning = html("p", {}, "The game ends and the opponent's fleet is shown.");
  const giveUp = async () => inTurn(() => game.winner || act("resign"));
  const resign = button({ id: "resign" }, () => ask("Resign?", "Resign", giveUp, warning), "Resign");

  peek.addEventListener("change", draw);
  addEventListener("storage", () => inTurn(followOtherTabs), { signal: life });
  shortcuts(life, { f: () => salvo && fireVolley() });
  draw();
  inTurn(awaitOpponent);
  const option = html("label", { class: "check" }, peek, "Show where the engine thinks my ships are");
  const others = html("a", { id: "to-setup", class: "button", href: "#play" }, "New or kept games");
  // All that changes its size is beneath the board, so the board stays still under a finger.
  const beneath = div("stack", result, theirShips, salvo && keyHints({ F: "fire the volley" }), erasure);
  return div(
    "duel",
    div("stack", against, div("stage", theirs.node, beneath)),
    div(
      "stack",
      html("h2", { class: "caption" }, "Your fleet"),
      yours.node,
      yourShips,
      legend,
      div("beneath stack", option, div("row", others, set(resign, { class: "far" }))),
    ),
  );
}
