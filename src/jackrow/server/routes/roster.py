"""For whoever started the server: its tables and players, and a way home for anyone who lost their key."""

import time
from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request

from jackrow.server.api import players as api
from jackrow.server.api.bodies import Id
from jackrow.server.network.owner import require_owner
from jackrow.server.routes.caller import find_room
from jackrow.server.routes.identity import RequestKey
from jackrow.server.routes.players import link_for
from jackrow.server.services import services_of
from jackrow.store import history, players, rows
from jackrow.store.backups.automatic import AutomaticBackups
from jackrow.tables import players as at_table
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Person, TableState
from jackrow.tables.table import Phase, Table

router = APIRouter(prefix="/api/owner", dependencies=[Depends(require_owner)])
Skip = Annotated[int, Query(ge=0, le=2_000_000_000, description="How many to leave out. A page has 50.")]
_PAGE = 50


@router.get("/backups")
async def show_backups(request: Request) -> api.Backups | None:
    """Null on PostgreSQL, where the server makes none."""
    backups: AutomaticBackups | None = request.app.state.backups
    if backups is None:
        return None
    folder, last_good_at, is_damaged, failure = backups.report()
    return {
        "folder": str(folder.absolute()),
        "last_good_at": last_good_at,
        "is_damaged": is_damaged,
        "failure": failure,
    }


@router.get("/players")
async def list_players(
    request: Request, name: Annotated[str, Query(max_length=40, pattern=r"^[^\x00]*$")] = "", skip: Skip = 0
) -> api.ListedPlayers:
    found = await services_of(request).store.ask(players.search, name, skip, _PAGE)
    return {
        "players": [
            {"id": id_, "name": name, "created_at": made, "used_at": used} for id_, name, made, used in found
        ]
    }


@router.get("/tables")
async def list_tables(request: Request, skip: Skip = 0) -> api.ListedTables:
    """The latest changed first."""
    listed: list[api.ListedTable] = []
    for code, text, changed_at, result in await services_of(request).store.ask(
        rows.latest_tables, skip, _PAGE
    ):
        try:
            state = TableState.model_validate_json(text)
        except ValueError:
            continue
        seats: list[api.ListedSeat] = [
            {
                "seat": number,
                "name": seat.name,
                "bot": seat.bot,
                "side": number % state.sides,
                "is_person": bool(seat.id or seat.owner),
            }
            for number, seat in enumerate(state.seats)
            if not seat.is_open
        ]
        phase: Phase = "lobby" if state.in_lobby else "over" if result else "playing"
        listed.append({"code": code, "phase": phase, "changed_at": changed_at, "seats": seats})
    return {"tables": listed}


@router.post("/players/{player}/links", status_code=201)
async def link_for_player(request: Request, player: Id, request_key: RequestKey = None) -> api.PlayerLink:
    return await link_for(request, player, "device", request_key)


@router.post("/tables/{code}/seats/{seat}/links", status_code=201)
async def link_for_seat(
    request: Request, code: str, seat: int, request_key: RequestKey = None
) -> api.PlayerLink:
    """For the seat's own player. Someone who has only had a token is made a player first."""
    services, room = services_of(request), await find_room(request, code, [])
    await services.hub.refresh(room)
    person = room.table.seat(seat).owner or room.table.person_in(seat)
    if person.player or not (token_hash := person.token_hash):
        return await link_for(request, person.player or "", "device", request_key)
    player = await services.store.write(players.create_keyless, person.name, time.time())

    def adopt(table: Table) -> list[str]:
        hashes = [token_hash]
        if table.seat(seat).has_host_token and table.state.host_token_hash:
            hashes.append(table.state.host_token_hash)
        if not (adopted := at_table.adopt(table, Person(name=person.name, player=player), hashes)):
            raise Refusal("seat_changed")
        return adopted

    await services.store.write(history.adopt, player, room.code, await services.hub.change(room, adopt), None)
    return await link_for(request, player, "device", request_key)
