"""The network's verdict on moves: `evaluation.policy`, compiled, and the quick player inside playouts."""

from typing import Any

import numpy as np

from jackrow.evaluation import policy
from jackrow.evaluation.compiled.features import EVERYTHING, set_inputs
from jackrow.evaluation.compiled.lines import BLOCK, BUILD, count_fives, score
from jackrow.evaluation.compiled.network import evaluate
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.tactics import lines_with_a_four, sensible_moves
from jackrow.evaluation.layout import DRAW, FOR_A_PLAIN_CARD, FOR_A_REMOVAL, FOR_A_WILD, OUTCOMES, Network
from jackrow.sim.arguments import SWAP
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.game import act
from jackrow.sim.geometry import LINES_THROUGH
from jackrow.sim.jit import inlined, inner
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import JACKS, NOBODY, REMOVERS, WILDS, State

NARROW, WIDE = np.int64(0), np.int64(1)
# For playouts and for training, and then by kind of card: plain, a wild jack, a removing jack.
_MOST_KEPT = np.array([[5, 2, 3], [8, 2, 4]])
_LEAST_PROMISE = np.array([[0, 100, 250], [0, -80, 0]])

_corrected = inlined(policy.corrected)
_liking = inlined(policy.liking)


@inlined
def outcome_for(game: State, seat: int) -> int:
    outcome: int = DRAW if game.winner == NOBODY else (game.winner - seat) % game.sides
    return outcome


@inner
def judge(game: State, seat: int, cards: int, network: Network, scratch: Scratch) -> None:
    """Put the seat's chances in `scratch.chances`. `cards` is as for `set_inputs`."""
    set_inputs(game, seat, cards, network, scratch)
    if game.is_over:
        for outcome in range(OUTCOMES):
            scratch.chances[outcome] = outcome == outcome_for(game, seat)
    else:
        evaluate(network, scratch)


@inner
def weigh(game: State, count: int, network: Network, scratch: Scratch) -> int:
    """The best of the first `count` of `scratch.moves`. Fills `scratch.worths` and `scratch.best_chances`."""
    trial, best, changed = scratch.trial, 0, EVERYTHING
    for number in range(count):
        move = scratch.moves[number]
        copy_record(trial, game)
        act(trial, move)
        touched = 1 << card_of(move) | (1 << game.card_at[target_of(move)] if target_of(move) < SWAP else 0)
        touched |= trial.locked[0] ^ game.locked[0] | trial.locked[1] ^ game.locked[1]
        judge(trial, as_int(game.turn), changed | touched, network, scratch)
        changed = touched
        scratch.worths[number] = _corrected(scratch.chances[0], _correction(game, move, network))
        if number == 0 or scratch.worths[number] > scratch.worths[best]:
            best = number
            for outcome in range(OUTCOMES):
                scratch.best_chances[outcome] = scratch.chances[outcome]
    chosen: int = scratch.moves[best]
    return chosen


@inlined
def _correction(game: State, move: int, network: Network) -> float:
    card, space = card_of(move), target_of(move)
    share: float = network.corrections[FOR_A_PLAIN_CARD]
    if JACKS >> card & 1:
        return float(network.corrections[FOR_A_WILD if WILDS >> card & 1 else FOR_A_REMOVAL])
    if space >= SWAP or not share:
        return 0.0
    building = blocking = 0
    for side in range(game.sides):
        if side == game.side:
            building = count_fives(game, side, space, as_int(BUILD))
        else:
            blocking += count_fives(game, side, space, BLOCK + game.sides - 2)
    return share * _liking(building, blocking)


@inner
def promising_moves(game: State, width: Any, scratch: Scratch) -> int:
    """Put the few sensible moves that the line counter likes best at the start of `scratch.moves`.

    The network nearly always chooses one of them, and is spared six moves in seven.
    """
    count = sensible_moves(game, scratch)
    if count == 1 or target_of(scratch.moves[0]) == SWAP:
        return 1
    moves, scores = scratch.moves, scratch.scores
    kept = start = previous = 0
    worth_a_wild = -1  # A set of lines.
    if width == NARROW and game.hands[game.turn, 0] & WILDS:
        worth_a_wild = 0
        for side in range(game.sides):
            worth_a_wild |= lines_with_a_four(game, side)
    for number in range(count):
        move = moves[number]
        kind = (WILDS >> card_of(move) & 1) + 2 * (REMOVERS >> card_of(move) & 1)
        if kind != previous:  # The plain cards come first, and each jack's moves together.
            start, previous = kept, kind
        if start and kind == 1 and not LINES_THROUGH[target_of(move)] & worth_a_wild:
            continue
        promise = _promise(game, move)
        if start and promise < _LEAST_PROMISE[width, kind]:
            continue
        place = kept
        while place > start and scores[place - 1] < promise:
            moves[place], scores[place] = moves[place - 1], scores[place - 1]
            place -= 1
        moves[place], scores[place] = move, promise
        kept = min(kept + 1, start + _MOST_KEPT[width, kind])
    return kept


@inlined
def _promise(game: State, move: int) -> int:
    """The line counter's score, and for a removal also what the freed space would be worth to the mover."""
    promise, space = score(game, move, True), target_of(move)
    if REMOVERS >> card_of(move) & 1:
        can_fill = game.hands[game.turn, 0] >> game.card_at[space] & 1
        promise += count_fives(game, as_int(game.side), space, as_int(BUILD)) * (8 if can_fill else 2)
    return promise


@inlined
def quick_move(game: State, network: Network, scratch: Scratch) -> int:
    """Hard's move in a playout."""
    count = promising_moves(game, NARROW, scratch)
    only: int = scratch.moves[0]
    return only if count == 1 else weigh(game, count, network, scratch)
