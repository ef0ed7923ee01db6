// A game under review: whose story it is, the step on show, and the verdicts once they have come.

import { lastOf } from "../core/lists.js";
import { me } from "../core/players.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { botName, nameWord, partsOf, sideName } from "../ui/words.js";

/** @import {Mistake, OutlinedGame, Question, ReviewState} from "../api-types.js" */
/** @import {Board} from "../ui/board.js" */

export class Replay {
  /** By seat, and null until the verdicts have come. @type {Question[][] | null} */
  questions = null;
  ahead = 0;
  done = 0;
  /** Why the verdicts will not come. @type {import("../core/dom.js").Content} */
  fault = null;
  /** Whether the reader has chosen a step, which the verdicts then leave alone. */
  #hasMoved;
  #moved;

  /**
   * @param {import("./sources.js").Source} source @param {OutlinedGame} game
   * @param {{index?: number, seat?: number}} place Where the reader was. @param {() => void} moved
   */
  constructor(source, game, { index, seat }, moved) {
    this.source = source;
    this.game = game;
    this.review = game.outline;
    this.last = this.review.steps.length - 1;
    this.index = Math.min(index ?? this.last, this.last);
    this.seat = seat ?? game.seat ?? likelySeat(this.review.names);
    this.#hasMoved = index !== undefined;
    this.#moved = moved;
  }

  get step() {
    return this.review.steps[this.index];
  }

  /** The mistake that is about to be made in this position, if any. */
  get mistake() {
    return this.review.mistakes.find((mistake) => mistake.ply === this.step.ply + 1);
  }

  /** The mistakes of the one whose story it is, and not of those who played for them. */
  get own() {
    return this.review.mistakes.filter(({ seat, by }) => seat === this.seat && by === null);
  }

  /** @returns {Mistake | undefined} */
  get worst() {
    return lastOf([...this.own].sort((one, other) => one.loss - other.loss));
  }

  /** @param {ReviewState} state */
  hear({ ahead, done, verdicts }) {
    [this.ahead, this.done] = [ahead, done];
    if (verdicts) {
      // The server stores its verdicts without names.
      const { names, steps } = this.game.outline;
      const by = (/** @type {number} */ ply) => steps[ply - steps[0].ply].by;
      this.review = {
        ...verdicts.review,
        names,
        steps: verdicts.review.steps.map((step) => ({ ...step, by: by(step.ply) })),
        mistakes: verdicts.review.mistakes.map((mistake) => ({ ...mistake, by: by(mistake.ply) })),
      };
      this.questions = verdicts.questions;
      if (!this.#hasMoved && this.worst) this.index = this.indexBefore(this.worst.ply);
    }
    redraw();
  }

  /** The step in which a move was chosen. @param {number} ply */
  indexBefore(ply) {
    return ply - 1 - this.review.steps[0].ply;
  }

  /** @param {number} index */
  go(index) {
    this.index = Math.max(0, Math.min(this.last, index));
    this.#hasMoved = true;
    this.#moved();
    redraw();
  }

  /** @param {number} seat */
  follow(seat) {
    this.seat = seat;
    this.go(this.worst ? this.indexBefore(this.worst.ply) : this.index);
  }

  /** @param {number} seat @param {string | null} by Who moved in that seat, if not its occupant. */
  plainName(seat, by = null) {
    const { names, sides, players } = this.review;
    const number = players > sides ? ` ${Math.floor(seat / sides) + 1}` : "";
    const { isBot, name } = occupant(by ?? names[seat]);
    return isBot ? botName(name) : name || sideName(seat % sides) + number;
  }

  /** @param {number} seat @param {string | null} [by] */
  nameOf(seat, by) {
    return nameWord(this.plainName(seat, by));
  }

  /** @returns {Board} */
  get board() {
    const { step, mistake, review } = this;
    const board = { cards: review.board, chips: step.chips, lines: step.sequences };
    if (mistake) return withAdvice(board, mistake.side, mistake.better, mistake.move);
    const space = step.space ?? "";
    const taken = space in step.chips ? undefined : review.steps[this.index - 1]?.chips[space];
    return { ...board, marks: { last: [space] }, taken: taken === undefined ? {} : { [space]: taken } };
  }
}

/** @param {Board} board @param {number} side @param {string} good @param {string | null} bad @returns {Board} */
export function withAdvice(board, side, good, bad) {
  const { kind, space, fives } = partsOf(good);
  return {
    ...board,
    lines: [...(board.lines ?? []), ...fives.map((five) => ({ side, spaces: five.split("-"), tentative: true }))],
    marks: { advised: [space], mistaken: bad ? [partsOf(bad).space] : [] },
    ghosts: kind === "place" ? { [space]: side } : {},
  };
}

/** @param {string} written As in a record: `bot:hard`, a person's name, or `human:NAME`. */
function occupant(written) {
  const [, kind, name] = /^(?:(bot|human):)?(.*)$/s.exec(written) ?? [];
  return { isBot: kind === "bot", name };
}

/** The seat in the reader's name, or else the first person's. @param {string[]} names */
function likelySeat(names) {
  const mine = (me()?.name || prefs.name).toLowerCase();
  const people = names.map(occupant).flatMap(({ isBot, name }, seat) => (isBot ? [] : { name, seat }));
  return (people.find(({ name }) => name.toLowerCase() === mine) ?? people[0])?.seat ?? 0;
}
