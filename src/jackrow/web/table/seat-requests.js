// Handles a request for one's own seat from a new device: what the asker is told, and what the table is asked.

import { rich, t } from "../core/i18n.js";
import { isSameName } from "../core/players.js";
import { button, iconButton } from "../ui/controls.js";
import { askFirst } from "../ui/sheet.js";
import { nameWord } from "../ui/words.js";
import { seatName } from "./names.js";
import { isSlow } from "./pace.js";

/** @import {PublicView, SeatView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

/** Whether this seat is the host's, and not that of a deputy who took over. @param {SeatView} seat */
export function isRealHosts({ is_host, is_deputy }) {
  return is_host && !is_deputy;
}

/**
 * Whether someone may ask for this seat. Any seat that was left can be asked for. Otherwise none can in a slow game,
 * where nobody counts as away, nor the host's in a game, since only the host can give a seat.
 * @param {PublicView} table @param {number} number
 */
export function canBeAskedFor(table, number) {
  const seat = table.seats[number];
  return seat.stand_in === "left" || (!isSlow(table) && (table.phase === "lobby" || !isRealHosts(seat)));
}

/** Returns the seat that this browser has asked for, if any. @param {Session} session */
export function seatAskedFor({ table, waiter }) {
  return table.waiting.find(({ id }) => id === waiter?.waiting)?.seat ?? null;
}

/** Says how this browser's request stands, or how it ended. @param {Session} session @returns {Content} */
export function requestText(session) {
  const { table, endedWait } = session;
  const number = session.waiter ? seatAskedFor(session) : (endedWait?.seat ?? null);
  const seat = number === null ? undefined : table.seats[number];
  const isHeld = seat?.kind === "human" && seat.stand_in !== "left";
  if (!session.waiter) return endedWait && t(isHeld && !seat.away ? "asking.ended_here" : "asking.ended");
  if (number === null || !isHeld) return null;
  if (!canBeAskedFor(table, number)) return t("asking.own_links");
  if (table.phase === "lobby") return t("asking.timing_out_lobby");
  if (!seat.away) return t("asking.timing_out");
  return t(table.host_away ? "asking.host_away" : "asking.asked");
}

/**
 * Prompts the host to grant or refuse a request. While the host is away, it prompts anyone who can take over.
 * @param {Session} session
 */
export function seatRequest(session) {
  const { table, isHost, seats } = session;
  const asker = table.waiting.find(
    ({ seat, away }) => seat !== null && !away && table.seats[seat].away && canBeAskedFor(table, seat),
  );
  if (!asker || asker.seat === null || !(isHost || (table.host_away && seats.length))) return null;
  const name = seatName(table, asker.seat);
  const values = { by: nameWord(asker.name), name: nameWord(name) };
  const isOwnName = !asker.name || isSameName(asker.name, name);
  const takingOver = !isHost && t("asking.take_over");
  /** @param {string} method @param {string} path */
  const decide = async (method, path) =>
    (session.isHost || (await session.takeOver())) && session.act(method, `/waiting/${asker.id}${path}`);
  const stands = () => session.table.waiting.some(({ id }) => id === asker.id);
  const warning = [rich(isOwnName ? "asking.warning_own" : "asking.warning", values), " ", takingOver];
  const give = () => askFirst(t("asking.give"), warning, () => decide("POST", "/seat"), stands);
  const refuse = () => decide("DELETE", "");
  return {
    text: rich(isOwnName ? "asking.host_own" : "asking.host", values),
    actions: [
      iconButton("close", t("asking.refuse"), () =>
        takingOver ? askFirst(t("asking.refuse"), takingOver, refuse, stands) : refuse(),
      ),
      button(t("asking.give"), give, { look: "primary", key: "give" }),
    ],
  };
}
