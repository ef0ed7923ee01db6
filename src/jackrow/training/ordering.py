"""Teaches the small network that orders moves from the large one's verdicts: its backward pass."""

import math
from typing import Any

from jackrow.evaluation.compiled import ordering
from jackrow.evaluation.compiled.ordering import CELL, LOOK_FLOOR, STEPS, factor_at
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import add_to, broadcast, load, store, total, where_positive
from jackrow.evaluation.inputs import CODES
from jackrow.evaluation.layout import CONTEXT, LOOKS, ORDERING, POOL_SCALE, TWIN, Network
from jackrow.sim.bits import as_int
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import target_of
from jackrow.sim.state import State

_TEMPERATURE = 0.04
"""A move that is this far behind another, in log-odds of winning, is to be chosen e times less often."""


@inner
def learn_to_order(game: State, count: int, network: Network, scratch: Scratch, gradients: Network) -> float:
    """After `weigh`: add the gradients of a cross-entropy between the promises and the worths, and return it.

    A position counts the less, the more it is decided.
    """
    ordering.order(game, count, network, scratch)
    best, most = 0.0, -math.inf
    for number in range(count):
        best, most = max(best, scratch.worths[number]), max(most, scratch.promises[number])
    wanted = given = 0.0
    for number in range(count):
        wanted += _liking(scratch.worths[number], best)
        given += math.exp(scratch.promises[number] - most)
    weight, loss = 4 * best * (1 - best), 0.0
    shared = broadcast(0), broadcast(0)
    for row in range(len(scratch.grid_gradients)):
        store(scratch.grid_gradients, row, broadcast(0))
    for number in range(count):
        target = _liking(scratch.worths[number], best) / wanted
        loss -= weight * target * (scratch.promises[number] - most - math.log(given))
        error = weight * (math.exp(scratch.promises[number] - most) / given - target)
        if abs(error) > 1e-4:
            back = _through_move(game, number, error, network, scratch, gradients)
            shared = shared[0] + back[0], shared[1] + back[1]
    through_layer(
        scratch.context, CONTEXT, network.order_context, 0, shared, gradients.order_context, scratch
    )
    for code in range(CODES):
        add_to(gradients.factors, ORDERING + code, load(scratch.grid_gradients, 1 + code))
    for space in range(100):
        row = as_int(scratch.grid[CELL[space]])
        if row > CODES:
            marked = load(scratch.grid_gradients, row)
            add_to(gradients.factors, ORDERING + ordering.code_at(game, space), marked)
            add_to(gradients.factors, ORDERING + CODES + as_int(scratch.marks[space]), marked)
    return loss


@inlined
def _liking(worth: float, best: float) -> float:
    return math.exp((worth - best) / (_TEMPERATURE * max(best * (1 - best), 1e-3)))


@inlined
def _through_move(
    game: State, number: int, error: float, network: Network, scratch: Scratch, gradients: Network
) -> Any:
    move = scratch.moves[number]
    kind, space, twin = ordering.kind_of_move(move), target_of(move), ordering.free_twin(game, move)
    low, high = load(scratch.order_hidden, 2 * number), load(scratch.order_hidden, 2 * number + 1)
    add_to(gradients.order_last, 2 * kind, broadcast(error) * low)
    add_to(gradients.order_last, 2 * kind + 1, broadcast(error) * high)
    back = (
        where_positive(low, broadcast(error) * load(network.order_last, 2 * kind)),
        where_positive(high, broadcast(error) * load(network.order_last, 2 * kind + 1)),
    )
    row = 2 * (CODES * kind + ordering.code_at(game, space))
    add_to(gradients.order_codes, row, back[0])
    add_to(gradients.order_codes, row + 1, back[1])
    for role, at in ((kind, space), (TWIN, twin)):
        if at >= 0:
            looks = scratch.looks[at]
            through_layer(
                looks, LOOKS, network.order_looks, LOOKS * role, back, gradients.order_looks, scratch
            )
            _through_look(game, at, scratch)
    return back


@inlined
def through_layer(
    inputs: Array, count: int, weights: Array, row: int, back: Any, gradients: Array, scratch: Scratch
) -> None:
    for number in range(count):
        at = 2 * (row + number)
        add_to(gradients, at, broadcast(inputs[number]) * back[0])
        add_to(gradients, at + 1, broadcast(inputs[number]) * back[1])
        scratch.input_gradients[number] = total(back[0] * load(weights, at) + back[1] * load(weights, at + 1))


@inner
def _through_look(game: State, space: int, scratch: Scratch) -> None:
    """Passes a look's gradients back to the factors.

    The context's looks teach nothing: all moves share them.
    """
    fives, pairs = ordering.sums_at(game, space, scratch)
    singly = load(scratch.input_gradients, 0) * broadcast(POOL_SCALE) / (fives + broadcast(LOOK_FLOOR))
    in_pairs = load(scratch.input_gradients, 1) * broadcast(POOL_SCALE) / (pairs + broadcast(LOOK_FLOOR))
    cell = as_int(CELL[space])
    for way, step in enumerate(STEPS):
        each = singly + in_pairs * (fives - ordering.fives_through(game, space, way, step, scratch))
        for five in range(5):
            gradient = each * broadcast(~ordering.closed_fives(game, space, way) >> five & 1)
            for place in range(five - 4, five + 1):
                if place:
                    gradient = gradient * factor_at(scratch, cell + place * step)
            for place in range(five - 4, five + 1):
                if place:
                    add_to(scratch.grid_gradients, as_int(scratch.grid[cell + place * step]), gradient)
