import subprocess
import sys
from contextlib import ExitStack
from itertools import product

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from jackrow.server.gate import limits
from tests.support.client import RemoteTable, call, ok, refusal
from tests.support.server import Server

TWO = {"seats": ["human", "human"]}
WRONG_TABLES = (f"/api/tables/{''.join(letters)}" for letters in product("AEIOU", repeat=6))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    url = f"sqlite:///{tmp_path_factory.mktemp('guards') / 'games.db'}"
    with Server(url, "--trusted-proxy", "127.0.0.1", rate_limit=True) as running:
        yield running


def post(server, path, content, **options):
    return call(server, "POST", path, content=content, **options)


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b" " * (limits.BODY_BYTES + 1), (413, "too_large")),
        ([b" " * 9000] * 2, (413, "too_large")),
        (b"[" * 5000, (413, "too_deep")),
        (b'{"name": "[[[[[[[[[[[[\\"[[", "seat": "x"}', (422, "bad_request")),
        (b"{", (422, "bad_request")),
        (b'{"name": "\\ud800"}', (422, "unprintable_name")),
        (b'{"\\ud800": 1}', (422, "bad_request")),
        (b'{"seat": NaN}', (422, "bad_request")),
        (b'{"seat": ' + b"9" * 5000 + b"}", (400, "bad_request")),
        (b"\xff\xfe\xfd", (400, "bad_request")),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_bad_bodies_are_refused_with_a_cause(server, content, expected):
    table = RemoteTable(server)
    assert refusal(post(server, f"/api/tables/{table.code}/seats", content)) == expected
    assert table.view()["version"] == 0


def test_json_needs_no_content_type(server):
    assert post(server, "/api/tables", b'{"seats": ["human", "human"]}').status_code == 201


@pytest.mark.parametrize(
    "host", ["localhost:80", "192.168.1.9:8765", "[::1]", "laptop", "laptop.local:1", "laptop.fritz.box:8765"]
)
def test_names_on_a_home_network_are_served(server, host):
    headers = {"Host": host, "Origin": f"http://{host}"}
    assert call(server, "POST", "/api/tables", body=TWO, headers=headers).status_code == 201


@pytest.mark.parametrize(
    "host", ["evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "notfritz.box", "a;b"]
)
def test_other_names_are_not(server, host):
    assert refusal(call(server, "GET", "/", headers={"Host": host})) == (403, "foreign_host")


@pytest.mark.parametrize("origin", ["https://evil.example", "null", "http://127.0.0.1:1"])
def test_other_sites_pages_are_kept_out(server, origin):
    answer = call(server, "POST", "/api/tables", body=TWO, headers={"Origin": origin})
    assert refusal(answer) == (403, "foreign_origin")
    with pytest.raises(InvalidStatus, match="403"), RemoteTable(server).socket(origin=origin):
        pass


def test_pages_carry_a_strict_policy_and_stay_fresh(server):
    page = call(server, "GET", "/t/ABCDEF/tv")
    assert page.headers["content-type"].startswith("text/html")
    assert page.headers["cache-control"] == "no-cache"
    assert "default-src 'self'" in page.headers["content-security-policy"]
    assert "unsafe" not in page.headers["content-security-policy"]
    for path in ("/static/..%2f__init__.py", "/static/%00", "/static/" + "a" * 5000, "/nothing"):
        assert call(server, "GET", path).status_code == 404


def test_socket_messages_are_limited(server):
    table = RemoteTable(server)
    with table.socket() as socket:
        socket.connection.send("[" * 3000)
        assert socket.error() == "bad_request"
    with table.socket() as socket:
        socket.connection.send(" " * (limits.SOCKET_MESSAGE_BYTES + 1))
        with pytest.raises(ConnectionClosed, match="1009"):
            socket.error()


def test_watchers_are_limited_and_never_keep_a_player_out(server):
    table = RemoteTable.dealt(server)
    with ExitStack() as stack:
        for _ in range(limits.WATCHERS):
            assert stack.enter_context(table.socket()).receive()["type"] == "table"
        assert stack.enter_context(table.socket("made up")).error() == "too_many_watchers"
        assert stack.enter_context(table.socket(table.tokens[0])).receive()["hands"]


def until_refused(send, most):
    for count in range(most):
        if (answer := send()).status_code == 429:
            assert int(answer.headers["retry-after"]) >= 1
            return count
    pytest.fail(f"{most} requests were all let through")


def test_guessing_codes_is_slowed_but_players_go_on(server):
    table, guesser = RemoteTable.dealt(server), {"X-Forwarded-For": "192.0.2.1"}
    guesses = until_refused(lambda: call(server, "GET", next(WRONG_TABLES), headers=guesser), 100)
    assert guesses >= limits.WRONG_CODES.burst
    assert refusal(table.call("GET", headers=guesser)) == (429, "too_fast")
    assert ok(table.call("GET", "", table.tokens[0], headers=guesser))["hand"]
    assert table.view()["code"] == table.code


def test_new_tables_and_reactions_are_limited(server):
    sender = {"X-Forwarded-For": "192.0.2.2"}
    made = until_refused(lambda: call(server, "POST", "/api/tables", body=TWO, headers=sender), 300)
    assert made >= limits.NEW_TABLES.burst
    table = RemoteTable.dealt(server)
    sent = until_refused(lambda: table.call("POST", "/reactions", table.tokens[0], {"reaction": "wow"}), 50)
    assert sent >= limits.REACTIONS.burst


def test_a_flood_is_refused(server):
    with RemoteTable(server).socket(additional_headers={"X-Forwarded-For": "192.0.2.3"}) as socket:
        for _ in range(20 * limits.REQUESTS.burst):
            socket.connection.send("ping")
            if socket.receive()["type"] == "error":
                break
        assert len(socket.messages) >= limits.REQUESTS.burst
        assert socket.messages[-1]["reason"] == "too_fast"


FORWARDING = (
    *("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Forwarded-Proto", "X-Original-Forwarded-For"),
    *("X-Real-IP", "True-Client-IP", "Via", "CF-Connecting-IP", "CF-Ray", "Tailscale-Funnel-Request"),
)


def test_a_server_that_expects_no_proxy_refuses_what_one_forwards_and_says_why(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}") as server:
        for name in FORWARDING:
            headers = {"Host": "localhost", name: "192.0.2.1"}
            assert refusal(call(server, "POST", "/api/players", headers=headers)) == (403, "forwarded")
        forwarded = {"X-Forwarded-For": "192.0.2.1"}
        address = f"ws://127.0.0.1:{server.port}/api/tables/ABCDEF/socket"
        with pytest.raises(InvalidStatus, match="403"):
            connect(address, proxy=None, additional_headers=forwarded).close()
        page = call(server, "GET", "/", headers={**forwarded, "Host": "a.ts.net", "Accept": "text/html"})
        assert page.status_code == 403
        for words in ("a proxy or a tunnel", "en proxy eller en tunnel", "--public-url", "--trusted-proxy"):
            assert words in page.text
        assert server.log.count("--public-url and --trusted-proxy") == 1
        ok(call(server, "POST", "/api/players"))


def test_forwarded_addresses_count_only_from_a_named_proxy(tmp_path):
    options = ("--max-tables", "1", "--public-url", "https://games.example.org")
    with Server(f"sqlite:///{tmp_path / 'games.db'}", *options, rate_limit=True) as server:
        table = RemoteTable(server)
        assert refusal(call(server, "POST", "/api/tables", body=TWO)) == (429, "too_many_tables")
        table.call("DELETE", "", table.host)
        RemoteTable(server)
        disguises = ({"X-Forwarded-For": f"192.0.2.{number}"} for number in range(100))
        assert until_refused(lambda: call(server, "GET", next(WRONG_TABLES), headers=next(disguises)), 100)


@pytest.mark.slow
def test_no_input_causes_a_server_error(shared_server, tmp_path):
    table = RemoteTable.dealt(shared_server, ["human"] * 4)
    (tmp_path / "schemathesis.toml").write_text(f'[parameters]\n"path.code" = "{table.code}"\n')
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"
    options = (
        f"--checks {checks} --max-examples 12 --seed 1 --phases coverage,fuzzing --exclude-method DELETE"
    )
    command = [sys.executable, "-c", "from schemathesis.cli import schemathesis; schemathesis()", "run"]
    command += [
        f"{shared_server.url}/openapi.json",
        *options.split(),
        "-H",
        f"Authorization: Bearer {table.tokens[0]}",
    ]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, encoding="utf-8", check=False)
    assert run.returncode == 0, run.stdout + run.stderr
    assert table.view()["version"] > 5, "the requests never reached the table"
    assert "Traceback" not in shared_server.log
