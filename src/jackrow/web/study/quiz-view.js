// Draws a question on one screen: the board, the task, words that prompt and then explain, and the hand.

import { h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { chip } from "../ui/art.js";
import { button } from "../ui/controls.js";
import { discardsView } from "../ui/discards.js";
import { explainFault, explainMove, shownOf, withMove } from "../ui/explain.js";
import { toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { cardWord, moveWord, partsOf, reasonWords, sideWord } from "../ui/words.js";
import { commentary, studyPage } from "./layout.js";
import { primary } from "./move-picker.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Quiz, Try} from "./quiz.js" */

/** @param {Quiz} quiz @param {Content} leave @param {Content} [more] Offered at the end. */
export function quizView(quiz, leave, more) {
  const { round, questions, number, score, question, picker } = quiz;
  if (quiz.isOver) {
    const body = [
      h("h1", { tabindex: -1, "data-refocus": true }, t(round.title)),
      h("p.score", null, t("quiz.score", { score, count: questions.length })),
      quiz.hasSlipped && round.missNote && h("p", null, t(round.missNote)),
      h("div.buttons", null, more, leave),
    ];
    return [topBar(), h("main.plain-page", null, body, toast())];
  }
  const side = sideWord(question.side);
  const desk = [
    h(
      "p.caption",
      null,
      chip(question.side),
      h("span", null, t(round.task ?? "quiz.task", { side })),
      questions.length > 1 && h("span.figure", null, `${number + 1} / ${questions.length}`),
    ),
    commentary(picker.prompt() ?? (quiz.isSettled ? verdict(quiz) : asking(quiz))),
    picker.handView(t("hand.name", { side }), quiz.isSettled ? shownAnswer(quiz).move : undefined),
  ];
  return [
    topBar(h("nav", { "aria-label": t(round.title) }, leave)),
    studyPage("quiz", board(quiz), desk, h("section.panel", null, h("h1", null, t(round.title)), notes(quiz))),
  ];
}

/** Returns the player's own answer if it was right, and else the best one. @param {Quiz} quiz */
function shownAnswer({ tries, question }) {
  const last = lastOf(tries);
  return last?.right
    ? { move: last.move, reason: last.explained?.reason }
    : { move: question.best, reason: question.reason };
}

/** @param {Quiz} quiz */
function board(quiz) {
  const { question, picker } = quiz;
  const plain = { cards: question.board, chips: question.chips, lines: question.sequences };
  const last = lastOf(quiz.tries);
  /** @type {import("../ui/board.js").Board} */
  let shown = { ...plain, marks: { playable: picker.playable } };
  if (last && !last.right) {
    const why = last.explained && shownOf(last.explained.reason, last.explained.fault);
    shown = withMove(shown, question.side, last.move, "mistaken", why);
  }
  if (!quiz.isSettled) return picker.board(plain, shown);
  const { move, reason } = shownAnswer(quiz);
  return withMove(shown, question.side, move, "advised", reason);
}

/** @param {Quiz} quiz */
function asking(quiz) {
  const { picker, tries } = quiz;
  const actions = button(t("quiz.show"), () => quiz.giveUp(), { look: "quiet", "data-once": true });
  if (tries.length) return { words: wrongLine(tries[0], t("quiz.once_more")), actions };
  const held = picker.card === undefined ? undefined : picker.hand.cards[picker.card];
  const words = held ? rich(`prompt.picked.${held.kind}`, { card: cardWord(held.card) }) : t("prompt.pick");
  return { words: h("p", null, words), actions };
}

/** @param {Try} tried @param {string} lead */
function wrongLine({ move, explained }, lead) {
  const why = explained?.fault ? explainFault(move, explained.reason, explained.fault) : moveWord(move);
  return h("p.played", null, h("strong.verdict", null, lead), " ", why);
}

/** @param {Quiz} quiz */
function verdict(quiz) {
  const { best, reason, played, fault } = quiz.question;
  const last = lastOf(quiz.tries);
  const actions = primary(t("quiz.next"), () => quiz.next());
  const inGame = played && fault && rich("quiz.played", { move: moveWord(played), reason: reasonWords(fault) });
  const gameLine = inGame && h("p.played", null, inGame);
  if (!last?.right) {
    const bestLine = h("p.better", null, h("strong", null, t("quiz.best")), " ", explainMove(best, reason));
    return { words: [last ? wrongLine(last, t("quiz.wrong")) : gameLine, bestLine], actions };
  }
  const isOther = partsOf(last.move).space !== partsOf(best).space;
  const own = [
    h("strong.verdict", { "data-right": true }, t("quiz.right")),
    " ",
    last.explained ? explainMove(last.move, last.explained.reason) : moveWord(last.move),
    isOther && [" ", rich("quiz.as_good", { move: moveWord(best) })],
  ];
  return { words: [h("p.better", null, own), gameLine], actions };
}

/** Shows the rest of what the player could know: advice, the table's size and the discards. @param {Quiz} quiz */
function notes({ question, round }) {
  const { side, players, sides, sequences_to_win: count, discards } = question;
  const table = t(players === sides ? "size.players" : "size.teams", { players, sides });
  return [
    round.advice?.(),
    h("p.note", null, t("quiz.table", { side: sideWord(side), table, count })),
    discards.length > 0 && h("details", null, h("summary", null, t("advice.discards")), discardsView(discards)),
    h("p.note.keyboard-note", null, t("quiz.keys")),
  ];
}
