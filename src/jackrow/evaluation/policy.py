"""What the network makes of each move, with the corrections that its weights ask for."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from jackrow.evaluation import lines
from jackrow.evaluation.layout import FOR_A_PLAIN_CARD, FOR_A_REMOVAL, FOR_A_WILD, MOVER
from jackrow.evaluation.values import chances_after
from jackrow.evaluation.weights import Weights, networks_for
from jackrow.rules.game import View
from jackrow.rules.moves import Move

EXPERT_EFFORT = 50_000
"""How many moves one search may play ahead, in all its deals together."""
TURNS = 12
"""How many turns a search looks ahead: as many whole rounds as fit in these, and at least one."""


class Searched(NamedTuple):
    """What the search made of a move: with the network's first opinion blended in, and by itself."""

    chance: float
    margin: float
    own_chance: float
    own_margin: float


class Verdict(NamedTuple):
    move: Move
    prior: float
    """The network's chance of winning after it."""
    searched: Searched | None = None


def usual_error(gap: float) -> float:
    """The standard error of a gap that the network sees between two moves."""
    return 0.01 + 0.2 * abs(gap)


def weigh(view: View, moves: Sequence[Move], weights: Weights | None = None) -> list[float]:
    """The mover's chance of winning after each of these moves, none of which is a swap."""
    corrections = networks_for(view.players, view.sides, weights)[MOVER]["corrections"].tolist()
    chances = chances_after(view, moves, MOVER, weights)
    return [
        corrected(chance, _correction(view, move, corrections))
        for move, chance in zip(moves, chances, strict=True)
    ]


def corrected(chance: float, correction: float) -> float:
    """Applies a correction to a chance: in full in an even game, and not at all in a decided one."""
    return chance + 4 * chance * (1 - chance) * correction


def liking(building: int, blocking: int) -> float:
    """How the line counter likes a plain card, from its two scores for the space."""
    return 0.00096 * math.sqrt(min(building, 400)) + 0.00048 * math.sqrt(blocking) - 0.0086


def _correction(view: View, move: Move, corrections: list[float]) -> float:
    if move.card is None or move.space is None:
        return 0
    if move.card.rank == "J":
        return corrections[FOR_A_WILD if move.card.is_wild else FOR_A_REMOVAL]
    share = corrections[FOR_A_PLAIN_CARD]
    return share and share * liking(lines.building(view, move.space), lines.blocking(view, move.space))
