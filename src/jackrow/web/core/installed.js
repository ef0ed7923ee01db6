// What makes the page an app: its service worker, and noticing an upgrade where there is no button to reload.

import { fileAddress, here } from "./addresses.js";
import { reloadIfUpgraded } from "./loading.js";

/** Beside the folder of the page's files, since a service worker has charge only of what is below it. */
const WORKER = fileAddress("../worker.js");

/** Whether it was opened from a home screen. */
export function isInstalled() {
  return Reflect.get(navigator, "standalone") === true || matchMedia("(display-mode: standalone)").matches;
}

/** Undefined over plain HTTP, and wherever else a browser allows none. */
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

/** Those that lead to this page have done their job. */
async function clearNotifications() {
  const shown = await (await serviceWorker())?.getNotifications?.();
  for (const each of shown ?? []) if (each.data === here().pathname && !document.hidden) each.close();
}
