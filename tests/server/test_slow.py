"""Games over days."""

import pytest

from tests.support.client import RemotePlayer, RemoteTable, call, ok, refusal

THREE_DAYS = {"pace": "slow", "turn_seconds": 259_200}


@pytest.fixture
def server(shared_server):
    return shared_server


@pytest.fixture
def family(server):
    return RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")


@pytest.mark.parametrize(
    "settings", [{"turn_seconds": 3601}, {"pace": "slow", "turn_seconds": 14 * 86_400 + 1}]
)
def test_a_turn_is_no_longer_than_its_pace_allows(server, settings):
    answer = call(server, "POST", "/api/tables", body={"seats": ["human"] * 2, "settings": settings})
    assert refusal(answer) == (422, "bad_request")


def test_it_starts_when_full_and_nobody_is_away_or_replaced(server, family):
    blue, green = family
    table = RemoteTable(server, by=blue, settings=THREE_DAYS)
    table.join(token=blue.key), table.join(token=green.key)
    view = table.view()
    assert (view["phase"], view["clock"]["seconds_left"] > 259_000) == ("playing", True)
    assert ok(table.call("POST", "/start", blue.key))["game"] == 1
    live = RemoteTable.between(server, blue, green)
    for each in (table, live):
        with each.socket(green.key) as socket:
            socket.receive()
    live.wait(lambda view: view["seats"][1]["away"])
    assert not table.view()["seats"][1]["away"]
    for method, path in (("PUT", "/seats/1/stand-in"), ("DELETE", "/seats/1")):
        assert refusal(table.call(method, path, blue.key)) == (409, "has_time")
    assert refusal(table.call("POST", "/seats/1/offer", blue.key)) == (409, "not_away")
    assert refusal(table.call("PATCH", "", blue.key, {"settings": {"turn_seconds": 1}})) == (
        409,
        "needs_agreement",
    )


def test_the_pace_changes_only_by_agreement(server, family):
    blue, green = family
    table = RemoteTable.between(server, blue, green)
    assert refusal(table.call("PATCH", "", blue.key, {"settings": THREE_DAYS})) == (409, "needs_agreement")
    for _ in range(2):
        view = ok(table.call("PUT", "/pace", green.key, THREE_DAYS))
    assert (view["settings"]["pace"], view["proposal"]) == ("live", {**THREE_DAYS, "agreed": [1]})
    assert ok(table.call("DELETE", "/pace", blue.key))["proposal"] is None
    for player in (blue, green, green):
        view = ok(table.call("PUT", "/pace", player.key, THREE_DAYS))
    assert (THREE_DAYS.items() <= view["settings"].items(), view["proposal"]) == (True, None)


def test_a_seat_is_kept_for_someone_the_host_has_played(server, family):
    blue, green = family
    table = RemoteTable(server, by=blue, settings=THREE_DAYS)
    table.join(token=blue.key)
    assert refusal(table.call("PUT", "/seats/1/friend", blue.key, {"player": green.id})) == (
        409,
        "not_a_friend",
    )
    ok(RemoteTable.between(server, blue, green).call("POST", "/resign", blue.key))
    assert (
        ok(table.call("PUT", "/seats/1/friend", blue.key, {"player": green.id}))["seats"][1]["invited"]
        == "Green"
    )
    assert refusal(table.call("POST", "/seats", body={"name": "Red"})) == (409, "table_full")
    assert [game["is_invitation"] for game in green.games(show="waiting")] == [True]
    ok(table.call("DELETE", "/seats/1/friend", green.key))
    assert green.games(show="waiting") == []
    ok(table.call("PUT", "/seats/1/friend", blue.key, {"player": green.id}))
    table.join(token=green.key)
    assert [(game["phase"], game["is_invitation"]) for game in green.games(limit=1)] == [("playing", False)]


def test_asking_for_another_game_invites_the_others(server, family):
    blue, green = family
    table = RemoteTable.between(server, blue, green, settings=THREE_DAYS)
    ok(table.call("POST", "/resign", blue.key))
    ok(table.call("POST", "/rematch", green.key, {"game": 1, "when_ready": True}))
    waiting = [
        (game["game"], game["is_invitation"]) for each in family for game in each.games(show="waiting")
    ]
    assert waiting == [(2, True), (2, False)]
