// The turn's state machine, with no page. test_turn_machine.py runs this.

import assert from "node:assert/strict";
import { test } from "node:test";
import { advance, awaits, handOf, START } from "../../src/jackrow/web/game/turn-machine.js";

const CARDS = [
  { card: "7H", kind: "plain", targets: ["d6", "i5"], dead: false },
  { card: "JC", kind: "wild", targets: ["b2", "d6", "i5", "f5"], dead: false },
  { card: "JS", kind: "remove", targets: ["e6"], dead: false },
  { card: "6H", kind: "plain", targets: [], dead: true },
  { card: "TH", kind: "plain", targets: ["f5"], dead: false },
];
const [SEVEN, WILD, REMOVER, DEAD] = [0, 1, 2, 3];
const FIVES = ["TH@f5=c5-g5", "TH@f5=d5-h5"];

/** A table at which seats 0 and 1 hold the same cards, and have played `moves` in turn. */
function table(moves = [], { seats = [0], shared = seats.length > 1, ...changes } = {}) {
  let turn = 0;
  const history = moves.map((kind, ply) => {
    const seat = turn;
    if (kind !== "swap") turn = 1 - turn;
    return { ply, seat, kind };
  });
  const hands = seats.map((seat) => ({
    seat,
    hand: CARDS.map(({ card }) => card),
    cards: CARDS,
    legal_moves: seat === turn ? ["7H@d6", "swap:6H"] : [],
    choices: seat === turn ? { "TH@f5": FIVES.map((move) => ({ move, fives: [] })) } : {},
    can_undo: moves.length > 0,
  }));
  const view = { game: 1, ply: moves.length, turn, is_over: false, hints_allowed: true, history, ...changes };
  return { type: "table", facts: { table: view, hands, shared } };
}

const card = (card) => ({ type: "card", card });
const tap = (space) => ({ type: "space", space, confirms: true });
const click = (space) => ({ type: "space", space, confirms: false });
const typed = (text) => ({ type: "typed", text });
const uncover = (seat) => ({ type: "uncover", seat });
const answer = (ticket, ...moves) => ({ type: "answer", ticket, hints: moves.map((move) => ({ move })) });
const [play, swap, pass, next, cancel, hint, undo] = ["play", "swap", "pass", "next", "cancel", "hint", "undo"].map(
  (type) => ({ type }),
);
const ROUND = ["place", "place"];
const BOTH = { seats: [0, 1] };

function frozen(value) {
  if (value && typeof value === "object") Object.values(Object.freeze(value)).forEach(frozen);
  return value;
}

/** Where these events lead, and all that was asked for on the way. Frozen, so that any impurity throws. */
function after(...events) {
  let state = START;
  const asked = [];
  for (const event of events) {
    const outcome = advance(frozen(state), frozen(event));
    state = outcome.state;
    if (outcome.effect) asked.push(outcome.effect.move ?? outcome.effect.type);
  }
  return { state, step: state.step.name, asked };
}

function leadsTo(name, events, step, asked = []) {
  test(name, () => {
    const outcome = after(...events);
    assert.deepEqual([outcome.step, outcome.asked], [step, asked]);
  });
}

leadsTo("a click on a space plays its plain card", [table(), click("d6")], "sending", ["7H@d6"]);
leadsTo("a tap only stages it", [table(), tap("d6")], "staged");
leadsTo("a second tap confirms, and a third is nothing", [table(), tap("d6"), tap("d6"), tap("d6"), play], "sending", [
  "7H@d6",
]);
leadsTo("a space that needs a jack waits for it", [table(), click("b2"), click("b2"), play], "needsJack");
leadsTo("the jack is then still to be confirmed", [table(), click("b2"), card(WILD)], "staged");
leadsTo("a picked jack is spent", [table(), card(REMOVER), click("e6")], "sending", ["JSxe6"]);
leadsTo("another card than the picked one is confirmed first", [table(), card(REMOVER), click("d6")], "staged");
leadsTo("a staged jack moves only to be staged again", [table(), click("b2"), card(WILD), click("d6")], "staged");
leadsTo("a corner leaves the staged move alone", [table(), tap("d6"), tap("a1")], "staged", ["unreachable"]);
leadsTo("out of turn nothing is staged", [table(["place"]), click("d6"), hint], "open", ["notYourTurn"]);
leadsTo("only a dead card is swapped", [table(), card(SEVEN), swap, pass, card(DEAD), swap, swap], "sending", [
  "swap:6H",
]);
leadsTo("a refused move leaves its card picked", [table(), click("d6"), answer(1)], "picked", ["7H@d6"]);
leadsTo("a card picked out of turn stays picked", [table(["place"]), card(WILD), table(ROUND)], "picked");
leadsTo("but not once the clock has played for its holder", [table(), card(WILD), table(ROUND)], "open");
leadsTo("nor into the next game", [table(), card(WILD), table([], { game: 2 })], "open");
leadsTo("a staged move outlasts a reaction", [table(), tap("d6"), table()], "staged");
leadsTo("a finished game takes no move", [table([], { is_over: true }), click("d6"), typed("pass")], "open");

leadsTo("a hint shows progress, and is asked for once", [table(), hint, hint, play], "asking", ["hint"]);
leadsTo("Hint again does not play it", [table(), hint, answer(1, "7H@d6"), hint], "hinted", ["hint"]);
leadsTo("a slow hint does not replace a staged move", [table(), hint, tap("i5"), answer(1, "7H@d6")], "staged", [
  "hint",
]);
leadsTo("nor answer a later question", [table(), hint, cancel, hint, answer(1, "7H@d6")], "asking", ["hint", "hint"]);
leadsTo("a hint can be closed", [table(), hint, answer(1, "7H@d6"), cancel, play], "open", ["hint"]);
leadsTo("the hint on show is played", [table(), hint, answer(1, "7H@d6", "JSxe6"), next, play], "sending", [
  "hint",
  "JSxe6",
]);

leadsTo("taps on the space never choose a five", [table(), click("f5"), click("f5"), click("f5")], "staged");
leadsTo("Play takes the five on show", [table(), click("f5"), next, play], "sending", [FIVES[1]]);
leadsTo("Play on a hint shows the fives", [table(), hint, answer(1, FIVES[1]), play], "staged", ["hint"]);
leadsTo("with the hint's own first", [table(), hint, answer(1, FIVES[1]), play, play], "sending", ["hint", FIVES[1]]);
for (const text of ["TH@f5", "th f5", "10♥\ufe0f F5", " 10h @ f5 ", "ten of hearts f5", "H10 f5"]) {
  leadsTo(`typing ${text} shows the fives`, [table(), typed(text)], "staged");
}
for (const text of ["th f5=h5–d5", "7h d6", "th f5=a1-e1", "nonsense=", ""]) {
  leadsTo(`typing ${text} is for the server to judge`, [table(), typed(text)], "sending", [text]);
}

leadsTo("one take-back at a time", [table(ROUND), undo, undo, click("d6")], "undoing", ["undo"]);
leadsTo("none while a move is on its way", [table(ROUND), click("d6"), undo], "sending", ["7H@d6"]);
test("a move that the table has shown is not sent again, even back at the same position", () => {
  assert.ok(awaits(after(table(), click("d6"), table()).state, 1));
  assert.ok(!awaits(after(table(), click("d6"), table(ROUND), undo, table()).state, 1));
});

const ANN_HAS_MOVED = [table([], BOTH), uncover(0), card(WILD), click("b2"), table(["place"], BOTH)];
leadsTo("a cover takes no move", [table([], BOTH), uncover(1), click("d6"), typed("7H d6"), card(0)], "covered");
leadsTo("the next hand is covered", ANN_HAS_MOVED, "covered", ["JC@b2"]);
leadsTo("and opens with nothing picked", [...ANN_HAS_MOVED, uncover(1), answer(1), click("b2")], "needsJack", [
  "JC@b2",
]);
leadsTo("a swap leaves the hand open", [table([], BOTH), uncover(0), table(["swap"], BOTH)], "open");
leadsTo("a whole round gone by covers it", [table([], BOTH), uncover(0), table(ROUND, BOTH)], "covered");
leadsTo("a second player on the device covers it", [table(), table([], BOTH)], "covered");
test("when one of two moves to a phone, the other's hand stays covered until they ask", () => {
  const alone = (moves) => table(moves, { seats: [1], shared: true });
  const before = [table([], BOTH), uncover(0), alone([])];
  assert.equal(handOf(after(...before).state), undefined);
  assert.equal(handOf(after(alone([])).state), undefined);
  assert.equal(handOf(after(...before, uncover(1), alone(ROUND)).state).seat, 1);
});
