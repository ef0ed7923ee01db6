"""Hints, at a table and at a real board."""

from fastapi import APIRouter, Request

from jackrow.server.api.bodies import PositionRequest, TriedAnswer
from jackrow.server.api.schemas import Hints
from jackrow.server.api.study_schemas import Advice, Explained
from jackrow.server.requests.caller import AtTable
from jackrow.server.requests.invitation import invited_thinker
from jackrow.server.study import coach_work
from jackrow.tables import play

router = APIRouter(prefix="/api")


@router.get("/tables/{code}/hint")
async def hint_at_table(caller: AtTable) -> Hints:
    """Gives the best moves to the seat whose turn it is, if the table allows hints."""
    caller.thinker.require_room()  # Before the game is marked as helped.
    return await caller.thinker.run(coach_work.hints, await caller.change(play.take_hint))


@router.post("/hint")
async def hint_for_position(request: Request, body: PositionRequest) -> Advice:
    """Gives the best moves in a position, which is sent as text."""
    thinker = await invited_thinker(request)
    return await thinker.run(coach_work.advice, body.position, body.swapped)


@router.post("/hint/explain")
async def explain_answer(request: Request, body: TriedAnswer) -> Explained:
    """Says what an answer to a question does, and how it differs from the right ones."""
    thinker = await invited_thinker(request)
    return await thinker.run(coach_work.explain_answer, body.position, body.move, body.good)
