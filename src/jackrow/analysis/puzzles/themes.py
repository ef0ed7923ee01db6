"""Which lesson a move belongs to, and the self-play in which to look for it."""

from collections.abc import Iterator
from itertools import count

from jackrow.analysis.effects import Effect
from jackrow.analysis.judging import is_jack
from jackrow.analysis.reasons import merit
from jackrow.bots import load_bot
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move
from jackrow.rules.spaces import CORNERS, Five

LESSONS = ("win", "block", "double", "jack", "corner", "five")
BLOCKS = ("blocks_four", "breaks_four")
_PAIRS = (("hard", "medium"), ("medium", "hard"), ("hard", "hard"))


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


def theme(view: View, move: Move) -> str | None:
    """`jack` is for spending one and `keep` for keeping one, which share a lesson."""
    code = merit(view, move).code
    if code == "wins":
        return "win"
    if code == "makes_sequence" and len(fives_on_offer(view)) > 1:
        return "five"
    if code == "double_threat":
        return "double"
    if is_jack(move):
        return "jack"
    if any(is_tempting(view, other) for other in view.legal_moves() if other.space is not move.space):
        return "keep"
    if code in BLOCKS:
        return "block"
    return "corner" if uses_corner(view, move, 3) else None


def fives_on_offer(view: View) -> set[tuple[Five, ...]]:
    """What this seat could make into sequences now, by any card on any space."""
    return {way.fives for move in view.legal_moves() for way in view.choices(move)}


def is_tempting(view: View, move: Move) -> bool:
    """A wild jack that would complete a sequence."""
    return is_jack(move) and move.kind == "place" and bool(view.choices(move))


def uses_corner(view: View, move: Move, least: int) -> bool:
    """Whether the fullest five that the move adds to has a corner, and at least so many spaces already."""
    fives = view.open_fives(move.space)
    most = max((chips for _, chips in fives), default=0)
    return most >= least and all(five.mask & CORNERS for five, chips in fives if chips == most)


def growth(view: View, move: Move) -> tuple[int, ...]:
    """How near the side is to its next sequence after this move."""
    lines = Effect.of(view, move).own
    return len(lines.finishers), lines.threes, lines.twos
