"""What the server and the pages for study send each other."""

from dataclasses import dataclass
from datetime import date
from typing import Annotated

from pydantic import Field

from jackrow.analysis import Lesson, Progress, Question, Reason, Review
from jackrow.analysis.results import FixedFive
from jackrow.server.api.bodies import Body, Count
from jackrow.server.api.schemas import HintView
from jackrow.tables.view_types import Schema


@dataclass(frozen=True)
class Verdicts:
    review: Review
    questions: tuple[tuple[Question, ...], ...]
    """The questions for each seat."""


class AdvisedMove(HintView):
    sequences: list[FixedFive]
    """All the sequences that are on the board after the move."""


class Advice(Schema):
    moves: list[AdvisedMove]
    """The suggested moves, best first."""
    hand_size: int
    """How many cards a whole hand has at this table."""


class Explained(Schema):
    reason: Reason
    """What the move does."""
    fault: Reason | None
    """What is wrong with it, and with none of the right answers. Null if it is one of them."""


class Judged(Explained):
    loss: float
    """The win chance that it loses beside the best move."""


class ReviewedGame(Schema):
    review: Review
    record: str
    """The record as jackrow writes it, for a table's `opening`."""
    seed_checked: bool
    """Whether the record gives its seed, from which every card was then found to follow."""


class OutlinedGame(Schema):
    outline: Review
    """Every position, with no verdicts or chances."""
    record: str
    legal_moves: list[list[str]]
    """The legal moves in each step of the outline. A move with a choice of fives comes once for each."""
    seed: str | None
    """The seed in hexadecimal, if the record gives it. Every card was then found to follow from it."""
    game: int | None
    """Its number, if it is a table's."""
    seat: int | None
    """The seat that the asker was dealt."""


class ReviewState(Schema):
    ahead: int
    """How many reviews have to end before this one starts."""
    done: float
    """The share of the review that is done, from 0 to 1."""
    verdicts: Verdicts | None
    """The verdicts, once they are ready. Those of a table's game hold no names: the outline has them."""


class MyProgress(Schema):
    progress: Progress
    games_left: int
    """How many games are not reviewed yet, and so not counted."""
    questions_due: int
    questions_later: int


class DueQuestion(Schema):
    code: str
    game: int
    missed: bool
    """Whether it was answered wrongly on an earlier day."""
    question: Question
    """The question, whose `id` is the ply."""


class MyQuestions(Schema):
    questions: list[DueQuestion]


class Answer(Body):
    code: Annotated[str, Field(pattern="^[A-Z]{1,16}$")]
    game: Count
    ply: Count
    right: bool
    today: Annotated[date, Field(strict=False)]


class ListedLesson(Schema):
    id: str
    puzzles: list[str]


class Lessons(Schema):
    lessons: list[ListedLesson]


class WholeLesson(Schema):
    lesson: Lesson


class Solved(Schema):
    solved: list[str]
