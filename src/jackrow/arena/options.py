"""What was asked for, checked."""

import os
from dataclasses import dataclass
from operator import index
from pathlib import Path

from jackrow.bots.isolation.limits import Limits
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.notation import quote
from jackrow.rules.seating import check_table
from jackrow.rules.shuffle import check_seed

_MOST_GAMES = 10**15
_MOST_WORKERS = 1024


@dataclass(kw_only=True)
class Options:
    """The keywords of `match`."""

    games: int = 1000
    seed: int | None = None
    players: int | None = None
    sides: int | None = None
    rules: HouseRules = STANDARD_RULES
    workers: int | None = None
    scheduler: str | None = None
    first: int = 0
    save: str | os.PathLike[str] | None = None
    out: str | os.PathLike[str] | None = None
    move_time: float | None = None
    start_time: float | None = None
    memory: float | None = None
    until_settled: bool = False
    without_luck: bool = False
    replay_changed: bool = False
    mistakes: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.rules, HouseRules):
            raise ValueError(f"rules must be HouseRules, not {type(self.rules).__name__}")
        self.first = _check_count("first", self.first, 0, _MOST_GAMES)
        self.games = _check_count("games", self.games, 1, _MOST_GAMES)
        if self.workers is not None:
            self.workers = _check_count("workers", self.workers, 1, _MOST_WORKERS)
        if self.seed is not None:
            self.seed = check_seed(self.seed)
        address = self.scheduler
        if address is not None and (not isinstance(address, str) or not address.strip()):
            raise ValueError(f"a scheduler is an address such as tcp://127.0.0.1:8786, not {quote(address)}")
        for folder in (self.save, self.out):
            if folder is not None and Path(folder).is_file():
                raise ValueError(f"{folder} is a file, and the games need a folder")
        for name in ("replay_changed", "mistakes"):
            if getattr(self, name) and self.out is None:
                raise ValueError(f"--{name.replace('_', '-')} needs a folder of results; give one with --out")

    @property
    def written_to(self) -> list[Path]:
        """The folders that the run writes to, which are no entries, and no bot's data."""
        return [Path(folder).resolve() for folder in (self.save, self.out) if folder is not None]

    @property
    def limits(self) -> Limits | None:
        given = {"move_time": self.move_time, "start_time": self.start_time, "memory": self.memory}
        chosen = {name: value for name, value in given.items() if value is not None}
        return Limits(**chosen) if chosen else None


def table_for(players: int | None, sides: int | None) -> tuple[int, int]:
    """The smallest table that fits what is given."""
    return check_table((3 if sides == 3 else 2) if players is None else players, sides)


def _check_count(what: str, value: int, least: int, most: int) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__") or not least <= value <= most:
        raise ValueError(f"{what} must be a whole number from {least} to {most:,}, not {quote(value)}")
    return index(value)
