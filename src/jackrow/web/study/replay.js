// A reviewed game, and the step of it that is on show.

import { redraw } from "../core/screen.js";
import { botName, nameWord, partsOf, sideName } from "../ui/words.js";

/** @import {ReviewedGame} from "../api-types.js" */
/** @import {Board} from "../ui/board.js" */

export class Replay {
  index = 0;

  /** @param {ReviewedGame} game */
  constructor({ review, record, seed_checked }) {
    this.review = review;
    this.record = record;
    this.seedChecked = seed_checked;
    this.last = review.steps.length - 1;
    this.index = this.last;
  }

  get step() {
    return this.review.steps[this.index];
  }

  /** The mistake that is about to be made in this position, if any. */
  get mistake() {
    return this.review.mistakes.find((mistake) => mistake.ply === this.step.ply + 1);
  }

  /** The step in which a move was chosen. @param {number} ply */
  indexBefore(ply) {
    return ply - 1 - this.review.steps[0].ply;
  }

  /** @param {number} index */
  go(index) {
    this.index = Math.max(0, Math.min(this.last, index));
    redraw();
  }

  /** @param {number} seat */
  nameOf(seat) {
    const { names, sides, players } = this.review;
    const number = players > sides ? ` ${Math.floor(seat / sides) + 1}` : "";
    // A record of version 1 calls a bot "hard bot".
    const written = (names[seat] ?? "").replace(/^(random|easy|medium|hard|expert) bot$/, "bot:$1");
    const [, kind, name] = /^(?:(bot|human):)?(.*)$/.exec(written) ?? [];
    return nameWord(kind === "bot" ? botName(name) : name || sideName(seat % sides) + number);
  }

  /** @returns {Board} */
  get board() {
    const { step, mistake, review } = this;
    const board = { cards: review.board, chips: step.chips, lines: step.sequences };
    if (mistake) {
      const better = partsOf(mistake.better);
      const fives = better.fives.map((five) => ({ side: mistake.side, spaces: five.split("-"), tentative: true }));
      return {
        ...board,
        lines: [...board.lines, ...fives],
        marks: { advised: [better.space], mistaken: [partsOf(mistake.move).space] },
        ghosts: better.kind === "place" ? { [better.space]: mistake.side } : {},
      };
    }
    const space = step.space ?? "";
    const taken = space in step.chips ? undefined : review.steps[this.index - 1]?.chips[space];
    return { ...board, marks: { last: [space] }, taken: taken === undefined ? {} : { [space]: taken } };
  }
}
