// The review: step through one side's shots or volleys, each with the odds that it was fired into.

import { count, link, packSides, save, unpackSides } from "./address.js";
import { Advice } from "./advice.js";
import { call, newest } from "./api.js";
import { Board } from "./board.js";
import { button, card, div, enable, fill, hint, html, iconButton, set } from "./dom.js";
import { chanceText, plural } from "./format.js";
import { graph } from "./graph.js";
import { keyHints, shortcuts } from "./keys.js";
import { chanceAt, figure, fleetsFigure, hitsToExpect, Moves } from "./panels.js";
import { download } from "./records.js";
import { priorField, priorOf } from "./settings.js";
import { program } from "./workers.js";

/** @import {Judgement, Odds, Options, Position, Report, Shot} from "./types.js" */

/** @param {Options} options @param {URLSearchParams} state @param {AbortSignal} life */
export async function review(options, state, life) {
  const sides = unpackSides(state);
  const side = Math.min(count(state, "side") ?? 0, sides.length - 1);
  const { record, ships = [] } = sides[side];
  /** @type {Position} */
  let position = await call("position", { record }, life);
  const { shots } = position;
  const outcome = state.get("outcome") ?? undefined;
  let at = 0; // the shots already made; the position on show may lag behind it
  let prior = priorOf(options, state);
  /** @type {Report | undefined} */
  let report;
  /** @type {ReturnType<graph> | undefined} */
  let curve;

  const [stepping, judging] = [newest(life), newest(life)];
  const advice = new Advice(life, drawBoard);
  const board = new Board("board", "The waters under review", ({ name }) => {
    const index = shots.findIndex(({ cell }) => cell === name);
    if (index >= 0) go(index);
  });
  const steps = {
    first: iconButton("first", "First shot", () => go(0)),
    previous: iconButton("previous", "Previous shot", () => go(at - 1)),
    next: iconButton("next", "Next shot", () => forward()),
    last: iconButton("last", "The end", () => go(shots.length)),
  };
  const figures = div("figures");
  const verdict = html("p", { id: "verdict" });
  const summary = html("div", { id: "summary", class: "stack tight" });
  const moves = new Moves("long", board, go);
  const analyse = html("a", { class: "button" }, "Advise");
  const tabs = sides.map(({ name }, i) =>
    html("a", { class: "button", "aria-current": i === side }, name === "you" ? "Your shots" : `${name}'s shots`),
  );

  /** @param {number} wanted */
  function go(wanted) {
    [at] = turnOf(Math.max(0, Math.min(wanted, shots.length)));
    const chosen = prior === options.priors[0] ? undefined : prior;
    const game = { prior: chosen, outcome, ...packSides(sides) };
    save("review", { at: at || undefined, side: side || undefined, ...game }, life);
    analyse.href = link("advise", { record, at, prior: chosen });
    tabs.forEach((tab, side) => (tab.href = link("review", { side, ...game })));
    drawPlace();
    stepping(async (signal) => {
      position = await call("position", { record, at }, signal);
      advice.ask({ record, at, prior, memory: false }, false);
      drawBoard();
    });
  }

  const forward = () => go(turnOf(at)[1]);

  function judge() {
    report = curve = undefined;
    if (shots.length === 0) return void fill(summary, hint("This side fired no shot."));
    fill(summary, html("progress", { "aria-label": "Judging every shot" }), hint("Judging every shot…"));
    judging(async (signal) => {
      try {
        /** @type {[Report, Odds]} */
        const [judged, end] = await Promise.all([
          call("review", { record, prior, quick: Boolean(program) }, signal),
          call("odds", { record, prior, memory: false, quick: true }, signal),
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

  /** Returns where the turn with a shot begins and ends: one shot, or its volley. @param {number} index */
  function turnOf(index) {
    const volley = shots[index]?.volley;
    const together = (/** @type {Shot} */ shot) => shot.volley === volley;
    return volley ? [shots.findIndex(together), shots.findLastIndex(together) + 1] : [index, index + 1];
  }

  function drawBoard() {
    const turn = turnOf(position.at);
    board.setStale(advice.stale || position.at !== at);
    board.draw({
      position,
      heat: advice.odds,
      looks: {
        best: report?.shots.slice(...turn).map(({ engine }) => asWritten(engine)),
        last: shots.slice(...turn).map(({ cell }) => cell),
      },
      hulls: ships.map((berth, i) => ({ ...berth, look: "outline", name: position.ships[i]?.name })),
    });
    set(figures, { "aria-busy": advice.stale || position.at !== at });
    if (advice.odds && !advice.stale) fill(figures, playedFigure(advice.odds), fleetsFigure(advice.odds));
  }

  /** @param {Odds} odds */
  function playedFigure(odds) {
    const turn = shots.slice(...turnOf(position.at));
    if (turn.length === 0)
      return figure("played", "The end", position.finished ? "All sunk" : "Still afloat", plural(shots.length, "shot"));
    const [{ cell, answer, volley }] = turn;
    if (volley) {
      const [cells, hits] = [turn.map(({ cell }) => cell), turn.filter(({ result }) => result !== "miss").length];
      const caption = `Volley ${volley} of ${shots.at(-1)?.volley}`;
      return figure("played", caption, cells, `${plural(hits, "hit")}; ${hitsToExpect(position, odds, cells)}`);
    }
    const repeat = shots.findIndex((shot) => shot.cell === cell) < position.at;
    const chance = repeat ? "a repeat" : `at ${chanceAt(position, odds, cell)}`;
    return figure("played", `Shot ${position.at + 1} of ${shots.length}`, cell, `${answer}, ${chance}`);
  }

  /** Draws what follows from the step alone, and so need not wait for a reply. */
  function drawPlace() {
    for (const step of [steps.first, steps.previous]) enable(step, at > 0);
    for (const step of [steps.next, steps.last]) enable(step, at < shots.length);
    curve?.point(Math.min(at, report?.shots.length ?? 0));
    moves.draw(shots, at, (index) => {
      const judged = report?.shots[index];
      return judged && hint(isWorst(judged) && worstMark(), " ", chanceText(judged.chance, judged.exact));
    });
    const judged = report?.shots.slice(...turnOf(at)) ?? [];
    fill(verdict, ...(judged.length ? opinion(judged) : []));
  }

  /** @param {Judgement} judged */
  const isWorst = ({ number }) => report?.worst.includes(number) ?? false;
  const worstMark = () => html("span", { class: "worst", role: "img", "aria-label": "one of the worst shots" }, "??");

  /** @param {Judgement[]} judged the shots of one turn */
  function opinion(judged) {
    if (judged.every(({ engine, cell }) => engine === cell)) return ["The engine's choice too."];
    const [{ engine_chance, exact, volley }] = judged;
    const hits = judged.reduce((sum, shot) => sum + shot.engine_chance, 0);
    return [
      judged.some(isWorst) && worstMark(),
      " The engine fires at ",
      html("b", {}, judged.map(({ engine }) => asWritten(engine)).join(" ")),
      volley ? `, for ${exact ? "" : "≈"}${hits.toFixed(1)} hits.` : `, with ${chanceText(engine_chance, exact)}.`,
    ];
  }

  /** @param {Report} report @param {Odds} end */
  function drawSummary({ shots: judged, worst, luck, exact }, end) {
    const flagged = worst.map((number) => number - 1);
    curve = graph([...judged.map(({ fleets }) => fleets), end.fleets], flagged, (index) => index !== at && go(index));
    const jumps = flagged.map((i) =>
      button(
        { class: "chip", "aria-label": `Shot ${i + 1}, ${shots[i].cell}` },
        () => (go(i), board.reveal()),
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
    if (flagged.length) go(flagged.find((index) => index >= turnOf(at)[1]) ?? flagged[0]);
  }

  /** @param {string} name */
  function pickPrior(name) {
    prior = name;
    judge();
    go(at);
  }

  shortcuts(life, {
    arrowleft: () => go(at - 1),
    arrowright: forward,
    home: () => go(0),
    end: () => go(shots.length),
    w: nextWorst,
  });

  const priors = priorField(options, pickPrior);
  priors.list.value = prior;
  const actions = div(
    "row even",
    analyse,
    button({}, () => download("battleship-record.txt", position.record), "Download"),
    html("a", { id: "another", class: "button", href: "#review" }, "Another"),
  );
  go(count(state, "at") ?? 0);
  judge();
  fill(figures, figure("played", "Shot", "…"), fleetsFigure());
  drawBoard();
  return div(
    "table",
    div(
      "stage",
      board.node,
      div(
        "stack",
        div("beneath row even", ...Object.values(steps)),
        board.legend({ last: "fired", best: "engine", hit: "hit", sunk: "sunk" }),
        keyHints({ "← →": "step", Home: "start", End: "end", W: "next worst shot", "Shift ← →": "move on the board" }),
      ),
    ),
    div(
      "stack",
      outcome && html("p", { id: "outcome" }, outcome),
      sides.length > 1 && div("row even sides", ...tabs),
      set(div("card stack tight", figures, verdict), { role: "status" }),
      card("Fleets remaining", summary),
      card("Shots", moves.node),
      div("card stack", priors.field, actions),
    ),
  );
}
