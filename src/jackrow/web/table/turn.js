// Making a move: the card or the space first, then the five if there is a choice, then the confirm step.
// What is legal comes from the server.

import { rich, t } from "../core/i18n.js";
import { prefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { attempt, clearFlash, flash } from "../ui/feedback.js";
import { cardAt } from "../ui/spaces.js";
import { cardWord, partsOf } from "../ui/words.js";

/** @import {CardView, Choice, HintView, PublicView} from "../api-types.js" */
/** @import {Session} from "./session.js" */

export class Turn {
  /** The chosen card's place in the hand. @type {number | null} */
  picked = null;
  /** The chosen space. Without `ways`, it waits for a jack. @type {string | null} */
  space = null;
  /** The ways to play the move that waits to be confirmed; the first is on show. @type {Choice[]} */
  ways = [];
  sending = false;
  /** The first is on show. @type {HintView[]} */
  hints = [];
  /** On a shared device, whose cards may be seen. @type {number | null} */
  #uncovered = null;
  #lastHand = "";

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.listeners.push((before) => this.#follow(before));
  }

  /** The hand on show, if any. */
  get hand() {
    const { hands } = this.session;
    return hands.length === 1 ? hands[0] : hands.find((hand) => hand.seat === this.#uncovered);
  }

  get card() {
    return this.picked === null ? undefined : this.hand?.cards[this.picked];
  }

  get canMove() {
    return Boolean(this.hand?.legal_moves.length);
  }

  /** @param {string} move */
  isLegal(move) {
    return Boolean(this.hand?.legal_moves.includes(move));
  }

  uncover() {
    this.#uncovered = this.session.table.turn;
    redraw();
  }

  /** @param {number} index */
  pickCard(index) {
    const card = this.hand?.cards[index];
    if (!card || this.sending) return;
    const waiting = this.ways.length ? null : this.space;
    const again = index === this.picked;
    this.#clear();
    this.picked = again ? null : index;
    // A jack picked only to see where it can go must not be spent on a space tapped a while ago.
    if (waiting && card.targets.includes(waiting)) this.#stage(card, waiting, true);
    redraw();
  }

  /** @param {string} space */
  pickSpace(space) {
    const cards = this.hand?.cards;
    if (!cards || this.sending || this.session.table.is_over) return;
    if (space === this.space && this.ways.length) return this.confirm();
    const held = this.card;
    const reaches = (/** @type {CardView} */ card) => card.targets.includes(space);
    const card = held && reaches(held) ? held : cards.find((card) => card.kind === "plain" && reaches(card));
    if (!card && !cards.some(reaches)) return flash(this.#whyNot(space));
    if (!this.canMove) return flash(t("error.not_your_turn"));
    this.#clear();
    this.space = space;
    if (card) {
      this.picked = cards.indexOf(card);
      this.#stage(card, space, prefs.confirm || Boolean(held && held !== card));
    }
    redraw();
  }

  nextWay() {
    this.ways.push(...this.ways.splice(0, 1));
    redraw();
  }

  confirm() {
    this.play(this.ways[0].move);
  }

  cancel() {
    if (!this.sending) this.#clear();
    redraw();
  }

  /** @param {string} move @returns {Promise<boolean>} Whether it was played. */
  async play(move) {
    if (this.sending) return false;
    const { ply, game } = this.session.table;
    this.sending = true;
    redraw();
    const options = { seat: this.hand?.seat, body: { ply, game, move }, repeatable: true };
    const played = await this.session.act("POST", "/moves", options);
    this.sending = false;
    if (!played) this.#unstage();
    redraw();
    return played;
  }

  undo() {
    const { ply, game } = this.session.table;
    this.session.act("POST", "/undo", { seat: this.hand?.seat, body: { ply, game } });
  }

  askForHint() {
    const { ply } = this.session.table;
    attempt("hint", async () => {
      const { moves } = await this.session.send("GET", "/hint", { seat: this.hand?.seat, timeout: 60_000 });
      if (ply !== this.session.table.ply || this.sending) return;
      this.#clear();
      this.hints = moves.slice(0, 3);
    });
  }

  nextHint() {
    this.hints.push(...this.hints.splice(0, 1));
    redraw();
  }

  /** The card and space of the hint on show. */
  get advice() {
    return this.hints.length ? partsOf(this.hints[0].move) : null;
  }

  /** @param {CardView} card @param {string} space @param {boolean} ask */
  #stage(card, space, ask) {
    const move = `${card.card}${card.kind === "remove" ? "x" : "@"}${space}`;
    this.space = space;
    this.ways = [...(this.hand?.choices[move] ?? [{ move, fives: [] }])];
    if (!ask && this.ways.length === 1) this.confirm();
  }

  /** @param {string} space */
  #whyNot(space) {
    const { board, chips, seats } = this.session.table;
    const shown = cardAt(board, space);
    if (!shown) return rich("error.corner", { space });
    if (this.card?.kind === "remove") {
      const isOwn = chips[space] === seats[this.hand?.seat ?? 0].side;
      return rich(!(space in chips) ? "error.no_chip" : isOwn ? "error.own_chip" : "error.in_sequence", { space });
    }
    return space in chips ? rich("error.covered", { space }) : rich("error.not_in_hand", { card: cardWord(shown) });
  }

  #unstage() {
    this.space = null;
    this.ways = [];
    this.hints = [];
  }

  #clear() {
    clearFlash();
    this.#unstage();
    this.picked = null;
  }

  /** @param {PublicView | null} before */
  #follow(before) {
    const { table } = this.session;
    if (before?.ply !== table.ply || before.game !== table.game) {
      this.#unstage();
      const fresh = table.history.filter((ply) => ply.ply >= (before?.ply ?? 0));
      if (before?.game !== table.game || fresh.some((ply) => ply.kind !== "swap")) this.#uncovered = null;
    }
    // A card picked out of turn stays picked while others move.
    const played = table.history.findLast((ply) => ply.seat === this.hand?.seat);
    const hand = `${table.game} ${this.hand?.hand} ${played?.ply}`;
    if (hand !== this.#lastHand || table.is_over) this.picked = null;
    this.#lastHand = hand;
  }
}
