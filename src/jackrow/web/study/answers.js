// Tells the server how a question went. It counts days as the player's own calendar does.

import { ask } from "../core/players.js";
import { attempt } from "../ui/feedback.js";

export function today() {
  const now = new Date();
  return new Date(now.getTime() - 60_000 * now.getTimezoneOffset()).toISOString().slice(0, 10);
}

/** @param {{code: string, game: number, id: string}} question @param {boolean} right @param {string} [token] */
export function reportAnswer({ code, game, id }, right, token) {
  const body = { code, game, ply: Number(id), right, today: today() };
  return attempt(JSON.stringify(body), () => ask("POST", "/answers", { body, ...(token && { token }) }));
}
