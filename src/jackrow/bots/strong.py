"""The bots that play from the value network: hard and expert."""

import random

from jackrow.evaluation.policy import EXPERT_EFFORT
from jackrow.evaluation.search import analyse
from jackrow.evaluation.weights import networks_for
from jackrow.rules.game import View
from jackrow.rules.moves import Move


class StrongBot:
    def __init__(self, level: str, seed: int | None = None) -> None:
        self._level = level
        self._chance = random.Random(seed)
        networks_for(2, 2)  # A bad weights file is an error now, not a forfeit later.

    def choose(self, view: View) -> Move:
        """The first call waits for the compiler, unless its work is cached."""
        effort = EXPERT_EFFORT if self._level == "expert" else 0
        return analyse(view, seed=int(self._chance.random() * 2**53), effort=effort, limit=1)[0].move

    def __repr__(self) -> str:
        return f"<{self._level} bot>"


def choose_uncompiled(view: View) -> Move:
    """Hard's move, worked out in NumPy."""
    return analyse(view, effort=0, limit=1, compiled=False)[0].move
