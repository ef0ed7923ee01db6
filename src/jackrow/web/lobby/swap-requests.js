// Draws the requests to change places at a full table, with the buttons that answer them.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { seatName } from "../table/names.js";
import { seatPath } from "../table/seat-sheet.js";
import { button } from "../ui/controls.js";
import { nameWord } from "../ui/words.js";

/** @import {Session} from "../table/session.js" */

/** @param {Session} session */
export function swapRequests(session) {
  return session.table.seats.map(({ swap_to }, from) => swap_to !== null && requestView(session, from, swap_to));
}

/** @param {Session} session @param {number} from @param {number} to */
function requestView(session, from, to) {
  const { table, seats } = session;
  const isAsked = seats.includes(to);
  const mayAnswer = isAsked || session.isRealHost;
  if (!mayAnswer && !seats.includes(from)) return null;
  const end = () =>
    session.act("DELETE", seatPath(session, from, "/swap-request"), {
      seat: isAsked ? to : mayAnswer ? undefined : from,
      repeatable: true,
    });
  // Each may move only their own seat, and the host anyone's.
  const [mover, target] = isAsked ? [to, from] : [from, to];
  const grant = () =>
    session.act("POST", seatPath(session, mover, "/swap"), { seat: isAsked ? to : undefined, body: { to: target } });
  const names = { name: nameWord(seatName(table, from)), by: nameWord(seatName(table, to)) };
  const text = isAsked ? rich("swap.asks_you", names) : rich(mayAnswer ? "notice.swap_asked" : "swap.asked", names);
  const answers = mayAnswer
    ? [button(t("pace.decline"), end), button(t("swap.grant"), grant, { look: "primary" })]
    : button(t("swap.withdraw"), end);
  return h("div.aside", { key: table.seats[from].occupant }, h("p", null, text), h("div.buttons", null, answers));
}
