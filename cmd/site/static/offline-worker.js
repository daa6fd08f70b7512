// Serves one version of the site from the browser's cache, whole, so that it
// works offline and files of two versions never meet.

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

// One host may have the site in several folders.
const family = `battleship ${service.registration.scope} `;
const cacheName = family + site.version;

/** While a host is being updated, some file has the wrong hash. This then fails, and the browser tries again later. */
async function fill() {
  const cache = await caches.open(cacheName);
  const files = Object.entries(site.hashes);
  await cache.addAll(files.map(([file, integrity]) => new Request(file, { cache: "no-cache", integrity })));
}

/** Another tab would go on with the old page and get the new files. @param {ExtendableMessageEvent} asked */
async function takeOver({ source }) {
  const tabs = await service.clients.matchAll({ includeUncontrolled: true });
  if (tabs.filter(({ url }) => url.startsWith(service.registration.scope)).length > 1)
    source?.postMessage("other tabs");
  else await service.skipWaiting();
}

async function dropOthers() {
  const others = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(others.map((name) => caches.delete(name)));
  await service.clients.claim();
}

/** @param {Request} request */
async function respond(request) {
  const address = new URL(request.url);
  address.pathname = address.pathname.replace(/\/$/, "/index.html");
  const kept = await caches.match(address, { cacheName, ignoreSearch: true, ignoreVary: true });
  // Some hosts redirect index.html to its folder, and only a copy of such a reply can answer a navigation.
  return kept ? new Response(kept.body, kept) : fetch(request);
}

service.addEventListener("install", (event) => event.waitUntil(fill()));
service.addEventListener("activate", (event) => event.waitUntil(dropOthers()));
service.addEventListener("message", (event) => event.waitUntil(takeOver(event)));
service.addEventListener(
  "fetch",
  (event) => event.request.method === "GET" && event.respondWith(respond(event.request)),
);
