// Draws the table's menu, which holds everything that isn't needed for the next move.

import { about } from "../core/about.js";
import { goTo } from "../core/addresses.js";
import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { keepTokens } from "../core/keyring.js";
import { awakeNote } from "../ui/awake.js";
import { button } from "../ui/controls.js";
import { recordButton } from "../ui/record-button.js";
import { openSettings } from "../ui/settings.js";
import { askFirst, openSheet } from "../ui/sheet.js";
import { canSwitchClock, pauseClock } from "./clock.js";
import { openDeal } from "./deal.js";
import { openHouseRules } from "./house-rules.js";
import { logView } from "./log.js";
import { openReactions } from "./reactions.js";
import { isRealHosts } from "./seat-requests.js";
import { ownSeatActions, row } from "./seat-sheet.js";
import { sidesView } from "./sides.js";
import { tableLinkView } from "./table-link.js";
import { reclaimButtons, waitingList } from "./waiting.js";

/** @import {Session} from "./session.js" */

const KEYS = ["arrows", "next", "enter", "digits", "type", "escape"];

/** @param {Session} session */
export function openMenu(session) {
  openSheet(() => {
    const inGame = session.table.phase !== "lobby";
    const body = [
      inGame && [sidesView(session), waitingList(session)],
      h(
        "div.rows",
        null,
        reclaimButtons(session, { look: "row", icon: "person" }),
        inGame && gameItems(session),
        row("settings", t("settings"), openSettings),
        button(t("rules.title"), "/rules", { look: "row", icon: "book", target: about.has_server && "_blank" }),
        !session.isTv && row("keys", t("keys.title"), openKeys),
        button(t("menu.home"), "/", { look: "row", icon: "back" }),
      ),
      h("div.rows", null, session.seats.length === 1 && ownSeatActions(session, session.seats[0]), hostItems(session)),
      inGame && awakeNote(session.isTv),
    ];
    return session.closed ? null : { title: t("table.name", { code: session.code }), body };
  });
}

/** @param {Session} session */
function gameItems(session) {
  const { table, seats } = session;
  const showLog = () => openSheet(() => ({ title: t("log.title"), body: logView(session, 30) }));
  const invite = () => openSheet(() => ({ title: t("menu.share"), body: tableLinkView(session) }));
  return [
    table.history.length > 0 && row("undo", t("log.title"), showLog),
    table.is_over && recordButton(table, "row"),
    table.is_over && seats.length === 1 && row("smile", t("reaction.title"), () => openReactions(session, seats[0])),
    about.has_server && row("tv", t("menu.share"), invite),
    row("file", t("house.title"), () => openHouseRules(session)),
    table.seed_hash && row("seal", t("deal.title"), () => openDeal(session)),
  ];
}

/** @param {Session} session */
function hostItems(session) {
  const { clock, is_over, host_away, can_call_off } = session.table;
  const clockRow =
    clock &&
    canSwitchClock(session) &&
    row(clock.paused ? "play" : "pause", t(clock.paused ? "clock.resume" : "clock.pause"), () =>
      pauseClock(session, !clock.paused),
    );
  if (!session.isHost) {
    return [clockRow, host_away && session.isMember && row("person", t("host.take_over"), () => session.takeOver())];
  }
  const remove = async () => {
    if (!(await session.act("DELETE", ""))) return;
    keepTokens(session.code, []);
    goTo("/");
  };
  const toLobby = () => session.act("POST", "/lobby");
  const callOff = () =>
    askFirst(t("host.to_lobby"), t("host.call_off_warning"), toLobby, () => session.table.can_call_off);
  return [
    clockRow,
    (is_over || can_call_off) && row("people", t("host.to_lobby"), is_over ? toLobby : callOff),
    session.isRealHost &&
      row("close", t("host.delete"), () => askFirst(t("host.delete"), deleteWarning(session), remove)),
  ];
}

/** @param {Session} session */
function deleteWarning({ table, hands }) {
  const loses = hands.some((hand) => isRealHosts(table.seats[hand.seat]) && hand.resigning === "ends_game");
  const endsGame = table.phase === "playing" && !table.undo_allowed;
  return [t("host.delete_warning"), endsGame && ` ${t(loses ? "host.delete_loses" : "host.delete_ends")}`];
}

function openKeys() {
  /** @param {string} name */
  const entry = (name) => [h("dt", null, h("kbd", null, t(`key.${name}`))), h("dd", null, t(`keys.${name}`))];
  openSheet(() => ({ title: t("keys.title"), body: h("dl.keys", null, KEYS.map(entry)) }));
}
