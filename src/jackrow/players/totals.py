"""How each game ended for each who played it, and their totals against each opponent."""

from typing import Literal, NamedTuple

from sqlalchemy import Connection, func, select

from jackrow.players import profiles
from jackrow.store.schema import players, totals, upsert
from jackrow.tables.names import Person, distinct_name, look_of
from jackrow.tables.state import GameHeader, Participant
from jackrow.tables.table_game import Result

Outcome = Literal["won", "drawn", "lost", "left", "abandoned"]
_COUNTS = ("won", "drawn", "lost", "won_with_help")


class Total(NamedTuple):
    bot: str | None
    player: str | None
    """The opponent's id. None for bots, guests, and those who have been forgotten."""
    name: str
    won: int
    drawn: int
    lost: int
    won_with_help: int


def outcome_for(part: Participant, header: GameHeader, result: Result | None) -> Outcome | None:
    if part.seat in header.resigned_seats:
        return "lost" if result else None
    if part.left:
        return "left"
    if result is None:
        return None
    if result.winner is None:
        return "drawn" if result.ending == "draw" else "abandoned"
    return "won" if result.winner == part.seat % header.sides else "lost"


def count(connection: Connection, header: GameHeader, result: Result, times: int = 1) -> None:
    """Add a finished game to the totals of all who played it. A team-mate gets a row with no games."""
    if result.ending == "abandoned":
        return
    rows = []
    # In order, so that two games that end together can't each hold a row that the other needs.
    for player in sorted(profiles.existing(connection, header.mentioned)):
        part = header.part_of(player)
        if part is None or (outcome := outcome_for(part, header, result)) not in _COUNTS:
            continue
        counts = {name: times * (name == outcome) for name in _COUNTS}
        counts["won_with_help"] = counts["won"] * _had_help(part.seat, header, result)
        side = part.seat % header.sides
        mates = (
            each
            for each in header.lineup
            if each.player and each.seat != part.seat and each.seat % header.sides == side
        )
        rivals = (each for each in header.lineup[: header.players] if each.seat % header.sides != side)
        met = {_key(each): dict.fromkeys(_COUNTS, 0) for each in mates} | {
            _key(each): counts for each in rivals
        }
        rows += [{"player": player, "opponent": key, **met[key]} for key in sorted(met) if key != _key(part)]
    if rows:
        added = upsert(connection, totals)
        sums = {name: totals.c[name] + added.excluded[name] for name in _COUNTS}
        connection.execute(
            added.on_conflict_do_update(index_elements=["player", "opponent"], set_=sums), rows
        )


def of(connection: Connection, player: str) -> list[Total]:
    """A player's totals against each opponent, the most played first.

    Guests of one name are summed, since a program makes a new one at each table.
    """
    rows = (
        select(totals, players.c.id, players.c.name, players.c.home)
        .outerjoin(players, players.c.id == func.substr(totals.c.opponent, len("player:") + 1))
        .where(totals.c.player == player)
        .order_by(players.c.home.is_not(None), players.c.named_at, totals.c.opponent)
    )
    found: dict[object, Total] = {}
    for row in connection.execute(rows):
        kind, _, which = row.opponent.partition(":")
        bot, friend, name = (
            which if kind == "bot" else None,
            None if row.home is not None else row.id,
            row.name or "",
        )
        counts = [getattr(row, each) for each in _COUNTS]
        if friend or any(counts):
            key = (bot, friend, look_of(name))
            total = found.get(key) or Total(
                bot, friend, distinct_name(name, (each.name for each in found.values())), 0, 0, 0, 0
            )
            found[key] = total._replace(
                **{each: getattr(total, each) + more for each, more in zip(_COUNTS, counts, strict=True)}
            )
    return sorted(found.values(), key=lambda total: -(total.won + total.drawn + total.lost))


def friend_of(connection: Connection, player: str, other: str) -> Person | None:
    """The other player, if the two have finished a game together."""
    met = select(totals).filter_by(player=player, opponent=f"player:{other}").exists()
    friend = select(players.c.name, players.c.named_at).where(
        players.c.id == other, players.c.home.is_(None), met
    )
    row = connection.execute(friend).first()
    return row and Person(other, row.name, named_at=row.named_at)


def _had_help(seat: int, header: GameHeader, result: Result) -> bool:
    """Whether this seat's side had hints, take-backs or a stand-in, or the cards were chosen."""
    helped = (*header.hinted_seats, *header.took_back_seats, *result.stood_in_seats)
    return bool(header.opening) or any(other % header.sides == seat % header.sides for other in helped)


def _key(participant: Participant) -> str:
    return f"bot:{participant.bot}" if participant.bot else f"player:{participant.player or ''}"
