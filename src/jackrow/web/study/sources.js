// Fetches a game to review and its verdicts, from a table or from a record's text.

import { request } from "../core/api.js";
import { tokensFor } from "../core/keyring.js";
import { lastOf } from "../core/lists.js";
import { me, playerBehind, tokenOf } from "../core/players.js";

/** @import {OutlinedGame, ReviewState} from "../api-types.js" */
/**
 * @typedef {object} Source
 * @property {string} [code] The table's.
 * @property {string} [token] Whose review it is.
 * @property {() => Promise<OutlinedGame>} outline
 * @property {(game: OutlinedGame) => Promise<ReviewState>} verdicts It waits a moment for them.
 */

const PATIENT = { repeatable: true, timeout: 60_000 };

/** @param {string} code @param {string | null} number @returns {Source} */
export function tableSource(code, number) {
  const held = tokensFor(code).filter((token) => !token.startsWith("@") || playerBehind(token));
  const mine = tokenOf(me());
  const token = mine && held.includes(mine) ? mine : (lastOf(held) ?? mine);
  /** @param {string} method @param {string} part @param {string | number | null} game */
  const ask = (method, part, game) => {
    const query = game ? `?game=${encodeURIComponent(game)}` : "";
    return request(method, `/api/tables/${encodeURIComponent(code)}/review/${part}${query}`, { token, ...PATIENT });
  };
  return {
    code,
    token,
    outline: () => ask("GET", "outline", number),
    verdicts: ({ game }) => ask("POST", "verdicts", game),
  };
}

/** @param {Blob} file @returns {Source} */
export function fileSource(file) {
  const options = { token: tokenOf(me()), ...PATIENT };
  return {
    token: options.token,
    outline: () => request("POST", "/api/review/outline", { body: file, ...options }),
    verdicts: ({ record }) => request("POST", "/api/review/verdicts", { body: new Blob([record]), ...options }),
  };
}
