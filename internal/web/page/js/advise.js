// The advisor: enter the shots of a game in progress, and see the odds.

import { count, link, save } from "./address.js";
import { call, inTurn, newest } from "./api.js";
import { Board } from "./board.js";
import { ask, button, card, div, enable, field, fill, hint, html, iconButton, notify, set } from "./dom.js";
import { capital, plural } from "./format.js";
import { keyHints, shortcuts } from "./keys.js";
import { chanceAt, figure, fleetsFigure, kindItems, Moves } from "./panels.js";
import { download, recordArea, showNotes } from "./records.js";
import { priorField, priorOf, RulesPicker } from "./settings.js";

/** @import {Odds, Options, Position} from "./types.js" */

/** @param {Options} options @param {URLSearchParams} state @param {AbortSignal} life */
export async function advise(options, state, life) {
  /** @type {Position} */
  let position = await call("position", { record: state.get("record") ?? "", at: count(state, "at") }, life);
  /** @type {Odds | undefined} */
  let odds;
  /** @type {string | undefined} */
  let best;
  let stale = true; // the odds on show are those of an earlier position
  let prior = priorOf(options, state);
  let ship = state.get("ship") ?? undefined;

  const edits = inTurn();
  const analysis = newest(life);

  const board = new Board("board", "The opponent's waters", (cell) => edits(() => tap(cell)));
  const answers = html("div", { id: "answers", role: "group", "aria-label": "The answer" });
  const undo = iconButton("undo", "Undo", () => step(-1));
  const redo = iconButton("redo", "Redo", () => step(1));
  const figures = set(div("card figures"), { role: "status" });
  const ships = html("ul", { class: "ships" });
  const moves = new Moves("paired", (index) => edits(() => change({ at: index + 1 })));
  const shots = card("Shots", moves.node);
  const rules = new RulesPicker(options, (rules) => openInTurn({ rules }));
  const memory = html("p", { id: "memory", class: "hint" });
  const review = html("a", { class: "button" }, "Review");

  /** Starts on another record. @param {object} request */
  async function open(request) {
    const opened = await call("position", request, life);
    const played = position.shots.length > 0;
    if (played) notify("The browser's Back button returns to the game before.");
    showNotes(opened);
    odds = ship = undefined;
    show(opened, played);
  }

  /** Opens a record after any taps under way, and leaves a failure to the caller. @param {object} request */
  function openInTurn(request) {
    return new Promise((resolve, reject) => edits(() => open(request).then(resolve, reject)));
  }

  /** @param {{at?: number, cell?: string, answer?: string}} request */
  async function change(request) {
    show(await call("position", { record: position.record, at: position.at, ...request }, life));
  }

  /** A new cell gets the first possible answer. Each further tap gives it the next. @param {string} cell */
  function tap(cell) {
    return cell === position.choice?.cell ? cycle() : change({ cell });
  }

  /** Gives the shot in question its next possible answer, or the next with some result. @param {string} [result] */
  async function cycle(result) {
    if (!position.choice) return;
    const { cell, answer, answers } = position.choice;
    const offered = answers.filter((each) => !result || each.result === result);
    const next = offered[(offered.findIndex((each) => each.answer === answer) + 1) % offered.length];
    if (next) await change({ cell, answer: next.answer });
    else notify(`No fleet fits “${result}” at ${cell}.`);
  }

  /** @param {number} by */
  function step(by) {
    edits(() => {
      const at = position.at + by;
      return at >= 0 && at <= position.shots.length && change({ at });
    });
  }

  /** @param {Position} next @param {boolean} [fresh] */
  function show(next, fresh) {
    const same = !fresh && !stale && odds && next.record === position.record && next.at === position.at;
    position = next;
    remember(fresh);
    drawPosition();
    if (same) drawOdds();
    else analyse();
  }

  /** @param {boolean} [fresh] */
  function remember(fresh) {
    const { record, at, shots } = position;
    const chosen = prior === options.priors[0] ? undefined : prior;
    save("advise", { record, at: at < shots.length ? at : undefined, prior: chosen, ship }, fresh);
    review.href = link("review", { record, prior: chosen });
  }

  /** Asks for the odds, and only then for the best shot, which is slower. */
  function analyse() {
    [stale, best] = [true, undefined];
    drawOdds();
    const request = { record: position.record, at: position.at, prior };
    analysis(async (signal) => {
      try {
        [odds, stale] = [await call("odds", request, signal), false];
        drawOdds();
        if (!position.finished) ({ best } = await call("best", request, signal));
      } catch (error) {
        if (stale && !signal.aborted) odds = undefined;
        if (!signal.aborted) [stale, best] = [false, ""];
        throw error;
      } finally {
        drawOdds();
      }
    });
  }

  function drawPosition() {
    const { choice, at } = position;
    const offers = choice?.answers.map(({ cell, answer }) => {
      const action = () => edits(() => change({ cell, answer }));
      return button({ "aria-pressed": String(answer === choice.answer) }, action, capital(answer));
    });
    if (choice && offers) fill(answers, html("strong", {}, choice.cell), ...offers);
    else fill(answers, hint("Tap a cell for a miss, then change the answer here."));
    enable(undo, at > 0);
    enable(redo, at < position.shots.length);
    shots.hidden = review.hidden = position.shots.length === 0;
    moves.draw(position.shots, at - 1);
    rules.show(position.rules);
  }

  function drawOdds() {
    const kind = odds?.ships.find(({ name }) => name === ship);
    const heat = odds && { probability: (kind ?? odds).probability, exact: odds.exact };
    board.draw({ position, heat, best, last: position.choice?.cell });
    board.setStale(stale);
    fill(set(figures, { "aria-busy": stale }), bestFigure(), fleetsFigure(odds));
    memory.hidden = !odds?.remembered;
    fill(memory, `The odds follow the opponent's habits in ${plural(odds?.remembered ?? 0, "remembered game")}.`);
    fill(ships, ...(odds ? kindItems(odds, ship, pickShip) : []));
  }

  function bestFigure() {
    if (position.finished)
      return figure("best", "Game over", "All sunk", position.at > 0 && plural(position.at, "shot"));
    if (best === undefined) return figure("best", "Best shot", "…", "thinking");
    if (!best || !odds) return figure("best", "Best shot", "?", "reload to try again");
    return figure("best", "Best shot", best, `${chanceAt(position, odds, best)} to hit`);
  }

  /** @param {string} [name] */
  function pickShip(name) {
    ship = name;
    remember();
    drawOdds();
  }

  /** @param {string} name */
  function pickPrior(name) {
    prior = name;
    remember();
    analyse();
  }

  function paste() {
    const area = recordArea(position.shots.length ? position.record : "");
    ask("Paste a record", "Open", () => openInTurn({ record: area.value }), field("Shots, or a drawn board", area));
    area.select();
  }

  shortcuts(life, {
    b: () => edits(() => best && change({ cell: best })),
    m: () => edits(() => cycle("miss")),
    h: () => edits(() => cycle("hit")),
    s: () => edits(() => cycle("sunk")),
    z: () => step(-1),
    y: () => step(1),
    "mod+z": () => step(-1),
    "mod+y": () => step(1),
    "mod+shift+z": () => step(1),
  });

  const legend = board.legend({ best: "best", miss: "miss", hit: "hit", sunk: "sunk" });
  const actions = div(
    "row even",
    button({ id: "new" }, () => edits(() => open({ rules: position.rules })), "New"),
    button({ id: "paste" }, paste, "Paste"),
    button({ id: "download" }, () => download(position.record), "Download"),
    review,
  );
  const settings = div("row even", rules.field, priorField(options, prior, pickPrior));
  const keys = keyHints({ B: "fire at best", M: "miss", H: "hit", S: "sunk", Z: "undo", Y: "redo" });
  show(position);
  return div(
    "table",
    div("stack", board.node, div("answers", answers, div("row", undo, redo)), legend, keys),
    div(
      "stack",
      figures,
      card("Ships · pick one to see it alone", ships),
      shots,
      div("card stack", settings, rules.summary, memory, actions),
    ),
  );
}
