"""The ordinary life of an installation: real servers that stop, lose their file, and get it back."""

import os
import re
import shlex
import shutil
import signal
from datetime import datetime, timedelta

import pytest

from jackrow.store.files import url_of
from jackrow.store.upgrade import upgrade
from tests.support.client import RemotePlayer, RemoteTable, call, ok, refusal
from tests.support.owner import as_owner
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for
from tests.terminal.commands import jackrow

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="it stops servers by signals")]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def server(file):
    with Server(f"sqlite:///{file}") as running:
        yield running


def backups(file):
    return sorted((file.parent / "backups").glob("*.db"))


def moves_in(file):
    return len(sql(f"sqlite:///{file}", "SELECT * FROM moves"))


def moves_in_a_copy_of(file):
    """Of that file alone, as someone would make it."""
    copy = shutil.copy(file, file.with_name("copy.db"))
    return jackrow("check", copy).exit_code == 0 and moves_in(copy)


def report(server):
    return ok(call(server, "GET", "/api/owner/backups", headers=as_owner(server)))


@pytest.mark.parametrize("how", ["SIGINT", "SIGTERM", "SIGHUP"])
def test_after_an_orderly_end_the_file_alone_is_whole_and_backed_up(server, file, how):
    RemoteTable.dealt(server).play_one()
    assert server.stop(getattr(signal, how)) == 0
    assert sorted(each.name for each in file.parent.iterdir()) == ["backups", "games.db", "games.db.owner"]
    assert moves_in_a_copy_of(file) == 1
    assert moves_in(backups(file)[-1]) == 1
    assert "is sound. Tables: 1." in jackrow("check", backups(file)[-1]).stdout


def press_ctrl_c_until_it_ends(server):
    wait_for(lambda: server.process.send_signal(signal.SIGINT) or server.process.poll() is not None)


def test_ctrl_c_pressed_again_and_again_still_ends_in_a_backup(server, file):
    RemoteTable.dealt(server).play_one()
    press_ctrl_c_until_it_ends(server)
    assert [moves_in(each) for each in backups(file)[-1:]] == [1]


ENDLESS_BACKUP = """
import time
from jackrow.server.native import listening
listening._STOP_SECONDS = 1
listening.AutomaticBackups.__exit__ = lambda *_: time.sleep(200)
"""


def test_ctrl_c_gives_up_a_last_backup_that_takes_long(file, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(ENDLESS_BACKUP)
    with Server(f"sqlite:///{file}", env={"PYTHONPATH": str(tmp_path)}) as server:
        press_ctrl_c_until_it_ends(server)


def test_after_a_quiet_spell_the_file_alone_is_whole(server, file):
    RemoteTable.dealt(server).play_one()
    wait_for(lambda: moves_in_a_copy_of(file) == 1)


def test_a_backup_is_made_after_a_change_or_a_day_and_old_ones_are_thinned_out(server, file):
    assert (server.stop(), backups(file)) == (0, [])
    table = RemoteTable.dealt(server.start())
    server.stop()
    made = backups(file)
    server.start().stop()
    assert backups(file) == made

    for days in range(1, 41):
        shutil.copy(
            made[-1],
            made[-1].with_name(f"games-auto-{datetime.now() - timedelta(days, 60):%Y%m%d-%H%M%S}.db"),
        )
    for each in made:
        each.unlink()
    old = backups(file)
    server.start()
    wait_for(lambda: len(backups(file)) <= 12)
    assert backups(file)[-1] not in old
    assert backups(file)[0] in old[:-6]
    assert abs(report(server)["last_good_at"] - datetime.now().timestamp()) < 600

    table.play_one()
    server.kill()
    server.start()
    wait_for(lambda: moves_in(backups(file)[-1]) == 1)


def test_a_backup_that_fails_or_finds_damage_is_reported_and_the_sound_games_are_kept(server, file):
    server.kill()
    (blocked := file.with_name("backups")).touch()
    damaged, sound = RemoteTable.dealt(server.start()), RemoteTable.dealt(server)
    for table in (damaged, damaged, sound):
        table.play_one()
    assert "backups" in wait_for(lambda: report(server)["failure"])
    assert ("could not be backed up" in server.log, report(server)["last_good_at"]) == (True, None)
    assert refusal(call(server, "GET", "/api/owner/backups")) == (403, "owner_only")
    blocked.unlink()
    server.stop()

    (whole,) = backups(file)
    sql(server.database_url, "DELETE FROM moves WHERE code = :code AND ply = 0", code=damaged.code)
    server.start()
    wait_for(lambda: report(server)["is_damaged"])
    assert report(server)["last_good_at"]
    assert [moves_in(each) for each in backups(file)] == [moves_in(whole), 1]
    wait_for(lambda: f"Table {damaged.code} is lost" in server.log)


def start_anew(file):
    file.unlink()
    upgrade(url_of(file))


@pytest.mark.parametrize(
    "loss",
    [
        lambda file: file.unlink(),
        lambda file: file.write_bytes(b""),
        lambda file: file.write_bytes(b"Something else\n" * 1000),
        lambda file: os.truncate(file, 5000),
        start_anew,
        lambda file: sql(f"sqlite:///{file}", "DELETE FROM tables"),
    ],
    ids=["deleted", "cut to nothing", "written over", "cut short", "made anew", "its rows deleted"],
)
def test_a_lost_database_is_noticed_and_the_offered_command_brings_it_back(server, file, loss):
    RemotePlayer(server, "Blue")
    table, owner = RemoteTable.dealt(server), as_owner(server)
    hand = table.play_one()["hand"]
    server.stop()
    loss(file)
    existed = file.exists()
    said = server.refusal_to_start()
    assert (file.exists(), jackrow("check", "--db", server.database_url).exit_code) == (existed, 1)
    assert jackrow(*shlex.split(re.search(r"jackrow (restore .*)", said)[1])).exit_code == 0
    assert table.view(0, server.start())["hand"] == hand
    assert ok(call(server, "GET", "/api/owner", headers=owner))["is_owner"]


def test_backups_made_by_a_clock_that_was_ahead_do_not_pass_for_the_latest(server, file):
    table = RemoteTable.dealt(server)
    server.stop()
    for days in range(1, 6):
        name = f"games-auto-{datetime.now() + timedelta(days):%Y%m%d-%H%M%S}.db"
        shutil.copy(backups(file)[0], file.parent / "backups" / name)
    table.play_one(server.start())
    assert report(server)["last_good_at"] <= datetime.now().timestamp()
    server.stop()
    file.unlink()
    assert moves_in(re.search(r"jackrow restore (\S+)", server.refusal_to_start())[1]) == 1


def test_a_database_whose_tables_were_deleted_on_purpose_starts(server, file):
    table = RemoteTable.dealt(server)
    server.stop()
    assert table.call("DELETE", "", table.host, server=server.start()).status_code == 204
    server.kill()
    assert table.call("GET", server=server.start()).status_code == 404


def test_a_restore_replaces_games_only_when_told_to_and_never_under_a_server(server, file):
    table = RemoteTable.dealt(server)
    server.stop()
    backup, place = backups(file)[-1], ["--db", server.database_url]
    table.play_one(server.start())
    assert "stop the server first" in jackrow("restore", backup, *place, "--replace").stderr
    server.kill()
    assert "add --replace" in jackrow("restore", backup, *place).stderr
    assert jackrow("restore", backup, *place, "--replace").exit_code == 0
    (aside,) = file.parent.glob("replaced-*/games.db")
    assert (moves_in(aside), table.view(server=server.start())["ply"]) == (1, 0)


def test_the_owner_stays_the_owner_of_a_rescued_file(server, tmp_path):
    owner = as_owner(server)
    (rescued := tmp_path / "elsewhere/new.db").parent.mkdir()
    assert jackrow("rescue", rescued, "--db", server.database_url).exit_code == 0
    with Server(f"sqlite:///{rescued}") as other:
        assert ok(call(other, "GET", "/api/owner", headers=owner))["is_owner"]


def invitation(server, method="GET"):
    return ok(call(server, method, "/api/owner/invitation", headers=as_owner(server)))["url"].split("=")[1]


def makes_a_table(player, server):
    return call(server, "POST", "/api/tables", player.key, {"seats": ["human"] * 2}).is_success


@pytest.mark.parametrize("way", ["restored", "copied into place"])
def test_no_backup_brings_back_what_was_ended_after_it(new_database, tmp_path, way):
    backup = tmp_path / "friday.db"
    with Server(url := new_database(), "--invite-only") as server:
        blue, green, old = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green"), invitation(server)
        assert blue.call("PUT", "/invitation", {"key": old}).is_success
        recovery = ok(blue.call("POST", "/links", {"kind": "recovery"}))["link"]
        stolen = ok(call(server, "POST", "/api/devices", body={"link": recovery}))["key"]
        once = ok(blue.call("POST", "/links"))["link"]
        assert jackrow("backup", backup, "--db", url).exit_code == 0
        assert old.encode() not in backup.read_bytes()

        assert blue.call(
            "DELETE", f"/devices/{ok(blue.call('GET', '/devices'))['devices'][-1]['id']}"
        ).is_success
        ok(blue.call("POST", "/links", {"kind": "recovery"}))
        assert green.call("DELETE").is_success
        invitation(server, "POST")
        server.stop()
        if url.startswith("postgres"):
            server.database_url = new_database()
            assert jackrow("restore", backup, "--db", server.database_url).exit_code == 0
        elif way == "restored":
            assert jackrow("restore", backup, "--db", url, "--replace").exit_code == 0
        else:
            shutil.copy(backup, url.removeprefix("sqlite:///"))
        server.start()
        keys = (blue.key, stolen, green.key)
        assert [call(server, "GET", "/api/players/me", key).status_code for key in keys] == [200, 401, 401]
        for link in (recovery, once):
            assert refusal(call(server, "POST", "/api/devices", body={"link": link})) == (403, "bad_key")
        assert refusal(blue.call("PUT", "/invitation", {"key": old})) == (403, "bad_invitation")
        assert not makes_a_table(blue, server)


def test_an_invitation_that_was_not_replaced_outlasts_a_restore(tmp_path):
    with Server(url := f"sqlite:///{tmp_path / 'games.db'}", "--invite-only") as server:
        players, old = [RemotePlayer(server, name) for name in ("Blue", "Green", "Red")], invitation(server)
        players[0].call("PUT", "/invitation", {"key": old})
        server.stop()
        restored = jackrow("restore", backups(tmp_path / "games.db")[-1], "--db", url, "--replace")
        assert "No list of sign-outs was found" in restored.stdout
        server.start()
        players[1].call("PUT", "/invitation", {"key": invitation(server)})
        players[2].call("PUT", "/invitation", {"key": old})
        assert [makes_a_table(player, server) for player in players] == [True] * 3
