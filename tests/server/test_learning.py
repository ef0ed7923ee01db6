"""Progress, mistakes as questions, and puzzles, over HTTP."""

import pytest

from jackrow.records import Record
from jackrow.store.backups.operations import check, rescue
from jackrow.store.engines import read_address
from tests.browser import rigging
from tests.support.client import RemotePlayer, call, ok, refusal
from tests.support.coaching import COMPILING, missed_win, short_game, verdicts_of
from tests.support.server import Server
from tests.support.sql import sql
from tests.support.waiting import wait_for

MONDAY, TUESDAY, FRIDAY = "2026-03-02", "2026-03-03", "2026-03-06"


@pytest.fixture
def pair(shared_server):
    return RemotePlayer(shared_server, "Ann"), RemotePlayer(shared_server, "Bo")


def caught_up(player, today=MONDAY):
    def ask():
        found = ok(player.call("POST", "/progress", params={"today": today}))
        return not found["games_left"] and found

    return wait_for(ask, COMPILING)


def due(player, today):
    return ok(player.call("GET", "/questions", params={"today": today}))["questions"]


@pytest.mark.slow
def test_a_missed_question_comes_back_until_it_is_right_on_another_day(shared_server, pair):
    ann, bo = pair
    table = missed_win(shared_server, ann, bo)

    def answer(right, today):
        body = {"code": table.code, "game": 1, "ply": 17, "right": right, "today": today}
        assert ann.call("POST", "/answers", body).is_success

    assert (caught_up(ann)["questions_due"], caught_up(bo)["questions_due"]) == (1, 0)
    (asked,) = due(ann, MONDAY)
    assert ("9H@e7" in asked["question"]["good"], asked["question"]["played"]) == (True, "2S@b1")
    answer(False, MONDAY)
    answer(True, MONDAY)
    assert (due(ann, MONDAY), caught_up(ann)["questions_later"]) == ([], 1)
    assert due(ann, TUESDAY) == [{**asked, "missed": True}]
    answer(True, TUESDAY)
    sql(shared_server.database_url, "UPDATE scores SET version = 'older' WHERE player = :id", id=ann.id)
    assert (caught_up(ann, FRIDAY)["questions_later"], due(ann, FRIDAY)) == (0, [])


@pytest.mark.slow
def test_a_question_and_a_score_that_are_cut_short_are_named_and_come_back_after_a_rescue(tmp_path):
    with Server(url := f"sqlite:///{tmp_path / 'games.db'}") as server:
        ann, bo = RemotePlayer(server, "Ann"), RemotePlayer(server, "Bo")
        code = missed_win(server, ann, bo).code
        before = caught_up(ann), caught_up(bo), due(ann, MONDAY)
        assert check(read_address(url)).damage == []
        sql(url, "UPDATE questions SET question = substr(question, 1, 40)")
        sql(url, "UPDATE scores SET summary = '{' WHERE player = :id", id=bo.id)
        server.stop()
        assert rescue(read_address(url), tmp_path / "new.db").damage == [
            f"Table {code} can go on, but a player's {part} from its game 1 can't be read."
            for part in ("question", "summary")
        ]
        server.database_url = f"sqlite:///{tmp_path / 'new.db'}"
        server.start()
        assert (caught_up(ann), caught_up(bo), due(ann, MONDAY)) == before


@pytest.mark.slow
def test_progress_counts_my_own_moves_in_games_without_help(shared_server, pair):
    ann, bo = pair
    fair, hinted = (short_game(shared_server, ann, bo, hint) for hint in (False, True))

    def error(table, seat):
        own = verdicts_of(table)["review"]["seats"][seat]
        return pytest.approx(own["error"] / own["moves"], abs=1e-5)

    assert caught_up(ann)["progress"]["trend"] == [error(fair, 0)]
    assert caught_up(bo)["progress"]["trend"] == [error(fair, 1), error(hinted, 1)]


def test_a_forgotten_player_leaves_nothing_behind(shared_server, pair):
    ann, bo = pair
    verdicts_of(missed_win(shared_server, ann, bo), ann.key)
    puzzle = ok(call(shared_server, "GET", "/api/lessons"))["lessons"][0]["puzzles"][0]
    for _ in range(2):
        assert ann.call("PUT", f"/puzzles/{puzzle}").is_success
    assert ok(ann.call("GET", "/puzzles"))["solved"] == [puzzle]
    assert refusal(ann.call("PUT", "/puzzles/none")) == (404, "no_lesson")

    def counts():
        return [
            len(sql(shared_server.database_url, f"SELECT 1 FROM {table} WHERE player = :id", id=ann.id))
            for table in ("scores", "questions", "solved_puzzles")
        ]

    assert counts() == [1, 1, 1]
    assert ann.call("DELETE").is_success
    assert counts() == [0, 0, 0]


def test_the_start_page_hears_what_is_due_today(shared_server, pair):
    ann, bo = pair
    missed_win(shared_server, ann, bo)
    caught_up(ann)
    counts = [ok(each.call("GET", "/today", params={"today": MONDAY}))["questions_due"] for each in pair]
    assert counts == [1, 0]


def test_an_answer_is_explained_with_its_lines_and_outs(shared_server):
    body = {"position": "Hand: 5S 2H\nGreen: b1 c1 d1", "move": "2H@e6", "good": ["5S@e1"]}
    explained = ok(call(shared_server, "POST", "/api/hint/explain", body=body))
    four = {"side": 1, "fives": [["a1", "b1", "c1", "d1", "e1"]], "spaces": ["e1"], "outs": 5, "held": 0}
    assert (explained["reason"]["code"], explained["fault"]["sketch"]) == ("builds", four)
    assert (
        refusal(call(shared_server, "POST", "/api/hint/explain", body={**body, "good": ["2H@e1"]}))[1]
        == "wrong_card"
    )


def test_any_move_in_a_record_can_be_judged(shared_server):
    body = {"record": str(Record.of(rigging.win_in_one())), "ply": 16, "move": "2S@b1", "good": ["9H@e7"]}
    judged = ok(call(shared_server, "POST", "/api/review/try", body=body, timeout=COMPILING))
    assert (judged["fault"]["code"], judged["loss"] > 0) == ("misses_win", True)
    assert (
        refusal(call(shared_server, "POST", "/api/review/try", body={**body, "ply": 17}))[1] == "bad_request"
    )
