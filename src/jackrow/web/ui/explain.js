// Explains why a move is good or bad, on every page. The server gives the reason, with its lines and its count of
// cards.

import { rich, t } from "../core/i18n.js";
import { cardWord, moveWord, partsOf, reasonWords, sideWord } from "./words.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Board, Sketch} from "./board.js" */
/**
 * @typedef {object} Why
 * @property {string} code
 * @property {Record<string, string>} details
 * @property {(Sketch & {outs: number, held: number}) | null} [sketch]
 * @property {Why | null} [also] The move's second point.
 */

/** Faults whose lines are those of the better move, and would give it away. */
const TELLING = ["misses_win", "misses_sequence", "misses_double", "misses_four", "misses_three"];

/**
 * Says what a move does, and how many cards finish the fours that this speaks of.
 * @param {string} move @param {Why} reason
 */
export function explainMove(move, reason) {
  const { also } = reason;
  const values = { move: subjectOf(move), does: reasonWords(reason), also: also && reasonWords(also) };
  return [rich(also ? "why.both" : "why.does", values), (also && outsWords(also)) || outsWords(reason)];
}

/** Says what a move does, and what is wrong with it. @param {string} move @param {Why} reason @param {Why} fault */
export function explainFault(move, reason, fault) {
  if (fault.code === "weaker") return [explainMove(move, reason), " ", t("why.weaker")];
  // This fault says by itself what the move does.
  if (fault.code === "early_wild") return explainMove(move, fault);
  const values = { move: subjectOf(move), does: reasonWords(reason), fault: reasonWords(fault) };
  return [rich("why.but", values), outsWords(shownOf(reason, fault))];
}

/** Words a move for the start of a sentence. @param {string} move */
export function subjectOf(move) {
  const { kind, card, space } = partsOf(move);
  return kind === "place" ? moveWord(move) : rich(`why.subject.${kind}`, { card: card && cardWord(card), space });
}

/**
 * Picks which of a move's reason and its fault to draw on the board and count cards for.
 * @param {Why} reason @param {Why | null} [fault]
 */
export function shownOf(reason, fault) {
  if (!fault || fault.code === "weaker") return reason;
  return fault.sketch && !TELLING.includes(fault.code) ? fault : { ...reason, also: null };
}

/** Says how many cards (the outs) can finish a reason's lines. @param {Why} reason @returns {Content} */
function outsWords({ code, sketch }) {
  if (!sketch?.spaces.length) return null;
  const { outs: count, held } = sketch;
  const said = (/** @type {string} */ key) => ` ${t(key, { count, held, side: sideWord(sketch.side) })}`;
  if (/^(blocks|breaks)_/.test(code)) return count > 0 && said("outs.stopped");
  if (held) return said(count ? "outs.also_held" : "outs.only_held");
  return said(count ? "outs.open" : "outs.none");
}

/**
 * Shows a move on the board, with the lines that its reason speaks of.
 * @param {Board} board @param {number} side @param {string} move @param {"advised" | "chosen" | "mistaken"} mark
 * @param {Why | null} [reason] @returns {Board}
 */
export function withMove(board, side, move, mark, reason) {
  const { kind, space, fives } = partsOf(move);
  const proposed = reason?.sketch ? [] : fives.map((five) => ({ side, spaces: five.split("-"), tentative: true }));
  return {
    ...board,
    lines: [...(board.lines ?? []), ...proposed],
    sketches: [...(board.sketches ?? []), ...[reason, reason?.also].flatMap((each) => each?.sketch ?? [])],
    marks: { ...board.marks, [mark]: [space] },
    ghosts: kind === "place" && mark !== "mistaken" ? { ...board.ghosts, [space]: side } : board.ghosts,
  };
}
