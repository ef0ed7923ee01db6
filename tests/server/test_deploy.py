"""The files in deploy/, as they stand. Only the ports and folders are the test's own."""

import json
import re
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


@contextmanager
def caddy(folder, port, upstream_port):
    binary = program("caddy", how_to_get_it="apt install caddy, or brew install caddy")
    (site := folder / "site").write_text(
        (DEPLOY / "Caddyfile").read_text().replace("8765", str(upstream_port))
    )
    (folder / "Caddyfile").write_text(ON_LOOPBACK.format(port=port, folder=folder, site=site))
    process = subprocess.Popen([binary, "run"], cwd=folder, env={"HOME": str(folder)})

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


@pytest.mark.slow
def test_a_family_is_invited_and_plays(tmp_path):
    port = free_port()
    site, env = f"https://{NAME}:{port}", environment(tmp_path, port)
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


@pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Debian and Ubuntu")
def test_systemd_finds_no_fault_in_the_unit(tmp_path):
    analyze = program("systemd-analyze", how_to_get_it="apt install systemd")
    text = (DEPLOY / "jackrow.service").read_text().replace("/opt/jackrow-versions/current", str(tmp_path))
    (tmp_path / "jackrow.service").write_text(text)
    (tmp_path / ".venv").symlink_to(sys.prefix)
    (tmp_path / "deploy").symlink_to(DEPLOY)
    checked = subprocess.run(
        [analyze, "verify", tmp_path / "jackrow.service"], capture_output=True, text=True
    )
    assert (checked.returncode, "jackrow" in checked.stderr) == (0, False), checked.stderr
