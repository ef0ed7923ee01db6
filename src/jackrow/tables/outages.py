"""Time to come back after an outage.

Table time stands still while the server is out, so nobody is charged for that. But a player with two
seconds left could not even reconnect in them.
"""

import math
from typing import NamedTuple

from jackrow.tables.clock import LONGEST_TURN
from jackrow.tables.seats import OFFER_SECONDS
from jackrow.tables.state import Clock
from jackrow.tables.table import Table
from jackrow.tables.timers import Delays

LEAST_GRACE = 10
"""The shortest grace, in seconds: enough for a page to reconnect, and for its player to tap again."""


class Grace(NamedTuple):
    """The extra time after an outage, in table time.

    No wait runs out before `until`, unless all of it has passed since `resumed_at`.
    """

    resumed_at: float
    until: float

    @classmethod
    def after(cls, lost_seconds: float, now: float) -> "Grace":
        return cls(now, now + min(max(lost_seconds, LEAST_GRACE), LONGEST_TURN["slow"]))

    def earliest_start(self, seconds: float) -> float:
        """The earliest time from which a wait this long may be counted."""
        return min(self.until - seconds, self.resumed_at)


def give_grace(table: Table, grace: Grace, delays: Delays) -> None:
    """Extends the table's waits by the grace.

    Giving it twice changes nothing, so a table at rest can get it when it is next touched.
    """
    clock = table.state.clock
    if table.phase == "playing" and clock.paused_at is None:
        for wait in filter(None, (clock.turn_seconds, None if table.is_slow else delays.idle_after)):
            began = _start_of_turn(clock, grace, wait)
            clock.turn_began, clock.grace_given = began, clock.grace_given + began - clock.turn_began
    for absence in table.state.absences.values():
        if not absence.confirmed:
            absence.since = max(absence.since, grace.earliest_start(delays.away_after))
    for seat in table.state.seats:
        if seat.offer and seat.offer.expires > grace.resumed_at:
            seat.offer.expires = max(seat.offer.expires, grace.earliest_start(OFFER_SECONDS) + OFFER_SECONDS)


def shows_too_little_time(table: Table, grace: Grace) -> bool:
    """Whether its turn clock has yet to be given the grace."""
    clock = table.state.clock
    if table.phase != "playing" or clock.turn_seconds is None or clock.paused_at is not None:
        return False
    return clock.turn_began < _start_of_turn(clock, grace, clock.turn_seconds)


def _start_of_turn(clock: Clock, grace: Grace, wait: float) -> float:
    """When the turn counts as having begun, once it has the grace.

    At a slow table all outages together at most double a turn, or on a laptop that mostly sleeps it would
    never end. After that, each still leaves time to reconnect.
    """
    spare = wait - clock.grace_given if clock.pace == "slow" else math.inf
    wanted = min(grace.earliest_start(wait), clock.turn_began + spare) if spare > 1 else 0
    least = Grace(grace.resumed_at, min(grace.until, grace.resumed_at + LEAST_GRACE)).earliest_start(wait)
    return max(clock.turn_began, wanted, least)
