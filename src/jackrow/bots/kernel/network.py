"""The network's forward pass: `network.plain`, compiled. `features.look` must have filled the mind."""

import math
from typing import Any

import numpy as np

from jackrow.bots.kernel.bits import lowest_bit, whole
from jackrow.bots.kernel.geometry import LINE_LENGTH, LINE_SPACES, OPEN_STARTS, THROUGH_ROWS
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.lanes import load, log, spread, store, swap_halves, total, where_positive
from jackrow.bots.kernel.mind import Mind, Network
from jackrow.bots.kernel.state import NO_LINE
from jackrow.bots.network.layout import (
    CODES,
    CONTESTED,
    CROSSING,
    FIRST,
    FIVES,
    INPUTS,
    NINE,
    OUTCOMES,
    POOL_FLOOR,
    POOL_SCALE,
    POOLS,
    SINGLE,
)


@inlined
def code_at(mind: Mind, line: int, place: int) -> int:
    code: int = whole(mind.codes[LINE_SPACES[line, place]])
    return code


@inlined
def factor(network: Network, mind: Mind, line: int, place: int) -> Any:
    return load(network.factors, FIVES * CODES + code_at(mind, line, place))


@inlined
def fives_in(network: Network, mind: Mind, line: int) -> Any:
    """Six products, of which those that don't exist or can't score are zero."""
    is_open = OPEN_STARTS[LINE_LENGTH[line], mind.made[line]]
    left1 = factor(network, mind, line, 4)
    left2 = left1 * factor(network, mind, line, 3)
    left3 = left2 * factor(network, mind, line, 2)
    left4 = left3 * factor(network, mind, line, 1)
    right1 = factor(network, mind, line, 5)
    right2 = right1 * factor(network, mind, line, 6)
    right3 = right2 * factor(network, mind, line, 7)
    right4 = right3 * factor(network, mind, line, 8)
    return (
        left4 * factor(network, mind, line, 0) * spread(is_open[0]),
        left4 * right1 * spread(is_open[1]),
        left3 * right2 * spread(is_open[2]),
        left2 * right3 * spread(is_open[3]),
        left1 * right4 * spread(is_open[4]),
        right4 * factor(network, mind, line, 9) * spread(is_open[5]),
    )


@inlined
def nines_in(network: Network, mind: Mind, line: int, fives: Any) -> Any:
    return (
        fives[0] * fives[4] * load(network.factors, NINE * CODES + code_at(mind, line, 4)),
        fives[1] * fives[5] * load(network.factors, NINE * CODES + code_at(mind, line, 5)),
    )


@inlined
def sums_through(fives: Any) -> Any:
    """For each of a line's ten places, the sum over the fives that hold it."""
    up1, down4 = fives[0] + fives[1], fives[5] + fives[4]
    up2, down3 = up1 + fives[2], down4 + fives[3]
    up3, down2 = up2 + fives[3], down3 + fives[2]
    return fives[0], up1, up2, up3, up3 + fives[4], down2 + fives[1], down2, down3, down4, fives[5]


@inlined
def _update_line(network: Network, mind: Mind, line: int) -> None:
    fives = fives_in(network, mind, line)
    sums = sums_through(fives)
    rows, through = THROUGH_ROWS[line], mind.through
    # Written out, since a loop would index the tuple by a switch.
    store(through, rows[0], sums[0])
    store(through, rows[1], sums[1])
    store(through, rows[2], sums[2])
    store(through, rows[3], sums[3])
    store(through, rows[4], sums[4])
    store(through, rows[5], sums[5])
    store(through, rows[6], sums[6])
    store(through, rows[7], sums[7])
    store(through, rows[8], sums[8])
    store(through, rows[9], sums[9])
    neighbours = fives[1] * (fives[0] + fives[2]) + fives[3] * (fives[2] + fives[4]) + fives[4] * fives[5]
    nines = nines_in(network, mind, line, fives)
    store(mind.line_sums, 3 * line, sums[4] + fives[5])
    store(mind.line_sums, 3 * line + 1, neighbours)
    store(mind.line_sums, 3 * line + 2, nines[0] + nines[1])


@inlined
def at_space(mind: Mind, space: int) -> Any:
    """The sum of the fives through a space, and of the pairs of them that cross there."""
    first, second = load(mind.through, 4 * space), load(mind.through, 4 * space + 1)
    third, fourth = load(mind.through, 4 * space + 2), load(mind.through, 4 * space + 3)
    straight, slanted = first + second, third + fourth
    return straight + slanted, straight * slanted + first * second + third * fourth


@inlined
def _pool(network: Network, mind: Mind) -> None:
    fives = pairs = neighbours = nines = crossing = contested = single = spread(0)
    for line in range(NO_LINE):
        in_line = load(mind.line_sums, 3 * line)
        pairs += fives * in_line
        fives += in_line
        neighbours += load(mind.line_sums, 3 * line + 1)
        nines += load(mind.line_sums, 3 * line + 2)
    for space in range(100):
        code = whole(mind.codes[space])
        through, crossed = at_space(mind, space)
        crossing += crossed * load(network.factors, CROSSING * CODES + code)
        contested += through * swap_halves(through) * load(network.factors, CONTESTED * CODES + code)
        single += through * load(network.factors, SINGLE * CODES + code)
    pools = fives, pairs, neighbours, pairs + nines + crossing, contested, single
    for pool in range(POOLS):
        store(mind.pools, pool, pools[pool] + spread(POOL_FLOOR))
        store(mind.inputs, pool, log(load(mind.pools, pool)) * spread(POOL_SCALE))


@inner
def evaluate(network: Network, mind: Mind) -> None:
    """Put the chance of each outcome in `mind.chances`."""
    stale, mind.stale = mind.stale, 0
    while stale:
        _update_line(network, mind, lowest_bit(stale))
        stale &= stale - 1
    _pool(network, mind)

    low = middle = high = spread(0)
    for number in range(INPUTS):
        value = spread(mind.inputs[number])
        low += value * load(network.first, 3 * number)
        middle += value * load(network.first, 3 * number + 1)
        high += value * load(network.first, 3 * number + 2)
    store(mind.first, 0, where_positive(low, low))
    store(mind.first, 1, where_positive(middle, middle))
    store(mind.first, 2, where_positive(high, high))
    even, odd = load(network.biases, 0), spread(0)
    for number in range(0, FIRST, 2):
        even += spread(mind.first[number]) * load(network.second, number)
        odd += spread(mind.first[number + 1]) * load(network.second, number + 1)
    second = where_positive(even + odd, even + odd)
    store(mind.second, 0, second)

    odds = 0.0
    for outcome in range(OUTCOMES):
        logit = total(second * load(network.last, outcome)) + network.biases[1, outcome]
        mind.chances[outcome] = math.exp(np.float64(logit))
        odds += mind.chances[outcome]
    for outcome in range(OUTCOMES):
        mind.chances[outcome] /= odds
