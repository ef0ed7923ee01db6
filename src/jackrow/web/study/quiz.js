// Holds a round of questions, each answered with one move. A wrong answer is explained, and gets a second try.

import { request } from "../core/api.js";
import { me, tokenOf } from "../core/players.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { attempt } from "../ui/feedback.js";
import { focusAction, MovePicker } from "./move-picker.js";
import { questionText } from "./position-text.js";

/** @import {Explained, Question} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/**
 * A round's wording and callbacks. Its strings are keys of messages.
 * @typedef {object} Round
 * @property {string} title
 * @property {(question: Question, right: boolean) => unknown} answered Called for each try.
 * @property {() => void} [settled] Called when a question is over.
 * @property {string} [missNote] What becomes of a question that is missed.
 * @property {string} [task]
 * @property {() => Content} [advice]
 */
/** @typedef {{move: string, right: boolean, explained: Explained | null}} Try The explanation follows the verdict. */

const TRIES = 2;

export class Quiz {
  number = 0;
  score = 0;
  /** Whether any try in the round was wrong. */
  hasSlipped = false;
  /** @type {Try[]} */
  tries = [];
  /** Whether the question is over, and its best answer on show. */
  isSettled = false;

  /** @param {Question[]} questions @param {Round} round */
  constructor(questions, round) {
    this.questions = questions;
    this.round = round;
    this.picker = this.#newPicker();
  }

  get isOver() {
    return this.number >= this.questions.length;
  }

  get question() {
    return this.questions[this.number];
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    if (!this.isOver) this.picker.onKey(event);
  }

  giveUp() {
    if (this.isSettled) return;
    this.#report(false);
    this.#settle();
  }

  next() {
    if (!this.isSettled) return;
    [this.number, this.tries, this.isSettled] = [this.number + 1, [], false];
    if (!this.isOver) this.picker = this.#newPicker();
    redraw();
  }

  /** @param {string} move */
  #answer(move) {
    // The same wrong move again is a finger's slip, and no second try.
    if (this.tries.some((each) => each.move === move)) return;
    const { good, best, reason } = this.question;
    const right = good.includes(move);
    const tried = { move, right, explained: move === best ? { reason, fault: null } : null };
    this.tries.push(tried);
    if (!tried.explained) explain(this.question, tried);
    this.score += Number(right);
    this.#report(right);
    if (right || this.tries.length >= TRIES) this.#settle();
  }

  /** @param {boolean} right */
  #report(right) {
    this.hasSlipped = this.hasSlipped || !right;
    this.round.answered(this.question, right);
  }

  #settle() {
    this.isSettled = true;
    this.round.settled?.();
    this.picker = new MovePicker({ ...this.question, legal_moves: [] }, () => {});
    redraw();
    focusAction();
  }

  #newPicker() {
    return new MovePicker(this.question, (move) => this.#answer(move), prefs.confirm);
  }
}

/**
 * Asks the server why a try is good or bad, and adds its answer to the try.
 * @param {Question} question @param {Try} tried
 */
function explain(question, tried) {
  const body = { position: questionText(question), move: tried.move, good: [question.best, ...question.good] };
  const options = { body, token: tokenOf(me()), repeatable: true, timeout: 60_000 };
  attempt(JSON.stringify(body), async () => {
    tried.explained = await request("POST", "/api/hint/explain", options);
  });
}
