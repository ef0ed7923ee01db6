import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from jackrow import Game
from jackrow.records import parse_view, view_to_json
from tests.rules.games import TABLES, examples, house_rules, random_moves, seeds

SAMPLE = (Path(__file__).parent / "samples" / "view-1.json").read_text("utf-8")


@examples(25)
@given(st.sampled_from(TABLES), house_rules, seeds)
def test_a_view_reads_back_equal(table, rules, seed):
    game = Game(*table, seed, rules=rules)
    for move in random_moves(game, seed):
        game.play(move)
        if game.ply % 40 == 1 or game.is_over or game.history[-1].sequences or move.kind == "swap":
            view = game.view(game.ply % game.players)
            assert parse_view(view_to_json(view, move_time=1)) == view


def test_version_1_is_read_and_keeps_its_keys():
    view = parse_view(SAMPLE)
    assert (view.seat, len(view.history), len(view.sequences)) == (0, 46, 1)
    assert json.loads(view_to_json(view)).items() >= json.loads(SAMPLE).items()


def test_the_json_is_the_same_whatever_is_hidden():
    one, other = (Game.setup(hands=[["7H", "JD"]], seed=seed) for seed in (1, 2))
    assert one.hand(1) != other.hand(1)
    assert view_to_json(one.view(0)) == view_to_json(other.view(0))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"jackrow_view": 2}, "upgrade jackrow"),
        ({"hand": ["1X"]}, "not a card"),
        ({"pile_size": 3}, "do not add up"),
        ({"rules": {}}, "has no 'sequences_to_win'"),
        ({"history": 7}, '"history" takes a list'),
        ({"jackrow_view": "1"}, '"jackrow_view" takes a whole number'),
        ({"seat": 0.5}, '"seat" takes a whole number'),
        ({"seat": 2}, "seat"),
    ],
)
def test_a_wrong_view_is_refused(change, words):
    with pytest.raises(ValueError, match=words):
        parse_view(json.dumps(json.loads(SAMPLE) | change))


@pytest.mark.parametrize("text", ["", "[]", '{"new_game": true}', None])
def test_other_text_is_refused(text):
    with pytest.raises(ValueError, match="view"):
        parse_view(text)
