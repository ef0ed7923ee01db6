"""How good a move is, hints, and reviews. Every function here is safe to call from many threads.

>>> from jackrow import Game
>>> best = hint(Game(seed=7).view(0))[0]
>>> 0 < best.win_chance < 1
True
"""

from jackrow.analysis.hints import Hint, hint
from jackrow.analysis.reasons import Reason
from jackrow.analysis.results import Mistake, Review, SideSummary, Step
from jackrow.analysis.reviewing import review
from jackrow.evaluation.playouts import Playouts, playouts
from jackrow.evaluation.search import RatedMove, analyse

__all__ = [
    "Hint",
    "Mistake",
    "Playouts",
    "RatedMove",
    "Reason",
    "Review",
    "SideSummary",
    "Step",
    "analyse",
    "hint",
    "playouts",
    "review",
]
