"""The network's shape. Changing anything here needs a new format in `weights`.

Each space has a *code*: what lies on it, and where its card is. A code has a learned factor in each of
16 channels, and a five is the product of its spaces' factors. Six *pools* sum the fives in different ways.
Their logarithms and the *facts* go through two hidden layers to the chances of the four *outcomes*.
"""

import numpy as np

LANES = 16

# Codes. Sides are counted from the viewer's: 0 is its own, and 1 moves next.
CORNER = 0
LOCKED = 1  # + side
LOOSE = 4  # + 3 * side + (0: both copies of its card are discarded, 1: one is unseen, 2: one is in the hand)
FREE = 13  # + 6 * (the card's other space is free) + WHEREABOUTS[held][unseen]
CODES = 25
WHEREABOUTS = np.array([[0, 1, 2], [3, 4, 4], [5, 5, 5]], np.uint8)

# Tables with a row of factors for each code.
FIVES, CROSSING, NINE, CONTESTED, SINGLE = range(5)
TABLES = 5

POOLS = 6
"""All fives; pairs in different lines; neighbours in a line; pairs that could both become sequences,
with more for a shared space; spaces that two channels both want; and fives by the codes that they hold."""
POOL_FLOOR = 0.01
POOL_SCALE = 0.25
FACTS = 32
INPUTS = POOLS * LANES + FACTS
FIRST, SECOND = 48, 16
OUTCOMES = 4
"""A win for each side, counted from the viewer's, then a draw."""
DRAW = 3
WILD_CAUTION = 0.24

NETWORK = np.dtype(
    [
        ("factors", "f4", (TABLES * CODES, LANES)),
        ("first", "f4", (INPUTS, FIRST)),
        ("second", "f4", (FIRST, SECOND)),
        ("last", "f4", (OUTCOMES, SECOND)),
        ("biases", "f4", (2, LANES)),  # of the second layer and the last; the first has a constant fact
    ]
)

KINDS = ("two players", "two teams", "three sides")
MOVER, WATCHER = range(2)
"""Each kind of table has two networks. The mover judges a seat's own move, before it draws.
The watcher judges every other moment."""


def kind_of(players: int, sides: int) -> int:
    return 2 if sides == 3 else int(players > 2)


def worth(chance: float, spends_a_wild: bool) -> float:
    """A move's chance of winning, corrected for the network's one known bias.

    A two-eyed jack is on offer turn after turn, on many spaces, so it would go at the first overestimate.
    """
    return chance - WILD_CAUTION * chance * (1 - chance) * spends_a_wild


def aligned(count: int, dtype: np.dtype[np.void]) -> np.ndarray:
    """Zeroed records that start on a cache line, where vector loads are fastest."""
    memory = np.zeros(count * dtype.itemsize + 64, np.uint8)
    start = -memory.ctypes.data % 64
    return memory[start : start + count * dtype.itemsize].view(dtype)
