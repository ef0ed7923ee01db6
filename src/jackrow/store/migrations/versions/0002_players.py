"""Players, their devices and their games; and for each stored game, who played it and how it ended."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

from jackrow import Board, Game, HouseRules
from jackrow.records import parse_record

revision = "0002"
down_revision = "0001"

Json = dict[str, Any]
_UNREADABLE = (ValueError, LookupError, TypeError, AttributeError)
"""A damaged row is left as it is, and reported when its table is opened."""


def upgrade() -> None:
    op.add_column("tables", sa.Column("to_move", sa.Text))
    op.add_column("games", sa.Column("result", sa.Text))
    op.add_column("status", sa.Column("sign_outs", sa.Integer, nullable=False, server_default="0"))
    op.create_table(
        "players",
        sa.Column("id", sa.Text, primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
    )
    op.create_table(
        "devices",
        sa.Column("key_hash", sa.Text, primary_key=True),
        sa.Column("id", sa.Text, nullable=False),
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("label", sa.Text, nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("used_at", sa.Double, nullable=False),
        sa.Column("expires_at", sa.Double),
    )
    op.create_index("devices_player", "devices", ["player"])
    op.create_table(
        "player_games",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("code", sa.Text, sa.ForeignKey("tables.code", ondelete="CASCADE"), primary_key=True),
        sa.Column("game", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("shelf", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_index("player_games_listed", "player_games", ["player", "shelf", "at", "code", "game"])
    op.create_index("player_games_code", "player_games", ["code"])
    op.create_table(
        "totals",
        sa.Column("player", sa.Text, sa.ForeignKey("players.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("opponent", sa.Text, primary_key=True),
        *(sa.Column(name, sa.Integer, nullable=False) for name in ("won", "drawn", "lost", "won_with_help")),
    )
    connection, after = op.get_bind(), ""
    batch = sa.text("SELECT code, state, changed_at FROM tables WHERE code > :after ORDER BY code LIMIT 500")
    while tables := connection.execute(batch, {"after": after}).all():
        for code, state, changed_at in tables:
            _fill_in(connection, code, state, changed_at)
        after = tables[-1].code


def _fill_in(connection: sa.Connection, code: str, stored: str, changed_at: float) -> None:
    def run(statement: str, **values: object) -> sa.CursorResult[*tuple[Any, ...]]:
        return connection.execute(sa.text(statement), {"code": code, **values})

    state: Json = {"seats": [], "game_number": 0, "in_lobby": True}
    with suppress(*_UNREADABLE):
        read = json.loads(stored)
        # Beside a host token that still stands, any other host is one who took over.
        deputies = [seat for seat in read["seats"] if seat["is_host"] and not seat["has_host_token"]]
        state |= read
        if deputies and read["host_token_hash"]:
            for seat in deputies:
                seat["is_deputy"] = True
            run("UPDATE tables SET state = :state WHERE code = :code", state=json.dumps(read))
    for number, text in run("SELECT number, deal FROM games WHERE code = :code").all():
        log = run(
            "SELECT move, mover FROM moves WHERE code = :code AND game = :game ORDER BY ply", game=number
        )
        with suppress(*_UNREADABLE):
            is_last = number == state["game_number"]
            deal = json.loads(text)
            noon = datetime.fromisoformat(deal["date"]).replace(hour=12, tzinfo=UTC).timestamp()
            ended_at = changed_at if is_last else min(noon + number, changed_at - 1 / number)
            result = _convert(deal, log.all(), state["seats"], is_last and not state["in_lobby"], ended_at)
            run(
                "UPDATE games SET deal = :deal, result = :result WHERE code = :code AND number = :game",
                game=number,
                deal=json.dumps(deal),
                result=result and json.dumps(result),
            )


def _convert(
    deal: Json, log: Sequence[Any], seats: list[Json], is_current: bool, ended_at: float
) -> Json | None:
    """Give the deal its lineup, and return the game's result."""
    names = deal.pop("names")
    game = _dealt(deal, len(names))
    movers: list[set[str]] = [set() for _ in names]
    for move, mover in log:
        movers[game.turn].add(mover)
        game.play(move)
    deal["lineup"] = [
        _participant(number, names, movers[number], seats, is_current) for number in range(len(names))
    ]
    standing = set(range(deal["sides"])) - set(deal["conceded_sides"])
    if deal["stopped"]:
        winner = standing.pop() if len(standing) == 1 else None
        ending = "abandoned" if winner is None else "resignation"
    elif game.is_over:
        winner = game.winner if game.winner in standing else None
        ending = "draw" if winner is None else "sequences"
    else:
        return None
    helped = [
        each["seat"] for each in deal["lineup"] if not each["bot"] and movers[each["seat"]] - {"player"}
    ]
    return {
        "ending": ending,
        "winner": winner,
        "plies": game.ply,
        "stood_in_seats": helped,
        "ended_at": ended_at,
    }


def _dealt(deal: Json, players: int) -> Game:
    if deal["opening"]:
        return parse_record(deal["opening"]).game()
    rules = {
        name: deal["rules"][name] for name in ("sequences_to_win", "nine_is_two", "breakable", "play_on")
    }
    if deal["rules"]["board"]:
        rules["board"] = Board.parse(deal["rules"]["board"])
    return Game(players, deal["sides"], int(deal["seed"], 16), first=deal["first"], rules=HouseRules(**rules))


def _participant(
    number: int, names: list[str], movers: set[str], seats: list[Json], is_current: bool
) -> Json:
    """Schema 1 kept only names, with `LEVEL bot` for a bot. Seats can be swapped between games."""
    name, person = names[number], None
    if is_current:
        bot, person = seats[number]["bot"], seats[number]
    else:
        called_bot = re.fullmatch(r"([\w-]+) bot", name)
        namesakes = [place for place, seat in enumerate(seats) if seat["token_hash"] and seat["name"] == name]
        is_person = bool(movers - {"bot"}) or number in namesakes
        bot = called_bot[1] if called_bot and not is_person else None
        if not bot and number in namesakes:
            person = seats[number]
        elif not bot and len(namesakes) == 1 == names.count(name):
            person = seats[namesakes[0]]
    return {
        "seat": number,
        "name": "" if bot else name,
        "bot": bot,
        "token_hash": person and person["token_hash"],
        "left": bool(person and person["stand_in"] == "left"),
    }
