"""Playing: from the deal to the record."""

from fastapi import APIRouter, Response
from fastapi.responses import PlainTextResponse

from jackrow.server.api.bodies import ClockChange, Moment, MoveRequest, RematchRequest
from jackrow.server.api.schemas import TABLE_VIEW, Discards
from jackrow.server.requests.caller import AtTable
from jackrow.server.study import table_work
from jackrow.store import rows
from jackrow.tables import clock, dealing, play

router = APIRouter(prefix="/api/tables/{code}")


@router.post("/moves", responses=TABLE_VIEW)
async def move(caller: AtTable, body: MoveRequest) -> Response:
    """Makes a move for the seat whose turn it is, and answers once the move is stored.

    `ply` counts the moves made so far. The same move for the same ply is answered 200 again, and plays
    nothing. Any other stale `ply` is 409.
    """
    return await caller.act(
        lambda table, role: play.move(table, role, body.game, body.ply, body.move, caller.now())
    )


@router.post("/start", responses=TABLE_VIEW)
async def start(caller: AtTable) -> Response:
    """Deals, and draws the first player by lot. For the host."""
    return await caller.act(lambda table, role: dealing.start(table, role, caller.now()))


@router.post("/undo", responses=TABLE_VIEW)
async def undo(caller: AtTable, body: Moment) -> Response:
    """Takes back a lone player's last move, and the bots' replies."""
    return await caller.act(lambda table, role: play.undo(table, role, body.game, body.ply, caller.now()))


@router.post("/resign", responses=TABLE_VIEW)
async def resign(caller: AtTable) -> Response:
    """Gives up. A side concedes once all its people have, and until then a bot plays the seat."""
    return await caller.act(play.resign)


@router.put("/clock", responses=TABLE_VIEW)
async def pause_clock(caller: AtTable, body: ClockChange) -> Response:
    """Pauses or resumes the turn clock. For the host, but over days any seat may resume it."""
    return await caller.act(lambda table, role: clock.pause(table, role, body.paused, caller.now()))


@router.post("/rematch", responses=TABLE_VIEW)
async def rematch(caller: AtTable, body: RematchRequest) -> Response:
    """Deals again, for the host or any seat: at once, or with `when_ready` once all here have asked.

    If a waiting player would be shut out, the table goes to the lobby instead.
    """
    return await caller.act(
        lambda table, role: dealing.rematch(table, role, body.game, body.when_ready, caller.now())
    )


@router.post("/lobby", responses=TABLE_VIEW)
async def back_to_lobby(caller: AtTable) -> Response:
    """Goes back to the lobby, after a game or in its first round. For the host."""
    return await caller.act(dealing.back_to_lobby)


@router.get("/discards")
async def discards(caller: AtTable) -> Discards:
    """Lists the cards that have gone since the last shuffle."""
    table, _ = await caller.look()
    return {"discards": list(table.started().game.discards)}


@router.get("/record", response_class=Response, responses={200: {"content": {"text/plain": {}}}})
async def record(caller: AtTable, game: int | None = None) -> Response:
    """Gives a finished game's record as text: the latest, unless `game` says which."""
    code, number = caller.room.code, await caller.game_number(game)
    async with caller.thinker.turn() as worker:
        text = await worker.run(
            table_work.record_text, *await caller.services.store.read(rows.load_game, code, number)
        )
    disposition = f'attachment; filename="jackrow-{code}-{number}.txt"'
    return PlainTextResponse(text, headers={"Content-Disposition": disposition})
