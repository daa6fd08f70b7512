// Opens the view that the address names.

import { lastSaved, named } from "./address.js";
import { advise } from "./advise.js";
import { call, settled } from "./api.js";
import { Board } from "./board.js";
import { button, div, fill, hint, html, notify, set } from "./dom.js";
import { duel } from "./duel.js";
import { KeptError } from "./editor.js";
import { capital } from "./format.js";
import { catchFocus } from "./keys.js";
import { lay } from "./lay.js";
import { keepOffline } from "./offline.js";
import { chooseGame } from "./open.js";
import { review } from "./review.js";
import { loadProgram, program } from "./workers.js";

/** @import {State} from "./address.js" */
/** @import {Options} from "./types.js" */

/**
 * A view's life is a signal that aborts when the view closes.
 * @type {Record<string, (options: Options, state: State, life: AbortSignal) => Promise<HTMLElement>>}
 */
const views = {
  advise,
  play: (options, state, life) => (state.has("game") ? duel(state, life) : lay(options, state, life)),
  review: async (options, state, life) =>
    state.has("record") ? review(options, state, life) : chooseGame(options, life),
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let open = new AbortController();

/** Shows an empty board, and how much of the program has come, until the first view opens. */
async function load() {
  const columns = Array.from({ length: 10 }, (_, i) => String(i + 1));
  const rows = [..."ABCDEFGHIJ"];
  const board = new Board("empty", "An empty board");
  board.draw({
    position: { rows, columns, cells: rows.map((row) => columns.map((column) => ({ name: row + column }))) },
  });
  board.setStale(true);
  const bar = html("progress", { id: "loading", "aria-label": "Loading the engine" });
  fill(main, div("table", div("stage", board.node, div("stack tight beneath", bar, hint("Loading the engine…")))));
  await loadProgram((share) => (bar.value = share)).catch(({ message }) => {
    throw new Error(`The engine cannot be fetched (${message}). Check the network.`);
  });
  if (program) keepOffline().catch(() => notify("This browser does not keep the board for use offline."));
  return /** @type {Options} */ (await call("options", undefined));
}

/** @type {Options | undefined} */
let options;
/** @type {Promise<Options> | undefined} */
let loading;

/** @param {string} address */
async function route(address) {
  open.abort();
  open = new AbortController();
  const life = open.signal;
  const { view, state } = named(address);
  const name = Object.hasOwn(views, view) ? view : "advise";
  document.title = `${capital(name)} · Battleship`;
  for (const each of Object.keys(views)) {
    const tab = /** @type {HTMLElement} */ (document.getElementById(`tab-${each}`));
    set(tab, { href: lastSaved(each), "aria-current": each === name && "page" });
  }
  main.inert = !main.querySelector("#loading");
  let node;
  try {
    options ??= await (loading ??= load().finally(() => (loading = undefined)));
    await settled();
    life.throwIfAborted();
    node = await views[name](options, state, life);
  } catch (error) {
    node = failure(name, /** @type {Error} */ (error));
  }
  if (life.aborted) return;
  main.replaceChildren(node);
  main.inert = false;
  scrollTo(0, 0);
}

/** @param {string} view @param {Error} error */
function failure(view, error) {
  const again = button({ id: "again" }, () => route(location.href), "Try again");
  const kept = error instanceof KeptError;
  function leave() {
    if (kept) error.discard();
    else history.replaceState(null, "", `#${view}`);
    route(location.href);
  }
  const afresh = button({ id: "afresh", class: "primary" }, leave, kept ? "Discard it" : "Go on without it");
  const title = !options ? "The board cannot start" : `${kept ? "The kept game" : "This address"} cannot be opened`;
  const reason = html("p", { class: "error", role: "alert" }, capital(error.message));
  return div("card stack narrow", html("h2", {}, title), reason, div("row", options && afresh, again));
}

// Until this event, a reply may still make the old view write its own address over the new one.
addEventListener("hashchange", ({ newURL }) => route(newURL));
catchFocus(main);
route(location.href);
