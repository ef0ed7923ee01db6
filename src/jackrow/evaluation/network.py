"""The network in NumPy: some twenty times slower than the kernel's, but there is nothing to compile."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from jackrow.evaluation import layout
from jackrow.evaluation.features import Features
from jackrow.evaluation.inputs import CODES
from jackrow.evaluation.layout import LANES, MARKED, POOL_FLOOR, POOL_SCALE, TABLES
from jackrow.rules.spaces import FIVES, LINES

_NUMBER = {five: number for number, five in enumerate(FIVES)}
_SPACES = np.array([[space.id for space in five.spaces] for five in FIVES]).T
_IN_LINE = np.array([[five.line == line for five in FIVES] for line in range(len(LINES))], np.float32)
_EARLIER_LINES = np.tri(len(LINES), k=-1, dtype=np.float32)
_BEFORE_ANOTHER = np.array([n for n in range(len(FIVES) - 1) if FIVES[n + 1].start])
_STARTS_A_NINE = np.array([n for n in range(len(FIVES) - 4) if FIVES[n + 4].start >= 4])
_DIRECTION = _SPACES[1] - _SPACES[0]
_THROUGH = np.zeros((100, len(FIVES)), np.float32)
_THROUGH[_SPACES, np.arange(len(FIVES))] = 1
_CHANGES = [0, *np.flatnonzero(np.diff(_DIRECTION)) + 1, len(FIVES)]
_BY_DIRECTION = [(_THROUGH[:, start:stop].copy(), slice(start, stop)) for start, stop in pairwise(_CHANGES)]


def chances(network: Any, positions: Sequence[Features]) -> NDArray[np.float64]:
    """The chances of the `OUTCOMES`, in a row for each position."""
    pools = np.hstack(_pools(network, positions))
    facts = np.array([position.facts for position in positions], np.float32)
    inputs = np.hstack([np.log(pools + POOL_FLOOR) * POOL_SCALE, facts])
    # Unlike `@`, einsum wakes no threads, and a position's result does not depend on its neighbours.
    first = np.einsum("pi,io->po", inputs, network["first"]).clip(0)
    second = (np.einsum("pi,io->po", first, network["second"]) + network["biases"][0]).clip(0)
    logits = np.einsum("pi,oi->po", second, network["last"]) + network["biases"][1, : layout.OUTCOMES]
    odds: NDArray[np.float64] = np.exp(logits.astype(np.float64))
    odds /= odds.sum(axis=1, keepdims=True)
    return odds


def _pools(network: Any, positions: Sequence[Features]) -> list[Any]:
    """Computes the six pools.

    Each array here runs over positions, then spaces, fives or lines, then lanes.
    """
    codes = np.frombuffer(b"".join(position.codes for position in positions), np.uint8).reshape(-1, 100)
    marks = np.frombuffer(b"".join(position.marks for position in positions), np.uint8).reshape(-1, 100)
    factors = network["factors"][:MARKED].reshape(TABLES, CODES, LANES)
    spaces = factors[layout.FIVES].take(codes, axis=0) * network["factors"][MARKED:].take(marks, axis=0)
    fives = spaces.take(_SPACES, axis=1).prod(axis=1)
    for number, position in enumerate(positions):
        if position.closed:
            fives[number, [_NUMBER[five] for five in position.closed]] = 0
    lines = _IN_LINE @ fives
    first, second, third, fourth = (holds @ fives[:, numbers] for holds, numbers in _BY_DIRECTION)
    straight, slanted = first + second, third + fourth
    through, crossed = straight + slanted, straight * slanted + first * second + third * fourth

    pairs = _sum(lines, _EARLIER_LINES @ lines)
    middles = factors[layout.NINE].take(codes[:, _SPACES[4, _STARTS_A_NINE]], axis=0)
    nines = _sum(fives.take(_STARTS_A_NINE, axis=1) * middles, fives.take(_STARTS_A_NINE + 4, axis=1))
    contested = through * np.roll(through, LANES // 2, axis=2)
    return [
        lines.sum(axis=1),
        pairs,
        _sum(fives.take(_BEFORE_ANOTHER, axis=1), fives.take(_BEFORE_ANOTHER + 1, axis=1)),
        pairs + nines + _sum(crossed, factors[layout.CROSSING].take(codes, axis=0)),
        _sum(contested, factors[layout.CONTESTED].take(codes, axis=0)),
        _sum(through, factors[layout.SINGLE].take(codes, axis=0)),
    ]


def _sum(first: Any, second: Any) -> Any:
    return np.einsum("pnl,pnl->pl", first, second)
