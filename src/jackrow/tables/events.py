"""What a change to a table says has happened. Everything else that is stored follows from these."""

from dataclasses import dataclass

from jackrow.tables.state import NoticeKind
from jackrow.tables.table_game import LoggedMove, TableGame


@dataclass(frozen=True)
class Dealt:
    """A new game is on the table."""


@dataclass(frozen=True)
class Moved:
    ply: int
    logged: LoggedMove


@dataclass(frozen=True)
class TookBack:
    ply: int
    """The first ply that was taken back."""


@dataclass(frozen=True)
class GameEnded:
    number: int
    played: TableGame
    by: str | None = None
    """The player who ended it, and who is therefore looking."""


@dataclass(frozen=True)
class TurnCame:
    player: str


@dataclass(frozen=True)
class TimeRanShort:
    player: str


@dataclass(frozen=True)
class Invited:
    """A player was invited to a seat that is kept for them, or to another slow game."""

    player: str


@dataclass(frozen=True)
class Announced:
    """Something that the table is told in a notice: who was seated, who left, and so on."""

    kind: NoticeKind


@dataclass(frozen=True)
class Remembered:
    """A secret was handed out that no device holds, such as a seat's offer. Its request may come again."""

    key_hash: str


@dataclass(frozen=True)
class KeyIssued:
    """A token is handed out for this table. If its player is not stored yet, they are a new guest."""

    player: str
    key_hash: str
    origin: str | None = None
    """The device that asked for it."""


@dataclass(frozen=True)
class Renamed:
    player: str


@dataclass(frozen=True)
class Merged:
    guest: str
    player: str
    device: str
    """The player's device, which held the guest's token."""
    is_seen: bool
    """Whether they have seen how the table's latest game ended."""


Event = (
    Dealt
    | Moved
    | TookBack
    | GameEnded
    | TurnCame
    | TimeRanShort
    | Invited
    | Announced
    | Remembered
    | KeyIssued
    | Renamed
    | Merged
)
