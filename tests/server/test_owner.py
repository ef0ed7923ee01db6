"""How the server knows whoever started it."""

import os

import httpx2
import pytest

from tests.support.client import call, ok, refusal
from tests.support.owner import as_owner, owner_secret
from tests.support.server import Server


@pytest.fixture(scope="module")
def file(tmp_path_factory):
    return tmp_path_factory.mktemp("owner") / "games.db"


@pytest.fixture(scope="module")
def server(file):
    with Server(f"sqlite:///{file}") as started:
        yield started


def is_owner(server, headers):
    return ok(call(server, "GET", "/api/owner", headers=headers))["is_owner"]


def test_only_the_secret_makes_an_owner(server):
    cookie = as_owner(server)["Cookie"]
    assert is_owner(server, {"Cookie": cookie})
    assert not is_owner(server, {})
    assert not is_owner(server, {"Cookie": cookie[:-1]})
    for wrong in ("", "Łukasz", owner_secret(server)[:-1]):
        assert refusal(call(server, "POST", "/api/owner", body={"secret": wrong})) == (403, "bad_secret")


def test_the_cookie_is_hidden_from_scripts_and_other_sites_and_works_over_plain_http(server):
    answer = httpx2.post(
        f"{server.url}/api/owner", json={"secret": owner_secret(server)}, trust_env=False, timeout=60
    )
    flags = set(answer.headers["set-cookie"].lower().split("; "))
    assert flags >= {"httponly", "samesite=strict"}
    assert "secure" not in flags


def test_the_owner_outlasts_a_restart_and_a_second_server_on_the_same_host(server, file, tmp_path):
    given = "a-secret-that-the-operator-chose"
    with (
        Server(f"sqlite:///{tmp_path / 'games.db'}", "--owner-secret", given) as other,
        httpx2.Client(trust_env=False, timeout=60) as browser,
    ):
        assert not is_owner(other, as_owner(server))
        ok(browser.post(f"{server.url}/api/owner", json={"secret": owner_secret(server)}))
        ok(browser.post(f"{other.url}/api/owner", json={"secret": given}))
        server.kill()
        server.start()
        assert [ok(browser.get(f"{each.url}/api/owner"))["is_owner"] for each in (server, other)] == [
            True
        ] * 2
    assert os.name == "nt" or file.with_name("games.db.owner").stat().st_mode & 0o077 == 0
