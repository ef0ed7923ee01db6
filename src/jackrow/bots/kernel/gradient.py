"""The network's backward pass. Slopes for the factors are those of their logarithms."""

from typing import Any

from jackrow.bots.kernel.bits import whole
from jackrow.bots.kernel.geometry import THROUGH_ROWS
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import add_to, load, spread, store, swap_halves, total, where_positive
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.network import at_space, code_at, fives_in, nines_in, sums_through
from jackrow.bots.kernel.state import NO_LINE, Array
from jackrow.bots.network.layout import (
    CODES,
    CONTESTED,
    CROSSING,
    FIRST,
    FIVES,
    INPUTS,
    LANES,
    NINE,
    OUTCOMES,
    POOL_FLOOR,
    POOL_SCALE,
    POOLS,
    SINGLE,
)


@inner
def add_slopes(network: Network, mind: Mind, target: Array, slopes: Network) -> None:
    """After `evaluate`: add the slopes of the cross-entropy between its chances and the target's."""
    _through_layers(network, mind, target, slopes)
    for pool in range(POOLS):
        store(
            mind.input_slopes,
            pool,
            load(mind.input_slopes, pool) * spread(POOL_SCALE) / load(mind.pools, pool),
        )
    for space in range(100):
        _through_space(network, mind, space, slopes)
    for line in range(NO_LINE):
        _through_line(network, mind, line, slopes)


@inlined
def _through_layers(network: Network, mind: Mind, target: Array, slopes: Network) -> None:
    second, back = load(mind.second, 0), spread(0)
    for outcome in range(OUTCOMES):
        error = mind.chances[outcome] - target[outcome]
        slopes.biases[1, outcome] += error
        add_to(slopes.last, outcome, spread(error) * second)
        back += spread(error) * load(network.last, outcome)
    back = where_positive(second, back)
    add_to(slopes.biases, 0, back)
    for number in range(FIRST):
        add_to(slopes.second, number, spread(mind.first[number]) * back)
        mind.first_slopes[number] = total(back * load(network.second, number)) * (mind.first[number] > 0)
    for number in range(INPUTS):
        back = spread(0)
        for part in range(FIRST // LANES):
            row, slope = FIRST // LANES * number + part, load(mind.first_slopes, part)
            add_to(slopes.first, row, spread(mind.inputs[number]) * slope)
            back += slope * load(network.first, row)
        mind.input_slopes[number] = total(back)


@inlined
def _through_space(network: Network, mind: Mind, space: int, slopes: Network) -> None:
    code = whole(mind.codes[space])
    through, crossed = at_space(mind, space)
    crossing = load(mind.input_slopes, 3) * load(network.factors, CROSSING * CODES + code)
    contested = load(mind.input_slopes, 4) * load(network.factors, CONTESTED * CODES + code)
    single = load(mind.input_slopes, 5) * load(network.factors, SINGLE * CODES + code)
    add_to(slopes.factors, CROSSING * CODES + code, crossing * crossed)
    add_to(slopes.factors, CONTESTED * CODES + code, contested * through * swap_halves(through))
    add_to(slopes.factors, SINGLE * CODES + code, single * through)
    shared = single + (contested + swap_halves(contested)) * swap_halves(through)
    for row in range(4 * space, 4 * space + 4):
        store(mind.through_slopes, row, shared + crossing * (through - load(mind.through, row)))


@inlined
def _over_five(mind: Mind, line: int, start: int) -> Any:
    slope = spread(0)
    for place in range(start, start + 5):
        slope += load(mind.through_slopes, THROUGH_ROWS[line, place])
    return slope


@inlined
def _through_line(network: Network, mind: Mind, line: int, slopes: Network) -> None:
    fives = fives_in(network, mind, line)
    near, both = load(mind.input_slopes, 2), load(mind.input_slopes, 3)
    elsewhere = load(mind.pools, 0) - spread(POOL_FLOOR) - load(mind.line_sums, 3 * line)
    each = load(mind.input_slopes, 0) + (load(mind.input_slopes, 1) + both) * elsewhere
    early, late = nines_in(network, mind, line, fives)
    early, late = early * both, late * both
    add_to(slopes.factors, NINE * CODES + code_at(mind, line, 4), early)
    add_to(slopes.factors, NINE * CODES + code_at(mind, line, 5), late)
    sums = sums_through(
        (
            fives[0] * (each + _over_five(mind, line, 0) + near * fives[1]) + early,
            fives[1] * (each + _over_five(mind, line, 1) + near * (fives[0] + fives[2])) + late,
            fives[2] * (each + _over_five(mind, line, 2) + near * (fives[1] + fives[3])),
            fives[3] * (each + _over_five(mind, line, 3) + near * (fives[2] + fives[4])),
            fives[4] * (each + _over_five(mind, line, 4) + near * (fives[3] + fives[5])) + early,
            fives[5] * (each + _over_five(mind, line, 5) + near * fives[4]) + late,
        )
    )
    for place in range(10):
        add_to(slopes.factors, FIVES * CODES + code_at(mind, line, place), sums[place])
