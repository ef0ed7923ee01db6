// Helps a player who has several games: it marks results as seen, lists missed moves, and leads to the next game.

import { unlessRefused } from "../core/api.js";
import { t } from "../core/i18n.js";
import { ask, playerBehind } from "../core/players.js";
import { logView } from "../table/log.js";
import { isSlow } from "../table/pace.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/sheet.js";

/** @import {MyGame, MyGames} from "../api-types.js" */
/** @import {Session} from "../table/session.js" */

/** Another game in which it is this player's turn. @type {MyGame | undefined} */
let next;

/** @param {Session} session */
export function watchOtherGames(session) {
  const markSeen = () => {
    const { code, game, is_over } = session.table;
    if (!session.ready || !is_over || document.hidden) return;
    for (const token of session.seats.map((seat) => session.token(seat)).filter(playerBehind)) {
      unlessRefused(ask("POST", "/seen", { token, body: { code, game } }));
    }
  };
  const findNext = () => {
    const token = session.token(session.seats[0]);
    if (playerBehind(token) && isSlow(session.table)) unlessRefused(loadNext(session.code, token));
  };
  document.addEventListener("visibilitychange", () => {
    markSeen();
    // The next game may have been played meanwhile, in another tab or before Back.
    if (!document.hidden) findNext();
  });
  session.listen((before) => {
    const { table } = session;
    if (before?.phase !== table.phase || before.game !== table.game) markSeen();
    if (before?.ply !== table.ply || before.phase !== table.phase) findNext();
  });
}

/** Offers another slow game that waits for this player, unless it is their turn here. @param {Session} session */
export function nextGamePrompt({ table, seats }) {
  if (!next || !isSlow(table) || (!table.is_over && seats.includes(table.turn ?? -1))) return null;
  return {
    text: t("pace.next_waits"),
    actions: button(t("pace.next_game"), `/t/${next.code}`, { look: "primary", key: "next" }),
  };
}

/**
 * Offers a list of the moves since this player's last one, in a slow game with more than one to tell.
 * @param {Session} session
 */
export function meanwhileButton(session) {
  const { table, seats } = session;
  if (!isSlow(table) || seats.length !== 1 || table.turn !== seats[0]) return null;
  const plies = table.history.slice(
    table.history.map((ply) => ply.seat === seats[0] && ply.by === "player").lastIndexOf(true) + 1,
  );
  const body = logView(session, plies.length);
  const open = () => openSheet(() => ({ title: t("pace.meanwhile"), body }));
  return plies.length > 1 && button(t("pace.moves_since", { count: plies.length }), open, { key: "meanwhile" });
}

/**
 * Finds the other slow game in which this player's turn runs out first.
 * @param {string} here @param {string} [token]
 */
async function loadNext(here, token) {
  /** @type {MyGames} */
  const { games } = await ask("GET", "/games?show=your_turn&limit=100", { token, repeatable: false });
  const others = games.filter((game) => game.code !== here && game.pace === "slow");
  next = others.sort(
    (one, other) => (one.seconds_left ?? Number.MAX_VALUE) - (other.seconds_left ?? Number.MAX_VALUE),
  )[0];
}
