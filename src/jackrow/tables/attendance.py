"""Tracks which players are present, and which are away.

No server process sees every connection. So one that misses someone only notes them as unseen, and any
process that holds their connection strikes the note. A note that lasts makes them away.
"""

from collections.abc import Collection

from jackrow.tables import people, stand_ins
from jackrow.tables.state import Absence, Seat
from jackrow.tables.table import Table


def take_attendance(
    table: Table,
    on_screen: Collection[str],
    heard: Collection[str],
    missed: Collection[str],
    missed_since: float,
    now: float,
) -> None:
    """Notes the `missed` players as unseen, and strikes the notes of those `on_screen` or `heard`.

    All three are collections of players, as one process sees them.
    """
    absences, here = table.state.absences, {*on_screen, *heard}
    for player in _missed(table, missed) - here:
        absences.setdefault(player, Absence(since=missed_since))
    for number, seat in enumerate(table.state.seats):
        seat.has_screen |= _is_first_screen(table, seat, on_screen)
        if seat.holder in here and seat.holder in absences:
            people.end_requests_for(table, seat.holder)
            if seat.offer and not seat.offer.by_holder and not seat.offer.used_by:
                seat.offer = None
            if seat.stand_in == "away":
                stand_ins.welcome_back(table, number, now)
    for player in here:
        absences.pop(player, None)


def is_news(
    table: Table, on_screen: Collection[str], heard: Collection[str], missed: Collection[str]
) -> bool:
    """Whether `take_attendance` would change anything."""
    noted, here = table.state.absences.keys(), {*on_screen, *heard}
    first_screen = any(_is_first_screen(table, seat, on_screen) for seat in table.state.seats)
    return bool(here & noted or _missed(table, missed) - here - noted or first_screen)


def _is_first_screen(table: Table, seat: Seat, on_screen: Collection[str]) -> bool:
    return not seat.has_screen and seat.holder in on_screen and table.person(seat.holder).is_guest


def _missed(table: Table, players: Collection[str]) -> set[str]:
    """The table's members among these players. A slow table gives none, since nobody is away from one."""
    return set() if table.is_slow or not players else table.members.intersection(players)
