"""A game at a table as a record, with each move credited to whoever made it."""

from dataclasses import replace

from jackrow.records import Record, parse_record
from jackrow.records.occupants import Mover, Occupant
from jackrow.tables.names import NAME_LENGTH
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Participant
from jackrow.tables.table import STAND_IN_BOT, Round

_STAND_IN = Occupant(STAND_IN_BOT, is_bot=True)


def record_of(played: Round) -> Record:
    if not played.is_over:
        raise Refusal("not_over")
    deal = played.deal
    earlier = parse_record(deal.opening).movers if deal.opening else ()
    return Record.of(
        played.game,
        names=[_occupant(each) for each in deal.lineup[: deal.players]],
        date=deal.date,
        resigned=deal.conceded_sides if deal.stopped and len(deal.conceded_sides) < deal.sides else (),
        show_seed=not deal.opening,
        hints=deal.hinted_seats,
        take_backs=deal.took_back_seats,
        movers=dict(enumerate([*map(_short, earlier), *movers_of(played)])),
    )


def movers_of(played: Round) -> list[Mover]:
    """For each move in the log."""
    movers, history = [], played.game.history
    for ply, logged in enumerate(played.log, played.first_logged_ply):
        own = played.deal.participant(history[ply].seat, ply)
        if logged.mover == "player" or (logged.mover == "bot" and own.bot):
            movers.append(Mover(_occupant(own)))
        else:
            movers.append(Mover(_STAND_IN, "clock" if logged.mover == "clock" else "stand-in"))
    return movers


def with_short_names(record: Record) -> Record:
    """A record's names can be of any length, and a table's can't."""
    return Record.of(
        record.game(),
        names=[_clipped(occupant) for occupant in record.occupants],
        date=record.date,
        show_seed=record.seed is not None,
        movers=dict(enumerate(map(_short, record.movers))),
    )


def _occupant(participant: Participant) -> Occupant:
    return Occupant(participant.bot or participant.name, is_bot=participant.bot is not None)


def _short(mover: Mover) -> Mover:
    return replace(mover, occupant=_clipped(mover.occupant))


def _clipped(occupant: Occupant) -> Occupant:
    return replace(occupant, name=occupant.name[:NAME_LENGTH])
