"""Hints and reviews."""

from typing import cast

import anyio
from fastapi import APIRouter, Request

from jackrow.analysis import hint
from jackrow.analysis.reports import hints_data
from jackrow.records import parse_position, parse_record
from jackrow.rules.view import View
from jackrow.server.api.bodies import PositionRequest
from jackrow.server.api.schemas import Hints
from jackrow.server.api.study_schemas import ReviewedGame
from jackrow.server.gate import limits
from jackrow.server.routes.caller import AtTable
from jackrow.server.services import services_of
from jackrow.tables import play
from jackrow.tables.refusals import Refusal

router = APIRouter(prefix="/api")
_FILE_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.get("/tables/{code}/hint")
async def hint_at_table(caller: AtTable) -> Hints:
    return await _hints(await caller.change(play.take_hint))


@router.post("/hint")
async def hint_for_position(body: PositionRequest) -> Hints:
    view = parse_position(body.position, "position")
    if view.is_over:
        raise Refusal("game_over")
    return await _hints(view)


@router.post("/review", openapi_extra=_FILE_BODY)
async def review_record(request: Request) -> ReviewedGame:
    """The body is a record's file, byte for byte."""
    services = services_of(request)
    services.limiter.spend(limits.REVIEWS, limits.address_of(request.scope))
    with services.reviewer.admit():
        record = await anyio.to_thread.run_sync(parse_record, await request.body(), "record")
        review = await services.reviewer.review(record)
        text = await anyio.to_thread.run_sync(str, record)
    return {"review": review, "record": text, "seed_checked": record.seed is not None}


async def _hints(view: View) -> Hints:
    return cast(Hints, hints_data(await anyio.to_thread.run_sync(hint, view)))
