// Records in and out: pasted or downloaded.

import { button, div, field, fill, html, notify } from "./dom.js";
import { capital } from "./format.js";

/** @import {Refusal} from "./api.js" */
/** @import {Choice} from "./types.js" */

const example = "rules: classic\n\nE5 miss\nF6 hit\nF7 sunk destroyer";

/** Returns a field for the text of a record. @param {string} [text] */
export function recordArea(text = "") {
  return html(
    "textarea",
    { id: "record", rows: 9, placeholder: example, spellcheck: "false", autocapitalize: "none" },
    text,
  );
}

/** Tells of whatever the reader of a record passed over. @param {{notes?: string[]}} read */
export function showNotes({ notes }) {
  if (notes) notify(notes.slice(0, 3).map(capital).join("\n"));
}

/** The settings with which a text that was refused may be read, for its user to choose from. */
export class Remedies {
  /** Those chosen so far. @type {Record<string, string>} */
  settings = {};
  node = div("row remedies");
  #retry;

  /** @param {() => void} retry reads the text again, with the settings */
  constructor(retry) {
    this.#retry = retry;
  }

  /** What was chosen for one text does not hold for the next. */
  forget() {
    this.settings = {};
    fill(this.node);
  }

  /** Shows an error's choices, and returns it. @param {Refusal} error */
  offer(error) {
    // A choice that led nowhere is dropped, so that the next try offers the others again.
    if (!error.choices) this.settings = {};
    fill(this.node, ...(error.choices ?? []).map((choice) => this.#control(choice)));
    return error;
  }

  /** @param {Choice} choice */
  #control({ key, value, example }) {
    if (!example) return button({}, () => this.#choose(key, value), remedyWords(key, value));
    const input = html("input", { type: "text", value, spellcheck: "false", autocapitalize: "none" });
    const use = button({}, () => this.#choose(key, input.value), "Use this");
    input.addEventListener("keydown", (event) => event.key === "Enter" && (event.preventDefault(), use.click()));
    return div("banner", field(`${capital(key)}, in this form`, input), use);
  }

  /** A table may take a game and then a side, so those add up. @param {string} key @param {string} value */
  #choose(key, value) {
    this.settings[key] = key === "where" && this.settings.where ? `${this.settings.where}\n${value}` : value;
    this.#retry();
  }
}

/** @param {string} key @param {string} value */
function remedyWords(key, value) {
  if (key === "encoding") return `Read as ${value}`;
  if (key !== "where") return `Use “${key}: ${value}”`;
  return value.endsWith("=*") ? `Every ${value.slice(0, -2)}` : `Only ${value.replace("=", " ")}`;
}

/** @param {string} name @param {string} text */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
