"""Signed out is out, and forgotten is gone."""

import secrets

import pytest

from jackrow.players.keys import MOST_DEVICES
from tests.support.client import RemotePlayer, RemoteTable, call, ok, refusal
from tests.support.owner import as_owner
from tests.support.sql import everything_stored


@pytest.fixture
def server(shared_server):
    return shared_server


def once():
    return {"Idempotency-Key": secrets.token_hex(16)}


def follow(server, link, **options):
    return call(server, "POST", "/api/devices", body={"link": link}, **options)


def another_device(player):
    return ok(follow(player.server, ok(player.call("POST", "/links"))["link"]))["key"]


def sign_out(server, device_key, by):
    devices = ok(call(server, "GET", "/api/players/me/devices", device_key))["devices"]
    device = next(each["id"] for each in devices if each["is_this"])
    assert call(server, "DELETE", f"/api/players/me/devices/{device}", by).status_code == 204


def totals_of(player):
    return [(each["name"], each["won"], each["lost"]) for each in ok(player.call("GET", "/totals"))["totals"]]


def test_all_that_a_device_has_seen_ends_with_it(server):
    player = RemotePlayer(server, "Blue")
    kept, table = another_device(player), RemoteTable.between(server, player, "bot:easy")
    recovery = ok(player.call("POST", "/links", {"kind": "recovery"}))["link"]
    offer = ok(table.call("POST", "/seats/0/offer", player.key))["key"]
    sign_out(server, player.key, by=kept)
    assert refusal(follow(server, recovery)) == (403, "bad_key")
    assert refusal(table.call("POST", "/claims", body={"key": offer})) == (403, "bad_key")
    assert refusal(table.call("GET", "", table.host)) == (401, "bad_token")
    assert ok(table.call("GET", "", kept))["is_host"]


def test_a_recovery_link_ends_with_a_device_that_followed_it_but_not_with_others(server):
    player = RemotePlayer(server, "Blue")
    recovery = ok(player.call("POST", "/links", {"kind": "recovery"}))["link"]
    sign_out(server, another_device(player), by=player.key)
    sign_out(server, ok(follow(server, recovery))["key"], by=player.key)
    assert refusal(follow(server, recovery)) == (403, "bad_key")


def test_signing_out_the_last_device_leaves_the_way_back(server):
    player = RemotePlayer(server, "Blue")
    recovery = ok(player.call("POST", "/links", {"kind": "recovery"}))["link"]
    sign_out(server, player.key, by=player.key)
    assert ok(follow(server, recovery))["id"] == player.id


def test_a_request_that_comes_again_revives_nothing(server):
    player, asked, followed = RemotePlayer(server, "Blue"), once(), once()
    link = ok(player.call("POST", "/links", headers=asked))["link"]
    sign_out(server, ok(follow(server, link, headers=followed))["key"], by=player.key)
    assert ok(player.call("POST", "/links", headers=asked))["link"] == link
    assert [refusal(follow(server, link, headers=each)) for each in ({}, followed)] == [(403, "bad_key")] * 2

    table = RemoteTable.between(server, player, "bot:easy")
    offer = ok(table.call("POST", "/seats/0/offer", player.key, headers=asked))["key"]
    ok(table.call("POST", "/claims", body={"key": offer}))
    ok(table.call("POST", "/seats/0/reclaim", player.key))
    assert ok(table.call("POST", "/seats/0/offer", player.key, headers=asked))["key"] == offer
    assert refusal(table.call("POST", "/claims", body={"key": offer})) == (403, "bad_key")


def test_two_people_with_one_request_key_stay_two(server):
    table, headers = RemoteTable(server), once()
    for path, secret in (("/api/players", "key"), (f"/api/tables/{table.code}/seats", "token")):
        answers = [ok(call(server, "POST", path, body={"name": name}, headers=headers)) for name in "AB"]
        names = [ok(call(server, "GET", "/api/players/me", each[secret]))["name"] for each in answers]
        assert names == ["A", "B"]


def test_one_device_too_many_signs_out_the_least_used(server):
    player = RemotePlayer(server, "Blue")
    unused, *others = (another_device(player) for _ in range(MOST_DEVICES))
    statuses = [
        call(server, "GET", "/api/players/me", key).status_code for key in (player.key, unused, *others)
    ]
    assert statuses == [200, 401] + [200] * len(others)


def test_the_owners_link_is_told_to_the_player_and_the_table(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable.between(server, blue, green)
    ok(call(server, "POST", f"/api/owner/players/{green.id}/links", headers=as_owner(server)))
    notice = table.view()["notices"][-1]
    assert (notice["kind"], notice["name"]) == ("owner_link", "Green")
    assert ["owner_link_at" in ok(each.call("GET")) for each in (blue, green)] == [False, True]


def test_the_owners_search_knows_the_case_of_every_letter(server):
    mark = secrets.token_hex(4)
    player = RemotePlayer(server, f"Åse {mark}")
    found = ok(
        call(server, "GET", "/api/owner/players", params={"name": f"åSE {mark}"}, headers=as_owner(server))
    )
    assert [each["id"] for each in found["players"]] == [player.id]


def test_a_forgotten_name_is_nowhere_and_the_friend_keeps_their_results(server):
    name, friend = f'Gone "{secrets.token_hex(4)}"', RemotePlayer(server, "Green")
    mark, played = name[6:-1], RemoteTable(server, by=friend)
    played.join(name), played.join(token=friend.key)
    ok(played.call("POST", "/start", friend.key))
    played.play_one(), played.play_one()
    ok(played.call("POST", "/resign", played.tokens[0]))
    gone = RemotePlayer(server, name)
    ok(gone.call("POST", "/adoptions", {"code": played.code, "tokens": [played.tokens[0]]}))
    opening = {"record": played.call("GET", "/record").text, "ply": 2}
    RemoteTable(server, by=friend, opening=opening)
    played_on = RemoteTable.between(server, friend, "bot:easy", opening=opening)
    ok(played_on.call("POST", "/waiting", gone.key))
    ok(played_on.call("DELETE", "/waiting/1", gone.key))
    assert mark in played_on.call("GET").text

    assert gone.call("DELETE").status_code == 204
    assert mark not in everything_stored(server.database_url)
    assert totals_of(friend) == [("", 1, 0)]
    ok(played_on.call("POST", "/resign", friend.key))
    assert all(
        mark not in each.call("GET", path).text for each in (played, played_on) for path in ("", "/record")
    )
    ok(RemoteTable.between(server, friend, RemotePlayer(server, name)).call("POST", "/resign", friend.key))
    assert (name, 0, 1) in totals_of(friend)
