"""Becoming a player, on one device or several, and ceasing to be one."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from fastapi import APIRouter, Request, Response

from jackrow.server.api import players as api
from jackrow.server.api.bodies import Id, NameChange
from jackrow.server.gate import limits
from jackrow.server.network import owner
from jackrow.server.network.invitations import invite
from jackrow.server.rooms.hub import Hub
from jackrow.server.routes import identity
from jackrow.server.routes.identity import KEY_PREFIX, Me, RequestKey, new_secret
from jackrow.server.services import services_of
from jackrow.store import history, players
from jackrow.store.errors import DamagedError, UnavailableError
from jackrow.store.players import LinkKind, SignedIn
from jackrow.tables import players as at_table
from jackrow.tables.names import check_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Person
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token, read_code

T = TypeVar("T")
router = APIRouter(prefix="/api")


@router.post("/players", status_code=201)
async def create_player(
    request: Request,
    response: Response,
    body: api.PlayerRequest | None = None,
    request_key: RequestKey = None,
) -> api.NewPlayer:
    services, wanted = services_of(request), body or api.PlayerRequest()
    name, key = check_name(wanted.name), KEY_PREFIX + new_secret(request_key, "player")
    services.limiter.spend(limits.NEW_PLAYERS, limits.address_of(request.scope))
    label = identity.device_label(request)
    player = await services.store.write_again_if_raced(
        players.create, name, hash_token(key), label, time.time()
    )
    return _signed_in(request, response, player, key, wanted.cookie)


@router.get("/players")
async def players_of_this_browser(request: Request, response: Response) -> api.Players:
    """Those whose keys are in its cookies, the oldest first."""
    found = await identity.players_in_cookies(request)
    for player, key in found:  # Each visit starts a cookie's time again.
        identity.keep_in_cookie(request, response, player.id, key)
    if stale := [player.key_hash for player, _ in found if player.used_at < time.time() - 3600]:
        with suppress(UnavailableError):  # A full disk must not keep anyone from their games.
            await services_of(request).store.write(players.note_use, stale, time.time())
    return {"players": [{"id": player.id, "name": player.name} for player, _ in found]}


@router.post("/cookies", status_code=204, include_in_schema=False)
async def move_cookies(request: Request, response: Response) -> None:
    """Move the cookies that earlier releases left under /api to the page's prefix.

    Those that this server does not know stay, since they may be another jackrow's, on another port.
    """
    await identity.move_cookies(request, response)
    owner.move_cookie(request, response)


@router.post("/devices", status_code=201)
async def add_device(
    request: Request, response: Response, body: api.DeviceRequest, request_key: RequestKey = None
) -> api.NewPlayer:
    """Trade a player's link for a key of this device's own."""
    store, key = services_of(request).store, KEY_PREFIX + new_secret(request_key, "device", body.link)
    label = identity.device_label(request)
    player = await store.write_again_if_raced(
        players.follow_link, hash_token(body.link), hash_token(key), label, time.time()
    )
    if body.cookie:  # The cookie is about to lose this browser's earlier key, which would stay on the list.
        for each, _ in await identity.players_in_cookies(request):
            if each.id == player.id and each.device != player.device:
                await store.write(players.sign_out, each.id, each.device)
    return _signed_in(request, response, player, key, body.cookie)


@router.get("/players/me")
async def show_player(me: Me) -> api.Player:
    return {"id": me.id, "name": me.name}


@router.patch("/players/me")
async def rename_player(request: Request, me: Me, body: NameChange) -> api.Player:
    """At their running tables too."""
    services, name = services_of(request), check_name(body.name)
    await services.store.write(players.rename, me.id, name)
    for code in await services.store.ask(history.tables_of, me.id, running_only=True):
        await _change(services.hub, code, partial(at_table.rename, player=me.id, name=name))
    return {"id": me.id, "name": name}


@router.delete("/players/me", status_code=204)
async def forget_player(request: Request, response: Response, me: Me) -> None:
    """Tables that were theirs alone go. At the others they leave, and lose their name.

    The player goes last, so a request that fails half way can be sent again.
    """
    hub, store = services_of(request).hub, services_of(request).store

    def forget(table: Table) -> bool:
        was_shared = _is_shared(table, me.id)
        at_table.forget(table, me.id, hub.time.now())
        return was_shared

    for code in await store.ask(history.tables_of, me.id, running_only=False):
        is_shared = await _change(hub, code, forget)
        if not await store.write(history.erase_name, me.id, code) and is_shared is False:
            with suppress(Refusal):
                await hub.delete(await hub.room(code), lambda _: None)
    await store.write(players.delete, me.id)
    identity.keep_in_cookie(request, response, me.id, None)


@router.get("/players/me/devices")
async def list_devices(request: Request, me: Me) -> api.Devices:
    return {
        "devices": [
            {
                "id": each.id,
                "label": each.label,
                "is_recovery": each.is_recovery,
                "is_this": each.id == me.device,
                "created_at": each.created_at,
                "used_at": each.used_at,
            }
            for each in await services_of(request).store.ask(players.devices_of, me.id)
        ]
    }


@router.delete("/players/me/devices/{device}", status_code=204)
async def sign_out(request: Request, response: Response, me: Me, device: Id) -> None:
    await services_of(request).store.write(players.sign_out, me.id, device)
    if device == me.device:
        identity.keep_in_cookie(request, response, me.id, None)


@router.post("/players/me/links", status_code=201)
async def make_link(
    request: Request, me: Me, body: api.LinkRequest | None = None, request_key: RequestKey = None
) -> api.PlayerLink:
    wanted = body or api.LinkRequest()
    page = f"/t/{wanted.table}" if wanted.table else "/me"
    return await link_for(request, me.id, wanted.kind, request_key, page)


@router.post("/players/me/adoptions")
async def adopt_seats(request: Request, me: Me, body: api.Adoption) -> api.Adopted:
    """Make a table's tokens the player's, with the games that were played on them. The tokens stay good."""
    services, tokens = services_of(request), {hash_token(token): token for token in body.tokens}
    code, player = read_code(body.code) or "", Person(name=me.name, player=me.id)

    def adopt(table: Table) -> tuple[list[str], int]:
        return at_table.adopt(table, player, tokens), table.state.game_number

    # A wrong code is answered like wrong tokens, so this tells nothing, and needs no limit on guesses.
    adopted, latest = await _change(services.hub, code, adopt) or ([], 0)
    if adopted:
        await services.store.write(history.adopt, me.id, code, adopted, None if body.seen else latest)
    return {"tokens": [tokens[token_hash] for token_hash in adopted]}


async def link_for(
    request: Request, player: str, kind: LinkKind, request_key: str | None, page: str = "/me"
) -> api.PlayerLink:
    link = new_secret(request_key, "link", player, kind)
    await services_of(request).store.write(players.add_link, player, kind, hash_token(link), time.time())
    seconds = players.LINK_SECONDS if kind == "device" else None
    return {**await invite(request, f"{page}#link={link}"), "link": link, "seconds": seconds}


def _signed_in(
    request: Request, response: Response, player: SignedIn, key: str, in_cookie: bool
) -> api.NewPlayer:
    if in_cookie:
        identity.keep_in_cookie(request, response, player.id, key)
        return {"id": player.id, "name": player.name}
    return {"id": player.id, "name": player.name, "key": key}


def _is_shared(table: Table, player: str) -> bool:
    lineup = table.round.deal.lineup if table.round else ()
    owners = (seat.owner for seat in table.state.seats if seat.owner)
    return any(each.id and each.player != player for each in (*table.people, *owners, *lineup))


async def _change(hub: Hub, code: str, alter: Callable[[Table], T]) -> T | None:
    """None if the table is gone or damaged."""
    try:
        return await hub.change(await hub.room(code), alter)
    except DamagedError:
        return None
    except Refusal as refusal:
        if refusal.reason not in ("no_table", "damaged"):
            raise
        return None
