// Tells why a game went as it did, in two or three sentences, from its review's own figures.

import { percent, rich, t } from "../core/i18n.js";
import { subjectOf } from "../ui/explain.js";
import { cardWord, reasonWords, sideWord } from "../ui/words.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Replay} from "./replay.js" */

/** The smallest lead in luck or in play that can explain a win. */
const LEAST_EDGE = 0.08;
/** Below this final win chance, the winner's game is told as one that ended while it was still open. */
const LEAST_WINNING = 0.6;

/** @param {Replay} replay */
export function title(replay) {
  const { winner, result, ending } = replay.review;
  if (winner === null) return t(result === "draw" ? "result.draw" : "review.unfinished");
  return rich(`review.won.${ending}`, { name: sideOf(replay, winner) });
}

/** @param {Replay} replay @returns {Content[]} */
export function story(replay) {
  const resigned = replay.review.resigned.map((side) => rich("review.resigned", { name: sideOf(replay, side) }));
  if (!replay.questions) return resigned;
  return [cause(replay), biggestSwing(replay), ownPlay(replay)].filter(Boolean);
}

/** @param {Replay} replay @param {number} side */
function sideOf(replay, side) {
  const { players, sides } = replay.review;
  return players > sides ? t("review.team", { side: sideWord(side) }) : replay.nameOf(side);
}

/** Says whether luck, play or both won the game. @param {Replay} replay */
function cause(replay) {
  const { winner, summary, steps } = replay.review;
  if (winner === null) return null;
  if (steps[replay.last].win_chances[winner] < LEAST_WINNING) return t("story.cut_short");
  const own = summary[winner];
  const others = summary.filter(({ side }) => side !== winner);
  /** @param {"luck" | "given_away" | "jacks"} name */
  const theirs = (name) => others.reduce((sum, side) => sum + side[name], 0) / others.length;
  const [cards, play] = [own.luck - theirs("luck"), theirs("given_away") - own.given_away];
  const name = sideOf(replay, winner);
  if (Math.max(cards, play) < LEAST_EDGE) return rich(play < -LEAST_EDGE ? "story.despite" : "story.close", { name });
  if (Math.min(cards, play) > Math.max(cards, play) / 2) return rich("story.both", { name });
  if (play > cards) return rich("story.play", { name });
  const hadJacks = others.length === 1 && own.jacks > theirs("jacks") + 1;
  return rich(hadJacks ? "story.jacks" : "story.cards", { name, count: own.jacks, others: theirs("jacks") });
}

/** Describes the mistake or drawn card that helped the winner most. @param {Replay} replay */
function biggestSwing(replay) {
  const { winner, mistakes, draws, sides, steps, noise } = replay.review;
  if (winner === null) return null;
  /** @param {number} seat @param {number} gain */
  const towardsWinner = (seat, gain) => (seat % sides === winner ? gain : -gain);
  const swings = [
    ...mistakes.map(({ seat, by, ply, move, loss, reason }) => {
      const values = { name: replay.nameOf(seat, by), ply, move: subjectOf(move), reason: reasonWords(reason) };
      return { size: towardsWinner(seat, -loss), words: rich("story.mistake", values) };
    }),
    ...draws
      .filter(({ luck }) => luck > 0)
      .map(({ seat, ply, card, luck }) => {
        const name = replay.nameOf(seat, steps[replay.indexBefore(ply) + 1].by);
        return { size: towardsWinner(seat, luck), words: rich("story.draw", { name, ply, card: cardWord(card) }) };
      }),
  ];
  return swings.filter(({ size }) => size > noise).sort((one, other) => other.size - one.size)[0]?.words;
}

/** @param {Replay} replay */
function ownPlay(replay) {
  const { own, seat, worst } = replay;
  const name = replay.nameOf(seat);
  const cost = percent(worst?.loss ?? 0);
  return own.length ? rich("story.mistakes", { name, count: own.length, cost }) : rich("review.clean", { name });
}
