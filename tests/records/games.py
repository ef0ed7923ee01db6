"""Games to write down and study."""

import random
from functools import cache
from pathlib import Path

from jackrow import Game, HouseRules
from jackrow.bots import load_bot
from jackrow.records import Record

SAMPLES = Path(__file__).parent / "samples"
RECORD, BY_HAND, POSITION, BOARD = (
    (SAMPLES / f"{name}-1.txt").read_text(encoding="utf-8")
    for name in ("record", "record-by-hand", "position", "board")
)
RECORD_2 = (SAMPLES / "record-2.txt").read_text(encoding="utf-8")


def play_randomly(game, moves, seed=0):
    chance = random.Random(seed)
    while not game.is_over and game.ply < moves:
        move = chance.choice(game.legal_moves())
        game.play(chance.choice(game.view(game.turn).choices(move) or [move]))
    return game


@cache
def bot_record(*levels, seed, sides=None, **rules):
    """A whole game, with one level for each seat."""
    game = Game(len(levels), sides, seed, rules=HouseRules(**rules))
    bots = [load_bot(level, seed + seat) for seat, level in enumerate(levels)]
    while not game.is_over:
        game.play(bots[game.turn].choose(game.view(game.turn)))
    return Record.of(game)


def line_of(text, part):
    """The number of the first line that holds this part."""
    return text[: text.index(part)].count("\n") + 1
