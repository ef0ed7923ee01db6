"""The reader: a small network that says how a turn changes the odds that its player holds each card.

The table of cues takes each cue alone, and in steps. The reader sees their exact sizes together, as *signs*,
with the ordering network's looks at the spaces concerned, and with the player's habits.
"""

import math
from typing import Any

from jackrow.evaluation.compiled.ordering import add_layer, set_grid, squeezed, sums_at
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import broadcast, load, store, total, where_positive
from jackrow.evaluation.layout import FROM_THE_TURN, HABITS, REGRETTED, SIGNS, TURNS_READ, Network
from jackrow.sim.bits import as_int, copy_record
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import PLAIN_CARDS, REMOVERS, WILDS, State

_LOOK_AT_CARD, _CHANGE_OF_LOOK, _LOOK_AT_MOVE = range(3)
"""The looks with which a card's signs start, of sixteen numbers each."""


@inner
def add_signs(
    before: State, move: int, after: State, odds: Array, network: Network, scratch: Scratch
) -> None:
    """After `find_cues`: fill the rest of `scratch.signs`, from the board and from what has been read."""
    seat, played, habits = before.turn, card_of(move), scratch.habits[before.turn]
    for is_after in range(2):
        game = scratch.supposed
        copy_record(game, after if is_after else before)
        game.turn, game.side = seat, before.side
        game.hands[seat, 0] = game.hands[seat, 1] = 0
        set_grid(game, network, scratch)
        at_move = squeezed(sums_at(game, target_of(move), scratch)[0])
        for card in range(52):
            look, signs = _look_at_card(game, card, scratch), scratch.signs[card]
            if is_after:
                store(signs, _CHANGE_OF_LOOK, broadcast(2) * (look - load(signs, _LOOK_AT_CARD)))
            else:
                store(signs, _LOOK_AT_CARD, look)
                store(signs, _LOOK_AT_MOVE, at_move)
    for card in range(52):
        signs = scratch.signs[card, FROM_THE_TURN:]
        signs[0] = math.log(odds[card] / before.hand_size)
        signs[1] = math.log(odds[played] / before.hand_size)
        signs[2] = (after.free[0] >> card & 1) + (after.free[1] >> card & 1) - 1
        signs[3], signs[4] = WILDS >> card & 1, REMOVERS >> card & 1
        signs[5], signs[6] = WILDS >> played & 1, REMOVERS >> played & 1
        signs[7] = before.hand_size / 4 - 1
        signs[8] = min(before.turns, 60) / 20 - 1
        signs[9] = squash(scratch.greed[seat], 1.0)
        for habit in range(REGRETTED, HABITS):
            signs[9 + habit] = habits[habit] / (habits[TURNS_READ] + 2)
        signs[13] = 1


@inlined
def read_card(card: int, network: Network, scratch: Scratch) -> float:
    """The change in the logarithm of a card's odds. Leaves the hidden layer in `scratch.read_hidden`."""
    low, high = add_layer(scratch.signs[card], SIGNS, network.read_first, 0, (broadcast(0), broadcast(0)))
    low, high = where_positive(low, low), where_positive(high, high)
    store(scratch.read_hidden, 2 * card, low)
    store(scratch.read_hidden, 2 * card + 1, high)
    shift: float = total(low * load(network.read_last, 0) + high * load(network.read_last, 1))
    return min(max(shift, -8.0), 8.0)


@inlined
def squash(amount: float, scale: float) -> float:
    """Keeps small amounts apart and large ones in bounds: straight up to `scale`, logarithmic beyond."""
    size = math.log(1 + abs(amount) / scale) / 2
    return size if amount > 0 else -size


@inlined
def _look_at_card(game: State, card: int, scratch: Scratch) -> Any:
    fives = broadcast(0)
    for copy in range(2):
        if (game.free[copy] & PLAIN_CARDS) >> card & 1:
            fives += sums_at(game, as_int(game.spaces_of[card, copy]), scratch)[0]
    return squeezed(fives)
