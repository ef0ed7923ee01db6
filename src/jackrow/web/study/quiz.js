// A round of questions, each answered with one move. The move is made as at a table, by the same state machine.

import { rich } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { advance, START } from "../game/turn-machine.js";
import { jackKind } from "../ui/card.js";
import { clearWarning, flash } from "../ui/feedback.js";
import { cardAt, SPACES } from "../ui/spaces.js";
import { partsOf } from "../ui/words.js";

/** @import {CardView, HandView, Question} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/**
 * Its words are keys of messages.
 * @typedef {object} Round
 * @property {string} title
 * @property {(question: Question, right: boolean) => unknown} answered
 * @property {string} [missNote] What becomes of a question that is missed.
 * @property {string} [task]
 * @property {() => Content} [advice]
 */

export class Quiz {
  number = 0;
  score = 0;
  /** With no move, the player asked to be shown. @type {{move: string | null, right: boolean} | null} */
  answer = null;
  #turn = START;

  /** @param {Question[]} questions @param {Round} round */
  constructor(questions, round) {
    this.questions = questions;
    this.round = round;
    this.#pose();
  }

  get isOver() {
    return this.number >= this.questions.length;
  }

  get question() {
    return this.questions[this.number];
  }

  get step() {
    return this.#turn.step;
  }

  get hand() {
    return /** @type {HandView} */ (this.#turn.facts?.hands[0]);
  }

  /** The chosen card's place in the hand. */
  get picked() {
    return !this.answer && "card" in this.step ? this.step.card : undefined;
  }

  /** @param {string} space */
  pickSpace(space) {
    this.handle({ type: "space", space, confirms: prefs.confirm });
  }

  /** @param {import("../game/turn-machine.js").TurnEvent} event */
  handle(event) {
    if (this.answer || this.isOver) return;
    const { state, effect } = advance(this.#turn, event);
    this.#turn = state;
    clearWarning();
    if (effect?.type === "move") this.settle(effect.move);
    else if (effect?.type === "unreachable") flash(rich("quiz.unreachable", { space: effect.space }));
    redraw();
  }

  /** @param {string | null} move */
  settle(move) {
    if (this.answer) return;
    const right = move !== null && this.question.good.includes(move);
    this.answer = { move, right };
    this.score += Number(right);
    this.round.answered(this.question, right);
    redraw();
  }

  next() {
    if (!this.answer) return;
    this.number += 1;
    this.answer = null;
    if (!this.isOver) this.#pose();
    redraw();
  }

  #pose() {
    const table = { game: 0, ply: 0, turn: this.question.seat, is_over: false, hints_allowed: false, history: [] };
    const facts = { table, hands: [handIn(this.question)], shared: false };
    this.#turn = advance(START, { type: "table", facts }).state;
  }
}

/** @param {Question} question @returns {HandView} */
function handIn({ seat, hand, legal_moves, board, chips }) {
  const moves = legal_moves.map((move) => ({ move, ...partsOf(move) }));
  /** @type {HandView["choices"]} */
  const choices = {};
  for (const { move, fives } of moves.filter(({ fives }) => fives.length)) {
    const [bare] = move.split("=");
    choices[bare] = [...(choices[bare] ?? []), { move, fives: fives.map((five) => five.split("-")) }];
  }
  /** @param {string} card @returns {CardView} */
  const describe = (card) => ({
    card,
    kind: jackKind(card) ?? "plain",
    targets: moves.flatMap((move) => (move.card === card && move.space) || []),
    dead: !jackKind(card) && SPACES.every((space) => cardAt(board, space) !== card || space in chips),
  });
  return { seat, hand, cards: hand.map(describe), legal_moves, choices, can_undo: false, resigning: null };
}
