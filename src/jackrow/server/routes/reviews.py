"""Reviews, of a record file or of a table's game. The outline comes at once, and the verdicts in turn."""

import hashlib
from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request

from jackrow.analysis import review_version
from jackrow.records import parse_record
from jackrow.server.api.bodies import TriedMove
from jackrow.server.api.study_schemas import Judged, OutlinedGame, ReviewedGame, ReviewState, Verdicts
from jackrow.server.gate import limits
from jackrow.server.requests.caller import AtTable
from jackrow.server.requests.invitation import invited_thinker, require_invitation
from jackrow.server.requests.stored_games import score, seat_of, stored_or_started
from jackrow.server.requests.thinking import Thinker
from jackrow.server.services import services_of
from jackrow.server.study import coach_work
from jackrow.server.study.reviewer import Job, Reviewer
from jackrow.store import learning, rows
from jackrow.store.errors import UnavailableError

router = APIRouter(prefix="/api")
GameNumber = Annotated[int | None, Query(le=1_000_000, description="By default the latest.")]

POLL_SECONDS = 0.7
"""How long a request for verdicts waits for them. The page asks again at once."""
_FILE_BODY = {"requestBody": {"required": True, "content": {"text/plain": {"schema": {"type": "string"}}}}}


@router.post("/review", openapi_extra=_FILE_BODY)
async def review_record(request: Request) -> ReviewedGame:
    """Reviews a record, whose file is the body, byte for byte. It answers once the review is whole."""
    thinker = await invited_thinker(request)
    job = await _job_for_file(thinker, await request.body())
    review = (await thinker.unless_gone(job.verdicts())).review
    text = await thinker.run(str, job.record)
    return {"review": review, "record": text, "seed_checked": job.record.seed is not None}


@router.post("/review/outline", openapi_extra=_FILE_BODY)
async def outline_record(request: Request) -> OutlinedGame:
    """Gives every position of the record in the body, at once."""
    thinker = await invited_thinker(request)
    thinker.services.limiter.spend(limits.OUTLINES, thinker.asker.address)
    return await thinker.run(coach_work.outline_of_file, await request.body())


@router.post("/review/verdicts", openapi_extra=_FILE_BODY)
async def judge_record(request: Request) -> ReviewState:
    """Starts the review of the record in the body. Send it again until `verdicts` is not null."""
    job = await _job_for_file(await invited_thinker(request), await request.body())
    return await _state_of(services_of(request).reviewer, job)


@router.post("/review/try")
async def judge_move(request: Request, body: TriedMove) -> Judged:
    """Judges a move in the place of the one that followed the record's first `ply` moves."""
    thinker = await invited_thinker(request)
    thinker.services.limiter.spend(limits.OUTLINES, thinker.asker.address)
    return await thinker.run(coach_work.judge_move, body.record, body.ply, body.move, body.good)


@router.get("/tables/{code}/review/outline")
async def outline_game(caller: AtTable, game: GameNumber = None) -> OutlinedGame:
    """Gives every position of a finished game, at once."""
    number = await caller.game_number(game)
    async with caller.thinker.turn() as worker:  # Loading replays the game, so that too waits its turn.
        played, people = await caller.services.store.read(rows.load_game, caller.room.code, number)
        seat = seat_of(played.header, caller.player)
        return await worker.run(coach_work.outline_of_game, played, people, seat, number)


@router.post("/tables/{code}/review/verdicts")
async def judge_game(request: Request, caller: AtTable, game: GameNumber = None) -> ReviewState:
    """Starts a finished game's review. Ask again until `verdicts` is not null.

    The verdicts are stored, and count towards the asking player's progress.
    """
    await require_invitation(request)
    services, code, number = caller.services, caller.room.code, await caller.game_number(game)
    player = caller.player
    found = await stored_or_started(caller.thinker, code, number)
    state = await _state_of(services.reviewer, found)
    if player and state["verdicts"]:
        with suppress(UnavailableError):  # A full disk must not keep anyone from their review.
            only = (code, number)
            for unscored in await services.store.query(learning.unscored, player, review_version(), 1, only):
                await score(caller.thinker, player, unscored, state["verdicts"])
    return state


async def _job_for_file(thinker: Thinker, file: bytes) -> Job:
    """Finds or starts a file's review.

    Only a new review spends the allowance: not one that is under way, nor one that finds no room.
    """
    services, key = thinker.services, hashlib.sha256(file).digest()
    if job := services.reviewer.find(key):
        return job
    thinker.require_room()
    services.reviewer.workers.require_room(thinker.asker.address)
    services.limiter.spend(limits.REVIEWS, thinker.asker.address)
    return services.reviewer.start(key, await thinker.run(parse_record, file, "record"), thinker.asker)


async def _state_of(reviewer: Reviewer, found: Verdicts | Job) -> ReviewState:
    if isinstance(found, Verdicts):
        return {"ahead": 0, "done": 1, "verdicts": found}
    if verdicts := await found.verdicts_within(POLL_SECONDS):
        return await _state_of(reviewer, verdicts)
    return {"ahead": reviewer.ahead_of(found), "done": found.share_done, "verdicts": None}
