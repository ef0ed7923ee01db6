// Connects the turn's state machine to the page: it feeds it taps and tables, and does what it asks for.

import { Refusal } from "../core/api.js";
import { rich, t } from "../core/i18n.js";
import { prefs, setPrefs } from "../core/prefs.js";
import { redraw } from "../core/screen.js";
import { bySuit } from "../ui/card.js";
import { clearWarning, explain, flash } from "../ui/feedback.js";
import { cardAt } from "../ui/spaces.js";
import { cardWord, partsOf } from "../ui/words.js";
import { advance, awaits, canMove, handOf, START, seatToUncover } from "./turn-machine.js";

/** @import {Session} from "../table/session.js" */
/** @import {Errand, TurnEvent} from "./turn-machine.js" */

const HINT_PATIENCE_MS = 60_000;

export class Turn {
  #state = START;

  /** @param {Session} session */
  constructor(session) {
    this.session = session;
    session.listen((before) => {
      const { seat } = this.#state;
      this.#follow();
      // A refusal can name a card, which is nothing for the next player to read.
      if (before && seat !== null && seat !== this.#state.seat) clearWarning();
    });
  }

  #follow() {
    const { table, hands, isShared } = this.session;
    const facts = { table, hands: prefs.sorted ? hands.map(sorted) : hands, shared: isShared };
    this.#state = advance(this.#state, { type: "table", facts }).state;
  }

  toggleSorting() {
    setPrefs({ sorted: !prefs.sorted });
    this.#follow();
    redraw();
  }

  get step() {
    return this.#state.step;
  }

  get hand() {
    return handOf(this.#state);
  }

  get seatToUncover() {
    return seatToUncover(this.#state);
  }

  get canMove() {
    return canMove(this.hand);
  }

  /** Whether a move or a take-back is on its way. */
  get isBusy() {
    return this.step.name === "sending" || this.step.name === "undoing";
  }

  /** Returns the chosen card's place in the hand. */
  get picked() {
    return "card" in this.step ? this.step.card : undefined;
  }

  get card() {
    return this.picked === undefined ? undefined : this.hand?.cards[this.picked];
  }

  /** Returns the card and space of the hint on show. */
  get advice() {
    return this.step.name === "hinted" ? partsOf(this.step.hints[0].move) : null;
  }

  /** @param {string} move */
  isLegal(move) {
    return Boolean(this.hand?.legal_moves.includes(move));
  }

  /**
   * Feeds an event to the state machine, redraws, and carries out its effect.
   * @param {TurnEvent} event @returns {Promise<boolean>} False if it was refused.
   */
  async handle(event) {
    const { state, effect } = advance(this.#state, event);
    if (state !== this.#state && event.type !== "answer") clearWarning();
    this.#state = state;
    redraw();
    if (!effect) return true;
    if (effect.type === "unreachable") flash(this.#whyNot(effect.space));
    else if (effect.type === "notYourTurn") flash(t("error.not_your_turn"));
    else return this.#run(effect);
    return false;
  }

  /**
   * Sends a move, a take-back or a request for a hint, and tells the state machine when it is answered.
   * @param {Errand} errand
   */
  async #run(errand) {
    const { ticket, seat } = this.#state;
    const { ply, game } = this.session.table;
    // Sent again after a take-back, a move whose answer was lost would play itself.
    const wanted = () => awaits(this.#state, ticket);
    const options = { seat: seat ?? undefined, repeatable: true, wanted };
    let hints;
    try {
      if (errand.type === "hint") {
        hints = (await this.session.send("GET", "/hint", { ...options, timeout: HINT_PATIENCE_MS })).moves;
      } else if (errand.type === "undo") {
        await this.session.send("POST", "/undo", { ...options, body: { ply, game } });
      } else {
        await this.session.send("POST", "/moves", { ...options, body: { ply, game, move: errand.move } });
      }
      return true;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The clock may have played first. Any other refusal that comes after the table moved on is old news.
      const matters = wanted() || (errand.type === "move" && error.reason === "stale");
      if (matters) flash(explain(error));
      return !matters;
    } finally {
      this.handle({ type: "answer", ticket, hints });
    }
  }

  /** Explains why the hand can't play on this space. @param {string} space */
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
}

/** @param {import("../api-types.js").HandView} hand */
function sorted(hand) {
  const cards = [...hand.cards].sort((one, other) => bySuit(one.card, other.card));
  return { ...hand, cards, hand: cards.map(({ card }) => card) };
}
