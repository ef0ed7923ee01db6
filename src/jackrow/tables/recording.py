"""A game at a table as a record, with each move credited to whoever made it."""

import re
from collections.abc import Callable, Mapping
from dataclasses import replace

from jackrow.records import Record, parse_record
from jackrow.records.occupants import Mover, Occupant
from jackrow.tables.names import NAME_LENGTH, Person, distinct_names, look_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import GameHeader, Participant
from jackrow.tables.table import STAND_IN_BOT
from jackrow.tables.table_game import TableGame

_STAND_IN = Occupant(STAND_IN_BOT, is_bot=True)


def record_of(played: TableGame, people: Mapping[str, Person]) -> Record:
    if not played.is_over:
        raise Refusal("not_over")
    header, names = played.header, names_in(played.header, people)
    earlier = parse_record(header.opening).movers if header.opening else ()
    put_out = set(
        header.conceded_sides if header.stopped and len(header.conceded_sides) < header.sides else ()
    )
    last_to_go = {seat % header.sides: seat for seat in header.resigned_seats}
    late = {side for side in put_out if last_to_go.get(side) in header.timed_out_seats}
    return Record.of(
        played.game,
        names=[_occupant(each, names) for each in header.lineup[: header.players]],
        date=header.date or None,
        resigned=put_out - late,
        forfeits=dict.fromkeys(late, "ran out of time"),
        show_seed=not header.opening,
        hints=header.hinted_seats,
        take_backs=header.took_back_seats,
        movers=dict(enumerate([*earlier, *_movers_of(played, names)])),
    )


def names_in(header: GameHeader, people: Mapping[str, Person]) -> dict[str, str]:
    """The names of a game's players, by id.

    Namesakes get a number only if they sat in different seats: in one, they are one person.
    """
    seated = (each.player or "" for each in header.lineup[: header.players])
    dealt = distinct_names(people[each] for each in seated if each in people)
    return {each: people[each].name for each in header.mentioned if each in people} | dealt


def _movers_of(played: TableGame, names: Mapping[str, str]) -> list[Mover]:
    movers, history = [], played.game.history
    for ply, logged in enumerate(played.log, played.first_logged_ply):
        own = played.header.participant(history[ply].seat, ply)
        if logged.mover == "player" or (logged.mover == "bot" and own.bot):
            movers.append(Mover(_occupant(own, names)))
        else:
            movers.append(Mover(_STAND_IN, "clock" if logged.mover == "clock" else "stand-in"))
    return movers


def with_short_names(record: Record) -> Record:
    """Cuts a record's names, which can be of any length, to the length that a table allows."""
    return _renamed(record, lambda each: replace(each, name=each.name[:NAME_LENGTH]))


def without_name(opening: str, name: str) -> str:
    """The record that a game goes on from, with nobody credited under this name."""

    def blank(each: Occupant) -> Occupant:
        looks = (look_of(each.name), look_of(re.sub(r" \(\d+\)$", "", each.name)))
        return replace(each, name="") if not each.is_bot and look_of(name) in looks else each

    return str(_renamed(parse_record(opening), blank))


def _renamed(record: Record, rename: Callable[[Occupant], Occupant]) -> Record:
    return Record.of(
        record.game(),
        names=map(rename, record.occupants),
        date=record.date,
        show_seed=record.seed is not None,
        movers={ply: replace(each, occupant=rename(each.occupant)) for ply, each in enumerate(record.movers)},
    )


def _occupant(participant: Participant, names: Mapping[str, str]) -> Occupant:
    return Occupant(
        participant.bot or names.get(participant.player or "", ""), is_bot=participant.bot is not None
    )
