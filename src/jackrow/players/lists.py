"""Each player's list of games.

It has three shelves: `running`, `news` for a game whose end the player has not seen, and `past`.
"""

from contextlib import suppress
from typing import Any, Literal, NamedTuple

from sqlalchemy import Connection, Select, and_, select, tuple_

from jackrow.players import profiles
from jackrow.store import rows
from jackrow.store.schema import games, player_games, players, tables, upsert
from jackrow.tables.changes import Change
from jackrow.tables.events import GameEnded
from jackrow.tables.names import Person
from jackrow.tables.state import GameHeader, TableState
from jackrow.tables.table import Table
from jackrow.tables.table_game import Result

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


class Entry(NamedTuple):
    """A game's place in one player's list."""

    seat: int | None
    """The player's seat. None for someone who only hosts, or waits."""
    is_past: bool
    """Whether the game is over, or they have left it."""


class Listed(NamedTuple):
    at: float
    code: str
    game: int
    seat: int | None
    shelf: str
    to_move: str | None
    state: TableState
    header: GameHeader | None
    result: Result | None


class Page(NamedTuple):
    games: list[Listed]
    people: dict[str, Person]
    next: Place | None


def entries(table: Table) -> dict[tuple[str, int], Entry]:
    """The list entries that a table calls for, by player and game number.

    Between games, the number is that of the game to come.
    """
    state, current = table.state, table.current
    number, is_over = state.game_number, table.phase == "over"
    coming = number + (table.phase != "playing")
    found = {(each.player, coming): Entry(None, False) for each in state.waiting}
    if state.host:
        found[state.host, number + (current is None)] = Entry(None, is_over)
    if current:
        found |= _of_lineup(current.header, number, is_over, state.host)
    is_asked_for = table.is_slow and any(seat.ready for seat in state.seats)
    for place, seat in enumerate(state.seats):
        for player in filter(None, (seat.holder, seat.former, seat.invited)):
            if is_asked_for or not (is_over and (player, number) in found):
                found[player, coming] = Entry(place, False)
    return found


def _of_lineup(
    header: GameHeader, number: int, is_over: bool, host: str | None
) -> dict[tuple[str, int], Entry]:
    return {
        (each.player, number): Entry(each.seat, is_over or (each.left and each.player != host))
        for each in header.lineup
        if each.player and not each.absent
    }


def follow(connection: Connection, change: Change) -> None:
    """Bring the lists in step with a table. A game that was called off leaves them."""
    table, mine = change.after, player_games.c
    wanted, ended = entries(table), [event for event in change.events if isinstance(event, GameEnded)]
    for event in ended if table.state.closed else ():
        wanted |= _of_lineup(event.played.header, event.number, True, None)
    is_recent = (mine.shelf == "running") | (mine.game >= table.state.game_number)
    stored = {
        (row.player, row.game): Entry(row.seat, row.shelf != "running")
        for row in connection.execute(select(player_games).where(mine.code == table.code, is_recent))
    }
    for (player, game), entry in stored.items():
        if (player, game) not in wanted and not entry.is_past:
            connection.execute(player_games.delete().filter_by(player=player, code=table.code, game=game))
    changed = {key: entry for key, entry in wanted.items() if entry != stored.get(key)}
    existing = profiles.existing(connection, {player for player, _ in changed})
    if guests := [player for player in existing if table.person(player).is_guest]:
        profiles.make_regular(connection, guests, at=table.code)
    for (player, game), entry in sorted(changed.items()):
        if player in existing:
            is_news = ended and entry.seat is not None
            shelf = "running" if not entry.is_past else "news" if is_news else "past"
            place = {"seat": entry.seat, "shelf": shelf, "at": change.wall_time}
            row = upsert(connection, player_games).values(player=player, code=table.code, game=game, **place)
            connection.execute(
                row.on_conflict_do_update(index_elements=["player", "code", "game"], set_=place)
            )


def page(connection: Connection, player: str, show: Show, before: Place | None, limit: int) -> Page:
    """Reads a page of a player's games, newest first.

    Each shelf is read along its index, so the length of the list doesn't matter.
    """
    mine, found = player_games.c, []
    order = (mine.at, mine.code, mine.game)
    for shelf in _SHELVES[show]:
        shelved = select(*order, mine.seat, mine.shelf).where(mine.player == player, mine.shelf == shelf)
        if before:
            shelved = shelved.where(tuple_(*order) < before)
        shelved = shelved.order_by(*(column.desc() for column in order))
        found += _with_their_games(connection, shelved.limit(limit + 1), player, show)
    found.sort(key=lambda each: tuple(each[:3]), reverse=True)
    listed, mentioned = [], set[str]()
    for at, code, number, seat, shelf, to_move, state, header, result in found[:limit]:
        with suppress(ValueError):  # One damaged game is no reason to leave out the others.
            game = Listed(
                *(at, code, number, seat, shelf, to_move),
                TableState.from_json(state),
                header and GameHeader.model_validate_json(header),
                result and Result.model_validate_json(result),
            )
            listed.append(game)
            mentioned |= (game.header or game.state).mentioned
    last = found[limit - 1] if len(found) > limit else None
    return Page(listed, rows.people(connection, mentioned), last and (last.at, last.code, last.game))


def _with_their_games(connection: Connection, page: _Page, player: str, show: Show) -> list[Any]:
    if show in ("your_turn", "waiting"):
        to_move = select(tables.c.to_move).where(tables.c.code == player_games.c.code).scalar_subquery()
        page = page.where(to_move == player if show == "your_turn" else to_move.is_distinct_from(player))
    chosen = page.subquery()
    whole = (
        select(chosen, tables.c.to_move, tables.c.state, games.c.deal, games.c.result)
        .join_from(chosen, tables, tables.c.code == chosen.c.code)
        .outerjoin(games, and_(games.c.code == chosen.c.code, games.c.number == chosen.c.game))
    )
    return list(connection.execute(whole))


def mark_seen(connection: Connection, player: str, code: str | None, game: int | None) -> None:
    which = {name: value for name, value in (("code", code), ("game", game)) if value is not None}
    connection.execute(
        player_games.update().filter_by(player=player, shelf="news", **which), {"shelf": "past"}
    )


def tables_of(connection: Connection, player: str, running_only: bool) -> list[str]:
    which = {"shelf": "running"} if running_only else {}
    codes = select(player_games.c.code).filter_by(player=player, **which).distinct()
    return list(connection.execute(codes).scalars())


def has_game_at(connection: Connection, player: str, code: str) -> bool:
    return (
        connection.execute(select(player_games).filter_by(player=player, code=code).limit(1)).first()
        is not None
    )


def is_in_anothers_list(connection: Connection, code: str, player: str) -> bool:
    others = select(player_games).where(player_games.c.code == code, player_games.c.player != player)
    return connection.execute(others.limit(1)).first() is not None


def has_anothers_games(connection: Connection, code: str, player: str) -> bool:
    """Whether another player has been dealt in here. Guests don't count: they go with their table."""
    mine = player_games.c
    dealt = player_games.join(players).join(
        games, and_(games.c.code == mine.code, games.c.number == mine.game)
    )
    is_anothers = (mine.code == code, mine.player != player, mine.seat.is_not(None), players.c.home.is_(None))
    return (
        connection.execute(select(mine.game).select_from(dealt).where(*is_anothers).limit(1)).first()
        is not None
    )
