// Offers notifications at a table that is played over days.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { playerBehind } from "../core/players.js";
import { acceptButton, isWorthOffering, noteDeclined } from "../players/push.js";
import { iconButton } from "../ui/controls.js";
import { isSlow } from "./pace.js";

/** @import {Session} from "./session.js" */

/** Offers notifications in a slow game's lobby. @param {Session} session */
export function pushOffer(session) {
  const player = offeredTo(session);
  return player && h("div.buttons", null, acceptButton(player, t("push.switch"), "bell"));
}

/** Offers notifications while a slow game waits for somebody else. @param {Session} session */
export function pushPrompt(session) {
  const { table, seats } = session;
  const player = offeredTo(session);
  if (!player || table.is_over || table.undo_allowed || seats.includes(table.turn ?? -1)) return null;
  const decline = iconButton("close", t("push.no_thanks"), () => noteDeclined(player));
  return { text: t("push.question"), actions: [acceptButton(player, t("push.yes")), decline] };
}

/** @param {Session} session */
function offeredTo(session) {
  const player = playerBehind(session.token(session.seats[0]));
  return player && isSlow(session.table) && !session.isTv && isWorthOffering(player) ? player : null;
}
