// A value that the Go program edits, with its undo and redo. The browser keeps its history, which all tabs share.

import { call, inTurn } from "./api.js";
import { div, enable, iconButton, notify } from "./dom.js";
import { load, store } from "./storage.js";

/** @import {Edited} from "./types.js" */

/** A history that cannot be opened. */
export class KeptError extends Error {
  /** @param {string} key @param {string} message */
  constructor(key, message) {
    super(message);
    this.discard = () => store(key, undefined);
  }
}

/** @template {Edited} Reply */
export class Editor {
  /** The latest reply, from resume on. */
  now = /** @type {Reply} */ ({});
  /** @type {() => void} */
  changed = () => {};
  #key;
  #route;
  /** What storage had when the latest reply came. @type {string | undefined} */
  #seen;
  #undo = iconButton("undo", "Undo", () => this.#step("undo"));
  #redo = iconButton("redo", "Redo", () => this.#step("redo"));

  buttons = div("row history", this.#undo, this.#redo);
  shortcuts = {
    z: () => this.#step("undo"),
    y: () => this.#step("redo"),
    "mod+z": () => this.#step("undo"),
    "mod+y": () => this.#step("redo"),
    "mod+shift+z": () => this.#step("redo"),
  };

  /** @param {string} key under which the browser keeps the history @param {string} route @param {AbortSignal} life */
  constructor(key, route, life) {
    this.#key = key;
    this.#route = route;
    addEventListener("storage", () => inTurn(() => this.#followOtherTabs()), { signal: life });
  }

  /** Shows what the browser keeps, and returns whether that is anything. */
  async resume() {
    const history = load(this.#key);
    const reply = await call(this.#route, { history }).catch(({ message }) => {
      throw new KeptError(this.#key, message);
    });
    this.#show(reply, history);
    return history !== undefined;
  }

  /** Makes a change, unless it was meant for a state that another tab has left. @param {object} request */
  async edit(request) {
    if (await this.#followOtherTabs()) return;
    const reply = await this.preview(request);
    store(this.#key, reply.history);
    this.#show(reply, reply.history);
  }

  /** Returns what a change would lead to. @param {object} request @param {AbortSignal} [signal] @returns {Promise<Reply>} */
  preview = (request, signal) => call(this.#route, { history: this.now.history, ...request }, signal);

  /** @param {Reply} reply @param {unknown} kept */
  #show(reply, kept) {
    [this.now, this.#seen] = [reply, JSON.stringify(kept)];
    enable(this.#undo, reply.undo);
    enable(this.#redo, reply.redo);
    this.changed();
  }

  async #followOtherTabs() {
    if (JSON.stringify(load(this.#key)) === this.#seen) return false;
    await this.resume();
    notify("This game has moved on in another tab.");
    return true;
  }

  /** @param {"undo" | "redo"} action */
  #step(action) {
    inTurn(() => this.now[action] && this.edit({ action }));
  }
}
