"""Push subscriptions, as requests and answers."""

from pydantic import Field

from jackrow.server.api.bodies import Body
from jackrow.tables.view_types import Schema

ENDPOINT_LENGTH = 2048


class PushKeys(Body):
    p256dh: str = Field(pattern="^[A-Za-z0-9_-]{87}=?$")
    auth: str = Field(pattern="^[A-Za-z0-9_-]{22}(==)?$")


class PushRequest(Body):
    """A push subscription. `endpoint` and `keys` are those of the browser's `PushSubscription.toJSON()`."""

    endpoint: str = Field(max_length=ENDPOINT_LENGTH)
    keys: PushKeys
    language: str = Field(default="en", pattern="^[A-Za-z-]{2,16}$")
    """The language of the messages. English is used for one that the server doesn't have."""


class Push(Schema):
    key: str
    """The `applicationServerKey` to subscribe with."""
    endpoint: str | None
    """The endpoint of this device's subscription. Null if it has none."""
    language: str | None
