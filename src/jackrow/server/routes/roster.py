"""For whoever started the server: its tables and players, and a way home for anyone who lost their key."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from sqlalchemy import Connection

from jackrow.players import keys, lists, profiles
from jackrow.server.api import players as api
from jackrow.server.api.bodies import Id
from jackrow.server.requests.caller import find_room
from jackrow.server.requests.identity import RequestKey
from jackrow.server.requests.links import link_for
from jackrow.server.requests.owner import require_owner
from jackrow.server.rooms.hub import unless_gone
from jackrow.server.services import services_of
from jackrow.store import rows
from jackrow.tables.seats import own_player
from jackrow.tables.state import TableState
from jackrow.tables.table import Phase, Table
from jackrow.tables.views import seat_names

router = APIRouter(prefix="/api/owner", dependencies=[Depends(require_owner)])
Skip = Annotated[int, Query(ge=0, le=2_000_000_000, description="How many to leave out. A page has 50.")]
_PAGE = 50


@router.get("/backups")
async def show_backups(request: Request) -> api.Backups | None:
    """Tells the owner how the backups went. Null on PostgreSQL, where the server makes none."""
    report = services_of(request).platform.backups
    return report() if report else None


@router.get("/players")
async def list_players(
    request: Request, name: Annotated[str, Query(max_length=40, pattern=r"^[^\x00]*$")] = "", skip: Skip = 0
) -> api.ListedPlayers:
    """Lists the players for the owner, 50 at a time."""
    found = await services_of(request).store.query(profiles.search, name, skip, _PAGE)
    return {
        "players": [
            {"id": id_, "name": name, "created_at": made, "used_at": used} for id_, name, made, used in found
        ]
    }


@router.get("/tables")
async def list_tables(request: Request, skip: Skip = 0) -> api.ListedTables:
    """Lists the tables for the owner, 50 at a time, the latest changed first."""
    return {"tables": await services_of(request).store.read(_latest_tables, skip)}


@router.post("/players/{player}/links", status_code=201)
async def link_for_player(request: Request, player: Id, request_key: RequestKey = None) -> api.PlayerLink:
    """Makes the owner a link that signs in as this player. The player and their tables are told."""
    hub = services_of(request).hub

    def announce(table: Table) -> None:
        latest = [(each.kind, each.player) for each in table.state.notices[-1:]]
        if (seat := table.seat_of(player)) is not None and not (
            request_key and latest == [("owner_link", player)]
        ):
            table.announce("owner_link", seat)

    for code in await hub.store.query(lists.tables_of, player, running_only=True):
        with unless_gone():
            await hub.change(await hub.room(code), announce)
    return await link_for(request, player, "device", keys.OWNER, request_key)


@router.post("/tables/{code}/seats/{seat}/links", status_code=201)
async def link_for_seat(
    request: Request, code: str, seat: int, request_key: RequestKey = None
) -> api.PlayerLink:
    """Makes the owner a link that signs in as this seat's player. They and their tables are told."""
    room = await find_room(request, code, [])
    await services_of(request).hub.refresh(room)
    found = room.table.person_in(seat, or_left=bool(room.table.seat(seat).claimants))
    return await link_for_player(request, own_player(room.table, found) or "", request_key)


def _latest_tables(connection: Connection, skip: int) -> list[api.ListedTable]:
    listed: list[api.ListedTable] = []
    for code, text, changed_at, result in rows.latest_tables(connection, skip, _PAGE):
        try:
            state = TableState.from_json(text)
        except ValueError:
            continue
        names = seat_names(Table(code, 0, state, people=rows.people(connection, state.mentioned)))
        seats: list[api.ListedSeat] = [
            {
                "seat": number,
                "name": names[number],
                "bot": seat.bot,
                "side": number % state.sides,
                "is_person": bool(seat.holder or seat.claimants),
            }
            for number, seat in enumerate(state.seats)
            if not seat.is_open
        ]
        phase: Phase = "lobby" if state.in_lobby else "over" if result else "playing"
        if not state.closed:
            listed.append({"code": code, "phase": phase, "changed_at": changed_at, "seats": seats})
    return listed
