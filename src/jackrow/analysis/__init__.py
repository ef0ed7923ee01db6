"""Hints, and reviews of whole games. Every function here is safe to call from many threads.

>>> from jackrow import Game
>>> best = hint(Game(seed=7).view(0))[0]
>>> 0 < best.win_chance < 1
True
"""

from jackrow.analysis.hints import Hint, hint
from jackrow.analysis.reasons import Reason
from jackrow.analysis.results import Mistake, Review, SideSummary, Step
from jackrow.analysis.reviewing import review

__all__ = ["Hint", "Mistake", "Reason", "Review", "SideSummary", "Step", "hint", "review"]
