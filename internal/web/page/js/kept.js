// The list of what the browser keeps, with the ways to download and clear it.

import { link } from "./address.js";
import { call } from "./api.js";
import { ask, button, card, div, fill, hint, html } from "./dom.js";
import { capital, plural, rulesName, when } from "./format.js";
import { downloadGames, keptGames } from "./games.js";
import { download } from "./records.js";
import { erasureWarning, keysFrom, load, store } from "./storage.js";

/** @import {Kept} from "./games.js" */
/** @import {Child} from "./dom.js" */
/** @import {Memories, Memory} from "./types.js" */

/** @param {Kept} game */
const describe = ({ opponent, rules, shots }) => `${capital(opponent)}, ${rules}, ${plural(shots, "shot")}`;

/** @param {Kept} game */
function gameItem(game) {
  const words = html("span", { class: "players" }, describe(game), div("hint", when(game.played)));
  return html(
    "li",
    {},
    html("a", { href: link("play", { game: game.id }) }, words, hint(game.result ?? "in progress")),
  );
}

/** @param {Memory} memory */
const learnedOf = ({ games, rules }) => `${plural(games, "game")}${rules ? `, ${rulesName(rules)}` : ""}`;

/** @param {string} learned */
const downloadButton = (learned) => button({}, () => download("battleship-memory.json", learned), "Download");

/** Returns the list, and an offer of the latest game in progress. */
export async function keptList() {
  const body = div("stack");
  const node = card("Kept in this browser", body);
  const inProgress = div("card row in-progress");
  /** What has been cleared while this list is open. @type {[string, unknown][]} */
  let cleared = [];

  /** @param {string} warning @param {string[]} keys */
  function clearButton(warning, keys) {
    async function clear() {
      cleared.push(...keys.map((key) => /** @type {[string, unknown]} */ ([key, load(key)])));
      for (const key of keys) store(key, undefined);
      await draw();
    }
    const confirm = () => {
      const { dialog } = ask("Clear?", "Clear", clear, html("p", {}, warning));
      dialog.addEventListener("close", () => cleared.length > 0 && undo.focus());
    };
    return button({ class: "clear" }, confirm, "Clear");
  }

  const undo = button({ id: "undo-clear" }, bringBack, "Undo the clearing");
  function bringBack() {
    for (const [key, value] of cleared) store(key, value);
    cleared = [];
    return draw();
  }

  /** One text at a time, so that a damaged one can still be cleared. @param {string} key @param {Memory} [file] */
  async function memoryRow(key, file) {
    const learned = load(key);
    /** @type {Memory | undefined} */
    const memory = (await call("memory", { learned: [learned] }).catch(() => undefined))?.memories[0];
    const shadowed = file?.rules && JSON.stringify(file.rules) === JSON.stringify(memory?.rules);
    const words = memory ? `The engine's memory of you: ${learnedOf(memory)}` : "A memory that cannot be read";
    const warning = shadowed
      ? "The browser's copy goes. The server's memory file stays, and the engine goes on playing by it."
      : "The engine forgets your habits under these rules.";
    const note = shadowed && ", unused beside the server's file";
    return div("row kept learned", hint(words, note), downloadButton(learned), clearButton(warning, [key]));
  }

  /** @param {Memory} file */
  function fileRow(file) {
    const words = `The server's memory file: ${learnedOf(file)}. It stays until you delete it there.`;
    return div("row kept file", hint(words), file.learned && downloadButton(file.learned));
  }

  async function draw() {
    /** @type {Memories} */
    const { file } = await call("memory", {}).catch(() => ({})); // a game will say what is wrong with the file
    const memories = await Promise.all(keysFrom("learned/").map((key) => memoryRow(key, file)));
    const games = keptGames();
    const all = button({ id: "download-games" }, downloadGames, "Download");
    const clearAll = clearButton("Every game goes, also those in progress.", keysFrom("game/"));
    /** @type {Child[]} */
    const rows = [
      games.length > 0 && html("ol", { class: "games short" }, ...games.map(gameItem)),
      games.length > 0 && div("row kept played", hint(plural(games.length, "game")), all, clearAll),
      ...memories,
      file && fileRow(file),
      cleared.length > 0 && undo,
      games.length + memories.length > 0 && (await erasureWarning()),
    ];
    node.hidden = fill(body, ...rows).childElementCount === 0;

    const latest = games.find(({ result }) => !result);
    inProgress.hidden = !latest;
    if (!latest) return;
    const resume = html(
      "a",
      { id: "resume", class: "button primary", href: link("play", { game: latest.id }) },
      "Go on",
    );
    fill(inProgress, div("", html("b", {}, "A game is in progress"), div("hint", describe(latest))), resume);
  }

  await draw();
  return { node, inProgress };
}
