"""The working memory of the evaluation, since compiled code can't allocate. A thread needs its own."""

import threading
from typing import Annotated, Protocol

from jackrow.evaluation.inputs import AGES, CODES
from jackrow.evaluation.layout import (
    CONTEXT,
    FIRST,
    HABITS,
    INPUTS,
    LANES,
    LOOKS,
    ORDER_WIDTH,
    OUTCOMES,
    POOLS,
    SECOND,
    SIGNS,
)
from jackrow.sim.layout import Array, aligned, dtype_of
from jackrow.sim.state import MOST_MOVES, NO_LINE, STATE, State

MOST_CANDIDATES = 16
_PAIRS = (MOST_CANDIDATES, MOST_CANDIDATES)


class Scratch(Protocol):
    # The small networks.
    grid_factors: Annotated[Array, "f4", (1 + CODES + AGES, LANES)]  # off the board, by code, and if marked
    grid_gradients: Annotated[Array, "f4", (1 + CODES + AGES, LANES)]
    looks: Annotated[Array, "f4", (100, LOOKS)]  # by space
    order_hidden: Annotated[Array, "f4", (MOST_MOVES, ORDER_WIDTH)]
    context: Annotated[Array, "f4", CONTEXT + -CONTEXT % LANES]
    signs: Annotated[Array, "f4", (52, SIGNS)]  # by card: what the reader saw of the latest turn
    read_hidden: Annotated[Array, "f4", (52, ORDER_WIDTH)]
    promises: Annotated[Array, "f4", MOST_MOVES]
    grid: Annotated[Array, "u1", 320]  # the board with a margin: rows of `grid_factors`
    # The latest evaluation. The next one works out only the lines that differ.
    factors: Annotated[Array, "f4", (100, LANES)]  # by space
    through: Annotated[Array, "f4", (4 * 101, LANES)]  # by space and direction: the fives that hold it
    line_sums: Annotated[Array, "f4", (3 * NO_LINE, LANES)]  # by line: its fives, neighbours and nines
    pools: Annotated[Array, "f4", (POOLS, LANES)]
    first: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND]
    first_gradients: Annotated[Array, "f4", FIRST]
    through_gradients: Annotated[Array, "f4", (4 * 101, LANES)]
    input_gradients: Annotated[Array, "f4", INPUTS + -INPUTS % LANES]
    inputs: Annotated[Array, "f4", INPUTS]
    chances: Annotated[Array, "f8", OUTCOMES]
    stale: Annotated[int, "i8"]  # a set of lines
    codes: Annotated[Array, "u1", 104]
    marks: Annotated[Array, "u1", 104]  # a pass marks one beyond the board
    made: Annotated[Array, "u1", 48]  # by line: where the sequences of all sides start
    # Choosing a move.
    trial: Annotated[State, STATE]
    moves: Annotated[Array, "i8", MOST_MOVES]
    scores: Annotated[Array, "i8", MOST_MOVES]
    worths: Annotated[Array, "f8", MOST_MOVES]
    best_chances: Annotated[Array, "f8", OUTCOMES]
    # Guessing the other hands.
    odds: Annotated[Array, "f8", (2, 12, 52)]  # by style, seat and card: against the likeliest card
    greed: Annotated[Array, "f8", 12]  # by seat: how likely it is to play as the line counter does
    carelessness: Annotated[Array, "f8", 12]  # by seat: how likely, if not greedy, to give nothing away
    habits: Annotated[Array, "f8", (12, HABITS)]  # by seat
    cues: Annotated[Array, "i8", (52, 4)]  # by card: the entries of `reading` that the latest turn applied
    supposed: Annotated[State, STATE]
    world: Annotated[State, STATE]
    # Searching. The candidates are the first of `ranked`.
    line: Annotated[State, STATE]
    work: Annotated[int, "i8"]
    ranked: Annotated[Array, "i8", MOST_MOVES]
    priors: Annotated[Array, "f8", MOST_MOVES]  # the network's word on each
    worlds: Annotated[Array, "i8", MOST_MOVES]  # in how many each was tried
    latest: Annotated[Array, "f8", MOST_CANDIDATES]  # how each did in the latest world
    sums: Annotated[Array, "f8", MOST_CANDIDATES]
    gap_sums: Annotated[Array, "f8", _PAIRS]  # how far one was ahead of another, in the worlds that both met
    gap_squares: Annotated[Array, "f8", _PAIRS]
    findings: Annotated[Array, "f8", (MOST_CANDIDATES, 4)]  # the fields of `policy.Searched`


SCRATCH = dtype_of(Scratch)
_threads = threading.local()


def new_scratch(count: int = 1) -> Array:
    return aligned(count, SCRATCH)


def own_scratch() -> Array:
    """This thread's scratch, for calls too short to make a new one.

    No result depends on what it held before.
    """
    if not hasattr(_threads, "scratch"):
        _threads.scratch = new_scratch()
    scratch: Array = _threads.scratch
    return scratch
