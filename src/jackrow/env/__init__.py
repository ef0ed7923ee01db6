"""Reinforcement learning: Gymnasium, PettingZoo and batched environments, alike in observations and actions.

>>> from jackrow import Game
>>> view = Game(seed=7).view(0)
>>> int(action_mask(view).sum()) == len(view.legal_moves())
True
"""

import sys
from importlib.util import find_spec
from typing import Any

from jackrow._extras import MissingExtraError, require_extra
from jackrow._shell import command_line
from jackrow.env.batch import BatchEnv, Step
from jackrow.env.encoding import action_mask, action_of, move_of, observation
from jackrow.env.layout import ACTIONS, OBSERVATION_SIZE
from jackrow.env.table import Bots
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

_NEWEST_FOR_PETTINGZOO = (3, 14)
"""pip refuses it on any later Python, so there the rl extra goes without it."""

if find_spec("gymnasium"):  # `gymnasium.make("jackrow.env:Sequence-v0")` imports this module to find it.
    import gymnasium

    gymnasium.register("Sequence-v0", "jackrow.env.single:OneLearnerEnv")


def env(
    players: int = 2,
    sides: int | None = None,
    *,
    rules: HouseRules = STANDARD_RULES,
    bots: Bots = None,
    render_mode: str | None = None,
) -> Any:
    """Makes a PettingZoo AEC environment, whose agents are `player_0`, `player_1` and so on, by seat.

    `bots` gives seats to bots, which are then no agents: one for every seat but 0, or some by seat.
    """
    if sys.version_info[:2] > _NEWEST_FOR_PETTINGZOO and not find_spec("pettingzoo"):
        python = command_line(sys.executable)
        pip = f"{python} -m pip install --ignore-requires-python"
        install = pip if find_spec("pip") else f"uv pip install --python {python}"
        raise MissingExtraError(
            f"this needs PettingZoo, which does not list this Python yet. Run: {install} pettingzoo",
            name="pettingzoo",
        )
    require_extra("rl", "pettingzoo", "gymnasium")
    from pettingzoo.utils.wrappers import OrderEnforcingWrapper

    from jackrow.env.aec import SequenceEnv

    return OrderEnforcingWrapper(SequenceEnv(players, sides, rules, bots, render_mode))
