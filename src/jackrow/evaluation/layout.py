"""The network's shape. Changing anything here needs a new format in `weights`.

Each space has a *code*: what lies on it, and where its card is. A code has a learned factor in each of
16 channels, and a five is the product of its spaces' factors. Six *pools* sum the fives in different ways.
Their logarithms and the *facts* go through two hidden layers to the chances of the four *outcomes*.
"""

from typing import Annotated, Protocol

from jackrow.evaluation.inputs import CODES, FACTS, MARKS
from jackrow.sim.layout import Array, dtype_of

LANES = 16

# Tables with a row of factors for each code.
FIVES, CROSSING, NINE, CONTESTED, SINGLE = range(5)
TABLES = 5
MARKED = TABLES * CODES
"""Where the rows for the marks start, after the tables. They multiply a space's factors in `FIVES`."""
ORDERING = MARKED + MARKS
"""Where the rows of the small network that orders moves start: one for each code, then one for each mark."""

POOLS = 6
"""The number of pools.

They are: all fives; pairs in different lines; neighbours in a line; pairs that could both become sequences,
with more for a shared space; spaces that two channels both want; and fives by the codes that they hold.
"""
POOL_FLOOR = 0.01
POOL_SCALE = 0.25
INPUTS = POOLS * LANES + FACTS
FIRST, SECOND = 48, 16
OUTCOMES = 4
"""A win for each side, counted from the viewer's, then a draw."""
DRAW = 3
FOR_A_WILD, FOR_A_REMOVAL, FOR_A_PLAIN_CARD, MUST_BLOCK = range(4)
"""Corrections, until refining makes them needless: what is added to a move's even chance for spending a
jack, a share of `policy.liking`, and 1 if it has never learned what leaving a win open costs."""
USUAL_CORRECTIONS = (-0.06, -0.02, 1, 1)
"""A new network's corrections.

Results alone leave it too ready to spend a jack, and too fond of holding good plain cards.
"""

# Rows of the table for reading hands, which `compiled.cues` explains.
STEPS = 12
PASSED_OVER = 0  # + STEPS * (0: a plain card, 1: a wild jack, 2: a removing jack) + the card's step
HELPED = 3 * STEPS
REGRET = HELPED + 1  # + the kind of card, as above
SECOND_THOUGHT = REGRET + 3  # + the step of the gap to the played card's other use, with no card kept
READINGS = SECOND_THOUGHT + 14

# The small network, which `compiled.ordering` explains.
PLAIN, WILD, REMOVAL, TWIN = range(4)
"""What a space is to a move: its target, by the kind of card, or else a plain card's other space."""
LOOKS = 2 * LANES
CONTEXT = 2 * LANES + FACTS
ORDER_WIDTH = 2 * LANES

SIGNS = 5 * LANES
"""The inputs of the reader, which `compiled.reader` explains."""
FROM_CUES, FROM_THE_TURN = 3 * LANES, 3 * LANES + 18
"""Where the signs start that follow three looks: those from `compiled.cues`, and then the rest."""
HABITS = 4
TURNS_READ, REGRETTED, OUTCOUNTED, MISPLACED = range(HABITS)
"""A player's habits, each summed over its turns. After the count: how many cards the network would have
preferred to the one played, how many the line counter would, and how badly it was placed."""


class Network(Protocol):
    factors: Annotated[Array, "f4", (ORDERING + CODES + MARKS, LANES)]
    first: Annotated[Array, "f4", (INPUTS, FIRST)]
    second: Annotated[Array, "f4", (FIRST, SECOND)]
    last: Annotated[Array, "f4", (OUTCOMES, SECOND)]
    biases: Annotated[
        Array, "f4", (2, LANES)
    ]  # of the second layer and the last; the first has a constant fact
    corrections: Annotated[Array, "f4", LANES]
    reading: Annotated[Array, "f4", (READINGS, LANES)]
    order_looks: Annotated[Array, "f4", (TWIN + 1, LOOKS, ORDER_WIDTH)]
    order_codes: Annotated[Array, "f4", (TWIN, CODES, ORDER_WIDTH)]
    order_context: Annotated[Array, "f4", (CONTEXT, ORDER_WIDTH)]
    order_last: Annotated[Array, "f4", (TWIN, ORDER_WIDTH)]
    read_first: Annotated[Array, "f4", (SIGNS, ORDER_WIDTH)]
    read_last: Annotated[Array, "f4", ORDER_WIDTH]


NETWORK = dtype_of(Network)
ORDER_PARTS = ("order_looks", "order_codes", "order_context", "order_last")
READ_PARTS = ("read_first", "read_last")

KINDS = ("two players", "two teams", "three sides")
MOVER, ONLOOKER = range(2)
"""Each kind of table has two networks. The mover judges a seat's own move, before it draws.
The onlooker judges every other moment."""


def kind_of(players: int, sides: int) -> int:
    return 2 if sides == 3 else int(players > 2)
