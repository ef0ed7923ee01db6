"""The network's forward pass: `evaluation.network`, compiled. `set_inputs` comes first."""

import math
from typing import Any

import numpy as np

from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import broadcast, load, log, store, swap_halves, total, where_positive
from jackrow.evaluation.inputs import CODES
from jackrow.evaluation.layout import (
    CONTESTED,
    CROSSING,
    FIRST,
    INPUTS,
    NINE,
    OUTCOMES,
    POOL_FLOOR,
    POOL_SCALE,
    POOLS,
    SINGLE,
    Network,
)
from jackrow.sim.bits import as_int, lowest_bit
from jackrow.sim.geometry import LINE_LENGTH, LINE_SPACES, OPEN_STARTS, THROUGH_ROWS
from jackrow.sim.jit import inlined, inner
from jackrow.sim.state import NO_LINE


@inlined
def code_at(scratch: Scratch, line: int, place: int) -> int:
    code: int = as_int(scratch.codes[LINE_SPACES[line, place]])
    return code


@inlined
def factor(scratch: Scratch, line: int, place: int) -> Any:
    return load(scratch.factors, LINE_SPACES[line, place])


@inlined
def fives_in(scratch: Scratch, line: int) -> Any:
    """The products of a line's six fives, with zero for those that don't exist or can't score."""
    is_open = OPEN_STARTS[LINE_LENGTH[line], scratch.made[line]]
    left1 = factor(scratch, line, 4)
    left2 = left1 * factor(scratch, line, 3)
    left3 = left2 * factor(scratch, line, 2)
    left4 = left3 * factor(scratch, line, 1)
    right1 = factor(scratch, line, 5)
    right2 = right1 * factor(scratch, line, 6)
    right3 = right2 * factor(scratch, line, 7)
    right4 = right3 * factor(scratch, line, 8)
    return (
        left4 * factor(scratch, line, 0) * broadcast(is_open[0]),
        left4 * right1 * broadcast(is_open[1]),
        left3 * right2 * broadcast(is_open[2]),
        left2 * right3 * broadcast(is_open[3]),
        left1 * right4 * broadcast(is_open[4]),
        right4 * factor(scratch, line, 9) * broadcast(is_open[5]),
    )


@inlined
def nines_in(network: Network, scratch: Scratch, line: int, fives: Any) -> Any:
    return (
        fives[0] * fives[4] * load(network.factors, NINE * CODES + code_at(scratch, line, 4)),
        fives[1] * fives[5] * load(network.factors, NINE * CODES + code_at(scratch, line, 5)),
    )


@inlined
def sums_through(fives: Any) -> Any:
    """For each of a line's ten places, the sum over the fives that hold it."""
    up1, down4 = fives[0] + fives[1], fives[5] + fives[4]
    up2, down3 = up1 + fives[2], down4 + fives[3]
    up3, down2 = up2 + fives[3], down3 + fives[2]
    return fives[0], up1, up2, up3, up3 + fives[4], down2 + fives[1], down2, down3, down4, fives[5]


@inlined
def _update_line(network: Network, scratch: Scratch, line: int) -> None:
    fives = fives_in(scratch, line)
    sums = sums_through(fives)
    rows, through = THROUGH_ROWS[line], scratch.through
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
    nines = nines_in(network, scratch, line, fives)
    store(scratch.line_sums, 3 * line, sums[4] + fives[5])
    store(scratch.line_sums, 3 * line + 1, neighbours)
    store(scratch.line_sums, 3 * line + 2, nines[0] + nines[1])


@inlined
def at_space(scratch: Scratch, space: int) -> Any:
    """The sum of the fives through a space, and of the pairs of them that cross there."""
    first, second = load(scratch.through, 4 * space), load(scratch.through, 4 * space + 1)
    third, fourth = load(scratch.through, 4 * space + 2), load(scratch.through, 4 * space + 3)
    straight, slanted = first + second, third + fourth
    return straight + slanted, straight * slanted + first * second + third * fourth


@inlined
def _pool(network: Network, scratch: Scratch) -> None:
    fives = pairs = neighbours = nines = crossing = contested = single = broadcast(0)
    for line in range(NO_LINE):
        in_line = load(scratch.line_sums, 3 * line)
        pairs += fives * in_line
        fives += in_line
        neighbours += load(scratch.line_sums, 3 * line + 1)
        nines += load(scratch.line_sums, 3 * line + 2)
    for space in range(100):
        code = as_int(scratch.codes[space])
        through, crossed = at_space(scratch, space)
        crossing += crossed * load(network.factors, CROSSING * CODES + code)
        contested += through * swap_halves(through) * load(network.factors, CONTESTED * CODES + code)
        single += through * load(network.factors, SINGLE * CODES + code)
    pools = fives, pairs, neighbours, pairs + nines + crossing, contested, single
    for pool in range(POOLS):
        store(scratch.pools, pool, pools[pool] + broadcast(POOL_FLOOR))
        store(scratch.inputs, pool, log(load(scratch.pools, pool)) * broadcast(POOL_SCALE))


@inner
def evaluate(network: Network, scratch: Scratch) -> None:
    """Put the chance of each outcome in `scratch.chances`."""
    stale, scratch.stale = scratch.stale, 0
    while stale:
        _update_line(network, scratch, lowest_bit(stale))
        stale &= stale - 1
    _pool(network, scratch)

    low = middle = high = broadcast(0)
    for number in range(INPUTS):
        value = broadcast(scratch.inputs[number])
        low += value * load(network.first, 3 * number)
        middle += value * load(network.first, 3 * number + 1)
        high += value * load(network.first, 3 * number + 2)
    store(scratch.first, 0, where_positive(low, low))
    store(scratch.first, 1, where_positive(middle, middle))
    store(scratch.first, 2, where_positive(high, high))
    even, odd = load(network.biases, 0), broadcast(0)
    for number in range(0, FIRST, 2):
        even += broadcast(scratch.first[number]) * load(network.second, number)
        odd += broadcast(scratch.first[number + 1]) * load(network.second, number + 1)
    second = where_positive(even + odd, even + odd)
    store(scratch.second, 0, second)

    odds = 0.0
    for outcome in range(OUTCOMES):
        logit = total(second * load(network.last, outcome)) + network.biases[1, outcome]
        scratch.chances[outcome] = math.exp(np.float64(logit))
        odds += scratch.chances[outcome]
    for outcome in range(OUTCOMES):
        scratch.chances[outcome] /= odds
