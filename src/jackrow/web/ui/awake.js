// Keeps the screen awake. Nobody touches a TV, nor a phone while eleven others move, so they would go dark.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";

/** Whether a wake lock can be had. Browsers offer it only on HTTPS and localhost, and may refuse it to save power. */
let isAllowed = "wakeLock" in navigator;
let isWanted = false;
let isAsking = false;

/** @type {WakeLockSentinel | null} */
let lock = null;

// A page loses its lock whenever it is out of sight.
document.addEventListener("visibilitychange", settle);
addEventListener("pagehide", () => keepAwake(false));

/** @param {boolean} wanted */
export function keepAwake(wanted) {
  if (wanted === isWanted) return;
  isWanted = wanted;
  settle();
}

/** Says what to do where the screen can't be kept awake. @param {boolean} isTv */
export function awakeNote(isTv) {
  return !isAllowed && h("p.note.awake", null, t(isTv ? "awake.tv" : "awake.device"));
}

/** Takes or releases the wake lock, according to whether it is wanted. */
async function settle() {
  if (isAsking || !("wakeLock" in navigator)) return;
  if (isWanted && !document.hidden && !lock) {
    isAsking = true;
    lock = await navigator.wakeLock.request("screen").catch(() => null);
    isAsking = false;
    lock?.addEventListener("release", ({ target }) => {
      if (target === lock) lock = null;
    });
    isAllowed = Boolean(lock);
    redraw();
  }
  if (!isWanted) {
    lock?.release();
    lock = null;
  }
}
