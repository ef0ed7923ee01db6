"""A small network that guesses which moves the large one will like, in the time that takes to judge one.

It *looks* only at the spaces that a move concerns: at the fives through each, and the pairs of them that
cross there. Those are products of learned factors, as in the large network, but without the space's own.
One hidden layer joins the looks to the *context*, and gives the move's *promise*: the logarithm of its odds
of being the large network's choice.

Updating the large network's sums instead would save little: a card changes both of its spaces, and their
lines reach half of the board.
"""

from typing import Any

import numpy as np

from jackrow.evaluation.compiled.features import CORNERS, code_of, set_facts, set_marks
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import broadcast, load, rough_log, store, total, where_positive
from jackrow.evaluation.inputs import AGES, CODES, CORNER
from jackrow.evaluation.layout import CONTEXT, LANES, LOOKS, ORDERING, PLAIN, POOL_SCALE, TWIN, Network
from jackrow.rules.spaces import LINES
from jackrow.sim.arguments import SWAP
from jackrow.sim.bits import as_int, lowest_bit
from jackrow.sim.geometry import SPOILED
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import NO_LINE, PLAIN_CARDS, RECENT, REMOVERS, WILDS, State

LOOK_FLOOR = 0.001
# The grid has four empty cells around the board, so that no five needs a test for the edge.
CELL = np.array([64 + 14 * (space // 10) + space % 10 for space in range(100)], np.uint8)
STEPS = (1, 13, 14, 15)
_LINE_AT, _PLACE_AT = np.full((100, 4), NO_LINE, np.uint8), np.zeros((100, 4), np.uint8)
for _number, _line in enumerate(LINES):
    _way = STEPS.index(CELL[_line[1].id] - CELL[_line[0].id])
    for _place, _space in enumerate(_line):
        _LINE_AT[_space.id, _way], _PLACE_AT[_space.id, _way] = _number, _place
_OPEN = np.array([[not closed >> five & 1 for five in range(8)] for closed in range(32)], np.float32)


@inner
def order(game: State, count: int, network: Network, scratch: Scratch) -> None:
    """Fill `scratch.promises` for the first `count` of `scratch.moves`, each of which has a space."""
    set_grid(game, network, scratch)
    in_hand, cards = broadcast(LOOK_FLOOR), game.hands[game.turn, 0] & PLAIN_CARDS
    for copy in range(2):
        left = cards & game.free[copy]
        while left:
            in_hand += _look(game, as_int(game.spaces_of[lowest_bit(left), copy]), scratch)
            left &= left - 1
    store(scratch.context, 0, rough_log(in_hand) * broadcast(POOL_SCALE))
    store(scratch.context, 1, broadcast(0))
    latest = latest_space(game)
    if latest < SWAP:
        _look(game, latest, scratch)
        store(scratch.context, 1, load(scratch.looks, 2 * latest))
    set_facts(game, as_int(game.turn), scratch.context[2 * LANES :])
    shared = add_layer(scratch.context, CONTEXT, network.order_context, 0, (broadcast(0), broadcast(0)))
    for number in range(count):
        move = scratch.moves[number]
        kind, space, twin = kind_of_move(move), target_of(move), free_twin(game, move)
        if kind != PLAIN:
            _look(game, space, scratch)
        row = 2 * (CODES * kind + code_at(game, space))
        sums = shared[0] + load(network.order_codes, row), shared[1] + load(network.order_codes, row + 1)
        sums = add_layer(scratch.looks[space], LOOKS, network.order_looks, LOOKS * kind, sums)
        if twin >= 0:
            sums = add_layer(scratch.looks[twin], LOOKS, network.order_looks, LOOKS * TWIN, sums)
        low, high = where_positive(sums[0], sums[0]), where_positive(sums[1], sums[1])
        store(scratch.order_hidden, 2 * number, low)
        store(scratch.order_hidden, 2 * number + 1, high)
        scratch.promises[number] = total(
            low * load(network.order_last, 2 * kind) + high * load(network.order_last, 2 * kind + 1)
        )


@inlined
def kind_of_move(move: int) -> int:
    return (WILDS >> card_of(move) & 1) + 2 * (REMOVERS >> card_of(move) & 1)


@inlined
def free_twin(game: State, move: int) -> int:
    """The other space that the card could have filled, or -1."""
    card = card_of(move)
    twin: int = as_int(game.spaces_of[card, 1 - game.copy_at[target_of(move)] & 1])
    return twin if (game.free[0] & game.free[1]) >> card & 1 else -1


@inlined
def latest_space(game: State) -> int:
    """Where the latest move was made, or else `SWAP` or more."""
    return target_of(as_int(game.recent[game.turns - 1 & RECENT - 1])) if game.turns else SWAP


@inlined
def code_at(game: State, space: int) -> int:
    seat, side = as_int(game.turn), as_int(game.side)
    return code_of(game, seat, side, as_int(game.card_at[space]), as_int(game.copy_at[space]))


@inlined
def set_grid(game: State, network: Network, scratch: Scratch) -> None:
    """Fills the grid from the game.

    Its first row of factors and its margin are never written, so stay zero.
    """
    for code in range(CODES):
        store(scratch.grid_factors, 1 + code, load(network.factors, ORDERING + code))
    for corner in CORNERS:
        scratch.grid[CELL[corner]] = 1 + CORNER
    cards, seat, side = PLAIN_CARDS, as_int(game.turn), as_int(game.side)
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        first, second = code_of(game, seat, side, card, 0), code_of(game, seat, side, card, 1)
        scratch.grid[CELL[game.spaces_of[card, 0]]] = 1 + first
        scratch.grid[CELL[game.spaces_of[card, 1]]] = 1 + second
    set_marks(game, side, scratch)
    for age in range(min(AGES, game.turns)):
        space = target_of(as_int(game.recent[game.turns - 1 - age & RECENT - 1]))
        if space < SWAP and scratch.grid[CELL[space]] <= CODES:
            mark = load(network.factors, ORDERING + CODES + as_int(scratch.marks[space]))
            store(scratch.grid_factors, 1 + CODES + age, factor_at(scratch, as_int(CELL[space])) * mark)
            scratch.grid[CELL[space]] = 1 + CODES + age


@inlined
def factor_at(scratch: Scratch, cell: int) -> Any:
    return load(scratch.grid_factors, as_int(scratch.grid[np.uint64(cell)]))


@inlined
def closed_fives(game: State, space: int, way: int) -> int:
    """Of the five fives through a space in one direction, the set that a sequence rules out."""
    line = _LINE_AT[space, way]
    in_line = as_int(SPOILED[game.made[0, line] | game.made[1, line] | game.made[2, line]])
    closed: int = in_line << 4 >> as_int(_PLACE_AT[space, way]) & 31
    return closed


@inlined
def fives_through(game: State, space: int, way: int, step: int, scratch: Scratch) -> Any:
    cell, is_open = as_int(CELL[space]), _OPEN[closed_fives(game, space, way)]
    ahead = factor_at(scratch, cell + step)
    fives = broadcast(is_open[0]) * factor_at(scratch, cell - 4 * step) + broadcast(is_open[1]) * ahead
    for five in range(2, 5):
        ahead = ahead * factor_at(scratch, cell + five * step)
        fives = fives * factor_at(scratch, cell + (five - 5) * step) + broadcast(is_open[five]) * ahead
    return fives


@inlined
def sums_at(game: State, space: int, scratch: Scratch) -> Any:
    """The fives through a space, and the pairs of them that cross there."""
    first = fives_through(game, space, 0, STEPS[0], scratch)
    second = fives_through(game, space, 1, STEPS[1], scratch)
    third = fives_through(game, space, 2, STEPS[2], scratch)
    fourth = fives_through(game, space, 3, STEPS[3], scratch)
    some, others = first + second, third + fourth
    return some + others, some * others + first * second + third * fourth


@inlined
def squeezed(sums: Any) -> Any:
    """Sums of fives on the logarithmic scale of a look."""
    return rough_log(sums + broadcast(LOOK_FLOOR)) * broadcast(POOL_SCALE)


@inlined
def _look(game: State, space: int, scratch: Scratch) -> Any:
    fives, pairs = sums_at(game, space, scratch)
    store(scratch.looks, 2 * space, squeezed(fives))
    store(scratch.looks, 2 * space + 1, squeezed(pairs))
    return fives


@inlined
def add_layer(inputs: Array, count: int, weights: Array, row: int, sums: Any) -> Any:
    """Adds a layer's weighted inputs to `sums`, in two runs since each addition waits for the one before."""
    (low, high), other_low, other_high = sums, broadcast(0), broadcast(0)
    for number in range(0, count, 2):
        one, other, at = broadcast(inputs[number]), broadcast(inputs[number + 1]), 2 * (row + number)
        low += one * load(weights, at)
        high += one * load(weights, at + 1)
        other_low += other * load(weights, at + 2)
        other_high += other * load(weights, at + 3)
    return low + other_low, high + other_high
