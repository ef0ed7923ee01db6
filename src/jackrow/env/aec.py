"""The PettingZoo environment, on the rules library."""

from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from jackrow.env import layout
from jackrow.env.encoding import Bytes, action_mask, move_of, observation
from jackrow.env.table import RENDER_MODES, Bots, Table, check_render_mode, observation_bounds
from jackrow.rules.game import Game
from jackrow.rules.house import HouseRules


class SequenceEnv(AECEnv):  # type: ignore[misc]
    """Sequence as a PettingZoo environment.

    When the game ends, each seat of the winning side gets 1 and every other -1; a draw gives 0.
    """

    metadata: ClassVar[dict[str, Any]] = {
        "name": "jackrow_v0",
        "render_modes": RENDER_MODES,
        "render_fps": 2,
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        sides: int | None,
        rules: HouseRules,
        bots: Bots,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        self.render_mode = check_render_mode(render_mode)
        self._table = Table(players, sides, rules, bots)
        self._seats = {f"player_{seat}": seat for seat in range(players) if seat not in self._table.seated}
        self.possible_agents = list(self._seats)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(layout.ACTIONS) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    @property
    def game(self) -> Game:
        """The game being played, hidden cards included."""
        return self._table.game

    @game.setter
    def game(self, game: Game) -> None:
        self._table.game = game

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `Game(seed=seed)` does, or go on from a copy of `options["game"]`."""
        self._table.reset(seed, (options or {}).get("game"))
        self.agents = list(self._seats)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle()

    def observe(self, agent: str) -> dict[str, Bytes]:
        view = self.game.view(self._seats[agent])
        return {"observation": observation(view), "action_mask": action_mask(view)}

    def step(self, action: Any) -> None:
        """Plays the agent's action, and then the bots' moves.

        An illegal action raises ValueError and changes nothing. After a swap, the agent acts again.
        """
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(move_of(action, self.game.board))
        self._table.let_bots_move()
        self._settle()

    def render(self) -> Any:
        """The board, and the hand of the agent to act."""
        return self._table.render(self.render_mode, self._seats[self.agent_selection])

    def close(self) -> None:
        self._table.close()

    def _settle(self) -> None:
        table, turn = self._table, self.game.turn
        self.terminations = dict.fromkeys(self.agents, self.game.is_over)
        self.truncations = dict.fromkeys(self.agents, table.is_truncated)
        self.rewards = {agent: table.reward(self._seats[agent]) for agent in self.agents}
        self._accumulate_rewards()
        self.agent_selection = self.agents[0] if turn in table.seated else f"player_{turn}"
        if self.render_mode == "human":
            self.render()


def _observation_space() -> Any:
    return spaces.Dict(
        observation=spaces.Box(0, observation_bounds(), dtype=np.int8),
        action_mask=spaces.Box(0, 1, (layout.ACTIONS,), np.int8),
    )
