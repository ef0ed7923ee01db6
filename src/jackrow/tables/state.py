"""What is stored about a table, beside its moves.

These models are written to the database as JSON, so a field may be added, with a default, but
renaming or removing one takes a migration. A person is a player's id here, and never a name.

The parts that every move reads and writes are dataclasses, whose fields are several times faster to reach.
"""

from copy import deepcopy
from dataclasses import dataclass, field
from typing import Literal

from pydantic import BaseModel, TypeAdapter

from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.house import HouseRules

BoardKind = Literal["standard", "shuffled", "custom"]
PaceName = Literal["live", "slow"]
StandIn = Literal["away", "idle", "break"]
Ending = Literal["sequences", "draw", "resignation", "time", "abandoned"]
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
    "turn_missed",
    "swap_asked",
    "swap_declined",
    "owner_link",
]


class Rules(BaseModel, frozen=True):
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
    asked_with: str | None = None
    """The hash of the key that asked for it. The offer ends when that is signed out."""
    used_by: str | None = None
    """Who has used it, which is kept so that they can send their claim again."""


@dataclass
class Seat:
    player: str | None = None
    """Who has the seat, or had it last."""
    bot: str | None = None
    gone: Literal["left", "removed", "sealed"] | None = None
    """Why its player no longer has it. `sealed` is removed while here, so nobody gets their hand."""
    former: str | None = None
    """Who had it before it went to another device, and can take it back."""
    stand_in: StandIn | None = None
    stand_in_once: bool = False
    offer: Offer | None = None
    has_screen: bool = False
    """Whether a guest has ever had a socket, without which nobody can tell that they are connected."""
    ready: bool = False
    """Whether its player has asked for the next game."""
    invited: str | None = None
    """The friend whom this open seat is kept for."""
    swap_with: str | None = None
    """Whom its player has asked to change seats with."""
    missed_turns: int = 0
    """How many turns in a row its player has missed in a slow game."""

    @property
    def holder(self) -> str | None:
        return None if self.gone else self.player

    @property
    def claimants(self) -> set[str]:
        """Those who may take the seat back."""
        return {each for each in (self.former, self.player if self.gone == "left" else None) if each}

    @property
    def is_open(self) -> bool:
        return self.bot is None and self.player is None and self.gone is None

    @property
    def is_free(self) -> bool:
        """Whether somebody else may play its game on."""
        return self.gone in ("left", "removed")


class QueuedPlayer(BaseModel):
    player: str
    number: int
    asks_for: str | None = None
    """The seated player who they say that they are. They want that seat, and no other."""


class Absence(BaseModel):
    since: float
    confirmed: bool = False


@dataclass(frozen=True)
class Notice:
    id: int
    kind: NoticeKind
    seat: int | None
    player: str | None = None
    """Whom it is about."""
    by: str | None = None
    """A second player."""
    reaction: Reaction | None = None
    bot: str | None = None


class LastGame(BaseModel, frozen=True):
    number: int
    ending: Ending
    winner: int | None
    winners: tuple[str, ...]


class Proposal(BaseModel):
    pace: PaceName
    turn_seconds: int | None
    agreed: list[str] = []


@dataclass
class Clock:
    pace: PaceName = "live"
    reminded: bool = False
    """Whether the player to move has been told that time is short."""
    turn_seconds: int | None = None
    turn_began: float = 0
    paused_at: float | None = None
    paused_itself: bool = False
    must_run: bool = False
    """Whether a player has resumed the clock, so that the host can't pause it for the rest of this turn."""
    grace_given: float = 0
    """The seconds that outages have added to this turn."""
    timeouts: int = 0
    """Turns that have run out since a person last moved."""
    moved_at: float = 0
    """When the last move was made, from which a bot's delay is counted."""


@dataclass
class TableState:
    sides: int
    seats: list[Seat]
    host: str | None
    former_host: str | None = None
    """Who gave up hosting along with their seat, and is host again if they take that back."""
    deputies: list[str] = field(default_factory=list)
    """Those who took over while the host was away."""
    closed: bool = False
    """Whether the host has deleted the table. It is then kept only for the games that others played here."""
    waiting: list[QueuedPlayer] = field(default_factory=list)
    waiters_so_far: int = 0
    rules: Rules = field(default_factory=Rules)
    hints: bool = False
    clock: Clock = field(default_factory=Clock)
    proposal: Proposal | None = None
    game_number: int = 0
    in_lobby: bool = True
    opening: str | None = None
    """The record that the next game goes on from."""
    wins: list[int] = field(default_factory=lambda: [0, 0, 0])
    """Each side's wins, which like `draws` leave out the current game."""
    draws: int = 0
    scores_aside: dict[int, tuple[list[int], int]] = field(default_factory=dict)
    """The wins and draws so far with another number of sides."""
    last_game: LastGame | None = None
    """The game that was last put away."""
    absences: dict[str, Absence] = field(default_factory=dict)
    notices: list[Notice] = field(default_factory=list)
    stored_plies: int | None = None
    """The game's length, set only in the database.

    Without it, a game that lost its last moves would replay well.
    """

    @staticmethod
    def from_json(text: str | bytes) -> "TableState":
        return _AS_JSON.validate_json(text)

    def to_json(self) -> str:
        return _AS_JSON.serializer.to_json(self).decode()

    def copy(self) -> "TableState":
        """Returns a copy that shares nothing mutable.

        Every move makes one, and `deepcopy` is ten times slower.
        """
        twin = TableState(**vars(self))
        twin.seats = [deepcopy(seat) if seat.offer else Seat(**vars(seat)) for seat in self.seats]
        twin.clock = Clock(**vars(self.clock))
        twin.deputies, twin.wins, twin.notices = self.deputies.copy(), self.wins.copy(), self.notices.copy()
        twin.waiting = deepcopy(self.waiting) if self.waiting else []
        twin.absences = deepcopy(self.absences) if self.absences else {}
        twin.scores_aside = deepcopy(self.scores_aside) if self.scores_aside else {}
        twin.proposal = self.proposal and deepcopy(self.proposal)
        return twin

    @property
    def mentioned(self) -> set[str]:
        """Every player whose name a view may need."""
        seated = (each for seat in self.seats for each in (seat.player, seat.former, seat.invited))
        noticed = (each for notice in self.notices for each in (notice.player, notice.by))
        return {
            each for each in (self.host, *seated, *noticed, *(one.player for one in self.waiting)) if each
        }


_AS_JSON = TypeAdapter(TableState)


class Participant(BaseModel):
    """A person or a bot that has had a seat in one game."""

    seat: int
    player: str | None = None
    bot: str | None = None
    since: int = 0
    """The ply from which the seat's moves are theirs."""
    left: bool = False
    absent: bool = False
    """Whether they had left before the deal, so that the game only bears their name."""


class GameHeader(BaseModel, frozen=True):
    """What a game's moves are replayed from."""

    seed: str
    """The seed of the deal, in hexadecimal. It is secret until the game is over."""
    first: int
    sides: int
    rules: Rules
    lineup: tuple[Participant, ...]
    """A participant for each seat at the deal, and then whoever took a seat over."""
    date: str = ""
    opening: str | None = None
    """The record that this game goes on from, which then gives the cards in place of `seed`."""
    resigned_seats: tuple[int, ...] = ()
    timed_out_seats: tuple[int, ...] = ()
    """Those of the resigned seats that missed too many turns."""
    conceded_sides: tuple[int, ...] = ()
    stopped: bool = False
    """Whether it ended before the rules ended it."""
    hinted_seats: tuple[int, ...] = ()
    took_back_seats: tuple[int, ...] = ()

    @property
    def players(self) -> int:
        return max(each.seat for each in self.lineup) + 1

    @property
    def mentioned(self) -> set[str]:
        return {each.player for each in self.lineup if each.player}

    def part_of(self, player: str) -> Participant | None:
        return next(
            (each for each in reversed(self.lineup) if each.player == player and not each.absent), None
        )

    def participant(self, seat: int, ply: int | None = None) -> Participant:
        """Who had the seat at this ply, or has it now."""
        had = (each for each in reversed(self.lineup) if each.seat == seat)
        return next(each for each in had if ply is None or each.since <= ply)
