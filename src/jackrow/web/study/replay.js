// Holds a game under review: the seat that is followed, the move on show, and the verdicts once they have come.

import { request } from "../core/api.js";
import { t } from "../core/i18n.js";
import { lastOf } from "../core/lists.js";
import { me } from "../core/players.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { attempt } from "../ui/feedback.js";
import { botName, nameWord } from "../ui/words.js";
import { MovePicker } from "./move-picker.js";

/** @import {Judged, Mistake, OutlinedGame, Question, Reason, ReviewState} from "../api-types.js" */
/** @typedef {{move: string, win_chance: number, reason: Reason, fault?: Reason | null}} Option */

export class Replay {
  /** Each seat's mistakes as questions; null until the verdicts have come. @type {Question[][] | null} */
  questions = null;
  ahead = 0;
  done = 0;
  /** Why the verdicts will not come. @type {import("../core/dom.js").Content} */
  fault = null;
  /** The move that the reader asked about, in the place of the one played. @type {Option | null} */
  chosen = null;
  /** A move that is being judged. @type {string | null} */
  trying = null;
  #moved;

  /**
   * @param {import("./sources.js").Source} source @param {OutlinedGame} game
   * @param {{move?: number, seat?: number}} place Where the reader was; with no move, at the end. @param {() => void} moved
   */
  constructor(source, game, { move, seat }, moved) {
    this.source = source;
    this.game = game;
    this.review = game.outline;
    this.last = this.review.steps.length - 1;
    /** The position in which the move on show was chosen. */
    this.index = move ? Math.max(0, Math.min(this.indexBefore(move), this.last)) : this.last;
    this.seat = seat ?? game.seat ?? likelySeat(this.review.names);
    this.picker = this.#newPicker();
    this.#moved = moved;
  }

  get step() {
    return this.review.steps[this.index];
  }

  /**
   * Returns the step that the move on show led to. There is none at the end.
   * @returns {import("../api-types.js").Step | undefined}
   */
  get played() {
    return this.review.steps[this.index + 1];
  }

  /** Returns the mistake that is about to be made in this position, if any. */
  get mistake() {
    return this.review.mistakes.find((mistake) => mistake.ply === this.step.ply + 1);
  }

  /** Lists the followed seat's mistakes, without those of anyone who played in its person's place. */
  get own() {
    return this.review.mistakes.filter(({ seat, by }) => seat === this.seat && by === null);
  }

  /** @returns {Mistake | undefined} */
  get worst() {
    return lastOf([...this.own].sort((one, other) => one.loss - other.loss));
  }

  /** Takes in the server's progress with the review, or its verdicts. @param {ReviewState} state */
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
      this.picker = this.#newPicker();
    }
    redraw();
  }

  /** Returns the index of the step in which a move was chosen. @param {number} ply */
  indexBefore(ply) {
    return ply - 1 - this.review.steps[0].ply;
  }

  /** @param {number} index */
  go(index) {
    this.index = Math.max(0, Math.min(this.last, index));
    this.picker = this.#newPicker();
    this.#moved();
    this.choose(null);
  }

  /** @param {Option | null} option */
  choose(option) {
    [this.chosen, this.trying] = [option?.move === this.played?.move ? null : option, null];
    this.picker.handle({ type: "cancel" });
    redraw();
  }

  /** Follows another seat, starting at its worst mistake. @param {number} seat */
  follow(seat) {
    this.seat = seat;
    this.go(this.worst ? this.indexBefore(this.worst.ply) : this.last);
  }

  /**
   * Returns a seat's name as the table shows it.
   * @param {number} seat @param {string | null} by Who moved in that seat, if not its occupant.
   */
  plainName(seat, by = null) {
    const { names } = this.review;
    const { isBot, name } = occupant(by ?? names[seat]);
    if (isBot) return botName(name);
    const isOnlyPerson = names.every((other, number) => number === seat || occupant(other).isBot);
    const isReader = this.source.code ? seat === this.game.seat : !name && isOnlyPerson;
    return isReader && by === null ? t("you") : name || t("seat.unnamed", { number: seat + 1 });
  }

  /** @param {number} seat @param {string | null} [by] */
  nameOf(seat, by) {
    return nameWord(this.plainName(seat, by));
  }

  #newPicker() {
    const { step, review, game, index } = this;
    const legal_moves = this.questions ? game.legal_moves[index] : [];
    const choice = { side: step.turn % review.sides, hand: step.hands[step.turn], legal_moves };
    return new MovePicker({ ...choice, board: review.board, chips: step.chips }, (move) => this.#judge(move));
  }

  /**
   * Shows a move that the reader tries, and asks the server to judge it unless the review already has.
   * @param {string} move
   */
  #judge(move) {
    const { played, mistake, step, game, source } = this;
    const options = played?.options ?? [];
    const known = options.find((option) => option.move === move);
    if (known) return this.choose(known);
    const [best] = options;
    const body = { record: game.record, ply: step.ply, move, good: mistake?.good ?? [best.move] };
    const ask = async () => {
      /** @type {Judged} */
      const judged = await request("POST", "/api/review/try", { body, token: source.token, timeout: 60_000 });
      const win_chance = Math.max(0, best.win_chance - judged.loss);
      if (this.trying === move && this.step === step) this.choose({ move, win_chance, ...judged });
    };
    if (this.trying === move) return;
    this.trying = move;
    attempt(`try ${performance.now()}`, ask).then(() => {
      if (this.trying === move) this.trying = null; // It failed, and the warning says so.
      redraw();
    });
  }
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
