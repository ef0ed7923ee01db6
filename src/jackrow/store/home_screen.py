"""Links that carry a player from Safari to the home screen. They are followed like any that adds a device."""

import secrets

from sqlalchemy import Connection, select

from jackrow.store import players
from jackrow.store.schema import devices

LINK_SECONDS = 3600
_LINKS_KEPT = 5
"""Each page that Safari loads gets one, and any of its tabs may be the one that is added."""
_KIND = {"kind": "link", "label": "home screen"}


def add_link(connection: Connection, key_hash: str, link_hash: str, now: float) -> bool:
    """False if the key is no good. A link that the player made by hand stays."""
    if not (found := players.signed_in(connection, [key_hash])):
        return False
    own = {"player": found[0].id, **_KIND}
    newest = (
        select(devices.c.id).filter_by(**own).order_by(devices.c.created_at.desc()).limit(_LINKS_KEPT - 1)
    )
    connection.execute(devices.delete().filter_by(**own).where(devices.c.id.not_in(newest)))
    times = {"created_at": now, "used_at": now, "expires_at": now + LINK_SECONDS}
    connection.execute(devices.insert(), {"id": secrets.token_hex(8), "key_hash": link_hash, **own, **times})
    return True
