// People without a seat: asking for one, taking one that is freed, and the list that the table sees.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { button, iconButton, textForm } from "../ui/controls.js";
import { attempt } from "../ui/feedback.js";
import { openSheet } from "../ui/sheet.js";
import { nameList, nameWord, sideWord } from "../ui/words.js";
import { seatName } from "./names.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

/** Asks for a name, and then for a seat or a place in the queue. @param {Session} session @param {"/seats" | "/waiting"} path */
export function nameForm(session, path) {
  const isFirst = !session.seats.length;
  const label = t(isFirst ? "lobby.your_name" : "lobby.their_name");
  const input = { "aria-label": label, placeholder: label, value: isFirst ? prefs.name : null, dir: "auto" };
  return textForm("join", input, t(path === "/seats" ? "lobby.sit" : "waiting.join"), (name, box) =>
    attempt("join", async () => {
      const { token } = await session.send("POST", path, { body: { name } });
      if (isFirst) setPrefs({ name });
      box.value = "";
      await session.adopt(token);
    }),
  );
}

/** Where a player has their hand, a watcher has the way to a seat. @param {Session} session */
export function watcherView(session) {
  const [text, action] = watcherOffer(session);
  return h("div.watcher", null, h("p", { role: "status" }, text), action);
}

/** @param {Session} session */
export function waitButton(session) {
  const sheet = () => {
    const body = [h("p", null, t("waiting.how")), nameForm(session, "/waiting")];
    return session.waiter || session.seats.length ? null : { title: t("waiting.ask"), body };
  };
  return button(t("waiting.ask"), () => openSheet(sheet), { look: "primary", key: "wait" });
}

/** @param {Session} session */
export function stopWaitingButton(session) {
  return button(t("waiting.stop"), () => session.stopWaiting(), { key: "stop" });
}

/** Who waits, in one line. @param {Session} session */
export function waitingLine({ table }) {
  const names = table.waiting.flatMap(({ name, away }) => (away ? [] : name));
  return names.length > 0 && h("p.waiting", null, rich("waiting.names", { names: nameList(names) }));
}

/** The same as a list, from which the host can strike a name. @param {Session} session */
export function waitingList(session) {
  const rows = session.table.waiting.map(({ id, name, away }) =>
    h(
      "li.seat",
      { key: id },
      nameWord(name),
      away && h("span.tag", null, t("tag.away")),
      session.isRealHost &&
        iconButton("close", t("waiting.remove", { name }), () => session.act("DELETE", `/waiting/${id}`)),
    ),
  );
  const head = h("div.side-head", null, h("h2", null, t("waiting.title")));
  return rows.length > 0 && h("div.queue", null, head, h("ul", null, rows));
}

/** @param {Session} session @returns {[Content, Content]} */
function watcherOffer(session) {
  const { table, waiter, reclaimer } = session;
  if (reclaimer) {
    const reclaim = () => session.act("POST", `/seats/${reclaimer.can_reclaim}/reclaim`, { token: reclaimer.token });
    return [t("waiting.watching"), button(t("seat.reclaim"), reclaim, { look: "primary", key: "reclaim" })];
  }
  if (!waiter) return [t(session.lostSeat ? "waiting.lost_seat" : "waiting.watching"), waitButton(session)];
  const seat = table.seats.findIndex((seat) => seat.is_free && !seat.resigned);
  if (seat < 0) return [t("waiting.next_game"), stopWaitingButton(session)];
  const take = () => session.act("POST", "/seats", { token: waiter.token, body: { seat } });
  const values = { name: nameWord(seatName(table, seat)), side: sideWord(table.seats[seat].side) };
  return [rich("waiting.seat_free", values), button(t("waiting.take"), take, { look: "primary", key: seat })];
}
