// Makes the page an installable app. It registers the service worker, and reloads an installed app after an upgrade,
// since that has no reload button.

import { fileAddress, here } from "./addresses.js";
import { reloadIfUpgraded } from "./loading.js";

/** The service worker lies above the page's other files, since it controls only the addresses below its own. */
const WORKER = fileAddress("../worker.js");

/** Whether the page was opened from a home screen. */
export function isInstalled() {
  return Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;
}

/** Registers the service worker and returns it, or undefined where none is allowed, as over plain HTTP. */
export async function serviceWorker() {
  try {
    await navigator.serviceWorker.register(WORKER);
    return await navigator.serviceWorker.ready;
  } catch {
    return undefined;
  }
}

export function startApp() {
  clearNotifications();
  document.addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    clearNotifications();
    if (isInstalled()) reloadIfUpgraded().catch(() => {});
  });
}

/** Closes the notifications that lead to this page, since the reader is here. */
async function clearNotifications() {
  const shown = await (await serviceWorker())?.getNotifications?.();
  for (const each of shown ?? []) if (each.data === here().pathname && !document.hidden) each.close();
}
