// Draws a choice of the table sizes that the rules allow.

import { about } from "../core/about.js";
import { t } from "../core/i18n.js";
import { select } from "./controls.js";

/**
 * @param {number} players @param {number} sides @param {number} fewest
 * @param {(size: {players: number, sides: number}) => unknown} change
 */
export function sizeSelect(players, sides, fewest, change) {
  const sizes = about.tables.map(([players, sides]) => ({ players, sides })).filter((size) => size.players >= fewest);
  const current = sizes.find((size) => size.players === players && size.sides === sides) ?? sizes[0];
  /** @type {[typeof current, string][]} */
  const options = sizes.map((size) => [size, t(size.players === size.sides ? "size.players" : "size.teams", size)]);
  return select(options, current, change, { "aria-label": t("size.name") });
}
