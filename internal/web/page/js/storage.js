// What the browser keeps from one visit to the next.

import { html, notify } from "./dom.js";

/** The version is that of the values' shapes. A host may have other pages, which share its storage. */
const prefix = "battleship/1/";

/**
 * What the browser would not take, because its storage is full or switched off.
 * @type {Map<string, unknown>}
 */
const unsaved = new Map();

/** @param {string} key @returns {any} undefined, if nothing is kept */
export function load(key) {
  try {
    return unsaved.has(key) ? unsaved.get(key) : (JSON.parse(localStorage.getItem(prefix + key) ?? "") ?? undefined);
  } catch {
    return undefined;
  }
}

/** @param {string} key @param {unknown} value undefined removes it */
export function store(key, value) {
  try {
    if (value === undefined) localStorage.removeItem(prefix + key);
    else localStorage.setItem(prefix + key, JSON.stringify(value));
    unsaved.delete(key);
  } catch {
    if (unsaved.size === 0) notify("This browser's storage is full or switched off: games last only until a reload.");
    unsaved.set(key, value);
  }
}

/** Asks the browser not to erase its storage. Some ask their user, so it is for when there is a game to lose. */
export function askToPersist() {
  navigator.storage?.persist?.().catch(() => {});
}

/** Returns advice on keeping games, unless the browser has promised to. */
export async function erasureWarning() {
  if (await navigator.storage?.persisted?.().catch(() => false)) return undefined;
  return html(
    "p",
    { id: "erasure", class: "hint" },
    "This browser may erase your games: Safari does after seven days without a visit. To keep them, download them ",
    "under Play, or add this page to your home screen and play there.",
  );
}

/** Returns the keys that start alike. @param {string} start */
export function keysFrom(start) {
  const keys = [...unsaved.keys()];
  try {
    keys.push(...Object.keys(localStorage).flatMap((key) => (key.startsWith(prefix) ? key.slice(prefix.length) : [])));
  } catch {
    // Storage is switched off.
  }
  return [...new Set(keys)].filter((key) => key.startsWith(start) && load(key) !== undefined);
}
