"""The files in deploy/, as they stand. Only the ports and folders are the test's own."""

import configparser
import json
import os
import re
import shlex
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path
from socket import create_connection

import httpx2
import pytest

from tests.support.client import ok, refusal
from tests.support.needs import program
from tests.support.owner import owner_link
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.tls import secure_socket
from tests.support.waiting import wait_for

NAME = "games.example.org"
DEPLOY = Path(__file__).parents[2] / "deploy"
ON_LOOPBACK = """{{
    admin off
    local_certs
    skip_install_trust
    auto_https disable_redirects
    default_bind 127.0.0.1
    https_port {port}
    storage file_system {folder}
}}
import {site}
"""


def environment(folder, port):
    text = (DEPLOY / "jackrow.env").read_text().replace("/var/lib/jackrow", str(folder))
    return dict(re.findall(r"(?m)^(\w+)=(.*)", text.replace(NAME, f"{NAME}:{port}")))


def command_of(unit, folder):
    """The arguments that a service gives to jackrow."""
    parser = configparser.ConfigParser()
    parser.read(DEPLOY / unit)
    _, *arguments = shlex.split(parser["Service"]["ExecStart"].replace("/var/lib/jackrow", str(folder)))
    return arguments


@contextmanager
def caddy(folder, port, upstream_port):
    binary = program("caddy", how_to_get_it="apt install caddy, or brew install caddy")
    (folder / "Caddyfile").write_text(ON_LOOPBACK.format(port=port, folder=folder, site=DEPLOY / "Caddyfile"))
    env = {"HOME": str(folder), "JACKROW_PORT": str(upstream_port)}
    process = subprocess.Popen([binary, "run"], cwd=folder, env=env)

    def handshake():
        assert process.poll() is None
        with suppress(OSError):
            tls = ssl.create_default_context(cafile=folder / "pki/authorities/local/root.crt")
            with tls.wrap_socket(create_connection(("127.0.0.1", port)), server_hostname=NAME):
                return tls

    try:
        yield wait_for(handshake)
    finally:
        process.kill()
        process.wait()


def test_a_family_is_invited_plays_and_is_backed_up(tmp_path):
    port = free_port()
    site, env = f"https://{NAME}:{port}", environment(tmp_path, port)
    assert command_of("jackrow.service", tmp_path) == ["serve"]
    with (
        Server(env["JACKROW_DB"], env=env, rate_limit=True) as server,
        caddy(tmp_path, port, server.port) as tls,
        httpx2.Client(
            base_url=f"https://127.0.0.1:{port}", verify=tls, trust_env=False, timeout=60
        ) as client,
    ):

        def send(method, path, token="", body=None, **headers):
            headers |= {
                "Host": f"{NAME}:{port}",
                "Origin": site,
                "Authorization": token and f"Bearer {token}",
            }
            return client.request(method, path, json=body, headers=headers, extensions={"sni_hostname": NAME})

        address, _, secret = owner_link(server).partition("/roster#owner=")
        cookie = send("POST", "/api/owner", body={"secret": secret}).headers["set-cookie"]
        assert (address, "secure" in cookie.lower()) == (site, True)
        link = ok(send("GET", "/api/owner/invitation", Cookie=cookie.partition(";")[0]))["url"]
        client.cookies.clear()

        key, wanted = ok(send("POST", "/api/players"))["key"], {"seats": ["human", "bot:easy"]}
        assert refusal(send("POST", "/api/tables", key, wanted)) == (403, "not_invited")
        send("PUT", "/api/players/me/invitation", key, {"key": link.removeprefix(f"{site}/invited#key=")})
        table = f"/api/tables/{ok(send('POST', '/api/tables', key, wanted))['code']}"
        ok(send("POST", f"{table}/seats", key)), ok(send("POST", f"{table}/start", key))
        with secure_socket(site, f"{table}/socket", tls) as socket:
            socket.send(json.dumps({"tokens": [key]}))
            while (message := json.loads(socket.recv(timeout=30)))["table"]["ply"] < 10:
                if moves := message["hands"][0]["legal_moves"]:
                    send("POST", f"{table}/moves", key, {"ply": message["table"]["ply"], "move": moves[0]})

        codes = ("".join("BCDFGHJKLM"[int(digit)] for digit in f"{number:06}") for number in range(200))
        disguised = (
            send("GET", f"/api/tables/{code}", **{"X-Forwarded-For": f"192.0.2.{number}"})
            for number, code in enumerate(codes)
        )
        assert any(answer.status_code == 429 for answer in disguised)

        (backups := tmp_path / "backups").mkdir()
        for day in range(1, 9):
            (backups / f"jackrow-2020010{day}-000000.db").touch()
        backup = [sys.executable, "-m", "jackrow", *command_of("jackrow-backup.service", tmp_path)]
        subprocess.run(backup, env=os.environ | env, check=True)
    *older, newest = sorted(backups.iterdir())
    assert len(older) == 6
    assert sql(f"sqlite:///{newest}", "SELECT count(*) FROM moves")[0][0] >= 10


@pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Debian and Ubuntu")
def test_systemd_finds_no_fault_in_the_units(tmp_path):
    analyze = program("systemd-analyze", how_to_get_it="apt install systemd")
    for unit in DEPLOY.glob("jackrow*.[st]*"):
        (tmp_path / unit.name).write_text(unit.read_text().replace("/opt/jackrow/.venv", sys.prefix))
    checked = subprocess.run([analyze, "verify", *tmp_path.iterdir()], capture_output=True, text=True)
    assert (len(list(tmp_path.iterdir())), checked.returncode) == (3, 0), checked.stderr
    assert "jackrow" not in checked.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Debian and Ubuntu")
def test_the_installer_puts_the_name_in_and_keeps_the_hosts_changes(tmp_path):
    """Under a root of its own. The programs that would change this machine only note their arguments."""
    clone, etc, calls = tmp_path / "opt/jackrow/deploy", tmp_path / "etc", tmp_path / "calls"
    shutil.copytree(DEPLOY, clone)
    script = clone / "install.sh"
    script.write_text(re.sub(r"/(etc|opt)/", rf"{tmp_path}/\1/", script.read_text()))
    for folder in ("etc/caddy", "etc/systemd/system", "bin"):
        (tmp_path / folder).mkdir(parents=True)
    (etc / "caddy/Caddyfile").write_text(":80 {\n\tfile_server\n}")
    for name in ("id", "useradd", "python3", "systemctl", "journalctl", "curl"):
        (tmp_path / "bin" / name).write_text(f'#!/bin/sh\necho {name} "$@" >>{calls}\necho 0\n')
        (tmp_path / "bin" / name).chmod(0o755)

    def install(*arguments):
        env = {"PATH": f"{tmp_path}/bin:/usr/bin:/bin"}
        return subprocess.run([script, *arguments], env=env, capture_output=True, text=True)

    for typed in ([], ["203.0.113.7"], ["my games.example.org"], ["example.org/games"]):
        assert "give the name that players will type" in install(*typed).stderr
    assert not calls.exists()
    assert install("https://Cards8765.example.org/").returncode == 0
    settings = etc / "jackrow.env"
    settings.write_text(settings.read_text().replace("PORT=8765", "PORT=9000"))
    assert install().returncode == 0
    assert {"JACKROW_PUBLIC_URL=https://cards8765.example.org", "JACKROW_PORT=9000"} < {
        *settings.read_text().split()
    }
    assert "systemctl enable --quiet caddy jackrow jackrow-backup.timer" in calls.read_text()
    adapt = [
        program("caddy", how_to_get_it="apt install caddy"),
        "adapt",
        "--config",
        etc / "caddy/Caddyfile",
    ]
    config = subprocess.check_output(adapt, env={"HOME": str(tmp_path)}, text=True)
    assert (config.count('"cards8765.example.org"'), config.count('"127.0.0.1:9000"')) == (1, 1)
