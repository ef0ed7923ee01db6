// Keeps track of the people who play in this browser. Their keys are in cookies that no script can read.

import { dropFragment, fragment } from "./addresses.js";
import { Refusal, request } from "./api.js";
import { keepTokens, markAdopted, tablesToAdopt, tokensFor } from "./keyring.js";
import { prefs, setPrefs } from "./prefs.js";

/** @import {Adopted, Player} from "../api-types.js" */
/** @import {Options} from "./api.js" */

/** @type {Player[]} */
export let players = [];

export async function loadPlayers() {
  ({ players } = await request("GET", "/api/players", { repeatable: true }));
}

/** Returns the current player, whose games are shown and who plays next. @returns {Player | undefined} */
export function me() {
  return players.find((player) => player.id === prefs.player) ?? players[0];
}

/** @param {Player} player */
export function switchTo({ id, name }) {
  setPrefs({ player: id, name });
}

/**
 * Returns a player's token, `@ID`. The server takes it only together with that player's cookie.
 * @param {Player} [player]
 */
export function tokenOf(player) {
  return player && `@${player.id}`;
}

/** Finds the player of this browser whose token this is. @param {string} [token] */
export function playerBehind(token) {
  return players.find((player) => tokenOf(player) === token);
}

/**
 * Sends a request under /api/players/me, as the current player unless a token is given.
 * @param {string} method @param {string} path @param {Options} [options]
 */
export function ask(method, path, options) {
  return request(method, `/api/players/me${path}`, { token: tokenOf(me()), repeatable: true, ...options });
}

/**
 * Makes a player. It gives undefined if the browser refuses cookies; it then plays as a guest at each table.
 * @param {string} name
 */
export function newPlayer(name) {
  return signIn("/api/players", { name: name || null });
}

export async function ensurePlayer() {
  await loadPlayers(); // Another tab may have made one, or another device signed this one out.
  return me() ?? newPlayer(prefs.name);
}

export function noCookies() {
  return new Refusal({ reason: "no_cookies", detail: "", details: {} });
}

/**
 * Compares two names as the server does, ignoring case, repeated spaces and invisible characters.
 * @param {string} one @param {string} other
 */
export function isSameName(one, other) {
  const look = (/** @type {string} */ name) =>
    name
      .normalize("NFKC")
      .replace(/\p{Cf}/gu, "")
      .replace(/\s+/g, " ")
      .toUpperCase();
  return look(one) === look(other);
}

/**
 * Finds this browser's player with this name. Failing that, it names a nameless player or makes a new one.
 * @param {string} name @param {(string | undefined)[]} busy The tokens of those who can't be meant.
 */
export async function playerCalled(name, busy = []) {
  await loadPlayers();
  const free = [me(), ...players].flatMap((player) => (player && !busy.includes(tokenOf(player)) ? player : []));
  const known = free.find((player) => isSameName(player.name, name));
  const nameless = free.find((player) => !player.name);
  if (known || !nameless) return known ?? newPlayer(name);
  await rename(nameless, name);
  return nameless;
}

/** @param {Player} player @param {string} name */
export async function rename(player, name) {
  noteName(player, (await ask("PATCH", "", { token: tokenOf(player), body: { name } })).name);
}

/** Notes in this browser a name that the server has already stored. @param {Player} player @param {string} name */
export function noteName(player, name) {
  player.name = name;
  if (player.id === me()?.id) switchTo(player);
}

/** Signs in as the player whose link opened this page, if one did. */
export async function followLink() {
  const link = fragment().get("link");
  if (!link) return undefined;
  // What the browser held before stays with its own player, and is not handed to whoever sent the link.
  await adoptTables();
  try {
    const player = await signIn("/api/devices", { link });
    if (player) switchTo(player);
    return player;
  } finally {
    dropFragment();
  }
}

/** Gives this browser's player the seats that it holds as guests, with their games. */
export async function adoptTables() {
  const tables = tablesToAdopt(players);
  const player = tables.length > 0 && (await ensurePlayer());
  if (!player) return;
  for (const { code, tokens, finished } of tables) {
    const body = { code, tokens: tokens.slice(-16), seen: Boolean(finished) };
    /** @type {Adopted} */
    const adopted = await ask("POST", "/adoptions", { body });
    const held = tokensFor(code).map((token) => (adopted.tokens.includes(token) ? `@${player.id}` : token));
    keepTokens(code, held);
    markAdopted(code, player.id);
  }
  if (!player.name) await loadPlayers(); // They may have got a guest's name.
}

/** @param {string} path @param {object} body */
async function signIn(path, body) {
  const { id } = await request("POST", path, { body: { ...body, cookie: true }, makes: true });
  await loadPlayers();
  return players.find((player) => player.id === id);
}
