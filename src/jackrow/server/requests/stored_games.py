"""The reviews of games at tables. Each is made once, and then scored for those who played."""

from contextlib import suppress

from pydantic import TypeAdapter

from jackrow.analysis import Question, SeatSummary, review_version
from jackrow.server.api.study_schemas import Verdicts
from jackrow.server.requests.thinking import Thinker
from jackrow.server.study import coach_work
from jackrow.server.study.reviewer import Job
from jackrow.server.study.verdicts import nameless, pack, unpack
from jackrow.store import learning, reviews, rows
from jackrow.store.errors import OutdatedError, UnavailableError
from jackrow.tables.recording import record_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import GameHeader

QUESTION, SUMMARY = TypeAdapter(Question), TypeAdapter(SeatSummary)


async def stored_or_started(thinker: Thinker, code: str, game: int) -> Verdicts | Job:
    services, version = thinker.services, review_version()
    found = await services.store.query(reviews.find, code, game, version)
    if found is None:
        raise Refusal("no_game", game=game)
    if found.packed and (verdicts := await thinker.run(unpack, found.packed)):
        return verdicts

    async def keep(verdicts: Verdicts) -> Verdicts:
        verdicts = nameless(verdicts)
        # The table may be gone, or the disk full. Those who wait get their review all the same.
        with suppress(OutdatedError, UnavailableError):
            await services.store.write(reviews.keep, code, game, version, pack(verdicts))
        return verdicts

    # The result has the time of the game's end, which tells it from a later table's with the same code.
    key = (code, game, found.result)
    if job := services.reviewer.find(key):
        return job
    services.reviewer.workers.require_room(thinker.asker.address)
    async with thinker.turn() as worker:
        record = await worker.run(record_of, *await services.store.read(rows.load_game, code, game))
    return services.reviewer.start(key, record, thinker.asker, keep)


def seat_of(header: GameHeader, player: str | None) -> int | None:
    """The seat that a player was dealt, or None. A record credits its seats only to those dealt in."""
    return next(
        (
            each.seat
            for each in header.lineup[: header.players]
            if player and each.player == player and not each.absent
        ),
        None,
    )


async def score(thinker: Thinker, player: str, game: learning.Unscored, verdicts: Verdicts | None) -> None:
    """Note how the player did, and set their mistakes as questions. A damaged game has no verdicts."""
    summary, asked = None, {}
    header = verdicts and GameHeader.model_validate_json(game.deal)
    if verdicts and header and (seat := seat_of(header, player)) is not None:
        # After "play on", the earlier moves are another game's, and the player knew the cards.
        earlier = await thinker.run(coach_work.count_moves, header.opening) if header.opening else 0
        own = (each for each in verdicts.questions[seat] if int(each.id) > earlier)
        asked = {int(each.id): QUESTION.dump_json(each).decode() for each in own}
        if not header.opening and seat not in (*header.hinted_seats, *header.took_back_seats):
            summary = SUMMARY.dump_json(verdicts.review.seats[seat]).decode()
    with suppress(OutdatedError):  # The table or the player is gone.
        await thinker.services.store.write(
            learning.score, player, game.code, game.number, review_version(), summary, asked
        )
