// A position as someone at a real board taps it in. It is kept, so that the next turn needs only the changes.

import { load, save } from "../core/storage.js";
import { SIDES } from "../ui/words.js";

const EMPTY = {
  players: 2,
  sides: 2,
  me: 0,
  /** @type {Record<string, number>} */
  chips: {},
  /** By their two ends. @type {{side: number, spaces: string[]}[]} */
  sequences: [],
  /** @type {string[]} */
  hand: [],
  /** @type {string[]} */
  discards: [],
  /** As the position format words them. @type {string[]} */
  rules: [],
};

/** @typedef {typeof EMPTY} Position */

/** @type {Position} */
export const position = { ...EMPTY, ...load("position", {}) };

/** @param {Partial<Position>} changes */
export function changePosition(changes) {
  Object.assign(position, changes);
  const { sides, chips, sequences, me } = position;
  position.chips = Object.fromEntries(Object.entries(chips).filter(([, side]) => side < sides));
  position.sequences = sequences.filter(({ side }) => side < sides);
  position.me = me < sides ? me : 0;
  save("position", position);
}

export function positionText() {
  const { players, sides, me, chips, sequences, hand, discards, rules } = position;
  const lines = [
    ["Players", players],
    ["Sides", sides],
    ["Rules", rules.join(", ")],
    ["Me", SIDES[me]],
    ["Hand", hand.join(" ")],
    ...SIDES.map((name, side) => [
      name,
      Object.keys(chips)
        .filter((space) => chips[space] === side)
        .join(" "),
    ]),
    ["Sequences", sequences.map(({ spaces }) => `${spaces[0]}-${spaces[spaces.length - 1]}`).join(" ")],
    ["Discards", discards.join(" ")],
  ];
  return lines.flatMap(([key, value]) => (value ? `${key}: ${value}\n` : [])).join("");
}
