"""Who is here.

No server process sees every screen. So one that misses someone only notes them as unseen, and any
process that does have their screen strikes the note. A note that lasts makes them away.
"""

from collections.abc import Collection

from jackrow.tables import stand_ins
from jackrow.tables.state import Absence
from jackrow.tables.table import Table


def take_attendance(
    table: Table,
    on_screen: Collection[str],
    heard: Collection[str],
    missed: Collection[str],
    missed_since: float,
    now: float,
) -> None:
    """All three hold credentials, as one process sees them."""
    absences, here = table.state.absences, table.ids_for([*on_screen, *heard])
    for person in _missed(table, missed) - here:
        absences.setdefault(person, Absence(since=missed_since))
    for number, seat in enumerate(table.state.seats):
        seat.has_screen |= not seat.player and seat.token_hash in on_screen
        if seat.id in here and seat.id in absences:
            if seat.offer and not seat.offer.by_holder and not seat.offer.used_by:
                seat.offer = None
            if seat.stand_in == "away":
                stand_ins.welcome_back(table, number, now)
    for person in here:
        absences.pop(person, None)


def is_news(
    table: Table, on_screen: Collection[str], heard: Collection[str], missed: Collection[str]
) -> bool:
    """Whether `take_attendance` would change anything."""
    noted, here = table.state.absences.keys(), table.ids_for([*on_screen, *heard])
    unmarked = (seat for seat in table.state.seats if not seat.has_screen and not seat.player)
    first_screen = any(seat.token_hash in on_screen for seat in unmarked)
    return bool(here & noted or _missed(table, missed) - here - noted or first_screen)


def _missed(table: Table, credentials: Collection[str]) -> set[str]:
    """At a slow table everyone comes and goes, and nobody is away."""
    return set() if table.is_slow else table.ids_for(credentials)
