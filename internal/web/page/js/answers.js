// Beneath the advisor's board: the answers to the shot in question, the ways to mend it, and any conflict.

import { button, div, fill, hint, html } from "./dom.js";
import { capital } from "./format.js";
import { onceATap } from "./taps.js";

/** @import {Sheet} from "./types.js" */

export class Answers {
  #offers = html("div", { id: "answers", role: "group", "aria-label": "The answer" });
  #mend = div("row beneath mend");
  #guess = html("p", { id: "assumed", class: "hint beneath", role: "status" });
  #conflict = html("div", { id: "conflict", role: "alert" });
  #edit;
  #move;

  /** @param {HTMLElement} history its buttons @param {(request: object) => void} edit @param {() => void} move */
  constructor(history, edit, move) {
    this.#edit = edit;
    this.#move = move;
    this.node = div("stack tight", div("answers beneath", this.#offers, history), this.#mend, this.#guess, this.#conflict);
  }

  /** @param {Sheet} sheet @param {boolean} moving */
  draw(sheet, moving) {
    const { choice } = sheet;
    this.#drawConflict(sheet);
    const guesses = sheet.shots.flatMap(({ cell, result, assumed }) => (assumed && result !== "miss" ? cell : []));
    this.#guess.hidden = guesses.length === 0;
    fill(this.#guess, `If the others missed, ${guesses.join(" and ")} hit. Tap a cell to give its real answer.`);
    this.#mend.hidden = !choice;
    if (!choice) return fill(this.#offers, hint(instruction(sheet)));
    const offers = choice.answers.map(({ answer, conflicts }) => {
      const attributes = {
        "aria-pressed": String(answer === choice.answer),
        class: conflicts && "conflicts",
        title: conflicts && "Conflicts with another shot",
      };
      return button(attributes, () => this.#edit({ action: "answer", answer }), capital(answer));
    });
    fill(this.#offers, html("strong", {}, choice.cell), ...offers);
    const remove = onceATap(() => this.#edit({ action: "remove" }));
    fill(
      this.#mend,
      button({ id: "move", "aria-pressed": String(moving) }, this.#move, "Move"),
      button({ id: "remove" }, remove, "Remove"),
      html("span", { class: "hint", role: "status" }, moving && `Tap where ${choice.cell} belongs.`),
    );
  }

  /** @param {Sheet} sheet */
  #drawConflict({ conflict, choice }) {
    if (!conflict) return fill(this.#conflict);
    const { reason, mend = [] } = conflict;
    const goTo = (/** @type {string} */ cell) =>
      cell !== choice?.cell && button({}, () => this.#edit({ action: "choose", cells: [cell] }), `Go to ${cell}`);
    const ways = `Mend ${mend.join(" or ") || "its marks"}, or undo.`;
    fill(this.#conflict, html("p", {}, `${capital(reason)}. ${ways}`), ...mend.map(goTo));
  }
}

/** @param {Sheet} sheet */
function instruction({ rules, shots }) {
  if (rules.turn !== "salvo") return "Tap a cell for a miss, then change the answer here.";
  return `${shots.length ? "Tap" : "Pick a volley and fire it. Then tap"} each cell that hit, and answer here.`;
}
