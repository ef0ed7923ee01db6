// Keeps the reader of a review connected to its table, so that they count as present and hear of the next deal.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { watchForAlerts } from "../table/alerts.js";
import { watchDeal } from "../table/deal.js";
import { Session } from "../table/session.js";
import { button } from "../ui/controls.js";

/** @type {Session | null} */
let session = null;

/** @param {string} code */
export function stayAtTable(code) {
  session = new Session(code.toUpperCase(), false);
  watchForAlerts(session);
  watchDeal(session);
  session.connect();
}

/** Draws the link back to the table, with any news from it. It takes the logo's place in the top bar. */
export function wayBack() {
  if (!session?.ready || session.closed) return undefined;
  const news = newsOf(session);
  return h(
    "nav.way-back",
    { "data-news": Boolean(news), "aria-label": t("table.name", { code: session.code }) },
    button(t("evening.back"), `/t/${session.code}`, { icon: "back", look: news ? "primary" : "quiet" }),
    h("p", { role: "status" }, news),
  );
}

/** @param {Session} session */
function newsOf({ table, seats }) {
  if (table.phase === "lobby") return t("evening.in_lobby");
  if (table.phase === "playing") {
    return t(seats.includes(table.turn ?? 0) ? "evening.dealt_your_turn" : "evening.dealt");
  }
  return table.seats.some((seat, number) => seat.ready && !seats.includes(number)) && t("evening.others_ready");
}
