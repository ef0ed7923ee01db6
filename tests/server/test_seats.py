import pytest

from jackrow import Board
from tests.support.client import RemoteTable, call, ok, refusal


@pytest.fixture
def server(shared_server):
    return shared_server


def names(view):
    return [seat["bot"] or seat["name"] for seat in view["seats"]]


@pytest.mark.parametrize(
    ("body", "reason", "words"),
    [
        ({"seats": ["human"] * 5}, "bad_table", "not 5"),
        ({"seats": ["human"] * 4, "sides": 3}, "bad_table", "form 2 sides"),
        ({"seats": ["human", "bot:my_bot.py:MyBot"]}, "unknown_bot", "choose from random"),
        ({"seats": ["human", "robot"]}, "bad_table", "robot"),
        ({"seats": ["human"] * 2, "side": 2}, "bad_request", "side"),
        ({"seats": ["human"] * 2, "settings": {"board": "2S 3S"}}, "bad_board", "row"),
        ({"seats": ["human"] * 2, "opening": {"record": "hello", "ply": 0}}, "bad_file", "record"),
        ({}, "bad_request", "seats"),
    ],
)
def test_a_table_that_cannot_be_says_why(server, body, reason, words):
    answer = call(server, "POST", "/api/tables", body=body)
    assert refusal(answer) == (422, reason)
    assert words in answer.json()["detail"]


def test_a_lobby_is_arranged(server):
    table = RemoteTable(server, ["human", "bot:easy", "human", "human"])
    assert [table.join(name) for name in "AB"] == [0, 2]
    assert refusal(table.call("POST", "/start", table.host)) == (409, "seats_open")
    assert ok(table.call("POST", "/seats/2/swap", table.tokens[2], {"to": 3}))["seat"] == 3
    assert refusal(table.call("POST", "/seats/3/swap", table.tokens[2], {"to": 0})) == (409, "seat_taken")
    filled = ok(table.call("PUT", "/seats/2", table.host, {"occupant": "bot:hard"}))
    assert names(filled) == ["A", "easy", "hard", "B"]
    assert refusal(table.call("POST", "/seats", body={"name": "C"})) == (409, "table_full")
    assert names(ok(table.call("PATCH", "", table.host, {"players": 2}))) == ["A", "B"]
    assert refusal(table.call("PATCH", "", table.host, {"players": 7})) == (422, "bad_table")
    assert ok(table.call("PATCH", "", table.host, {"players": 9}))["sides"] == 3


def test_house_rules_are_shown_kept_and_fixed_at_the_start(server):
    board = Board.shuffled(3)
    rules = {"sequences_to_win": 1, "nine_is_two": True, "breakable": True, "play_on": True}
    table = RemoteTable.started(server, settings={**rules, "board": str(board)})
    view = table.view()
    assert rules.items() <= view["settings"].items()
    assert (view["board"], view["sequences_to_win"]) == (list(board.cards), 1)
    change = {"settings": {"breakable": False}}
    assert refusal(table.call("PATCH", "", table.host, change)) == (409, "already_started")
    ok(table.call("POST", "/resign", table.tokens[0]))
    assert ok(table.call("POST", "/lobby", table.host))["wins"] == [0, 1]
    assert not ok(table.call("PATCH", "", table.host, change))["settings"]["breakable"]


@pytest.mark.parametrize(
    "name", ["<b>Å</b>", "👨‍👩‍👧 蓝", "أزرق", "'); DROP TABLE moves; --", "=1+1", "{0}%s"]
)
def test_names_stay_as_typed(two_servers, name):
    table = RemoteTable(two_servers[0])
    table.join(name)
    assert names(table.view(server=two_servers[1]))[0] == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("x" * 41, "long_name"),
        (" \u200b", "empty_name"),
        ("a\nb", "unprintable_name"),
        ("\x00", "unprintable_name"),
    ],
)
def test_names_that_cannot_be_shown_are_refused(server, name, reason):
    assert refusal(RemoteTable(server).call("POST", "/seats", body={"name": name})) == (422, reason)


def test_a_code_is_read_as_people_type_it(server):
    code = RemoteTable(server).code
    assert ok(call(server, "GET", f"/api/tables/{code[:3].lower()}-{code[3:]}"))["code"] == code


def test_a_removed_token_stops_at_once_in_every_process(two_servers):
    one, other = two_servers
    table = RemoteTable.dealt(one)
    with table.socket(table.tokens[1], server=other) as socket:
        assert socket.receive()["hands"][0]["hand"]
        ok(table.call("DELETE", "/seats/1", table.host))
        assert refusal(table.call("GET", "", table.tokens.pop(1), server=other)) == (401, "bad_token")
        message = socket.until(lambda view: view["seats"][1]["stand_in"] == "left")
    assert (message["hands"], message["roles"]) == ([], [{"seat": None, "is_host": False}])
    assert table.play_out()["is_over"]


def test_the_host_gives_a_seat_back_in_sight_of_the_table(server):
    table = RemoteTable.dealt(server)
    hand = table.view(1)["hand"]
    offer = ok(table.call("POST", "/seats/1/offer", table.host))
    assert offer["url"] == f"{server.url}/t/{table.code}#claim={offer['key']}"
    claimed = ok(table.call("POST", "/claims", body={"key": offer["key"]}))
    view = ok(table.call("GET", "", claimed["token"]))
    assert view["hand"] == hand
    assert [notice["kind"] for notice in view["notices"][-2:]] == ["seat_offered", "seat_moved"]
    assert refusal(table.call("GET", "", table.tokens[1])) == (401, "bad_token")
    assert refusal(table.call("POST", "/claims", body={"key": offer["key"]})) == (403, "bad_key")


def test_a_bot_stands_in_only_for_the_absent_and_until_they_return(two_servers):
    one, other = two_servers
    table = RemoteTable.dealt(one)
    with table.socket(table.tokens[1]) as staying:
        with table.socket(table.tokens[0], server=other) as leaving:
            leaving.until(lambda view: not view["seats"][0]["away"])
            assert refusal(table.call("PUT", "/seats/0/stand-in", table.tokens[1])) == (409, "not_away")
        assert not staying.until(lambda view: view["seats"][0]["away"])["table"]["seats"][1]["away"]
        ok(table.call("PUT", "/seats/0/stand-in", table.tokens[1]))
        assert staying.until(lambda view: view["turn"] == 1)["table"]["history"][0]["by"] == "bot"
        with table.socket(table.tokens[0], server=other):
            back = staying.until(lambda view: not view["seats"][0]["away"])["table"]
    assert (back["seats"][0]["stand_in"], back["notices"][-1]["kind"]) == (None, "returned")


def test_someone_carries_on_when_the_host_leaves(server):
    table = RemoteTable(server)
    table.join("Host", table.host)
    table.join("Guest")
    ok(table.call("DELETE", "/seats/0", table.tokens[0]))
    assert table.view(1)["is_host"]
    assert refusal(table.call("POST", "/start", table.host)) == (401, "bad_token")


def test_someone_carries_on_when_the_host_is_away(server):
    table = RemoteTable(server)
    with table.socket(table.host) as host:
        host.receive()
        table.join()
        assert refusal(table.call("POST", "/host", table.tokens[0])) == (409, "host_present")
    table.wait(lambda view: view["host_away"])
    assert ok(table.call("POST", "/host", table.tokens[0]))["is_host"]


def test_one_socket_carries_the_hands_of_pass_and_play(server):
    table = RemoteTable.dealt(server, ["human"] * 3)
    with table.socket(table.tokens[2], table.tokens[0]) as socket:
        assert [hand["seat"] for hand in socket.receive()["hands"]] == [0, 2]
        ok(table.call("POST", "/reactions", table.tokens[1], {"reaction": "wow"}))
        socket.until(lambda view: view["notices"][-1]["reaction"] == "wow")
        socket.connection.send("ping")
        while socket.receive() != {"type": "pong"}:
            pass


def test_a_deleted_table_is_gone_everywhere(two_servers):
    one, other = two_servers
    table = RemoteTable.dealt(one)
    with table.socket(server=other) as socket:
        socket.receive()
        assert table.call("DELETE", "", table.host).status_code == 204
        assert socket.error() == "no_table"
    for server in two_servers:
        assert refusal(table.call("GET", server=server)) == (404, "no_table")


def test_a_loopback_server_says_that_phones_cannot_join(server):
    invitation = ok(RemoteTable(server).call("GET", "/invitation"))
    assert invitation["reachable"] is False
    assert invitation["qr"].startswith("data:image/svg+xml")
