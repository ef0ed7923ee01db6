"""Computer players. A bot is given one seat's view and nothing else, so it can't see hidden cards.

>>> from jackrow import Game
>>> game = Game(seed=7)
>>> game.play(load_bot("medium", seed=1).choose(game.view(game.turn)))
"""

from jackrow.bots.base import LEVELS, Bot
from jackrow.bots.loading import load_bot

__all__ = ["LEVELS", "Bot", "load_bot"]
