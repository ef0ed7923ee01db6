// A position as someone at a real board taps it in. It is kept, so that the next turn needs only the changes.

import { load, PREFIX, save } from "../core/storage.js";
import { partsOf, SIDES } from "../ui/words.js";

const EMPTY = {
  players: 2,
  sides: 2,
  me: 0,
  /** Whether `me` is the player's own answer. */
  meChosen: false,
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

/** It may hold chips of a side that the table has no room for just now. @type {Position} */
export const position = { ...EMPTY, ...load("position", {}) };

/** @param {Partial<Position>} changes */
export function changePosition(changes) {
  Object.assign(position, load("position", {}), changes);
  save("position", position);
}

/** All tabs show one position. @param {() => void} changed */
export function followOtherTabs(changed) {
  const read = () => {
    const before = JSON.stringify(position);
    Object.assign(position, EMPTY, load("position", {}));
    if (JSON.stringify(position) !== before) changed();
  };
  addEventListener("storage", ({ key }) => key === `${PREFIX}position` && read());
  addEventListener("pageshow", read);
  // Another tab may have changed it while this page was loading.
  Object.assign(position, load("position", {}));
}

export function knowsSide() {
  return position.meChosen && position.me < position.sides;
}

/** The chips and sequences of the sides at the table. */
export function inPlay() {
  const { sides, chips, sequences } = position;
  return {
    chips: Object.fromEntries(Object.entries(chips).filter(([, side]) => side < sides)),
    sequences: sequences.filter(({ side }) => side < sides),
  };
}

/** @param {import("../api-types.js").AdvisedMove} advised @returns {Partial<Position>} */
export function afterPlaying({ move, sequences }) {
  const { kind, card, space } = partsOf(move);
  const { [space]: _, ...others } = position.chips;
  return {
    chips: kind === "place" ? { ...others, [space]: position.me } : others,
    sequences: [...sequences, ...position.sequences.filter(({ side }) => side >= position.sides)],
    hand: withoutOne(position.hand, card),
    discards: card ? [...position.discards, card] : position.discards,
  };
}

/** @param {string[]} cards @param {string} card */
export function withoutOne(cards, card) {
  const place = cards.lastIndexOf(card);
  return cards.filter((_, index) => index !== place);
}

export function positionText() {
  const { players, sides, me, hand, discards, rules } = position;
  const { chips, sequences } = inPlay();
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
