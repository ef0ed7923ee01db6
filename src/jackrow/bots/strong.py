"""The bots that play from the value network: hard and expert."""

import random

import numpy as np

from jackrow.evaluation import corrections, lines, values
from jackrow.evaluation.layout import MOVER
from jackrow.evaluation.tactics import legal_moves, sensible_moves
from jackrow.evaluation.weights import networks_for
from jackrow.rules.moves import Move
from jackrow.rules.view import View


class StrongBot:
    def __init__(self, level: str, seed: int | None = None) -> None:
        self._level = level
        self._chance = random.Random(seed)
        networks_for(2, 2)  # A bad weights file is an error now, not a forfeit later.

    def choose(self, view: View) -> Move:
        """The first call waits for the compiler, unless its work is cached."""
        from jackrow.evaluation.compiled.scratch import new_scratch
        from jackrow.evaluation.compiled.search import think_once
        from jackrow.sim.moves import decode
        from jackrow.sim.views import state_of

        legal_moves(view)
        seed = np.uint64(self._chance.random() * 2**53)
        networks = networks_for(view.players, view.sides)
        return decode(think_once(state_of(view), self._level == "expert", seed, networks, new_scratch()))

    def __repr__(self) -> str:
        return f"<{self._level} bot>"


def choose_uncompiled(view: View) -> Move:
    """Hard's move, worked out in NumPy."""
    worths = hard_worths(view)
    return max(worths, key=worths.__getitem__)


def hard_worths(view: View) -> dict[Move, float]:
    worths = values.worths(view, sensible_moves(view), swaps_by=MOVER)
    return {move: corrections.corrected(worth, _lean(view, move)) for move, worth in worths.items()}


def _lean(view: View, move: Move) -> float:
    if move.card is None or move.space is None or move.card.is_wild:
        return 0
    if move.card.is_remover:
        return corrections.FOR_A_REMOVAL
    return corrections.for_a_plain_card(lines.building(view, move.space), lines.blocking(view, move.space))
