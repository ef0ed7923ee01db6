// A position as someone at a real board taps it in. It is kept, so that the next turn needs only the changes.

import { load, PREFIX, save } from "../core/storage.js";
import { partsOf } from "../ui/words.js";

const EMPTY = {
  players: 2,
  sides: 2,
  me: 0,
  /** Whether `me` is the player's own answer. */
  meChosen: false,
  /** The colour that two sides leave in the box. Here a side is told by its colour. */
  unused: 2,
  /** Whether this turn's swap has been made. */
  swapped: false,
  won: false,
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

/** Those at the table. */
export function colours() {
  return [0, 1, 2].filter((colour) => position.sides === 3 || colour !== position.unused);
}

export function knowsSide() {
  return position.meChosen && colours().includes(position.me);
}

/** The position with only the chips and sequences of the sides at the table. */
export function inPlay() {
  return {
    ...position,
    chips: Object.fromEntries(Object.entries(position.chips).filter(([, side]) => colours().includes(side))),
    sequences: position.sequences.filter(({ side }) => colours().includes(side)),
  };
}

/** @param {import("../api-types.js").AdvisedMove} advised @returns {Partial<Position>} */
export function afterPlaying({ move, sequences, code }) {
  const { kind, card, space } = partsOf(move);
  const { [space]: _, ...others } = position.chips;
  return {
    chips: kind === "place" ? { ...others, [space]: position.me } : others,
    sequences: [...sequences, ...position.sequences.filter(({ side }) => !colours().includes(side))],
    hand: withoutOne(position.hand, card),
    discards: card ? [...position.discards, card] : position.discards,
    swapped: kind === "swap",
    won: code === "wins",
  };
}

/** @param {string[]} cards @param {string} card */
export function withoutOne(cards, card) {
  const place = cards.lastIndexOf(card);
  return cards.filter((_, index) => index !== place);
}
