import pickle
import random
import subprocess
import sys
from collections import Counter
from functools import partial

import numpy as np
import pytest

from jackrow import Board, Game, HouseRules
from jackrow.arena import ArenaError, match, round_robin
from jackrow.bots import load_bot
from jackrow.records import read_record
from tests.arena import entrants
from tests.arena.names import EXAMPLES, entrant, write_bot
from tests.rules.games import TABLES

FIRST = entrant("First")


def saved(folder):
    return [read_record(path) for path in sorted(folder.iterdir())]


def test_the_stronger_bot_wins_wherever_it_is_listed():
    result = match(["random", "medium"], games=2001, seed=1, workers=1)
    assert result.games == 2001 == sum(result.wins) + result.draws
    assert result.win_rates[1].low > 0.98
    assert match(["medium", "random"], games=2001, seed=1).win_rates[0].low > 0.98
    assert 40 < result.turns / result.games < 60
    assert 0 < result.seconds_per_move[0] < result.seconds_per_move[1]
    assert pickle.loads(pickle.dumps(result)) == result


@pytest.mark.parametrize(
    ("bots", "games"),
    [(["easy", "medium"], 3001), (["random"] * 3, 50_000), ([entrant("GlobalChance"), "random"], 41)],
    ids=["kernel", "three sides", "own bot"],
)
def test_the_seed_settles_the_result_and_the_workers_do_not(bots, games):
    result = match(bots, games, seed=5, workers=1)
    again = match(bots, games, seed=5, workers=3)
    assert (again, again.win_rates) == (result, result.win_rates)
    assert match(bots, games, seed=6, workers=1).turns != result.turns


def test_a_match_without_a_seed_tells_the_one_it_drew():
    result = match(["random", "random"], 100)
    assert result == match(["random", "random"], 100, result.seed)
    assert result.seed != match(["random", "random"], 100).seed


def test_a_match_leaves_the_callers_random_numbers_alone():
    def next_numbers(between):
        random.seed(1)
        np.random.seed(1)
        between()
        return random.random(), np.random.random()

    assert next_numbers(lambda: match([FIRST, "random"], 2, workers=1)) == next_numbers(lambda: None)


@pytest.mark.parametrize(
    "bot", ["medium", pytest.param(entrant("SeesOneHand"), marks=pytest.mark.slow)], ids=["kernel", "own bot"]
)
@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_each_deal_is_played_from_every_side_and_the_records_bear_out_the_score(
    players, sides, bot, tmp_path
):
    bots = [bot, "random", "easy" if bot == "medium" else FIRST][:sides]
    options = {"games": 2 * sides, "seed": players, "players": players, "workers": 1}
    result = match(bots, save=tmp_path, **options)
    assert result == match(bots, **options)
    assert not any(result.forfeits)
    records = saved(tmp_path)
    assert records[0].hands != records[sides].hands
    for deal in (records[:sides], records[sides:]):
        assert len({record.hands for record in deal}) == 1
        assert len({record.pile[:10] for record in deal}) == 1
        assert all({record.names[seat] for record in deal} == set(bots) for seat in range(players))
    winners = Counter(record.names[record.winner] for record in records if record.winner is not None)
    assert result.wins == tuple(winners[name] for name in bots)
    assert result.turns == sum(move.kind != "swap" for record in records for move in record.moves)


@pytest.mark.parametrize("bot", ["medium", FIRST], ids=["kernel", "own bot"])
def test_house_rules_hold_and_any_game_can_be_played_alone(bot, tmp_path):
    rules = HouseRules(sequences_to_win=1, breakable=True, board=Board.shuffled(1))
    match([bot, "random"], 6, seed=1, rules=rules, workers=1, save=tmp_path / "all")
    match([bot, "random"], 1, seed=1, rules=rules, workers=1, save=tmp_path / "one", first=3)
    assert saved(tmp_path / "one") == saved(tmp_path / "all")[3:4]
    assert saved(tmp_path / "one")[0].rules == rules


@pytest.mark.parametrize("bot", ["random", entrant("GlobalChance")], ids=["kernel", "own bot"])
def test_a_game_without_an_end_is_stopped_as_a_draw(bot):
    rules = HouseRules(sequences_to_win=3, play_on=True)
    result = match([bot, "random", "random"], 3, seed=1, first=6, rules=rules, workers=1)
    assert result.draws == result.stopped > 0
    assert 5000 * result.stopped <= sum(result.moves) <= 5000 * 3


def test_saved_games_are_never_overwritten(tmp_path):
    match(["random", "random"], 1, seed=1, save=tmp_path)
    before = saved(tmp_path)
    with pytest.raises(ValueError, match="already holds saved games"):
        match(["random", "random"], 1, seed=2, save=tmp_path)
    assert saved(tmp_path) == before


def test_progress_is_told_the_result_so_far():
    seen = []
    result = match(["random", "random"], 5000, seed=1, progress=seen.append)
    counts = [one.games for one in seen]
    assert counts == sorted(set(counts))
    assert (len(seen) > 1, seen[-1]) == (True, result)


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("Raises", "ZeroDivisionError: division by zero (entrants.py, line 42)"),
        ("Cheats", "it chose 'pass', but you can't pass while you can play or swap a card"),
        ("Forgets", "choose returned None, not one of view.legal_moves()"),
        ("Exits", "SystemExit: bye [2J"),
        ("CannotStart", "OSError: no weights (entrants.py"),
    ],
)
def test_a_bot_that_fails_forfeits_and_the_match_goes_on(name, message):
    result = match(["random", entrant(name)], 50, seed=1, workers=1)
    assert (result.wins, result.forfeits) == ((50, 0), (0, 50))
    assert [(one.game, one.bot) for one in result.first_forfeits] == [(game, 1) for game in range(20)]
    assert result.first_forfeits[0].message.startswith(message)


def test_a_forfeit_can_be_repeated_and_is_recorded_as_one(tmp_path):
    bots = [entrant("RaisesWithAJack"), "random"]
    result = match(bots, 20, seed=1, workers=2, save=tmp_path)
    assert 0 < result.forfeits[0] < 20
    forfeit = result.first_forfeits[-1]
    assert "JD" in forfeit.view.hand
    assert 'raise KeyError("JD")' in forfeit.traceback
    assert match(bots, 1, seed=1, first=forfeit.game, workers=1).first_forfeits == (forfeit,)
    record = saved(tmp_path)[forfeit.game]
    assert record.game().view(forfeit.view.seat) == forfeit.view
    assert record.names[record.winner] == "random"
    assert (record.forfeits, record.resigned) == (((forfeit.view.side, forfeit.message),), ())


def test_with_three_sides_the_others_play_on_after_a_forfeit():
    result = match([entrant("Raises"), "random", FIRST], 60, seed=1, workers=1)
    assert result.forfeits == (60, 0, 0)
    assert result.wins[0] == 0 < min(result.wins[1:])
    assert match([entrant("Raises"), "random", entrant("Cheats")], 6, workers=1).wins == (0, 6, 0)


def test_a_bot_that_ends_its_process_is_reported():
    with pytest.raises(ArenaError, match="worker process ended with code 7"):
        match([entrant("Crashes"), "random"], 10, workers=2)


def test_a_script_needs_no_main_guard_and_may_hold_its_own_bot(tmp_path):
    (tmp_path / "script.py").write_text(
        "from jackrow.arena import match\n"
        "class Mine:\n"
        "    def choose(self, view): return min(view.legal_moves())\n"
        f"for bot in ['__main__:Mine', {FIRST!r}]:\n"
        "    print(match([bot, 'random'], 8, seed=1, workers=2).turns)\n"
    )
    printed = subprocess.check_output([sys.executable, tmp_path / "script.py"], text=True)
    assert printed.split() == [str(match([FIRST, "random"], 8, seed=1, workers=1).turns)] * 2


def test_a_class_plays_as_its_name_does_with_parameters_too():
    class Local(entrants.Nth):
        pass

    def turns(bot, **options):
        return match([bot, "random"], 4, seed=1, **options).turns

    second = turns(f"{entrant('Nth')},place=1", workers=1)
    assert turns(entrants.Nth) == turns(Local) == turns(FIRST, workers=1) != second
    assert (
        turns(partial(Local, place=1))
        == turns(partial(entrants.Nth, place=1), move_time=9, workers=1)
        == second
    )
    assert match([partial(Local, place=1), Local], 1).bots == ("Local,place=1", "Local")
    with pytest.raises(ValueError, match="Local exists only in this program"):
        turns(Local, move_time=9)


def test_a_match_stops_once_it_is_settled_whatever_the_workers():
    result = match(["easy", "medium"], 10_000, seed=1, until_settled=True, workers=1)
    assert (result.better, result.games < 200) == (1, True)
    assert str(result).endswith("Settled: medium is better.")
    assert result == match(["easy", "medium"], 10_000, seed=1, until_settled=True, workers=3)
    assert result == match(["easy", "medium"], result.games, seed=1)
    even = match(["random", "random"], 1001, seed=1, until_settled=True)
    assert (even.better, even.games, "Not settled" in str(even)) == (None, 1001, True)


def test_two_bots_with_helpers_of_one_name_each_get_their_own(tmp_path):
    bots = [write_bot(tmp_path / "one", "min"), write_bot(tmp_path / "two", "max")]
    view = Game(seed=1).view(0)
    moves = view.legal_moves()[1:]
    assert [load_bot(bot).choose(view) for bot in bots * 2] == [min(moves), max(moves)] * 2
    assert match(bots, 4, seed=1, workers=1) == match(bots, 4, seed=1, workers=1, move_time=30)


def test_the_example_bot_is_short_and_beats_random():
    assert len((EXAMPLES / "my_bot.py").read_text("utf-8").splitlines()) <= 20
    result = match([f"{EXAMPLES / 'my_bot.py'}:MyBot", "random"], 40, seed=1, workers=1)
    assert result.forfeits == (0, 0)
    assert result.win_rates[0].low > 0.7


@pytest.mark.parametrize(("sides", "matches"), [(2, 3), (3, 1)])
def test_a_round_robin_rates_the_bots_in_order_of_strength(sides, matches):
    league = round_robin(["easy", "medium", "random"], 600, seed=1, sides=sides)
    easy, medium, chance = league.ratings
    assert chance.high < easy.low < easy.high < medium.low
    assert len(league.matches) == matches
    assert league.matches[0] == match(league.bots[:sides], 600, seed=1)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"bots": "easy"}, "must be a list of names"),
        ({"bots": ["easy"]}, "one bot for each of its 2 or 3 sides, not 1"),
        ({"bots": ["easy", "great"]}, "no bot called 'great'"),
        ({"bots": ["easy", 3]}, "no bot called 3"),
        ({"bots": ["easy", "nowhere.py:Bot"]}, "no file nowhere.py"),
        ({"players": 5}, "not 5"),
        ({"players": 9}, "9 players form 3 sides"),
        ({"players": 6, "sides": 3}, "each of its 3 sides, not 2"),
        ({"games": 0}, "games must be a whole number from 1"),
        ({"games": 1e3}, "games must be a whole number"),
        ({"workers": 0}, "workers must be"),
        ({"first": -1}, "first must be"),
        ({"seed": "one"}, "a seed is a whole number"),
        ({"rules": {}}, "rules must be HouseRules"),
        ({"scheduler": 8786}, "an address such as"),
        ({"save": __file__}, "is a file"),
        ({"move_time": 0}, "move_time must be a number of seconds above 0"),
        ({"memory": float("nan")}, "memory must be a number of megabytes"),
        ({"bots": ["easy", "exec:no-such-program"]}, "no program no-such-program"),
        ({"bots": ["easy", "exec: "]}, "needs a command"),
        ({"bots": ["easy", dict]}, "needs a method choose"),
        ({"bots": ["easy", entrants.First()]}, "pass the class First itself"),
        ({"bots": ["easy"] * 3, "until_settled": True}, "only a match of two bots"),
    ],
)
def test_bad_arguments_are_refused_with_the_cause(arguments, words):
    with pytest.raises(ValueError, match=words):
        match(**{"bots": ["easy", "medium"], **arguments})


@pytest.mark.parametrize(("bots", "words"), [(["easy"], "at least 2"), (["easy"] * 3, "easy is repeated")])
def test_a_round_robin_needs_different_bots(bots, words):
    with pytest.raises(ValueError, match=words):
        round_robin(bots)
