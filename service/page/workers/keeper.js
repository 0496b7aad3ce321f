// Keeps the page's files for when its service is away. The service puts `FILES` before this.
// It keeps nothing of any game: every game's document is the same.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { FILES } = /** @type {{FILES: string[]}} */ (/** @type {unknown} */ (self));
const KEPT = "deadreckon-page";
const DOCUMENT = "/games/any";
const PATIENCE = 5000; // Milliseconds.

async function install() {
  const cache = await caches.open(KEPT);
  await cache.addAll([new Request(DOCUMENT, { cache: "no-store" }), ...FILES]);
  for (const { url } of await cache.keys())
    if (![DOCUMENT, ...FILES].includes(url.slice(location.origin.length))) await cache.delete(url);
  await worker.skipWaiting();
}

/** @param {string} path */
const kept = (path) => caches.match(path, { cacheName: KEPT, ignoreVary: true });

/** The service's own, unless that is silent, or a proxy answers in its place. @param {Request} request */
async function documentFor(request) {
  const coming = fetch(request.url, { cache: "no-store" });
  const late = new Promise((resume) => setTimeout(resume, PATIENCE));
  const response = await Promise.race([coming, late]).catch(() => null);
  if (response instanceof Response && response.status < 500) return response;
  return (await kept(DOCUMENT)) ?? coming;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.slice(location.origin.length);
  if (request.mode === "navigate") event.respondWith(documentFor(request));
  else if (FILES.includes(path))
    event.respondWith(kept(path).then((found) => found ?? fetch(request)));
});
