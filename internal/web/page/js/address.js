// A view's state lives after the # of the address, which no server ever sees.

/** @import {Berth, Side} from "./types.js" */

/** @typedef {Record<string, string | number | undefined>} Fields */

/**
 * An address is mirrored if the page wrote it as a copy of what the browser keeps. It has then
 * been reached by Back or a reload, and may be out of date. Any other is a link to follow.
 * @typedef {URLSearchParams & {mirrored: boolean}} State
 */

/** Returns the view that an address names, and its state. @param {string} address */
export function named(address) {
  const [view, ...query] = new URL(address).hash.slice(1).split("?");
  const state = Object.assign(new URLSearchParams(query.join("?")), { mirrored: history.state === address });
  return { view, state };
}

/** @param {string} view @param {Fields} fields */
export function link(view, fields) {
  const query = new URLSearchParams();
  for (const [key, value] of Object.entries(fields)) {
    if (value !== undefined && value !== "") query.set(key, String(value));
  }
  return `#${view}?${query}`.replace(/\?$/, "").replaceAll("%3A", ":").replaceAll("%2C", ",");
}

let retry = 0;

/**
 * Writes the state into the view's tab for the way back and, while the view is open, into the address.
 * @param {string} view @param {Fields} fields @param {AbortSignal} life
 */
export function save(view, fields, life, mirrored = false) {
  const [address, back] = [new URL(link(view, fields), location.href).href, link(view, mirrored ? {} : fields)];
  const mark = mirrored ? address : null;
  const behind = () => !life.aborted && (location.href !== address || history.state !== mark);
  document.getElementById(`tab-${view}`)?.setAttribute("href", back);
  clearTimeout(retry);
  try {
    if (behind()) history.replaceState(mark, "", address);
    sessionStorage.setItem(view, back);
  } catch {
    // Safari refuses a run of changes as quick as a held key makes.
    if (behind()) retry = setTimeout(save, 1000, view, fields, life, mirrored);
  }
}

/** Is save for a state that the browser keeps. @param {string} view @param {Fields} fields @param {AbortSignal} life */
export const mirror = (view, fields, life) => save(view, fields, life, true);

/** Returns the address at which this browser tab last left a view. @param {string} view */
export function lastSaved(view) {
  try {
    return sessionStorage.getItem(view) ?? `#${view}`;
  } catch {
    return `#${view}`; // storage is switched off
  }
}

/** Returns a whole number of the state, if it has one. @param {URLSearchParams} state @param {string} key */
export function count(state, key) {
  const text = state.get(key) ?? "";
  return /^\d{1,6}$/.test(text) ? Number(text) : undefined;
}

/** Writes each berth as row, column, direction and length: "4.0v3". @param {(Berth | null)[]} ships */
export function packShips(ships) {
  const items = ships.map((b) => (b ? `${b.row}.${b.column}${b.vertical ? "v" : "h"}${b.length}` : ""));
  return ships.some(Boolean) ? items.join() : "";
}

/** @param {string | null} text @returns {(Berth | null)[]} */
export function unpackShips(text) {
  return (text ? text.split(",") : []).map((item) => {
    const parts = /^(\d\d?)\.(\d\d?)([hv])(\d\d?)$/.exec(item);
    return parts && { row: +parts[1], column: +parts[2], vertical: parts[3] === "v", length: +parts[4] };
  });
}

const sideSuffixes = ["", "2"];

/** @param {Side[]} sides @returns {Fields} */
export function packSides(sides) {
  const entries = sides.flatMap(({ name, record, ships }, i) =>
    Object.entries({ name, record, ships: packShips(ships ?? []) }).map(([key, value]) => [
      key + sideSuffixes[i],
      value,
    ]),
  );
  return Object.fromEntries(entries);
}

/** @param {URLSearchParams} state @returns {Side[]} */
export function unpackSides(state) {
  return sideSuffixes
    .filter((suffix) => state.has(`record${suffix}`))
    .map((suffix) => ({
      name: state.get(`name${suffix}`) ?? "",
      record: state.get(`record${suffix}`) ?? "",
      ships: unpackShips(state.get(`ships${suffix}`)).filter((berth) => berth !== null),
    }));
}
