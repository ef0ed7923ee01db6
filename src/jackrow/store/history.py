"""Each player's list of games, and their totals. Each function runs inside its caller's transaction.

The list has three shelves: `running`, `news` for a game whose end the player has not seen, and `past`.
"""

from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Select, and_, func, select, tuple_
from sqlalchemy import Table as SqlTable
from sqlalchemy.dialects import postgresql, sqlite

from jackrow.store.schema import games, player_games, players, tables, totals
from jackrow.tables import history
from jackrow.tables.history import Result
from jackrow.tables.players import with_adopted, without
from jackrow.tables.state import Deal
from jackrow.tables.table import Table

Show = Literal["all", "your_turn", "waiting", "news", "finished"]
Place = tuple[float, str, int]
"""Where a game stands in a list: its time, table and number."""

_Page = Select[*tuple[Any, ...]]
_SHELVES = {
    "all": ("running", "news", "past"),
    "your_turn": ("running",),
    "waiting": ("running",),
    "news": ("news",),
    "finished": ("news", "past"),
}
_COUNTS = ("won", "drawn", "lost", "won_with_help")


class Listed(NamedTuple):
    at: float
    code: str
    game: int
    seat: int | None
    shelf: str
    to_move: str | None
    state: str
    deal: str | None
    result: str | None


class Total(NamedTuple):
    opponent: str
    name: str | None
    """Of an opponent who is a player."""
    won: int
    drawn: int
    lost: int
    won_with_help: int


def upsert(connection: Connection, table: SqlTable) -> postgresql.Insert | sqlite.Insert:
    return (postgresql if connection.dialect.name == "postgresql" else sqlite).insert(table)  # type: ignore[no-any-return]


def follow(
    connection: Connection, before: Table | None, after: Table, result: Result | None, now: float
) -> None:
    """Bring the lists in step with a change to a table. `result` is that of its game, if it is over."""
    was, wanted = history.entries(before) if before else {}, history.entries(after)
    for (player, game), entry in was.items():
        if (player, game) not in wanted and not entry.is_past:
            connection.execute(player_games.delete().filter_by(player=player, code=after.code, game=game))
    # In order, so that two games that end together can't each hold a row that the other needs.
    for (player, game), entry in sorted(wanted.items()):
        earlier = was.get((player, game))
        if entry == earlier or not _exists(connection, player):
            continue
        is_news = result and earlier and not earlier.is_past and entry.seat is not None
        shelf = "running" if not entry.is_past else "news" if is_news else "past"
        at = result.ended_at if result and entry.is_past else now
        _shelve(connection, player, after.code, game, entry.seat, shelf, at)
        was_counted = earlier and earlier.is_past and earlier.seat is not None
        if result and entry.is_past and not was_counted:
            _count(connection, player, after.started().deal, result)


def adopt(
    connection: Connection, player: str, code: str, token_hashes: Collection[str], unseen: int | None
) -> None:
    """Put the table's earlier games that these tokens played on the player's list. `unseen` may be news."""
    if not _exists(connection, player):
        return
    listed = select(player_games.c.game).filter_by(player=player, code=code)
    known = set(connection.execute(listed).scalars())
    for number, deal, result in _amend_past(
        connection, code, lambda deal: with_adopted(deal, player, token_hashes)
    ):
        if (part := history.part_of(deal, player)) and number not in known:
            row = {"player": player, "code": code, "game": number, "seat": part.seat, "shelf": "past"}
            added = (
                upsert(connection, player_games).values(**row, at=result.ended_at).on_conflict_do_nothing()
            )
            if connection.execute(added.returning(player_games.c.game)).first():
                _count(connection, player, deal, result)
    ended = player_games.update().filter_by(player=player, code=code, game=unseen, shelf="past")
    connection.execute(ended.where(player_games.c.seat.is_not(None)), {"shelf": "news"})


def erase_name(connection: Connection, player: str, code: str) -> bool:
    """From the table's earlier games. Whether any other person has played one of them."""
    others = False

    def erase(deal: Deal) -> Deal:
        nonlocal others
        others |= any(each.player != player and each.id for each in deal.lineup)
        return without(deal, player)

    list(_amend_past(connection, code, erase))
    return others


def listed(connection: Connection, player: str, show: Show, before: Place | None, limit: int) -> list[Listed]:
    """The newest first. Each shelf is read along its index, so the length of the list doesn't matter."""
    mine, found = player_games.c, []
    order = (mine.at, mine.code, mine.game)
    for shelf in _SHELVES[show]:
        page = select(*order, mine.seat, mine.shelf).where(mine.player == player, mine.shelf == shelf)
        if before:
            page = page.where(tuple_(*order) < before)
        page = page.order_by(*(column.desc() for column in order))
        found += _with_their_games(connection, page.limit(limit), player, show)
    return sorted(found, key=lambda each: each[:3], reverse=True)[:limit]


def _with_their_games(connection: Connection, page: _Page, player: str, show: Show) -> list[Listed]:
    if show in ("your_turn", "waiting"):
        to_move = select(tables.c.to_move).where(tables.c.code == player_games.c.code).scalar_subquery()
        page = page.where(to_move == player if show == "your_turn" else to_move.is_distinct_from(player))
    rows = page.subquery()
    whole = (
        select(rows, tables.c.to_move, tables.c.state, games.c.deal, games.c.result)
        .join_from(rows, tables, tables.c.code == rows.c.code)
        .outerjoin(games, and_(games.c.code == rows.c.code, games.c.number == rows.c.game))
    )
    return [Listed(*row) for row in connection.execute(whole)]


def mark_seen(connection: Connection, player: str, code: str | None, game: int | None) -> None:
    which = {name: value for name, value in (("code", code), ("game", game)) if value is not None}
    connection.execute(
        player_games.update().filter_by(player=player, shelf="news", **which), {"shelf": "past"}
    )


def tables_of(connection: Connection, player: str, running_only: bool) -> list[str]:
    which = {"shelf": "running"} if running_only else {}
    codes = select(player_games.c.code).filter_by(player=player, **which).distinct()
    return list(connection.execute(codes).scalars())


def totals_of(connection: Connection, player: str) -> list[Total]:
    friend = select(players.c.name).where(players.c.id == func.substr(totals.c.opponent, len("player:") + 1))
    rows = select(totals.c.opponent, friend.scalar_subquery(), *(totals.c[name] for name in _COUNTS)).where(
        totals.c.player == player
    )
    return [Total(*row) for row in connection.execute(rows)]


def _exists(connection: Connection, player: str) -> bool:
    """A player may be forgotten while a table still names them."""
    held = select(players.c.id).filter_by(id=player).with_for_update(key_share=True, read=True)
    return connection.execute(held).first() is not None


def _shelve(
    connection: Connection, player: str, code: str, game: int, seat: int | None, shelf: str, at: float
) -> None:
    place = {"seat": seat, "shelf": shelf, "at": at}
    row = upsert(connection, player_games).values(player=player, code=code, game=game, **place)
    connection.execute(row.on_conflict_do_update(index_elements=["player", "code", "game"], set_=place))


def _count(connection: Connection, player: str, deal: Deal, result: Result) -> None:
    part = history.part_of(deal, player)
    if part is None or (outcome := history.outcome_for(part, deal, result)) not in _COUNTS:
        return
    counts = {name: int(name == outcome) for name in _COUNTS}
    counts["won_with_help"] = int(outcome == "won" and history.had_help(part.seat, deal, result))
    sums = {name: totals.c[name] + count for name, count in counts.items()}
    for opponent in sorted(history.opponents_of(part.seat, deal)):
        row = upsert(connection, totals).values(player=player, opponent=opponent, **counts)
        connection.execute(row.on_conflict_do_update(index_elements=["player", "opponent"], set_=sums))
    for friend in sorted(history.team_mates_of(part.seat, deal)):
        row = upsert(connection, totals).values(player=player, opponent=friend, **dict.fromkeys(_COUNTS, 0))
        connection.execute(row.on_conflict_do_nothing())


def _amend_past(
    connection: Connection, code: str, amend: Callable[[Deal], Deal]
) -> Iterator[tuple[int, Deal, Result]]:
    ended = select(games.c.number, games.c.deal, games.c.result).where(
        games.c.code == code, games.c.result.is_not(None)
    )
    for number, text, result in connection.execute(ended.order_by(games.c.number).with_for_update()).all():
        with suppress(ValueError):  # One damaged game is no reason to leave out the others.
            deal = Deal.model_validate_json(text)
            if (amended := amend(deal)) != deal:
                connection.execute(
                    games.update().filter_by(code=code, number=number), {"deal": amended.model_dump_json()}
                )
            yield number, amended, Result.model_validate_json(result)
