// Draws a review's board and desk: one move of the game, the best few beside it, and any other that the reader tries.

import { h } from "../core/dom.js";
import { percent, rich, t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { button, iconButton } from "../ui/controls.js";
import { explainFault, explainMove, shownOf, withMove } from "../ui/explain.js";
import { cardWord, moveWord } from "../ui/words.js";
import { commentary, optionsView } from "./layout.js";
import { story, title } from "./story.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Option, Replay} from "./replay.js" */

/** The smallest loss that does not round to 0%. */
const LEAST_LOSS = 0.005;

/**
 * Formats a loss of win chance. It is empty if that rounds to 0%, as for a missed win in a game that is won anyway.
 * @param {number} loss
 */
export function lossFigure(loss) {
  return loss >= LEAST_LOSS ? percent(-loss) : "";
}

/** @param {Replay} replay */
export function analysisBoard(replay) {
  const { step, review, mistake, chosen, played, picker } = replay;
  const side = step.turn % review.sides;
  const plain = { cards: review.board, chips: step.chips, lines: step.sequences };
  if (!played?.move) return { ...plain, marks: { last: [step.space ?? ""] } };
  if (replay.trying) return picker.board(plain, withMove(plain, side, replay.trying, "chosen"));
  const shown = chosen ?? ownOption(replay);
  if (mistake && shown && !chosen) {
    const wrong = withMove(plain, side, mistake.move, "mistaken", shownOf(shown.reason, mistake.reason));
    return picker.board(plain, withMove(wrong, side, mistake.better, "advised", mistake.better_reason));
  }
  const why = shown && shownOf(shown.reason, faultOf(replay, shown));
  return picker.board(plain, withMove(plain, side, shown?.move ?? played.move, "chosen", why));
}

/** @param {Replay} replay @param {() => void} retry */
export function analysisDesk(replay, retry) {
  const { played, picker, chosen, step } = replay;
  if (!played) return [waiting(replay, retry) ?? h("p.caption", null, title(replay)), ending(replay), stepper(replay)];
  const shown = chosen ?? ownOption(replay);
  return [
    waiting(replay, retry) ?? (shown && caption(replay, shown)),
    commentary(picker.prompt() ?? { words: words(replay, shown) }),
    optionsView(
      t("review.options"),
      /** @type {Option[]} */ (played.options),
      shown,
      (option) => replay.choose(option),
      played.move,
    ),
    picker.handView(t("review.hand", { name: replay.plainName(step.turn, played.by) })),
    stepper(replay),
  ];
}

/** @param {Replay} replay @returns {Option | undefined} */
function ownOption({ played }) {
  return played?.options.find(({ move }) => move === played.move);
}

/**
 * Grades a move as best, good, weaker or a mistake, and gives its loss of win chance.
 * @param {Replay} replay @param {Option} option
 */
function gradeOf({ played, mistake, review }, option) {
  const options = played?.options ?? [];
  const loss = options[0].win_chance - option.win_chance;
  if (mistake?.move === option.move) return { grade: "mistake", loss: mistake.loss };
  if (mistake && !mistake.good.includes(option.move))
    return { grade: loss < review.noise ? "weaker" : "mistake", loss };
  if (percent(options[0].win_chance) === percent(option.win_chance)) return { grade: "best", loss: 0 };
  const isSound = mistake || loss < review.noise || option.move === played?.move;
  return isSound ? { grade: "good", loss: 0 } : { grade: "mistake", loss };
}

/** @param {Replay} replay @param {Option} option */
function faultOf(replay, option) {
  if (replay.mistake?.move === option.move) return replay.mistake.reason;
  return ["mistake", "weaker"].includes(gradeOf(replay, option).grade) ? option.fault : null;
}

/**
 * Says how far the review has come, or why it failed. It is null once the verdicts are in.
 * @param {Replay} replay @param {() => void} retry
 */
function waiting({ fault, questions, ahead, done }, retry) {
  if (fault) return h("p.caption", { role: "alert" }, fault, button(t("review.retry"), retry, { look: "quiet" }));
  if (questions) return null;
  const words = ahead ? t("review.ahead", { count: ahead }) : t(done ? "review.working" : "review.warming_up");
  return h("label.caption", null, words, h("progress", { value: done || null }));
}

/** @param {Replay} replay @param {Option} shown */
function caption(replay, shown) {
  const { step, review, chosen, played, mistake } = replay;
  const side = chip(step.turn % review.sides);
  if (replay.trying) return h("p.caption", null, side, t("review.judging"));
  const { grade, loss } = gradeOf(replay, shown);
  const name = chosen ? t("review.instead") : replay.nameOf(step.turn, played?.by);
  const verdict = t(!chosen && mistake && mistake === replay.worst ? "grade.worst" : `grade.${grade}`);
  const figure = h("span.figure", null, lossFigure(loss));
  return h(
    "p.caption",
    { "data-grade": grade },
    side,
    h("span", null, rich("review.graded", { name, verdict })),
    figure,
  );
}

/** @param {Replay} replay @param {Option | undefined} shown @returns {Content} */
function words(replay, shown) {
  const { played, chosen, step, trying } = replay;
  if (trying) return h("p", null, moveWord(trying));
  if (!shown) {
    const values = { name: replay.nameOf(step.turn, played?.by), move: moveWord(played?.move ?? "pass") };
    return h("p", null, rich("review.move", values));
  }
  const fault = faultOf(replay, shown);
  const [best] = played?.options ?? [];
  const chance = chosen && [" ", t("review.chance", { chance: percent(chosen.win_chance) })];
  if (fault) {
    return [
      h("p.played", null, explainFault(shown.move, shown.reason, fault), chance),
      h("p.better", null, h("strong", null, t("review.better")), " ", explainMove(best.move, best.reason)),
    ];
  }
  const drawn = !chosen && played?.drawn && [" ", rich("review.drawn", { card: cardWord(played.drawn) })];
  return [
    h("p", null, explainMove(shown.move, shown.reason), chance, drawn),
    !chosen && h("p.note", null, t("review.try_another")),
  ];
}

/** @param {Replay} replay */
function ending(replay) {
  const { worst, questions } = replay;
  const toWorst = () => worst && replay.go(replay.indexBefore(worst.ply));
  return h(
    "div.ending",
    null,
    commentary({ words: h("p", null, ...story(replay).map((sentence) => [sentence, " "])) }),
    questions && worst && button(t("review.to_worst"), toWorst, { look: "primary", icon: "flag", "data-once": true }),
  );
}

/** @param {Replay} replay */
function stepper(replay) {
  /** @param {string} name @param {number} to @param {boolean} atEnd */
  const go = (name, to, atEnd) => iconButton(name, t(`step.${name}`), () => replay.go(to), { "aria-disabled": atEnd });
  const { index, last, own, played } = replay;
  const next = own.find(({ ply }) => replay.indexBefore(ply) > index) ?? own[0];
  return h(
    "div.steps",
    null,
    go("first", 0, index === 0),
    go("back", index - 1, index === 0),
    h("span", null, played ? `${played.ply} / ${replay.review.steps[last].ply}` : t("review.end")),
    go("next", index + 1, index === last),
    go("last", last, index === last),
    go("flag", next ? replay.indexBefore(next.ply) : index, !next),
  );
}
