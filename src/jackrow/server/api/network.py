"""What passes between the server and whoever started it."""

from jackrow.server.api.bodies import Body, Secret
from jackrow.tables.view_types import Schema


class OwnerRequest(Body):
    secret: Secret
    """What follows `#owner=` in the link that the server printed."""


class Ownership(Schema):
    is_owner: bool
