"""How hard and expert settle close calls: for a chip that the line counter likes, and for keeping a jack.

The network, which learns only from the moves that it chose, is a little too fond of holding good cards.
These figures were tuned in play against medium. The kernel compiles the same functions.
"""

import math

FOR_A_REMOVAL = -0.02


def for_a_plain_card(building: int, blocking: int) -> float:
    """From the line counter's two scores for the space."""
    return 0.00096 * math.sqrt(min(building, 400)) + 0.00048 * math.sqrt(blocking) - 0.0086


def corrected(chance: float, lean: float) -> float:
    """A lean counts in full in an even game, and not at all in a decided one."""
    return chance + 4 * chance * (1 - chance) * lean
