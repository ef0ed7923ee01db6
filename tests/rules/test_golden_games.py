"""Stored games depend on the shuffle and on the unnamed five, so these games may never change."""

import hashlib
import json
from pathlib import Path

import pytest

from jackrow import Board, Game, HouseRules
from tests.rules.games import PACKS

GOLDEN = json.loads(Path(__file__).with_name("golden-games.json").read_text("utf-8"))


@pytest.mark.parametrize("golden", GOLDEN, ids=lambda golden: f"{golden['players']} in {golden['sides']}")
def test_golden_game(golden):
    rules = HouseRules(board=Board.shuffled(golden["board"])) if "board" in golden else HouseRules()
    game = Game(golden["players"], golden["sides"], int(golden["seed"], 16), rules=rules)
    assert [" ".join(game.hand(seat)) for seat in range(game.players)] == golden["hands"]
    assert [" ".join(game.draw_pile)] == golden["piles"][:1]
    for move in golden["moves"].split():
        game.play(move)
    assert [" ".join(pile) for pile in game.reshuffles] == golden["piles"][1:]
    assert [f"{made.side}:{made}" for made in game.sequences] == golden["sequences"]
    assert (game.is_over, game.winner) == (True, golden["winner"])


def test_the_deal_is_fisher_yates_on_shake_256():
    stream, cards = hashlib.shake_256(b"jackrow ff deal").digest(8 * 104), list(PACKS)
    for last in range(103, 0, -1):
        other = int.from_bytes(stream[8 * last : 8 * last + 8], "big") % (last + 1)
        cards[last], cards[other] = cards[other], cards[last]
    game = Game(seed=255)
    assert [*game.hand(0), *game.hand(1), *game.draw_pile] == cards[::-1]
