// People without a seat: asking for one, taking one that is freed, and the list that the table sees.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { me, noCookies, playerCalled, switchTo, tokenOf } from "../core/players.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { canSave } from "../core/storage.js";
import { button, iconButton, textForm } from "../ui/controls.js";
import { attempt, explain, flash } from "../ui/feedback.js";
import { askFirst, closeSheet, openSheet } from "../ui/sheet.js";
import { nameList, nameWord, sideWord } from "../ui/words.js";
import { seatName } from "./names.js";

/** @import {PublicView, SeatView} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {ButtonOptions} from "../ui/controls.js" */
/** @import {Session} from "./session.js" */

let joining = Promise.resolve();

/** Asks for a name, and then for a seat or a place in the queue. @param {Session} session @param {"/seats" | "/waiting"} path */
export function nameForm(session, path) {
  const isFirst = !session.seats.length;
  const label = t(isFirst ? "lobby.your_name" : "lobby.their_name");
  const input = {
    "aria-label": label,
    placeholder: label,
    value: isFirst ? me()?.name || prefs.name : null,
    dir: "auto",
  };
  return textForm("join", input, t(path === "/seats" ? "lobby.sit" : "waiting.join"), (name, box) =>
    attempt(`join ${name}`, async () => {
      const own = path === "/waiting" ? seatCalled(session.table, name) : undefined;
      const seat = own && canBeAskedFor(own) ? session.table.seats.indexOf(own) : undefined;
      // On a shared device the next name may be typed, and sent, before this one has its seat.
      const joined = joining.then(() => comeAs(session, name, path, seat));
      joining = joined.catch(() => {});
      await joined;
      if (box.value.trim() === name) box.value = "";
    }),
  );
}

/** @param {Session} session @param {string} name @param {string} path @param {number} [seat] */
async function comeAs(session, name, path, seat) {
  const isFirst = !session.seats.length;
  const player = await playerCalled(
    name,
    session.seats.map((seat) => session.token(seat)),
  );
  if (isFirst) player ? switchTo(player) : setPrefs({ name });
  const sender = tokenOf(player) ?? session.token();
  const { token } = await session.send("POST", path, {
    token: sender,
    body: { name: name || null, seat },
    makes: true,
  });
  await session.adopt(token);
  if (!player && !canSave()) flash(explain(noCookies()));
}

/** @param {PublicView} table @param {string} name */
function seatCalled({ seats }, name) {
  return seats.find((seat) => seat.kind === "human" && seat.name.toLowerCase() === name.toLowerCase());
}

/** Only the host can give a seat, so there is nobody to ask for the host's. @param {SeatView} seat */
function canBeAskedFor({ away, is_host, is_deputy }) {
  return away && (!is_host || is_deputy);
}

/** For the host, while someone asks for a seat that can be given. @param {Session} session */
export function seatRequest(session) {
  const { table, isRealHost } = session;
  const asker = table.waiting.find(({ seat, away }) => seat !== null && !away && table.seats[seat]?.away);
  if (!isRealHost || !asker || asker.seat === null) return null;
  const values = { by: nameWord(asker.name), name: nameWord(seatName(table, asker.seat)) };
  const grant = () => session.act("POST", `/waiting/${asker.id}/seat`);
  const ask = () => askFirst(t("asking.give"), rich("asking.warning", values), grant);
  return {
    text: rich("asking.host", values),
    actions: [
      iconButton("close", t("asking.refuse"), () => session.act("DELETE", `/waiting/${asker.id}`)),
      button(t("asking.give"), ask, { look: "primary", key: "give" }),
    ],
  };
}

/** For someone who plays here, but has come in another browser. @param {Session} session */
function ownSeatButtons(session) {
  const { table } = session;
  const buttons = table.seats.flatMap((seat, number) => {
    const ask = () => attempt("join", () => comeAs(session, me()?.name || seat.name, "/waiting", number));
    const label = rich("asking.i_am", { name: nameWord(seatName(table, number)) });
    return canBeAskedFor(seat) ? button(label, ask, { icon: "person", key: seat.occupant }) : [];
  });
  return [buttons.length > 0 && h("div.buttons", null, buttons), h("p.note", null, t("player.lost"))];
}

/** Where a player has their hand, a watcher has the way to a seat. @param {Session} session */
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

/** Named, where several share the device. @param {Session} session @param {ButtonOptions} options */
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

/** @param {Session} session */
function waitingText({ table, waiter }) {
  const entry = table.waiting.find(({ id }) => id === waiter?.waiting);
  if (entry && entry.seat !== null) return t("asking.asked");
  const namesake = entry && seatCalled(table, entry.name);
  return namesake ? rich("asking.namesake", { name: nameWord(namesake.name) }) : t("waiting.next_game");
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
  if (!waiter) return [t(session.lostSeat ? "waiting.lost_seat" : "waiting.watching"), waitButton(session)];
  const seat = table.seats.findIndex((seat) => seat.is_free && !seat.resigned);
  if (seat < 0) return [waitingText(session), stopWaitingButton(session)];
  const take = () => session.act("POST", "/seats", { token: waiter.token, body: { seat } });
  const values = { name: nameWord(seatName(table, seat)), side: sideWord(table.seats[seat].side) };
  return [rich("waiting.seat_free", values), button(t("waiting.take"), take, { look: "primary", key: seat })];
}
