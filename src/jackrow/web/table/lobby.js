// Before the game: joining, choosing sides, and the invitation.

import { focus, h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { icon } from "../ui/art.js";
import { awakeNote } from "../ui/awake.js";
import { button, iconButton, textForm } from "../ui/controls.js";
import { attempt, feedback, toast } from "../ui/feedback.js";
import { homeLink, topBar } from "../ui/frame.js";
import { openHouseRules, rulesSummary } from "./house-rules.js";
import { invitationView } from "./invitation.js";
import { occupantSelect, resizeSelect, startControls } from "./lobby-host.js";
import { openMenu, takeOverAsHost } from "./menu.js";
import { connectionTrouble } from "./prompt.js";
import { seatRow, sidesView } from "./sides.js";

/** @import {Session} from "./session.js" */

/** Whether the name field stays for more people on this device. */
let sharingDevice = location.hash === "#together";

/** @param {Session} session */
export function lobbyView(session) {
  const { table, isHost, isTv } = session;
  const rules = button(t("house.title"), () => openHouseRules(session), { icon: "settings" });
  return [
    topBar(
      homeLink(),
      iconButton("menu", t("menu"), () => openMenu(session)),
    ),
    h(
      "main.lobby",
      { "data-tv": isTv, "data-host": isHost, "data-sides": table.sides },
      h("div.lobby-head", null, h("h1", { tabindex: -1, "data-refocus": true }, heading(session)), joinForm(session)),
      h("section.panel.lobby-invite", { "aria-label": t("invite.title") }, invitationView(session)),
      h(
        "section.lobby-seats",
        { "aria-label": t("menu.players") },
        isHost && h("div.buttons", null, resizeSelect(session), rules),
        sidesView(session, (seat) => lobbySeat(session, seat)),
        h("div.lobby-rules", null, rulesSummary(table.settings), addPlayerButton(session)),
        (isTv || (session.seats.length > 0 && matchMedia("(pointer: coarse)").matches)) && awakeNote(isTv),
      ),
      !isTv &&
        h(
          "div.lobby-start",
          { "data-ready": isHost ? !hasRoom(session) : session.isMember && table.host_away },
          isHost ? startControls(session) : waiting(session),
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
  if (!hasRoom(session)) return t(session.isMember || session.isTv ? "lobby.ready" : "lobby.full");
  if (session.isTv) return t("lobby.tv");
  if (!session.seats.length) return t("lobby.join");
  return t(sharingDevice ? "lobby.who_else" : "lobby.seated");
}

/** @param {Session} session */
function joinForm(session) {
  const isFirst = !session.seats.length;
  if (session.isTv || !hasRoom(session) || !(isFirst || sharingDevice)) return null;
  const label = t(isFirst ? "lobby.your_name" : "lobby.their_name");
  const input = { "aria-label": label, placeholder: label, value: isFirst ? prefs.name : null, dir: "auto" };
  const form = textForm("join", input, t("lobby.sit"), (name, box) =>
    attempt("join", async () => {
      const { token } = await session.send("POST", "/seats", { body: { name } });
      if (isFirst) setPrefs({ name });
      box.value = "";
      await session.adopt(token);
    }),
  );
  return [session.lostSeat && h("p.note", null, t("lobby.lost_seat")), form];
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
  const canMove = session.seats.length === 1 && seats[mine].side !== seat.side;
  const sitHere = canMove && button(t("lobby.sit_here"), move, { look: "quiet" });
  if (seat.bot && !session.isHost) return seatRow(session, number, sitHere);
  return h(
    "li.seat",
    { "data-open": !seat.bot },
    icon(seat.bot ? "bot" : "person"),
    session.isHost ? occupantSelect(session, number) : h("span.name", null, t("seat.open")),
    sitHere,
  );
}

/** @param {Session} session */
function waiting(session) {
  if (!session.isMember) return !hasRoom(session) && h("p", null, t("lobby.watch"));
  if (!session.table.host_away) return h("p", null, t("lobby.waiting"));
  const takeOver = button(t("host.take_over"), () => takeOverAsHost(session), { look: "primary" });
  return [h("p", null, t("host.away")), takeOver];
}
