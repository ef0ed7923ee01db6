"""What comes of reviewing a game."""

import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import TypeAdapter

from jackrow.analysis import Mistake, Question, Review, Step, questions, review
from jackrow.records import Record

Credited = TypeVar("Credited", Step, Mistake)


@dataclass(frozen=True)
class Verdicts:
    review: Review
    questions: tuple[tuple[Question, ...], ...]
    """By seat."""

    def nameless(self) -> "Verdicts":
        """For keeping: a player who is forgotten must leave no name behind."""
        blank = replace(
            self.review,
            names=("",) * self.review.players,
            steps=tuple(map(_uncredited, self.review.steps)),
            mistakes=tuple(map(_uncredited, self.review.mistakes)),
        )
        return replace(self, review=blank)


_JSON = TypeAdapter(Verdicts)


def pack(verdicts: Verdicts) -> bytes:
    return zlib.compress(_JSON.dump_json(verdicts))


def unpack(packed: bytes) -> Verdicts | None:
    """None if it can't be read. The game is still there, so it is reviewed again."""
    try:
        return _JSON.validate_json(zlib.decompress(packed))
    except (ValueError, zlib.error):
        return None


def judge(record: Record, note_progress: Callable[[float], None]) -> Verdicts:
    reviewed = review(record, note_progress)
    asked = (tuple(questions(record, reviewed, seat)) for seat in range(record.players))
    return Verdicts(reviewed, tuple(asked))


def _uncredited(move: Credited) -> Credited:
    return replace(move, by="") if move.by else move
