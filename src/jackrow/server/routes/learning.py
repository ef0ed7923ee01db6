"""Getting better: a player's progress, their mistakes as questions, and lessons of puzzles."""

from collections.abc import Iterable
from contextlib import suppress
from datetime import date
from typing import TypeVar

from fastapi import APIRouter, Request
from pydantic import TypeAdapter

from jackrow.analysis import Lesson, lessons, progress, review_version
from jackrow.server.api import study_schemas as api
from jackrow.server.requests.identity import Me
from jackrow.server.requests.invitation import require_invitation
from jackrow.server.requests.stored_games import QUESTION, SUMMARY, score, stored_or_started
from jackrow.server.requests.thinking import Thinker
from jackrow.server.routes.reviews import POLL_SECONDS
from jackrow.server.services import services_of
from jackrow.server.study.reviewer import Job
from jackrow.store import learning
from jackrow.store.errors import DamagedError, OutdatedError
from jackrow.tables.refusals import Refusal

T = TypeVar("T")
router = APIRouter(prefix="/api")

_GAMES_CAUGHT_UP = 20
_GAMES_SHOWN = 50
_QUESTIONS_AT_ONCE = 10


@router.post("/players/me/progress")
async def my_progress(request: Request, me: Me, today: date) -> api.MyProgress:
    """Gives the player's progress, and reviews one more game. Ask again while `games_left` is not 0."""
    await require_invitation(request)
    services = services_of(request)
    games_left = await _catch_up(Thinker(request, me.id), me.id)
    summaries = await services.store.query(learning.summaries, me.id, review_version(), _GAMES_SHOWN)
    due, later = await services.store.query(learning.count_questions, me.id, str(today))
    return {
        "progress": progress(_readable(SUMMARY, summaries)),
        "games_left": games_left,
        "questions_due": due,
        "questions_later": later,
    }


@router.get("/players/me/questions")
async def my_questions(request: Request, me: Me, today: date) -> api.MyQuestions:
    """Gives up to ten questions that are due. `today` is the player's own date, as in 2026-03-02."""
    due = await services_of(request).store.query(learning.due, me.id, str(today), _QUESTIONS_AT_ONCE)
    return {
        "questions": [
            {"code": each.code, "game": each.game, "missed": bool(each.missed_on), "question": question}
            for each in due
            for question in _readable(QUESTION, [each.question])
        ]
    }


@router.post("/players/me/answers", status_code=204)
async def answer_question(request: Request, me: Me, body: api.Answer) -> None:
    """Notes how a question went. One that was missed is due again on a later day."""
    await services_of(request).store.write(
        learning.answer, me.id, body.code, body.game, body.ply, body.right, str(body.today)
    )


@router.get("/lessons")
async def list_lessons(request: Request) -> api.Lessons:
    """Lists the lessons, from easy to hard."""
    found = await _lessons(request)
    return {"lessons": [{"id": each.id, "puzzles": [one.id for one in each.puzzles]} for each in found]}


@router.get("/lessons/{lesson}")
async def show_lesson(request: Request, lesson: str) -> api.WholeLesson:
    """Gives a lesson's puzzles, with their answers."""
    found: Lesson | None = next((each for each in await _lessons(request) if each.id == lesson), None)
    if found is None:
        raise Refusal("no_lesson")
    return {"lesson": found}


@router.get("/players/me/puzzles")
async def my_puzzles(request: Request, me: Me) -> api.Solved:
    """Lists the puzzles that the player has solved."""
    return {"solved": await services_of(request).store.query(learning.puzzles_solved, me.id)}


@router.put("/players/me/puzzles/{puzzle}", status_code=204)
async def solve_puzzle(request: Request, me: Me, puzzle: str) -> None:
    """Notes that the player has solved a puzzle."""
    if all(each.id != puzzle for lesson in await _lessons(request) for each in lesson.puzzles):
        raise Refusal("no_lesson")
    with suppress(OutdatedError):  # The player has just been forgotten.
        await services_of(request).store.write(learning.solve_puzzle, me.id, puzzle)


async def _lessons(request: Request) -> tuple[Lesson, ...]:
    services = services_of(request)
    services.lessons = services.lessons or await Thinker(request, None).run(lessons)
    return services.lessons


async def _catch_up(thinker: Thinker, player: str) -> int:
    """Score games until one has to be waited for. Gives how many are left."""
    unscored = await thinker.services.store.query(
        learning.unscored, player, review_version(), _GAMES_CAUGHT_UP
    )
    for done, game in enumerate(unscored):
        try:
            found = await stored_or_started(thinker, game.code, game.number)
        except DamagedError:
            await score(thinker, player, game, None)
            continue
        verdicts = await found.verdicts_within(POLL_SECONDS) if isinstance(found, Job) else found
        if verdicts is None:
            return len(unscored) - done
        await score(thinker, player, game, verdicts)
    return 0


def _readable(shape: TypeAdapter[T], stored: Iterable[str]) -> list[T]:
    """Parses stored rows, skipping any that is damaged."""
    found = []
    for text in stored:
        with suppress(ValueError):
            found.append(shape.validate_json(text))
    return found
