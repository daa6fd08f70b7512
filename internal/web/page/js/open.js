// Choosing what to review: a pasted record, a record's file, or one game of a results file.
// The page's own downloads are opened here too.

import { link, packSides } from "./address.js";
import { call, newest } from "./api.js";
import { button, card, div, enable, field, fill, hint, html, notify, select, set } from "./dom.js";
import { capital, plural } from "./format.js";
import { addLearned, restoreGames } from "./games.js";
import { recordArea, Remedies, showNotes } from "./records.js";

/** @import {Listed, Opened, Options, Position, Results} from "./types.js" */

/**
 * A place in a results file.
 * @typedef {object} Page
 * @property {string} name
 * @property {Blob} bytes a copy, since a browser cannot read a file again once a match has added to it
 * @property {boolean} cut whether the file is longer than the copy
 * @property {string} player the index of the one whose games are listed, or ""
 * @property {number[]} starts the first game of each page seen, this one last
 */

/**
 * The page last listed, to come back to from one of its games.
 * @type {Page | undefined}
 */
let kept;

/** @param {Options} options @param {AbortSignal} life */
export function chooseGame(options, life) {
  const reading = newest(life);
  const area = recordArea();
  const picker = html("input", { id: "file", type: "file", class: "unseen" });
  const error = html("p", { class: "error", role: "alert" });
  const games = html("section", { id: "games", class: "card stack", hidden: true });

  let retry = () => {};
  const remedies = new Remedies(() => retry());

  /** @param {(signal: AbortSignal) => Promise<unknown>} task */
  function attempt(task) {
    retry = () => attempt(task);
    fill(error);
    set(games, { "aria-busy": true });
    reading(async (signal) => {
      try {
        await task(signal);
      } catch (reason) {
        signal.throwIfAborted();
        games.hidden = true;
        fill(error, capital(remedies.offer(/** @type {Error} */ (reason)).message));
      }
      set(games, { "aria-busy": false });
    });
  }

  /** @param {Position} position */
  function review(position) {
    if (position.shots.length === 0) throw new Error("There are no shots to review. Paste a drawing under Advise.");
    showNotes(position);
    location.hash = link("review", { record: position.record });
  }

  /** @param {File} file @param {AbortSignal} signal */
  async function openFile(file, signal) {
    fill(games, hint(`Reading ${file.name}…`)).hidden = false;
    const copy = await file
      .slice(0, options.largest_file)
      .arrayBuffer()
      .catch(() => Promise.reject(new Error(`${file.name} changed as it was read. Open it again.`)));
    const bytes = new Blob([copy]);
    const restored = await restoreGames(bytes);
    if (restored === undefined)
      return show({ name: file.name, bytes, cut: file.size > bytes.size, player: "", starts: [0] }, signal);
    added(`${plural(restored, "game")} added to those kept in this browser.`);
  }

  /** @param {string} news */
  function added(news) {
    notify(news);
    location.hash = "#play";
  }

  /** @param {Page} page @param {AbortSignal} signal */
  async function show(page, signal) {
    const query = new URLSearchParams({ ...remedies.settings, from: String(page.starts.at(-1)), player: page.player });
    /** @type {Opened} */
    const opened = await call(`file?${query}`, page.bytes, signal);
    if (opened.kind === "record") return review(opened);
    if (opened.kind === "memory") {
      await addLearned([opened.learned]);
      return added(`This browser's memory now has the ${plural(opened.games, "game")} of ${page.name} too.`);
    }
    if (opened.games.length === 0 && page.starts.length > 1) return notify("There are no games from there on.");
    kept = page;
    list(page, opened);
  }

  /** @param {Page} page @param {Results} results */
  function list(page, { total, players, games: listed, more, notes = [] }) {
    const turnTo = (/** @type {Partial<Page>} */ change) => attempt((signal) => show({ ...page, ...change }, signal));
    const { starts } = page;
    const after = (listed.at(-1)?.number ?? 0) + 1;
    const earlier = button(
      { id: "earlier" },
      () => starts.length > 1 && turnTo({ starts: starts.slice(0, -1) }),
      "Earlier",
    );
    const later = button({ id: "later" }, () => more && turnTo({ starts: [...starts, after] }), "Later");
    const from = html("input", { id: "from", type: "number", "aria-label": "Go to game", placeholder: "Go to…" });
    from.addEventListener("change", () => turnTo({ starts: [...starts, Math.trunc(Number(from.value))] }));
    const names = players.map((name, i) => /** @type {[string, string]} */ ([String(i), name]));
    const filter = select("player", [["", "All players"], ...names], (player) => turnTo({ player, starts: [0] }));
    filter.value = page.player;
    const cut = page.cut ? ` in its first ${options.largest_file >> 20} MiB` : "";
    fill(
      games,
      html("h2", {}, "Pick a game"),
      hint(`${page.name} had ${plural(total, "game")}${cut} when it was opened.`),
      notes.length > 0 &&
        html(
          "div",
          { id: "notes", class: "error", role: "alert" },
          ...notes.map((note) => div("", `${capital(note)}.`)),
        ),
      players.length > 2 && field("Player", filter),
      div("row even", enable(earlier, starts.length > 1), from, enable(later, more)),
      html("ol", { class: "games" }, ...listed.map((game) => gameItem(game, players, page.player))),
    ).hidden = false;
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    remedies.forget();
    if (file) attempt((signal) => openFile(file, signal));
    picker.value = ""; // so that the same file can be chosen again
  });
  function paste() {
    remedies.forget();
    attempt(async (signal) => review(await call("open", { text: area.value, settings: remedies.settings }, signal)));
  }
  const actions = div(
    "row",
    button({ id: "open", class: "primary" }, paste, "Review"),
    html("label", { class: "button" }, picker, "Open a file"),
  );
  const page = kept;
  if (page) attempt((signal) => show(page, signal));
  const kinds = hint("A file may be a record, the results of a match, a download of games or a memory file.");
  const form = card("Review a game", field("Paste one side's shots", area), actions, error, remedies.node, kinds);
  return div("stack narrow", games, form);
}

/** @param {Listed} game @param {string[]} players @param {string} wanted the index of the player who is filtered for */
function gameItem({ number, winner, sides }, players, wanted) {
  const named = sides.map((side) => ({ ...side, name: players[side.player] }));
  const [first, second] = winner === 1 ? named.toReversed() : named;
  const forfeits = named.filter(({ forfeit }) => forfeit);
  const who = html("span", { class: "players" });
  if (winner === null) fill(who, `Nobody won: ${first.name} and ${second.name}`);
  else fill(who, html("b", {}, first.name), ` beat ${second.name}`);
  const reasons = forfeits.map(({ name, forfeit, detail }) => `${name} forfeited by ${forfeit}: ${detail}.`);
  const shots = plural(first.shots, "shot");
  const href = link("review", {
    side: String(second.player) === wanted ? 1 : undefined,
    outcome: `Game ${number}: ${who.textContent}${reasons.length ? `. ${reasons.join(" ")}` : ` in ${shots}.`}`,
    ...packSides([first, second]),
  });
  const end = forfeits.length > 1 ? "both forfeited" : second.forfeit ? `forfeit: ${second.forfeit}` : shots;
  return html("li", {}, html("a", { href }, html("span", { class: "number" }, `${number}`), who, hint(end)));
}
