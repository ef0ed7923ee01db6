// Serves the static site with no network, as its service worker. It stores a release whole, or not at all. The build
// writes it as worker.js, with the release's name and its files' checksums before it as `self.release`.

const offline = /** @type {any} */ (self);
/** @type {{assetHash: string, files: Record<string, string>}} */
const stored = offline.release;
/** The prefix of this site's caches. Other sites on this host have caches too. */
const OURS = `jackrow ${offline.registration.scope} `;

offline.oninstall = (/** @type {any} */ event) => event.waitUntil(storeRelease().then(() => offline.skipWaiting()));
offline.onactivate = (/** @type {any} */ event) => event.waitUntil(offline.clients.claim());

offline.addEventListener("fetch", (/** @type {any} */ event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "").slice(offline.registration.scope.length);
  const isPage = request.mode === "navigate" && ["", "index.html"].includes(path);
  if (isPage) event.waitUntil(dropOldReleases());
  // A tab of an older release goes on with that one's files, whose addresses no other release has.
  const found = isPage ? caches.match("index.html", { cacheName: OURS + stored.assetHash }) : caches.match(request);
  event.respondWith(found.then((response) => response ?? fetch(request)));
});

async function storeRelease() {
  const files = await Promise.all(
    Object.entries(stored.files).map(async ([path, integrity]) => {
      const isShared = path.includes("/"); // Those beside index.html keep their names from release to release.
      const response =
        (isShared && (await caches.match(path))) ||
        (await fetch(path, { integrity, cache: isShared ? "default" : "no-cache" }));
      // A host may send index.html on to the folder, and a page can't be answered with what was redirected.
      return /** @type {const} */ ([path, new Response(await response.blob(), response)]);
    }),
  );
  const cache = await caches.open(OURS + stored.assetHash);
  try {
    for (const [path, response] of files) await cache.put(path, response);
  } catch (error) {
    await caches.delete(OURS + stored.assetHash);
    throw error;
  }
}

/** Deletes old releases, unless another tab is open. The previous one stays, since this tab may still be using it. */
async function dropOldReleases() {
  const { installing, waiting } = offline.registration;
  if (installing || waiting || (await offline.clients.matchAll({ type: "window" })).length > 1) return;
  const names = (await caches.keys()).filter((name) => name.startsWith(OURS));
  for (const name of names.slice(0, Math.max(0, names.indexOf(OURS + stored.assetHash) - 1))) await caches.delete(name);
}
