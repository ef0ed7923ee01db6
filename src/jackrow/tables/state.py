"""What is stored about a table, beside its moves.

These models are written to the database as JSON, so a field may be added, with a default, but
renaming or removing one takes a migration.
"""

from typing import Literal

from pydantic import BaseModel, Field

from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.house import HouseRules

BoardKind = Literal["standard", "shuffled", "custom"]
StandIn = Literal["away", "break", "left"]
Reaction = Literal["good_luck", "well_played", "wow", "oops", "thinking", "good_game"]
NoticeKind = Literal[
    "joined",
    "left",
    "removed",
    "seat_offered",
    "seat_moved",
    "stand_in",
    "returned",
    "resigned",
    "new_host",
    "clock_paused",
    "clock_resumed",
    "hints_on",
    "hints_off",
    "took_back",
    "reaction",
]


class Rules(BaseModel):
    sequences_to_win: int | None = None
    nine_is_two: bool = False
    breakable: bool = False
    play_on: bool = False
    board_kind: BoardKind = "standard"
    board: str | None = None
    """The layout, unless it is the standard one."""

    def house_rules(self) -> HouseRules:
        return HouseRules(
            sequences_to_win=self.sequences_to_win,
            nine_is_two=self.nine_is_two,
            breakable=self.breakable,
            play_on=self.play_on,
            board=Board.parse(self.board) if self.board else STANDARD_BOARD,
        )


class Offer(BaseModel):
    """A key, good once, that moves a seat to another device."""

    key_hash: str
    expires: float


class Seat(BaseModel):
    bot: str | None = None
    name: str = ""
    token_hash: str | None = None
    is_host: bool = False
    has_host_token: bool = False
    """Whether its device made the table, so that the host token must go when this seat's token does."""
    stand_in: StandIn | None = None
    offer: Offer | None = None

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.token_hash is None and self.stand_in is None


class Absence(BaseModel):
    since: float
    confirmed: bool = False


class Notice(BaseModel):
    id: int
    kind: NoticeKind
    seat: int | None
    name: str
    reaction: Reaction | None = None


class Clock(BaseModel):
    turn_seconds: int | None = None
    turn_began: float = 0
    paused_at: float | None = None
    paused_itself: bool = False
    timeouts: int = 0
    """Turns that have run out since a person last moved."""
    moved_at: float = 0
    """When the last move was made, from which a bot takes its pace."""


class TableState(BaseModel):
    sides: int
    seats: list[Seat]
    host_token_hash: str | None
    rules: Rules = Field(default_factory=Rules)
    hints: bool = False
    clock: Clock = Field(default_factory=Clock)
    game_number: int = 0
    in_lobby: bool = True
    opening: str | None = None
    """The record that the next game goes on from."""
    wins: list[int] = [0, 0, 0]
    """By side, before the current game; so are `draws`."""
    draws: int = 0
    absences: dict[str, Absence] = {}
    """By token hash."""
    notices: list[Notice] = []


class Deal(BaseModel, frozen=True):
    """What a game's moves are replayed from."""

    seed: str
    """In hexadecimal. Secret until the game is over."""
    first: int
    sides: int
    rules: Rules
    names: tuple[str, ...]
    date: str
    opening: str | None = None
    """The record that this game goes on from, which then gives the cards in place of `seed`."""
    resigned_seats: tuple[int, ...] = ()
    conceded_sides: tuple[int, ...] = ()
    stopped: bool = False
    """Whether it ended before the rules ended it."""
