// Stores this browser's tokens for each table: `@ID` for one of its players, or a guest's key.

import { keysAfter, load, save } from "./storage.js";

/** @typedef {{tokens: string[], visited: number, finished?: boolean, adoptedBy?: string}} Entry */

/** @param {string} code @returns {Entry} */
function entry(code) {
  return load(`table.${code}`, { tokens: [], visited: 0 });
}

/** @param {string} code */
export function tokensFor(code) {
  return entry(code).tokens;
}

/** @param {string} code @param {string[]} tokens */
export function keepTokens(code, tokens) {
  save(`table.${code}`, tokens.length ? { tokens: [...new Set(tokens)], visited: Date.now() } : null);
}

/** @param {string} code @param {boolean} finished */
export function noteVisit(code, finished) {
  const tokens = tokensFor(code);
  if (tokens.length) save(`table.${code}`, { ...entry(code), visited: Date.now(), finished });
}

/**
 * Lists the tables with guest tokens that none of these players has been offered, the latest first.
 * @param {{id: string}[]} players
 */
export function tablesToAdopt(players) {
  return keysAfter("table.")
    .map((code) => ({ code, ...entry(code), tokens: tokensFor(code).filter((token) => /^[^@]/.test(token)) }))
    .filter(({ tokens, adoptedBy }) => tokens.length && !players.some(({ id }) => id === adoptedBy))
    .sort((one, other) => other.visited - one.visited);
}

/** @param {string} code @param {string} player */
export function markAdopted(code, player) {
  save(`table.${code}`, { ...entry(code), adoptedBy: player });
}

/** Removes a token from every table. @param {string} token */
export function dropToken(token) {
  for (const code of keysAfter("table.").filter((code) => tokensFor(code).includes(token))) {
    keepTokens(
      code,
      tokensFor(code).filter((held) => held !== token),
    );
  }
}
