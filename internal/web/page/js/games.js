// The games played in this browser, and what the engine has learned from them.

import { link } from "./address.js";
import { call } from "./api.js";
import { download } from "./records.js";
import { askToPersist, keysFrom, load, store } from "./storage.js";

/** @import {Game, Memories, Rules} from "./types.js" */

/**
 * A game as the browser keeps it. Only saved is needed to go on
 * with it; the rest is for the list, and for whoever reads a download.
 * @typedef {object} Kept
 * @property {string} id
 * @property {string} saved
 * @property {string} played the time of its last move
 * @property {string} opponent
 * @property {string} rules
 * @property {string} [result]
 * @property {number} shots
 * @property {{you: string, opponent: string}} records
 */

const header = { format: "battleship-games", version: 1 };

/** The most finished games that are kept. One in progress is never dropped. */
const most = 200;

/** @param {string} id @returns {Kept | undefined} */
export const keptGame = (id) => load(`game/${id}`);

/** Returns the games, the latest first. @returns {Kept[]} */
export const keptGames = () =>
  keysFrom("game/")
    .map(load)
    .sort((a, b) => b.played.localeCompare(a.played));

/** @param {Rules} rules */
const learnedKey = ({ size, fleet, touch, announce, turn }) =>
  `learned/${[size, fleet, touch, announce, turn].join("/")}`;

/** Returns the text of the engine's memory file for some rules. @param {Rules} rules @returns {string | undefined} */
export const learnedUnder = (rules) => load(learnedKey(rules));

/** Adds the games of memory files to those that the engine remembers, as older ones. @param {unknown[]} texts */
export async function addLearned(texts) {
  /** @type {Memories} */
  const { memories } = await call("memory", { learned: [...texts, ...keysFrom("learned/").map(load)] });
  for (const { rules, learned } of memories) if (rules) store(learnedKey(rules), learned);
  askToPersist();
}

/** @param {string} id @param {Game} game */
export function keepGame(id, { saved, learned, opponent, winner, resigned, yours, theirs }) {
  const { rules, at: shots, record } = theirs.position;
  const result = resigned ? "resigned" : winner && (winner === "you" ? "won" : "lost");
  const records = { you: record, opponent: yours.position.record };
  const played = new Date().toISOString();
  store(`game/${id}`, { id, played, opponent, rules: rules.preset || "custom", result, shots, records, saved });
  if (learned) store(learnedKey(rules), learned);
  if (!winner) return;
  const finished = keptGames().filter((game) => game.result);
  for (const { id } of finished.slice(most)) store(`game/${id}`, undefined);
}

/**
 * Starts a game and goes to it. The view that asked has closed when this returns.
 * @param {{rules: Rules, opponent: string, ships: unknown}} setup
 */
export async function startGame(setup) {
  const id = Date.now().toString(36);
  keepGame(id, await call("duel", { ...setup, learned: learnedUnder(setup.rules) }));
  askToPersist();
  location.hash = link("play", { game: id });
  await new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
}

export function downloadGames() {
  const learned = Object.fromEntries(keysFrom("learned/").map((key) => [key, load(key)]));
  download("battleship-games.json", JSON.stringify({ ...header, games: keptGames(), learned }, null, 2));
}

/**
 * If a file is a download of games, adds what the browser does not have and returns how many games that is.
 * @param {Blob} file
 */
export async function restoreGames(file) {
  if (!(await file.slice(0, 100).text()).includes(`"${header.format}"`)) return undefined;
  const damaged = new Error("This download of games is damaged.");
  const contents = await new Response(file).json().catch(() => Promise.reject(damaged));
  if (contents.version > header.version) throw new Error("A newer version of the board saved these games.");
  /** @type {Kept[]} */
  const games = contents.games;
  const whole = (/** @type {Kept} */ game) =>
    [game?.id, game?.saved, game?.played, game?.opponent].every((text) => typeof text === "string") && game.shots >= 0;
  if (!Array.isArray(games) || !games.every(whole)) throw damaged;
  await addLearned(Object.values(contents.learned ?? {}));
  const added = games.filter(({ id, played }) => played > (keptGame(id)?.played ?? ""));
  for (const game of added) store(`game/${game.id}`, game);
  return added.length;
}
