"""What a reader is shown of a table. Each view is built up from what its reader may know."""

from typing import Literal

from pydantic import ConfigDict, with_config
from typing_extensions import TypedDict

from jackrow.tables.play import Resigning
from jackrow.tables.state import BoardKind, Ending, NoticeKind, PaceName, Reaction, StandIn
from jackrow.tables.table import Phase


@with_config(ConfigDict(use_attribute_docstrings=True))
class Schema(TypedDict):
    pass


class SeatView(Schema):
    kind: Literal["open", "human", "bot"]
    name: str
    """The person's name. Empty for a bot, an open seat, and a person who gave none."""
    bot: str | None
    side: int
    is_host: bool
    away: bool
    """Whether they have had no connection for a while."""
    stand_in: StandIn | Literal["left"] | None
    """Why a bot plays for this person: they are away or idle, asked for a break, or have left."""
    resigned: bool
    cards: int
    occupant: str
    """A mark that changes when the seat changes hands. Send it as `?occupant=` to act on this person only."""
    is_deputy: bool
    """Whether they are host only because the real one was away."""
    is_free: bool
    """Its player has left, and someone who waits may take it."""
    lent_to: str | None
    """While the seat is on somebody else's device, that person's name."""
    ready: bool
    """Whether they have asked for the next game."""
    invited: str | None
    """The name of the friend whom this open seat is kept for."""
    is_guest: bool
    """They joined with no key, so the host can correct their name."""
    swap_to: int | None
    """The seat that they have asked to change to."""
    missed_turns: int
    """How many turns in a row they have missed in a slow game. The third loses it."""


class QueuedPlayerView(Schema):
    id: int
    name: str
    seat: int | None
    """The seat that they say is theirs."""
    away: bool


class Settings(Schema):
    sequences_to_win: int | None
    nine_is_two: bool
    breakable: bool
    play_on: bool
    board: BoardKind
    pace: PaceName
    turn_seconds: int | None
    hints: bool


class ProposalView(Schema):
    pace: PaceName
    turn_seconds: int | None
    agreed: list[int]
    """The seats that have agreed."""


class Row(Schema):
    side: int
    spaces: list[str]


class PlyView(Schema):
    ply: int
    seat: int
    move: str
    kind: Literal["place", "remove", "swap", "pass"]
    card: str | None
    space: str | None
    taken_from: int | None
    """The side whose chip a removal took."""
    sequences: int
    """How many sequences the move made."""
    reshuffled: bool
    by: Literal["player", "bot", "clock"]


class ClockView(Schema):
    seconds_left: float
    """The seconds left in the turn when this message was made."""
    paused: bool


class NoticeView(Schema):
    id: int
    """A number that rises with each notice."""
    kind: NoticeKind
    seat: int | None
    """Whom it is about, if anyone."""
    name: str
    reaction: Reaction | None
    by: str | None
    """A second name: who did it, or whose device it is."""


class LastGameView(Schema):
    game: int
    ending: Ending
    winner: int | None
    """The side that won, if any."""
    winning_seats: list[int]
    """Where the people who won it sit now."""


class StandingView(Schema):
    """The part of a `PublicView` that a move seldom changes."""

    code: str
    phase: Phase
    game: int
    """The number of the current or last game at this table; 0 before the first."""
    sides: int
    seats: list[SeatView]
    waiting: list[QueuedPlayerView]
    """Those without a seat who want one, in the order that they came."""
    host_away: bool
    """Whether a seated player may now take over as host."""
    settings: Settings
    proposal: ProposalView | None
    """Another pace, which holds once everyone who plays has agreed."""
    wins: list[int]
    """The evening's score by side, the current game included once it is over."""
    draws: int
    last_game: LastGameView | None
    """How the game before this one, or before this lobby, ended."""
    notices: list[NoticeView]
    """The latest few, and some older ones that matter to whoever was away. The oldest is first."""
    board: list[str | None]
    """The card on each space, row by row from a1; null in the corners."""
    sequences_to_win: int
    is_over: bool
    winner: int | None
    """The side that won, if any."""
    ending: Ending | None
    seed_hash: str | None
    """SHA-256 of `seed`, shown from the deal on. Null in a game that goes on from a record."""
    seed: str | None
    """The seed of the deal. Null until the game is over."""
    hints_allowed: bool
    undo_allowed: bool
    on_hold: bool
    """No person is playing, so the bots wait."""
    from_record: bool
    """The host chose this game's cards, and may know them all."""


class PlayView(Schema):
    """The part of a `PublicView` that any move may change."""

    version: int
    """A number that rises with every change. A view with a lower one than the last is out of date."""
    ply: int
    turn: int | None
    """The seat to move; null in the lobby."""
    chips: dict[str, int]
    sequences: list[Row]
    uncounted_nines: list[Row]
    """Rows of nine or ten that hold only one sequence, because that one was fixed in mid-row."""
    discard: str | None
    """The top of the discard pile."""
    pile_size: int
    can_call_off: bool
    """Whether the host may go back to the lobby though the game is running."""
    turn_began: float | None
    """When the turn began, in seconds since 1970 by the server's clock.

    Null for a bot's turn, or if paused.
    """


class PublicView(StandingView, PlayView):
    """What anyone with the link may know."""

    history: list[PlyView]
    """The latest moves, oldest first: at least a whole round."""
    clock: ClockView | None
    """The turn clock. Null unless a person is to move at a table that has one."""


class CardView(Schema):
    card: str
    kind: Literal["plain", "wild", "remove"]
    targets: list[str]
    """Where it could play now, in turn or not. A jack with none has no target, and is not dead."""
    dead: bool


class Choice(Schema):
    move: str
    fives: list[list[str]]
    """The spaces of each sequence that this way of playing makes."""


class OpenFour(Schema):
    side: int
    space: str
    """Where one more chip would give that side a sequence."""
    fives: list[list[str]]


class MovesView(Schema):
    """The part of a `HandView` that is empty out of turn."""

    legal_moves: list[str]
    """The seat's legal moves. Empty out of turn."""
    choices: dict[str, list[Choice]]
    """For each legal move that could score in several ways, those ways, the default first."""
    open_fours: list[OpenFour]
    """The other sides' fours that an unseen card could finish. Only for one person against `easy` bots."""


class ExitsView(Schema):
    """The part of a `HandView` about taking back and giving up."""

    can_undo: bool
    resigning: Resigning | None
    """What resigning would do."""


class HandView(MovesView, ExitsView):
    """What only one seat may know."""

    seat: int
    hand: list[str]
    """The seat's cards, with the one drawn last at the end. Empty in the lobby."""
    cards: list[CardView]
    """What each card can do, in the order of `hand`."""
