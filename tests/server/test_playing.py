import hashlib
import json
import re

import pytest
from pydantic import TypeAdapter

from jackrow import Game
from jackrow.bots import LEVELS, load_bot
from jackrow.records import parse_record
from jackrow.rules.seating import TABLES
from jackrow.server.api.schemas import SocketMessage, TableView
from tests.support.client import RemoteTable, call, ok, opening, refusal

MESSAGE, VIEW = TypeAdapter(SocketMessage), TypeAdapter(TableView)


@pytest.fixture
def server(shared_server):
    return shared_server


def test_a_whole_game_and_its_record(server):
    table = RemoteTable.started(server, ["human", "bot:medium"], sides=2)
    first = table.view()
    assert (first["seed"], first["is_over"], first["winner"]) == (None, False, None)
    assert refusal(table.call("GET", "/record")) == (409, "not_over")

    last = table.play_out()
    record = parse_record(table.call("GET", "/record").content)
    assert hashlib.sha256(last["seed"].encode()).hexdigest() == first["seed_hash"]
    assert record.seed == int(last["seed"], 16)
    assert (record.winner, len(record.moves)) == (last["winner"], last["ply"])
    assert dict(record.game().chips) == last["chips"]
    assert table.view(0)["legal_moves"] == []
    assert refusal(table.move(0, last["ply"], "pass")) == (409, "game_over")


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_bots_finish_a_game_at_every_table(server, players, sides):
    table = RemoteTable.started(server, ["bot:medium"] * players, sides=sides)
    assert table.wait(lambda view: view["is_over"])["ending"] in ("sequences", "draw")


def test_every_level_is_offered_and_moves(server):
    assert ok(call(server, "GET", "/api/about"))["bots"] == list(LEVELS)
    table = RemoteTable.dealt(server, ["human", *(f"bot:{level}" for level in LEVELS)])
    table.play_one()
    assert {ply["seat"] for ply in table.wait(lambda view: view["turn"] == 0)["history"]} == set(range(6))
    assert "failed" not in server.log


def test_a_move_sent_again_plays_once(server):
    table = RemoteTable.dealt(server)
    move, other, *_ = table.view(0)["legal_moves"]
    assert table.view(1)["legal_moves"] == []
    assert refusal(table.move(1, 0, move)) == (409, "not_your_turn")
    assert ok(table.move(0, 0, move))["ply"] == 1
    assert ok(table.move(0, 0, move.lower()))["ply"] == 1
    table.play_one()
    assert ok(table.move(0, 0, move))["ply"] == 2
    assert refusal(table.move(0, 0, other)) == (409, "stale")
    assert refusal(table.move(1, 0, move)) == (409, "stale")
    assert refusal(table.move(0, 3, other)) == (409, "stale")


def test_an_illegal_move_says_why_and_changes_nothing(server):
    table = RemoteTable.dealt(server)
    before = table.view(0)
    card = next(card for card in before["hand"] if card[0] != "J" and card != "2S")
    answer = table.move(0, 0, f"{card}@b1")
    assert (answer.status_code, answer.json()["detail"]) == (422, f"b1 shows 2S, not {card}")
    assert refusal(table.move(0, 0, "<b>")) == (422, "unreadable")
    assert table.view(0) == before


def test_the_first_player_is_drawn_by_lot(server):
    assert {RemoteTable.started(server).view()["turn"] for _ in range(24)} == {0, 1}


def test_no_traffic_holds_a_hidden_card(server):
    table = RemoteTable.started(server, ["human", "bot:medium", "human", "bot:medium"])
    readers = [0, 2, None]
    with table.socket(table.tokens[0]) as seated, table.socket(table.host) as watching:
        answers = []
        while move := table.next_move():
            answers += [(reader, table.view(reader)) for reader in readers]
            answers.append((move[0], ok(table.move(*move))))
        for reader, socket in ((0, seated), (None, watching)):
            socket.until(lambda view: view["is_over"])
            for message in socket.messages:
                MESSAGE.validate_json(json.dumps(message), strict=True, extra="forbid")
                assert len(message["hands"]) == (reader is not None)
                answers.append((reader, {**message["table"], **dict(*message["hands"])}))
    record = parse_record(table.call("GET", "/record").content)

    for reader, view in answers:
        VIEW.validate_python({"is_host": False, **view}, extra="forbid")
        game = record.game(view["ply"])
        assert view.pop("board") == list(game.board.cards)
        assert [ply["move"] for ply in view.pop("history")] == [ply.move for ply in game.history[-12:]]
        assert view.pop("discard") == (game.discards or [None])[-1]
        assert view.pop("code") == table.code  # It may begin like a card.
        text = json.dumps(view)
        assert set(re.findall(r"\b[2-9TJQKA][SHDC]", text)) == set(
            () if reader is None else game.hand(reader)
        )
        assert (f"{record.seed:064x}" in text) == game.is_over
    for secret in (table.host, *table.tokens.values(), f"{record.seed:064x}"):
        assert secret not in server.log


def test_a_choice_of_fives_is_offered_and_kept(server):
    for seed in range(1000):
        game, bot = Game(seed=seed), load_bot("easy", seed)
        while not game.is_over:
            view = game.view(game.turn)
            if move := next((move for move in view.legal_moves() if len(view.choices(move)) > 1), None):
                table = RemoteTable.started(server, opening=opening(game))
                ways = table.view(game.turn)["choices"][move]
                assert [way["move"] for way in ways] == view.choices(move)
                after = ok(table.move(game.turn, game.ply, ways[-1]["move"]))
                assert after["sequences"][-1]["spaces"] == ways[-1]["fives"][-1]
                return
            game.play(bot.choose(view))
    pytest.fail("no game offered a choice")


def test_a_rematch_moves_the_first_turn_on_and_keeps_score(server):
    table = RemoteTable.started(server)
    first = table.view()
    assert refusal(table.call("POST", "/rematch", table.tokens[0], {"game": 1})) == (409, "not_over")
    over = ok(table.call("POST", "/resign", table.tokens[0]))
    assert (over["ending"], over["winner"], over["wins"]) == ("resignation", 1, [0, 1])
    for seat in (0, 1):
        again = ok(table.call("POST", "/rematch", table.tokens[seat], {"game": 1}))
    assert (again["game"], again["turn"], again["wins"]) == (2, 1 - first["turn"], [0, 1])
    assert again["seed_hash"] != first["seed_hash"]
    assert parse_record(table.call("GET", "/record?game=1").content).result == "green wins by resignation"
    assert refusal(table.call("GET", "/record")) == (409, "not_over")
    assert refusal(table.call("GET", "/record?game=3")) == (404, "no_game")
    late = {"game": 1, "ply": 0, "move": table.next_move()[2]}
    assert refusal(table.call("POST", "/moves", table.tokens[again["turn"]], late)) == (409, "stale")


def test_nobody_resigns_for_a_team_mate(server):
    table = RemoteTable.dealt(server, ["human"] * 4)
    assert not ok(table.call("POST", "/resign", table.tokens[0]))["is_over"]
    assert table.wait(lambda view: view["turn"] == 1)["history"][0]["by"] == "bot"
    assert ok(table.call("POST", "/resign", table.tokens[2]))["winner"] == 1


def test_a_lone_player_gets_hints_and_takes_moves_back(two_servers):
    table = RemoteTable.dealt(two_servers[0], ["human", "bot:easy"])
    before = table.view(0)
    assert refusal(table.call("POST", "/undo", table.tokens[0], {"ply": 0})) == (409, "nothing_to_undo")
    best = ok(table.call("GET", "/hint", table.tokens[0]))["moves"][0]
    ok(table.move(0, 0, best["move"]))
    ply = table.next_move()[1]
    ok(table.call("POST", "/undo", table.tokens[0], {"ply": ply}))
    after = table.view(0, server=two_servers[1])
    assert (after["ply"], after["chips"], after["hand"]) == (0, {}, before["hand"])
    assert refusal(table.call("POST", "/undo", table.tokens[0], {"ply": ply})) == (409, "stale")
    assert ok(table.move(0, 0, before["legal_moves"][-1]))["history"][0]["move"] == before["legal_moves"][-1]


def test_among_people_hints_are_the_hosts_choice_and_there_is_no_undo(server):
    table = RemoteTable.dealt(server)
    assert refusal(table.call("GET", "/hint", table.tokens[0])) == (403, "hints_off")
    ok(table.call("PATCH", "", table.host, {"settings": {"hints": True}}))
    assert table.view()["notices"][-1]["kind"] == "hints_on"
    assert ok(table.call("GET", "/hint", table.tokens[0]))["moves"]
    assert refusal(table.call("GET", "/hint", table.tokens[1])) == (409, "not_your_turn")
    table.play_one()
    assert refusal(table.call("POST", "/undo", table.tokens[0], {"ply": 1})) == (403, "no_undo")


def test_the_clock_has_a_bot_play_one_turn_and_can_be_paused(server):
    table = RemoteTable.dealt(server, settings={"turn_seconds": 1})
    assert table.wait(lambda view: view["ply"])["history"][0]["by"] == "clock"
    paused = ok(table.call("PUT", "/clock", table.host, {"paused": True}))
    assert paused["clock"]["paused"]
    assert paused["seats"][0]["stand_in"] is None
    RemoteTable.dealt(server, settings={"turn_seconds": 1}).wait(lambda view: view["ply"])
    assert (table.view()["ply"], table.view()["clock"]) == (paused["ply"], paused["clock"])
    ok(table.call("PUT", "/clock", table.host, {"paused": False}))
    table.wait(lambda view: view["ply"] > paused["ply"])
