"""The network's shape. Changing anything here needs a new format in `weights`.

Each space has a *code*: what lies on it, and where its card is. A code has a learned factor in each of
16 channels, and a five is the product of its spaces' factors. Six *pools* sum the fives in different ways.
Their logarithms and the *facts* go through two hidden layers to the chances of the four *outcomes*.
"""

from typing import Annotated, Protocol

from jackrow.evaluation.inputs import CODES, FACTS
from jackrow.sim.layout import Array, dtype_of

LANES = 16

# Tables with a row of factors for each code.
FIVES, CROSSING, NINE, CONTESTED, SINGLE = range(5)
TABLES = 5

POOLS = 6
"""All fives; pairs in different lines; neighbours in a line; pairs that could both become sequences,
with more for a shared space; spaces that two channels both want; and fives by the codes that they hold."""
POOL_FLOOR = 0.01
POOL_SCALE = 0.25
INPUTS = POOLS * LANES + FACTS
FIRST, SECOND = 48, 16
OUTCOMES = 4
"""A win for each side, counted from the viewer's, then a draw."""
DRAW = 3
WILD_CAUTION = 0.24


class Network(Protocol):
    factors: Annotated[Array, "f4", (TABLES * CODES, LANES)]
    first: Annotated[Array, "f4", (INPUTS, FIRST)]
    second: Annotated[Array, "f4", (FIRST, SECOND)]
    last: Annotated[Array, "f4", (OUTCOMES, SECOND)]
    biases: Annotated[
        Array, "f4", (2, LANES)
    ]  # of the second layer and the last; the first has a constant fact


NETWORK = dtype_of(Network)

KINDS = ("two players", "two teams", "three sides")
MOVER, ONLOOKER = range(2)
"""Each kind of table has two networks. The mover judges a seat's own move, before it draws.
The onlooker judges every other moment."""


def kind_of(players: int, sides: int) -> int:
    return 2 if sides == 3 else int(players > 2)


def worth(chance: float, spends_a_wild: bool) -> float:
    """A move's chance of winning, corrected for the network's one known bias.

    A two-eyed jack is on offer turn after turn, on many spaces, so it would go at the first overestimate.
    """
    return chance - WILD_CAUTION * chance * (1 - chance) * spends_a_wild
