"""The working memory of a thinking bot. A thread needs its own."""

from typing import Any, TypeAlias

import numpy as np

from jackrow.bots.kernel.state import MOST_MOVES, NO_LINE, STATE, Array
from jackrow.bots.network.layout import FIRST, INPUTS, LANES, OUTCOMES, POOLS, SECOND, aligned

Mind: TypeAlias = Any
Network: TypeAlias = Any
"""One element of an array of `layout.NETWORK`."""

_FIELDS = [
    # The latest evaluation. The next one works out only the lines that differ.
    ("through", "f4", (4 * 101, LANES)),  # by space and direction: the sum of the fives that hold it
    ("line_sums", "f4", (3 * NO_LINE, LANES)),  # by line: its fives, its neighbours and its nines
    ("pools", "f4", (POOLS, LANES)),
    ("inputs", "f4", INPUTS),
    ("first", "f4", FIRST),
    ("second", "f4", SECOND),
    ("input_slopes", "f4", INPUTS),
    ("first_slopes", "f4", FIRST),
    ("through_slopes", "f4", (4 * 101, LANES)),
    ("chances", "f8", OUTCOMES),
    ("stale", "i8"),  # a set of lines
    ("codes", "u1", 104),
    ("made", "u1", 48),  # by line: where the sequences of all sides start
    # Choosing a move.
    ("trial", STATE),
    ("moves", "i8", MOST_MOVES),
    ("scores", "i8", MOST_MOVES),
    ("worths", "f8", MOST_MOVES),
    ("best_chances", "f8", OUTCOMES),
    # Searching.
    ("world", STATE),
    ("line", STATE),
    ("odds", "f8", (12, 52)),  # by seat and card: how likely it is to be held, against the likeliest card
    ("candidates", "i8", MOST_MOVES),
    ("work", "i8"),
    ("sums", "f8", MOST_MOVES),
]
MIND = np.dtype(_FIELDS, align=True)


def new_mind() -> Array:
    return aligned(1, MIND)
