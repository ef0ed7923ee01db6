// Holds the position that someone at a real board taps in. It is stored, so that the next turn needs only the changes.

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
  /** The finished sequences. @type {{side: number, spaces: string[]}[]} */
  sequences: [],
  /** @type {string[]} */
  hand: [],
  /** @type {string[]} */
  discards: [],
  /** The house rules, as the position format words them. @type {string[]} */
  rules: [],
};

/** @typedef {typeof EMPTY} Position */

/**
 * The current position. It may hold chips of a side that is not at the table; `inPlay` leaves those out.
 * @type {Position}
 */
export const position = { ...EMPTY, ...load("position", {}) };

/** @param {Partial<Position>} changes */
export function changePosition(changes) {
  Object.assign(position, load("position", {}), changes);
  save("position", position);
}

/** Keeps the position the same in all tabs, and calls back when another has changed it. @param {() => void} changed */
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

/** Lists the colours of the sides at the table. */
export function colours() {
  return [0, 1, 2].filter((colour) => position.sides === 3 || colour !== position.unused);
}

export function knowsSide() {
  return position.meChosen && colours().includes(position.me);
}

/** Returns the position with only the chips and sequences of the sides at the table. */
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
