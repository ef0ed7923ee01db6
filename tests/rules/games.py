"""Games for property tests."""

import random

from hypothesis import settings
from hypothesis import strategies as st

from jackrow import Board, Game, HouseRules

TABLES = [(2, 2), (3, 3), (4, 2), (6, 2), (6, 3), (8, 2), (9, 3), (10, 2), (12, 2), (12, 3)]
PACKS = [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"] * 2
SPACES = [f"{column}{row}" for row in range(1, 11) for column in "abcdefghij"]
LONGEST = 260  # Past two reshuffles. With "play on", a random game can run to thousands of moves.

seeds = st.integers(0, 2**256 - 1)
house_rules = st.builds(
    HouseRules,
    sequences_to_win=st.sampled_from([None, 1, 2, 3]),
    nine_is_two=st.booleans(),
    breakable=st.booleans(),
    play_on=st.booleans(),
    board=st.just(HouseRules().board) | st.integers(0, 9).map(Board.shuffled),
)


def examples(count):
    return settings(max_examples=count, deadline=None, derandomize=True, database=None)


def random_moves(game, seed):
    """Yields a legal move, often with its fives named, for the caller to play; until the game ends."""
    chance = random.Random(seed)
    while not game.is_over and game.ply < LONGEST:
        move = chance.choice(game.legal_moves())
        yield chance.choice([move, *game.view(game.turn).choices(move)])


def everything_about(game: Game):
    views = [game.view(seat) for seat in range(game.players)]
    return views, game.draw_pile, game.reshuffles, game.legal_moves()


def chips_on(spaces, side=0):
    return dict.fromkeys(spaces.split(), side)
