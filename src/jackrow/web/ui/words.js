// Words cards, sides, bots and moves for use in a sentence.

import { h } from "../core/dom.js";
import { has, rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { art } from "./art.js";

/** @import {Content} from "../core/dom.js" */

export const SIDES = ["blue", "green", "red"];

/** @param {string} card */
export function rankOf(card) {
  return card[0] === "T" ? "10" : card[0];
}

/** @param {string} card */
export function cardName(card) {
  const rank = has(`rank.${card[0]}`) ? t(`rank.${card[0]}`) : rankOf(card);
  return t("card.name", { rank, suit: t(`suit.${card[1]}`) });
}

/** @param {string} card */
export function cardWord(card) {
  return [
    h("span.card-word", { "data-suit": card[1], "aria-hidden": true }, rankOf(card), art(`suit-${card[1]}`)),
    h("span.unseen", null, cardName(card)),
  ];
}

/** @param {number} side */
export function sideName(side) {
  return t(`side.${SIDES[side]}`);
}

/** Returns a side's colour as it is written in mid-sentence. @param {number} side */
export function sideWord(side) {
  return t(`colour.${SIDES[side]}`);
}

/** @param {string} bot */
export function levelName(bot) {
  return has(`level.${bot}`) ? t(`level.${bot}`) : bot;
}

/** @param {string} bot */
export function botName(bot) {
  return has(`bot.${bot}`) ? t(`bot.${bot}`) : bot;
}

/**
 * Wraps a name so that a right-to-left one can't reorder the words around it. A deleted name gets a stand-in.
 * @param {string} name
 */
export function nameWord(name) {
  return h("bdi.name", null, name || t("games.nameless"));
}

/** @param {string[]} names @returns {Content} */
export function nameList(names) {
  return names.map((name, index) => [index > 0 && ", ", nameWord(name)]);
}

/** @param {string[]} spaces */
export function rowName(spaces) {
  return `${spaces[0]}–${lastOf(spaces)}`;
}

/** Splits a move as the server writes it. @param {string} move */
export function partsOf(move) {
  if (move === "pass") return { kind: "pass", card: "", space: "", fives: [] };
  if (move.startsWith("swap:")) return { kind: "swap", card: move.slice(5), space: "", fives: [] };
  const [space, ...fives] = move.slice(3).split("=");
  return { kind: move[2] === "x" ? "remove" : "place", card: move.slice(0, 2), space, fives };
}

/** @param {string} move @returns {Content} */
export function moveWord(move) {
  const { kind, card, space, fives } = partsOf(move);
  const named = fives.map((five) => ` (${rowName(five.split("-"))})`);
  return [rich(`move.${kind}`, { card: card && cardWord(card), space }), named];
}

/**
 * Turns the details of a refusal or a reason into the values for its sentence.
 * @param {Record<string, string>} details
 */
export function wordDetails(details) {
  /** @type {Record<string, Content>} */
  const values = { ...details };
  for (const name of ["card", "shown"]) {
    if (/^[2-9TJQKA][SHDC]$/.test(details[name])) values[name] = cardWord(details[name]);
  }
  if (SIDES.includes(details.side)) values.side = sideWord(SIDES.indexOf(details.side));
  if (details.better) values.better = moveWord(details.better);
  return values;
}

/** Says why a move is good or bad. @param {{code: string, details: Record<string, string>}} reason */
export function reasonWords({ code, details }) {
  return rich(`reason.${code}`, wordDetails(details));
}
