"""Players, their devices and their games."""

import io
import secrets
import zipfile
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest

from jackrow import Game
from jackrow.records import Occupant, parse_record
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening, refusal
from tests.support.owner import as_owner
from tests.support.server import Server
from tests.support.sql import everything_stored, sql


@pytest.fixture
def server(shared_server):
    return shared_server


def once():
    return {"Idempotency-Key": secrets.token_hex(16)}


def cookie_of(answer):
    return {"Cookie": answer.headers["set-cookie"].partition(";")[0]}


def test_a_key_hosts_and_joins_and_gets_the_same_seat_again(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable(server, by=blue)
    assert [ok(table.call("POST", "/seats", each.key))["seat"] for each in (green, blue, green)] == [0, 1, 0]
    assert refusal(table.call("POST", "/start", green.key)) == (403, "host_only")
    view = ok(table.call("POST", "/start", blue.key))
    assert ([seat["name"] for seat in view["seats"]], len(view["hand"])) == (["Green", "Blue"], 7)
    assert ok(table.call("POST", "/seats", green.key, {}))["seat"] == 0
    for seat, player in enumerate((green, blue)):
        (game,) = player.games()
        wanted = {"code": table.code, "game": 1, "is_over": False, "your_turn": view["turn"] == seat}
        assert wanted.items() <= game.items()
        assert player.games(show="your_turn" if game["your_turn"] else "waiting") == [game]
        assert player.games(show="waiting" if game["your_turn"] else "your_turn") == []


def test_no_key_or_link_is_stored_or_logged(server):
    player = RemotePlayer(server, "Blue")
    link = ok(player.call("POST", "/links", {"kind": "recovery"}))["link"]
    RemoteTable.between(server, player, "bot:easy")
    stored = repr(
        [sql(server.database_url, f"SELECT * FROM {name}") for name in ("devices", "tables", "games")]
    )
    for secret in (player.key.partition(".")[2], link):
        assert secret not in stored + server.log


def test_a_browsers_key_is_in_a_cookie_that_does_nothing_by_itself(server):
    made = call(server, "POST", "/api/players", body={"name": "Blue", "cookie": True})
    player, flags = ok(made), made.headers["set-cookie"].lower()
    assert "key" not in player
    assert ("httponly" in flags, "samesite=strict" in flags, "secure" in flags.split("; ")) == (
        True,
        True,
        False,
    )
    other = call(server, "POST", "/api/players", body={"name": "Green", "cookie": True})
    both = {"Cookie": "; ".join(cookie_of(each)["Cookie"] for each in (made, other))}
    assert ok(call(server, "GET", "/api/players", headers=both))["players"] == [player, ok(other)]
    token = f"@{player['id']}"
    assert ok(call(server, "GET", "/api/players/me", token, headers=both)) == player
    assert refusal(call(server, "GET", "/api/players/me", headers=both)) == (401, "needs_token")
    assert refusal(call(server, "GET", "/api/players/me", token, headers=cookie_of(other))) == (
        401,
        "signed_out",
    )


def test_a_programs_cookie_jar_works_under_api_alone(server):
    with httpx2.Client(base_url=server.url, trust_env=False, timeout=60) as jar:
        player = ok(jar.post("/api/players", json={"cookie": True}))
        token = {"Authorization": f"Bearer @{player['id']}"}
        assert ok(jar.get("/api/players"))["players"] == [ok(jar.get("/api/players/me", headers=token))]
        assert jar.delete("/api/players/me", headers=token).is_success
        assert not jar.cookies


def test_every_request_that_makes_something_can_be_sent_again(two_servers):
    def twice(path, token=None, body=None):
        headers = once()
        with ThreadPoolExecutor() as pool:
            sent = pool.map(lambda each: call(each, "POST", path, token, body, headers=headers), two_servers)
            answers = [{**ok(answer), "url": None, "qr": None} for answer in sent]
        assert answers[0] == answers[1], path
        return answers[0]

    key = twice("/api/players", body={"name": "Blue"})["key"]
    assert twice("/api/devices", body={"link": twice("/api/players/me/links", key)["link"]})["name"] == "Blue"
    made = twice("/api/tables", key, {"seats": ["human"] * 2})
    path = f"/api/tables/{made['code']}"
    first, last = twice(f"{path}/seats", body={"name": "A"}), twice(f"{path}/seats", body={"name": "B"})
    assert (first["seat"], last["seat"]) == (0, 1)
    twice(f"{path}/waiting", body={"name": "C"})
    moved = twice(f"{path}/claims", body={"key": twice(f"{path}/seats/0/offer", first["token"])["key"]})
    view = ok(call(two_servers[0], "GET", path, moved["token"]))
    assert (view["seat"], len(view["waiting"])) == (0, 1)
    assert len(ok(call(two_servers[0], "GET", "/api/players/me/games", key))["games"]) == 1
    guessable = {"Idempotency-Key": "1"}
    assert refusal(call(two_servers[0], "POST", "/api/players", headers=guessable)) == (422, "bad_request")


def test_a_device_is_added_once_by_a_link_and_signed_out_everywhere(two_servers):
    one, other = two_servers
    player = RemotePlayer(one, "Blue")
    table = RemoteTable.between(one, player, "bot:easy")
    link = ok(player.call("POST", "/links"))
    assert link["url"] == f"{one.url}/me#link={link['link']}"
    agent = {"User-Agent": "Mozilla/5.0 (iPhone; CPU iPhone OS 15_0) Version/15.0 Safari/604.1"}
    phone = ok(call(other, "POST", "/api/devices", body={"link": link["link"]}, headers=agent))["key"]
    assert refusal(call(one, "POST", "/api/devices", body={"link": link["link"]})) == (403, "bad_key")
    devices = ok(player.call("GET", "/devices"))["devices"]
    assert [(each["label"], each["is_this"]) for each in devices] == [("", True), ("iPhone, Safari", False)]
    with table.socket(phone, server=other) as socket:
        assert socket.receive()["hands"][0]["hand"]
        assert player.call("DELETE", f"/devices/{devices[1]['id']}").status_code == 204
        while socket.receive()["hands"]:
            pass
    assert refusal(table.call("GET", "", phone, server=other)) == (401, "signed_out")
    assert table.view(0)["hand"]


def test_a_recovery_link_works_until_it_is_replaced(server):
    player = RemotePlayer(server, "Blue")
    old = ok(player.call("POST", "/links", {"kind": "recovery"}))["link"]
    for _ in range(2):
        assert ok(call(server, "POST", "/api/devices", body={"link": old}))["id"] == player.id
    assert refusal(call(server, "GET", "/api/players/me", f"player.{old}")) == (401, "signed_out")
    ok(player.call("POST", "/links", {"kind": "recovery"}))
    assert refusal(call(server, "POST", "/api/devices", body={"link": old})) == (403, "bad_key")


def test_a_game_that_ends_is_news_and_counts_once(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable.between(server, blue, green)
    winner = table.play_out()["winner"]
    ok(table.call("PUT", "/seats/0/name", blue.key, {"name": "Navy"}))
    (game,) = green.games(show="news")
    assert (game["is_over"], game["your_turn"], game["marks"]) == (True, False, [])
    assert game["outcome"] == {0: "lost", 1: "won", None: "drawn"}[winner]
    assert green.call("POST", "/seen", {"code": table.code, "game": 1}).status_code == 204
    assert (green.games(show="news"), len(blue.games(show="news"))) == ([], 1)
    for number in (1, 2):
        ok(table.call("POST", "/rematch", blue.key, {"game": number}))
        ok(table.call("POST", "/resign", blue.key))
    (total,) = ok(green.call("GET", "/totals"))["totals"]
    assert (total["name"], total["won"], total["lost"]) == ("Navy", 2 + (winner == 1), winner == 0)

    first = ok(green.call("GET", "/games", params={"limit": 2}))
    rest = ok(green.call("GET", "/games", params={"limit": 2, "before": first["next"]}))
    assert ([each["game"] for each in first["games"] + rest["games"]], rest["next"]) == ([3, 2, 1], None)
    archive = zipfile.ZipFile(io.BytesIO(green.call("GET", "/records").content))
    wanted = [table.call("GET", f"/record?game={number}").content for number in (3, 2, 1)]
    assert [archive.read(name) for name in archive.namelist()] == wanted


def test_help_is_marked_in_the_list_and_the_record(server):
    player = RemotePlayer(server, "hard bot")
    table = RemoteTable.between(server, player, "bot:hard")
    table.next_move()
    ok(table.call("GET", "/hint", player.key))
    table.play_one()
    ok(table.call("POST", "/undo", player.key, {"ply": table.next_move()[1]}))
    ok(table.call("POST", "/resign", player.key))
    (game,) = player.games()
    assert (game["marks"], game["others"]) == (
        ["hints", "take_backs"],
        [{"name": "", "bot": "hard", "side": 1}],
    )
    record = parse_record(table.call("GET", "/record").content)
    assert (record.hints, record.take_backs) == ((0,), (0,))
    assert record.occupants == (Occupant("hard bot"), Occupant("hard", is_bot=True))
    assert [(each["bot"], each["lost"]) for each in ok(player.call("GET", "/totals"))["totals"]] == [
        ("hard", 1)
    ]


def test_a_stand_ins_moves_are_not_the_players(server):
    blue, green = RemotePlayer(server, "Blue"), RemotePlayer(server, "Green")
    table = RemoteTable.between(server, blue, green, opening=opening(Game(seed=1)))
    ok(table.call("PUT", "/seats/0/stand-in?once=true", blue.key))
    assert table.wait(lambda view: view["turn"] == 1)["seats"][0]["stand_in"] is None
    table.play_one(), table.play_one()
    ok(table.call("POST", "/resign", green.key))
    movers = parse_record(table.call("GET", "/record").content).movers
    made_by = [(str(mover.occupant), mover.cause) for mover in movers]
    assert made_by == [("bot:medium", "stand-in"), ("Green", None), ("Blue", None)]
    assert blue.games()[0]["marks"] == ["stand_in", "from_record"]
    assert ok(blue.call("GET", "/totals"))["totals"][0]["won_with_help"] == 1


def test_a_new_name_reaches_running_tables_and_namesakes_differ(server):
    one, other = RemotePlayer(server, "Blue"), RemotePlayer(server, "Gren")
    table = RemoteTable.between(server, one, other)
    ok(other.call("PATCH", "", {"name": " ｂlue "}))
    assert [seat["name"] for seat in table.view()["seats"]] == ["Blue", "ｂlue (2)"]
    assert refusal(other.call("PATCH", "", {"name": "x" * 41})) == (422, "long_name")


def test_someone_who_is_forgotten_leaves_no_name_and_the_others_keep_their_games(server):
    name = f"Gone {secrets.token_hex(4)}"
    gone, friend = RemotePlayer(server, name), RemotePlayer(server, "Green")
    alone, shared = RemoteTable.between(server, gone, "bot:easy"), RemoteTable.between(server, gone, friend)
    ok(shared.call("POST", "/resign", gone.key))
    ok(shared.call("POST", "/rematch", gone.key, {"game": 1}))
    assert gone.call("DELETE").status_code == 204
    assert refusal(gone.call("GET")) == (401, "signed_out")
    assert refusal(alone.call("GET")) == (404, "no_table")
    assert [(game["game"], game["outcome"]) for game in friend.games()] == [(2, None), (1, "won")]
    assert shared.view(1)["is_host"]
    assert name not in everything_stored(server.database_url)


def test_a_player_adopts_tokens_with_their_games(server):
    table = RemoteTable(server)
    table.join("Blue", table.host), table.join("Green")
    ok(table.call("POST", "/start", table.host))
    for number in (1, 2):
        ok(table.call("POST", "/resign", table.tokens[number - 1]))
        table.call("POST", "/rematch", table.host, {"game": 1})
    player, thief = RemotePlayer(server, "Blue"), RemotePlayer(server, "Red")
    tokens = [table.host, table.tokens[1], table.tokens[0], "made up"]
    for _ in range(2):
        adopted = ok(player.call("POST", "/adoptions", {"code": table.code, "tokens": tokens, "seen": False}))
        assert adopted["tokens"] == [table.host, table.tokens[0]]
    assert (
        ok(thief.call("POST", "/adoptions", {"code": table.code, "tokens": adopted["tokens"]}))["tokens"]
        == []
    )
    assert [(each["outcome"], each["is_news"]) for each in player.games()] == [("won", True), ("lost", False)]
    assert [(each["won"], each["lost"]) for each in ok(player.call("GET", "/totals"))["totals"]] == [(1, 1)]
    assert ok(table.call("GET", "", player.key))["is_host"]
    assert table.view(0)["seat"] == 0


def test_a_player_may_be_forgotten_half_way_through_an_adoption(database):
    with Server(database) as server:
        table = RemoteTable(server)
        table.join("Blue", table.host), table.join("Green")
        ok(table.call("POST", "/start", table.host))
        ok(table.call("POST", "/resign", table.tokens[0]))
        ok(table.call("POST", "/rematch", table.host, {"game": 1}))
        player = RemotePlayer(server, "Blue")
        # The player goes just as the table is changed, and so before the guest is merged.
        trigger = "CREATE TRIGGER forget AFTER UPDATE ON tables"
        if database.startswith("sqlite"):
            sql(database, f"{trigger} BEGIN DELETE FROM players WHERE home IS NULL; END")
        else:
            body = "BEGIN DELETE FROM players WHERE home IS NULL; RETURN NULL; END"
            sql(database, f"CREATE FUNCTION forget() RETURNS trigger LANGUAGE plpgsql AS '{body}'")
            sql(database, f"{trigger} EXECUTE FUNCTION forget()")
        adoption = {"code": table.code, "tokens": [table.tokens[0]]}
        assert refusal(player.call("POST", "/adoptions", adoption)) == (401, "signed_out")
        assert table.view(0)["seat"] == 0


def test_the_owner_gives_anyone_their_identity_back(server):
    def as_the_owner(method, path, **options):
        assert refusal(call(server, method, f"/api/owner{path}", player.key, **options)) == (
            403,
            "owner_only",
        )
        return ok(call(server, method, f"/api/owner{path}", headers=as_owner(server), **options))

    name = f"100% {secrets.token_hex(4)}"
    player = RemotePlayer(server, name)
    table = RemoteTable(server)
    table.join("Old phone", table.host), table.join(token=player.key)
    listed = next(each for each in as_the_owner("GET", "/tables")["tables"] if each["code"] == table.code)
    assert [seat["name"] for seat in listed["seats"]] == ["Old phone", name]
    assert [each["id"] for each in as_the_owner("GET", "/players", params={"name": name[2:]})["players"]] == [
        player.id
    ]
    for seat, path in enumerate((f"/tables/{table.code}/seats/0/links", f"/players/{player.id}/links")):
        key = ok(call(server, "POST", "/api/devices", body={"link": as_the_owner("POST", path)["link"]}))[
            "key"
        ]
        view = ok(table.call("GET", "", key))
        assert (view["seat"], view["is_host"]) == (seat, seat == 0)
