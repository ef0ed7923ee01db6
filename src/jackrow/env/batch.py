"""Many games at once on the compiled kernel, with NumPy arrays in and out."""

import os
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from jackrow.env import layout
from jackrow.env.encoding import Bytes
from jackrow.rules.game import Game
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote
from jackrow.sim.state import new_states


class Step(NamedTuple):
    """A row for each game. One that has just ended is dealt again, and the first three show the new deal."""

    observations: Bytes
    """Of the seat to move."""
    action_masks: Bytes
    seats: NDArray[np.int64]
    """The seat to move."""
    rewards: NDArray[np.float32]
    """A column for each seat. When a game is won, they are 1 for the winning side and -1 for the others."""
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]


class BatchEnv:
    """`count` games, in which the caller acts for every seat. It releases the GIL, so use one to a thread."""

    def __init__(
        self, count: int, players: int = 2, sides: int | None = None, *, rules: HouseRules = STANDARD_RULES
    ) -> None:
        if not isinstance(count, int | np.integer) or not 1 <= count <= 1_000_000:
            raise ValueError(f"a batch holds from 1 to 1,000,000 games, not {quote(count)}")
        table = Game(players, sides, rules=rules)
        self._players = table.players
        self._games = new_states(int(count), table.players, table.sides, rules)
        self._plies = np.zeros(count, np.int64)
        self._is_dealt = False

    def __len__(self) -> int:
        return len(self._games)

    def reset(self, seed: int | None = None) -> Step:
        """Deal every game anew. The same seed and actions give the same games."""
        from jackrow.env import stepping
        from jackrow.sim.bits import seed_word

        if seed is None and not self._is_dealt:
            seed = int.from_bytes(os.urandom(8))
        word = self._games["seed"][0] if seed is None else seed_word(seed, "batch")
        step = self._new_step()
        stepping.advance(self._games, self._plies, True, word, np.zeros(len(self), np.int64), *step)
        self._is_dealt = True
        return step

    def step(self, actions: ArrayLike) -> Step:
        """One action for each game. If any is illegal, ValueError says which, and no game has changed."""
        from jackrow.env import stepping

        self._check_dealt()
        chosen = np.asarray(actions)
        if chosen.shape != (len(self),) or chosen.dtype.kind not in "iu":
            raise ValueError(f"actions must be {len(self)} whole numbers, not {chosen.dtype} {chosen.shape}")
        step = self._new_step()
        wrong = stepping.advance(
            self._games, self._plies, False, np.uint64(0), chosen.astype(np.int64), *step
        )
        if wrong >= 0:
            raise ValueError(f"action {chosen[wrong]} is not legal in game {wrong}; see its action mask")
        return step

    def random_actions(self) -> NDArray[np.int64]:
        """What the `random` bot plays in each game. It changes only with a step."""
        from jackrow.env import stepping

        self._check_dealt()
        actions = np.empty(len(self), np.int64)
        stepping.sample(self._games, self._plies, actions)
        return actions

    def _check_dealt(self) -> None:
        if not self._is_dealt:
            raise ValueError("call reset() first")

    def _new_step(self) -> Step:
        """New arrays each time, so that a caller may keep them."""
        count = len(self)
        return Step(
            np.empty((count, layout.OBSERVATION_SIZE), np.int8),
            np.empty((count, layout.ACTIONS), np.int8),
            np.empty(count, np.int64),
            np.zeros((count, self._players), np.float32),
            np.zeros(count, np.bool_),
            np.zeros(count, np.bool_),
        )
