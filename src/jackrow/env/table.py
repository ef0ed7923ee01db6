"""What the PettingZoo and the Gymnasium environment share: a game on the rules library, with its bots."""

import hashlib
import os
from collections.abc import Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any

import numpy as np

from jackrow.bots import Bot, load_bot
from jackrow.bots.chance import OwnChance
from jackrow.bots.loading import maker_of
from jackrow.bots.names import is_built_in
from jackrow.env import layout
from jackrow.env.encoding import Bytes
from jackrow.env.picture import Pixels, picture
from jackrow.rules.game import Game
from jackrow.rules.house import MOST_PLIES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_number

RENDER_MODES = ["ansi", "human", "rgb_array"]

Opponent = str | os.PathLike[str] | type | partial[Any]
"""A bot's name, a class, or a class with parameters."""
Bots = Opponent | Mapping[int, Opponent] | None


class Table:
    def __init__(self, players: int, sides: int | None, rules: HouseRules, bots: Bots) -> None:
        self.game = Game(players, sides, rules=rules)
        self.seated = seat_bots(bots, self.game.players)
        self._next_seed = self._dealt_seed = self.game.seed
        self._bots: dict[int, Bot] = {}
        self._chance = self._new_chance()
        with self._chance:
            for each in self.seated.values():
                _make(each, 0)

    def __getstate__(self) -> dict[str, Any]:
        """Pickles without the bots from files and programs, which the other process makes again."""
        stays = {seat for seat, given in self.seated.items() if not (is_built_in(given) or maker_of(given))}
        return {**vars(self), "_bots": {seat: bot for seat, bot in self._bots.items() if seat not in stays}}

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
            self._dealt_seed, self._bots = dealt.seed, {}
            self._chance = self._new_chance()
            self.let_bots_move()
            # At a large table the bots can win before an agent's first turn, and then we deal again.
            if start or not self.game.is_over:
                break

    def let_bots_move(self) -> None:
        game = self.game
        if game.turn not in self.seated:
            return
        with self._chance:
            while game.turn in self.seated and not game.is_over:
                if (seat := game.turn) not in self._bots:
                    self._bots[seat] = _make(
                        self.seated[seat], _derive(self._dealt_seed, f"bot {seat}") % 2**32
                    )
                game.play(self._bots[seat].choose(game.view(seat)))

    def reward(self, seat: int) -> float:
        if self.game.winner is None:
            return 0.0
        return 1.0 if seat % self.game.sides == self.game.winner else -1.0

    def render(self, mode: str | None, seat: int) -> str | Pixels | None:
        if mode is None:
            return None
        if mode == "rgb_array":
            return picture(self.game.view(seat))
        text = f"{self.game}\nSeat {seat} holds {' '.join(self.game.hand(seat))}"
        if mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """Drops the bots, which ends any that is a program."""
        self._bots = {}

    def _new_chance(self) -> AbstractContextManager[None]:
        """Gives users' bots their own state of the global generators, which the learner uses too."""
        if all(map(is_built_in, self.seated.values())):
            return nullcontext()
        return OwnChance(_derive(self._dealt_seed, "chance") % 2**32)


def _make(given: Any, seed: int) -> Bot:
    if maker := maker_of(given):
        return maker.make(seed)
    return load_bot(os.fspath(given) if isinstance(given, os.PathLike) else given, seed)


def seat_bots(bots: Bots, players: int) -> dict[int, Opponent]:
    if isinstance(bots, str | os.PathLike) or maker_of(bots):
        bots = dict.fromkeys(range(1, players), bots)  # type: ignore[arg-type, assignment]
    if bots is not None and not isinstance(bots, Mapping):
        raise ValueError(
            f'bots is a name, a class, or those by seat as in {{1: "medium"}}, not {quote(bots)}'
        )
    seated = {check_number(seat, players, "seat"): name for seat, name in (bots or {}).items()}
    if len(seated) == players:
        raise ValueError("bots can't take every seat: leave one for an agent")
    return seated


def check_render_mode(mode: str | None) -> str | None:
    if mode not in (None, *RENDER_MODES):
        raise ValueError(f'render_mode is None, "ansi", "human" or "rgb_array", not {quote(mode)}')
    return mode


def observation_bounds() -> Bytes:
    most = np.ones(layout.OBSERVATION_SIZE, np.int8)
    most[layout.HELD : layout.SEQUENCES] = 2
    most[layout.SEQUENCES : layout.NEEDED] = 10  # Two, and then two in each of four lines.
    most[[layout.NEEDED, layout.PILE_SIZE, layout.PASSES, layout.WAIT]] = 3, 104, 12, 11
    return most


def _derive(seed: int, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"jackrow env {seed:x} {purpose}".encode()).digest())
