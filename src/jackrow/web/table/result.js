// The end of a game: a moment over the board, then what to do next where the hand was.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { art, chip } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { sideName } from "../ui/words.js";
import { openDeal, recordLink } from "./deal.js";
import { resultText } from "./names.js";

/** @import {Session} from "./session.js" */

const FALLING_CHIPS = 26;

/** @param {Session} session */
export function resultView(session) {
  const { table, code } = session;
  const rematch = () => session.act("POST", "/rematch", { body: { game: table.game }, repeatable: true });
  const score = table.wins.map((wins, side) =>
    h("span", null, chip(side), h("span.unseen", null, `${sideName(side)} `), wins),
  );
  return h(
    "div.result",
    null,
    h("p.ending", null, t(`ending.${table.ending}`, { count: table.sequences_to_win })),
    h(
      "p.evening",
      null,
      h("span.evening-title", null, t("score.title")),
      score,
      table.draws > 0 && h("span.evening-title", null, t("score.draws", { count: table.draws })),
    ),
    !session.isTv && [
      h(
        "div.buttons",
        null,
        session.isMember && button(t("result.rematch"), rematch, { look: "primary", icon: "again" }),
        button(t("result.review"), `/review?table=${code}&game=${table.game}`, { icon: "graph" }),
      ),
      h(
        "div.result-extras",
        null,
        recordLink(session, "quiet"),
        table.seed && button(t("deal.title"), () => openDeal(session), { icon: "seal", look: "quiet" }),
      ),
    ],
  );
}

/** @param {Session} session */
export function celebration(session) {
  const { is_over, winner, game, seats } = session.table;
  if (!is_over) return null;
  const lost = session.seats.length > 0 && session.seats.every((seat) => seats[seat].side !== winner);
  // Multiples of irrational numbers scatter evenly, and are the same at every redraw.
  /** @param {unknown} _ @param {number} index */
  const falling = (_, index) =>
    h("span.falling", { vars: { x: (index * 0.618) % 1, y: (index * 0.414) % 1 } }, chip(winner ?? 0));
  return h(
    "div.celebration",
    { key: game, "aria-hidden": true },
    winner !== null && !lost && Array.from({ length: FALLING_CHIPS }, falling),
    h("p.banner", null, winner === null ? art("rosette", "chip") : chip(winner), h("span", null, resultText(session))),
  );
}
