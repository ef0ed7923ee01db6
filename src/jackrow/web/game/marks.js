// Decides what the board marks in a game, such as where the hand can play and the latest moves.

import { prefs } from "../core/prefs.js";
import { openFours } from "./warning.js";

/** @import {Board} from "../ui/board.js" */
/** @import {Turn} from "./turn.js" */

/** @param {Turn} turn @returns {Board} */
export function markedBoard(turn) {
  const { table } = turn.session;
  const board = { cards: table.board, chips: table.chips, lines: table.sequences };
  const recent = recentPlies(turn);
  const last = recent.slice(-1).flatMap((ply) => ply.space ?? []);
  if (table.is_over) {
    const won = table.sequences.flatMap((row) => (row.side === table.winner ? row.spaces : []));
    return { ...board, marks: { won, last }, dimmed: table.ending === "sequences" };
  }
  const { card, hand, step, advice } = turn;
  const space = "space" in step ? step.space : undefined;
  const side = table.seats[hand?.seat ?? 0].side;
  const proposed =
    step.name === "staged" ? step.ways[0].fives.map((spaces) => ({ side, spaces, tentative: true })) : [];
  const proposedSpace = card ? space : advice?.space;
  return {
    ...board,
    lines: [...table.sequences, ...proposed],
    sketches: sketches(turn),
    marks: {
      playable:
        card || advice ? [] : (hand?.cards.flatMap((held) => (held.kind === "plain" ? held.targets : [])) ?? []),
      target: card?.targets ?? [],
      chosen: space ? [space] : [],
      advised: advice ? [advice.space] : [],
      recent: recent.slice(0, -1).flatMap((ply) => ply.space ?? []),
      last,
    },
    ghosts: proposedSpace ? { [proposedSpace]: side } : {},
    taken: Object.fromEntries(recent.flatMap((ply) => (ply.taken_from === null ? [] : [[ply.space, ply.taken_from]]))),
    dimmed: Boolean(card?.targets.length),
    onPick: (space) => turn.handle({ type: "space", space, confirms: prefs.confirm }),
  };
}

/**
 * Lists the moves that placed or took a chip since this player's last turn. A watcher gets the last round.
 * @param {Turn} turn
 */
function recentPlies({ session, hand }) {
  const turns = session.table.history.filter((ply) => ply.kind !== "swap");
  const own = turns.map((ply) => ply.seat).lastIndexOf(hand?.seat ?? -1);
  const since = hand ? turns.slice(Math.min(own + 1, turns.length - 1)) : turns.slice(-session.table.sides);
  return since.filter((ply) => ply.space);
}

/** Returns the lines that a hint or a warning speaks of. @param {Turn} turn */
function sketches(turn) {
  if (turn.step.name === "hinted") return turn.step.hints.slice(0, 1).flatMap(({ sketch }) => sketch ?? []);
  return openFours(turn).map(({ side, space, fives }) => ({ side, fives, spaces: [space] }));
}
