"""jackrow, jackrow serve, backup and restore, as an operator meets them."""

import os
import re
import signal
import socket
import struct
import subprocess
import sys
from contextlib import ExitStack, suppress

import pytest
from typer.main import get_command

from jackrow.cli.main import app
from tests.support.adapters import VPN, WIFI, Adapters
from tests.support.client import RemoteTable, http, ok
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.waiting import wait_for

PROGRAM = [sys.executable, "-m", "jackrow"]


def jackrow(*arguments, cwd=None):
    return subprocess.run(
        [*PROGRAM, *map(str, arguments)], capture_output=True, text=True, cwd=cwd, timeout=60
    )


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the data folder and the browser are set as on Linux")
@pytest.mark.parametrize("has_browser", [True, False])
def test_with_no_arguments_it_serves_opens_a_browser_and_ends_on_ctrl_c(tmp_path, has_browser):
    browser = tmp_path / "browser"
    browser.write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    browser.chmod(0o755)
    env = {
        "XDG_DATA_HOME": str(tmp_path),
        "PATH": os.defpath,
        **({"BROWSER": str(browser)} if has_browser else {}),
    }
    with ExitStack() as stack:
        with suppress(OSError):
            stack.enter_context(socket.create_server(("127.0.0.1", 8765)))
        server = subprocess.Popen(PROGRAM, env=env, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True)
        stack.callback(server.kill)
        address = re.search(r"http://127.0.0.1:\d+", server.stdout.readline())[0]
        assert not address.endswith(":8765")
        assert server.stdout.readline().startswith("Port 8765 is in use")
        assert http.get(f"{address}/healthz").status_code == 200
        if has_browser:
            opened = tmp_path / "opened"
            wait_for(lambda: opened.exists() and opened.read_text().startswith(f"{address}/#owner="))
        else:
            assert any("No browser" in line for line in server.stdout)
        server.send_signal(signal.SIGINT)
        assert (server.communicate(timeout=30)[1], server.returncode) == ("", 0)
    assert (tmp_path / "jackrow" / "games.db").exists()


@pytest.mark.slow
def test_lan_prints_the_address_that_the_lobby_shows(tmp_path):
    adapters = Adapters(tmp_path, VPN, WIFI)
    with Server(f"sqlite:///{tmp_path / 'games.db'}", "--lan", prefix=adapters.prefix) as server:
        site = f"http://10.0.0.7:{server.port}"
        assert ok(RemoteTable(server).call("GET", "/invitation"))["url"].startswith(f"{site}/t/")
        assert f"join at {site}\n  or at http://192.168.77.2:" in server.log
        assert "█▀▀▀▀▀█" in server.log or "█ ▄▄▄▄▄ █" in server.log


def test_connections_that_are_reset_at_once_do_not_stop_it(tmp_path):
    at_once = struct.pack("hh" if os.name == "nt" else "ii", 1, 0)
    with Server(f"sqlite:///{tmp_path / 'games.db'}") as server:
        for _ in range(100):
            with socket.create_connection(("127.0.0.1", server.port)) as client:
                client.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, at_once)
        assert http.get(f"{server.url}/healthz").status_code == 200


def test_every_option_can_come_from_the_environment():
    options = [option for option in get_command(app).commands["serve"].params if option.name != "help"]
    assert len(options) > 10
    for option in options:
        assert option.envvar == "JACKROW_" + option.opts[0][2:].upper().replace("-", "_")


@pytest.mark.slow
@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--db", "mysql://me:hunter2@localhost/games"], "a database is sqlite:///FILE or"),
        (["--db", "postgresql://me:hunter2@127.0.0.1:{closed}/games"], "can't use PostgreSQL database games"),
        (["--db", "sqlite:///."], "can't use ."),
        (["--port", "{busy}"], "in use"),
        (["--public-url", "example.org/games"], "--public-url takes"),
        (["--owner-secret", "hunter2"], "--owner-secret takes"),
        (["--trusted-proxy", "*"], "--trusted-proxy takes"),
        (["--bot", "mine=nowhere.py:Mine"], "there is no file nowhere.py"),
    ],
)
def test_a_bad_option_is_named(tmp_path, arguments, cause):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        typed = [each.format(busy=busy.getsockname()[1], closed=free_port()) for each in arguments]
        run = jackrow("serve", "--db", "sqlite:///games.db", "--port", 0, *typed, cwd=tmp_path)
    assert (run.returncode, run.stdout, list(tmp_path.iterdir())) == (1, "", [])
    assert cause in run.stderr
    assert "Traceback" not in run.stderr
    assert "hunter2" not in run.stderr


@pytest.mark.slow
def test_a_backup_made_during_play_holds_whole_games(shared_server, database, tmp_path):
    backup, table = tmp_path / "backup.db", RemoteTable.dealt(shared_server)
    before = table.play_one()
    tables = []
    with subprocess.Popen([*PROGRAM, "backup", backup, "--db", shared_server.database_url]) as copying:
        while copying.poll() is None:
            tables.append(RemoteTable.started(shared_server, ["bot:medium"] * 2))
            tables[-1].wait(lambda view: view["is_over"])
    assert copying.returncode == 0
    assert jackrow("restore", backup, "--db", database).returncode == 0
    with Server(database) as restored:
        assert table.view(0, restored)["hand"] == before["hand"]
        assert {each.call("GET", server=restored).status_code for each in tables} <= {200, 404}
    assert "already holds tables" in jackrow("restore", backup, "--db", database).stderr
    assert "already exists" in jackrow("backup", backup, "--db", database).stderr
