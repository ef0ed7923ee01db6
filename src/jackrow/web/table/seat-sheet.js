// Offers what can be done with one person's seat, by that person, the host or the rest of the table.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { noteName, playerBehind } from "../core/players.js";
import { offerDevice } from "../players/links.js";
import { linkView } from "../sharing/link.js";
import { button, textForm } from "../ui/controls.js";
import { attempt, flash } from "../ui/feedback.js";
import { askFirst, closeSheet, openSheet } from "../ui/sheet.js";
import { nameWord, sideWord } from "../ui/words.js";
import { seatName, subject } from "./names.js";
import { isSlow } from "./pace.js";
import { isRealHosts } from "./seat-requests.js";
import { needsStandIn, offerStandIn } from "./stand-ins.js";

/** @import {SeatOffer} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Session} from "./session.js" */

/** Draws one line of a menu. @param {string} icon @param {Content} label @param {() => unknown} action */
export function row(icon, label, action) {
  return button(label, action, { look: "row", icon, key: icon });
}

/** @param {Session} session @param {number} seat */
export function hasSeatActions(session, seat) {
  return seatActions(session, seat).some(Boolean);
}

/** @param {Session} session @param {number} seat */
export function openSeat(session, seat) {
  const isUnchanged = sameOccupant(session, seat);
  openSheet(() => {
    if (!isUnchanged() || !hasSeatActions(session, seat)) return null;
    return { title: subject(session, seat), body: h("div.rows", null, seatActions(session, seat)) };
  });
}

/** @param {Session} session @param {number} seat */
export function ownSeatActions(session, seat) {
  const { phase, seats } = session.table;
  const playing = phase === "playing" && !seats[seat].resigned;
  const warning = t(phase === "lobby" ? "seat.leave_lobby_warning" : "seat.leave_warning");
  const leave = () => askFirst(t("seat.leave"), warning, () => session.leave(seat), sameOccupant(session, seat));
  return [
    about.has_server && row("phone", t("seat.move_device"), () => moveDevice(session, seat)),
    row("smile", t("player.change_name"), () => askName(session, seat)),
    playing &&
      (seats[seat].stand_in
        ? row("person", t("seat.take_back"), () => closeAndAct(session, "DELETE", seat, "/stand-in"))
        : row("bot", t("seat.break"), () => closeAndAct(session, "PUT", seat, "/stand-in"))),
    playing && row("flag", t("seat.resign"), () => askToResign(session, seat)),
    row("leave", t("seat.leave"), leave),
  ];
}

/**
 * Returns a check that the seat still has the same occupant. Seats change hands under an open sheet, and "Remove" must
 * not come to mean someone else.
 * @param {Session} session @param {number} seat
 */
function sameOccupant(session, seat) {
  const { occupant } = session.table.seats[seat];
  return () => session.table.seats[seat]?.occupant === occupant;
}

/**
 * Returns the path of a request about a seat. It names the occupant, which the server checks too.
 * @param {Session} session @param {number} seat @param {string} [path] The server checks the occupant too.
 */
export function seatPath({ table }, seat, path = "") {
  return `/seats/${seat}${path}?occupant=${table.seats[seat].occupant}`;
}

/** @param {Session} session @param {number} seat */
function askToResign(session, seat) {
  const outcome = () => session.hands.find((hand) => hand.seat === seat)?.resigning;
  const [told, game] = [outcome(), session.table.game];
  const resign = () => session.act("POST", "/resign", { seat });
  askFirst(t("seat.resign"), t(`resigning.${told}`), resign, () => outcome() === told && session.table.game === game);
}

/** @param {Session} session @param {number} number @returns {Content[]} */
function seatActions(session, number) {
  const { table, isRealHost } = session;
  const seat = table.seats[number];
  if (seat.kind === "open" || seat.bot) return [];
  if (session.seats.includes(number)) return [...swaps(session, number), ...ownSeatActions(session, number)];
  const warning = rich("seat.remove_warning", { name: nameWord(seatName(table, number)) });
  const vacate = () => session.act("DELETE", seatPath(session, number));
  const remove = () => askFirst(t("seat.remove"), warning, vacate, sameOccupant(session, number));
  const hasTime = isSlow(table) && table.phase === "playing" && !needsStandIn(session, number);
  const canStandIn = session.isMember && needsStandIn(session, number);
  const hasSay = isRealHost || (session.isHost && !isRealHosts(seat) && (seat.away || seat.is_free));
  return [
    ...(isRealHost ? swaps(session, number) : []),
    canStandIn && row("bot", t("seat.stand_in"), () => offerStandIn(session, number)),
    isRealHost && seat.is_guest && row("smile", t("seat.correct_name"), () => askName(session, number)),
    about.has_server &&
      hasSay &&
      (seat.away || seat.is_free) &&
      row("phone", t("seat.give_back"), () => offerSeat(session, number)),
    hasSay && seat.stand_in !== "left" && !hasTime && row("leave", t("seat.remove"), remove),
  ];
}

/**
 * Offers the ways onto another side: its first seat without a person, or else any person's, whom a guest has to ask.
 * @param {Session} session @param {number} number
 */
function swaps(session, number) {
  const { table } = session;
  if (table.phase !== "lobby") return [];
  return table.seats.map((other, to) => {
    if (other.side === table.seats[number].side) return null;
    const mates = table.seats.filter((seat) => seat.side === other.side);
    const free = mates.find((seat) => seat.kind === "open") ?? mates.find((seat) => seat.bot);
    if (free && other !== free) return null;
    const values = { side: sideWord(other.side), name: nameWord(seatName(table, to)) };
    if (!free && !session.isRealHost) {
      const ask = () => closeAndAct(session, "PUT", number, "/swap-request", { to });
      return row("swap", rich("swap.ask", values), ask);
    }
    const swap = () => closeAndAct(session, "POST", number, "/swap", { to });
    return row("swap", rich(free ? "seat.change_side" : "seat.swap_with", values), swap);
  });
}

/** @param {Session} session @param {string} method @param {number} seat @param {string} path @param {object} [body] */
function closeAndAct(session, method, seat, path, body) {
  closeSheet();
  const asHost = path === "/swap" && session.isRealHost;
  session.act(method, seatPath(session, seat, path), { seat: asHost ? undefined : seat, body });
}

/** @param {Session} session @param {number} seat */
function askName(session, seat) {
  const isUnchanged = sameOccupant(session, seat);
  const isOwn = session.seats.includes(seat);
  const input = {
    "aria-label": t(isOwn ? "lobby.your_name" : "player.name"),
    value: session.table.seats[seat].name,
    dir: "auto",
  };
  /** @param {string} name */
  const save = (name) =>
    attempt("name", async () => {
      await session.send("PUT", seatPath(session, seat, "/name"), { seat, body: { name }, repeatable: true });
      const player = isOwn && playerBehind(session.token(seat));
      if (player) noteName(player, name);
      closeSheet();
    });
  const sheet = {
    title: t(isOwn ? "player.change_name" : "seat.correct_name"),
    body: textForm("rename", input, t("player.save"), save),
  };
  openSheet(() => (isUnchanged() ? sheet : null));
}

/**
 * Shows a link for going on from another device. A player takes all their games along, and a guest only the seat.
 * @param {Session} session @param {number} seat
 */
function moveDevice(session, seat) {
  const token = session.token(seat);
  const player = playerBehind(token);
  if (!player || !token) return offerSeat(session, seat);
  const added = () => (session.seats.length > 1 ? session.letGo(token) : flash(t("player.device_added"), "news"));
  offerDevice(player, added, session.code);
}

/** @param {Session} session @param {number} seat */
function offerSeat(session, seat) {
  attempt("offer", async () => {
    /** @type {SeatOffer} */
    const offer = await session.send("POST", seatPath(session, seat, "/offer"), { seat, makes: true });
    const made = lastOf(session.table.notices)?.id ?? 0;
    const name = nameWord(seatName(session.table, seat));
    openSheet(() => {
      const { notices } = session.table;
      const moved = notices.filter(({ kind }) => ["seat_moved", "seat_lent", "seat_taken_over"].includes(kind));
      if (moved.some((notice) => notice.id > made && notice.seat === seat)) return null;
      const how = h("p", null, rich("seat.offer", { name, count: Math.round(offer.seconds / 60) }));
      return {
        title: t("seat.move_device"),
        body: [
          how,
          h(
            "div.invitation",
            null,
            linkView(offer, () => offerSeat(session, seat)),
          ),
        ],
      };
    });
  });
}
