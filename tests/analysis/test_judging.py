"""The verdict on one move."""

import pytest

from jackrow import Game, HouseRules, Move
from jackrow.analysis import analyse, judging
from jackrow.analysis.duels import duel
from jackrow.analysis.judging import NOISE, Decision, searched
from tests.records.games import bot_record

GREEN_SEQUENCE = "c3 d3 e3 f3 g3"


def view(hand, blue="", green="", sequences=(), discards=(), **rules):
    chips = dict.fromkeys(blue.split(), 0) | dict.fromkeys(green.split(), 1)
    rules = HouseRules(**rules)
    return Game.setup(chips=chips, sequences=sequences, hands=[hand], discards=discards, rules=rules).view(0)


def verdict(position, played, effort=8000):
    decision = Decision(position, Move(played))
    decision.first_search(effort // 4)
    if decision.is_suspect:
        decision.second_search(effort // 2)
        decision.final_search(effort)
    return decision.finding


def test_a_win_left_open_is_no_mistake_where_a_block_would_not_help():
    fours = "b1 c1 d1 a2 a3 a4 j2 j3 j4 b10 c10 d10 i10 h10 g10"
    lost = view("5S 2H 3H 4H 8H 9H TH", green=f"{GREEN_SEQUENCE} {fours}", sequences=[(1, "c3-g3")])
    assert not verdict(lost, "2H@e6").good


def test_a_missed_win_gets_a_line_however_won_the_game_is():
    fours = "b1 c1 d1 a2 a3 a4 j2 j3 j4"
    won = view("5S JD JC JS JH 2H 3H", f"{GREEN_SEQUENCE} {fours}", sequences=[(0, "c3-g3")])
    finding = verdict(won, "2H@e6")
    assert finding.loss < NOISE
    assert {move.space for move in finding.good} == {"e1", "a5", "j5"}


@pytest.mark.parametrize(("hand", "has_line"), [("5S 5S 2H", True), ("JS 2H", False), ("3H 2H", False)])
def test_only_a_plain_card_must_stop_a_win_that_needs_a_wild_jack(hand, has_line, monkeypatch):
    monkeypatch.setattr(judging, "NOISE", 1)
    discards = [] if "5S" in hand else ["5S", "5S"]
    position = view(hand, green="b1 c1 d1", discards=discards, sequences_to_win=1)
    assert bool(verdict(position, "2H@e6").good) == has_line


def test_a_swap_before_a_win_misses_nothing():
    assert not verdict(view("5S 2S", "b1 c1 d1", "g9", sequences_to_win=1), "swap:2S").good


def test_many_plain_moves_put_a_wasted_jack_right():
    finding = verdict(view("JD 2D 7D 2H 3H 4H 8H", "e4", "d8"), "JD@j9")
    assert finding.loss > NOISE
    assert len(finding.good) > 3
    assert not any(move.card.is_wild for move in finding.good)


def test_the_verdict_follows_what_lies_ahead_and_not_the_networks_first_opinion():
    """Where the two are furthest apart in a game, whole games side with the search."""
    record, cases = bot_record("easy", "medium", seed=1), []
    for ply in range(20, len(record.moves), 2):
        position = Decision((game := record.game(ply)).view(game.turn), record.moves[ply]).view
        rated = [each for each in analyse(position, effort=0) if each.move.space]
        best, other = rated[0], rated[min(3, len(rated) - 1)]
        found = searched(position, [best.move, other.move], 2000, 10, 0)
        first = best.win_chance - other.win_chance
        cases.append((abs(found[best.move] - found[other.move] - first), first, position, best, other))
    _, first, position, best, other = max(cases, key=lambda case: case[0])
    found = searched(position, [best.move, other.move], 20_000, 24, 1)
    true = duel(position, best.move, other.move, 1500, 2).size
    assert abs(found[best.move] - found[other.move] - true) < abs(first - true)
