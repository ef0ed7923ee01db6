"""The PettingZoo environment, on the rules library."""

import hashlib
from collections.abc import Mapping
from typing import Any, ClassVar

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv

from jackrow.bots import Bot, load_bot
from jackrow.env import layout
from jackrow.env.encoding import Bytes, action_mask, move_of, observation
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_number


class SequenceEnv(AECEnv):  # type: ignore[misc]
    """When the game ends, each seat of the winning side gets 1 and every other -1; a draw gives 0."""

    metadata: ClassVar[dict[str, Any]] = {
        "name": "jackrow_v0",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(
        self,
        players: int,
        sides: int | None,
        rules: HouseRules,
        bots: str | Mapping[int, str] | None,
        render_mode: str | None,
    ) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f'render_mode is None, "ansi" or "human", not {quote(render_mode)}')
        self.render_mode = render_mode
        self.game = Game(players, sides, rules=rules)
        self._next_seed = self.game.seed
        self._bot_names = _seat_bots(bots, self.game.players)
        self._bots: dict[int, Bot] = {}
        self._seats = {f"player_{seat}": seat for seat in range(players) if seat not in self._bot_names}
        self.possible_agents = list(self._seats)
        self.action_spaces: dict[str, Any] = {agent: spaces.Discrete(layout.ACTIONS) for agent in self._seats}
        self.observation_spaces = {agent: _observation_space() for agent in self._seats}

    def observation_space(self, agent: str) -> Any:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Any:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: Mapping[str, Any] | None = None) -> None:
        """Deal as `Game(seed=seed)` does, or go on from a copy of `options["game"]`."""
        players, sides, rules = self.game.players, self.game.sides, self.game.rules
        start = (options or {}).get("game")
        fits = isinstance(start, Game) and (start.players, start.sides, start.rules) == (
            players,
            sides,
            rules,
        )
        if start is not None and not fits:
            raise ValueError("the game to start from must be a Game with this environment's table and rules")
        while True:
            dealt = Game(players, sides, self._next_seed if seed is None else seed, rules=rules)
            self.game = start.copy() if start else dealt
            self._next_seed, seed = _derive(dealt.seed, "next"), None
            self._bots = {
                seat: load_bot(name, _derive(dealt.seed, f"bot {seat}") % 2**32)
                for seat, name in self._bot_names.items()
            }
            self._let_bots_move()
            # At a large table the bots can win before an agent's first turn, and then we deal again.
            if start or not self.game.is_over:
                break
        self.agents = list(self._seats)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self._settle()

    def observe(self, agent: str) -> dict[str, Bytes]:
        view = self.game.view(self._seats[agent])
        return {"observation": observation(view), "action_mask": action_mask(view)}

    def step(self, action: Any) -> None:
        """An illegal action raises ValueError and changes nothing. After a swap, the agent acts again."""
        if self.terminations[self.agent_selection] or self.truncations[self.agent_selection]:
            self._was_dead_step(action)
            return
        self.game.play(move_of(action, self.game.board))
        self._let_bots_move()
        self._settle()

    def render(self) -> str | None:
        """The board, and the hand of the agent to act."""
        if self.render_mode is None:
            return None
        seat = self._seats[self.agent_selection]
        text = f"{self.game}\nSeat {seat} holds {' '.join(self.game.hand(seat))}"
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _let_bots_move(self) -> None:
        game = self.game
        while game.turn in self._bots and not game.is_over:
            game.play(self._bots[game.turn].choose(game.view(game.turn)))

    def _settle(self) -> None:
        game = self.game
        self.terminations = dict.fromkeys(self.agents, game.is_over)
        self.truncations = dict.fromkeys(self.agents, not game.is_over and game.ply >= MOST_PLIES)
        self.rewards = dict.fromkeys(self.agents, 0.0)
        if game.winner is not None:
            for agent, seat in self._seats.items():
                self.rewards[agent] = 1.0 if seat % game.sides == game.winner else -1.0
            self._accumulate_rewards()
        self.agent_selection = self.agents[0] if game.turn in self._bots else f"player_{game.turn}"
        if self.render_mode == "human":
            self.render()


def _seat_bots(bots: str | Mapping[int, str] | None, players: int) -> dict[int, str]:
    if isinstance(bots, str):
        bots = dict.fromkeys(range(1, players), bots)
    if bots is not None and not isinstance(bots, Mapping):
        raise ValueError(f'bots is a name, or names by seat as in {{1: "medium"}}, not {quote(bots)}')
    seated = {check_number(seat, players, "seat"): name for seat, name in (bots or {}).items()}
    if len(seated) == players:
        raise ValueError("bots can't take every seat: leave one for an agent")
    for name in seated.values():
        load_bot(name, 0)
    return seated


def _observation_space() -> Any:
    most = np.ones(layout.OBSERVATION_SIZE, np.int8)
    most[layout.HELD : layout.SEQUENCES] = 2
    most[layout.SEQUENCES : layout.NEEDED] = 10  # Two, and then two in each of four lines.
    most[[layout.NEEDED, layout.PILE_SIZE, layout.PASSES, layout.WAIT]] = 3, 104, 12, 11
    return spaces.Dict(
        observation=spaces.Box(0, most, dtype=np.int8),
        action_mask=spaces.Box(0, 1, (layout.ACTIONS,), np.int8),
    )


def _derive(seed: int, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"jackrow env {seed:x} {purpose}".encode()).digest())
