"""A player's games: the list, the totals, and all the records."""

import io
import zipfile
from collections.abc import AsyncIterator, Sequence
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import Buffer

from jackrow.server.api import players as api
from jackrow.server.gate import limits
from jackrow.server.routes.identity import Me
from jackrow.server.services import services_of
from jackrow.server.study import work
from jackrow.server.study.thinking import Thinker
from jackrow.store import history, rows
from jackrow.store.errors import DamagedError
from jackrow.store.history import Listed, Place, Show
from jackrow.tables.clock import time_left
from jackrow.tables.history import Result, invited_players, outcome_for, part_of
from jackrow.tables.names import distinct_name
from jackrow.tables.state import Deal, Participant, Seat, TableState

router = APIRouter(prefix="/api/players/me")
Cursor = Annotated[str | None, Query(pattern=r"^[0-9]{1,12}\.[0-9]{1,20}_[A-Z]{1,16}_[0-9]{1,9}$")]


@router.get("/games")
async def my_games(
    request: Request,
    me: Me,
    show: Show = "all",
    before: Cursor = None,
    limit: Annotated[int, Query(ge=1, le=100)] = 20,
) -> api.MyGames:
    """The newest first. `your_turn` and `waiting` are the running games, and `news` is part of `finished`."""
    place = None
    if before:
        at, code, number = before.split("_")
        place = float(at), code, int(number)
    found = await services_of(request).store.read(history.listed, me.id, show, place, limit + 1)
    time = services_of(request).hub.time
    await time.start()
    last = found[limit - 1] if len(found) > limit else None
    return {
        "games": [game for each in found[:limit] if (game := _my_game(each, me.id, time.now()))],
        "next": last and f"{last.at!r}_{last.code}_{last.game}",
    }


@router.post("/seen", status_code=204)
async def mark_seen(request: Request, me: Me, body: api.Seen) -> None:
    await services_of(request).store.write(history.mark_seen, me.id, body.code, body.game)


@router.get("/totals")
async def my_totals(request: Request, me: Me) -> api.Totals:
    found = await services_of(request).store.ask(history.totals_of, me.id)
    totals: list[api.TotalView] = []
    for each in sorted(found, key=lambda each: (not each.opponent.startswith("player:"), each.opponent)):
        kind, _, which = each.opponent.partition(":")
        name = which if kind == "name" else each.name or ""
        namesakes = [total for total in totals if total["name"] == name != ""]
        if kind == "name" and len(namesakes) == 1:  # The same friend, from before they had a key.
            total = namesakes[0]
        else:
            total = {
                "bot": which if kind == "bot" else None,
                "player": which if kind == "player" else None,
                "name": distinct_name(name, (total["name"] for total in totals)),
                "won": 0,
                "drawn": 0,
                "lost": 0,
                "won_with_help": 0,
            }
            totals.append(total)
        total["won"] += each.won
        total["drawn"] += each.drawn
        total["lost"] += each.lost
        total["won_with_help"] += each.won_with_help
    return {"totals": sorted(totals, key=lambda total: -(total["won"] + total["drawn"] + total["lost"]))}


@router.get("/records", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
async def my_records(request: Request, me: Me) -> Response:
    """A zip file with the record of each finished game."""
    thinker = Thinker(request, me.id)
    thinker.require_room()
    thinker.services.limiter.spend(limits.DOWNLOADS, me.id)
    headers = {"Content-Disposition": 'attachment; filename="jackrow-games.zip"'}
    return StreamingResponse(_zipped(thinker, me.id), media_type="application/zip", headers=headers)


class _Pipe(io.RawIOBase):
    """Takes a zip file's bytes as they come, so that only one record is in memory at a time."""

    def __init__(self) -> None:
        self.unsent = bytearray()

    def write(self, data: Buffer) -> int:
        self.unsent += data
        return len(memoryview(data))

    def take(self) -> bytes:
        data, self.unsent = bytes(self.unsent), bytearray()
        return data


async def _zipped(thinker: Thinker, player: str) -> AsyncIterator[bytes]:
    store, pipe = thinker.services.store, _Pipe()
    place: Place | None = None
    with zipfile.ZipFile(pipe, "w", zipfile.ZIP_DEFLATED) as archive:
        while page := await store.read(history.listed, player, "finished", place, 100):
            for each in filter(lambda each: each.result, page):
                name = f"jackrow-{each.code}-{each.game}"
                try:
                    # The answer has begun, so it is too late to refuse.
                    async with thinker.turn(refusable=False) as worker:
                        played = await store.read(rows.load_round, each.code, each.game)
                        text = await worker.run(work.record_text, played)
                    archive.writestr(f"{played.deal.date}-{name}.txt", text)
                except DamagedError as error:
                    archive.writestr(f"{name}-damaged.txt", f"This record is missing: {error}.\n")
                yield pipe.take()
            place = page[-1].at, page[-1].code, page[-1].game
    yield pipe.take()


def _my_game(listed: Listed, player: str, now: float) -> api.MyGame | None:
    """None for a game whose rows can't be read."""
    try:
        deal = Deal.model_validate_json(listed.deal) if listed.deal else None
        result = Result.model_validate_json(listed.result) if listed.result else None
        state = None if result else TableState.model_validate_json(listed.state)
    except ValueError:
        return None
    seats: Sequence[Participant | Seat] = state.seats if state else []
    sides = state.sides if state else 0
    if deal:
        seats, sides = [deal.participant(seat) for seat in range(deal.players)], deal.sides
    part = deal and part_of(deal, player)
    marks: dict[api.Mark, object] = {
        "hints": deal and deal.hinted_seats,
        "take_backs": deal and deal.took_back_seats,
        "stand_in": result and result.stood_in_seats,
        "from_record": deal and deal.opening,
    }
    your_turn = listed.shelf == "running" and listed.to_move == player
    left = time_left(state.clock, now) if state and your_turn else None
    return {
        "code": listed.code,
        "game": listed.game,
        "is_over": result is not None,
        "your_turn": your_turn,
        "seconds_left": None if left is None else round(max(left, 0)),
        "phase": "over" if result else "playing" if deal else "lobby",
        "at": listed.at,
        "side": None if listed.seat is None else listed.seat % sides,
        "others": [
            {"name": each.name, "bot": each.bot, "side": number % sides}
            for number, each in enumerate(seats)
            if number != listed.seat and (deal or each.bot or each.id)
        ],
        "outcome": outcome_for(part, deal, result) if deal and part else None,
        "ending": result.ending if result else None,
        "marks": [mark for mark, applies in marks.items() if applies],
        "pace": state.clock.pace if state else None,
        "is_invitation": bool(state and player in invited_players(state)),
        "is_news": listed.shelf == "news",
    }
