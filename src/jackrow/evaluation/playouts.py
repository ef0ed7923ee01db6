"""Many games played to the end from one position."""

from dataclasses import dataclass, field
from functools import cache
from typing import Any

import numpy as np

from jackrow.evaluation.compiled.scratch import own_scratch
from jackrow.evaluation.tactics import check_count
from jackrow.evaluation.weights import networks_for
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move
from jackrow.rules.notation import quote
from jackrow.rules.shuffle import seed_or_fresh
from jackrow.sim.arguments import NO_MOVE, encode, seed_word, state_of
from jackrow.sim.state import NOBODY

_AT_A_TIME = {"random": 50_000, "medium": 5000, "hard": 200}
"""Games for each call of the kernel, by policy. Ctrl-C has to wait for a call, so each is under a second."""


@dataclass(frozen=True)
class Playouts:
    """The results of `playouts`: how many games were played, and who won them."""

    games: int
    wins: tuple[int, ...]
    """How many games each side won. The other games were draws."""
    _winners: bytes = field(repr=False)

    @property
    def winners(self) -> list[int | None]:
        """Each game's winning side, or None for a draw, so that first moves can be compared deal for deal."""
        return [side if side < len(self.wins) else None for side in self._winners]


def playouts(
    start: View | Game,
    games: int = 1000,
    policy: str = "random",
    first: str | None = None,
    seed: int | None = None,
) -> Playouts:
    """Plays games to the end with `random`, `medium` or `hard` in every seat, after the move `first` if any.

    From a view, each playout deals the unseen cards anew, evenly. From a game, the hands stay and the pile
    is shuffled. One seed gives the same deals for every `first`. ValueError says what is wrong.
    """
    if not isinstance(start, View | Game):
        raise ValueError(f"playouts start from a Game or a View, not {type(start).__name__}")
    if not isinstance(policy, str) or policy not in _AT_A_TIME:
        raise ValueError(f"the policy is random, medium or hard, not {quote(policy)}")
    games = check_count(games, "games", 0)
    view, whole = (start, None) if isinstance(start, View) else (start.view(start.turn), start)
    states = state_of(view, whole)
    move, named = NO_MOVE, states[:0]
    if first is not None:
        first = first if isinstance(first, Move) else Move(first)
        if first not in view.legal_moves():  # It names its fives, or `after` says why it is illegal.
            named = state_of(view.after(first))
        move = encode(first)
    viewer = NOBODY if whole else view.seat
    networks = networks_for(start.players, start.sides) if policy == "hard" else None
    word, scratches = seed_word(seed_or_fresh(seed), "playouts"), own_scratch()
    winners, step = np.empty(games, np.int8), _AT_A_TIME[policy]
    for done in range(0, games, step):
        part = winners[done : done + step]
        _play_out()(states, viewer, move, named, policy == "random", word, done, part, networks, scratches)
    sides = winners.tobytes()
    return Playouts(games, tuple([sides.count(side) for side in range(start.sides)]), sides)


@cache
def _play_out() -> Any:
    """Numba is loaded at the first use, and an import statement would be a tenth of a short call."""
    from jackrow.evaluation.compiled.playouts import play_out

    return play_out
