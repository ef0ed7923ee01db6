"""Two moves compared by whole games, which `hard` plays out from the same deals."""

from dataclasses import dataclass

import numpy as np

from jackrow.evaluation.playouts import playouts
from jackrow.rules.game import View
from jackrow.sim.layout import Array


@dataclass(frozen=True)
class Gap:
    """How much more often one move wins than another."""

    size: float
    error: float
    """The standard error of `size`."""

    @classmethod
    def between(cls, wins: Array, other_wins: Array) -> "Gap":
        gaps = wins.astype(int) - other_wins
        # One more disagreement than was seen, since a short run without any proves little.
        return cls(float(gaps.mean()), float(np.sqrt((gaps.var() + 1 / len(gaps)) / len(gaps))))


def wins_after(view: View, move: str, games: int, seed: int) -> Array:
    """Whether the mover's side won, game by game. One seed gives every move the same deals."""
    return np.array([side == view.side for side in playouts(view, games, "hard", move, seed).winners])


def duel(view: View, move: str, other: str, games: int, seed: int) -> Gap:
    return Gap.between(wins_after(view, move, games, seed), wins_after(view, other, games, seed))
