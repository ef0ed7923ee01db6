"""Finding what is damaged. A check is a rescue whose result is thrown away, so the two can't disagree."""

import sqlite3
import time
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from sqlalchemy import Connection, exists, func, select

from jackrow.store import rows
from jackrow.store.backups.salvage import salvage
from jackrow.store.engines import make_engine
from jackrow.store.errors import DamagedError
from jackrow.store.files import url_of
from jackrow.store.schema import games, player_games, questions, scores, status, tables
from jackrow.store.upgrade import migrate
from jackrow.tables import dealing
from jackrow.tables.state import TableState
from jackrow.tables.table import Table
from jackrow.tables.table_game import Result


@dataclass
class Findings:
    sound: int = 0
    """How many tables can go on."""
    damage: list[str] = field(default_factory=list)
    """A sentence for each piece of damage, with nothing secret in it."""


def rescue_into(file: Path, target: Path) -> Findings:
    """Fill a new SQLite file, of today's schema, with all that is sound in this one."""
    salvaged, findings = salvage(file, target), Findings()
    if salvaged.complaint:
        findings.damage.append(f"SQLite finds the file damaged: {salvaged.complaint}.")
    findings.damage += (f"Some rows of {name!r} can't be read." for name in salvaged.incomplete)
    findings.damage += (
        f"Some rows of {name!r} belong to rows that are gone." for name in _drop_orphans(target)
    )
    migrate(url := url_of(target))
    played: dict[str, set[int]] = {}
    for code, number in salvaged.games:
        played.setdefault(code, set()).add(number)
    engine, latest = make_engine(url, connections=1), 0.0
    try:
        with engine.begin() as connection:
            for code in sorted(
                salvaged.codes.union(connection.execute(select(tables.c.code)).scalars()), key=str
            ):
                if table := _keep_if_sound(connection, code, played.get(code, set()), findings):
                    findings.sound += 1
                    latest = max(latest, table.state.clock.moved_at)
            _drop_unreadable_mistakes(connection, findings)
            _tidy(connection, latest if "status" in salvaged.incomplete else None)
        if findings.damage:
            with engine.connect() as connection:  # Or what was left out would linger in free pages.
                connection.exec_driver_sql("VACUUM")
    finally:
        engine.dispose()
    return findings


def _drop_orphans(file: Path) -> list[str]:
    """Delete the rows whose parents are gone, and return the SQL tables that had any."""
    with closing(sqlite3.connect(file)) as connection, connection:
        found = {orphan[0] for orphan in connection.execute("PRAGMA foreign_key_check")}
        if "devices" in found:  # A key is worth more than the name that went with it.
            connection.execute(
                "INSERT OR IGNORE INTO players (id, name, created_at) "
                "SELECT player, '', created_at FROM devices"
            )
        while broken := {(each[0], each[3]) for each in connection.execute("PRAGMA foreign_key_check")}:
            for name, key in broken:
                parts = [
                    each
                    for each in connection.execute(f'PRAGMA foreign_key_list("{name}")')
                    if each[0] == key
                ]
                own, theirs = (", ".join(f'"{part[place]}"' for part in parts) for place in (3, 4))
                connection.execute(
                    f'DELETE FROM "{name}" WHERE ({own}) NOT IN (SELECT {theirs} FROM "{parts[0][2]}")'
                )
    return sorted(found)


def _keep_if_sound(connection: Connection, code: str, played: set[int], findings: Findings) -> Table | None:
    try:
        if (table := rows.load(connection, code)) is None:
            raise DamagedError("its seats and settings can't be read")
    except DamagedError as error:
        if (table := _without_its_latest_game(connection, code)) is None:
            findings.damage.append(f"Table {code} is lost: {error}.")
            connection.execute(tables.delete().filter_by(code=code))
            return None
        findings.damage.append(f"Table {code} is back in its lobby, with its earlier games: {error}.")
        played = played - {table.state.game_number}
    for number in sorted(played - {table.state.game_number if table.current else None}, key=str):
        try:
            rows.load_table_game(connection, code, number)
        except DamagedError as error:
            findings.damage.append(f"Table {code} can go on, but its earlier {error}.")
            connection.execute(games.delete().filter_by(code=code, number=number))
    for number, result in connection.execute(
        select(games.c.number, games.c.result).filter_by(code=code)
    ).all():
        try:
            if result is not None:
                Result.model_validate_json(result)
        except ValueError:
            findings.damage.append(f"Table {code} can go on, but the result of its game {number} is lost.")
            connection.execute(games.update().filter_by(code=code, number=number), {"result": None})
    return table


def _without_its_latest_game(connection: Connection, code: str) -> Table | None:
    """Put a table back in its lobby. None if it has no earlier game to be kept for, or no seats."""
    row = connection.execute(select(tables).filter_by(code=code)).first()
    try:
        table = Table(code, row.version + 1, TableState.from_json(row.state)) if row else None
    except (ValueError, TypeError):
        return None
    if table is None:
        return None
    connection.execute(games.delete().filter_by(code=code, number=table.state.game_number))
    if not connection.execute(select(games).filter_by(code=code)).first():
        return None
    dealing.clear_table(table)
    table.state.stored_plies = None
    stored = {
        "version": table.version,
        "state": table.state.to_json(),
        "due_at": None,
        "to_move": None,
    }
    connection.execute(tables.update().filter_by(code=code), stored)
    connection.execute(player_games.delete().filter_by(code=code, shelf="running"))
    for player in rows.people(connection, table.members):
        listed = {"player": player, "code": code, "game": table.state.game_number + 1, "shelf": "running"}
        connection.execute(
            player_games.insert(), {**listed, "seat": table.seat_of(player), "at": time.time()}
        )
    return table


def _drop_unreadable_mistakes(connection: Connection, findings: Findings) -> None:
    """Drop unreadable questions and their scores. The game is then scored again, which brings them back."""
    for text in (questions.c.question, scores.c.summary):
        kept, is_cut = text.table.c, func.json_valid(text) == 0
        cut = select(kept.player, kept.code, kept.game).where(text.is_not(None), is_cut).distinct()
        for player, code, game in connection.execute(cut).all():
            findings.damage.append(
                f"Table {code} can go on, but a player's {text.name} from its game {game} can't be read."
            )
            connection.execute(scores.delete().filter_by(player=player, code=code, game=game))
    connection.execute(questions.delete().where(func.json_valid(questions.c.question) == 0))


def _tidy(connection: Connection, table_time: float | None) -> None:
    """Drop list entries without a game, and recount the tables. `table_time` replaces a lost stored one."""
    has_game = exists().where(games.c.code == player_games.c.code, games.c.number == player_games.c.game)
    connection.execute(player_games.delete().where(player_games.c.shelf != "running", ~has_game))
    count = select(func.count()).select_from(tables).scalar_subquery()
    connection.execute(status.update().values(table_count=count))
    if table_time:
        times = {"table_time": table_time, "wall_time": time.time(), "resumed_at": 0, "grace_until": 0}
        connection.execute(status.update(), times)
