"""What the server sends, beside the views of a table."""

from typing import Literal, NotRequired

from jackrow.tables.play import Resigning
from jackrow.tables.view_types import CardView, Choice, HandView, OpenFour, PublicView, Schema


class Error(Schema):
    detail: str
    """What went wrong, in English."""
    reason: str
    """A stable code to translate by."""
    details: dict[str, str]
    """The values in the sentence."""


class Health(Schema):
    status: Literal["ok"]


class About(Schema):
    version: str
    bots: list[str]
    """The five levels, weakest first, then those that the operator named."""
    tables: list[list[int]]
    """Every (players, sides) that the rules allow, with each size's default first."""
    languages: dict[str, str]
    """Each language's code and its own name for itself."""
    board: list[str | None]
    """The standard board."""
    name_length: int
    idle_after: float
    """Seconds that a turn may take until the others can call a stand-in."""
    abandoned_after: int
    """The same for a slow turn with no limit."""
    has_server: bool
    """False on the static site, where the app runs in the browser and no other device can reach it."""


class NewTable(Schema):
    code: str
    host_token: str


class NewSeat(Schema):
    seat: int
    token: str


class NewQueuedPlayer(Schema):
    token: str
    """Their token, which becomes that of the seat that they get."""


class Invitation(Schema):
    url: str
    qr: str
    """The address as a QR code: an SVG image in a data URL."""
    reachable: bool
    """False when the server listens on loopback only, so that no other device can open the address."""


class SeatOffer(Invitation):
    key: str
    """The key that claims the seat. It is also in `url`, as `#claim=KEY`."""
    seconds: int
    """How long the key is good for."""


class TableView(PublicView):
    """The public view; with a seat's token, also the fields of that seat's `HandView`."""

    is_host: bool
    seat: NotRequired[int]
    hand: NotRequired[list[str]]
    cards: NotRequired[list[CardView]]
    legal_moves: NotRequired[list[str]]
    choices: NotRequired[dict[str, list[Choice]]]
    open_fours: NotRequired[list[OpenFour]]
    can_undo: NotRequired[bool]
    resigning: NotRequired[Resigning | None]


class Role(Schema):
    """What a token is good for. One that was removed or replaced has no seat and is not host."""

    seat: int | None
    is_host: bool
    is_deputy: NotRequired[bool]
    waiting: NotRequired[int]
    """Its id among those who wait."""
    can_reclaim: NotRequired[int]
    """The seat that is its own, though it doesn't hold it."""


class TableMessage(Schema):
    """Sent on a socket after each hello and each change. A slow reader skips to the latest."""

    type: Literal["table"]
    table: PublicView
    roles: list[Role]
    """One for each token of the latest hello, in its order."""
    hands: list[HandView]
    """One for each seat that those tokens hold."""
    now: float
    """The server's clock, in seconds since 1970."""


class PongMessage(Schema):
    type: Literal["pong"]


class ErrorMessage(Error):
    """The last message before the server closes a socket. Only `no_table` and `damaged` are final."""

    type: Literal["error"]


SocketMessage = TableMessage | PongMessage | ErrorMessage


class ThreatsView(Schema):
    spaces: list[str]
    """The free spaces on which one more chip would give the mover's side a sequence."""
    outs: int
    """How many of the cards that the mover has not seen could put a chip on any of them."""


class SketchView(ThreatsView):
    side: int
    fives: list[list[str]]
    held: int


class SecondReasonView(Schema):
    code: str
    details: dict[str, str]
    sketch: SketchView | None


class HintView(Schema):
    move: str
    win_chance: float
    reason: str
    """Why the move is good, in English."""
    code: str
    """A stable code to translate the reason by."""
    details: dict[str, str]
    threats: ThreatsView
    """The side's threats once this move is made."""
    sketch: SketchView | None
    """The fives that the reason speaks of, the spaces that finish them, and the cards for those."""
    also: SecondReasonView | None
    """The move's second point, as when a block also makes a four."""


class Discards(Schema):
    discards: list[str]
    """The cards discarded since the last shuffle, the oldest first."""


class Hints(Schema):
    moves: list[HintView]
    """The suggested moves, best first."""


def described(schema: type, description: str) -> dict[str, object]:
    """An answer for the API's description, by reference. Some one route must name the schema as a model.

    As a model on every route, FastAPI would build it each time, which adds a second to the start.
    """
    reference = {"$ref": f"#/components/schemas/{schema.__name__}"}
    return {"description": description, "content": {"application/json": {"schema": reference}}}


TABLE_VIEW: dict[int | str, dict[str, object]] = {
    200: described(TableView, "The table, as the sender may see it.")
}
