"""A player's games: the list, the totals, and all the records."""

import io
import zipfile
from collections.abc import AsyncIterator, Sequence
from datetime import date
from typing import Annotated, cast

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import StreamingResponse
from typing_extensions import Buffer

from jackrow.players import lists, totals
from jackrow.players.lists import Listed, Place, Show
from jackrow.server.api import players as api
from jackrow.server.gate import limits
from jackrow.server.requests.identity import Me
from jackrow.server.requests.thinking import Thinker
from jackrow.server.services import services_of
from jackrow.server.study import table_work
from jackrow.store import learning, rows
from jackrow.store.errors import DamagedError
from jackrow.tables.clock import time_left
from jackrow.tables.names import Person, distinct_names
from jackrow.tables.slow import invited_players
from jackrow.tables.state import Participant, Seat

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
    """Lists the player's games, the newest first. `before` takes the last answer's `next`.

    `your_turn` and `waiting` are the running games, and `news` is part of `finished`.
    """
    place = None
    if before:
        at, code, number = before.split("_")
        place = float(at), code, int(number)
    found = await services_of(request).store.read(lists.page, me.id, show, place, limit)
    time = services_of(request).hub.time
    await time.start()
    return {
        "games": [_my_game(each, found.people, me.id, time.now()) for each in found.games],
        "next": found.next and "{!r}_{}_{}".format(*found.next),
    }


@router.post("/seen", status_code=204)
async def mark_seen(request: Request, me: Me, body: api.Seen) -> None:
    """Notes that a finished game is no longer news."""
    await services_of(request).store.write(lists.mark_seen, me.id, body.code, body.game)


@router.get("/totals")
async def my_totals(request: Request, me: Me) -> api.Totals:
    """Counts the games won, drawn and lost against each bot and friend."""
    found = await services_of(request).store.query(totals.of, me.id)
    return {"totals": [cast(api.TotalView, each._asdict()) for each in found]}


@router.get("/today")
async def due_today(request: Request, me: Me, today: date) -> api.Today:
    """Counts the questions due on `today`, the player's own date. It loads none of the coach."""
    due, _ = await services_of(request).store.query(learning.count_questions, me.id, str(today))
    return {"questions_due": due}


@router.get("/records", response_class=Response, responses={200: {"content": {"application/zip": {}}}})
async def my_records(request: Request, me: Me) -> Response:
    """Gives a zip file with the record of each finished game."""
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
        while True:
            page = await store.read(lists.page, player, "finished", place, 100)
            for each in filter(lambda each: each.result, page.games):
                name = f"jackrow-{each.code}-{each.game}"
                try:
                    # The answer has begun, so it is too late to refuse.
                    async with thinker.turn(refusable=False) as worker:
                        played, people = await store.read(rows.load_game, each.code, each.game)
                        text = await worker.run(table_work.record_text, played, people)
                    archive.writestr(f"{played.header.date}-{name}.txt", text)
                except DamagedError as error:
                    archive.writestr(f"{name}-damaged.txt", f"This record is missing: {error}.\n")
                yield pipe.take()
            if not (place := page.next):
                break
    yield pipe.take()


def _my_game(listed: Listed, people: dict[str, Person], player: str, now: float) -> api.MyGame:
    deal, result, state = listed.header, listed.result, None if listed.result else listed.state
    seats: Sequence[Participant | Seat] = listed.state.seats
    if deal:
        seats = [deal.participant(seat) for seat in range(deal.players)]
    sides, part = (deal or listed.state).sides, deal.part_of(player) if deal else None
    names = distinct_names(people[each.player] for each in seats if each.player and each.player in people)
    marks: dict[api.Mark, object] = {
        "hints": deal and deal.hinted_seats,
        "take_backs": deal and deal.took_back_seats,
        "stand_in": result and result.stood_in_seats,
        "from_record": deal and deal.opening,
        "table_closed": listed.state.closed,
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
            {"name": names.get(each.player or "", ""), "bot": each.bot, "side": number % sides}
            for number, each in enumerate(seats)
            if number != listed.seat and (deal or each.bot or each.player)
        ],
        "outcome": totals.outcome_for(part, deal, result) if deal and part else None,
        "ending": result.ending if result else None,
        "marks": [mark for mark, applies in marks.items() if applies],
        "pace": state.clock.pace if state else None,
        "is_invitation": bool(state and player in invited_players(state)),
        "is_news": listed.shelf == "news",
    }
