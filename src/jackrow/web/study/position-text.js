// Writes a position in the text format that the server reads.

import { SIDES } from "../ui/words.js";

/**
 * A position, with each side given by the number of its colour.
 * @typedef {object} Described
 * @property {number} players
 * @property {number} sides
 * @property {number} me
 * @property {string[]} hand
 * @property {Record<string, number>} chips
 * @property {{spaces: string[]}[]} sequences
 * @property {string[]} discards
 * @property {string[]} rules
 */

/** @param {Described} position */
export function positionText({ players, sides, me, hand, chips, sequences, discards, rules }) {
  const spacesOf = (/** @type {number} */ side) => Object.keys(chips).filter((space) => chips[space] === side);
  const lines = [
    ["Players", players],
    ["Sides", sides],
    ["Rules", rules.join(", ")],
    ["Me", SIDES[me]],
    ["Hand", hand.join(" ")],
    ...SIDES.map((name, side) => [name, spacesOf(side).join(" ")]),
    ["Sequences", sequences.map(({ spaces }) => `${spaces[0]}-${spaces[spaces.length - 1]}`).join(" ")],
    ["Discards", discards.join(" ")],
  ];
  return lines.flatMap(([key, value]) => (value ? `${key}: ${value}\n` : [])).join("");
}

/** @param {import("../api-types.js").Question} question */
export function questionText(question) {
  const rules = [question.rules || `${question.sequences_to_win} to win`];
  // Unless told that there is none, the reader takes what is left of a broken sequence for a new one.
  const none = question.sequences.length ? "" : "Sequences: none\n";
  const board = question.board.map((card) => card ?? "**").join(" ");
  return `${positionText({ ...question, me: question.side, rules })}${none}Board: ${board}\n`;
}
