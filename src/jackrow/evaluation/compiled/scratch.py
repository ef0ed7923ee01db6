"""The working memory of a thinking bot. A thread needs its own."""

from typing import Annotated, Protocol

from jackrow.evaluation.layout import FIRST, INPUTS, LANES, OUTCOMES, POOLS, SECOND
from jackrow.sim.layout import Array, aligned, dtype_of
from jackrow.sim.state import MOST_MOVES, NO_LINE, STATE, State


class Scratch(Protocol):
    # The latest evaluation. The next one works out only the lines that differ.
    through: Annotated[
        Array, "f4", (4 * 101, LANES)
    ]  # by space and direction: the sum of the fives that hold it
    line_sums: Annotated[
        Array, "f4", (3 * NO_LINE, LANES)
    ]  # by line: its fives, its neighbours and its nines
    pools: Annotated[Array, "f4", (POOLS, LANES)]
    inputs: Annotated[Array, "f4", INPUTS]
    first: Annotated[Array, "f4", FIRST]
    second: Annotated[Array, "f4", SECOND]
    input_gradients: Annotated[Array, "f4", INPUTS]
    first_gradients: Annotated[Array, "f4", FIRST]
    through_gradients: Annotated[Array, "f4", (4 * 101, LANES)]
    chances: Annotated[Array, "f8", OUTCOMES]
    stale: Annotated[int, "i8"]  # a set of lines
    codes: Annotated[Array, "u1", 104]
    made: Annotated[Array, "u1", 48]  # by line: where the sequences of all sides start
    # Choosing a move.
    trial: Annotated[State, STATE]
    moves: Annotated[Array, "i8", MOST_MOVES]
    scores: Annotated[Array, "i8", MOST_MOVES]
    worths: Annotated[Array, "f8", MOST_MOVES]
    best_chances: Annotated[Array, "f8", OUTCOMES]
    # Searching.
    world: Annotated[State, STATE]
    line: Annotated[State, STATE]
    odds: Annotated[
        Array, "f8", (12, 52)
    ]  # by seat and card: how likely it is to be held, against the likeliest card
    candidates: Annotated[Array, "i8", MOST_MOVES]
    work: Annotated[int, "i8"]
    sums: Annotated[Array, "f8", MOST_MOVES]


SCRATCH = dtype_of(Scratch)


def new_scratch() -> Array:
    return aligned(1, SCRATCH)
