"""All that a worker needs to play any game of a match.

Game `n` is deal `n // sides`, with bot `i` on side `(i + n) % sides`. It depends on the plan and `n` alone.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from jackrow.arena.entrants.snapshots import Copy
from jackrow.arena.results.tally import Tally
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.loading import Maker
from jackrow.rules.house import HouseRules

Source = Copy | str | Maker | BuiltIn
"""A user's bot from its snapshot, one that is installed by its name, a class, or one of ours."""


@dataclass(frozen=True)
class Plan:
    bots: tuple[str, ...]
    """The bots, as the user named them."""
    sources: tuple[Source, ...]
    """Where each bot is found on this machine."""
    players: int
    rules: HouseRules
    seed: int
    keeps_records: bool
    keeps_logs: bool = False
    limits: Limits | None = None
    """With limits, each user's bot has processes of its own."""
    usual_weights: str = ""
    """The file of weights that users' bots get from `analyse` and `load_bot`. Empty for the shipped ones."""
    weighs_luck: bool = False

    @property
    def sides(self) -> int:
        return len(self.bots)

    @property
    def built_in(self) -> list[BuiltIn]:
        return [source for source in self.sources if isinstance(source, BuiltIn)]

    @property
    def is_compiled(self) -> bool:
        """Whether the match runs in the kernel, as it does if all bots are built in and none searches.

        One that searches gains nothing by the kernel's loop, and there its moves could not be timed.
        """
        return sum(not bot.effort for bot in self.built_in) == self.sides

    @property
    def is_bound_here(self) -> bool:
        """Whether it has a class that no other process can load."""
        return any(isinstance(each, Maker) or str(each).startswith("__main__:") for each in self.sources)

    def bot_at(self, seat: int, game: int) -> int:
        return (seat - game) % self.sides

    def seed_for(self, purpose: str, bits: int) -> int:
        """Derives a seed by hashing, so that the one a bot is given says nothing of the deal's."""
        digest = hashlib.sha256(f"jackrow arena {self.seed:x} {purpose}".encode()).digest()
        return int.from_bytes(digest[: bits // 8])

    def no_games(self) -> Tally:
        return Tally.empty(self.sides, self.weighs_luck)

    def as_given(self, bot: int, text: str) -> str:
        """What a bot printed or raised, with the paths that its author knows."""
        source = self.sources[bot]
        return source.as_given(text) if isinstance(source, Copy) else text


class Saved(NamedTuple):
    text: str
    """A game's record."""
    winner: int | None
    """The winner's place among the bots, if there is one."""
    replay: dict[str, Any] | None
    """The game as the report's page steps through it."""


class Note(NamedTuple):
    """For a bot's log: what it printed in a game, or why it forfeited."""

    bot: int
    game: int
    text: str
    is_forfeit: bool = False


class Batch(NamedTuple):
    """What a worker sends back for a range of games."""

    tally: Tally
    records: dict[int, Saved]
    """The records by game number, if they are kept."""
    seconds: float
    """How long the games took, without loading and compiling."""
    notes: Sequence[Note] = ()
