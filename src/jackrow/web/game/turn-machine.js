// Models a turn as a state machine. It knows no page, network, time or rules: `advance` takes a state and an event, and
// gives the next state and at most one thing to do. An event that a step does not list changes nothing.

/** @import {CardView, Choice, HandView, HintView, PublicView} from "../api-types.js" */

/**
 * What the server last said.
 * @typedef {object} Facts
 * @property {Pick<PublicView, "game" | "ply" | "turn" | "is_over" | "hints_allowed" | "history">} table
 * @property {HandView[]} hands
 * @property {boolean} shared Whether several people play on this device, or did.
 */
/**
 * @typedef {{name: "covered"}
 *   | {name: "open"}
 *   | {name: "picked", card: number}
 *   | {name: "needsJack", space: string}
 *   | {name: "staged", card: number, space: string, ways: Choice[]}
 *   | {name: "asking"}
 *   | {name: "hinted", hints: HintView[]}
 *   | {name: "sending", card?: number, space?: string}
 *   | {name: "undoing"}} Step `card` is a place in the hand. Of `ways` and `hints`, the first is on show.
 */
/**
 * @typedef {object} State
 * @property {Facts | null} facts
 * @property {number | null} seat Whose hand is on show.
 * @property {Step} step
 * @property {number} ticket Counts requests, so that a late answer can be told from the awaited one.
 */
/**
 * @typedef {{type: "table", facts: Facts}
 *   | {type: "uncover", seat: number}
 *   | {type: "card", card: number}
 *   | {type: "space", space: string, confirms: boolean}
 *   | {type: "typed", text: string}
 *   | {type: "answer", ticket: number, hints?: HintView[]}
 *   | {type: "play" | "swap" | "pass" | "next" | "cancel" | "hint" | "undo"}} TurnEvent
 */
/**
 * @typedef {{type: "move", move: string} | {type: "hint"} | {type: "undo"}} Errand
 * @typedef {Errand | {type: "unreachable", space: string} | {type: "notYourTurn"}} Effect
 * @typedef {{state: State, effect?: Effect}} Outcome
 */

/** @type {State} */
export const START = { facts: null, seat: null, step: { name: "covered" }, ticket: 0 };

/** @type {Step} */
const OPEN = { name: "open" };
const HINTS_SHOWN = 3;
const CHOOSING = ["card", "space", "typed", "pass", "cancel", "undo"];

/** The events that each step listens to, besides a new table. @type {Record<Step["name"], string[]>} */
const HEEDED = {
  covered: ["uncover"],
  open: [...CHOOSING, "hint"],
  picked: [...CHOOSING, "hint", "swap"],
  needsJack: [...CHOOSING, "hint"],
  staged: [...CHOOSING, "hint", "play", "next"],
  asking: [...CHOOSING, "answer"],
  hinted: [...CHOOSING, "play", "next"],
  sending: ["answer"],
  undoing: ["answer"],
};

/** @param {State} state @param {TurnEvent} event @returns {Outcome} */
export function advance(state, event) {
  if (event.type === "table") return { state: follow(state, event.facts) };
  const { step, facts } = state;
  if (!facts || facts.table.is_over || !HEEDED[step.name].includes(event.type)) return { state };
  if (event.type === "uncover") {
    return { state: event.seat === seatToUncover(state) ? { ...state, seat: event.seat, step: OPEN } : state };
  }
  const hand = /** @type {HandView} */ (handOf(state));
  switch (event.type) {
    case "card":
      return pickCard(state, hand, event.card);
    case "space":
      return pickSpace(state, hand, event.space, event.confirms);
    case "typed":
      return playWritten(state, hand, event.text);
    case "play":
      if (step.name === "hinted") return playWritten(state, hand, step.hints[0].move, true);
      return step.name === "staged" ? send(state, step.ways[0].move, step) : { state };
    case "swap":
      return step.name === "picked" ? sendIfLegal(state, hand, `swap:${hand.hand[step.card]}`) : { state };
    case "pass":
      return sendIfLegal(state, hand, "pass");
    case "next":
      return showNext(state);
    case "cancel":
      return go(state, OPEN);
    case "hint":
      return facts.table.hints_allowed && canMove(hand) ? ask(state, { name: "asking" }, { type: "hint" }) : { state };
    case "undo":
      return hand.can_undo ? ask(state, { name: "undoing" }, { type: "undo" }) : { state };
    case "answer":
      return awaits(state, event.ticket) ? go(state, answered(step, event.hints)) : { state };
  }
}

/** Returns the hand on show, if any. @param {State} state */
export function handOf({ facts, seat }) {
  return facts?.hands.find((hand) => hand.seat === seat);
}

/**
 * Returns the seat that may lift the cover: the one to move, or the only one left on this device.
 * @param {State} state
 */
export function seatToUncover({ facts }) {
  return facts?.hands.find((hand) => facts.hands.length === 1 || hand.seat === facts.table.turn)?.seat;
}

/** Whether this request's answer still matters. @param {State} state @param {number} ticket */
export function awaits(state, ticket) {
  return ticket === state.ticket && HEEDED[state.step.name].includes("answer");
}

/** @param {HandView} [hand] */
export function canMove(hand) {
  return Boolean(hand?.legal_moves.length);
}

/**
 * Takes in a new table, and keeps the current step only if it still applies.
 * @param {State} state @param {Facts} facts @returns {State}
 */
function follow(state, facts) {
  const seat = seatOnShow(state, facts);
  const next = { ...state, facts, seat };
  if (seat === null) return { ...next, step: START.step };
  const sameHand = seat === state.seat && `${handOf(state)?.hand}` === `${handOf(next)?.hand}`;
  const [before, now] = [state.facts?.table, facts.table];
  if (!sameHand || before?.game !== now.game || now.is_over || now.ply < before.ply) return { ...next, step: OPEN };
  const unmoved = now.ply === before.ply && canMove(handOf(state)) === canMove(handOf(next));
  // A card picked out of turn stays picked while others move, and their moves don't answer a take-back.
  const outlasts = state.step.name === "picked" || state.step.name === "undoing";
  const hasPlayed = now.history.some((ply) => ply.ply >= before.ply && ply.seat === seat);
  return unmoved || (outlasts && !hasPlayed) ? next : { ...next, step: OPEN };
}

/**
 * Returns the seat whose hand is shown, or null. On a shared device, a hand shows only from its player's own tap until
 * their turn ends.
 * @param {State} state @param {Facts} facts
 */
function seatOnShow({ facts: before, seat }, { hands, table, shared }) {
  if (hands.length === 1 && (!shared || hands[0].seat === seat)) return hands[0].seat;
  if (!before || before.table.game !== table.game || hands.length > before.hands.length) return null;
  const turnEnded = table.history.some((ply) => ply.ply >= before.table.ply && ply.kind !== "swap");
  return seat === table.turn && !turnEnded && hands.some((hand) => hand.seat === seat) ? seat : null;
}

/** @param {State} state @param {HandView} hand @param {number} card */
function pickCard(state, hand, card) {
  const { step } = state;
  if (!hand.cards[card]) return { state };
  if (step.name === "needsJack" && hand.cards[card].targets.includes(step.space)) {
    // Always to be confirmed: a jack picked only to see where it can go must not be spent on an earlier tap.
    return go(state, staged(hand, card, step.space));
  }
  return go(state, "card" in step && step.card === card ? OPEN : { name: "picked", card });
}

/** @param {State} state @param {HandView} hand @param {string} space @param {boolean} confirms @returns {Outcome} */
function pickSpace(state, hand, space, confirms) {
  const { step } = state;
  if (step.name === "staged" && step.space === space) {
    return step.ways.length > 1 ? showNext(state) : send(state, step.ways[0].move, step);
  }
  const reaches = (/** @type {CardView} */ card) => card.targets.includes(space);
  if (!hand.cards.some(reaches)) return { state, effect: { type: "unreachable", space } };
  if (!canMove(hand)) return { state, effect: { type: "notYourTurn" } };
  const held = "card" in step ? step.card : undefined;
  const plain = hand.cards.findIndex((card) => card.kind === "plain" && reaches(card));
  const card = held !== undefined && reaches(hand.cards[held]) ? held : plain;
  if (card < 0) return go(state, { name: "needsJack", space });
  const move = staged(hand, card, space);
  const isDoubtful = move.ways.length > 1 || step.name === "staged" || (held ?? card) !== card;
  return confirms || isDoubtful ? go(state, move) : send(state, move.ways[0].move, move);
}

/**
 * Plays a typed or hinted move. If it could make its sequence in several ways, the player is asked which.
 * @param {State} state @param {HandView} hand @param {string} text
 * @param {boolean} onlyAdvice Whether the fives that it names are a suggestion, and not the player's choice.
 */
function playWritten(state, hand, text, onlyAdvice = false) {
  const [placement, ...fives] = gist(text);
  const candidates = Object.keys(hand.choices).filter((move) => placement.endsWith(move.slice(3).toUpperCase()));
  if (!candidates.length) return send(state, text);
  const named = candidates.find((move) => gist(move)[0] === placement);
  const move = named ?? candidates[0];
  const fits = (/** @type {Choice} */ way) => fives.every((five) => gist(way.move).includes(five));
  const fitting = hand.choices[move].filter(fits);
  const ways = onlyAdvice ? [...fitting, ...hand.choices[move].filter((way) => !fits(way))] : fitting;
  if (ways.length < 2) return send(state, text);
  const space = move.slice(3);
  // Only the server reads every way to write a card. One that isn't plain here counts as a tap on its space.
  if (!named) return pickSpace({ ...state, step: OPEN }, hand, space, true);
  return go(state, { name: "staged", card: hand.hand.indexOf(move.slice(0, 2)), space, ways });
}

/** Normalises a typed move into its placement and the fives that it names. @param {string} text */
function gist(text) {
  const [placement, ...fives] = text
    .toUpperCase()
    .replace(/[♠♥♦♣♤♡♢♧]/g, (suit) => "SHDC"["♠♥♦♣♤♡♢♧".indexOf(suit) % 4])
    .replace(/[^A-Z0-9=]/g, "")
    .split("=");
  return [placement.replace(/^10/, "T"), ...fives.map((five) => `${five.match(/[A-Z]\d+/g)?.sort()}`)];
}

/** @param {HandView} hand @param {number} card @param {string} space @returns {Step & {name: "staged"}} */
function staged(hand, card, space) {
  const move = `${hand.hand[card]}${hand.cards[card].kind === "remove" ? "x" : "@"}${space}`;
  return { name: "staged", card, space, ways: hand.choices[move] ?? [{ move, fives: [] }] };
}

/** @param {State} state */
function showNext(state) {
  const { step } = state;
  if (step.name === "staged") return go(state, { ...step, ways: [...step.ways.slice(1), step.ways[0]] });
  if (step.name === "hinted") return go(state, { ...step, hints: [...step.hints.slice(1), step.hints[0]] });
  return { state };
}

/**
 * Returns the step that follows an answer. A move that is still being sent was refused, since one that was played would
 * have changed the table first.
 * @param {Step} step @param {HintView[]} [hints] @returns {Step}
 */
function answered(step, hints) {
  if (step.name === "asking" && hints?.length) return { name: "hinted", hints: hints.slice(0, HINTS_SHOWN) };
  return step.name === "sending" && step.card !== undefined ? { name: "picked", card: step.card } : OPEN;
}

/** @param {State} state @param {HandView} hand @param {string} move */
function sendIfLegal(state, hand, move) {
  return hand.legal_moves.includes(move) ? send(state, move) : { state };
}

/** @param {State} state @param {string} move @param {{card?: number, space?: string}} shown */
function send(state, move, { card, space } = {}) {
  return ask(state, { name: "sending", card, space }, { type: "move", move });
}

/**
 * Starts a request, under a new ticket.
 * @param {State} state @param {Step} step @param {Errand} effect @returns {Outcome}
 */
function ask(state, step, effect) {
  return { state: { ...state, step, ticket: state.ticket + 1 }, effect };
}

/** @param {State} state @param {Step} step @returns {Outcome} */
function go(state, step) {
  return { state: { ...state, step } };
}
