"""What the PettingZoo and the Gymnasium environment share: a game on the rules library, with its bots."""

import hashlib
from collections.abc import Mapping

import numpy as np

from jackrow.bots import Bot, load_bot
from jackrow.env import layout
from jackrow.env.encoding import Bytes
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_number

RENDER_MODES = ["ansi", "human"]


class Table:
    def __init__(
        self, players: int, sides: int | None, rules: HouseRules, bots: str | Mapping[int, str] | None
    ) -> None:
        self.game = Game(players, sides, rules=rules)
        self.bot_names = seat_bots(bots, self.game.players)
        for name in self.bot_names.values():
            load_bot(name, 0)
        self._next_seed = self.game.seed
        self._bots: dict[int, Bot] = {}

    @property
    def is_truncated(self) -> bool:
        return not self.game.is_over and self.game.ply >= MOST_PLIES

    def reset(self, seed: int | None, start: object, first: int = 0) -> None:
        """Deal as `Game(seed=seed)` does, or go on from a copy of `start`."""
        players, sides, rules = table = self.game.players, self.game.sides, self.game.rules
        if not (
            start is None or (isinstance(start, Game) and (start.players, start.sides, start.rules) == table)
        ):
            raise ValueError("the game to start from must be a Game with this environment's table and rules")
        while True:
            dealt = Game(players, sides, self._next_seed if seed is None else seed, first=first, rules=rules)
            self.game = start.copy() if start else dealt
            self._next_seed, seed = _derive(dealt.seed, "next"), None
            self._bots = {
                seat: load_bot(name, _derive(dealt.seed, f"bot {seat}") % 2**32)
                for seat, name in self.bot_names.items()
            }
            self.let_bots_move()
            # At a large table the bots can win before an agent's first turn, and then we deal again.
            if start or not self.game.is_over:
                break

    def let_bots_move(self) -> None:
        game = self.game
        while game.turn in self._bots and not game.is_over:
            game.play(self._bots[game.turn].choose(game.view(game.turn)))

    def reward(self, seat: int) -> float:
        if self.game.winner is None:
            return 0.0
        return 1.0 if seat % self.game.sides == self.game.winner else -1.0

    def render(self, mode: str | None, seat: int) -> str | None:
        if mode is None:
            return None
        text = f"{self.game}\nSeat {seat} holds {' '.join(self.game.hand(seat))}"
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """A bot that is a program ends when it is dropped."""
        self._bots = {}


def seat_bots(bots: str | Mapping[int, str] | None, players: int) -> dict[int, str]:
    if isinstance(bots, str):
        bots = dict.fromkeys(range(1, players), bots)
    if bots is not None and not isinstance(bots, Mapping):
        raise ValueError(f'bots is a name, or names by seat as in {{1: "medium"}}, not {quote(bots)}')
    seated = {check_number(seat, players, "seat"): name for seat, name in (bots or {}).items()}
    if len(seated) == players:
        raise ValueError("bots can't take every seat: leave one for an agent")
    return seated


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f'render_mode is None, "ansi" or "human", not {quote(mode)}')
    return mode


def observation_bounds() -> Bytes:
    most = np.ones(layout.OBSERVATION_SIZE, np.int8)
    most[layout.HELD : layout.SEQUENCES] = 2
    most[layout.SEQUENCES : layout.NEEDED] = 10  # Two, and then two in each of four lines.
    most[[layout.NEEDED, layout.PILE_SIZE, layout.PASSES, layout.WAIT]] = 3, 104, 12, 11
    return most


def _derive(seed: int, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"jackrow env {seed:x} {purpose}".encode()).digest())
