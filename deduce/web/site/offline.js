// The service worker. It keeps one whole build, and serves from that alone.

/** By name, each file's digest. The builder fills it in. @type {Record<string, string>} */
const FILES = {};
const scope = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const home = scope.registration.scope;
// Several sites may share a host.
const opened = () => caches.open("deduce " + home);
/** A file is kept under its digest, so a new build fetches only what has changed. */
const key = (/** @type {string} */ name) => `${home}${name}?${encodeURIComponent(FILES[name])}`;

/** The digests make a build that is half uploaded fail, to be tried again on the next visit. */
async function keep(/** @type {string} */ name) {
  const cache = await opened();
  const kept = await cache.match(key(name));
  if (kept) return kept;
  // Some hosts add to a page, and some redirect from its name.
  const response = await (name === "index.html"
    ? fetch(home, { cache: "no-cache" })
    : fetch(home + name, { cache: "no-cache", integrity: FILES[name] }));
  if (!response.ok) throw new Error(`${name} could not be loaded`);
  await cache.put(key(name), response.clone());
  return response;
}

async function takeOver() {
  const [cache, wanted] = [await opened(), Object.keys(FILES).map(key)];
  for (const kept of await cache.keys()) if (!wanted.includes(kept.url)) await cache.delete(kept);
  await scope.clients.claim();
}

scope.oninstall = (event) => event.waitUntil(Promise.all(Object.keys(FILES).map(keep)));
scope.onactivate = (event) => event.waitUntil(takeOver());
scope.onmessage = () => scope.skipWaiting();
scope.onfetch = (event) => {
  const address = event.request.url.split(/[?#]/)[0];
  const name = address.slice(home.length) || "index.html";
  if (event.request.method === "GET" && address.startsWith(home) && Object.hasOwn(FILES, name)) {
    event.respondWith(keep(name).catch(() => fetch(event.request)));
  }
};
