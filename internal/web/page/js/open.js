// Choosing what to review: a pasted record, a record's file, or one game of a results file.

import { link, packSides } from "./address.js";
import { call, newest } from "./api.js";
import { button, card, div, enable, field, fill, hint, html } from "./dom.js";
import { plural } from "./format.js";
import { recordArea, showNotes } from "./records.js";

/** @import {Listed, Opened, Options} from "./types.js" */

/**
 * The results file last opened, to come back to from one of its games.
 * @type {{file: File, starts: number[]} | undefined}
 */
let kept;

/** @param {Options} options @param {AbortSignal} life */
export function chooseGame(options, life) {
  const reading = newest(life);
  const area = recordArea();
  const picker = html("input", { id: "file", type: "file", class: "unseen" });
  const error = html("p", { class: "error", role: "alert" });
  const games = html("section", { id: "games", class: "card stack", hidden: true });

  /** @param {(signal: AbortSignal) => Promise<unknown>} task */
  function attempt(task) {
    fill(error);
    reading((signal) => task(signal).catch((reason) => signal.aborted || fill(error, reason.message)));
  }

  /** @param {string} record @param {AbortSignal} signal */
  async function openRecord(record, signal) {
    const position = await call("position", { record }, signal);
    if (position.shots.length === 0) throw new Error("There are no shots to review.");
    showNotes(position);
    location.hash = link("review", { record: position.record });
  }

  /** @param {File} file @param {number[]} starts the first game of each page seen, this one last */
  function openFile(file, starts) {
    attempt(async (signal) => {
      fill(games, hint(`Reading ${file.name}…`)).hidden = false;
      /** @type {Opened} */
      let opened;
      try {
        opened = await call(`file?from=${starts.at(-1)}`, file.slice(0, options.largest_file), signal);
      } finally {
        games.hidden = !signal.aborted;
      }
      if ("games" in opened) return list(file, starts, opened);
      showNotes(opened);
      return openRecord(opened.record, signal);
    });
  }

  /** @param {File} file @param {number[]} starts @param {{total: number, games: Listed[]}} page */
  function list(file, starts, page) {
    kept = { file, starts };
    const after = (page.games.at(-1)?.number ?? 0) + 1;
    const earlier = button({}, () => openFile(file, starts.slice(0, -1)), "Earlier");
    const later = button({ id: "later" }, () => openFile(file, [...starts, after]), "Later");
    const from = html("input", {
      id: "from",
      type: "number",
      min: 0,
      "aria-label": "Go to game",
      placeholder: "Go to game",
    });
    from.addEventListener("change", () => openFile(file, [...starts, Math.trunc(Number(from.value))]));
    const cut = file.size > options.largest_file ? ` in its first ${options.largest_file >> 20} MiB` : "";
    fill(
      games,
      html("h2", {}, "Pick a game"),
      hint(`${file.name} has ${plural(page.total, "game")}${cut}.`),
      div(
        "row even",
        enable(earlier, starts.length > 1),
        from,
        enable(later, page.games.length > 0 && page.games.length < page.total),
      ),
      page.games.length
        ? html("ol", { class: "games" }, ...page.games.map(gameItem))
        : hint("There are no games from here on."),
    );
    games.hidden = false;
  }

  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) openFile(file, [0]);
    picker.value = ""; // so that the same file can be chosen again
  });
  const actions = div(
    "row",
    button({ id: "open", class: "primary" }, () => attempt((signal) => openRecord(area.value, signal)), "Review"),
    html("label", { class: "button" }, picker, "Open a record or results file"),
  );
  if (kept) openFile(kept.file, kept.starts);
  return div("stack narrow", games, card("Review a game", field("Paste one side's shots", area), actions, error));
}

/** @param {Listed} game */
function gameItem({ number, winner, forfeit, sides }) {
  const [won, lost] = [sides[winner], sides[1 - winner]];
  return html(
    "li",
    {},
    html(
      "a",
      { href: link("review", packSides([won, lost])) },
      html("span", { class: "number" }, `${number}`),
      html("span", { class: "players" }, html("b", {}, won.name), " beat ", lost.name),
      hint(forfeit ? `forfeit: ${forfeit}` : plural(won.shots, "shot")),
    ),
  );
}
