// Plays a table's sounds, and tells a player of their turn with a sound, a buzz and the tab's title.

import { t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { prefs } from "../core/prefs.js";
import { isPlayedByPerson } from "./names.js";
import { playSound } from "./sounds.js";

/** @import {Session} from "./session.js" */

/** @param {Session} session */
export function tabTitle(session) {
  return prefs.title && isMyTurn(session) ? `● ${t("turn.yours")}` : "";
}

/** @param {Session} session */
export function watchForAlerts(session) {
  session.listen((before) => {
    const { table } = session;
    if (!before || (before.ply === table.ply && before.phase === table.phase)) return;
    const last = lastOf(table.history);
    if (table.is_over) return playSound("end");
    if (last?.space && table.ply > before.ply) playSound(last.sequences ? "sequence" : "chip");
    if (!isMyTurn(session) || (last?.kind === "swap" && last.seat === table.turn)) return;
    playSound("turn");
    // Browsers refuse to vibrate, and complain, until the page has been touched.
    if (prefs.vibrate && navigator.userActivation?.hasBeenActive !== false) navigator.vibrate?.([70, 60, 70]);
  });
}

/** @param {Session} session */
function isMyTurn({ table, seats }) {
  const seat = table.turn ?? 0;
  return table.phase === "playing" && seats.includes(seat) && isPlayedByPerson(table.seats[seat]);
}
