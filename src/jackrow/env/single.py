"""The Gymnasium environment: one learner, with a bot in every other seat."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from jackrow.env import layout
from jackrow.env.encoding import Bytes, action_mask, move_of, observation
from jackrow.env.table import RENDER_MODES, Opponent, Table, check_render_mode, observation_bounds
from jackrow.rules.game import Game
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote

_SEAT = 0


class OneLearnerEnv(gymnasium.Env[Bytes, Any]):
    """Sequence as a Gymnasium environment, with one learner against bots.

    A win gives 1 and a loss -1. An illegal action forfeits the game, as it does in the arena.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 2}  # noqa: RUF012 (Gymnasium's own way)

    def __init__(
        self,
        opponent: Opponent = "medium",
        players: int = 2,
        sides: int | None = None,
        *,
        partner: Opponent | None = None,
        rules: HouseRules = STANDARD_RULES,
        render_mode: str | None = None,
    ) -> None:
        table = Game(players, sides, rules=rules)
        seats = range(1, table.players)
        bots = {seat: opponent if seat % table.sides else partner or opponent for seat in seats}
        self._table = Table(players, sides, rules, bots)
        self._mask = np.zeros(layout.ACTIONS, np.bool_)
        self._has_ended = False
        self.render_mode = check_render_mode(render_mode)
        self.action_space = spaces.Discrete(layout.ACTIONS)
        self.observation_space = spaces.Box(0, observation_bounds(), dtype=np.int8)

    @property
    def game(self) -> Game:
        """The game being played, hidden cards included."""
        return self._table.game

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Bytes, dict[str, Any]]:
        """Deal, with the first player chosen by lot; or go on from a copy of `options["game"]`."""
        super().reset(seed=seed)
        deal, first = self.np_random.integers([2**63, self.game.players]).tolist()
        self._table.reset(deal, (options or {}).get("game"), first)
        self._has_ended = False
        return self._observe()

    def step(self, action: Any) -> tuple[Bytes, float, bool, bool, dict[str, Any]]:
        """Plays the learner's action, and then the bots' moves.

        After a swap, the learner acts again. A step after the end changes nothing and gives 0.
        """
        if not self.action_space.contains(action):
            raise ValueError(
                f"an action is a whole number from 0 to {layout.ACTIONS - 1}, not {quote(action)}"
            )
        had_ended = self._has_ended
        # A position that the bots won at once has no legal action, and is settled by any.
        is_illegal = not (self._mask[action] or self.game.is_over or had_ended)
        if self._mask[action]:
            self.game.play(move_of(action, self.game.board))
            self._mask[:], self._has_ended = False, True  # It stays so if a bot raises an error.
            self._table.let_bots_move()
        is_truncated = self._table.is_truncated
        self._has_ended = had_ended or is_illegal or self.game.is_over or is_truncated
        seen, info = self._observe()
        reward = 0.0 if had_ended else -1.0 if is_illegal else self._table.reward(_SEAT)
        return (
            seen,
            reward,
            self._has_ended and not is_truncated,
            is_truncated,
            {**info, "illegal": is_illegal},
        )

    def action_masks(self) -> NDArray[np.bool_]:
        """The mask of legal actions, under the name that sb3-contrib's MaskablePPO looks for."""
        return self._mask.copy()

    def render(self) -> Any:
        return self._table.render(self.render_mode, _SEAT)

    def close(self) -> None:
        self._table.close()

    def _observe(self) -> tuple[Bytes, dict[str, Any]]:
        view = self.game.view(_SEAT)
        mask = np.zeros(layout.ACTIONS, np.int8) if self._has_ended else action_mask(view)
        self._mask = mask.astype(np.bool_)
        if self.render_mode == "human":
            self.render()
        return observation(view), {"action_mask": mask}
