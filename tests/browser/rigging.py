"""Games that stand just where a test needs them."""

from collections import Counter
from functools import cache
from itertools import count

from jackrow import Game
from jackrow.bots import load_bot
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.cards import PACKS


def rigged(blue, green, hand):
    """Two players after these moves in turn, with blue to move and holding `hand`.

    A bare space is played with its own card.
    """
    moves = [[_in_full(move) for move in side.split()] for side in (blue, green)]
    # Each seat is dealt, and then draws, its cards in the order that it plays them.
    cards = [[move[:2] for move in moves[0]] + hand.split(), [move[:2] for move in moves[1]]]
    spare = sorted(
        (Counter(PACKS) - Counter(cards[0] + cards[1])).elements(), key=lambda card: card[0] == "J"
    )
    for held, played in zip(cards, moves, strict=True):
        held += [spare.pop(0) for _ in range(len(played) + 7 - len(held))]
    game = Game.setup(hands=[held[:7] for held in cards], draw_pile=_alternate(held[7:] for held in cards))
    for move in _alternate(moves):
        game.play(move)
    return game


def _in_full(move):
    return move if move.startswith("J") else f"{STANDARD_BOARD.card_at(move)}@{move}"


def _alternate(lists):
    return [item for items in zip(*lists, strict=True) for item in items]


def self_play(players, sides, seed, until=lambda game: False, bots=("medium",)):
    game = Game(players, sides, seed)
    minds = [load_bot(name, seed=seed) for name in bots]
    while not game.is_over and not until(game):
        game.play(minds[game.turn % len(minds)].choose(game.view(game.turn)))
    return game


@cache
def drawn_game():
    return next(game for seed in count() if (game := self_play(3, 3, seed)).winner is None)


def every_kind_of_card():
    """Blue holds a dead 6H, both jacks, and 7H for d6 and i5."""
    return rigged("c3 JD@d5 e4 f4", "i6 e6 f7 g8", "7H 6H JC JS TD 2S QC")


def choice_of_five(also=""):
    """4H on f5 makes six in a row."""
    return rigged("c5 d5 e5 g5 h5", "b2 c8 e9 h2 i8", f"4H {also}")


def nine_that_is_one():
    """c5-g5 is a sequence, and 7H on i5 makes nine in a row."""
    return rigged("c5 d5 e5 f5 g5 b5 a5 h5", "b2 c8 e9 h2 i8 d10 j3 a8", "7H")


def win_in_one():
    """9H on e7 makes blue's second sequence."""
    return rigged("c5 d5 e5 f5 g5 e3 e4 e6", "b4 h5 f6 g7 h8 d7 f3 g4", "9H")
