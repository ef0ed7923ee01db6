"""Hints, at a table and at a real board."""

from typing import cast

import anyio
from fastapi import APIRouter

from jackrow.analysis import hint
from jackrow.analysis.reports import hints_data
from jackrow.analysis.results import FixedFive
from jackrow.records import parse_position
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.view import View
from jackrow.server.api.bodies import PositionRequest
from jackrow.server.api.schemas import Hints
from jackrow.server.api.study_schemas import Advice, AdvisedMove
from jackrow.server.routes.caller import AtTable
from jackrow.tables import play
from jackrow.tables.refusals import Refusal

router = APIRouter(prefix="/api")


@router.get("/tables/{code}/hint")
async def hint_at_table(caller: AtTable) -> Hints:
    return await _hints(await caller.change(play.take_hint))


@router.post("/hint")
async def hint_for_position(body: PositionRequest) -> Advice:
    view = parse_position(body.position, "position")
    if view.is_over:
        raise Refusal("game_over")
    moves: list[AdvisedMove] = [
        {**each, "sequences": _sequences(view.after(each["move"]))} for each in (await _hints(view))["moves"]
    ]
    return {"moves": moves, "hand_size": HAND_SIZES[view.players]}


async def _hints(view: View) -> Hints:
    return cast(Hints, hints_data(await anyio.to_thread.run_sync(hint, view)))


def _sequences(view: View) -> list[FixedFive]:
    return [FixedFive(made.side, made.spaces) for made in view.sequences]
