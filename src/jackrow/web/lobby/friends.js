// Loads the people whom the host has played, and so can invite.

import { unlessRefused } from "../core/api.js";
import { ask, playerBehind } from "../core/players.js";

/** @import {Totals} from "../api-types.js" */
/** @import {Session} from "../table/session.js" */

/** @type {{player: string, name: string}[]} */
export let friends = [];

/** @param {Session} session */
export function watchFriends(session) {
  let hasAsked = false;
  session.listen(() => {
    const isPlayer = playerBehind(session.token(session.seats[0]));
    if (hasAsked || !isPlayer || session.table.phase !== "lobby" || !session.isRealHost) return;
    hasAsked = true;
    unlessRefused(loadFriends(session.token()));
  });
}

/** @param {string} [token] */
async function loadFriends(token) {
  /** @type {Totals} */
  const { totals } = await ask("GET", "/totals", { token, repeatable: false });
  friends = totals.flatMap(({ player, name }) => (player && name ? { player, name } : []));
}
