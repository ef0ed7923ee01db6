// The tokens that this browser holds, by table. They are what brings a player back to their seat.

import { keysAfter, load, save } from "./storage.js";

/** @typedef {{tokens: string[], visited: number, finished?: boolean}} Entry */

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
  save(`table.${code}`, tokens.length ? { tokens, visited: Date.now() } : null);
}

/** @param {string} code @param {boolean} finished */
export function noteVisit(code, finished) {
  const tokens = tokensFor(code);
  if (tokens.length) save(`table.${code}`, { tokens, visited: Date.now(), finished });
}

/** The tables last seen in play or in the lobby, the latest first. */
export function unfinishedTables() {
  return keysAfter("table.")
    .map((code) => ({ code, ...entry(code) }))
    .filter((table) => !table.finished)
    .sort((one, other) => other.visited - one.visited);
}
