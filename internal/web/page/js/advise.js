// The advisor: enter the shots of a game in progress, and see the odds.

import { count, link, mirror } from "./address.js";
import { Advice } from "./advice.js";
import { Answers } from "./answers.js";
import { inTurn, submitInTurn } from "./api.js";
import { Board } from "./board.js";
import { ask, button, card, div, field, fill, hint, html, notify, select, set } from "./dom.js";
import { Editor } from "./editor.js";
import { plural } from "./format.js";
import { keyHints, shortcuts } from "./keys.js";
import { chanceAt, figure, fleetsFigure, hitsToExpect, kindItems, Moves } from "./panels.js";
import { download, recordArea, Remedies, showNotes } from "./records.js";
import { priorField, priorOf, RulesPicker } from "./settings.js";
import { onceATap } from "./taps.js";

/** @import {State} from "./address.js" */
/** @import {Options, Rules, Sheet} from "./types.js" */

/** @param {Options} options @param {State} state @param {AbortSignal} life */
export async function advise(options, state, life) {
  /** @type {Editor<Sheet>} */
  const sheet = new Editor("advise", "sheet", life);
  const resumed = (await sheet.resume()) && state.mirrored;
  if (!resumed && (state.has("record") || state.has("prior"))) {
    const afloat = count(state, "afloat") ?? 0;
    await replace({ record: state.get("record"), at: count(state, "at"), prior: priorOf(options, state), afloat });
  }
  let ship = state.get("ship") ?? undefined; // the kind whose odds alone are on show
  let moving = false; // the next tap says where the shot in question belongs

  /** @param {object} request */
  const edit = (request) => inTurn(() => sheet.edit(request));
  const advice = new Advice(life, drawAdvice);
  const board = new Board("board", "The opponent's waters", ({ name }) => inTurn(() => tap(name)));
  const answers = new Answers(sheet.buttons, edit, () => inTurn(toggleMoving));
  const size = select("afloat", [], (value) => edit({ afloat: Number(value) }));
  const fire = button({ id: "fire", class: "primary" }, onceATap(fireVolley));
  const volley = div(
    "row even beneath volley-row",
    set(size, { "aria-label": "Shots in your volley" }),
    button({ id: "take-volley" }, () => inTurn(takeBest), "Pick best"),
    fire,
  );
  const figures = set(div("figures"), { role: "status" });
  const choices = html("div", { id: "choices", class: "row", role: "group", "aria-label": "The engine's choices" });
  const ships = html("ul", { class: "ships" });
  const moves = new Moves("paired", board, (_, { cell }) => edit({ action: "choose", cells: [cell] }));
  const shots = card("Shots", moves.node);
  const rules = new RulesPicker(options, (rules) => submitInTurn(() => changeRules(rules)));
  const prior = priorField(options, (prior) => edit({ prior }));
  const memory = html("p", { id: "memory", class: "hint" });
  const review = html("a", { class: "button" }, "Review");
  const keys = div("");

  const salvo = () => sheet.now.rules.turn === "salvo";

  /** Turns to another game, and says how to get back to one that had begun. @param {object} request */
  async function replace(request) {
    const { record, cells } = sheet.now;
    await sheet.edit(request);
    const left = sheet.now.record !== record && cells.flat().some(({ mark }) => mark);
    if (left) notify([...(sheet.now.notes ?? []).slice(0, 3), "Undo returns to the game before."].join("\n"));
  }

  /** Starts on a game that the user has asked for here. @param {object} request */
  async function start(request) {
    ship = undefined;
    await replace(request);
    board.reveal();
  }

  /** @param {Rules} rules */
  function changeRules(rules) {
    notify(""); // what the last rules did to the shots no longer holds
    return sheet.edit({ action: "rules", rules });
  }

  /** @param {string} cell */
  function tap(cell) {
    if (moving && cell === sheet.now.choice?.cell) return toggleMoving();
    return sheet.edit({ action: moving ? "move" : "tap", cells: [cell] });
  }

  function toggleMoving() {
    moving = !moving && Boolean(sheet.now.choice);
    answers.draw(sheet.now, moving);
  }

  /** Fires at the best shot or, under salvo, picks the engine's volley. */
  async function takeBest() {
    if (sheet.now.finished || sheet.now.conflict) return;
    const { best, volley } = await advice.choices();
    await sheet.edit(salvo() ? { action: "pick", cells: volley } : { action: "fire", cells: [best] });
  }

  function fireVolley() {
    inTurn(() => salvo() && sheet.edit({ action: "fire" }));
  }

  function draw() {
    const { record, conflict, finished, afloat, volley } = sheet.now;
    moving = false;
    if (!sheet.now.ships.some(({ name }) => name === ship)) ship = undefined;
    if (!rules.shows(sheet.now.rules)) advice.ask(undefined, false);
    advice.ask(conflict ? undefined : { record, prior: sheet.now.prior, volley }, !finished);
    const chosen = sheet.now.prior === options.priors[0] ? undefined : sheet.now.prior;
    mirror("advise", { record, prior: chosen, ship, afloat }, life);
    review.href = link("review", { record, prior: chosen });
    drawPosition(sheet.now);
    drawAdvice();
  }

  /** @param {Sheet} position */
  function drawPosition(position) {
    const { choice, conflict, joins, picked = [] } = position;
    answers.draw(position, moving);
    volley.hidden = !salvo();
    fill(size, ...position.ships.map((_, i) => html("option", { value: i + 1 }, `${i + 1} afloat`)));
    size.value = String(position.volley);
    fill(fire, joins ? `Add to volley ${joins}` : `Fire ${picked.length} of ${position.volley}`);
    shots.hidden = position.shots.length === 0;
    review.hidden = shots.hidden || Boolean(conflict);
    moves.draw(
      position.shots,
      position.shots.findIndex(({ cell }) => cell === choice?.cell),
    );
    rules.show(position.rules);
    prior.list.value = position.prior;
    const firing = salvo() ? { B: "pick best", F: "fire" } : { B: "fire at best" };
    const mending = { V: "move", Del: "remove", Z: "undo", Y: "redo" };
    fill(keys, keyHints({ ...firing, M: "miss", H: "hit", S: "sunk", ...mending }));
  }

  function drawAdvice() {
    const [position, { odds, best, stale }] = [sheet.now, advice];
    const kind = odds?.ships.find(({ name }) => name === ship);
    const others = salvo() ? [] : (best?.shots ?? []);
    board.draw({
      position,
      heat: odds && { probability: (kind ?? odds).probability, exact: odds.exact },
      looks: {
        best: best && (best.volley ?? [best.best]),
        next: others.slice(1),
        last: position.choice && [position.choice.cell],
        picked: position.picked,
        assumed: position.shots.filter(({ assumed }) => assumed).map(({ cell }) => cell),
        conflict: position.conflict?.mend,
      },
    });
    board.setStale(stale);
    fill(set(figures, { "aria-busy": stale }), bestFigure(position), !position.conflict && fleetsFigure(odds));
    const offer = (/** @type {string} */ cell) =>
      button(
        {},
        onceATap(() => edit({ action: "fire", cells: [cell] })),
        cell,
        " ",
        hint(odds && chanceAt(position, odds, cell)),
      );
    fill(choices, ...others.map(offer)).hidden = salvo() || position.finished;
    memory.hidden = !odds?.remembered;
    fill(memory, `The odds follow the opponent's habits in ${plural(odds?.remembered ?? 0, "remembered game")}.`);
    fill(ships, ...kindItems(position, odds, ship, (name) => inTurn(() => ((ship = name), draw()))));
  }

  /** @param {Sheet} position */
  function bestFigure(position) {
    const { odds, best, failed } = advice;
    const caption = salvo() ? "Best volley" : "Best shot";
    if (position.conflict) return figure("best", caption, "?", "mend the conflict first");
    if (position.finished)
      return figure("best", "Game over", "All sunk", position.at > 0 && plural(position.at, "shot"));
    if (!best || !odds)
      return failed ? figure("best", caption, "?", "reload to try again") : figure("best", caption, "…", "thinking");
    if (best.volley) return figure("best", caption, best.volley, hitsToExpect(position, odds, best.volley));
    return figure("best", caption, best.best, `${chanceAt(position, odds, best.best)} to hit`);
  }

  function paste() {
    const area = recordArea(sheet.now.cells.flat().some(({ mark }) => mark) ? sheet.now.record : "");
    const remedies = new Remedies(() => area.form?.requestSubmit());
    area.addEventListener("input", () => remedies.forget());
    const open = () => submitInTurn(() => start({ action: "open", text: area.value, settings: remedies.settings }));
    const submit = () => open().catch((error) => Promise.reject(remedies.offer(error)));
    ask("Paste a record", "Open", submit, field("Shots, or a drawn board", area)).error.after(remedies.node);
    area.select();
  }

  const cycle = (/** @type {string} */ answer) => () => edit({ action: "cycle", answer });
  const remove = () => edit({ action: "remove" });
  shortcuts(life, {
    b: () => inTurn(takeBest),
    f: fireVolley,
    m: cycle("miss"),
    h: cycle("hit"),
    s: cycle("sunk"),
    v: () => inTurn(toggleMoving),
    escape: () => inTurn(() => moving && toggleMoving()),
    delete: remove,
    backspace: remove,
    ...sheet.shortcuts,
  });

  const legend = board.legend({ best: "best", miss: "miss", hit: "hit", sunk: "sunk" });
  const actions = div(
    "row even",
    button({ id: "new" }, () => inTurn(() => start({ action: "new" })), "New"),
    button({ id: "paste" }, paste, "Paste"),
    button({ id: "download" }, () => inTurn(() => download("battleship-record.txt", sheet.now.record)), "Download"),
    review,
  );
  sheet.changed = () => (showNotes(sheet.now), draw());
  draw();
  return div(
    "table",
    div("stage", board.node, div("stack", volley, answers.node, legend, keys)),
    div(
      "stack",
      div("card stack tight", figures, choices),
      card("Ships · pick one to see it alone", ships),
      shots,
      div("card stack", rules.field, rules.summary, prior.field, memory, actions),
    ),
  );
}
