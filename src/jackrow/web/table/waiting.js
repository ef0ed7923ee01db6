// Lets people without a seat ask for one or take one that is freed, and shows the table who waits.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { button, iconButton } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { nameList, nameWord, sideWord } from "../ui/words.js";
import { nameForm, ownSeatButtons } from "./joining.js";
import { seatName } from "./names.js";
import { requestText, seatAskedFor } from "./seat-requests.js";

/** @import {Content} from "../core/dom.js" */
/** @import {ButtonOptions} from "../ui/controls.js" */
/** @import {Session} from "./session.js" */

/** Shows a watcher the way to a seat, where a player has their hand. @param {Session} session */
export function watcherView(session) {
  const [text, action] = watcherOffer(session);
  return h("div.watcher", null, h("p", { role: "status" }, text), action);
}

/** @param {Session} session */
export function waitButton(session) {
  const sheet = () => {
    const body = [h("p", null, t("waiting.how")), nameForm(session, "/waiting"), ownSeatButtons(session)];
    return session.waiter || session.seats.length ? null : { title: t("waiting.ask"), body };
  };
  return button(t("waiting.ask"), () => openSheet(sheet), { look: "primary", key: "wait" });
}

/**
 * Draws a button for each seat that can be taken back. They carry names if several people share the device.
 * @param {Session} session @param {ButtonOptions} options
 */
export function reclaimButtons(session, options) {
  const { table, seats, reclaimable } = session;
  return reclaimable.map((seat) => {
    const name = nameWord(seatName(table, seat));
    const label = seats.length + reclaimable.length > 1 ? rich("seat.reclaim_named", { name }) : t("seat.reclaim");
    const reclaim = () => {
      closeSheet();
      session.reclaim(seat);
    };
    return button(label, reclaim, { ...options, key: `reclaim ${seat}` });
  });
}

/** @param {Session} session */
export function stopWaitingButton(session) {
  return button(t("waiting.stop"), () => session.stopWaiting(), { key: "stop" });
}

/**
 * Lists those who are present and wait for a new seat, and not for their own.
 * @param {import("../api-types.js").PublicView} table
 */
export function newcomers({ waiting }) {
  return waiting.filter(({ seat, away }) => seat === null && !away);
}

/** Names those who wait, in one line. @param {Session} session */
export function waitingLine({ table }) {
  const names = newcomers(table).map(({ name }) => name);
  return names.length > 0 && h("p.waiting", null, rich("waiting.names", { names: nameList(names) }));
}

/** Lists those who wait, with buttons by which the host can strike a name. @param {Session} session */
export function waitingList(session) {
  const rows = session.table.waiting.map(({ id, name, seat, away }) =>
    h(
      "li.seat",
      { key: id },
      nameWord(name),
      (away || seat !== null) && h("span.tag", null, t(away ? "tag.away" : "tag.new_device")),
      session.isHost &&
        iconButton("close", t("waiting.remove", { name: nameWord(name) }), () =>
          session.act("DELETE", `/waiting/${id}`),
        ),
    ),
  );
  const head = h("div.side-head", null, h("h2", null, t("waiting.title")));
  return rows.length > 0 && h("div.queue", null, head, h("ul", null, rows));
}

/** @param {Session} session @returns {[Content, Content]} */
function watcherOffer(session) {
  const { table, waiter, reclaimable } = session;
  if (reclaimable.length) {
    const { lent_to } = table.seats[reclaimable[0]];
    const text = lent_to ? rich("asking.lent", { by: nameWord(lent_to) }) : t("waiting.watching");
    // There is room for one, and the menu has them all.
    return [text, reclaimButtons(session, { look: "primary" })[0]];
  }
  const request = requestText(session);
  if (!waiter) return [request ?? t(session.lostSeat ? "waiting.lost_seat" : "waiting.watching"), waitButton(session)];
  const own = seatAskedFor(session);
  const seat = table.seats.findIndex((seat, number) => seat.is_free && !seat.resigned && number === (own ?? number));
  if (seat < 0) return [request ?? t("waiting.next_game"), stopWaitingButton(session)];
  const take = () => session.act("POST", "/seats", { token: waiter.token, body: { seat } });
  const values = { name: nameWord(seatName(table, seat)), side: sideWord(table.seats[seat].side) };
  return [rich("waiting.seat_free", values), button(t("waiting.take"), take, { look: "primary", key: seat })];
}
