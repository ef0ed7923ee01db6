"""Who is here.

No server process sees every screen. So one that misses a token only notes it as unseen, and any
process that does have that screen strikes the note. A note that lasts makes its holder away.
"""

from collections.abc import Iterable

from jackrow.tables import seats
from jackrow.tables.state import Absence
from jackrow.tables.table import Table


def take_attendance(table: Table, here: Iterable[str], missed: Iterable[str], now: float) -> None:
    """Both are token hashes, as one process sees them."""
    absences = table.state.absences
    for token_hash in table.token_hashes.intersection(missed):
        absences.setdefault(token_hash, Absence(since=now))
    for token_hash in here:
        if absences.pop(token_hash, None):
            seat = table.role_of(token_hash).seat
            if seat is not None and table.state.seats[seat].stand_in == "away":
                seats.take_back(table, seat, now)
