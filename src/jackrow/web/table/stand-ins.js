// Lets a bot play for someone who is away, or who has walked off with the page open.

import { about } from "../core/about.js";
import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { button } from "../ui/controls.js";
import { closeSheet, openSheet } from "../ui/sheet.js";
import { nameWord } from "../ui/words.js";
import { isPlayedByPerson, seatName } from "./names.js";
import { isSlow } from "./pace.js";

/** @import {Session} from "./session.js" */

/** Whether the person to move has taken so long that the others may go on without them. @param {Session} session */
export function isTurnOverdue({ table, serverTime }) {
  const patience = isSlow(table) ? (table.settings.turn_seconds ?? about.abandoned_after) : about.idle_after;
  return table.turn_began !== null && serverTime - table.turn_began >= patience;
}

/** @param {Session} session @param {number} number */
export function needsStandIn(session, number) {
  const { phase, seats, turn } = session.table;
  if (phase !== "playing" || session.seats.includes(number) || !isPlayedByPerson(seats[number])) return false;
  return seats[number].away || (number === turn && isTurnOverdue(session));
}

/** @param {Session} session @param {number} number */
export function offerStandIn(session, number) {
  const { occupant } = session.table.seats[number];
  const name = nameWord(seatName(session.table, number));
  /** @param {boolean} once */
  const choice = (once) =>
    button(t(once ? "stand_in.once" : "stand_in.until_back"), () => {
      closeSheet();
      session.act("PUT", `/seats/${number}/stand-in?once=${once}&occupant=${occupant}`);
    });
  openSheet(() => {
    if (session.table.seats[number]?.occupant !== occupant || !needsStandIn(session, number)) return null;
    const body = [h("p", null, rich("stand_in.how", { name })), h("div.buttons", null, choice(true), choice(false))];
    return { title: t("seat.stand_in"), body };
  });
}
