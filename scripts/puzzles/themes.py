"""What each lesson asks for, and the self-play in which to look for it."""

from collections.abc import Callable, Iterator
from itertools import count

from jackrow.analysis.judging import is_jack
from jackrow.analysis.lines import Change
from jackrow.bots import load_bot
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import CORNERS

LESSONS = ("win", "block", "double", "jack", "corner", "five")
BLOCKS = ("blocks_four", "breaks_four")
_PAIRS = (("hard", "medium"), ("medium", "hard"), ("hard", "hard"))


def _stops_every_four(change: Change) -> bool:
    return bool(change.before[1].fours) and not change.after[1].fours


def _uses_a_corner(change: Change) -> bool:
    """To finish a five, or to come one chip short of it."""
    made = [five for five in change.own.sequences if five not in change.had.sequences]
    fours = [fives for space, fives in change.own.fours.items() if space not in change.had.fours]
    return any(five.mask & CORNERS for fives in (made, *fours) for five in fives)


TASKS: dict[str, Callable[[Change], bool]] = {
    "win": lambda change: change.wins,
    "block": _stops_every_four,
    "double": lambda change: change.makes_four and len(change.own.fours) > 1,
    "corner": _uses_a_corner,
    "five": lambda change: change.scores and not change.wins and bool(change.own.fours),
}
"""Whether blue's move does what the lesson's words ask. Every move that does is a right answer.

The lesson on jacks asks for the best move, so there the search decides.
"""


def self_play(seed: int) -> Iterator[list[View]]:
    """Game after game of two players, each as the views of the seat to move, when it has no swap to make."""
    for number in count(seed * 1_000_000):
        game, views = Game(seed=number), []
        bots = [load_bot(level, number) for level in _PAIRS[number % len(_PAIRS)]]
        while not game.is_over:
            view = game.view(game.turn)
            if all(move.space for move in view.legal_moves()):
                views.append(view)
            game.play(bots[game.turn].choose(view))
        yield views


def is_tempting(change: Change) -> bool:
    """A jack that would make a sequence or a four, or stop a four."""
    stops = len(change.after[1].fours) < len(change.before[1].fours)
    return is_jack(change.move) and (change.scores or change.makes_four or stops)


def uses_corner(view: View, move: Move, least: int) -> bool:
    """Whether the fullest five that the move adds to has a corner, and at least so many spaces already."""
    fives = view.open_fives(move.space)
    most = max((chips for _, chips in fives), default=0)
    return most >= least and all(five.mask & CORNERS for five, chips in fives if chips == most)


def growth(view: View, move: Move) -> tuple[int, ...]:
    """How near the side is to its next sequence after this move."""
    lines = Change(view, move).own
    return len(lines.fours), len(lines.threes), len(lines.twos)
