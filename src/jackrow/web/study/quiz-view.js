// A question on one screen: the task, the board, a row that prompts and then judges, and the hand.

import { focus, h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { chip } from "../ui/art.js";
import { boardView } from "../ui/board.js";
import { cursorToMarked } from "../ui/board-keys.js";
import { playingCard } from "../ui/card.js";
import { button, iconButton } from "../ui/controls.js";
import { toast } from "../ui/feedback.js";
import { topBar } from "../ui/frame.js";
import { cardName, cardWord, moveWord, partsOf, reasonWords, sideWord } from "../ui/words.js";
import { withAdvice } from "./replay.js";

/** @import {Content} from "../core/dom.js" */
/** @import {Quiz} from "./quiz.js" */

/** @param {Quiz} quiz @param {Content} leave @param {Content} [more] Offered at the end. */
export function quizView(quiz, leave, more) {
  const { round, questions, number, score, question } = quiz;
  if (quiz.isOver) {
    const body = [
      h("h1", { tabindex: -1, "data-refocus": true }, t(round.title)),
      h("p.score", null, t("quiz.score", { score, count: questions.length })),
      score < questions.length && round.missNote && h("p", null, t(round.missNote)),
      h("div.buttons", null, more, leave),
    ];
    return [topBar(), h("main.plain-page", null, body, toast())];
  }
  const task = t(round.task ?? "quiz.task", { side: sideWord(question.side) });
  return [
    topBar(h("nav", { "aria-label": t(round.title) }, leave)),
    h(
      "main.study.quiz",
      null,
      h(
        "div.study-board.captioned",
        null,
        h(
          "p.caption",
          null,
          chip(question.side),
          h("span", null, task),
          h("span.figure", null, `${number + 1} / ${questions.length}`),
        ),
        h("div.board-area", null, boardView(board(quiz))),
        h("div.asking", null, promptView(quiz), !quiz.answer && handView(quiz)),
      ),
      h("div.study-notes", null, h("section.panel", null, h("h1", null, t(round.title)), notes(quiz))),
      toast(),
    ),
  ];
}

/** The keys of a table: a digit picks a card, and Escape puts it back. @param {Quiz} quiz @param {KeyboardEvent} event */
export function onQuizKey(quiz, { key, target, ctrlKey, metaKey, altKey }) {
  if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("select, dialog"))) return;
  if (/^[1-7]$/.test(key)) pickByKeyboard(quiz, Number(key) - 1);
  else if (key === "Escape") quiz.handle({ type: "cancel" });
}

/** @param {Quiz} quiz @param {number} card */
function pickByKeyboard(quiz, card) {
  quiz.handle({ type: "card", card });
  if (quiz.picked === undefined) return;
  if (quiz.step.name === "staged" || quiz.hand.cards[quiz.picked].dead) focusAction();
  else cursorToMarked();
}

function focusAction() {
  focus('.asking [data-look="primary"]');
}

/** @param {Quiz} quiz @returns {import("../ui/board.js").Board} */
function board(quiz) {
  const { question, answer, step, hand, picked } = quiz;
  const { side, best } = question;
  const plain = { cards: question.board, chips: question.chips, lines: question.sequences };
  if (answer)
    return answer.right
      ? withAdvice(plain, side, answer.move ?? best, null)
      : withAdvice(plain, side, best, answer.move);
  /** @param {string} space */
  const onPick = (space) => {
    quiz.pickSpace(space);
    if (quiz.answer) focusAction();
  };
  if (step.name === "staged")
    return { ...withAdvice(plain, side, step.ways[0].move, null), marks: { chosen: [step.space] }, onPick };
  const playable = hand.cards.flatMap((card) => (card.kind === "plain" ? card.targets : []));
  return { ...plain, marks: picked === undefined ? { playable } : { target: hand.cards[picked].targets }, onPick };
}

/** @param {Quiz} quiz */
function promptView(quiz) {
  const { words, actions } = quiz.answer ? verdict(quiz, quiz.answer) : prompt(quiz);
  return h("div.quiz-prompt", null, h("div.commentary", { role: "status" }, words), actions);
}

/** @param {string} label @param {() => void} action */
function primary(label, action) {
  const press = () => {
    action();
    focusAction();
  };
  return button(label, press, { look: "primary", key: label, "data-once": true });
}

/** @param {Quiz} quiz @returns {{words: Content, actions?: Content}} */
function prompt(quiz) {
  const { step, hand, picked, question } = quiz;
  const line = (/** @type {Content} */ words) => h("p", null, words);
  if (step.name === "staged") {
    const actions = [
      step.ways.length > 1 && button(t("prompt.other_five"), () => quiz.handle({ type: "next" })),
      iconButton("close", t("cancel"), () => quiz.handle({ type: "cancel" })),
      primary(t("prompt.play"), () => quiz.handle({ type: "play" })),
    ];
    return { words: line(moveWord(step.ways[0].move)), actions };
  }
  if (step.name === "needsJack") {
    const key = step.space in question.chips ? "prompt.needs_remover" : "prompt.needs_wild";
    return { words: line(t(key, { space: step.space })) };
  }
  if (picked === undefined) {
    const show = () => {
      quiz.settle(null);
      focusAction();
    };
    return {
      words: line(t("prompt.pick")),
      actions: button(t("quiz.show"), show, { look: "quiet", "data-once": true }),
    };
  }
  const { card, kind, dead, targets } = hand.cards[picked];
  const values = { card: cardWord(card) };
  if (dead) {
    const canSwap = hand.legal_moves.includes(`swap:${card}`);
    const actions = canSwap && primary(t("prompt.swap"), () => quiz.handle({ type: "swap" }));
    return { words: line(rich(canSwap ? "prompt.dead" : "quiz.dead", values)), actions };
  }
  return { words: line(targets.length ? rich(`prompt.picked.${kind}`, values) : t(`prompt.no_target.${kind}`)) };
}

/** @param {Quiz} quiz @param {{move: string | null, right: boolean}} answer */
function verdict(quiz, { move, right }) {
  const { best, reason, played, fault } = quiz.question;
  const bestLine = rich("quiz.best", { move: moveWord(best), reason: reasonWords(reason) });
  const isAsGood = right && move && partsOf(move).space !== partsOf(best).space;
  const words = [
    move &&
      h(
        "p.verdict",
        { "data-right": right },
        rich(isAsGood ? "quiz.as_good" : right ? "quiz.right" : "quiz.wrong", { move: moveWord(move) }),
      ),
    h("p.better", null, bestLine),
    played && fault && h("p.played", null, rich("quiz.played", { move: moveWord(played), reason: reasonWords(fault) })),
  ];
  return { words, actions: primary(t("quiz.next"), () => quiz.next()) };
}

/** @param {Quiz} quiz */
function handView(quiz) {
  /** @param {import("../api-types.js").CardView} card @param {number} index */
  const held = ({ card, kind, dead }, index) => {
    // A click that no pointer made has a count of 0.
    const onclick = (/** @type {MouseEvent} */ event) =>
      event.detail ? quiz.handle({ type: "card", card: index }) : pickByKeyboard(quiz, index);
    const label = dead ? "dead" : kind !== "plain" && kind;
    const name = h("span.unseen", null, cardName(card), label && `, ${t(`label.${label}`)}`);
    const props = {
      type: "button",
      "data-card": card,
      "aria-pressed": quiz.picked === index,
      vars: { fan: 0 },
      onclick,
    };
    return h("button.held", props, playingCard(card, dead), name);
  };
  const label = t("hand.name", { side: sideWord(quiz.question.side) });
  return h("div.hand", { role: "group", "aria-label": label }, quiz.hand.cards.map(held));
}

/** The rest of what the player could see. @param {Quiz} quiz */
function notes({ question, round }) {
  const { side, players, sides, sequences_to_win: count, discards } = question;
  const table = t(players === sides ? "size.players" : "size.teams", { players, sides });
  const cards = [...discards].sort().map((card) => [cardWord(card), " "]);
  return [
    round.advice?.(),
    h("p.note", null, t("quiz.table", { side: sideWord(side), table, count })),
    cards.length > 0 && h("details", null, h("summary", null, t("advice.discards")), h("p.discards", null, cards)),
    h("p.note.keyboard-note", null, t("quiz.keys")),
  ];
}
