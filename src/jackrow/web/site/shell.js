// Starts the static site, and keeps one engine running while the page comes and goes.
//
// On a server each route is a new document. Here that would start the engine again, so the build makes the whole page
// one function, and each visit to a route calls it anew: with fresh modules, and with timers and listeners that end
// with the visit.

import { EngineLink } from "./engine-link.js";

/**
 * @typedef {object} Shell What the page can ask of it.
 * @property {EngineLink} engine
 * @property {() => void} visit Draws the route in the address afresh.
 * @property {string} visitId Marks the entries that this visit has in the history.
 * @property {string} news For the next visit to tell.
 * @property {string} folder The address of the page's files.
 * @property {boolean} isOffline Whether the whole release is stored, so that it needs no network.
 */

const folder = new URL("../", import.meta.url).href;
const root = new URL("../", folder).href;
const release = JSON.parse(document.documentElement.dataset.release ?? "");
release.pyodide = root + release.pyodide;
for (const name in release.parts) release.parts[name] = root + release.parts[name];

const engine = new EngineLink(release);
/** @type {Shell} */
const shell = { engine, visit, visitId: "", news: "", folder, isOffline: false };
const blankBody = document.body.cloneNode(true);
const ownHead = new Set(document.head.children);
const importing = import(`${folder}page.js`);
let leave = () => {};

Reflect.set(self, "jackrowShell", shell);
addEventListener("popstate", ({ state }) => state?.visitId !== shell.visitId && visit());
engine.onDownloaded = keepOffline;
// The browser's small storage, which the first drawing rests on, can be cleared while the games stay.
engine.onOtherPlayers = () =>
  ["", "#/", "#/games", "#/me", "#/learn"].includes(location.hash) && !engine.isAwaited && visit();
if (navigator.serviceWorker?.controller) keepOffline();
visit();

async function visit() {
  const { default: page } = await importing;
  leave();
  document.body.replaceWith(blankBody.cloneNode(true));
  for (const added of [...document.head.children].filter((each) => !ownHead.has(each))) added.remove();
  document.documentElement.removeAttribute("data-settling");
  scrollTo(0, 0);
  shell.visitId = history.state?.visitId ?? String(Math.random());
  if (!history.state?.visitId) history.replaceState({ ...history.state, visitId: shell.visitId }, "");
  engine.beginVisit();
  const visiting = surroundings();
  leave = visiting.leave;
  page(visiting);
}

/** Makes the globals that the page is handed in place of the browser's own, and a `leave` that ends them. */
function surroundings() {
  /** @type {(() => void)[]} */
  const undo = [];
  let isOver = false;
  /** @param {EventTarget} target @returns {EventTarget["addEventListener"]} */
  const listenTo =
    (target) =>
    (...args) => {
      EventTarget.prototype.addEventListener.apply(target, args);
      undo.push(() => target.removeEventListener(...args));
    };
  /** @type {Set<number>} */
  const intervals = new Set();
  document.addEventListener = listenTo(document);
  return {
    addEventListener: listenTo(window),
    /** @param {() => void} work @param {number} [wait] */
    setTimeout: (work, wait) => setTimeout(() => isOver || work(), wait),
    /** @param {() => void} work @param {number} [wait] */
    setInterval: (work, wait) => {
      const interval = setInterval(work, wait);
      intervals.add(interval);
      return interval;
    },
    /**
     * Fetches from the engine or the network, and drops an answer that comes after the visit.
     * @param {string} address @param {RequestInit} [options]
     */
    fetch: (address, options) =>
      (address.startsWith("/") ? engine.fetch(address, options) : fetch(address)).finally(
        () => isOver && new Promise(() => {}),
      ),
    WebSocket: new Proxy(WebSocket, { construct: (_, [address]) => engine.socket(address) }),
    leave() {
      dispatchEvent(new Event("pagehide"));
      isOver = true;
      for (const each of undo) each();
      intervals.forEach(clearInterval);
      engine.onChange = () => {};
    },
  };
}

/** Registers the service worker that lets the site run offline. Plain HTTP and some private windows allow none. */
async function keepOffline() {
  try {
    // A new release that fails to arrive changes nothing: the one that is stored still serves.
    await navigator.serviceWorker.register(`${root}worker.js`).catch(() => {});
    await navigator.serviceWorker.ready;
    shell.isOffline = true;
    engine.onChange();
  } catch {
    shell.isOffline = false;
  }
}
