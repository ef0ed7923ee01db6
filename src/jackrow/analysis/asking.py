"""Positions set as questions, with only what the player to move could see."""

from dataclasses import dataclass, field

from jackrow.analysis.reasons import Reason, merit
from jackrow.analysis.results import FixedFive, Mistake, Review
from jackrow.records import Record
from jackrow.records.values import write_rules
from jackrow.rules.game import View
from jackrow.rules.moves import Move


@dataclass(frozen=True)
class Question:
    """A position set as a question, as plain data. An answer is right if it is in `good`."""

    id: str
    players: int
    sides: int
    seat: int
    side: int
    sequences_to_win: int
    board: tuple[str | None, ...]
    chips: dict[str, int] = field(hash=False)
    sequences: tuple[FixedFive, ...]
    hand: tuple[str, ...]
    discards: tuple[str, ...]
    legal_moves: tuple[str, ...]
    """The possible answers. A choice of fives gives one for each, and swaps come only if one is the best."""
    good: tuple[str, ...]
    best: str
    best_space: str | None
    reason: Reason
    """What `best` does."""
    loss: float
    """What the mistake cost, or in a puzzle what the best of the wrong answers does."""
    played: str | None = None
    fault: Reason | None = None
    rules: str = ""
    """The house rules, as a position file words them."""


def questions(record: Record, review: Review, seat: int) -> list[Question]:
    """Makes questions of the mistakes of this seat's occupant, worst first.

    A chance missed again is asked once.

    A block that would have saved little is not asked: most wrong answers would be nearly as good.
    """
    worst: dict[tuple[str, str], Mistake] = {}
    for mistake in sorted(review.mistakes, key=lambda mistake: -mistake.loss):
        if mistake.is_against(seat) and (mistake.loss > review.noise or mistake.kind == "win"):
            worst.setdefault((mistake.better, mistake.reason.code), mistake)
    return [
        question(str(each.ply), record.game(each.ply - 1).view(seat), each.better, each.good, each.loss, each)
        for each in worst.values()
    ]


def question(
    name: str, view: View, best: str, good: tuple[str, ...], loss: float, mistake: Mistake | None = None
) -> Question:
    move = Move(best)
    return Question(
        id=name,
        players=view.players,
        sides=view.sides,
        seat=view.seat,
        side=view.side,
        sequences_to_win=view.sequences_to_win,
        board=view.board.cards,
        chips={str(space): side for space, side in view.chips.items()},
        sequences=tuple(FixedFive(sequence.side, sequence.spaces) for sequence in view.sequences),
        hand=view.hand,
        discards=view.discards,
        legal_moves=tuple(each for each in answers(view) if each.kind != "swap" or move.kind == "swap"),
        good=good,
        best=move,
        best_space=move.space,
        reason=merit(view, move),
        loss=loss,
        played=mistake.move if mistake else None,
        fault=mistake.reason if mistake else None,
        rules=write_rules(view.rules),
    )


def answers(view: View) -> list[Move]:
    """Every legal move, with its fives named only where there is a choice."""
    ways = {move: view.choices(move) for move in view.legal_moves()}
    return [named for move, choices in ways.items() for named in (choices if len(choices) > 1 else [move])]
