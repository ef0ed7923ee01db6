"""How good a move is, hints, and reviews. Every function here is safe to call from many threads.

>>> from jackrow import Game
>>> best = hint(Game(seed=7).view(0))[0]
>>> 0 < best.win_chance < 1
True
"""

from jackrow.analysis.asking import Question, questions
from jackrow.analysis.hints import Hint, Threats, hint
from jackrow.analysis.outlining import outline
from jackrow.analysis.puzzles import Lesson, lessons
from jackrow.analysis.reasons import Reason, Sketch
from jackrow.analysis.results import Draw, Mistake, Review, SeatSummary, SideSummary, Step
from jackrow.analysis.reviewing import review, review_version
from jackrow.analysis.skill import Progress, progress
from jackrow.evaluation.playouts import Playouts, playouts
from jackrow.evaluation.search import RatedMove, analyse

__all__ = [
    "Draw",
    "Hint",
    "Lesson",
    "Mistake",
    "Playouts",
    "Progress",
    "Question",
    "RatedMove",
    "Reason",
    "Review",
    "SeatSummary",
    "SideSummary",
    "Sketch",
    "Step",
    "Threats",
    "analyse",
    "hint",
    "lessons",
    "outline",
    "playouts",
    "progress",
    "questions",
    "review",
    "review_version",
]
