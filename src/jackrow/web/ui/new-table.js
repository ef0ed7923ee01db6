// Makes a table and goes to it.

import { goTo } from "../core/addresses.js";
import { request } from "../core/api.js";
import { noteFingerprint } from "../core/fingerprints.js";
import { keepTokens } from "../core/keyring.js";
import { ensurePlayer, me, noCookies, tokenOf } from "../core/players.js";
import { prefs } from "../core/prefs.js";
import { canSave } from "../core/storage.js";
import { attempt } from "./feedback.js";

/** @import {NewSeat, NewTable} from "../api-types.js" */

/** @param {number} players @param {string} ending */
export function openLobby(players, ending = "") {
  return attempt("new table", async () => {
    const { code } = await makeTable({ seats: Array(players).fill("human") });
    goTo(`/t/${code}${ending}`);
  });
}

/** Starts a game of one person and bots. @param {{seats: string[], sides?: number, opening?: object}} body */
export function playBots(body) {
  return attempt("new table", async () => {
    const { code, token } = await makeTable(body);
    const name = me() ? null : prefs.name || null;
    /** @type {NewSeat} */
    const seat = await request("POST", `/api/tables/${code}/seats`, { token, body: { name }, makes: true });
    keepTokens(code, [token, seat.token]);
    // A bot may move before the table's page is open, so the deal's fingerprint is noted here.
    await request("POST", `/api/tables/${code}/start`, { token, repeatable: true }).then(noteFingerprint, (error) => {
      if (error.reason !== "already_started") throw error;
    });
    goTo(`/t/${code}`);
  });
}

/** @param {object} body */
async function makeTable(body) {
  const player = tokenOf(await ensurePlayer());
  // They would come to their own table as a stranger.
  if (!player && !canSave()) throw noCookies();
  /** @type {NewTable} */
  const { code, host_token } = await request("POST", "/api/tables", { token: player, body, makes: true });
  const token = player ?? host_token;
  keepTokens(code, [token]);
  return { code, token };
}
