// The keyboard: its shortcuts, and where its focus goes.

import { html } from "./dom.js";

/**
 * Runs actions by key while a view is open, whatever has the focus: a list to pick from
 * keeps its up and down arrows. "mod+z" is Control or Command with Z.
 * @param {AbortSignal} life
 * @param {Record<string, () => unknown>} actions
 */
export function shortcuts(life, actions) {
  const listener = (/** @type {KeyboardEvent} */ event) => {
    const typing = event.target instanceof Element && event.target.closest("dialog, textarea, input[type=text]");
    if (typing || event.altKey) return;
    // On a Cyrillic keyboard, a letter is known by where it is.
    const key = event.key > "\x7f" ? event.code.replace("Key", "") : event.key;
    const mod = event.ctrlKey || event.metaKey;
    // A capital is the same shortcut as its small letter.
    const prefix = (mod ? "mod+" : "") + (event.shiftKey && (mod || key.length > 1) ? "shift+" : "");
    const action = actions[prefix + key.toLowerCase()];
    if (!action) return;
    event.preventDefault();
    action();
  };
  document.addEventListener("keydown", listener, { signal: life, capture: true });
}

/** Gives the focus to the board whenever the control that had it goes or is hidden. @param {HTMLElement} view */
export function catchFocus(view) {
  /** @type {Element} */
  let held = document.body;
  addEventListener("focusin", () => (held = document.activeElement ?? held));
  new MutationObserver(() => {
    if (held.isConnected && !held.closest("[hidden]")) return;
    const start = view.querySelector('[tabindex="0"]') ?? view.querySelector("button:not([hidden] *)");
    if (start instanceof HTMLElement) start.focus({ preventScroll: true });
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["hidden"] });
}

/** Lists keys with what they do. @param {Record<string, string | undefined>} meanings */
export function keyHints(meanings) {
  const item = (/** @type {string} */ key) => html("span", {}, html("kbd", {}, key), ` ${meanings[key]}`);
  return html("p", { class: "keys hint beneath" }, ...Object.keys(meanings).map(item));
}
