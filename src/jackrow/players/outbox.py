"""Push subscriptions and their outbox."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, select, text, tuple_

from jackrow.store.schema import devices, outbox, status, subscriptions
from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Table

Alert = Literal["invited", "started", "your_turn", "time_short", "ended"]

_QUEUE = text("""
    INSERT INTO outbox (code, device, alert, version, queued_at, due_at, attempts)
    SELECT :code, device, :alert, :version, :now, :now, 0
    FROM devices JOIN subscriptions ON device = key_hash WHERE player = :player
    ON CONFLICT (code, device) DO UPDATE SET alert = :alert, version = :version, queued_at = :now,
        due_at = :now, attempts = 0
""")
_FIRST_DUE = select(outbox.c.due_at).order_by(outbox.c.due_at).limit(1)


class Subscription(NamedTuple):
    endpoint: str
    p256dh: str
    auth: str
    language: str


class Queued(NamedTuple):
    code: str
    device: str
    alert: Alert
    version: int
    queued_at: float
    attempts: int
    """How many attempts to send it there have been, counting the one that it was claimed for."""


def signing_key(connection: Connection) -> str | None:
    key: str | None = connection.execute(select(status.c.push_key)).scalar_one()
    return key


def offer_signing_key(connection: Connection, key: str) -> str:
    """Offers a signing key, and returns the one in force.

    The first stays, so that all processes sign alike.
    """
    connection.execute(status.update().where(status.c.push_key.is_(None)), {"push_key": key})
    return signing_key(connection) or key


def subscribe(connection: Connection, device: str, subscription: Subscription) -> None:
    """Stores a device's subscription, in place of any other."""
    # An update, since it takes the row's lock on either database.
    if not connection.execute(devices.update().filter_by(key_hash=device), {"kind": "key"}).rowcount:
        raise Refusal("signed_out")
    unsubscribe(connection, device)
    connection.execute(subscriptions.insert(), {"device": device, **subscription._asdict()})


def unsubscribe(connection: Connection, device: str, endpoint: str | None = None) -> None:
    """Removes a device's subscription. With an endpoint, a subscription that has replaced that one stays."""
    same = {"endpoint": endpoint} if endpoint else {}
    connection.execute(subscriptions.delete().filter_by(device=device, **same))


def subscriber(connection: Connection, device: str) -> tuple[str, Subscription] | None:
    """The device's player, and where to reach it."""
    columns = (subscriptions.c[name] for name in Subscription._fields)
    rows = select(devices.c.player, *columns).join(subscriptions).where(devices.c.key_hash == device)
    row = connection.execute(rows).first()
    return (row[0], Subscription(*row[1:])) if row else None


def add(connection: Connection, table: Table, player: str, alert: Alert, now: float) -> None:
    """Queues a message for each of the player's subscribed devices."""
    connection.execute(
        _QUEUE, {"code": table.code, "version": table.version, "player": player, "alert": alert, "now": now}
    )


def is_due(connection: Connection, now: float) -> bool:
    first = connection.execute(_FIRST_DUE).scalar()
    return first is not None and first <= now


def claim(connection: Connection, now: float, until: float, most: int) -> list[Queued]:
    """Claims due messages, which no other process gets before `until`.

    If this one dies, another does then.
    """
    key = (outbox.c.code, outbox.c.device)
    due = select(*key).where(outbox.c.due_at <= now).order_by(outbox.c.due_at).limit(most)
    claimed = (
        outbox.update()
        .where(tuple_(*key).in_(due.with_for_update(skip_locked=True)))
        .values(due_at=until, attempts=outbox.c.attempts + 1)
        .returning(*(outbox.c[name] for name in Queued._fields))
    )
    return [Queued(*row) for row in connection.execute(claimed)]


def settle(connection: Connection, message: Queued, retry_at: float | None) -> None:
    """Removes a message, or puts it off until `retry_at`.

    A later one that has taken its place is left alone.
    """
    change = outbox.delete() if retry_at is None else outbox.update().values(due_at=retry_at)
    connection.execute(change.filter_by(code=message.code, device=message.device, version=message.version))
