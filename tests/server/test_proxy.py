"""The nginx configuration in deploy/nginx.conf, with TLS, in front of two processes."""

import json
import ssl
import subprocess
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import httpx2
import pytest

from tests.support.client import ok
from tests.support.needs import program
from tests.support.ports import free_port
from tests.support.server import Server
from tests.support.tls import secure_socket
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

NAME = "games.example.org"
CONFIGURATION = Path(__file__).parents[2] / "deploy" / "nginx.conf"


@contextmanager
def nginx(folder, port, upstream_ports):
    binary = program("nginx", how_to_get_it="apt install nginx, or brew install nginx", also_in=["/usr/sbin"])
    openssl = program("openssl", how_to_get_it="apt install openssl")
    request = f"req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN={NAME}".split()
    subprocess.run([openssl, *request, "-addext", f"subjectAltName=DNS:{NAME}"], cwd=folder, check=True)
    site = CONFIGURATION.read_text(encoding="utf-8")
    ours = {"listen 443": f"listen 127.0.0.1:{port}", "/etc/jackrow": str(folder)}
    ours |= {":8001;": f":{upstream_ports[0]};", ":8002;": f":{upstream_ports[1]};"}
    for theirs, replacement in ours.items():
        assert theirs in site
        site = site.replace(theirs, replacement)
    scratch = "".join(
        f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    )
    frame = "daemon off; master_process off; pid nginx.pid; events {}"
    (folder / "nginx.conf").write_text(f"{frame} http {{ access_log off; {scratch} {site} }}")
    process = subprocess.Popen([binary, "-p", folder, "-c", "nginx.conf", "-e", "stderr"])
    try:
        wait_for(lambda: (folder / "nginx.pid").exists())
        yield ssl.create_default_context(cafile=folder / "cert.pem")
    finally:
        process.kill()
        process.wait()


def test_a_game_is_played_through_nginx(tmp_path, postgres):
    port, url = free_port(), postgres.new_database()
    site = f"https://{NAME}:{port}"
    env = {"JACKROW_PUBLIC_URL": site, "JACKROW_TRUSTED_PROXY": "127.0.0.1"}
    with (
        Server(url, env=env, rate_limit=True) as one,
        Server(url, env=env, rate_limit=True) as other,
        nginx(tmp_path, port, (one.port, other.port)) as tls,
        httpx2.Client(base_url=f"https://127.0.0.1:{port}", verify=tls, trust_env=False) as client,
    ):

        def send(method, path, token="", body=None, **headers):
            headers |= {
                "Host": f"{NAME}:{port}",
                "Origin": site,
                "Authorization": token and f"Bearer {token}",
            }
            return client.request(method, path, json=body, headers=headers, extensions={"sni_hostname": NAME})

        made = ok(send("POST", "/api/tables", body={"seats": ["human", "bot:easy"]}))
        table = f"/api/tables/{made['code']}"
        invitation = ok(send("GET", f"{table}/invitation"))
        assert (invitation["url"], invitation["reachable"]) == (f"{site}/t/{made['code']}", True)
        token = ok(send("POST", f"{table}/seats"))["token"]
        ok(send("POST", f"{table}/start", made["host_token"]))

        with secure_socket(site, f"{table}/socket", tls) as socket:
            socket.send(json.dumps({"tokens": [token]}))
            while (message := json.loads(socket.recv(timeout=30)))["table"]["ply"] < 10:
                if moves := message["hands"][0]["legal_moves"]:
                    send("POST", f"{table}/moves", token, {"ply": message["table"]["ply"], "move": moves[0]})

        disguised = (
            send("GET", f"/api/tables/{''.join(letters)}", **{"X-Forwarded-For": f"192.0.2.{number}"})
            for number, letters in zip(range(200), product("AEIOU", repeat=6), strict=False)
        )
        assert any(answer.status_code == 429 for answer in disguised)
