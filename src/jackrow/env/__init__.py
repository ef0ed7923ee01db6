"""Reinforcement learning: a PettingZoo environment, and a batched one with the same observations and actions.

>>> from jackrow import Game
>>> view = Game(seed=7).view(0)
>>> int(action_mask(view).sum()) == len(view.legal_moves())
True
"""

from collections.abc import Mapping
from typing import Any

from jackrow._extras import require_extra
from jackrow.env.batch import BatchEnv, Step
from jackrow.env.encoding import action_mask, action_of, move_of, observation
from jackrow.env.layout import ACTIONS, OBSERVATION_SIZE
from jackrow.rules.house import STANDARD_RULES, HouseRules

__all__ = [
    "ACTIONS",
    "OBSERVATION_SIZE",
    "BatchEnv",
    "Step",
    "action_mask",
    "action_of",
    "env",
    "move_of",
    "observation",
]


def env(
    players: int = 2,
    sides: int | None = None,
    *,
    rules: HouseRules = STANDARD_RULES,
    bots: str | Mapping[int, str] | None = None,
    render_mode: str | None = None,
) -> Any:
    """A PettingZoo AEC environment, whose agents are `player_0`, `player_1` and so on, by seat.

    `bots` gives seats to bots, which are then no agents: one name for every seat but 0, or names by seat.
    """
    require_extra("rl", "pettingzoo", "gymnasium")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from jackrow.env.aec import SequenceEnv

    return OrderEnforcingWrapper(SequenceEnv(players, sides, rules, bots, render_mode))
