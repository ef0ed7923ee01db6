"""Who sits in a seat, who makes a move, and how a record spells them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from jackrow.records.names import clean_name

_BOT, _HUMAN = "bot:", "human:"
_OLD_BOT = re.compile("(random|easy|medium|hard|expert) bot")
"""A bot's name as it stands in records from the first release's server."""

Cause = Literal["stand-in", "clock"]


@dataclass(frozen=True)
class Occupant:
    """A person or a bot. `str()` gives `bot:hard`, a person's name, or `human:NAME` if that misleads."""

    name: str = ""
    """A person's name, which may be empty, or a bot's, such as `hard`."""
    is_bot: bool = False

    def __post_init__(self) -> None:
        object.__setattr__(self, "name", clean_name(self.name))

    @classmethod
    def parse(cls, text: str) -> "Occupant":
        """Reads an occupant back from its `str()`."""
        if text.startswith(_HUMAN):
            return cls(text.removeprefix(_HUMAN))
        return cls(text.removeprefix(_BOT), is_bot=text.startswith(_BOT))

    def __str__(self) -> str:
        misleads = self.name.startswith((_BOT, _HUMAN)) or _OLD_BOT.fullmatch(self.name)
        return _HUMAN + self.name if misleads and not self.is_bot else self.label

    @property
    def label(self) -> str:
        """The name as `Record.names` has it: `bot:hard` for a bot, and a person's name unchanged."""
        return _BOT + self.name if self.is_bot else self.name


@dataclass(frozen=True)
class Mover:
    """Who made a move."""

    occupant: Occupant
    cause: Cause | None = None
    """Why they moved for somebody else. None if the seat was theirs at the time."""


def occupant_named(name: str) -> Occupant:
    """Reads one bare name, in which only the prefix `bot:` has a meaning."""
    return Occupant.parse(name) if name.startswith(_BOT) else Occupant(name)


def occupants_named(names: Sequence[str]) -> tuple[Occupant, ...]:
    """Reads a game's bare names. The older spelling `hard bot` is a bot too, unless some name uses `bot:`."""
    if any(name.startswith(_BOT) for name in names):
        return tuple(map(occupant_named, names))
    return tuple(
        Occupant(old[1], is_bot=True) if (old := _OLD_BOT.fullmatch(name)) else Occupant(name)
        for name in names
    )
