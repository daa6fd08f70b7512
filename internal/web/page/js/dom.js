// Building the page. Strings only ever become text nodes.

import { capital } from "./format.js";

/** @typedef {Node | string | false | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * Sets attributes, and removes those that are false or undefined.
 * @template {Element} E
 * @param {E} node @param {Attributes} attributes
 */
export function set(node, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) node.removeAttribute(name);
    else if (node.getAttribute(name) !== String(value)) node.setAttribute(name, String(value));
  }
  return node;
}

/**
 * Replaces a node's children. Focus passes to the control that takes the place
 * of the one that had it, so that redrawing does not strand the keyboard.
 * @template {Element} E
 * @param {E} node @param {Child[]} children
 */
export function fill(node, ...children) {
  const controls = () => /** @type {HTMLElement[]} */ ([...node.querySelectorAll("button, select, input")]);
  const focused = controls().findIndex((each) => each === document.activeElement);
  node.replaceChildren(...children.filter((child) => child !== false && child !== undefined));
  if (focused >= 0) (controls()[focused] ?? controls().at(-1))?.focus({ preventScroll: true });
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag @param {Attributes} attributes @param {Child[]} children
 */
export const html = (tag, attributes = {}, ...children) =>
  fill(set(document.createElement(tag), attributes), ...children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const svg = (tag, attributes = {}, ...children) =>
  fill(set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes), ...children);

/** @param {string} classes @param {Child[]} children */
export const div = (classes, ...children) => html("div", { class: classes }, ...children);

/** @param {string} title @param {Child[]} children */
export const card = (title, ...children) =>
  html("section", { class: "card stack" }, html("h2", {}, title), ...children);

/** @param {Child[]} children */
export const hint = (...children) => html("span", { class: "hint" }, ...children);

/**
 * Sets CSS variables, which the security policy allows where a style attribute is refused.
 * @param {HTMLElement} node @param {Record<string, number | string>} variables
 */
export function vary(node, variables) {
  for (const [name, value] of Object.entries(variables)) node.style.setProperty(`--${name}`, String(value));
  return node;
}

/** @param {Attributes} attributes @param {(click: MouseEvent) => unknown} action @param {Child[]} children */
export function button(attributes, action, ...children) {
  const node = html("button", { type: "button", ...attributes }, ...children);
  node.addEventListener("click", action);
  // A reply may redraw the button while the mouse is down on it, and the browser then sends no click.
  node.addEventListener("mousedown", ({ button }) => {
    if (button === 0) addEventListener("mouseup", (up) => node.isConnected || action(up), { once: true });
  });
  return node;
}

/**
 * Dims a button that has nothing to do. It keeps the focus, and still takes a
 * press, since the input queued before that may give it something.
 * @param {HTMLElement} node @param {boolean} enabled
 */
export const enable = (node, enabled) => set(node, { "aria-disabled": !enabled });

const icons = {
  undo: "M9 14 4 9l5-5M4 9h10a5.5 5.5 0 0 1 0 11h-3",
  redo: "m15 14 5-5-5-5M20 9H10a5.5 5.5 0 0 0 0 11h3",
  first: "m17 18-6-6 6-6M7 6v12",
  previous: "m15 18-6-6 6-6",
  next: "m9 18 6-6-6-6",
  last: "m7 18 6-6-6-6M17 6v12",
};

/** @param {keyof icons} icon @param {string} label @param {() => unknown} action */
export function iconButton(icon, label, action) {
  const picture = svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: icons[icon] }));
  return button({ id: icon, "aria-label": label, title: label }, action, picture);
}

/** @param {string} label @param {HTMLElement} control */
export const field = (label, control) => html("label", { class: "field" }, html("span", {}, label), control);

/**
 * @param {string} id
 * @param {[value: string, label: string][]} choices
 * @param {(value: string) => unknown} [changed]
 */
export function select(id, choices, changed) {
  const node = html("select", { id }, ...choices.map(([value, label]) => html("option", { value }, label)));
  node.addEventListener("change", () => changed?.(node.value));
  return node;
}

/**
 * Opens a form in a dialog. It stays open, with the reason, if submitting fails.
 * @param {string} title @param {string} verb @param {() => Promise<unknown>} submit @param {Child[]} fields
 */
export function ask(title, verb, submit, ...fields) {
  const error = html("p", { class: "error", role: "alert" });
  const cancel = button({ class: "far" }, () => dialog.close(), "Cancel");
  const actions = div("row", cancel, html("button", { class: "primary" }, verb));
  const form = html("form", { class: "stack" }, html("h2", {}, title), ...fields, error, actions);
  const dialog = html("dialog", { "aria-label": title }, form);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    submit().then(
      () => dialog.close(),
      (reason) => fill(error, capital(reason.message)),
    );
  });
  dialog.addEventListener("close", () => dialog.remove());
  document.querySelector("main")?.append(dialog);
  dialog.showModal();
  return { dialog, error };
}

let noticeTimer = 0;

/** Shows a message for a few seconds. @param {string} message */
export function notify(message) {
  const notice = /** @type {HTMLElement} */ (document.getElementById("notice"));
  fill(notice, message || undefined);
  clearTimeout(noticeTimer);
  noticeTimer = setTimeout(() => fill(notice), 6000);
}

/** Shows an error, unless it only says that a request was called off. @param {Error} error */
export function report(error) {
  if (error.name !== "AbortError") notify(capital(error.message));
}
