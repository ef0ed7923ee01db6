"""A match with the luck of the draws taken out."""

import json
import subprocess
import sys
from math import hypot

import pytest

from jackrow import Game, HouseRules
from jackrow.arena import match
from jackrow.arena.games.luck import luck_in
from tests.bots.tables import chips


def margin(rate):
    return (rate.high - rate.low) / 2


@pytest.mark.slow
def test_it_keeps_the_mean_and_narrows_the_margin():
    bots = ["hard", "medium"]
    result, long = match(bots, 600, seed=1, without_luck=True), match(bots, 10_000, seed=2).win_rates[0]
    found = result.rates_without_luck[0]
    assert abs(found.value - long.value) < 1.5 * hypot(margin(found), margin(long))
    assert margin(found) < 0.8 * margin(result.win_rates[0])
    assert result.wins == match(bots, 600, seed=1).wins


@pytest.mark.parametrize("players", [2, 3])
def test_over_the_cards_that_could_have_come_luck_adds_up_to_nothing(players):
    """Whatever is done with them. The 9D wins, and so does the jack."""
    pile, lucks = ["9D", "JD", "2S", "2S", "KH", "4C", "5C"], {}
    hands, theirs = [["3S", "AD"], ["4S"], ["5S"]][:players], ["6S", "7S"][: players - 1]
    options = {"chips": chips("d5 e5 f5 g5", "c5"), "hands": hands, "rules": HouseRules(sequences_to_win=1)}
    every = Game.setup(players, **options).draw_pile
    discards = list(every)
    for card in (*pile, *theirs):
        discards.remove(card)
    for place, card in enumerate(pile):
        order = [card, *theirs, *pile[:place], *pile[place + 1 :]]
        game = Game.setup(players, draw_pile=order, discards=discards, **options)
        for move in ["3S@c1", "4S@d1", "5S@e1"][:players]:
            game.play(move)
        lucks[place] = luck_in(game)
    for side in range(players):
        assert sum(luck[side] for luck in lucks.values()) == pytest.approx(0, abs=1e-9)
    assert lucks[0][0] > 0.1 > 0 > lucks[2][0]
    assert lucks[0][1] < 0


@pytest.mark.slow
def test_neither_workers_nor_a_stop_change_it(tmp_path):
    bots, options = ["easy", "medium", "random"], {"seed": 1, "without_luck": True}
    whole = match(bots, 12, workers=2, **options)
    match(bots, 6, workers=1, out=tmp_path, **options)
    assert match(bots, 12, out=tmp_path, **options) == whole
    assert whole.rates_without_luck[1].value != whole.win_rates[1].value
    with pytest.raises(ValueError, match="with the luck taken out"):
        match(bots, 18, out=tmp_path)


@pytest.mark.slow
def test_the_command_reports_it_for_a_match_only():
    def arena(*words):
        command = [sys.executable, "-m", "jackrow", "arena", *words, "--games=2", "--without-luck"]
        return subprocess.run(command, capture_output=True, text=True, check=False)

    assert "Without luck" in arena("easy", "medium").stdout
    assert len(json.loads(arena("easy", "medium", "--json").stdout)["rates_without_luck"]) == 2
    assert "only a match" in arena("easy", "medium", "random").stderr
