import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from jackrow.players import invitation
from jackrow.records import parse_record
from jackrow.store.engines import read_address
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.schema import VERSION_TABLE, metadata
from jackrow.store.upgrade import MIGRATIONS, migrate, upgrade
from tests.support.client import RemotePlayer, call, ok
from tests.support.samples import restore_sample
from tests.support.server import Server
from tests.support.sql import connected, everything_stored, sql


def test_the_migrations_make_todays_schema(database):
    upgrade(read_address(database))
    with connected(database) as connection:
        context = MigrationContext.configure(connection, opts={"version_table": VERSION_TABLE})
        assert compare_metadata(context, metadata) == []


def test_a_later_version_is_refused_and_left_alone(database):
    upgrade(read_address(database))
    sql(database, f"UPDATE {VERSION_TABLE} SET version_num = '9999'")
    with pytest.raises(DatabaseRefusedError, match="later version"):
        upgrade(read_address(database))
    assert sql(database, f"SELECT * FROM {VERSION_TABLE}") == [("9999",)]


def test_another_programs_database_is_refused_and_left_alone(database):
    sql(database, "CREATE TABLE recipes (name TEXT)")
    with pytest.raises(DatabaseRefusedError, match="something other than jackrow"):
        upgrade(read_address(database))
    assert sql(database, "SELECT * FROM recipes") == []


@pytest.mark.parametrize("content", [b"x", b"A shopping list\n" * 100, b"SQLite format 3\0" + b"\xff" * 5000])
def test_a_file_that_is_no_database_is_refused_and_left_alone(tmp_path, content):
    file = tmp_path / "games.db"
    file.write_bytes(content)
    with pytest.raises(DatabaseRefusedError, match=r"games\.db"):
        upgrade(read_address(f"sqlite:///{file}"))
    assert (file.read_bytes(), list(tmp_path.iterdir())) == (content, [file])


def with_a_next_migration(folder, statements):
    shutil.copytree(MIGRATIONS, folder)
    latest = max(file.name[:4] for file in MIGRATIONS.glob("versions/0*.py"))
    body = "".join(f"    op.execute({statement!r})\n" for statement in statements)
    head = f"from alembic import op\nrevision, down_revision = '9000', {latest!r}\ndef upgrade():\n"
    (folder / "versions" / "9000_next.py").write_text(head + body)
    return folder, latest


def test_sqlite_is_copied_aside_before_a_migration(tmp_path):
    url = f"sqlite:///{tmp_path / 'games.db'}"
    upgrade(read_address(url))
    migrations, latest = with_a_next_migration(tmp_path / "next", ["UPDATE status SET table_count = 7"])
    upgrade(read_address(url), migrations)
    assert sql(url, "SELECT table_count FROM status") == [(7,)]
    assert sql(f"{url}.schema-{latest}", "SELECT table_count FROM status") == [(0,)]


def test_a_migration_that_fails_changes_nothing(database, tmp_path):
    upgrade(read_address(database))
    migrations, latest = with_a_next_migration(tmp_path / "next", ["DROP TABLE moves", "NONSENSE"])
    with pytest.raises(DatabaseRefusedError, match="NONSENSE"):
        upgrade(read_address(database), migrations)
    assert sql(database, "SELECT * FROM moves") == []
    assert sql(database, f"SELECT * FROM {VERSION_TABLE}") == [(latest,)]


def test_a_database_of_schema_1_opens_whole(database, tmp_path):
    """The sample's seats have the tokens "seat-0" and so on."""
    restore_sample("0001", database, tmp_path)
    with Server(database) as server:
        view = ok(call(server, "GET", "/api/tables/PLAYED", "seat-0"))
        assert [seat["name"] for seat in view["seats"]] == ["Blå 🙂", "<b>", "", ""]
        assert (view["game"], view["ply"], view["turn"], view["settings"]["breakable"]) == (2, 9, 0, True)
        assert (view["hand"], view["wins"]) == (["3S", "5D", "8D", "6H", "QC", "4C"], [1, 0])
        assert (
            parse_record(call(server, "GET", "/api/tables/PLAYED/record?game=1").content).result
            == "blue wins"
        )
        move = {"ply": view["ply"], "move": view["legal_moves"][0]}
        assert ok(call(server, "POST", "/api/tables/PLAYED/moves", "seat-0", move))["ply"] == view["ply"] + 1
        assert ok(call(server, "GET", "/api/tables/LOBBY", "host"))["is_host"]
        assert ok(call(server, "GET", "/api/tables/OPENED", "seat-1"))["ply"] == 7

        player = RemotePlayer(server, "Blå")
        ok(player.call("POST", "/adoptions", {"code": "PLAYED", "tokens": ["seat-0"]}))
        listed = [(each["game"], each["outcome"], each["marks"]) for each in player.games()]
        assert listed == [(2, None, []), (1, "won", [])]
        others = player.games()[1]["others"]
        assert [(each["name"], each["bot"]) for each in others] == [
            ("<b>", None),
            ("", "medium"),
            ("", "easy"),
        ]


def test_an_invitation_and_those_who_accepted_it_come_through_the_migration(database):
    migrate(read_address(database), "0004")
    sql(database, "UPDATE status SET invitation = 'current'")
    for name in ("current", "replaced"):
        sql(database, "INSERT INTO players VALUES (:name, '', 0, :name)", name=name)
    upgrade(read_address(database))
    with connected(database) as connection:
        assert invitation.current(connection) == "current"
        assert [invitation.is_invited(connection, name) for name in ("current", "replaced")] == [True, False]


def test_a_database_of_schema_4_opens_whole(database, tmp_path):
    """Its players have the keys "player.blue" and "player.green", and Blue the recovery link "recovery"."""
    with Server(restore_sample("0004", database, tmp_path)) as server:
        key = ok(call(server, "POST", "/api/devices", body={"link": "recovery"}))["key"]

        def mine(path, token=key):
            return ok(call(server, "GET", f"/api/players/me{path}", token))

        games = [
            (each["code"], each["your_turn"], each["outcome"], each["marks"])
            for each in mine("/games")["games"]
        ]
        assert games == [
            ("SLOW", True, None, []),
            ("SHORT", False, "won", ["hints"]),
            ("MISSED", False, "lost", ["from_record"]),
        ]
        assert [(each["name"], each["won"], each["lost"]) for each in mine("/totals")["totals"]] == [
            ("<b>", 1, 1)
        ]
        assert mine("/puzzles")["solved"] == ["win-b5f754"]
        assert [each["question"]["played"] for each in mine("/questions?today=2026-03-02")["questions"]] == [
            "2S@b1"
        ]
        assert mine("/push", "player.green")["endpoint"].startswith("https://127.0.0.1:")
        view = ok(call(server, "GET", "/api/tables/SLOW", "player.blue"))
        assert (view["hand"], view["settings"]["pace"]) == (
            ["4D", "7D", "5S", "7H", "TS", "3H", "4D"],
            "slow",
        )
        assert (view["waiting"][0]["name"], view["proposal"]["agreed"]) == ("Red", [1])
        move = {"ply": 2, "move": view["legal_moves"][0]}
        assert ok(call(server, "POST", "/api/tables/SLOW/moves", key, move))["ply"] == 3


def test_every_token_of_schema_4_becomes_a_key(database, tmp_path):
    """Each token in the sample is named after its holder."""
    with Server(restore_sample("0004-tokens", database, tmp_path)) as server:

        def at(code, token, method="GET", path="", body=None):
            return ok(call(server, method, f"/api/tables/{code}{path}", token, body))

        def totals():
            listed = ok(call(server, "GET", "/api/players/me/totals", "player.blue"))["totals"]
            return sorted((each["name"], each["won"]) for each in listed)

        view = at("NIGHT", "host")
        seats = [(each["name"], each["lent_to"], each["stand_in"]) for each in view["seats"]]
        assert seats == [("Host", None, None), ("Lender", "Borrower", None), ("Leaver", None, "left")]
        assert (view["is_host"], at("NIGHT", "waiter")["waiting"][0]["name"]) == (True, "Waiter")
        assert [each["name"] for each in view["notices"] if each["kind"] == "left"] == ["Leaver"]
        assert [at("NIGHT", token)["seat"] for token in ("hosts-seat", "borrower")] == [0, 1]
        for seat, token in ((1, "lender"), (2, "leaver")):
            assert at("NIGHT", token, "POST", f"/seats/{seat}/reclaim")["seat"] == seat
        assert at("NIGHT", None, "POST", "/claims", {"key": "offer"})["seat"] == 0
        assert [at("ADOPTED", token)["seat"] for token in ("adopted", "player.red")] == [1, 1]
        assert at("GUEST", "blues-host")["is_host"]
        for token in ("adopted", "blues-host"):
            assert call(server, "GET", "/api/players/me", token).status_code == 401
        assert ok(call(server, "GET", "/api/players/me/games", "guest"))["games"][0]["outcome"] == "lost"

        assert totals() == [("Deleted", 1), ("Guest", 1), ("Rød", 1)]
        assert call(server, "DELETE", "/api/players/me", "player.red").is_success
        assert totals() == [("", 1), ("Deleted", 1), ("Guest", 1)]
        assert "Rød" not in everything_stored(database)


def test_a_seat_that_the_host_token_took_beside_the_hosts_own_stays_a_guests(tmp_path):
    """Schema 4 marked whichever of the two was taken first."""
    with closing(sqlite3.connect(file := tmp_path / "games.db")) as old:
        old.executescript((Path(__file__).parent / "schema-0004-tokens.sql").read_text("utf-8"))
        state = json.loads(old.execute("SELECT state FROM tables WHERE code = 'GUEST'").fetchone()[0])
        state["seats"][0]["has_host_token"], state["seats"][1]["has_host_token"] = False, True
        old.execute("UPDATE tables SET state = ? WHERE code = 'GUEST'", [json.dumps(state)])
        old.commit()
    with Server(f"sqlite:///{file}") as server:
        views = [ok(call(server, "GET", "/api/tables/GUEST", token)) for token in ("player.blue", "guest")]
    assert [(view["seat"], view["is_host"]) for view in views] == [(0, True), (1, False)]
