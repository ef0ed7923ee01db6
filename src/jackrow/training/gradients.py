"""The network's backward pass. Gradients for the factors are those of their logarithms."""

from typing import Any

from jackrow.evaluation.compiled.network import at_space, code_at, fives_in, nines_in, sums_through
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import (
    add_to,
    broadcast,
    load,
    store,
    swap_halves,
    total,
    where_positive,
)
from jackrow.evaluation.inputs import CODES
from jackrow.evaluation.layout import (
    CONTESTED,
    CROSSING,
    FIRST,
    FIVES,
    INPUTS,
    LANES,
    MARKED,
    NINE,
    OUTCOMES,
    POOL_FLOOR,
    POOL_SCALE,
    POOLS,
    SINGLE,
    Network,
)
from jackrow.sim.bits import as_int
from jackrow.sim.geometry import LINE_SPACES, THROUGH_ROWS
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.state import NO_LINE


@inner
def add_gradients(network: Network, scratch: Scratch, target: Array, gradients: Network) -> None:
    """After `evaluate`: add the gradients of the cross-entropy between its chances and the target's."""
    _through_layers(network, scratch, target, gradients)
    for pool in range(POOLS):
        store(
            scratch.input_gradients,
            pool,
            load(scratch.input_gradients, pool) * broadcast(POOL_SCALE) / load(scratch.pools, pool),
        )
    for space in range(100):
        _through_space(network, scratch, space, gradients)
    for line in range(NO_LINE):
        _through_line(network, scratch, line, gradients)


@inlined
def _through_layers(network: Network, scratch: Scratch, target: Array, gradients: Network) -> None:
    second, back = load(scratch.second, 0), broadcast(0)
    for outcome in range(OUTCOMES):
        error = scratch.chances[outcome] - target[outcome]
        gradients.biases[1, outcome] += error
        add_to(gradients.last, outcome, broadcast(error) * second)
        back += broadcast(error) * load(network.last, outcome)
    back = where_positive(second, back)
    add_to(gradients.biases, 0, back)
    for number in range(FIRST):
        add_to(gradients.second, number, broadcast(scratch.first[number]) * back)
        scratch.first_gradients[number] = total(back * load(network.second, number)) * (
            scratch.first[number] > 0
        )
    for number in range(INPUTS):
        back = broadcast(0)
        for part in range(FIRST // LANES):
            row, gradient = FIRST // LANES * number + part, load(scratch.first_gradients, part)
            add_to(gradients.first, row, broadcast(scratch.inputs[number]) * gradient)
            back += gradient * load(network.first, row)
        scratch.input_gradients[number] = total(back)


@inlined
def _through_space(network: Network, scratch: Scratch, space: int, gradients: Network) -> None:
    code = as_int(scratch.codes[space])
    through, crossed = at_space(scratch, space)
    crossing = load(scratch.input_gradients, 3) * load(network.factors, CROSSING * CODES + code)
    contested = load(scratch.input_gradients, 4) * load(network.factors, CONTESTED * CODES + code)
    single = load(scratch.input_gradients, 5) * load(network.factors, SINGLE * CODES + code)
    add_to(gradients.factors, CROSSING * CODES + code, crossing * crossed)
    add_to(gradients.factors, CONTESTED * CODES + code, contested * through * swap_halves(through))
    add_to(gradients.factors, SINGLE * CODES + code, single * through)
    shared = single + (contested + swap_halves(contested)) * swap_halves(through)
    for row in range(4 * space, 4 * space + 4):
        store(scratch.through_gradients, row, shared + crossing * (through - load(scratch.through, row)))


@inlined
def _over_five(scratch: Scratch, line: int, start: int) -> Any:
    gradient = broadcast(0)
    for place in range(start, start + 5):
        gradient += load(scratch.through_gradients, THROUGH_ROWS[line, place])
    return gradient


@inlined
def _through_line(network: Network, scratch: Scratch, line: int, gradients: Network) -> None:
    fives = fives_in(scratch, line)
    near, both = load(scratch.input_gradients, 2), load(scratch.input_gradients, 3)
    elsewhere = load(scratch.pools, 0) - broadcast(POOL_FLOOR) - load(scratch.line_sums, 3 * line)
    each = load(scratch.input_gradients, 0) + (load(scratch.input_gradients, 1) + both) * elsewhere
    early, late = nines_in(network, scratch, line, fives)
    early, late = early * both, late * both
    add_to(gradients.factors, NINE * CODES + code_at(scratch, line, 4), early)
    add_to(gradients.factors, NINE * CODES + code_at(scratch, line, 5), late)
    sums = sums_through(
        (
            fives[0] * (each + _over_five(scratch, line, 0) + near * fives[1]) + early,
            fives[1] * (each + _over_five(scratch, line, 1) + near * (fives[0] + fives[2])) + late,
            fives[2] * (each + _over_five(scratch, line, 2) + near * (fives[1] + fives[3])),
            fives[3] * (each + _over_five(scratch, line, 3) + near * (fives[2] + fives[4])),
            fives[4] * (each + _over_five(scratch, line, 4) + near * (fives[3] + fives[5])) + early,
            fives[5] * (each + _over_five(scratch, line, 5) + near * fives[4]) + late,
        )
    )
    for place in range(10):
        add_to(gradients.factors, FIVES * CODES + code_at(scratch, line, place), sums[place])
        add_to(gradients.factors, MARKED + as_int(scratch.marks[LINE_SPACES[line, place]]), sums[place])
