"""The bots that play from the value network: hard and expert."""

import random

from jackrow.evaluation.search import analyse
from jackrow.evaluation.weights import Weights
from jackrow.rules.game import View
from jackrow.rules.moves import Move


class StrongBot:
    def __init__(self, name: str, weights: Weights, effort: int, seed: int | None = None) -> None:
        self._name, self._weights, self._effort = name, weights, effort
        self._chance = random.Random(seed)

    def choose(self, view: View) -> Move:
        """Picks the best move. The first call waits for the compiler, unless its work is cached."""
        seed = int(self._chance.random() * 2**53)
        return analyse(view, seed=seed, effort=self._effort, limit=1, weights=self._weights)[0].move

    def __repr__(self) -> str:
        return f"<{self._name} bot>"


def choose_uncompiled(view: View, weights: Weights | None = None) -> Move:
    """Hard's move, worked out in NumPy."""
    return analyse(view, effort=0, limit=1, compiled=False, weights=weights)[0].move
