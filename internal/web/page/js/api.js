// Calls to the server, and the two ways of keeping their replies in order.

import { report } from "./dom.js";

/** The server's refusal of a request. */
export class Refusal extends Error {
  /** @param {number} status @param {string} message */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * Gets a route, or posts to it if there is a body. Once the signal has
 * aborted, the promise never resolves, even if the reply had already come.
 * @param {string} route
 * @param {object | undefined} body a file is sent as it is, anything else as JSON
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, body, signal) {
  const post = body && { method: "POST", body: body instanceof Blob ? body : JSON.stringify(body) };
  let response, reply;
  try {
    response = await fetch(`api/${route}`, { ...post, signal });
    reply = await response.json();
  } catch {
    signal?.throwIfAborted();
    throw new Error("The server does not answer. Is battleship serve still running?");
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Refusal(response.status, reply.error);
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

/** Returns a runner for which every task matters: each waits for the one before, so no quick tap is lost. */
export function inTurn() {
  /** @type {Promise<unknown>} */
  let tail = Promise.resolve();
  return (/** @type {() => unknown} */ task) => {
    tail = tail.then(task).catch(report);
  };
}
