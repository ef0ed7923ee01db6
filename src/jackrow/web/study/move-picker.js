// Lets the reader pick one move in a position away from any table, with the same state machine as in a game.

import { focus, h } from "../core/dom.js";
import { rich, t } from "../core/i18n.js";
import { redraw } from "../core/screen.js";
import { advance, START } from "../game/turn-machine.js";
import { cursorToMarked } from "../ui/board-keys.js";
import { jackKind, playingCard } from "../ui/card.js";
import { button, iconButton } from "../ui/controls.js";
import { withMove } from "../ui/explain.js";
import { clearWarning, flash } from "../ui/feedback.js";
import { cardAt, SPACES } from "../ui/spaces.js";
import { cardName, cardWord, moveWord, partsOf } from "../ui/words.js";

/** @import {CardView, HandView, Question} from "../api-types.js" */
/** @import {Content} from "../core/dom.js" */
/** @import {Board} from "../ui/board.js" */
/** @typedef {Pick<Question, "side" | "hand" | "legal_moves" | "board" | "chips">} Choice */

export class MovePicker {
  #turn = START;
  #open;
  #choice;
  #picked;
  #confirms;

  /** @param {Choice} choice @param {(move: string) => void} picked @param {boolean} confirms */
  constructor(choice, picked, confirms = false) {
    this.hand = handIn(choice);
    const table = { game: 0, ply: 0, turn: 0, is_over: false, hints_allowed: false, history: [] };
    this.#open = advance(START, { type: "table", facts: { table, hands: [this.hand], shared: false } }).state;
    this.#turn = this.#open;
    this.#choice = choice;
    this.#picked = picked;
    this.#confirms = confirms;
  }

  /** Returns the chosen card's place in the hand. */
  get card() {
    return "card" in this.#turn.step ? this.#turn.step.card : undefined;
  }

  /** @param {import("../game/turn-machine.js").TurnEvent} event */
  handle(event) {
    if (!this.hand.legal_moves.length) return;
    const { state, effect } = advance(this.#turn, event);
    this.#turn = effect?.type === "move" ? this.#open : state;
    clearWarning();
    if (effect?.type === "move") this.#picked(effect.move);
    else if (effect?.type === "unreachable") flash(rich("quiz.unreachable", { space: effect.space }));
    redraw();
  }

  /** Handles the same keys as a game: a digit picks a card, and Escape puts it back. @param {KeyboardEvent} event */
  onKey({ key, target, ctrlKey, metaKey, altKey }) {
    if (ctrlKey || metaKey || altKey || (target instanceof Element && target.closest("select, dialog"))) return;
    if (/^[1-7]$/.test(key)) this.#pickByKeyboard(Number(key) - 1);
    else if (key === "Escape") this.handle({ type: "cancel" });
  }

  /** Lists the spaces that the hand can play without a jack. */
  get playable() {
    return this.hand.cards.flatMap((card) => (card.kind === "plain" ? card.targets : []));
  }

  /**
   * Returns the board to draw, with the move under way marked on it.
   * @param {Board} plain @param {Board} explained What is shown until a move is under way. @returns {Board}
   */
  board(plain, explained) {
    const { step } = this.#turn;
    const onPick = (/** @type {string} */ space) => this.handle({ type: "space", space, confirms: this.#confirms });
    if (step.name === "staged") return { ...withMove(plain, this.#choice.side, step.ways[0].move, "chosen"), onPick };
    if (this.card === undefined) return { ...explained, onPick };
    const marks = { ...explained.marks, playable: [], target: this.hand.cards[this.card].targets };
    return { ...explained, marks, onPick };
  }

  /**
   * Returns what has to be said or asked about the move under way, if anything.
   * @returns {{words: Content, actions?: Content} | null}
   */
  prompt() {
    const { step } = this.#turn;
    const line = (/** @type {Content} */ words) => h("p", null, words);
    if (step.name === "staged") {
      const actions = [
        step.ways.length > 1 && button(t("prompt.other_five"), () => this.handle({ type: "next" })),
        iconButton("close", t("cancel"), () => this.handle({ type: "cancel" })),
        primary(t("prompt.play"), () => this.handle({ type: "play" })),
      ];
      return { words: line(moveWord(step.ways[0].move)), actions };
    }
    if (step.name === "needsJack") {
      const key = step.space in this.#choice.chips ? "prompt.needs_remover" : "prompt.needs_wild";
      return { words: line(t(key, { space: step.space })) };
    }
    if (this.card === undefined) return null;
    const { card, kind, dead, targets } = this.hand.cards[this.card];
    if (!dead) return targets.length ? null : { words: line(t(`prompt.no_target.${kind}`)) };
    const canSwap = this.hand.legal_moves.includes(`swap:${card}`);
    const actions = canSwap && primary(t("prompt.swap"), () => this.handle({ type: "swap" }));
    return { words: line(rich(canSwap ? "prompt.dead" : "quiz.dead", { card: cardWord(card) })), actions };
  }

  /** @param {string} label @param {string} [advised] A move, whose card stands out. */
  handView(label, advised) {
    /** @param {CardView} card @param {number} index */
    const held = ({ card, kind, dead }, index) => {
      const tag = dead ? "dead" : kind !== "plain" && kind;
      const props = {
        type: "button",
        "data-card": card,
        "data-advised": this.card === undefined && Boolean(advised) && partsOf(advised ?? "").card === card,
        "aria-pressed": this.card === index,
        vars: { fan: 0 },
        // A click that no pointer made has a count of 0.
        onclick: (/** @type {MouseEvent} */ event) =>
          event.detail ? this.handle({ type: "card", card: index }) : this.#pickByKeyboard(index),
      };
      const name = h("span.unseen", null, cardName(card), tag && `, ${t(`label.${tag}`)}`);
      return h("button.held", props, playingCard(card, dead), name);
    };
    return h("div.hand", { role: "group", "aria-label": label }, this.hand.cards.map(held));
  }

  /** @param {number} card */
  #pickByKeyboard(card) {
    this.handle({ type: "card", card });
    if (this.card === undefined) return;
    if (this.prompt()?.actions) focusAction();
    else cursorToMarked();
  }
}

export function focusAction() {
  focus('.desk [data-look="primary"]');
}

/**
 * Draws the desk's main button. After a press, the focus goes to whichever takes its place.
 * @param {string} label @param {() => void} action
 */
export function primary(label, action) {
  const press = () => {
    action();
    focusAction();
  };
  return button(label, press, { look: "primary", key: label, "data-once": true });
}

/**
 * Builds from the legal moves the `HandView` that a table's server would send.
 * @param {Choice} choice @returns {HandView}
 */
function handIn({ hand, legal_moves, board, chips }) {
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
  const cards = hand.map(describe);
  return { seat: 0, hand, cards, legal_moves, choices, open_fours: [], can_undo: false, resigning: null };
}
