"""What passes between the server and whoever started it."""

from typing import Annotated

from pydantic import Field

from jackrow.server.api.bodies import Body, Secret
from jackrow.tables.view_types import Schema


class OwnerRequest(Body):
    secret: Secret
    """What follows `#owner=` in the link that the server printed."""


class Ownership(Schema):
    is_owner: bool


class NetworkChange(Body):
    is_open: bool
    """Whether other devices can connect. Closing drops those that have."""


class AddressChoice(Body):
    address: Annotated[str, Field(max_length=64)]
    """The address to use in links and QR codes, out of the network's `addresses`."""


class Address(Schema):
    address: str
    adapter: str


class Network(Schema):
    can_change: bool
    """Whether it can be opened and closed. False with --public-url, or a --host of the operator's own."""
    is_open: bool
    addresses: list[Address]
    """This computer's addresses; links use the first. There are none while it is closed, or on no network."""
    visited: bool
    """Whether another device has connected since it was opened."""
