// The odds and the engine's choices for the position on show, as they come in.

import { call, newest } from "./api.js";

/** @import {Best, Odds} from "./types.js" */

/**
 * Quick sampling may meet no fleet where the full effort does.
 * @param {string} route @param {object | undefined} question @param {AbortSignal} [signal]
 */
const quickly = (route, question, signal) =>
  call(route, { ...question, quick: true }, signal).catch(() => call(route, question, signal));

export class Advice {
  /** @type {Odds | undefined} */
  odds;
  /** @type {Best | undefined} */
  best;
  /** Whether the odds are those of an earlier position. */
  stale = false;
  failed = false;
  /** @type {object | undefined} */
  #question;
  #analysis;
  #changed;

  /** @param {AbortSignal} life @param {() => void} changed */
  constructor(life, changed) {
    this.#analysis = newest(life);
    this.#changed = changed;
  }

  /**
   * Asks for quick odds, then for the engine's choices, and, if the quick ones were sampled, for both in full.
   * @param {object | undefined} question none for a position that has no odds
   * @param {boolean} choose whether the choices are wanted
   */
  ask(question, choose) {
    if (!this.failed && JSON.stringify(question) === JSON.stringify(this.#question)) return;
    [this.#question, this.best, this.stale, this.failed] = [question, undefined, Boolean(question), false];
    if (!question) this.odds = undefined;
    this.#analysis(async (signal) => {
      if (!question) return;
      try {
        [this.odds, this.stale] = [await quickly("odds", question, signal), false];
        this.#changed();
        if (choose) this.best = await quickly("best", question, signal);
        this.#changed();
      } catch (error) {
        signal.throwIfAborted();
        [this.odds, this.stale, this.failed] = [this.stale ? undefined : this.odds, false, true];
        this.#changed();
        throw error;
      }
      if (this.odds?.exact) return;
      // If this fails, the sampled odds stand.
      const whole = await call(choose ? "advice" : "odds", question, signal).catch(() => signal.throwIfAborted());
      if (whole) [this.odds, this.best] = [whole, choose ? whole : undefined];
      this.#changed();
    });
  }

  /** Returns the engine's choices, also before they are on show. @returns {Promise<Best>} */
  async choices() {
    return this.best ?? quickly("best", this.#question);
  }
}
