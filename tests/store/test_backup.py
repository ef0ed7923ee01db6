"""backup, restore, check and rescue, on sound files and damaged ones."""

import errno
import os
import re
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from datetime import datetime, timedelta

import pytest
from sqlalchemy import URL, select

from jackrow.store import rows
from jackrow.store.backups import operations
from jackrow.store.backups.operations import back_up, back_up_into, check
from jackrow.store.backups.pruning import prune, spread_over_time
from jackrow.store.engines import read_address
from jackrow.store.schema import VERSION_TABLE, metadata
from jackrow.store.upgrade import migrate
from jackrow.tables.table_game import Result
from tests.support.damage import CODES, store_bot_tables, zero_a_page
from tests.support.sql import connected, sql
from tests.terminal.commands import jackrow


def address(file):
    return f"sqlite:///{file}"


@pytest.fixture(scope="module")
def sample(tmp_path_factory):
    """With a row in every SQL table."""
    file = tmp_path_factory.mktemp("sample") / "games.db"
    store_bot_tables(address(file))
    ((player, device),) = sql(address(file), "SELECT player, key_hash FROM devices")
    known = {"code": CODES[0], "game": 1, "number": 1, "player": player, "device": device}
    with connected(address(file)) as connection:
        for table in metadata.sorted_tables:
            assert table.autoincrement_column is None, "a restore would have to set its sequence"
            if not connection.execute(select(table)).first():
                row = {each.name: known.get(each.name) or each.type.python_type(1) for each in table.columns}
                connection.execute(table.insert(), row)
        connection.commit()
    return file


@pytest.fixture
def games(sample, tmp_path):
    return shutil.copy(sample, tmp_path / "games.db")


def contents(url):
    with connected(url) as connection:
        return {name: set(connection.execute(select(table))) for name, table in metadata.tables.items()}


def files_in(folder):
    return sorted(file.name for file in folder.iterdir())


def test_every_row_comes_through(games, database, tmp_path, tmp_path_factory, monkeypatch):
    # Other tests' sign-outs on PostgreSQL are noted in the data folder, and a rescue would bring them along.
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
    stored = contents(address(games))
    assert all(stored.values())
    assert jackrow("restore", games, "--db", database).exit_code == 0
    assert "is sound. Tables: 40." in jackrow("check", "--db", database).stdout
    for command in ("backup", "rescue"):
        assert jackrow(command, copy := tmp_path / f"{command}.db", "--db", database).exit_code == 0
        assert contents(address(copy)) == stored
        assert os.name == "nt" or copy.stat().st_mode & 0o077 == 0
    assert files_in(tmp_path) == ["backup.db", "games.db", "rescue.db"]


def test_an_older_database_is_backed_up_as_it_is(database, tmp_path):
    migrate(read_address(database), "0001")
    assert jackrow("backup", tmp_path / "old.db", "--db", database).exit_code == 0
    for url in (database, address(tmp_path / "old.db")):
        assert sql(url, f"SELECT * FROM {VERSION_TABLE}") == [("0001",)]


def cut_short(file):
    os.truncate(file, file.stat().st_size - 4096)


@pytest.mark.slow
@pytest.mark.parametrize(
    "harm",
    [
        lambda file: zero_a_page(file, "games"),
        lambda file: zero_a_page(file, "tables"),
        lambda file: zero_a_page(file, "moves"),
        cut_short,
        lambda file: sql(address(file), "UPDATE moves SET move = 'AS@a1' WHERE code = 'TBB'"),
    ],
    ids=["games", "tables", "moves", "cut short", "a wrong move"],
)
def test_damage_is_named_and_the_rest_is_rescued(games, tmp_path, harm):
    before = contents(address(games))
    harm(games)
    harmed = games.read_bytes()
    checked = jackrow("check", games)
    lost = set(re.findall(r"Table (\w+) is lost", checked.stderr))
    assert (checked.exit_code, "jackrow rescue" in checked.stderr) == (1, True)
    assert 0 < len(lost) < len(CODES)

    refused = jackrow("restore", games, "--db", address(tmp_path / "new.db"))
    assert (refused.exit_code, f"{games} is damaged" in refused.stderr) == (1, True)
    assert files_in(tmp_path) == ["games.db"]
    partly = jackrow("backup", tmp_path / "backup.db", "--db", address(games))
    assert (partly.exit_code, set(re.findall(r"Table (\w+) is lost", partly.stderr))) == (1, lost)

    rescued = tmp_path / "rescued.db"
    assert jackrow("rescue", rescued, "--db", address(games)).exit_code == 0
    assert jackrow("check", rescued).exit_code == 0
    after = contents(address(rescued))
    for name in ("tables", "games", "moves"):
        assert after[name] == {row for row in before[name] if row.code not in lost}
        assert contents(address(tmp_path / "backup.db"))[name] == after[name]
    assert [row.table_count for row in after["status"]] == [len(CODES) - len(lost)]
    assert games.read_bytes() == harmed


@pytest.mark.slow
@pytest.mark.parametrize("name", ["status", "players", "tables_due", VERSION_TABLE])
def test_damage_beside_the_games_costs_no_table_and_no_key(games, tmp_path, name):
    before = contents(address(games))
    zero_a_page(games, name)
    assert jackrow("check", games).exit_code == 1
    rescued = tmp_path / "rescued.db"
    assert jackrow("rescue", rescued, "--db", address(games)).exit_code == 0
    after = contents(address(rescued))
    assert [after[each] for each in ("moves", "devices")] == [before["moves"], before["devices"]]


def test_a_damaged_earlier_game_costs_only_itself(games, tmp_path):
    sql(address(games), "INSERT INTO games (code, number, deal) VALUES ('TBB', 0, '{')")
    rescued = jackrow("rescue", tmp_path / "rescued.db", "--db", address(games)).stdout
    assert "Table TBB can go on, but its earlier game 0" in rescued
    assert "Tables rescued: 40." in rescued


def test_a_damaged_latest_game_does_not_cost_its_table_the_earlier_ones(games, tmp_path):
    sql(
        address(games),
        "INSERT INTO games (code, number, deal) SELECT code, 0, deal FROM games WHERE code = 'TBB'",
    )
    sql(address(games), "DELETE FROM moves WHERE code = 'TBB' AND ply = 2")
    result = jackrow("backup", copy := tmp_path / "copy.db", "--db", address(games))
    assert (result.exit_code, "Table TBB is back in its lobby" in result.stderr) == (1, True)
    assert sql(address(copy), "SELECT number FROM games WHERE code = 'TBB'") == [(0,)]
    assert "is sound. Tables: 40." in jackrow("check", copy).stdout


@pytest.mark.parametrize("name", ["games", "tables", "moves"])
def test_under_a_lost_top_page_every_table_is_named_as_lost(games, name):
    zero_a_page(games, name, top=True)
    assert re.findall(r"Table (\w+) is lost", jackrow("check", games).stderr) == CODES


def test_a_game_that_has_lost_its_last_moves_is_not_taken_for_a_shorter_one(games, database):
    assert jackrow("restore", games, "--db", database).exit_code == 0
    sql(database, "DELETE FROM moves WHERE code = 'TBB' AND ply = 5 OR code = 'TCC'")
    checked = jackrow("check", "--db", database).stderr
    assert re.findall(r"Table (\w+) is lost: game 1 has lost a move", checked) == ["TBB", "TCC"]


def test_nor_is_an_earlier_game(games):
    result = Result(ending="draw", winner=None, plies=6, stood_in_seats=(), ended_at=0).model_dump_json()
    with closing(sqlite3.connect(games)) as connection, connection:
        connection.execute(
            "INSERT INTO games SELECT code, 0, deal, ? FROM games WHERE code = 'TBB'", [result]
        )
    assert "Table TBB can go on, but its earlier game 0 has lost a move" in jackrow("check", games).stderr


@pytest.mark.parametrize("sector", [3, 5, 7])
def test_a_zeroed_sector_shortens_no_game_and_invents_no_table(games, tmp_path, sector):
    before = contents(address(games))
    zero_a_page(games, "moves", sector=sector)
    rescued = jackrow("rescue", tmp_path / "rescued.db", "--db", address(games)).stdout
    lost = set(re.findall(r"Table (.*) is lost", rescued))
    assert set() < lost < set(CODES)
    kept = {row for row in before["moves"] if row.code not in lost}
    assert contents(address(tmp_path / "rescued.db"))["moves"] == kept


def test_an_older_file_that_has_lost_its_version_is_known_by_its_sql_tables(games, tmp_path):
    migrate(read_address(address(old := tmp_path / "old.db")), "0001")
    with closing(sqlite3.connect(old)) as connection, connection:
        connection.execute("ATTACH ? AS new", [str(games)])
        connection.execute(
            "INSERT INTO tables SELECT code, version, state, due_at, changed_at FROM new.tables"
        )
        connection.execute("INSERT INTO games SELECT code, number, deal FROM new.games")
        connection.execute("INSERT INTO moves SELECT * FROM new.moves")
    zero_a_page(old, VERSION_TABLE)
    rescued = jackrow("rescue", tmp_path / "rescued.db", "--db", address(old)).stdout
    assert ("Tables rescued: 40." in rescued, "can't be read" in rescued) == (True, False)


@pytest.mark.parametrize("beside", [["-wal"], ["-wal", "-shm"]], ids=" and ".join)
def test_a_killed_servers_log_is_read_and_left_as_it_is(games, tmp_path, beside):
    (folder := tmp_path / "what is left #1 100%").mkdir()
    with closing(sqlite3.connect(games)) as server:
        server.executescript("PRAGMA foreign_keys = ON; DELETE FROM tables WHERE code = 'TBB'")
        for ending in ("", *beside):
            shutil.copy(f"{games}{ending}", folder)
    files = [folder / "games.db", folder / "games.db-wal"]
    before = [file.read_bytes() for file in files], files_in(folder)
    assert check(URL.create("sqlite", database=str(files[0]))).sound == 39
    assert back_up(URL.create("sqlite", database=str(files[0])), tmp_path / "backup.db").sound == 39
    assert ([file.read_bytes() for file in files], files_in(folder)) == before


def test_a_rescue_that_saves_no_table_is_a_failure(games, tmp_path):
    sql(address(games), "UPDATE games SET deal = '{'")
    result = jackrow("rescue", tmp_path / "rescued.db", "--db", address(games))
    assert (result.exit_code, "no table could be rescued" in result.stderr) == (1, True)


@pytest.mark.parametrize("command", ["backup", "rescue"])
@pytest.mark.parametrize("log", ["new.db-wal", "new.db-journal"])
def test_no_copy_is_put_beside_the_log_of_an_earlier_database(games, tmp_path, command, log):
    (tmp_path / log).write_bytes(b"the latest moves")
    result = jackrow(command, tmp_path / "new.db", "--db", address(games))
    assert (result.exit_code, log in result.stderr, files_in(tmp_path)) == (1, True, ["games.db", log])


def test_a_name_that_ends_in_a_slash_is_a_folder(games, tmp_path):
    assert jackrow("backup", f"{tmp_path}/new/", "--db", address(games)).exit_code == 0
    assert [name[:8] for name in files_in(tmp_path / "new")] == ["jackrow-"]


def test_old_backups_go_only_once_a_new_one_is_verified(games, tmp_path):
    (folder := tmp_path / "backups").mkdir()
    old = [f"jackrow-2020010{day}-000000.db" for day in (1, 2, 3)]
    for name in (*old, "mine.db"):
        (folder / name).touch()
    (unreadable := tmp_path / "list.db").write_text("A shopping list\n" * 100)
    assert jackrow("backup", folder, "--keep", "2", "--db", address(unreadable)).exit_code == 1
    assert files_in(folder) == [*old, "mine.db"]
    assert jackrow("backup", folder, "--keep", "2", "--db", address(games)).exit_code == 0
    kept, new, mine = files_in(folder)
    assert (kept, mine, jackrow("check", folder / new).exit_code) == (old[2], "mine.db", 0)


def keep_one(folder, url):
    return jackrow("backup", folder, "--keep", "1", "--db", url)


def test_the_last_copy_of_a_game_that_has_gone_is_never_pruned(games, database, tmp_path):
    jackrow("restore", games, "--db", database)
    folder = tmp_path / "kept"
    assert keep_one(folder, database).exit_code == 0
    (whole,) = folder.iterdir()
    sql(database, "DELETE FROM moves WHERE code = 'TBB' AND ply = 2")
    for _ in range(3):
        result = keep_one(folder, database)
    assert (result.exit_code, f"{whole} stays" in result.stdout) == (1, True)
    first, last = sorted(folder.iterdir())
    assert (first, last.name.endswith("-partial.db")) == (whole, True)
    assert "is sound. Tables: 39." in jackrow("check", last).stdout


def test_a_table_that_was_deleted_on_purpose_holds_no_backup_back(games, tmp_path):
    keep_one(folder := tmp_path / "kept", address(games))
    with connected(address(games)) as connection:
        connection.exec_driver_sql("PRAGMA foreign_keys = ON")
        rows.delete(connection, rows.load(connection, "TBB"))
        connection.commit()
    assert keep_one(folder, address(games)).exit_code == 0
    assert len(files_in(folder)) == 1


def test_an_emptied_database_is_not_backed_up_over_its_backups(games, database, tmp_path):
    keep_one(folder := tmp_path / "kept", address(games))
    (whole,) = folder.iterdir()
    migrate(read_address(database))
    result = keep_one(folder, database)
    assert (result.exit_code, f"restore {whole}" in result.stderr, result.stdout) == (1, True, "")
    assert list(folder.iterdir()) == [whole]


def test_backups_made_at_once_get_a_name_each_and_the_later_is_not_pruned(games, tmp_path, monkeypatch):
    (folder := tmp_path / "kept").mkdir()
    (folder / "jackrow-29990101-000000.db").touch()  # So that both choose the same name.
    made = []

    def after_a_rival(partial, target):
        monkeypatch.undo()
        made.append(back_up_into(url, folder, "jackrow")[0])
        operations.publish(partial, target)

    monkeypatch.setattr(operations, "publish", after_a_rival)
    made.append(back_up_into(url := read_address(address(games)), folder, "jackrow")[0])
    first, second = made
    prune(first, [second], [])
    assert (first != second, second.exists()) == (True, True)


def test_a_restore_that_fills_the_disk_leaves_the_database_in_place(games, tmp_path, monkeypatch):
    def fill_the_disk(_source, target):
        raise OSError(errno.ENOSPC, "No space left on device", target)

    back_up(read_address(address(games)), backup := tmp_path / "backup.db")
    before = games.read_bytes()
    monkeypatch.setattr(shutil, "copyfile", fill_the_disk)
    result = jackrow("restore", backup, "--db", address(games), "--replace")
    assert (result.exit_code, f"restored to {games}: No space" in result.stderr) == (1, True)
    assert (files_in(tmp_path), games.read_bytes()) == (["backup.db", "games.db"], before)


def test_a_year_of_backups_is_thinned_to_a_few_of_every_age():
    start, made = datetime(2026, 1, 1), {}
    for step in range(365 * 4):
        now = start + timedelta(hours=6 * step)
        made = {step: now} | made
        made = {name: when for name, when in made.items() if name in spread_over_time(made)}
        assert len(made) <= 12
    assert [(now - when).days for when in made.values()] == [0, 0, 0, 1, 2, 3, 4, 11, 31, 61]


@pytest.mark.parametrize("content", [b"", b"x", b"A shopping list\n" * 100])
def test_a_file_that_is_no_database_is_named(tmp_path, content):
    (file := tmp_path / "list.db").write_bytes(content)
    for command in (["check"], ["backup", tmp_path / "new.db"], ["rescue", tmp_path / "new.db"]):
        result = jackrow(*command, "--db", address(file))
        assert (result.exit_code, str(file) in result.stderr) == (1, True), result.stderr
    assert (files_in(tmp_path), file.read_bytes()) == (["list.db"], content)


_PAUSED_BEFORE_VERIFYING = """
import sys, time
from jackrow.cli.main import main
from jackrow.store.backups import rescue
rescue.migrate = lambda *_: (print("copied", flush=True), time.sleep(200))
main()
"""


@pytest.mark.parametrize("command", ["backup", "restore"])
def test_what_a_killed_command_leaves_is_private_and_goes_with_the_next(games, tmp_path, command):
    (folder := tmp_path / "out").mkdir()
    file, url = (folder / "new.db", games) if command == "backup" else (games, folder / "new.db")
    arguments = [sys.executable, "-c", _PAUSED_BEFORE_VERIFYING, command, file, "--db", address(url)]
    with subprocess.Popen(
        arguments, stdout=subprocess.PIPE, env=os.environ | {"TMPDIR": str(folder)}
    ) as process:
        assert process.stdout.readline().strip() == b"copied"
        (part,) = folder.iterdir()
        assert jackrow("backup", folder / "meanwhile.db", "--db", address(games)).exit_code == 0
        assert os.name == "nt" or part.stat().st_mode & 0o077 == 0
        process.kill()
    assert jackrow("backup", folder / "next.db", "--db", address(games)).exit_code == 0
    assert files_in(folder) == ["meanwhile.db", "next.db"]
