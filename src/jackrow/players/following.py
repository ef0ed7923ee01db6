"""Storing a change to a table, and in the same commit all that follows from its events."""

from sqlalchemy import Connection

from jackrow.players import keys, lists, merging, notifications, profiles, totals
from jackrow.store import rows
from jackrow.tables.changes import Change
from jackrow.tables.events import GameEnded, KeyIssued, Merged, Remembered, Renamed


def store_new(connection: Connection, change: Change, most_tables: int) -> bool:
    """Stores a new table and what follows from it.

    Returns False if the database holds `most_tables` already.
    """
    if not rows.insert(connection, change.after, most_tables, change.wall_time):
        return False
    _follow_people(connection, change)
    lists.follow(connection, change)
    return True


def store_change(connection: Connection, change: Change, due_at: float | None) -> None:
    rows.update(connection, change, due_at)
    _follow_people(connection, change)
    rows.update_games(connection, change)
    if not change.only_move:
        lists.follow(connection, change)
    for event in change.events:
        if isinstance(event, GameEnded):
            totals.count(connection, event.played.header, event.played.result(change.wall_time))
    notifications.queue(connection, change)


def has_no_followers(change: Change) -> bool:
    """Whether the table's row and one move are all that there is to store."""
    return change.only_move is not None and not change.after.is_slow


def _follow_people(connection: Connection, change: Change) -> None:
    table = change.after
    for event in change.events:
        match event:
            case KeyIssued(player, key_hash, origin):
                keys.add_token(
                    connection, table.person(player), table.code, key_hash, origin, change.wall_time
                )
            case Remembered(key_hash):
                keys.is_first_issue(connection, key_hash, table.code)
            case Renamed(player):
                profiles.rename(connection, table.person(player), but_at=table.code)
            case Merged():
                merging.merge(connection, event, table)
