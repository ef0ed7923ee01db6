"""A new phone is simply me."""

import pytest

from tests.support.client import RemotePlayer, RemoteTable, ok, refusal


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def family(server):
    return [RemotePlayer(server, name) for name in ("Ann", "Bo", "Cy")]


def lose_phone(table, seat):
    with table.socket(table.tokens[seat]) as socket:
        socket.receive()
    table.wait(lambda view: view["seats"][seat]["away"])


@pytest.mark.parametrize("games", [1, 2])
def test_leaving_from_the_new_phone_is_leaving(server, family, games):
    ann, bo, cy = family
    table, phone = RemoteTable.between(server, ann, bo, cy), RemotePlayer(server, "Bo")
    lose_phone(table, 1)
    ok(table.call("POST", "/waiting", phone.key, {"seat": 1}))
    view = ok(table.call("POST", "/waiting/1/seat", ann.key))
    assert (view["seats"][1]["name"], view["seats"][1]["lent_to"], view["notices"][-1]["kind"]) == (
        "Bo",
        None,
        "seat_moved",
    )
    if games == 2:
        ok(table.call("POST", "/resign", ann.key)), ok(table.call("POST", "/resign", cy.key))
        ok(table.call("POST", "/rematch", ann.key, {"game": 1}))
    view = ok(table.call("DELETE", "/seats/1", phone.key))
    assert (view["seats"][1]["stand_in"], view["notices"][-1]["kind"]) == ("left", "left")
    assert ok(table.call("POST", "/seats/1/reclaim", phone.key))["seat"] == 1


@pytest.mark.slow
def test_a_deputy_gives_back_or_frees_an_absent_seat_in_the_open(server, family):
    ann, bo, cy = family
    table, phone = RemoteTable.between(server, ann, bo, cy), RemotePlayer(server, "Cy")
    with table.socket(bo.key):
        with table.socket(cy.key):
            lose_phone(table, 0)
            ok(table.call("POST", "/host", bo.key))
            assert refusal(table.call("DELETE", "/seats/2", bo.key)) == (409, "not_away")
        lose_phone(table, 2)
        ok(table.call("POST", "/waiting", phone.key, {"seat": 0}))
        assert refusal(table.call("POST", "/waiting/1/seat", bo.key)) == (403, "real_host_only")
        ok(table.call("POST", "/waiting", phone.key, {"seat": 2}))
        assert ok(table.call("POST", "/waiting/1/seat", bo.key))["notices"][-1]["kind"] == "seat_moved"
        table.tokens[2] = phone.key
        assert table.view(2)["hand"]
        lose_phone(table, 2)
        notice = ok(table.call("DELETE", "/seats/2", bo.key))["notices"][-1]
    assert (notice["kind"], notice["name"], notice["by"]) == ("removed", "Cy", "Bo")


def test_whoever_asks_for_their_own_seat_is_never_dealt_another(server, family):
    ann, bo, cy = family
    table, phone = RemoteTable.between(server, ann, bo, cy), RemotePlayer(server, "Bo")
    ok(table.call("POST", "/waiting", phone.key, {"seat": 1}))
    ok(table.call("DELETE", "/seats/2", cy.key))
    ok(table.call("POST", "/resign", ann.key)), ok(table.call("POST", "/resign", bo.key))
    view = ok(table.call("POST", "/rematch", ann.key, {"game": 1}))
    assert (view["game"], view["seats"][2]["stand_in"], view["waiting"][0]["seat"]) == (2, "left", 1)


def test_a_request_made_before_the_old_phone_is_missed_stands_until_its_player_is_back(server, family):
    table = RemoteTable.between(server, *family[:2])
    ok(table.call("POST", "/waiting", body={"name": "Bo", "seat": 1}))
    lose_phone(table, 1)
    assert table.view()["waiting"][0]["seat"] == 1
    with table.socket(family[1].key) as socket:
        assert socket.until(lambda view: not view["seats"][1]["away"])["table"]["waiting"] == []


@pytest.mark.parametrize("is_missed_yet", [True, False])
def test_my_own_name_in_a_lobby_is_my_seat(server, family, is_missed_yet):
    table, phone = RemoteTable(server, ["human"] * 3, family[0]), RemotePlayer(server, "bo")
    table.join(token=family[0].key), table.join(token=family[1].key)
    with table.socket(phone.key):
        if not is_missed_yet:
            ok(table.call("POST", "/waiting", phone.key, {"seat": 1}))
        with table.socket(family[1].key) as old:
            old.receive()
        table.wait(lambda view: view["seats"][1]["away"] or view["seats"][1]["name"] == "bo")
        assert table.join(token=phone.key) == 1
    assert [seat["name"] for seat in table.view()["seats"]] == ["Ann", "bo", ""]


def test_at_a_full_table_a_guest_asks_to_change_sides(server):
    table = RemoteTable(server, ["human"] * 4)
    for name in "ABCD":
        table.join(name)

    def ask():
        return ok(table.call("PUT", "/seats/0/swap-request", table.tokens[0], {"to": 1}))

    assert ask()["seats"][0]["swap_to"] == 1
    assert refusal(table.call("POST", "/seats/2/swap", table.tokens[2], {"to": 0})) == (409, "seat_taken")
    declined = ok(table.call("DELETE", "/seats/0/swap-request", table.tokens[1]))
    assert (declined["seats"][0]["swap_to"], declined["notices"][-1]["kind"]) == (None, "swap_declined")
    ask()
    seats = ok(table.call("POST", "/seats/1/swap", table.tokens[1], {"to": 0}))["seats"]
    assert [(each["name"], each["swap_to"]) for each in seats[:2]] == [("B", None), ("A", None)]
