// Draws the end of a game: a celebration over the board, and the score and next steps in the hand's place.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { openDeal } from "../table/deal.js";
import { resultText, seatName } from "../table/names.js";
import { requestText } from "../table/seat-requests.js";
import { stopWaitingButton, waitButton, waitingLine } from "../table/waiting.js";
import { art, chip } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { recordButton } from "../ui/record-button.js";
import { nameList, sideName } from "../ui/words.js";

/** @import {Session} from "../table/session.js" */

const FALLING_CHIPS = 26;

/** @param {Session} session */
export function resultView(session) {
  const { table, code } = session;
  const hasCompany = !table.undo_allowed || table.waiting.length > 0;
  const request = requestText(session);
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
    readyLine(session),
    waitingLine(session),
    request && h("p", { role: "status" }, request),
    session.isTv && h("strong.tv-code", null, t("table.name", { code })),
    !session.isTv && [
      h(
        "div.buttons",
        null,
        nextGameButton(session),
        button(t("result.review"), `/review?table=${code}&game=${table.game}`, { icon: "graph" }),
      ),
      session.isHost &&
        hasCompany &&
        button(t("host.to_lobby"), () => session.act("POST", "/lobby"), { icon: "people", look: "quiet" }),
      h(
        "div.result-extras",
        null,
        recordButton(table, "quiet"),
        table.seed && button(t("deal.title"), () => openDeal(session), { icon: "seal", look: "quiet" }),
      ),
    ],
  );
}

/**
 * Draws the button for the next game. The host's deals at once. A guest's says that they are ready, and the deal comes
 * once everyone is.
 * @param {Session} session
 */
function nextGameButton(session) {
  const { table, seats, isHost } = session;
  if (!session.isMember) return session.waiter ? stopWaitingButton(session) : waitButton(session);
  const isReady = !isHost && seats.every((seat) => table.seats[seat].ready);
  const body = { game: table.game, when_ready: !isHost };
  const rematch = async () => {
    for (const seat of isHost ? [undefined] : seats)
      await session.act("POST", "/rematch", { seat, body, repeatable: true });
  };
  return button(t(isReady ? "result.ready" : "result.rematch"), rematch, {
    look: isReady ? undefined : "primary",
    icon: "again",
  });
}

/** @param {Session} session */
function readyLine({ table }) {
  const names = table.seats.flatMap((seat, number) => (seat.ready ? seatName(table, number) : []));
  return h(
    "p.waiting",
    { role: "status" },
    names.length > 0 && rich("result.who_is_ready", { names: nameList(names) }),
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
