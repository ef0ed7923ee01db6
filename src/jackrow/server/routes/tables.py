"""Making, showing, changing and deleting a table."""

from functools import partial

from fastapi import APIRouter, Request, Response

from jackrow.players import lists
from jackrow.server.api.bodies import TableChange, TableRequest
from jackrow.server.api.schemas import TABLE_VIEW, Invitation, NewTable, TableView
from jackrow.server.gate import limits
from jackrow.server.requests.caller import AtTable
from jackrow.server.requests.identity import RequestKey, new_secret, player_sending
from jackrow.server.requests.invitation import require_invitation
from jackrow.server.requests.links import link_to
from jackrow.server.requests.newcomers import new_guest
from jackrow.server.requests.thinking import Thinker
from jackrow.server.services import services_of
from jackrow.server.study import table_work
from jackrow.tables import dealing, lobby
from jackrow.tables.events import KeyIssued
from jackrow.tables.roles import Role
from jackrow.tables.settings import change_settings
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token

router = APIRouter(prefix="/api/tables")


@router.post("", status_code=201)
async def create_table(request: Request, body: TableRequest, request_key: RequestKey = None) -> NewTable:
    """Makes a table, and gives its code and the host's token."""
    await require_invitation(request)
    services, player = services_of(request), await player_sending(request)
    token = new_secret(request_key, "table", player and player.key_hash, body.model_dump_json())
    services.limiter.spend(limits.NEW_TABLES, limits.address_of(request.scope))
    host = player.person if player else new_guest(token, "", services.hub.time.wall())
    table = lobby.new_table("", host, [services.bot_named(each) for each in body.seats], body.sides)
    if body.opening:
        thinker = Thinker(request, player.id if player else None)
        table = await thinker.run(table_work.opened_with, table, body.opening.record, body.opening.ply)

    def alter(draft: Table) -> None:
        change_settings(
            draft,
            draft.role_of(host.id),
            body.settings.model_dump(exclude_unset=True),
            services.hub.time.now(),
        )
        draft.events.append(KeyIssued(host.id, hash_token(token), player.device if player else None))

    code = await services.hub.create(table, alter, hash_token(token), services.options.max_tables)
    return {"code": code, "host_token": token}


@router.get("/{code}", response_model=TableView)
async def show_table(caller: AtTable) -> Response:
    """Shows the table. With a seat's token, it also has that seat's `hand` and `legal_moves`."""
    await caller.look()
    return caller.view()


@router.patch("/{code}", responses=TABLE_VIEW)
async def change_table(caller: AtTable, body: TableChange) -> Response:
    """Changes the table, as its host: in the lobby anything, and later only the clock and `hints`."""

    def alter(table: Table, role: Role) -> None:
        if body.players is not None or body.sides is not None:
            lobby.resize(table, role, body.players, body.sides)
        change_settings(table, role, body.settings.model_dump(exclude_unset=True), caller.now())

    return await caller.act(alter)


@router.delete("/{code}", status_code=204)
async def delete_table(caller: AtTable) -> None:
    """Deletes the table, as its host. Games that others have played there stay theirs."""

    def check(table: Table) -> None:
        caller.role_at(table).require_real_host()

    def close(table: Table, role: Role) -> None:
        role.require_real_host()
        dealing.close(table, role)

    is_kept = partial(lists.has_anothers_games, code=caller.room.code, player=caller.player or "")
    if not await caller.services.hub.delete(caller.room, check, is_kept):
        await caller.change(close)


@router.get("/{code}/invitation")
async def table_link(request: Request, caller: AtTable) -> Invitation:
    """Gives the table's address to share, and its QR code."""
    table, _ = await caller.look()
    return await link_to(request, f"/t/{table.code}")
