// Handles a tap on the board of /hint, which lays or lifts a chip, or marks one end of a sequence.

import { about } from "../core/about.js";
import { rich, t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { flash } from "../ui/feedback.js";
import { cardAt, fiveBetween } from "../ui/spaces.js";
import { inPlay, position } from "./position.js";

/** @import {Position} from "./position.js" */

/** The side whose chips a tap lays, or -1 while taps mark sequences. */
export let brush = 0;
/** @type {string | null} */
export let firstEnd = null;

/** @param {number} chosen */
export function chooseBrush(chosen) {
  [brush, firstEnd] = [chosen, null];
  redraw();
}

/**
 * Returns the changes to the position that a tap on this space makes.
 * @param {string} space @returns {Partial<Position>}
 */
export function paint(space) {
  if (brush < 0) return markEnd(space);
  if (!cardAt(about.board, space)) {
    flash(rich("error.corner", { space }));
    return {};
  }
  const { [space]: old, ...others } = position.chips;
  const sequences = position.sequences.filter(({ spaces }) => !spaces.includes(space));
  return { chips: old === brush ? others : { ...others, [space]: brush }, sequences };
}

/**
 * Takes a tap as one end of a sequence, and marks it at the second. Marking the same five again unmarks it.
 * @param {string} space @returns {Partial<Position>}
 */
function markEnd(space) {
  const from = firstEnd;
  firstEnd = from ? null : space;
  if (!from || from === space) return {};
  const spaces = fiveBetween(from, space);
  const { chips } = inPlay();
  const sides = new Set(spaces.filter((each) => cardAt(about.board, each)).map((each) => chips[each]));
  const [side] = sides;
  if (sides.size !== 1 || side === undefined) {
    flash(t("file.not_a_sequence", { five: `${from}–${space}` }));
    return {};
  }
  const others = position.sequences.filter((other) => `${other.spaces}` !== `${spaces}`);
  return { sequences: others.length < position.sequences.length ? others : [...others, { side, spaces }] };
}
