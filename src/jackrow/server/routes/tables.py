"""Making, showing, changing and deleting a table."""

from fastapi import APIRouter, Request, Response

from jackrow.server.api.bodies import TableChange, TableRequest
from jackrow.server.api.schemas import TABLE_VIEW, Invitation, NewTable, TableView
from jackrow.server.gate import limits
from jackrow.server.network.invitations import invite
from jackrow.server.routes.caller import AtTable
from jackrow.server.routes.identity import RequestKey, new_secret, player_sending
from jackrow.server.routes.invited import require_invited
from jackrow.server.services import services_of
from jackrow.server.study import work
from jackrow.server.study.thinking import Thinker
from jackrow.tables import lobby
from jackrow.tables.settings import change_settings
from jackrow.tables.state import Person
from jackrow.tables.table import Role, Table
from jackrow.tables.tokens import hash_token

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201)
async def create_table(request: Request, body: TableRequest, request_key: RequestKey = None) -> NewTable:
    await require_invited(request)
    services, player = services_of(request), await player_sending(request)
    token = new_secret(request_key, "table", player and player.id, body.model_dump_json())
    services.limiter.spend(limits.NEW_TABLES, limits.address_of(request.scope))
    bots = [services.bots.read_occupant(occupant) for occupant in body.seats]
    founder = Person(token_hash=hash_token(token), player=player.id if player else None)
    table = lobby.new_table("", founder, bots, body.sides)
    if body.opening:
        thinker = Thinker(request, founder.player)
        table = await thinker.run(work.opened_with, table, body.opening.record, body.opening.ply)
    change_settings(
        table, Role(is_host=True), body.settings.model_dump(exclude_unset=True), services.hub.time.now()
    )
    await services.hub.create(table, services.options.max_tables)
    return {"code": table.code, "host_token": token}


@router.get("/{code}", response_model=TableView)
async def show_table(caller: AtTable) -> Response:
    await caller.look()
    return caller.view()


@router.patch("/{code}", responses=TABLE_VIEW)
async def change_table(caller: AtTable, body: TableChange) -> Response:
    def alter(table: Table, role: Role) -> None:
        if body.players is not None or body.sides is not None:
            lobby.resize(table, role, body.players, body.sides)
        change_settings(table, role, body.settings.model_dump(exclude_unset=True), caller.now())

    return await caller.act(alter)


@router.delete("/{code}", status_code=204)
async def delete_table(caller: AtTable) -> None:
    await caller.services.hub.delete(caller.room, lambda table: caller.role_at(table).require_real_host())


@router.get("/{code}/invitation")
async def invitation(request: Request, caller: AtTable) -> Invitation:
    table, _ = await caller.look()
    return await invite(request, f"/t/{table.code}")
