"""Players and their keys. Each function runs inside its caller's transaction."""

import secrets
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, Row, bindparam, func, select

from jackrow.store import revocations
from jackrow.store.schema import devices, players, status, totals
from jackrow.tables.refusals import Refusal

LinkKind = Literal["device", "recovery"]

MOST_DEVICES = 30
LINK_SECONDS = 600
_STORED_AS = {"device": "link", "recovery": "recovery"}


class SignedIn(NamedTuple):
    id: str
    name: str
    key_hash: str
    device: str
    used_at: float


class Device(NamedTuple):
    id: str
    is_recovery: bool
    label: str
    created_at: float
    used_at: float


_SIGNED_IN = (
    select(players.c.id, players.c.name, devices.c.key_hash, devices.c.id, devices.c.used_at)
    .join(devices)
    .where(devices.c.kind == "key", devices.c.key_hash.in_(bindparam("hashes", expanding=True)))
    .order_by(players.c.created_at)
)


def signed_in(connection: Connection, key_hashes: list[str]) -> list[SignedIn]:
    found: list[SignedIn] = []
    for start in range(0, len(key_hashes), 500):
        rows = connection.execute(_SIGNED_IN, {"hashes": key_hashes[start : start + 500]})
        found += (SignedIn(*row) for row in rows)
    return found


def create(connection: Connection, name: str, key_hash: str, label: str, now: float) -> SignedIn:
    """With a key that is known, the request has come again."""
    if known := signed_in(connection, [key_hash]):
        return known[0]
    player = create_keyless(connection, name, now)
    _add(connection, player, "key", key_hash, label, now)
    return signed_in(connection, [key_hash])[0]


def create_keyless(connection: Connection, name: str, now: float) -> str:
    player = secrets.token_hex(8)
    connection.execute(players.insert(), {"id": player, "name": name, "created_at": now})
    return player


def rename(connection: Connection, player: str, name: str) -> None:
    connection.execute(players.update().filter_by(id=player), {"name": name})


def note_use(connection: Connection, key_hashes: list[str], now: float) -> None:
    connection.execute(devices.update().where(devices.c.key_hash.in_(key_hashes)), {"used_at": now})


def add_link(connection: Connection, player: str, kind: LinkKind, link_hash: str, now: float) -> None:
    """A player has one link of each kind, so a new one ends the last."""
    if not connection.execute(select(players.c.id).filter_by(id=player).with_for_update()).first():
        raise Refusal("no_player")
    _revoke(connection, (devices.c.player == player) & (devices.c.kind == _STORED_AS[kind]), but=link_hash)
    expires_at = now + LINK_SECONDS if kind == "device" else None
    _add(connection, player, _STORED_AS[kind], link_hash, "", now, expires_at)


def follow_link(connection: Connection, link_hash: str, key_hash: str, label: str, now: float) -> SignedIn:
    if known := signed_in(connection, [key_hash]):
        return known[0]
    is_live = (devices.c.kind == "recovery") | (devices.c.expires_at > now)
    # An update, since it takes the row's lock: two devices can't both use a link that is good once.
    used = devices.update().where(devices.c.key_hash == link_hash, is_live).values(used_at=now)
    link = connection.execute(used.returning(devices.c.player, devices.c.kind)).first()
    if link is None:
        if known := signed_in(connection, [key_hash]):  # Its twin came first.
            return known[0]
        raise Refusal("bad_key")
    if link.kind == "link":
        connection.execute(devices.delete().filter_by(key_hash=link_hash))
    # Whoever needs a link may have lost every device, so the oldest gives way instead of blocking them.
    keys = select(devices.c.id).filter_by(player=link.player, kind="key").order_by(devices.c.used_at.desc())
    for device in connection.execute(keys.offset(MOST_DEVICES - 1)).scalars().all():
        sign_out(connection, link.player, device)
    _add(connection, link.player, "key", key_hash, label, now)
    return signed_in(connection, [key_hash])[0]


def devices_of(connection: Connection, player: str) -> list[Device]:
    columns = (devices.c.label, devices.c.created_at, devices.c.used_at)
    rows = select(devices.c.id, devices.c.kind == "recovery", *columns)
    own = rows.where(devices.c.player == player, devices.c.kind != "link").order_by(devices.c.created_at)
    return [Device(*row) for row in connection.execute(own)]


def sign_out(connection: Connection, player: str, device: str) -> None:
    """A link that the device may have made goes with it."""
    if _revoke(connection, (devices.c.player == player) & (devices.c.id == device)):
        connection.execute(devices.delete().filter_by(player=player, kind="link"))
        _count_sign_out(connection)


def delete(connection: Connection, player: str) -> None:
    connection.execute(totals.delete().filter_by(opponent=f"player:{player}"))
    _revoke(connection, devices.c.player == player)
    connection.execute(players.delete().filter_by(id=player))
    _count_sign_out(connection)


def sign_outs(connection: Connection) -> int:
    """Rises whenever a key stops being good, which tells each process to check its sockets."""
    return int(connection.execute(select(status.c.sign_outs)).scalar_one())


def search(connection: Connection, text: str, skip: int, limit: int) -> list[Row[str, str, float, float]]:
    """The newest first, each with when a device of theirs was last used."""
    used = select(func.max(devices.c.used_at)).where(devices.c.player == players.c.id).scalar_subquery()
    rows = select(players.c.id, players.c.name, players.c.created_at, func.coalesce(used, 0.0))
    named = rows.where(players.c.name.icontains(text, autoescape=True))
    return list(connection.execute(named.order_by(players.c.created_at.desc()).offset(skip).limit(limit)))


def _add(
    connection: Connection,
    player: str,
    kind: str,
    key_hash: str,
    label: str,
    now: float,
    expires_at: float | None = None,
) -> None:
    row = {"id": secrets.token_hex(8), "player": player, "kind": kind, "key_hash": key_hash, "label": label}
    connection.execute(devices.insert(), {**row, "created_at": now, "used_at": now, "expires_at": expires_at})


def _revoke(connection: Connection, which: ColumnElement[bool], but: str = "") -> bool:
    """End these keys and links for good. Whether there were any. No backup holds a link that is good once."""
    ended = connection.execute(
        devices.delete().where(which).returning(devices.c.key_hash, devices.c.kind)
    ).all()
    revocations.note(connection.engine.url, {each.key_hash for each in ended if each.kind != "link"} - {but})
    return bool(ended)


def _count_sign_out(connection: Connection) -> None:
    connection.execute(status.update().values(sign_outs=status.c.sign_outs + 1))
