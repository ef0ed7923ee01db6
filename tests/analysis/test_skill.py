import pytest

from jackrow.analysis import SeatSummary, progress
from jackrow.analysis.skill import LEVELS


def game(error, moves=30, kinds=()):
    return SeatSummary(0, moves, error * moves, kinds, 2, 2)


def test_no_games_give_no_figures():
    found = progress([game(0, moves=0)])
    assert (found.games, found.error, found.level, found.commonest, found.trend) == (0, None, None, None, ())


@pytest.mark.parametrize("level", LEVELS)
def test_a_level_is_named_from_the_third_game(level):
    games = [game(LEVELS[level] * share) for share in (0.9, 1, 1.1)]
    assert (progress(games[:2]).level, progress(games).level) == (None, level)


@pytest.mark.parametrize(
    ("level", "best", "worst"), [("easy", 0.0081, 0.0285), ("medium", 0.0015, 0.0066), ("hard", 0, 0.0012)]
)
def test_a_bots_own_good_and_bad_runs_are_named_after_it(level, best, worst):
    """The ranges hold most of the runs that benchmarks/progress.py measures."""
    assert {progress([game(error)] * 10).level for error in (best, worst)} == {level}


def test_flawless_play_equals_the_best_bot():
    assert progress([game(0)] * 3).level == "hard"


def test_each_move_counts_alike():
    assert progress([game(0.04, moves=10), game(0, moves=30)]).error == 0.01


def test_the_latest_ten_games_are_set_against_the_ten_before():
    old, new = game(0.02, kinds=("win", "win", "win")), game(0.01, kinds=("jack", "block", "jack"))
    found = progress([game(0.5), *[old] * 10, *[new] * 10])
    assert (found.games, found.earlier, found.error) == (21, 0.02, 0.01)
    assert (found.commonest, found.commonest_count, found.trend[:2]) == ("jack", 20, (0.5, 0.02))


def test_the_margin_is_students_interval():
    assert progress([game(0.01), game(0.03)] * 5).margin == pytest.approx(2.262 * 0.01 / 3, rel=0.02)


def test_games_resigned_at_once_show_no_level():
    assert progress([game(0, moves=1)] * 4) == progress([])


def test_equal_games_leave_some_doubt():
    assert progress([game(0)] * 4).margin > 0.001
