// A table among a player's other games: friends to invite, what happened meanwhile, and where to go next.

import { Refusal } from "../core/api.js";
import { t } from "../core/i18n.js";
import { ask, playerBehind } from "../core/players.js";
import { redraw } from "../core/screen.js";
import { button } from "../ui/controls.js";
import { openSheet } from "../ui/sheet.js";
import { isSlow } from "./pace.js";
import { logView } from "./piles.js";

/** @import {MyGame, MyGames, Totals} from "../api-types.js" */
/** @import {Session} from "./session.js" */

/** Those whom the host has played. @type {{player: string, name: string}[]} */
export let friends = [];
/** Another game in which it is this player's turn. @type {MyGame | undefined} */
let next;

/** @param {Session} session */
export function watchOtherGames(session) {
  let hasAskedForFriends = false;
  /** All of this is a convenience, which the table does without if the request fails. */
  const quietly = (/** @type {Promise<unknown>} */ work) =>
    work.then(redraw, (error) => {
      if (!(error instanceof Refusal)) throw error;
    });
  const markSeen = () => {
    const { code, game, is_over } = session.table;
    if (!session.ready || !is_over || document.hidden) return;
    for (const token of session.seats.map((seat) => session.token(seat)).filter(playerBehind)) {
      quietly(ask("POST", "/seen", { token, body: { code, game } }));
    }
  };
  const findNext = () => {
    const token = session.token(session.seats[0]);
    if (playerBehind(token) && isSlow(session.table)) quietly(loadNext(session.code, token));
  };
  document.addEventListener("visibilitychange", () => {
    markSeen();
    // The next game may have been played meanwhile, in another tab or before Back.
    if (!document.hidden) findNext();
  });
  session.listeners.push((before) => {
    const { table, seats } = session;
    const token = session.token(seats[0]);
    if (before?.phase !== table.phase || before.game !== table.game) markSeen();
    if (!playerBehind(token)) return;
    if (table.phase === "lobby" && session.isRealHost && !hasAskedForFriends) {
      hasAskedForFriends = true;
      quietly(loadFriends(session.token()));
    }
    if (before?.ply !== table.ply || before.phase !== table.phase) findNext();
  });
}

/** After my move in a slow game. @param {Session} session */
export function nextGamePrompt({ table, seats }) {
  if (!next || !isSlow(table) || (!table.is_over && seats.includes(table.turn ?? -1))) return null;
  return {
    text: t("pace.next_waits"),
    actions: button(t("pace.next_game"), `/t/${next.code}`, { look: "primary", key: "next" }),
  };
}

/** When more has happened since my last turn than one line can say. @param {Session} session */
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

/** @param {string} [token] */
async function loadFriends(token) {
  /** @type {Totals} */
  const { totals } = await ask("GET", "/totals", { token, repeatable: false });
  friends = totals.flatMap(({ player, name }) => (player && name ? { player, name } : []));
}

/** @param {string} here @param {string} [token] */
async function loadNext(here, token) {
  /** @type {MyGames} */
  const { games } = await ask("GET", "/games?show=your_turn&limit=100", { token, repeatable: false });
  const others = games.filter((game) => game.code !== here && game.pace === "slow");
  next = others.sort(
    (one, other) => (one.seconds_left ?? Number.MAX_VALUE) - (other.seconds_left ?? Number.MAX_VALUE),
  )[0];
}
