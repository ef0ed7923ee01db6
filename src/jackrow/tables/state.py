"""What is stored about a table, beside its moves.

These models are written to the database as JSON, so a field may be added, with a default, but
renaming or removing one takes a migration.
"""

from typing import Literal

from pydantic import BaseModel, Field

from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.house import HouseRules

BoardKind = Literal["standard", "shuffled", "custom"]
PaceName = Literal["live", "slow"]
StandIn = Literal["away", "idle", "break", "left"]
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
    "waiting",
    "making_room",
    "called_off",
    "score_aside",
    "seat_lent",
    "seat_reclaimed",
    "seat_taken_over",
    "renamed",
    "bot_failed",
    "now_live",
    "now_slow",
    "pace_declined",
    "invitation_declined",
    "timed_out",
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
    by_holder: bool = True
    """Whether the seat's own device asked for it. The host's lapses when that device comes back."""
    used_by: str | None = None
    """So that they can send their claim again."""


class Person(BaseModel):
    """Someone at a table, known by a token of this table's, as a player of the server's, or by both.

    Either of the two is a *credential*.
    """

    name: str = ""
    token_hash: str | None = None
    player: str | None = None

    @property
    def id(self) -> str | None:
        """The credential that stands for both."""
        return self.player or self.token_hash

    def answers_to(self, credential: str | None) -> bool:
        return credential is not None and credential in (self.token_hash, self.player)

    def alone(self) -> "Person":
        """Without their place at the table."""
        return Person(name=self.name, token_hash=self.token_hash, player=self.player)


class Invited(BaseModel):
    player: str
    name: str


class Seat(Person):
    bot: str | None = None
    is_host: bool = False
    is_deputy: bool = False
    """A host only because the real one was away, who may keep the evening going and nothing more."""
    has_host_token: bool = False
    """Whether its device made the table, so that the host token must go when this seat's token does."""
    stand_in: StandIn | None = None
    stand_in_once: bool = False
    offer: Offer | None = None
    owner: Person | None = None
    """The seat's own player, while they have left it or somebody else's device has it."""
    lent_to: str | None = None
    """The name that goes with that device."""
    owner_was_host: bool = False
    """Of a seat that was left: they are host again if they come back to it."""
    sealed: bool = False
    """Its player was removed while they were here, so nobody gets to see their hand."""
    has_screen: bool = False
    """Whether its token has ever had a socket, without which nobody can tell that it is connected."""
    ready: bool = False
    """For the next game."""
    invited: Invited | None = None
    """The friend whom this open seat is kept for."""
    missed_turns: int = 0
    """In a row, in a slow game."""

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.id is None and self.stand_in is None

    @property
    def is_free(self) -> bool:
        """Whether somebody else may play its game on."""
        return self.stand_in == "left" and not self.sealed


class Waiter(Person):
    number: int
    seat: int | None = None
    """The seat that they say is theirs."""


class Absence(BaseModel):
    since: float
    confirmed: bool = False


class Notice(BaseModel):
    id: int
    kind: NoticeKind
    seat: int | None
    name: str
    reaction: Reaction | None = None
    by: str | None = None


class Proposal(BaseModel):
    pace: PaceName
    turn_seconds: int | None
    agreed: list[str] = []
    """By `Person.id`."""


class Clock(BaseModel):
    pace: PaceName = "live"
    reminded: bool = False
    """Whether the player to move has been told that time is short."""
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
    host_player: str | None = None
    """Who made the table. Whatever ends the host token ends this too."""
    waiting: list[Waiter] = []
    waiters_so_far: int = 0
    rules: Rules = Field(default_factory=Rules)
    hints: bool = False
    clock: Clock = Field(default_factory=Clock)
    proposal: Proposal | None = None
    game_number: int = 0
    in_lobby: bool = True
    opening: str | None = None
    """The record that the next game goes on from."""
    wins: list[int] = [0, 0, 0]
    """By side, before the current game; so are `draws`."""
    draws: int = 0
    scores_aside: dict[int, tuple[list[int], int]] = {}
    """The wins and draws so far with another number of sides."""
    absences: dict[str, Absence] = {}
    """By `Person.id`."""
    notices: list[Notice] = []
    stored_plies: int | None = None
    """Only in the database: a game that had lost its last moves would otherwise replay well."""


class Participant(Person):
    """A person or a bot that has had a seat in one game."""

    seat: int
    bot: str | None = None
    since: int = 0
    """The ply from which the seat's moves are theirs."""
    left: bool = False


class Deal(BaseModel, frozen=True):
    """What a game's moves are replayed from."""

    seed: str
    """In hexadecimal. Secret until the game is over."""
    first: int
    sides: int
    rules: Rules
    lineup: tuple[Participant, ...]
    """One for each seat at the deal, and then whoever took a seat over."""
    date: str
    opening: str | None = None
    """The record that this game goes on from, which then gives the cards in place of `seed`."""
    resigned_seats: tuple[int, ...] = ()
    conceded_sides: tuple[int, ...] = ()
    stopped: bool = False
    """Whether it ended before the rules ended it."""
    hinted_seats: tuple[int, ...] = ()
    took_back_seats: tuple[int, ...] = ()

    @property
    def players(self) -> int:
        return max(each.seat for each in self.lineup) + 1

    def participant(self, seat: int, ply: int | None = None) -> Participant:
        """Who had the seat at this ply, or has it now."""
        had = (each for each in reversed(self.lineup) if each.seat == seat)
        return next(each for each in had if ply is None or each.since <= ply)
