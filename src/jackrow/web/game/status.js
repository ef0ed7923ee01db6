// Draws the game's top line: whose turn it is, and how near each side is to winning.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { clockView } from "../table/clock.js";
import { openMenu } from "../table/menu.js";
import { resultText, turnText } from "../table/names.js";
import { isSlow } from "../table/pace.js";
import { progress } from "../table/sides.js";
import { chip } from "../ui/art.js";
import { iconButton } from "../ui/controls.js";

/** @param {import("../table/session.js").Session} session */
export function statusView(session) {
  const { table } = session;
  const side = table.is_over ? table.winner : table.seats[table.turn ?? 0].side;
  const text = table.is_over ? resultText(session) : turnText(session);
  const isMine = !table.is_over && session.seats.includes(table.turn ?? 0);
  return [
    h(
      "div.status",
      {
        "data-mine": isMine && session.connected,
        "data-side": side,
        "data-deadline": isSlow(table) && Boolean(table.clock),
      },
      side !== null && chip(side),
      h(
        "div.status-words",
        null,
        h("h1", null, session.connected ? text : t("link.reconnecting")),
        !table.is_over && h("p.goal", null, t("goal", { count: table.sequences_to_win })),
      ),
      clockView(session),
      h("div.status-score", null, ...table.wins.map((_, number) => progress(table, number))),
    ),
    h(
      "div.menu-button",
      null,
      iconButton("menu", t("menu"), () => openMenu(session)),
    ),
  ];
}
