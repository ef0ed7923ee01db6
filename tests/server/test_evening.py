"""An evening among people: who gets which seat, and who may do what to whom."""

import pytest

from jackrow import Game
from jackrow.records import Record, parse_record
from tests.support.client import RemotePlayer, RemoteTable, ok, refusal
from tests.support.server import Server


@pytest.fixture
def server(shared_server):
    return shared_server


def names(view):
    return [seat["bot"] or seat["name"] for seat in view["seats"]]


def wait_for_seat(table, name, **more):
    return ok(table.call("POST", "/waiting", body={"name": name, **more}))["token"]


def test_remove_means_the_person_who_was_shown(server):
    table = RemoteTable(server)
    table.join("Blue")
    shown = table.view()["seats"][0]["occupant"]
    ok(table.call("DELETE", "/seats/0", table.tokens[0]))
    table.join("Blue")
    assert refusal(table.call("DELETE", f"/seats/0?occupant={shown}", table.host)) == (409, "seat_changed")
    ok(table.call("DELETE", f"/seats/0?occupant={table.view()['seats'][0]['occupant']}", table.host))


def test_play_again_waits_for_everyone_and_shuts_nobody_out(server):
    table = RemoteTable.started(server)
    ok(table.call("POST", "/resign", table.tokens[0]))
    again = {"game": 1, "when_ready": True}
    view = ok(table.call("POST", "/rematch", table.tokens[1], again))
    assert (view["phase"], [seat["ready"] for seat in view["seats"]]) == ("over", [False, True])
    newcomer = wait_for_seat(table, "Red")
    for _ in range(2):
        view = ok(table.call("POST", "/rematch", table.tokens[0], again))
    assert (view["phase"], view["waiting"][0]["name"], view["wins"]) == ("lobby", "Red", [0, 1])
    view = ok(table.call("PATCH", "", table.host, {"players": 3}))
    assert (view["waiting"], ok(table.call("GET", "", newcomer))["seat"]) == ([], 2)
    assert (view["wins"], [each["kind"] for each in view["notices"][-2:]]) == (
        [0, 0, 0],
        ["score_aside", "joined"],
    )
    assert ok(table.call("PATCH", "", table.host, {"players": 4}))["wins"] == [0, 1]


def test_the_host_calls_off_a_game_only_as_it_begins(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable.between(server, blue, green)
    table.play_one()
    view = ok(table.call("POST", "/lobby", blue.key))
    assert (view["phase"], view["wins"], [game["phase"] for game in green.games()]) == (
        "lobby",
        [0, 0],
        ["lobby"],
    )
    assert parse_record(table.call("GET", "/record").content).result == "unfinished"
    ok(table.call("POST", "/start", blue.key))
    for _ in range(3):
        table.play_one()
    assert refusal(table.call("POST", "/lobby", blue.key)) == (409, "not_over")


def test_someone_who_waits_plays_on_for_a_leaver_under_their_own_name(server):
    blue, green, red = (RemotePlayer(server, name) for name in ("Blue", "Green", "Red"))
    table = RemoteTable.between(server, blue, green)
    if table.view()["turn"] == 0:
        table.play_one()
    table.play_one()
    assert refusal(table.call("POST", "/seats", red.key, {"seat": 1})) == (409, "already_started")
    ok(table.call("POST", "/waiting", red.key))
    ok(table.call("DELETE", "/seats/1", green.key))
    for _ in range(2):
        assert ok(table.call("POST", "/seats", red.key, {"seat": 1}))["seat"] == 1
    table.tokens[1] = red.key
    table.play_one(), table.play_one()
    assert names(ok(table.call("POST", "/resign", blue.key))) == ["Blue", "Red"]
    movers = parse_record(table.call("GET", "/record").content).movers
    assert [mover.occupant.name for mover in movers[-3:]] == ["Green", "Blue", "Red"]
    assert [each.games()[0]["outcome"] for each in (blue, green, red)] == ["lost", "left", "won"]
    assert ok(green.call("GET", "/totals"))["totals"] == []


def test_a_host_cannot_get_at_the_hand_of_someone_who_is_here(server):
    table = RemoteTable.dealt(server)
    with table.socket(table.tokens[1]) as guest:
        guest.until(lambda view: view["version"] > 3)
        assert refusal(table.call("POST", "/seats/1/offer", table.host)) == (409, "not_away")
        wait_for_seat(table, "Host again", seat=1)
        assert refusal(table.call("POST", "/waiting/1/seat", table.host)) == (409, "not_away")
    table.wait(lambda view: view["seats"][1]["away"])
    key = ok(table.call("POST", "/seats/1/offer", table.host))["key"]
    with table.socket(table.tokens[1]) as guest:
        guest.until(lambda view: not view["seats"][1]["away"])
        assert refusal(table.call("POST", "/claims", body={"key": key})) == (403, "bad_key")
        assert not ok(table.call("DELETE", "/seats/1", table.host))["seats"][1]["is_free"]
    assert refusal(table.call("POST", "/seats/1/offer", table.host)) == (403, "seat_sealed")


def test_a_seats_own_player_takes_it_back(server):
    blue, green, other = (RemotePlayer(server, name) for name in ("Blue", "Green", "Red"))
    table = RemoteTable.between(server, blue, green)
    hand = table.view(1)["hand"]
    ok(table.call("POST", "/waiting", other.key, {"seat": 1}))
    with table.socket(green.key) as asleep:
        asleep.receive()
    table.wait(lambda view: view["seats"][1]["away"])
    view = ok(table.call("POST", "/waiting/1/seat", blue.key))
    notice = view["notices"][-1]
    assert (notice["kind"], notice["name"], notice["by"], view["seats"][1]["lent_to"]) == (
        "seat_lent",
        "Green",
        "Red",
        "Red",
    )
    assert ("hand" in table.view(1), green.games()[0]["code"]) == (False, table.code)
    for _ in range(2):
        assert ok(table.call("POST", "/seats/1/reclaim", green.key))["hand"] == hand
    assert "hand" not in ok(table.call("GET", "", other.key))
    assert refusal(table.call("POST", "/seats/1/reclaim", other.key)) == (403, "not_your_seat")


def test_whoever_takes_over_keeps_the_evening_going_and_nothing_more(server):
    host, guest = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable.between(server, host, guest)
    with table.socket(guest.key) as staying:
        with table.socket(host.key) as sleeping:
            sleeping.receive()
        staying.until(lambda view: view["host_away"])
        assert ok(table.call("POST", "/host", guest.key))["seats"][1]["is_deputy"]
        clock = {"settings": {"turn_seconds": 1}}
        for request in (
            ("DELETE", ""),
            ("DELETE", "/seats/0"),
            ("POST", "/seats/0/offer"),
            ("PUT", "/seats/0/name"),
            ("PATCH", ""),
        ):
            body = {"PATCH": clock, "PUT": {"name": "Loser"}}.get(request[0])
            assert refusal(table.call(*request, guest.key, body)) == (403, "real_host_only"), request
        ok(table.call("POST", "/lobby", guest.key))
        ok(table.call("POST", "/start", guest.key))
    assert ok(table.call("PATCH", "", host.key, {"settings": {"hints": True}}))["is_host"]


def test_a_table_from_a_record_says_so_and_keeps_names_short(server):
    game = Game(seed=1)
    game.play(game.legal_moves()[0])
    record = str(Record.of(game, names=["x" * 500, "bot:hard"]))
    table = RemoteTable(server, opening={"record": record, "ply": 1})
    assert (table.view()["from_record"], RemoteTable(server).view()["from_record"]) == (True, False)
    table.join("Blue"), table.join("Green")
    ok(table.call("POST", "/start", table.host))
    assert ok(table.call("POST", "/resign", table.tokens[0]))["from_record"]
    assert parse_record(table.call("GET", "/record").content).movers[0].occupant.name == "x" * 40


@pytest.mark.slow
def test_a_phone_that_drops_without_a_word_is_away_since_it_was_last_heard(tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}") as server:
        table = RemoteTable.dealt(server)
        with (
            table.socket(table.tokens[1]) as staying,
            table.socket(table.tokens[0], ping_interval=None) as dropped,
        ):
            began = dropped.receive()["now"]
            dropped.connection.protocol.send_frame = lambda frame: None  # Not even a pong.
            away = staying.until(lambda view: view["seats"][0]["away"])
    assert away["now"] - began < 33  # Counted from when the drop was noticed, it would be 38.
