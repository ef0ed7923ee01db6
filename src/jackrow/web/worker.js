// Shows push messages, keeps their subscription current, and shows a page when the server is out of reach. It is the
// service worker, but keeps none of the page's files, so an upgrade is never hidden behind a copy. The server sends it
// as /worker.js, with offline.html put before it as `self.offlinePage`.

const worker = /** @type {any} */ (self);

/**
 * @typedef {object} Message As server/push/words.py makes it.
 * @property {string} title
 * @property {string} body
 * @property {{text: string, at: number} | null} deadline
 * @property {string} language
 * @property {string} path
 * @property {string} tag
 */

worker.oninstall = () => worker.skipWaiting();
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(worker.clients.claim());
worker.onpush = (/** @type {any} */ event) => event.waitUntil(notify(event.data.json()));
worker.addEventListener("pushsubscriptionchange", (/** @type {any} */ event) => event.waitUntil(subscribeAgain()));

worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data));
};

worker.addEventListener("fetch", (/** @type {any} */ event) => {
  const isPage = event.request.mode === "navigate" && !new URL(event.request.url).pathname.startsWith("/api/");
  if (isPage) event.respondWith(pageOrOffline(event.request));
});

/** @param {Request} request */
async function pageOrOffline(request) {
  const response = await fetch(request).catch(() => null);
  // From 502 up, a proxy or a tunnel is answering for a server that doesn't.
  if (response && (response.status < 502 || request.url.endsWith("/healthz"))) return response;
  return new Response(worker.offlinePage, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Message} message */
async function notify({ title, body, deadline, language, path, tag }) {
  const isLooking = (await pagesAt(path)).some((page) => page.focused);
  // Also to someone who is looking: Safari ends a subscription whose messages show nothing.
  await worker.registration.showNotification?.(title, {
    body: deadline ? `${body}\n${deadline.text.replace("{time}", timeText(deadline.at, language))}` : body,
    lang: language,
    tag,
    renotify: !isLooking,
    silent: isLooking,
    icon: "/static/art/icon-192.png",
    badge: "/static/art/badge.png",
    data: path,
  });
  if (isLooking) for (const shown of (await worker.registration.getNotifications?.({ tag })) ?? []) shown.close();
}

/** Subscribes again those whom players/push.js has noted. If this fails, the page does it at the next visit. */
async function subscribeAgain() {
  const { ids = [], key, language } = (await (await caches.match("/push-wanted"))?.json()) ?? {};
  if (!ids.length) return;
  // If the browser has already made a new one, this hands it over.
  const made = await worker.registration.pushManager?.subscribe?.({ userVisibleOnly: true, applicationServerKey: key });
  const { endpoint, keys } = made.toJSON?.() ?? {};
  for (const id of ids) {
    await fetch("/jackrow/api/players/me/push", {
      method: "PUT",
      headers: { Authorization: `Bearer @${id}`, "Content-Type": "application/json" },
      body: JSON.stringify({ endpoint, keys, language }),
    });
  }
}

/** Formats a time in the device's own time zone, and its region's style. @param {number} at @param {string} language */
function timeText(at, language) {
  const locale = navigator.language.startsWith(language) ? navigator.language : language;
  const day = /** @type {const} */ ({ weekday: "short", day: "numeric", month: "short" });
  return new Date(1000 * at).toLocaleString(locale, { ...day, hour: "numeric", minute: "2-digit" });
}

/** @param {string} path */
async function openPage(path) {
  const [page] = await pagesAt(path);
  await (page ? page.focus() : worker.clients.openWindow(path));
}

/** @param {string} path @returns {Promise<{focused: boolean, focus: () => Promise<unknown>}[]>} */
async function pagesAt(path) {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((/** @type {{url: string}} */ page) => new URL(page.url).pathname === path);
}
