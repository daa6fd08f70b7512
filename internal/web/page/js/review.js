// The review: step through one side's shots, each with the odds that it was fired into.

import { count, link, packSides, save, unpackSides } from "./address.js";
import { call, newest } from "./api.js";
import { Board } from "./board.js";
import { button, card, div, enable, fill, hint, html, iconButton, set } from "./dom.js";
import { chanceText, plural } from "./format.js";
import { graph } from "./graph.js";
import { keyHints, shortcuts } from "./keys.js";
import { chanceAt, figure, fleetsFigure, Moves } from "./panels.js";
import { download } from "./records.js";
import { priorField, priorOf } from "./settings.js";

/** @import {Judgement, Odds, Options, Position, Report} from "./types.js" */

/** @param {Options} options @param {URLSearchParams} state @param {AbortSignal} life */
export async function review(options, state, life) {
  const sides = unpackSides(state);
  const side = Math.min(count(state, "side") ?? 0, sides.length - 1);
  const { record, ships = [] } = sides[side];
  /** @type {Position} */
  let position = await call("position", { record }, life);
  const { shots } = position;
  let at = 0; // the shots already made; the position on show may lag behind it
  let prior = priorOf(options, state);
  /** @type {Odds | undefined} */
  let odds;
  /** @type {Report | undefined} */
  let report;
  /** @type {ReturnType<graph> | undefined} */
  let curve;

  const [stepping, judging] = [newest(life), newest(life)];
  const board = new Board("board", "The waters under review", (cell) => {
    const index = shots.findIndex((shot) => shot.cell === cell);
    if (index >= 0) go(index);
  });
  const steps = {
    first: iconButton("first", "First shot", () => go(0)),
    previous: iconButton("previous", "Previous shot", () => go(at - 1)),
    next: iconButton("next", "Next shot", () => go(at + 1)),
    last: iconButton("last", "The end", () => go(shots.length)),
  };
  const figures = div("figures");
  const verdict = html("p", { id: "verdict" });
  const summary = html("div", { id: "summary", class: "stack tight" });
  const moves = new Moves("long", go);
  const analyse = html("a", { class: "button" }, "Advise");

  /** @param {number} wanted */
  function go(wanted) {
    at = Math.max(0, Math.min(wanted, shots.length));
    const chosen = prior === options.priors[0] ? undefined : prior;
    save("review", { at: at || undefined, side: side || undefined, prior: chosen, ...packSides(sides) });
    analyse.href = link("advise", { record, at, prior: chosen });
    drawPlace();
    board.setStale(true);
    set(figures, { "aria-busy": true });
    stepping(async (signal) => {
      position = await call("position", { record, at }, signal);
      drawBoard();
      odds = await call("odds", { record, at, prior, memory: false }, signal);
      board.setStale(false);
      set(figures, { "aria-busy": false });
      drawBoard();
      drawFigures();
    });
  }

  function judge() {
    report = curve = undefined;
    fill(summary, html("progress", { "aria-label": "Judging every shot" }), hint("Judging every shot…"));
    judging(async (signal) => {
      try {
        /** @type {[Report, Odds]} */
        const [judged, end] = await Promise.all([
          call("review", { record, prior }, signal),
          call("odds", { record, prior, memory: false }, signal),
        ]);
        report = judged;
        drawSummary(judged, end);
        drawPlace();
        drawBoard();
      } catch (error) {
        if (!signal.aborted) fill(summary, html("p", { class: "error" }, /** @type {Error} */ (error).message));
      }
    });
  }

  /** A report has a Latin letter for the row, however the record names its cells. @param {string} name */
  const asWritten = (name) => position.cells[name.charCodeAt(0) - 65][Number(name.slice(1)) - 1].name;

  function drawBoard() {
    const judged = report?.shots[position.at];
    board.draw({
      position,
      heat: odds,
      best: judged && asWritten(judged.engine),
      last: shots[position.at]?.cell,
      hulls: ships.map((berth, i) => ({ ...berth, look: "outline", name: position.ships[i]?.name })),
    });
  }

  function drawFigures() {
    const shot = shots[position.at];
    if (!odds) return;
    const repeat = shots.findIndex(({ cell }) => cell === shot?.cell) < position.at;
    const played = shot
      ? figure(
          "played",
          `Shot ${position.at + 1} of ${shots.length}`,
          shot.cell,
          `${shot.answer}, ${repeat ? "a repeat" : `at ${chanceAt(position, odds, shot.cell)}`}`,
        )
      : figure("played", "The end", position.finished ? "All sunk" : "Still afloat", plural(shots.length, "shot"));
    fill(figures, played, fleetsFigure(odds));
  }

  /** Draws what follows from the step alone, and so need not wait for the server. */
  function drawPlace() {
    for (const step of [steps.first, steps.previous]) enable(step, at > 0);
    for (const step of [steps.next, steps.last]) enable(step, at < shots.length);
    curve?.point(Math.min(at, report?.shots.length ?? 0));
    moves.draw(shots, at, (index) => {
      const judged = report?.shots[index];
      return judged && hint(isWorst(judged) && worstMark(), " ", chanceText(judged.chance, judged.exact));
    });
    const judged = report?.shots[at];
    fill(verdict, ...(judged ? opinion(judged) : []));
  }

  /** @param {Judgement} judged */
  const isWorst = ({ number }) => report?.worst.includes(number) ?? false;
  const worstMark = () => html("span", { class: "worst", role: "img", "aria-label": "one of the worst shots" }, "??");

  /** @param {Judgement} judged */
  function opinion(judged) {
    const engine = asWritten(judged.engine);
    if (engine === shots[at].cell) return ["The engine's choice too."];
    return [
      isWorst(judged) && worstMark(),
      " The engine fires at ",
      html("b", {}, engine),
      `, with ${chanceText(judged.engine_chance, judged.exact)}.`,
    ];
  }

  /** @param {Report} report @param {Odds} end */
  function drawSummary({ shots: judged, worst, luck, exact }, end) {
    const flagged = worst.map((number) => number - 1);
    curve = graph([...judged.map(({ fleets }) => fleets), end.fleets], flagged, (index) => index !== at && go(index));
    const jumps = flagged.map((i) =>
      button(
        { class: "chip", "aria-label": `Shot ${i + 1}, ${shots[i].cell}` },
        () => go(i),
        `${i + 1}. ${shots[i].cell}`,
      ),
    );
    fill(
      summary,
      curve.node,
      hint(
        `${plural(luck.hits, "hit")}, where the odds promised ${luck.expected.toFixed(1)}.`,
        !exact && " Some figures are sampled.",
      ),
      hint(jumps.length ? "The worst shots:" : "No shot was clearly worse than the engine's."),
      html("div", { id: "worst", class: "row" }, ...jumps),
    );
  }

  function nextWorst() {
    const flagged = (report?.worst ?? []).map((number) => number - 1).sort((a, b) => a - b);
    if (flagged.length) go(flagged.find((index) => index > at) ?? flagged[0]);
  }

  /** @param {string} name */
  function pickPrior(name) {
    prior = name;
    judge();
    go(at);
  }

  shortcuts(life, {
    arrowleft: () => go(at - 1),
    arrowright: () => go(at + 1),
    home: () => go(0),
    end: () => go(shots.length),
    w: nextWorst,
  });
  // A click must not focus the board, or the arrow keys would stop stepping.
  board.node.addEventListener("mousedown", (event) => event.preventDefault());

  const tabs = sides.map(({ name }, i) => {
    const href = link("review", { side: i, prior: state.get("prior") ?? undefined, ...packSides(sides) });
    return html(
      "a",
      { class: "button", href, title: name, "aria-current": i === side },
      html("span", {}, name === "you" ? "Your shots" : `${name}'s shots`),
    );
  });
  const actions = div(
    "row even",
    analyse,
    button({}, () => download(position.record), "Download"),
    html("a", { id: "another", class: "button", href: "#review" }, "Another"),
  );
  go(count(state, "at") ?? 0);
  judge();
  drawBoard();
  fill(figures, figure("played", "Shot", "…"), fleetsFigure());
  return div(
    "table",
    div(
      "stack",
      board.node,
      div("beneath row even", ...Object.values(steps)),
      board.legend({ last: "fired", best: "engine", hit: "hit", sunk: "sunk" }),
      keyHints({ "← →": "step", Home: "start", End: "end", W: "next worst shot" }),
    ),
    div(
      "stack",
      sides.length > 1 && div("row even sides", ...tabs),
      set(div("card stack tight", figures, verdict), { role: "status" }),
      card("Fleets remaining", summary),
      card("Shots", moves.node),
      div("card stack", priorField(options, prior, pickPrior), actions),
    ),
  );
}
