"""The network in NumPy: some twenty times slower than the kernel's, but there is nothing to compile."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackrow.bots.network import layout
from jackrow.bots.network.features import Features
from jackrow.bots.network.layout import CODES, LANES, POOL_FLOOR, POOL_SCALE, TABLES
from jackrow.rules.spaces import FIVES, LINES

_NUMBER = {five: number for number, five in enumerate(FIVES)}
_SPACES = np.array([[space.id for space in five.spaces] for five in FIVES]).T
_IN_LINE = np.array([[five.line == line for five in FIVES] for line in range(len(LINES))], np.float32)
_EARLIER_LINES = np.tri(len(LINES), k=-1, dtype=np.float32)
_BEFORE_ANOTHER = np.array([n for n in range(len(FIVES) - 1) if FIVES[n + 1].start])
_STARTS_A_NINE = np.array([n for n in range(len(FIVES) - 4) if FIVES[n + 4].start >= 4])
_DIRECTION = np.unique(_SPACES[1] - _SPACES[0], return_inverse=True)[1]
_THROUGH = np.zeros((4, 100, len(FIVES)), np.float32)
_THROUGH[_DIRECTION, _SPACES, np.arange(len(FIVES))] = 1
_BY_DIRECTION = [(_THROUGH[way][:, way == _DIRECTION], np.flatnonzero(way == _DIRECTION)) for way in range(4)]


def chances(network: Any, positions: Sequence[Features]) -> NDArray[np.float64]:
    """A row of `OUTCOMES` for each position."""
    pools = np.array([_pools(network, position) for position in positions]).reshape(len(positions), -1)
    facts = np.array([position.facts for position in positions], np.float32)
    inputs = np.hstack([np.log(pools + POOL_FLOOR) * POOL_SCALE, facts])
    # Unlike `@`, einsum wakes no threads, and a position's result does not depend on its neighbours.
    first = np.einsum("pi,io->po", inputs, network["first"]).clip(0)
    second = (np.einsum("pi,io->po", first, network["second"]) + network["biases"][0]).clip(0)
    logits = np.einsum("pi,oi->po", second, network["last"]) + network["biases"][1, : layout.OUTCOMES]
    odds: NDArray[np.float64] = np.exp(logits.astype(np.float64))
    return odds / odds.sum(axis=1, keepdims=True)


def _pools(network: Any, position: Features) -> list[Any]:
    factors = network["factors"].reshape(TABLES, CODES, LANES).take(position.codes, axis=1)
    fives = factors[layout.FIVES].take(_SPACES, axis=0).prod(axis=0)
    fives[[_NUMBER[five] for five in position.closed]] = 0
    lines = _IN_LINE @ fives
    first, second, third, fourth = (holds @ fives.take(numbers, axis=0) for holds, numbers in _BY_DIRECTION)
    straight, slanted = first + second, third + fourth
    through, crossed = straight + slanted, straight * slanted + first * second + third * fourth

    pairs = _sum(lines, _EARLIER_LINES @ lines)
    middles = factors[layout.NINE].take(_SPACES[4, _STARTS_A_NINE], axis=0)
    nines = _sum(fives.take(_STARTS_A_NINE, axis=0) * middles, fives.take(_STARTS_A_NINE + 4, axis=0))
    return [
        lines.sum(axis=0),
        pairs,
        _sum(fives.take(_BEFORE_ANOTHER, axis=0), fives.take(_BEFORE_ANOTHER + 1, axis=0)),
        pairs + nines + _sum(crossed, factors[layout.CROSSING]),
        _sum(through * through.take(_OTHER_HALF, axis=1), factors[layout.CONTESTED]),
        _sum(through, factors[layout.SINGLE]),
    ]


_OTHER_HALF = np.arange(LANES) ^ 8


def _sum(first: Any, second: Any) -> Any:
    return np.einsum("nl,nl->l", first, second)
