"""All that a worker needs to play any game of a match.

Game `n` is deal `n // sides`, with bot `i` on side `(i + n) % sides`. It depends on the plan and `n` alone.
"""

import hashlib
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from jackrow.arena.results import MatchResult
from jackrow.bots import LEVELS
from jackrow.rules.house import HouseRules


@dataclass(frozen=True)
class Plan:
    bots: tuple[str, ...]
    """As the user named them."""
    sources: tuple[str, ...]
    """As `load_bot` finds them on this machine."""
    players: int
    rules: HouseRules
    seed: int
    keeps_records: bool

    @property
    def sides(self) -> int:
        return len(self.bots)

    @property
    def is_compiled(self) -> bool:
        return all(name in LEVELS for name in self.bots)

    def bot_at(self, seat: int, game: int) -> int:
        return (seat - game) % self.sides

    def seed_for(self, purpose: str, bits: int) -> int:
        """Hashed, so that the seed a bot is given says nothing of the deal's."""
        digest = hashlib.sha256(f"jackrow arena {self.seed:x} {purpose}".encode()).digest()
        return int.from_bytes(digest[: bits // 8])

    def no_games(self) -> MatchResult:
        zeros = (0,) * self.sides
        return MatchResult(
            bots=self.bots,
            players=self.players,
            rules=self.rules,
            seed=self.seed,
            games=0,
            wins=zeros,
            turns=0,
            moves=zeros,
            stopped=0,
            forfeits=zeros,
            first_forfeits=(),
            _thinking=zeros,
            _deals=Counter(),
        )


class Batch(NamedTuple):
    """What a worker sends back for a range of games."""

    result: MatchResult
    records: dict[int, str]
    """By game, if they are kept."""
    seconds: float
    """Without loading and compiling."""
