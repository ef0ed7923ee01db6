// Draws a card's face, the same on the board and in the hand: an index, and a picture where there is room.

import { h } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { art } from "./art.js";
import { rankOf } from "./words.js";

/** @import {View} from "../core/dom.js" */

/** How many pips stand in each column. @type {Record<string, number[]>} */
const PIPS = {
  2: [2],
  3: [3],
  4: [2, 2],
  5: [2, 1, 2],
  6: [3, 3],
  7: [2, 3, 2],
  8: [3, 2, 3],
  9: [3, 3, 3],
  T: [3, 4, 3],
};

/**
 * Caches each card's face, since `render` skips a view that is the same object as before.
 * @type {Map<string, View[]>}
 */
const faces = new Map();

/** @param {string} card */
export function jackKind(card) {
  return card[0] !== "J" ? null : "DC".includes(card[1]) ? "wild" : "remove";
}

/** Sorts by suit and then by rank, with the jacks last. @param {string} one @param {string} other */
export function bySuit(one, other) {
  /** @param {string} card */
  const place = ([rank, suit]) =>
    rank === "J" ? 100 + "DCSH".indexOf(suit) : 20 * "SHCD".indexOf(suit) + "23456789TQKA".indexOf(rank);
  return place(one) - place(other);
}

/** @param {string} card */
export function cardFace(card) {
  const face = faces.get(card) ?? [
    h("span.index", { "aria-hidden": true }, h("span.rank", null, rankOf(card)), art(`suit-${card[1]}`, "suit")),
    h("svg.picture", { viewBox: "0 0 48 48", "aria-hidden": true }, picture(card)),
  ];
  faces.set(card, face);
  return face;
}

/** Draws a whole card, as in a hand or a pile. @param {string} card @param {boolean} dead */
export function playingCard(card, dead = false) {
  const label = dead ? "dead" : jackKind(card);
  return h(
    "span.card",
    { "data-suit": card[1], "data-label": label, "aria-hidden": true },
    cardFace(card),
    label && h("span.card-label", null, t(`label.${label}`)),
  );
}

export function cardBack() {
  return h("span.card-back", null, art("rosette"));
}

/** @param {string} card */
function picture(card) {
  const [rank, suit] = card;
  /** @param {number} x @param {number} y @param {number} size */
  const pip = (x, y, size) =>
    h("use", { href: `#suit-${suit}`, x: x - size / 2, y: y - size / 2, width: size, height: size });
  if (rank === "A") return [h("use", { href: "#wreath" }), pip(24, 24, 23)];
  const columns = PIPS[rank];
  if (!columns) return h("use", { href: `#face-${jackKind(card) ?? rank}` });
  const size = rank === "T" ? 11 : columns.length === 3 ? 12 : 13;
  const across = columns.length === 2 ? 18 : 13;
  const down = rank === "T" ? 11.5 : Math.max(...columns) === 2 ? 22 : 14.5;
  return columns.map((count, column) =>
    Array.from({ length: count }, (_, row) =>
      pip(24 + across * (column - (columns.length - 1) / 2), 24 + down * (row - (count - 1) / 2), size),
    ),
  );
}
