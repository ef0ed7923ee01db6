"""Becoming a player, on one device or several, and ceasing to be one."""

from functools import partial

from fastapi import APIRouter, Request, Response

from jackrow.players import keys, lists, profiles
from jackrow.players.keys import SignedIn
from jackrow.server.api import players as api
from jackrow.server.api.bodies import Id, NameChange
from jackrow.server.gate import limits
from jackrow.server.requests import identity, owner
from jackrow.server.requests.identity import KEY_PREFIX, Me, RequestKey, new_secret
from jackrow.server.requests.links import link_for
from jackrow.server.rooms.hub import unless_gone
from jackrow.server.services import services_of
from jackrow.tables import people
from jackrow.tables.forgetting import forget
from jackrow.tables.names import check_name
from jackrow.tables.table import Table
from jackrow.tables.tokens import hash_token, read_code

router = APIRouter(prefix="/api")


@router.post("/players", status_code=201)
async def create_player(
    request: Request,
    response: Response,
    body: api.PlayerRequest | None = None,
    request_key: RequestKey = None,
) -> api.NewPlayer:
    """Makes a player, and gives their key. With `cookie`, the key goes in a cookie instead."""
    services, wanted = services_of(request), body or api.PlayerRequest()
    name = check_name(wanted.name)
    key = KEY_PREFIX + new_secret(request_key, "player", name)
    services.limiter.spend(limits.NEW_PLAYERS, limits.address_of(request.scope))
    label = identity.device_label(request)
    player = await services.store.write(
        keys.create_player, name, hash_token(key), label, services.hub.time.wall()
    )
    return _signed_in(request, response, player, key, wanted.cookie)


@router.get("/players")
async def players_of_this_browser(request: Request, response: Response) -> api.Players:
    """Lists the players whose keys are in this browser's cookies, the oldest first."""
    found = await identity.players_in_cookies(request)
    for player, key in found:  # Each visit starts a cookie's time again.
        identity.keep_in_cookie(request, response, player.id, key)
        services_of(request).key_watch.note_use(player.key_hash)
    return {"players": [_player(player) for player, _ in found]}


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
    """Trades a player's link for a key of this device's own."""
    services, key = services_of(request), KEY_PREFIX + new_secret(request_key, "device", body.link)
    await services.key_watch.store_uses()  # Since the least used device may have to give way.
    player = await services.store.write(
        keys.follow_link,
        hash_token(body.link),
        hash_token(key),
        identity.device_label(request),
        services.hub.time.wall(),
    )
    if body.cookie:  # The cookie is about to lose this browser's earlier key, which would stay on the list.
        for each, _ in await identity.players_in_cookies(request):
            if each.id == player.id and each.device != player.device:
                await services.store.write(keys.replace_device, each, player)
    return _signed_in(request, response, player, key, body.cookie)


@router.get("/players/me")
async def show_player(me: Me) -> api.Player:
    """Shows the player. `owner_link_at` is when the server's owner last made a link for them."""
    return _player(me)


@router.patch("/players/me")
async def rename_player(request: Request, me: Me, body: NameChange) -> api.Player:
    """Renames the player, at all their tables and in their past games."""
    hub, name = services_of(request).hub, check_name(body.name)

    def announce(table: Table) -> None:
        if (seat := table.seat_of(me.id)) is not None:
            table.announce("renamed", seat)

    if name != me.name:
        person = me.person._replace(name=name, named_at=hub.time.wall())
        await hub.store.write(profiles.rename, person, also_at=hub.codes_mentioning(me.id))
        hub.players_changed()
        for code in await hub.store.query(lists.tables_of, me.id, running_only=True) if me.name else ():
            with unless_gone():
                await hub.change(await hub.room(code), announce)
    return _player(me._replace(name=name))


@router.delete("/players/me", status_code=204)
async def forget_player(request: Request, response: Response, me: Me) -> None:
    """Removes the player's name everywhere. They leave their tables, and those that were theirs alone go.

    The key goes last, so a request that fails half way can be sent again.
    """
    hub, store = services_of(request).hub, services_of(request).store
    await store.write(profiles.erase_name, me.person, hub.codes_mentioning(me.id))
    for code in await store.query(lists.tables_of, me.id, running_only=False):
        is_kept = partial(lists.is_in_anothers_list, code=code, player=me.id)
        with unless_gone():
            if not await hub.delete(await hub.room(code), lambda _: None, is_kept):
                await hub.change(await hub.room(code), lambda table: forget(table, me.id, hub.time.now()))
    await store.write(keys.delete_player, me.id)
    hub.players_changed()
    identity.keep_in_cookie(request, response, me.id, None)


@router.get("/players/me/devices")
async def list_devices(request: Request, me: Me) -> api.Devices:
    """Lists the player's keys, and their recovery link."""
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
            for each in await services_of(request).store.query(keys.devices_of, me.id)
        ]
    }


@router.delete("/players/me/devices/{device}", status_code=204)
async def sign_out(request: Request, response: Response, me: Me, device: Id) -> None:
    """Ends a key, on its open sockets too, with the links, seat offers and tokens that it was given."""
    await services_of(request).store.write(keys.sign_out, me, device)
    services_of(request).hub.players_changed()
    if device == me.device:
        identity.keep_in_cookie(request, response, me.id, None)


@router.post("/players/me/links", status_code=201)
async def make_link(
    request: Request, me: Me, body: api.LinkRequest | None = None, request_key: RequestKey = None
) -> api.PlayerLink:
    """Makes a link that signs a device in. Opening it spends nothing.

    A `device` link is good once, for ten minutes. A `recovery` link is good until it is replaced.
    """
    wanted = body or api.LinkRequest()
    page = f"/t/{wanted.table}" if wanted.table else "/me"
    return await link_for(request, me.id, wanted.kind, me.device, request_key, page)


@router.post("/players/me/adoptions")
async def adopt_seats(request: Request, me: Me, body: api.Adoption) -> api.Adopted:
    """Merges the guests that hold these tokens into the player. The tokens stay good, at that table."""
    hub, code = services_of(request).hub, read_code(body.code) or ""
    # A wrong code is answered like wrong tokens, so this tells nothing, and needs no limit on guesses.
    held = await identity.identify(request, body.tokens, code)
    guests = {key.id: key.person for key in held if key and key.home == code and key.id != me.id}

    def merge(table: Table) -> None:
        people.merge(table, guests.values(), me.person, me.device, body.seen)

    if guests:
        with unless_gone():
            await hub.change(await hub.room(code), merge)
        held = await identity.identify(request, body.tokens, code)
    return {
        "tokens": [
            token
            for token, key in zip(body.tokens, held, strict=True)
            if key and key.id == me.id and key.is_token
        ]
    }


def _player(player: SignedIn) -> api.Player:
    shown: api.Player = {"id": player.id, "name": player.name}
    if player.owner_link_at:
        shown["owner_link_at"] = player.owner_link_at
    return shown


def _signed_in(
    request: Request, response: Response, player: SignedIn, key: str, in_cookie: bool
) -> api.NewPlayer:
    if in_cookie:
        identity.keep_in_cookie(request, response, player.id, key)
        return {"id": player.id, "name": player.name}
    return {"id": player.id, "name": player.name, "key": key}
