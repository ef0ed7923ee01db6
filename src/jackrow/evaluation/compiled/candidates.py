"""The few moves that are worth the large network's time. Each function puts them first in `scratch.moves`."""

from jackrow.evaluation.compiled.ordering import kind_of_move, order
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.tactics import lines_with_a_four, sensible_moves, tactical_moves
from jackrow.evaluation.layout import MUST_BLOCK, Network
from jackrow.sim.arguments import SWAP
from jackrow.sim.geometry import LINES_THROUGH
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import JACKS, WILDS, State

_IN_DOUBT = 0.25
"""The small network is in doubt between two moves whose promises are nearer than this."""
_MOST_CONTENDERS = 4
_IN_CONTENTION, _IN_CONTENTION_NEAR_A_FOUR = 0.4, 3.5
"""How far a contender's promise may be behind the best. The small network errs most around a four."""
_MOST_OF_A_KIND = (8, 2, 4)
"""How many moves are kept for plain cards, for a wild jack and for a removing jack."""


@inner
def favourites(game: State, network: Network, scratch: Scratch) -> int:
    """Picks the small network's choice, and its second if it is in doubt. Returns how many."""
    count = sensible_moves(game, network, scratch)
    if game.hands[game.turn, 0] & WILDS:
        count = _without_idle_wilds(game, count, scratch.moves)
    if count == 1 or target_of(scratch.moves[0]) == SWAP:
        return 1
    order(game, count, network, scratch)
    for place in range(2):
        _bring_forward(place, count, scratch)
    return 2 if scratch.promises[0] - scratch.promises[1] < _IN_DOUBT else 1


@inner
def contenders(game: State, must_block: bool, network: Network, scratch: Scratch) -> int:
    """Picks the few moves that the small network may be wrong to rank apart, and returns how many."""
    count = tactical_moves(game, must_block or network.corrections[MUST_BLOCK] > 0, scratch)
    if count == 1 or target_of(scratch.moves[0]) == SWAP:
        return 1
    order(game, count, network, scratch)
    within = _IN_CONTENTION_NEAR_A_FOUR if _lines_with_any_four(game) else _IN_CONTENTION
    for place in range(min(count, _MOST_CONTENDERS)):
        _bring_forward(place, count, scratch)
        if scratch.promises[0] - scratch.promises[place] > within:
            return place
    return min(count, _MOST_CONTENDERS)


@inner
def promising_moves(game: State, network: Network, scratch: Scratch) -> int:
    """Picks the best several moves with each kind of card, and returns how many.

    The large network's choice is nearly always among them.
    """
    count, moves, promises = sensible_moves(game, network, scratch), scratch.moves, scratch.promises
    if count == 1 or target_of(moves[0]) == SWAP:
        return 1
    if count <= _MOST_OF_A_KIND[0] and not game.hands[game.turn, 0] & JACKS:
        return count
    order(game, count, network, scratch)
    kept = taken = 0  # How many of each kind, in a byte each.
    while kept < count:
        _bring_forward(kept, count, scratch)
        kind = kind_of_move(moves[kept])
        kept, taken = kept + 1, taken + (1 << 8 * kind)
        if taken >> 8 * kind & 255 == _MOST_OF_A_KIND[kind]:
            left = kept
            for number in range(kept, count):
                moves[left], promises[left] = moves[number], promises[number]
                left += kind_of_move(moves[left]) != kind
            count = left
    return kept


@inlined
def _bring_forward(place: int, count: int, scratch: Scratch) -> None:
    """Swaps the most promising of the moves from this place on into this place."""
    moves, promises, best = scratch.moves, scratch.promises, place
    for number in range(place + 1, count):
        best = number if promises[number] > promises[best] else best
    moves[place], moves[best] = moves[best], moves[place]
    promises[place], promises[best] = promises[best], promises[place]


@inlined
def _without_idle_wilds(game: State, count: int, moves: Array) -> int:
    """Drops a wild jack's moves off the lines that hold a four, since it is seldom spent there.

    Plain cards come first in `moves`, so if a jack leads there are none, and every move stays.
    """
    if JACKS >> card_of(moves[0]) & 1:
        return count
    lines, kept = _lines_with_any_four(game), 0
    for number in range(count):
        moves[kept] = move = moves[number]
        kept += not WILDS >> card_of(move) & 1 or LINES_THROUGH[target_of(move)] & lines != 0
    return kept


@inlined
def _lines_with_any_four(game: State) -> int:
    lines = 0
    for side in range(game.sides):
        lines |= lines_with_a_four(game, side)
    return lines
