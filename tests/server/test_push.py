"""Word when it is my turn. Two processes share the outbox, and post to a service on loopback."""

import json
import subprocess
import sys
import threading
import time

import pytest

from jackrow import Game
from jackrow.server.gate.limits import SUBSCRIPTIONS
from jackrow.server.push.hosts import allowed_host, read_hosts
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening, refusal
from tests.support.push import PushService, encoded
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for

THREE_DAYS = {"pace": "slow", "turn_seconds": 259_200}


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def server(new_database, service):
    url = new_database()
    with Server(url, env=service.env).launch() as one, Server(url, env=service.env).launch() as other:
        other.wait_until_ready()
        yield one.wait_until_ready()


class Pair:
    """Blue is to move against Green, who then subscribes."""

    def __init__(self, server, service, settings=THREE_DAYS):
        self.server = server
        self.blue, self.green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
        dealt = opening(Game(seed=1))
        self.table = RemoteTable.between(server, self.blue, self.green, settings=settings, opening=dealt)
        self.inbox = service.inbox().subscribe(self.green)

    def outbox(self, column="attempts"):
        rows = sql(self.server.database_url, f"SELECT {column} FROM outbox WHERE code = '{self.table.code}'")
        return [value for (value,) in rows]

    def amend(self, changes):
        sql(self.server.database_url, f"UPDATE outbox SET {changes} WHERE code = '{self.table.code}'")

    def put_off(self):
        """Blue moves, and the service asks for two hours' peace."""
        self.inbox.answers = [(429, {"Retry-After": "7200"})]
        self.table.play_one()
        wait_for(lambda: self.outbox("due_at")[0] > time.time() + 7000)
        return self

    def posts_in_all(self):
        wait_for(lambda: not self.outbox())
        return len(self.inbox.posts)


def test_each_device_hears_once_in_its_language_and_of_no_card(server, service):
    pair = Pair(server, service)
    link = ok(pair.green.call("POST", "/links"))["link"]
    pair.green.key = ok(call(server, "POST", "/api/devices", body={"link": link}))["key"]
    second = service.inbox().subscribe(pair.green, language="nb")
    pair.table.play_one()
    words, headers, _ = pair.inbox.message(0)
    assert words == {
        "title": "Your turn, Green",
        "body": "With Blue",
        "deadline": {"text": "Move by {time}", "at": pytest.approx(time.time() + 259_200, abs=120)},
        "language": "en",
        "path": f"/t/{pair.table.code}",
        "tag": f"{pair.table.code} {pair.green.id}",
    }
    assert 259_000 < int(headers["ttl"]) <= 259_200
    assert pair.table.code not in str(headers)
    assert second.message(0).words["title"] == "Din tur, Green"
    assert (pair.posts_in_all(), len(second.posts)) == (1, 1)


def test_word_of_an_invitation_the_start_and_the_end(server, service):
    pair = Pair(server, service)
    blue, green, inbox = pair.blue, pair.green, pair.inbox
    ok(pair.table.call("POST", "/resign", blue.key))
    inbox.message(0)
    table = RemoteTable(server, by=blue, settings={"pace": "slow"}, opening=opening(Game(seed=1)))
    ok(table.call("PUT", "/seats/1/friend", blue.key, {"player": green.id}))
    inbox.message(1)
    table.join(token=green.key), table.join(token=blue.key)
    assert inbox.message(2).words["deadline"] is None
    assert inbox.titles() == ["The game is over", "You are invited to a game", "The game has started"]


def test_word_before_time_runs_out(server, service):
    pair = Pair(server, service)
    pair.table.play_one()
    pair.inbox.message(0)
    code, url = pair.table.code, server.database_url
    ((state,),) = sql(url, f"SELECT state FROM tables WHERE code = '{code}'")
    state = json.loads(state)
    state["clock"]["turn_began"] -= 250_000
    aged = "UPDATE tables SET state = :state, version = version + 1, due_at = 0 WHERE code = :code"
    sql(url, aged, state=json.dumps(state), code=code)
    first, second = pair.inbox.message(0), pair.inbox.message(1)
    assert second.words["title"] == "Your time is running out, Green"
    assert int(second.headers["ttl"]) <= 9200
    assert second.headers["topic"] == first.headers["topic"]


def test_nothing_is_queued_for_a_live_table_or_once_it_is_turned_off(server, service):
    live, slow = Pair(server, service, settings={}), Pair(server, service)
    assert slow.green.call("DELETE", "/push").status_code == 204
    assert ok(slow.green.call("GET", "/push"))["endpoint"] is None
    for pair in (live, slow):
        pair.table.play_one()
        assert (pair.outbox(), pair.inbox.posts) == ([], [])


def test_a_move_and_its_message_are_stored_together_or_not_at_all(server, service):
    pair = Pair(server, service)
    sql(server.database_url, "ALTER TABLE subscriptions RENAME TO elsewhere")
    try:
        assert refusal(pair.table.move(*pair.table.next_move())) == (503, "try_again")
    finally:
        sql(server.database_url, "ALTER TABLE elsewhere RENAME TO subscriptions")
    assert pair.table.view()["ply"] == 0


def test_a_service_that_hangs_holds_up_no_move_and_no_other_message(server, service):
    stuck, other, release = Pair(server, service), Pair(server, service), threading.Event()
    stuck.inbox.answers = [release]
    stuck.table.play_one()
    stuck.inbox.message(0)
    try:
        assert stuck.table.play_one()["ply"] == 2
        other.table.play_one()
        assert other.posts_in_all() == 1
        assert stuck.outbox() == [1]
    finally:
        release.set()


def test_a_failure_is_tried_again_but_not_for_ever(server, service):
    passing, lasting = Pair(server, service).put_off(), Pair(server, service).put_off()
    lasting.inbox.answers = [503] * 9
    passing.amend("due_at = 0"), lasting.amend("due_at = 0, attempts = 6")
    assert (passing.posts_in_all(), lasting.posts_in_all()) == (2, 2)
    assert lasting.inbox.path not in server.log


def test_a_stale_message_is_dropped(server, service):
    old, answered, signed_out = pairs = [Pair(server, service).put_off() for _ in range(3)]
    old.amend("queued_at = queued_at - 86401")
    answered.table.play_one()
    (device,) = ok(signed_out.green.call("GET", "/devices"))["devices"]
    assert signed_out.green.call("DELETE", f"/devices/{device['id']}").is_success
    for pair in pairs:
        pair.amend("due_at = 0")
    assert [pair.posts_in_all() for pair in pairs] == [1, 1, 1]


def test_only_a_subscription_that_is_gone_is_removed_and_no_redirect_is_followed(server, service):
    elsewhere = service.inbox()
    pairs = {status: Pair(server, service) for status in (302, 307, 403, 404, 410)}
    for status, pair in pairs.items():
        pair.inbox.answers = [(status, {"Location": elsewhere.endpoint})]
        pair.table.play_one()
    for status, pair in pairs.items():
        assert pair.posts_in_all() == 1
        assert (ok(pair.green.call("GET", "/push"))["endpoint"] is None) == (status in (404, 410))
    assert elsewhere.posts == []


def test_a_device_has_one_subscription_which_goes_with_its_player(server, service):
    player = RemotePlayer(server, "Red")
    first, last = (service.inbox().subscribe(player) for _ in range(2))
    stored = f"SELECT endpoint FROM subscriptions WHERE endpoint IN ('{first.endpoint}', '{last.endpoint}')"
    assert sql(server.database_url, stored) == [(last.endpoint,)]
    assert player.call("DELETE").is_success
    assert sql(server.database_url, stored) == []


def test_a_subscription_that_cannot_work_is_refused(server, service):
    player, inbox = RemotePlayer(server, "Red"), service.inbox()
    for changes, reason in [
        ({"endpoint": inbox.endpoint.replace("https", "http")}, "unknown_push_service"),
        ({"endpoint": f"https://127.0.0.1:{server.port}/"}, "unknown_push_service"),
        ({"endpoint": inbox.endpoint + "x" * 2048}, "bad_request"),
        ({"keys": {**inbox.keys, "p256dh": encoded(b"\4" + b"\1" * 64)}}, "bad_request"),
        ({"keys": {**inbox.keys, "auth": "short"}}, "bad_request"),
    ]:
        assert refusal(player.call("PUT", "/push", inbox.request(**changes))) == (422, reason)
    assert ok(player.call("GET", "/push"))["endpoint"] is None


def test_new_subscriptions_are_limited_but_not_one_that_is_sent_again(service, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}", env=service.env, rate_limit=True) as server:
        player, inbox = RemotePlayer(server, "Red"), service.inbox()
        for _ in range(SUBSCRIPTIONS.burst + 10):
            ok(player.call("PUT", "/push", inbox.request()))
        changed = (
            player.call("PUT", "/push", service.inbox().request()) for _ in range(2 * SUBSCRIPTIONS.burst)
        )
        assert any(answer.status_code == 429 for answer in changed)


def test_a_start_imports_no_push_library():
    script = "import sys, jackrow.server.native.listening; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"webpush", "cryptography", "httpx2", "sqlalchemy"} & set(imported) == {"sqlalchemy"}


@pytest.mark.parametrize(
    ("endpoint", "is_allowed"),
    [
        ("https://fcm.googleapis.com/fcm/send/a-b:C_d", True),
        ("https://updates.push.services.mozilla.com/wpush/v2/gAAA", True),
        ("https://web.push.apple.com/QGu", True),
        ("https://wns2-db5p.notify.windows.com/w/?token=BQ%2b%3d", True),
        ("https://push.example.org:8443/a", True),
        ("https://push.example.org/a", False),
        ("https://fcm.googleapis.com:8443/a", False),
        ("https://fcm.googleapis.com.example.org/a", False),
        ("https://fcm.googleapis.com@example.org/a", False),
        ("https://example.org\\.push.apple.com/a", False),
        ("https://example.org/.push.apple.com/a", False),
        ("https://notpush.apple.com/a", False),
        ("https://web.push.apple.com/a\n", False),
    ],
)
def test_only_known_and_named_hosts_are_allowed(endpoint, is_allowed):
    """Nothing is sent: this is only the reading of an address."""
    assert bool(allowed_host(endpoint, read_hosts(["Push.example.org:8443"]))) == is_allowed


@pytest.mark.parametrize("typed", ["https://push.example.org", "*.example.org", "example.org:99999"])
def test_a_bad_push_host_is_named(typed):
    with pytest.raises(ValueError, match="--push-host takes HOST"):
        read_hosts([typed])
