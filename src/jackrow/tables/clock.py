"""The optional turn clock."""

from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import Clock, PaceName
from jackrow.tables.table import Table
from jackrow.tables.table_game import Mover

_DAY = 86_400
LONGEST_TURN = {"live": 3600, "slow": 14 * _DAY}
ABANDONED_AFTER = 30 * _DAY
"""How long a slow turn with no limit may take until the others can go on without its player."""


def seconds_left(table: Table, now: float) -> float | None:
    """The seconds left in this turn, below 0 once out.

    None unless a person is to move and there is a clock.
    """
    if table.phase != "playing" or table.bot_for(table.started().game.turn):
        return None
    return time_left(table.state.clock, now)


def time_left(clock: Clock, now: float) -> float | None:
    if clock.turn_seconds is None:
        return None
    return clock.turn_began + clock.turn_seconds - (now if clock.paused_at is None else clock.paused_at)


def turn_began(table: Table) -> float | None:
    """When this turn began. None unless the others are waiting for a person, with the clock not paused."""
    is_waited_for = table.phase == "playing" and not table.bot_for(table.started().game.turn)
    return table.state.clock.turn_began if is_waited_for and table.state.clock.paused_at is None else None


def is_overdue(table: Table, number: int, idle_after: float, now: float) -> bool:
    """Whether this seat has kept the others waiting so long that they may put a bot in it."""
    began = turn_began(table)
    if began is None or table.started().game.turn != number:
        return False
    if table.is_slow:
        return now >= began + (table.state.clock.turn_seconds or ABANDONED_AFTER)
    return now >= began + idle_after


def reminder_due(table: Table) -> float | None:
    """When to remind the player of a slow turn: with a quarter of it left, or a day if that is less."""
    clock = table.state.clock
    if (
        clock.turn_seconds is None
        or not table.is_slow
        or clock.reminded
        or (began := turn_began(table)) is None
    ):
        return None
    return began + clock.turn_seconds - min(clock.turn_seconds / 4, _DAY)


def check_turn_seconds(pace: PaceName, seconds: int | None) -> None:
    if (seconds or 0) > LONGEST_TURN[pace]:
        raise Refusal("bad_request", cause=f"turn_seconds is at most {LONGEST_TURN[pace]} at a {pace} table")


def set_pace(table: Table, pace: PaceName, seconds: int | None, now: float) -> None:
    check_turn_seconds(pace, seconds)
    state, clock = table.state, table.state.clock
    if table.current and (pace != clock.pace or pace == "slow"):
        table.announce("now_slow" if pace == "slow" else "now_live", None)
    clock.pace, clock.turn_seconds, clock.timeouts, state.proposal = pace, seconds, 0, None
    if seconds is None:
        clock.paused_at, clock.paused_itself = None, False
    if pace == "slow":  # Nobody is away from such a table.
        state.absences = {}
        for seat in state.seats:
            if seat.stand_in in ("away", "idle"):
                seat.stand_in, seat.stand_in_once = None, False
    restart_turn(table, now)


def restart_turn(table: Table, now: float) -> None:
    clock = table.state.clock
    clock.turn_began, clock.reminded, clock.grace_given = now, False, 0
    if clock.paused_at is not None:
        clock.paused_at = now


def after_move(table: Table, mover: Mover, ends_turn: bool, now: float) -> None:
    clock = table.state.clock
    clock.moved_at = now
    if ends_turn:
        restart_turn(table, now)
        clock.must_run = False
    if mover == "player":
        clock.timeouts = 0
        if clock.paused_itself:
            _set_paused(table, False, now)
    elif mover == "clock" and ends_turn:
        clock.timeouts += 1
        # Everyone has missed two turns, so they have gone to dinner: keep their game for them.
        if clock.timeouts >= 2 * table.people_playing:
            _set_paused(table, True, now)
            clock.paused_itself = True


def wait_for_return(table: Table, now: float) -> None:
    """Restarts and pauses a turn that ran out while the game was put away.

    This is for players who share one screen. The next move starts the clock.
    """
    if (left := seconds_left(table, now)) is not None and left <= 0 and table.state.clock.paused_at is None:
        restart_turn(table, now)
        _set_paused(table, True, now)
        table.state.clock.paused_itself = True


def pause(table: Table, role: Role, paused: bool, now: float) -> None:
    """Pauses or resumes the clock, which is the host's right.

    At a slow table any seat can resume it, and then it runs for the rest of that turn.
    """
    clock = table.state.clock
    if paused or not table.is_slow or role.seat is None:
        role.require_host()
    table.running()
    if clock.turn_seconds is None:
        raise Refusal("no_clock")
    if paused and clock.must_run:
        raise Refusal("clock_must_run")
    clock.must_run |= not role.is_host and clock.paused_at is not None
    _set_paused(table, paused, now)


def _set_paused(table: Table, paused: bool, now: float) -> None:
    clock = table.state.clock
    if paused == (clock.paused_at is not None):
        return
    if clock.paused_at is not None:
        clock.turn_began += now - clock.paused_at
    clock.paused_at, clock.paused_itself, clock.timeouts = now if paused else None, False, 0
    table.announce("clock_paused" if paused else "clock_resumed", None)
