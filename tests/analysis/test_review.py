import json
import random
from dataclasses import asdict, replace
from functools import cache, partial
from pathlib import Path

import pytest

from jackrow import Game, HouseRules
from jackrow.analysis import outline, outlining, progress, questions, review, review_version, reviewing
from jackrow.analysis.duels import duel
from jackrow.analysis.luck import draw_fortune
from jackrow.analysis.reports import review_text
from jackrow.evaluation.weights import SHIPPED, VARIABLE, read_weights, write_weights
from jackrow.records import Record, parse_record, read_record
from jackrow.records.occupants import Mover, Occupant
from tests.records.games import RECORD, bot_record, play_randomly

quickly = partial(review, effort=20_000)
reviewed = cache(quickly)


def record_of(hands, moves, draws="", **rules):
    game = Game.setup(hands=hands, draw_pile=draws, rules=HouseRules(**rules))
    for move in moves.split():
        game.play(move)
    return Record.of(game)


def missed_win(green_hand="6C 7C 8C 9C TC QC KC", draws="", ending="5S@d9"):
    moves = f"2S@b1 6C@a2 3S@c1 7C@c5 4S@d1 8C@a4 {ending}"
    return record_of(["2S 3S 4S 5S 9H TH QH", green_hand], moves, draws, sequences_to_win=1)


@pytest.mark.parametrize(
    "record",
    [
        lambda: bot_record("easy", "medium", seed=1),
        lambda: bot_record(*["medium", "easy", "random"] * 4, sides=3, seed=1),
        lambda: parse_record(RECORD),
        lambda: Record.of(Game(seed=1), resigned=[0]),
    ],
    ids=["two players", "twelve players", "house rules", "no moves"],
)
def test_steps_follow_the_game(record):
    record = record()
    result, game = reviewed(record), record.game(0)
    for step, move in zip(result.steps, [None, *record.moves], strict=True):
        if move:
            game.play(move)
        assert (step.ply, step.move, step.chips, step.turn) == (game.ply, move, game.chips, game.turn)
        assert step.hands == tuple(game.hand(seat) for seat in range(game.players))
        assert min(step.win_chances) >= 0
        assert sum(step.win_chances) <= 1.001
    assert game.winner is None or result.steps[-1].win_chances[game.winner] == 1
    for mistake in result.mistakes:
        assert mistake.loss == result.steps[mistake.ply].loss
        assert mistake.loss > result.noise or mistake.reason.code.endswith("_win")
        assert mistake.better in mistake.good
        assert mistake.move not in mistake.good
        record.until(mistake.ply - 1).game().play(mistake.better)
    for row in result.summary:
        own = [step for step in result.steps[1:] if step.seat % game.sides == row.side]
        assert row.given_away == pytest.approx(sum(step.loss for step in own))
        assert sum(mistake.side == row.side for mistake in result.mistakes) == row.mistakes
    json.dumps(asdict(result), allow_nan=False)


def test_the_same_record_gives_the_same_review():
    record = bot_record("easy", "medium", seed=1)
    assert quickly(parse_record(str(record))) == reviewed(record)


def test_a_missed_win_is_found():
    mistake = reviewed(missed_win()).mistakes[-1]
    assert (mistake.ply, mistake.side, mistake.better, mistake.better_space) == (7, 0, "5S@e1", "e1")
    assert (str(mistake.reason), str(mistake.better_reason)) == ("misses a win on the spot", "wins the game")


def test_a_win_overlooked_again_and_again_is_marked_each_time_and_asked_once():
    record = missed_win(ending="9H@i3 KC@e8 TH@i2 QC@d8 QH@h2")
    result = reviewed(record)
    assert [each.ply for each in result.mistakes if each.reason.code == "misses_win"] == [7, 9, 11]
    assert sum(each.best == "5S@e1" for each in questions(record, result, 0)) == 1


def test_a_move_is_judged_only_on_what_its_player_could_see():
    one, other = reviewed(missed_win()), quickly(missed_win("6C 7C 8C JS JH JD JC", draws=_blues_draws()))
    losses = [[step.loss for step in each.steps if step.seat == 0] for each in (one, other)]
    assert losses[0] == losses[1]
    assert any(losses[0])
    assert one.steps[-1].win_chances != other.steps[-1].win_chances


def _blues_draws():
    """Blue draws the same cards as before, but for the last; green draws others."""
    first, _, second, _, third, *_ = missed_win().pile
    return f"{first} 2D {second} 3D {third} 4D JD"


def test_a_wild_jack_is_a_lucky_draw():
    hands = ["2S 3S 4S 5S 9H TH QH", "6C 7C 8C 9C TC QC KC"]
    lucky, plain = (quickly(record_of(hands, "9H@e7", draws)) for draws in ("JD", "AD"))
    assert lucky.steps[1].luck > 0.02 > plain.steps[1].luck
    assert (lucky.summary[0].jacks, plain.summary[0].jacks) == (1, 0)
    assert lucky.summary[0].jacks_expected == round(7 * 8 / 104 + 8 / 90, 2)


def test_luck_averages_zero_over_every_card_that_could_be_drawn():
    hands = ["2S 3S 4S 5S 9H TH QH", "6C 7C 8C 9C TC QC KC"]
    pile = record_of(hands, "").pile
    games = {card: record_of(hands, "9H@e7", card).game() for card in set(pile)}
    luck = {card: draw_fortune(game, 0, 52, random.Random(1)).luck for card, game in games.items()}
    assert sum(luck[card] for card in pile) / len(pile) == pytest.approx(0, abs=1e-4)
    assert max(luck.values()) - min(luck.values()) > 0.03


def test_easy_gives_away_more_than_medium():
    easy, medium = reviewed(bot_record("easy", "medium", seed=1)).seats
    assert easy.error / easy.moves > medium.error / medium.moves


def test_the_luckiest_and_unluckiest_draws_are_named():
    result = reviewed(bot_record("easy", "medium", seed=1))
    by_luck = sorted(result.steps, key=lambda step: step.luck)
    named = {(draw.ply, draw.card, draw.luck) for draw in result.draws}
    assert {(step.ply, step.drawn, step.luck) for step in (by_luck[0], by_luck[-1])} <= named
    assert len(named) <= 8


def test_the_outline_is_the_review_without_its_verdicts():
    record = bot_record("easy", "medium", seed=1)
    bare = [replace(step, win_chances=(), luck=0, loss=0, options=()) for step in reviewed(record).steps]
    assert list(outline(record).steps) == bare


def test_a_resignation_is_called_one():
    game = missed_win().game()
    records = [Record.of(game), Record.of(game, resigned=[1]), Record.of(game, forfeits={1: "too slow"})]
    assert [outline(record).ending for record in records] == [None, "resignation", "forfeit"]
    assert outline(records[1]).resigned == (1,)
    assert outline(missed_win(ending="5S@e1")).ending == "rules"


def test_progress_rises_to_the_end():
    shares = []
    quickly(missed_win(), shares.append)
    assert shares == sorted(shares)
    assert (len(set(shares)) > 10, shares[0] > 0, shares[-1]) == (True, True, 1)


def test_the_version_follows_the_method_and_the_weights(tmp_path, monkeypatch):
    versions = {review(record_of([], "")).version, review_version()}
    assert len(versions) == 1
    networks = read_weights(SHIPPED)
    networks["biases"][-1] += 0.01
    write_weights(tmp_path / "other", networks)
    monkeypatch.setenv(VARIABLE, str(tmp_path / "other"))
    versions.add(review_version())
    monkeypatch.setattr(reviewing, "METHOD", 0)
    assert len({*versions, review_version()}) == 3


def test_a_stand_ins_mistake_is_not_held_against_the_player():
    own = missed_win()
    record = Record.of(own.game(), names=["Ann"], movers={6: Mover(Occupant("easy", is_bot=True), "clock")})
    result = reviewed(record)
    assert (result.mistakes[-1].by, result.steps[7].by, result.steps[5].by) == ("bot:easy", "bot:easy", None)
    assert (result.seats[0].moves, reviewed(own).seats[0].moves) == (3, 4)
    assert "win" in set(reviewed(own).seats[0].kinds) - set(result.seats[0].kinds)
    assert "7" not in [each.id for each in questions(record, result, 0)]
    assert "Move 7: bot:easy, for Blue (Ann) gave away" in review_text(result)


def test_a_question_has_only_what_its_player_could_see():
    records = missed_win(), missed_win("6C 7C 8C JS JH JD JC", draws=_blues_draws())
    one, other = (questions(record, reviewed(record), 0) for record in records)
    assert one == other
    asked = next(each for each in one if each.id == "7")
    assert (asked.played, asked.good, asked.hand) == ("5S@d9", ("5S@e1",), records[0].game(6).hand(0))
    assert asked.chips == records[0].game(6).chips


def test_a_very_long_game_is_reviewed_from_near_its_end(monkeypatch):
    monkeypatch.setattr(outlining, "MOST_MOVES", 3)
    result = review(Record.of(play_randomly(Game(seed=1), 20)))
    assert [step.ply for step in result.steps] == [17, 18, 19, 20]


@cache
def brought(name):
    """A record that a player sent in, at the usual effort."""
    record = read_record(Path(__file__).with_name("records") / f"record-{name}.txt")
    return record, review(record)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ply", "blunder"),
    [("bad-answer-accepted", 40, "9S@i1"), ("bad-answer-two-players", 57, "AD@g8")],
)
def test_a_blunder_is_no_right_answer(name, ply, blunder):
    record, result = brought(name)
    mistake = next(each for each in result.mistakes if each.ply == ply)
    view = record.game(ply - 1).view(mistake.seat)
    assert blunder in set(view.legal_moves()) - set(mistake.good)
    assert max(duel(view, mistake.better, move, 1000, seed=9).size for move in mistake.good) < 0.08


@pytest.mark.slow
def test_a_wasted_jack_is_not_blamed_on_a_four_that_good_moves_leave_too():
    mistakes = {each.ply: each for each in brought("wasted-jack")[1].mistakes}
    assert mistakes[22].reason.code == "wastes_wild"


@pytest.mark.slow
def test_the_second_search_finds_the_right_answers_that_the_first_never_tried():
    """The first tries three plain moves at most."""
    mistake = next(each for each in brought("wasted-jack")[1].mistakes if each.ply == 18)
    assert sum(not move.startswith("J") for move in mistake.good) >= 5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["wasted-jack", "bad-answer-accepted"])
def test_the_best_moves_the_mistakes_and_progress_show_one_set_of_numbers(name):
    result = brought(name)[1]
    mistakes = {each.ply: each for each in result.mistakes}
    for step in result.steps[1:]:
        chances = {each.move: each.win_chance for each in step.options}
        assert list(chances.values()) == sorted(chances.values(), reverse=True)
        loss = step.options[0].win_chance - chances[step.move]
        if mistake := mistakes.get(step.ply):
            assert (step.options[0].move, loss) == (mistake.better, pytest.approx(mistake.loss, abs=2e-4))
        else:
            assert loss <= result.noise
        for each in step.options:
            is_wrong = (
                each.move not in mistake.good if mistake else each.win_chance < max(chances.values()) - 0.05
            )
            assert each.fault or not is_wrong
    assert sum(len(step.options) >= 3 for step in result.steps) > 0.8 * len(result.steps)
    for seat, side in zip(result.seats, result.summary, strict=True):
        found = progress([seat])
        assert (found.given_away, found.mistakes) == (side.given_away, side.mistakes)
