// Keeping the static site for use offline, and changing to a new version of it.

import { settled } from "./api.js";
import { button, div, fill, hint, html } from "./dom.js";

/**
 * A new version takes over once no tab has the page open, or when the user says.
 * Games are in storage, so a reload loses none.
 */
export async function keepOffline() {
  const workers = navigator.serviceWorker;
  if (!workers) return; // only HTTPS and localhost have them
  const words = hint("A new version is ready.");
  // At the foot of the page it covers nothing, and moves nothing under a finger.
  const offer = html("footer", { role: "status" });
  document.body.append(offer);

  /** @param {ServiceWorker} waiting */
  function change(waiting) {
    fill(words, "Changing over…");
    workers.oncontrollerchange = () => settled().then(() => location.reload());
    workers.onmessage = () => fill(words, "Close the board's other tabs first.");
    waiting.postMessage("take over");
  }

  /** @param {ServiceWorkerRegistration} registration */
  function watch(registration) {
    const { installing, waiting, active } = registration;
    registration.onupdatefound = () => watch(registration);
    if (installing) installing.onstatechange = () => watch(registration);
    if (!waiting || !active) return;
    const later = button({ id: "update-later", class: "far" }, () => offer.remove(), "Later");
    const reload = button({ id: "update" }, () => change(waiting), "Reload");
    fill(offer, div("card row narrow", words, later, reload));
  }

  // A first visit that could not keep the site leaves no registration, so each look starts with one.
  const look = async () => {
    const registration = await workers.register("offline-worker.js");
    watch(registration);
    await registration.update().catch(() => {}); // there may be no network
  };
  // A page on a home screen may not be loaded again for weeks.
  document.addEventListener("visibilitychange", () => document.hidden || look().catch(() => {}));
  await look();
}
