// Choosing the rules and the prior.

import { call } from "./api.js";
import { ask, button, div, field, fill, hint, html, report, select } from "./dom.js";
import { capital } from "./format.js";

/** @import {Options, Rules} from "./types.js" */

/** @type {Record<string, {label: string, values: Record<string, string>}>} */
const ruleWords = {
  touch: {
    label: "Contact",
    values: { any: "ships may touch", corners: "ships touch only at corners", none: "ships may not touch" },
  },
  announce: {
    label: "Answers",
    values: {
      hit: "sinkings are not told",
      sunk: "sinkings are told",
      type: "sinkings are named",
      named: "every hit names its ship",
      reveal: "a sinking shows the ship's cells",
    },
  },
  turn: {
    label: "Turns",
    values: {
      alternate: "turns alternate",
      again: "a hit earns another shot",
      salvo: "a volley has a shot for each ship afloat",
    },
  },
};

/** @type {Record<string, string>} */
const priorWords = {
  default: "Default: adapts",
  uniform: "Uniform",
  human: "Human: likes edges",
  wary: "Wary: hides from this engine",
};

/** @param {Options} options @param {(prior: string) => unknown} changed */
export function priorField(options, changed) {
  const list = select(
    "prior",
    options.priors.map((name) => [name, priorWords[name] ?? name]),
    changed,
  );
  return { list, field: field("Prior", list) };
}

/** Returns the prior that the address asks for, or else the default. @param {Options} options @param {URLSearchParams} state */
export const priorOf = ({ priors }, state) => priors.find((name) => name === state.get("prior")) ?? priors[0];

/** A list of the presets, and a summary of the rules with a way to change each. */
export class RulesPicker {
  /** @type {Rules} */
  #rules = {};
  #summary = hint();
  #list;
  #choose;
  #presets;
  #picks = 0; // those that wait for their reply

  /** @param {Options} options @param {(rules: Rules) => Promise<unknown>} choose fails if the rules are refused */
  constructor(options, choose) {
    this.#choose = choose;
    this.#presets = options.presets;
    const names = options.presets.map(({ preset }) => /** @type {[string, string]} */ ([preset, capital(preset)]));
    this.#list = select("rules", [...names, ["", "Custom"]], (preset) => (preset ? this.#pick(preset) : this.#edit()));
    this.field = field("Rules", this.#list);
    const edit = button({ id: "edit-rules", class: "link" }, () => this.#edit(), "Customise");
    this.summary = html("p", {}, this.#summary, " ", edit);
  }

  /** @param {string} preset */
  async #pick(preset) {
    this.#picks++;
    await this.#choose({ preset }).catch(report);
    this.#picks--;
    this.show(this.#rules);
  }

  /** @param {Rules} rules */
  shows = (rules) => JSON.stringify(rules) === JSON.stringify(this.#rules);

  /** @param {Rules} rules */
  show(rules) {
    this.#rules = rules;
    // Two presets may have the same rules, and the one that was picked stays.
    const picked = this.#presets.find(({ preset }) => preset === this.#list.value);
    const kept = picked && Object.keys(rules).every((key) => key === "preset" || picked[key] === rules[key]);
    if (!kept && this.#picks === 0) this.#list.value = rules.preset;
    const words = Object.entries(ruleWords).map(([key, { values }]) => values[rules[key]]);
    fill(this.#summary, `${rules.size.replace("x", " × ")}, ${words.join(", ")}.`);
  }

  #edit() {
    /** @type {Record<string, HTMLInputElement | HTMLSelectElement>} */
    const inputs = {};
    for (const id of ["size", "fleet"]) inputs[id] = html("input", { id, type: "text", autocapitalize: "none" });
    for (const [key, { values }] of Object.entries(ruleWords)) inputs[key] = select(key, Object.entries(values));
    for (const [key, input] of Object.entries(inputs)) input.value = this.#rules[key];
    const typed = () => Object.fromEntries(Object.entries(inputs).map(([key, input]) => [key, input.value]));
    const { dialog } = ask(
      "Custom rules",
      "Use these rules",
      async () => this.#choose(await call("rules", typed())),
      field("Size, as rows x columns", inputs.size),
      field("Fleet, as “destroyer 2, cruiser 3” or “4, 3, 3, 2”", inputs.fleet),
      div("stack", ...Object.entries(ruleWords).map(([key, { label }]) => field(label, inputs[key]))),
    );
    dialog.addEventListener("close", () => this.show(this.#rules));
  }
}
