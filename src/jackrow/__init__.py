"""The board game Sequence: exact rules, honest bots, and a table to play at.

>>> game = Game(players=2, seed=7)
>>> game.play(game.legal_moves()[0])
>>> game.turn
1
"""

from jackrow.rules.board import Board
from jackrow.rules.cards import Card
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import Game, Ply, View
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import Move
from jackrow.rules.sequences import Sequence
from jackrow.rules.spaces import Space

__version__ = "0.3.0"

__all__ = [
    "Board",
    "Card",
    "Game",
    "HouseRules",
    "IllegalMoveError",
    "Move",
    "Ply",
    "Sequence",
    "Space",
    "View",
]
