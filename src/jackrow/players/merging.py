"""Merging a guest into a player, who thereby gets the guest's tokens, games and results."""

from contextlib import suppress

from sqlalchemy import Connection, select

from jackrow.players import keys, profiles, totals
from jackrow.store import schema
from jackrow.store.schema import devices, games, player_games, players, upsert
from jackrow.tables.events import Merged
from jackrow.tables.people import with_merged
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import GameHeader
from jackrow.tables.table import Table
from jackrow.tables.table_game import Result


def merge(connection: Connection, merged: Merged, table: Table) -> None:
    """Moves a guest's results, games and tokens to the player. A guest has been to this table alone."""
    if not profiles.existing(connection, [merged.player]):
        raise Refusal("signed_out")
    profiles.make_regular(connection, [merged.player])
    _move_results(connection, merged, table.code)
    _move_list(connection, merged, table.state.game_number)
    # Whoever else holds such a token must not get more than the seat that it had.
    tokens = {"player": merged.player, "only_at": table.code, "origin": merged.device}
    connection.execute(devices.update().filter_by(player=merged.guest, kind="key"), tokens)
    connection.execute(schema.totals.delete().filter_by(opponent=f"player:{merged.guest}"))
    connection.execute(players.delete().filter_by(id=merged.guest))
    keys.note_change(connection)


def _move_results(connection: Connection, merged: Merged, code: str) -> None:
    ended = select(games).where(
        games.c.code == code, games.c.result.is_not(None), games.c.deal.contains(merged.guest)
    )
    for row in connection.execute(ended.order_by(games.c.number)).all():
        with suppress(ValueError):  # One damaged game is no reason to leave out the others.
            before, result = GameHeader.model_validate_json(row.deal), Result.model_validate_json(row.result)
            after = with_merged(before, merged.guest, merged.player)
            totals.count(connection, before, result, times=-1)
            totals.count(connection, after, result)
            connection.execute(
                games.update().filter_by(code=code, number=row.number), {"deal": after.model_dump_json()}
            )


def _move_list(connection: Connection, merged: Merged, latest: int) -> None:
    for row in connection.execute(select(player_games).filter_by(player=merged.guest)).all():
        is_old_news = row.shelf == "news" and (merged.is_seen or row.game != latest)
        place = {"seat": row.seat, "shelf": "past" if is_old_news else row.shelf, "at": row.at}
        moved = upsert(connection, player_games).values(
            player=merged.player, code=row.code, game=row.game, **place
        )
        connection.execute(
            moved.on_conflict_do_update(
                index_elements=["player", "code", "game"], set_=place, where=player_games.c.seat.is_(None)
            )
        )
