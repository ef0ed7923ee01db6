"""What the server is, and whether it is well."""

from fastapi import APIRouter, Request

from jackrow import __version__
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.seating import TABLES
from jackrow.server.api.schemas import About, Error, Health
from jackrow.server.pages import languages
from jackrow.server.services import services_of
from jackrow.tables.clock import ABANDONED_AFTER
from jackrow.tables.names import NAME_LENGTH

router = APIRouter()


@router.head("/healthz", include_in_schema=False)
@router.get("/healthz", responses={503: {"model": Error}})
async def health(request: Request) -> Health:
    """Answers 200 while the database takes writes, and else 503."""
    await services_of(request).health.check()
    return {"status": "ok"}


@router.get("/api/about")
async def about(request: Request) -> About:
    """Lists the bots, table sizes and languages on offer."""
    return {
        "version": __version__,
        "bots": services_of(request).bots,
        "tables": [list(table) for table in TABLES],
        "languages": languages(),
        "board": list(STANDARD_BOARD.cards),
        "name_length": NAME_LENGTH,
        "idle_after": services_of(request).options.delays.idle_after,
        "abandoned_after": ABANDONED_AFTER,
        "has_server": services_of(request).platform.network is not None,
    }
