"""What the server accepts."""

from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field

from jackrow.tables.clock import LONGEST_TURN
from jackrow.tables.state import PaceName, Reaction

Count = Annotated[int, Field(ge=0, le=1_000_000)]
HumanOrBot = Annotated[str, Field(max_length=64, examples=["human", "bot:medium"])]
Secret = Annotated[str, Field(max_length=128)]
TurnSeconds = Annotated[
    Annotated[int, Field(ge=1, le=LONGEST_TURN["slow"])] | None,
    Field(description="At most an hour at a live table, and 14 days at a slow one. Null for no limit."),
]
Id = Annotated[str, Field(pattern="^[0-9a-f]{1,32}$")]


class Body(BaseModel):
    # A misspelt key would otherwise be dropped, and the request would seem to have worked.
    model_config = ConfigDict(extra="forbid", strict=True, use_attribute_docstrings=True)


class SettingsChange(Body):
    """New settings.

    A field left out stays as it is. Once a game runs, only the clock and hints can change.
    """

    sequences_to_win: Annotated[int, Field(ge=1, le=3)] | None = None
    nine_is_two: bool = False
    breakable: bool = False
    play_on: bool = False
    board: str = Field(default="standard", max_length=15_000)
    """`standard`, `shuffled`, or the text of a board file."""
    pace: PaceName = "live"
    """`slow` is for a game over days."""
    turn_seconds: TurnSeconds = None
    hints: bool = False


class Opening(Body):
    record: str
    ply: Count
    """How many of its moves to keep."""


class TableRequest(Body):
    seats: list[HumanOrBot] = Field(max_length=12, examples=[["human", "bot:medium"]])
    sides: int | None = None
    settings: SettingsChange = SettingsChange()
    opening: Opening | None = None
    """Play on from a position in a record, under its rules. `seats` must be as many as its players."""


class TableChange(Body):
    players: int | None = None
    """The new number of seats. People keep their side where they can; bots give way first."""
    sides: int | None = None
    settings: SettingsChange = SettingsChange()


class JoinRequest(Body):
    name: str | None = None
    seat: Count | None = None
    """An open seat; the first one if left out."""


class SeatChange(Body):
    occupant: HumanOrBot
    """`human` opens the seat, and `bot:LEVEL` fills it."""


class SeatSwap(Body):
    to: Count


class ClaimRequest(Body):
    key: Secret
    name: str | None = None


class NameChange(Body):
    name: str


class PaceRequest(Body):
    pace: PaceName
    turn_seconds: TurnSeconds = None


class FriendRequest(Body):
    player: Id
    """The friend's id, from the sender's totals."""


class ClockChange(Body):
    paused: bool


class ReactionRequest(Body):
    reaction: Reaction


class Moment(Body):
    ply: Count
    game: Count | None = None
    """The view's `game`. It keeps a late request out of the rematch."""


class MoveRequest(Moment):
    move: str = Field(max_length=100, examples=["7H@d6"])


class RematchRequest(Body):
    game: Count
    """The game that has ended, so that two people who both ask start one rematch."""
    when_ready: bool = False
    """Wait until everyone who is here has asked."""


class Hello(Body):
    """A socket's first message. Send it again whenever the tokens change."""

    tokens: list[Secret] = Field(max_length=16)


class PositionRequest(Body):
    position: str = Field(examples=["Hand: 7H JD 2S 3C QH KD AS\nBlue: b5 c5\nGreen: e6 f7"])
    """A position's text, as `jackrow hint` reads it."""
    swapped: bool = False
    """Whether this turn's swap has been used."""


class TriedAnswer(Body):
    position: str
    move: Annotated[str, Field(max_length=100)]
    good: Annotated[list[Annotated[str, Field(max_length=100)]], Field(min_length=1, max_length=200)]
    """The right answers, the best first."""


class TriedMove(Opening):
    move: Annotated[str, Field(max_length=100)]
    good: Annotated[list[Annotated[str, Field(max_length=100)]], Field(min_length=1, max_length=200)]
    """The moves to compare it with, the best first."""
