// Draws the lobby, where people join, choose sides and invite others before the game.

import { about } from "../core/about.js";
import { goTo, here } from "../core/addresses.js";
import { focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { me, tokenOf } from "../core/players.js";
import { redraw } from "../core/screen.js";
import { openHouseRules, rulesSummary } from "../table/house-rules.js";
import { nameForm } from "../table/joining.js";
import { openMenu } from "../table/menu.js";
import { missedView } from "../table/missed.js";
import { connectionTrouble } from "../table/news.js";
import { isSlow, paceSwitch, slowNote } from "../table/pace.js";
import { pushOffer } from "../table/push-offer.js";
import { requestText } from "../table/seat-requests.js";
import { seatRow, sidesView } from "../table/sides.js";
import { tableLinkView } from "../table/table-link.js";
import { newcomers, reclaimButtons, stopWaitingButton, waitingList } from "../table/waiting.js";
import { icon } from "../ui/art.js";
import { awakeNote } from "../ui/awake.js";
import { button, iconButton } from "../ui/controls.js";
import { feedback, toast } from "../ui/feedback.js";
import { homeLink, topBar } from "../ui/frame.js";
import { nameWord } from "../ui/words.js";
import { watchFriends } from "./friends.js";
import { growButton, occupantSelect, resizeSelect, startControls } from "./host.js";
import { swapRequests } from "./swap-requests.js";

/** @import {Session} from "../table/session.js" */

/** Whether the name field stays for more people on this device. */
let sharingDevice = here().hash === "#together" || !about.has_server;

/**
 * The lobby's styles are loaded by pages/table.js, since the invitation in a game's menu shares them.
 * @type {string[]}
 */
export const styles = [];

/** @param {Session} session */
export function open(session) {
  watchFriends(session);
  return { view: () => lobbyView(session) };
}

/** @param {Session} session */
function lobbyView(session) {
  const { table, isHost, isTv } = session;
  const rules = button(
    t("house.title"),
    () => openHouseRules(session),
    isHost ? { icon: "settings" } : { icon: "book", look: "quiet" },
  );
  return [
    topBar(
      homeLink(),
      iconButton("menu", t("menu"), () => openMenu(session)),
    ),
    h(
      "main.lobby",
      { "data-tv": isTv, "data-alone": !about.has_server, "data-host": isHost, "data-sides": table.sides },
      h(
        "div.lobby-head",
        null,
        h("h1", { tabindex: -1, "data-refocus": true }, heading(session)),
        missedView(session),
        swapRequests(session),
        joinForm(session),
        moreSeats(session),
      ),
      about.has_server && h("section.panel.lobby-invite", { "aria-label": t("invite.title") }, tableLinkView(session)),
      h(
        "section.lobby-seats",
        { "aria-label": t("menu.players") },
        isHost && h("div.buttons", null, resizeSelect(session), rules),
        session.isRealHost && !sharingDevice && paceSwitch(session),
        sidesView(session, (seat) => lobbySeat(session, seat)),
        waitingList(session),
        h("div.lobby-rules", null, rulesSummary(table), !isHost && !isTv && rules, addPlayerButton(session)),
        isSlow(table)
          ? [
              hasRoom(session) && h("p.note", null, t("pace.starts_itself")),
              slowNote(table.settings),
              pushOffer(session),
            ]
          : (isTv || (session.seats.length > 0 && matchMedia("(pointer: coarse)").matches)) && awakeNote(isTv),
      ),
      !isTv &&
        h(
          "div.lobby-start",
          { "data-ready": isHost ? !hasRoom(session) : session.isMember && table.host_away },
          isHost ? startControls(session) : beforeStart(session),
        ),
      toast(connectionTrouble(session) ?? feedback()),
    ),
  ];
}

/** @param {Session} session */
function hasRoom({ table }) {
  return table.seats.some((seat) => seat.kind === "open");
}

/** @param {Session} session */
function heading(session) {
  if (session.waiter) return t("waiting.for_seat");
  if (session.isMember && newcomers(session.table).length) return t("waiting.someone");
  if (!hasRoom(session)) return t(session.isMember || session.isTv ? "lobby.ready" : "lobby.full");
  if (session.isTv) return t("lobby.tv");
  if (!session.seats.length) return t("lobby.join");
  return t(sharingDevice ? "lobby.who_else" : "lobby.seated");
}

/** @param {Session} session */
function joinForm(session) {
  if (session.isTv) return null;
  const request = requestText(session);
  const told = request && h("p", { role: "status" }, request);
  if (session.waiter) return [told, h("div.buttons", null, stopWaitingButton(session))];
  const isFirst = !session.seats.length;
  const lost = [
    told || (session.lostSeat && h("p.note", null, t("lobby.lost_seat"))),
    session.reclaimable.length > 0 && h("div.buttons", null, reclaimButtons(session, { icon: "person" })),
  ];
  if (hasRoom(session)) return (isFirst || sharingDevice) && [lost, nameForm(session, "/seats")];
  return !session.isMember && [lost, h("p.note", null, t("lobby.watch")), nameForm(session, "/waiting")];
}

/** Offers the host of a full table a button that seats one more. @param {Session} session */
function moreSeats(session) {
  if (!session.isHost || hasRoom(session)) return null;
  const [next] = newcomers(session.table);
  const grow = next
    ? growButton(session, t("waiting.make_room", { name: nameWord(next.name) }))
    : sharingDevice && growButton(session, t("lobby.add_another"), () => focus(".join input"));
  return grow && h("div.buttons", null, grow);
}

/** @param {Session} session */
function addPlayerButton(session) {
  const share = () => {
    sharingDevice = true;
    redraw();
    focus(".join input");
  };
  const offered = session.seats.length > 0 && hasRoom(session) && !sharingDevice;
  return offered && button(t("lobby.add_here"), share, { icon: "plus", look: "quiet" });
}

/** @param {Session} session @param {number} number */
function lobbySeat(session, number) {
  const { seats } = session.table;
  const seat = seats[number];
  if (seat.kind === "human") return seatRow(session, number);
  const [mine] = session.seats;
  const move = () => session.act("POST", `/seats/${mine}/swap`, { seat: mine, body: { to: number } });
  const canMove = session.seats.length === 1 && seats[mine].side !== seat.side && !seat.invited;
  const sitHere = canMove && button(t("lobby.sit_here"), move, { look: "quiet" });
  if (seat.bot && !session.isHost) return seatRow(session, number, sitHere);
  const isForMe = !session.isMember && seat.invited !== null && seat.invited === me()?.name;
  const decline = async () =>
    (await session.act("DELETE", `/seats/${number}/friend`, { token: tokenOf(me()) })) && goTo("/");
  return h(
    "li.seat",
    { "data-open": !seat.bot },
    icon(seat.bot ? "bot" : "person"),
    session.isHost
      ? occupantSelect(session, number)
      : h("span.name", null, seat.invited ? t("pace.kept_for", { name: seat.invited }) : t("seat.open")),
    sitHere,
    isForMe && button(t("pace.decline"), decline, { look: "quiet" }),
  );
}

/** @param {Session} session */
function beforeStart(session) {
  if (!session.isMember || (isSlow(session.table) && hasRoom(session))) return null;
  if (!session.table.host_away) return h("p", null, t("lobby.waiting"));
  const takeOver = button(t("host.take_over"), () => session.takeOver(), { look: "primary" });
  return [h("p", null, t("host.away")), takeOver];
}
