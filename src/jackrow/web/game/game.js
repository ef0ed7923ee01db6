// Draws the game screen. Its parts are the same everywhere, and styles/game-layout.css lays them out for each screen.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { runClock } from "../table/clock.js";
import { rulesSummary } from "../table/house-rules.js";
import { logView } from "../table/log.js";
import { sidesView } from "../table/sides.js";
import { waitingLine, watcherView } from "../table/waiting.js";
import { boardView } from "../ui/board.js";
import { homeLink } from "../ui/frame.js";
import { handView } from "./hand.js";
import { listenForKeys } from "./keys.js";
import { markedBoard } from "./marks.js";
import { watchForWins } from "./next-level.js";
import { watchOtherGames } from "./other-games.js";
import { pilesView } from "./piles.js";
import { promptView } from "./prompt.js";
import { celebration, resultView } from "./result.js";
import { statusView } from "./status.js";
import { watchForTips } from "./tips.js";
import { toolsView, typedMove } from "./tools.js";
import { Turn } from "./turn.js";

export const styles = ["game-layout", "game", "hand", "result"];

/** @param {import("../table/session.js").Session} session */
export function open(session) {
  const turn = new Turn(session);
  watchForTips(turn);
  watchOtherGames(session);
  watchForWins(session);
  runClock(session);
  listenForKeys(turn);
  return {
    view: () => gameView(turn),
    invitesSecondTap: (/** @type {Element} */ pressed) =>
      pressed.matches(".space") && turn.step.name === "staged" && turn.step.ways.length === 1,
  };
}

/** @param {Turn} turn */
function gameView(turn) {
  const { session } = turn;
  const { table } = session;
  const props = {
    "data-tv": session.isTv,
    "data-watching": !session.hands.length,
    "data-phase": table.phase,
    "data-ply": table.ply,
    "data-my-turn": turn.canMove && !turn.isBusy,
    "data-step": turn.step.name,
    "data-connected": session.connected,
  };
  return h(
    "main.game",
    props,
    h("div.brand", null, homeLink()),
    statusView(session),
    h("div.board-area", null, boardView(markedBoard(turn)), celebration(session)),
    promptView(turn),
    table.is_over ? resultView(session) : playView(turn),
    h(
      "section.rail-sides",
      { "aria-label": t("menu.players") },
      sidesView(session),
      !table.is_over && waitingLine(session),
    ),
    pilesView(session),
    h("section.rail-log", { "aria-label": t("log.title") }, logView(session, 8)),
  );
}

/** @param {Turn} turn */
function playView(turn) {
  const { session } = turn;
  if (session.hands.length) return [handView(turn), toolsView(turn), typedMove(turn)];
  return session.isTv ? tvNotes(session) : watcherView(session);
}

/**
 * Shows the table's code and house rules on a TV, for those who come late.
 * @param {import("../table/session.js").Session} session
 */
function tvNotes({ code, table }) {
  return h("div.tv-notes", null, h("strong.tv-code", null, t("table.name", { code })), rulesSummary(table));
}
