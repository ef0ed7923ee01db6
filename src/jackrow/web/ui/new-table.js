// Makes a table and goes to it.

import { request } from "../core/api.js";
import { keepTokens } from "../core/keyring.js";
import { prefs } from "../core/prefs.js";
import { attempt } from "./feedback.js";

/** @import {NewSeat, NewTable} from "../api-types.js" */

/** @param {number} players @param {string} fragment */
export function openLobby(players, fragment = "") {
  return attempt("new table", async () => {
    /** @type {NewTable} */
    const table = await request("POST", "/api/tables", { body: { seats: Array(players).fill("human") } });
    keepTokens(table.code, [table.host_token]);
    location.assign(`/t/${table.code}${fragment}`);
  });
}

/** Starts a game of one person and bots. @param {{seats: string[], sides?: number, opening?: object}} body */
export function playBots(body) {
  return attempt("new table", async () => {
    /** @type {NewTable} */
    const { code, host_token: token } = await request("POST", "/api/tables", { body });
    /** @type {NewSeat} */
    const seat = await request("POST", `/api/tables/${code}/seats`, { token, body: { name: prefs.name || null } });
    keepTokens(code, [token, seat.token]);
    await request("POST", `/api/tables/${code}/start`, { token });
    location.assign(`/t/${code}`);
  });
}
