"""The secrets that lead to a player: a key for each device, tokens for single tables, and links."""

import secrets
from collections.abc import Mapping
from typing import Literal, NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, select

from jackrow.players import profiles
from jackrow.store import revocations
from jackrow.store.schema import devices, issued, players, status, upsert
from jackrow.tables.names import Person
from jackrow.tables.refusals import Refusal

LinkKind = Literal["device", "recovery"]

MOST_DEVICES = 30
LINK_SECONDS = 600
OWNER = "owner"
"""The origin of a link that the server's owner made."""
_HOME_SCREEN_SECONDS = 3600
_HOME_SCREEN_LINKS = 5
"""How many home-screen links a player keeps.

Each page that Safari loads gets one, and any of its tabs may be the one that is added.
"""


class SignedIn(NamedTuple):
    id: str
    name: str
    home: str | None
    named_at: float
    owner_link_at: float | None
    key_hash: str
    device: str
    only_at: str | None
    origin: str | None

    @property
    def person(self) -> Person:
        return Person(self.id, self.name, self.home is not None, self.named_at)

    @property
    def is_token(self) -> bool:
        """Whether the key was handed out at a table, and so is spent once it has no place there."""
        return self.home is not None or self.only_at is not None


class Device(NamedTuple):
    id: str
    is_recovery: bool
    label: str
    created_at: float
    used_at: float


_SIGNED_IN = (
    select(
        *(players.c[name] for name in ("id", "name", "home", "named_at", "owner_link_at")),
        *(devices.c[name] for name in ("key_hash", "id", "only_at", "origin")),
    )
    .join(devices)
    .where(devices.c.kind == "key", devices.c.key_hash.in_(bindparam("hashes", expanding=True)))
    .order_by(players.c.created_at)
)
_NOTE_USE = devices.update().where(devices.c.key_hash == bindparam("hash")).values(used_at=bindparam("at"))
_IS_DEVICE = (devices.c.kind == "key") & devices.c.only_at.is_(None)


def signed_in(connection: Connection, key_hashes: list[str]) -> list[SignedIn]:
    found: list[SignedIn] = []
    for start in range(0, len(key_hashes), 500):
        rows = connection.execute(_SIGNED_IN, {"hashes": key_hashes[start : start + 500]})
        found += (SignedIn(*row) for row in rows)
    return found


def is_first_issue(connection: Connection, key_hash: str, code: str | None = None) -> bool:
    """Note that a secret is handed out. False if it has been before, so that its request has come again."""
    row = upsert(connection, issued).values(key_hash=key_hash, code=code).on_conflict_do_nothing()
    return connection.execute(row.returning(issued.c.key_hash)).first() is not None


def issued_for(connection: Connection, key_hash: str) -> str | None:
    """The code of the table at which this secret was handed out, or "" if at none. None if it never was."""
    row = connection.execute(select(issued.c.code).filter_by(key_hash=key_hash)).first()
    return None if row is None else row.code or ""


def create_player(connection: Connection, name: str, key_hash: str, label: str, now: float) -> SignedIn:
    if is_first_issue(connection, key_hash):
        _add(connection, profiles.create(connection, name, now), "key", key_hash, now, label=label)
    return _holder_of(connection, key_hash, "signed_out")


def add_token(
    connection: Connection, person: Person, code: str, key_hash: str, origin: str | None, now: float
) -> None:
    """Stores a table's token, making its guest if new.

    For anyone but this table's own guest, the token is marked as good at this table alone.
    """
    if not is_first_issue(connection, key_hash, code):
        return
    if not profiles.existing(connection, [person.id]):
        if not person.is_guest:
            raise Refusal("signed_out")
        profiles.create(connection, person.name, now, person.id, home=code)
    is_at_home = connection.execute(select(players.c.home).filter_by(id=person.id)).scalar() == code
    _add(connection, person.id, "key", key_hash, now, only_at=None if is_at_home else code, origin=origin)


def regulars(connection: Connection) -> list[str]:
    """Every player but the guests, the newest first."""
    listed = select(players.c.id).where(players.c.home.is_(None)).order_by(players.c.created_at.desc())
    return list(connection.execute(listed).scalars())


def ensure_devices(connection: Connection, key_hashes: Mapping[str, str], now: float) -> None:
    """Give each of these players the key with that hash, unless they have it."""
    known = {each.id for each in signed_in(connection, list(key_hashes.values()))}
    for player in key_hashes.keys() - known:
        _add(connection, player, "key", key_hashes[player], now)


def note_use(connection: Connection, used_at: Mapping[str, float]) -> None:
    connection.execute(_NOTE_USE, [{"hash": key_hash, "at": at} for key_hash, at in sorted(used_at.items())])


def add_link(
    connection: Connection, player: str, kind: LinkKind, link_hash: str, origin: str, now: float
) -> None:
    """Stores a sign-in link. A player has one of each kind, so a new one ends the last."""
    if not connection.execute(select(players.c.id).filter_by(id=player).with_for_update()).first():
        raise Refusal("no_player")
    if not is_first_issue(connection, link_hash):
        return
    if origin == OWNER:
        profiles.note_owner_link(connection, player, now)
    stored_as, expires_at = ("link", now + LINK_SECONDS) if kind == "device" else ("recovery", None)
    _revoke(connection, (devices.c.player == player) & (devices.c.kind == stored_as))
    _add(connection, player, stored_as, link_hash, now, origin=origin, expires_at=expires_at)


def add_home_screen_link(connection: Connection, key_hash: str, link_hash: str, now: float) -> bool:
    """Stores a link that carries a player from Safari to the home screen. False if the key is no good."""
    found = [each for each in signed_in(connection, [key_hash]) if not each.only_at]
    if not found:
        return False
    own = {"player": found[0].id, "kind": "link", "label": "home screen"}
    newest = select(devices.c.id).filter_by(**own).order_by(devices.c.created_at.desc())
    kept = newest.limit(_HOME_SCREEN_LINKS - 1)
    connection.execute(devices.delete().filter_by(**own).where(devices.c.id.not_in(kept)))
    more = {"label": "home screen", "origin": found[0].device, "expires_at": now + _HOME_SCREEN_SECONDS}
    _add(connection, found[0].id, "link", link_hash, now, **more)
    return True


def follow_link(connection: Connection, link_hash: str, key_hash: str, label: str, now: float) -> SignedIn:
    if not is_first_issue(connection, key_hash):
        return _holder_of(connection, key_hash, "bad_key")
    is_live = (devices.c.kind == "recovery") | (devices.c.expires_at > now)
    # An update, since it takes the row's lock: two devices can't both use a link that is good once.
    used = devices.update().where(devices.c.key_hash == link_hash, is_live).values(used_at=now)
    link = connection.execute(used.returning(devices.c.id, devices.c.player, devices.c.kind)).first()
    if link is None:
        raise Refusal("bad_key")
    if link.kind == "link":
        connection.execute(devices.delete().filter_by(key_hash=link_hash))
    # Whoever needs a link may have lost every device, so the least used gives way instead of blocking them.
    by_use = (
        select(devices.c.id)
        .where(devices.c.player == link.player, _IS_DEVICE)
        .order_by(devices.c.used_at.desc())
    )
    for device in connection.execute(by_use.offset(MOST_DEVICES - 1)).scalars().all():
        _end(connection, link.player, device, with_recovery=False)
    profiles.make_regular(connection, [link.player])
    _add(connection, link.player, "key", key_hash, now, label=label, origin=link.id)
    return _holder_of(connection, key_hash, "bad_key")


def devices_of(connection: Connection, player: str) -> list[Device]:
    columns = (devices.c.label, devices.c.created_at, devices.c.used_at)
    rows = select(devices.c.id, devices.c.kind == "recovery", *columns)
    own = rows.where(devices.c.player == player, _IS_DEVICE | (devices.c.kind == "recovery"))
    return [Device(*row) for row in connection.execute(own.order_by(devices.c.created_at))]


def sign_out(connection: Connection, me: SignedIn, device: str) -> None:
    """End a device, and every secret that it has seen. The recovery link stays if it is the only way back."""
    others = select(devices.c.id).where(devices.c.player == me.id, _IS_DEVICE, devices.c.id != device)
    _end(connection, me.id, device, with_recovery=connection.execute(others).first() is not None)


def replace_device(connection: Connection, old: SignedIn, new: SignedIn) -> None:
    """Ends a browser's old key in favour of its new one. The secrets that it has seen stay good."""
    connection.execute(devices.update().filter_by(player=old.id, origin=old.device), {"origin": new.device})
    _revoke(connection, devices.c.key_hash == old.key_hash)
    note_change(connection)


def delete_player(connection: Connection, player: str) -> None:
    _revoke(connection, devices.c.player == player)
    connection.execute(players.delete().filter_by(id=player))
    note_change(connection)


def changes(connection: Connection) -> int:
    """A count that rises whenever a key stops leading to its player, so each process checks its sockets."""
    return int(connection.execute(select(status.c.sign_outs)).scalar_one())


def note_change(connection: Connection) -> None:
    connection.execute(status.update().values(sign_outs=status.c.sign_outs + 1))


def _end(connection: Connection, player: str, device: str, with_recovery: bool) -> None:
    own = devices.c.player == player
    found = connection.execute(
        select(devices.c.kind, devices.c.origin).where(own, devices.c.id == device)
    ).first()
    if found is None:
        return
    ended = devices.c.id == device
    if found.kind == "key":
        # What has no origin is from before origins were kept, so any device may have seen it.
        has_seen = (
            (devices.c.origin == device) | devices.c.origin.is_(None) | (devices.c.id == (found.origin or ""))
        )
        ended |= has_seen & ~_IS_DEVICE & ((devices.c.kind != "recovery") | with_recovery)
    _revoke(connection, own & ended)
    note_change(connection)


def _holder_of(connection: Connection, key_hash: str, refusal: str) -> SignedIn:
    if found := signed_in(connection, [key_hash]):
        return found[0]
    raise Refusal(refusal)


def _add(connection: Connection, player: str, kind: str, key_hash: str, now: float, **more: object) -> None:
    row = {"id": secrets.token_hex(8), "player": player, "kind": kind, "key_hash": key_hash, "label": ""}
    connection.execute(devices.insert(), {**row, "created_at": now, "used_at": now, **more})


def _revoke(connection: Connection, which: ColumnElement[bool]) -> None:
    """End these keys and links for good. No backup holds a link that is good once, so that needs no note."""
    ended = connection.execute(
        devices.delete().where(which).returning(devices.c.key_hash, devices.c.kind)
    ).all()
    revocations.note(connection.engine.url, {each.key_hash for each in ended if each.kind != "link"})
