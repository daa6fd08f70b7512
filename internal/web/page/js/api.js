// Calls to the Go program, wherever it runs, and the two ways of keeping input
// and replies in order.

import { notify, report } from "./dom.js";
import { askServer } from "./server.js";
import { askWorker, program } from "./workers.js";

/** @typedef {Error & {choices?: import("./types.js").Choice[]}} Refusal */

/**
 * Sends a request to a route of docs/api.md. Once the signal has aborted, the
 * promise never resolves, even if the reply had already come.
 * @param {string} route
 * @param {object | undefined} body a Blob is sent as it is, anything else as JSON
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const reply = await (program ? askWorker : askServer)(route, body, signal);
  signal?.throwIfAborted();
  if (reply.error) throw Object.assign(new Error(reply.error), { choices: reply.choices });
  return reply;
}

/**
 * Returns a runner for which only the newest task matters: each aborts the one
 * before, so a late reply cannot overwrite a newer one.
 * @param {AbortSignal} life aborts the task in hand when the view closes
 */
export function newest(life) {
  let current = new AbortController();
  life.addEventListener("abort", () => current.abort());
  return (/** @type {(signal: AbortSignal) => Promise<unknown>} */ task) => {
    current.abort();
    current = new AbortController();
    if (!life.aborted) task(current.signal).catch(report);
  };
}

/** @type {Promise<unknown>} */
let tail = Promise.resolve();
/** @type {Set<object>} */
const waiting = new Set();

/**
 * Runs what the user has entered after all that they entered before, so that it
 * acts on the position that it was meant for. If it fails, that position never
 * comes, and what waits behind it is left out.
 * @param {() => unknown} input
 */
export function inTurn(input) {
  const place = {};
  waiting.add(place);
  tail = tail
    .then(() => waiting.delete(place) && input())
    .catch((error) => {
      if (waiting.size) notify(`${error.message}\nWhat you entered after that is left out.`);
      else report(error);
      waiting.clear();
    });
}

/** Waits until all that has been entered is done. */
export const settled = () => tail;

/** Runs a dialog's action in turn, and leaves its failure to the dialog. @param {() => Promise<unknown>} action */
export function submitInTurn(action) {
  const done = tail.then(action);
  tail = done.catch(() => {});
  return done;
}
