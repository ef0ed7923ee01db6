"""Players and their games, as requests and answers."""

from typing import Annotated, Literal, NotRequired

from pydantic import Field

from jackrow.players.keys import LinkKind
from jackrow.players.totals import Outcome
from jackrow.server.api.bodies import Body, Count, Secret
from jackrow.server.api.schemas import Invitation
from jackrow.tables.state import Ending, PaceName
from jackrow.tables.table import Phase
from jackrow.tables.view_types import Schema

Code = Annotated[str, Field(pattern="^[A-Z]{1,16}$")]
Mark = Literal["hints", "take_backs", "stand_in", "from_record", "table_closed"]


class SignIn(Body):
    cookie: bool = False
    """For a browser: keep the key in a cookie that scripts can't read, and leave it out of the answer."""


class PlayerRequest(SignIn):
    name: str | None = None


class DeviceRequest(SignIn):
    link: Secret
    """What follows `#link=` in a player's link."""


class LinkRequest(Body):
    kind: LinkKind = "device"
    """A `device` link is good once, for ten minutes. A `recovery` link is good until it is replaced."""
    table: Code | None = None
    """A table for the link to open."""


class Adoption(Body):
    code: str = Field(max_length=32)
    tokens: list[Secret] = Field(max_length=16)
    seen: bool = True
    """False if the table's game may have ended since this browser last showed it."""


class Seen(Body):
    """The news to mark as seen: one table's or one game's, or with neither field all of it."""

    code: Code | None = None
    game: Count | None = None


class Player(Schema):
    id: str
    """The player's id, which is no secret. With the player's cookie, `@ID` works as a token."""
    name: str
    owner_link_at: NotRequired[float]
    """When the server's owner last made a link that signs in as this player."""


class NewPlayer(Player):
    key: NotRequired[str]


class Players(Schema):
    players: list[Player]


class PlayerLink(Invitation):
    link: str
    seconds: int | None
    """How long it is good for; null for ever."""


class DeviceView(Schema):
    id: str
    label: str
    """The kind of device and browser, if known."""
    is_recovery: bool
    """Whether this is the recovery link, which can be ended like a device."""
    is_this: bool
    created_at: float
    used_at: float


class Devices(Schema):
    devices: list[DeviceView]


class Adopted(Schema):
    tokens: list[str]
    """The tokens of the request that the player's key now works in place of."""


class Company(Schema):
    name: str
    bot: str | None
    side: int


class MyGame(Schema):
    code: str
    game: int
    """The game's number. In the lobby, the number that the next game will have."""
    is_over: bool
    your_turn: bool
    seconds_left: float | None
    """The seconds left in the player's own turn, if it has a limit."""
    phase: Phase
    at: float
    """When it ended, or else when the player came to it, in seconds since 1970."""
    side: int | None
    """The player's side. Null for someone who only hosts, or waits."""
    others: list[Company]
    outcome: Outcome | None
    ending: Ending | None
    marks: list[Mark]
    pace: PaceName | None
    """The table's pace. Null once the game is over."""
    is_invitation: bool
    """A seat is kept for the player, who has not taken it yet."""
    is_news: bool
    """It has ended, and the player has not seen that."""


class MyGames(Schema):
    games: list[MyGame]
    next: str | None
    """The cursor of the next page, if there is one. Send it as `before`."""


class TotalView(Schema):
    bot: str | None
    player: str | None
    name: str
    won: int
    drawn: int
    lost: int
    won_with_help: int
    """Of the wins, those with hints, take-backs, a stand-in or chosen cards."""


class Totals(Schema):
    totals: list[TotalView]
    """One for each opponent, the most played first. A friend who was only ever a team-mate has no games."""


class Today(Schema):
    questions_due: int


class ListedPlayer(Player):
    created_at: float
    used_at: float


class ListedPlayers(Schema):
    players: list[ListedPlayer]


class ListedSeat(Company):
    seat: int
    is_person: bool


class ListedTable(Schema):
    code: str
    phase: Phase
    changed_at: float
    seats: list[ListedSeat]


class ListedTables(Schema):
    tables: list[ListedTable]


class Backups(Schema):
    folder: str
    last_good_at: float | None
    is_damaged: bool
    """The latest backup found damage, and holds only what is sound."""
    failure: str | None
    """Why the last attempt made no backup."""
