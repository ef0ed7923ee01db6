"""The optional turn clock."""

from jackrow.tables.refusals import Refusal
from jackrow.tables.table import Mover, Role, Table


def seconds_left(table: Table, now: float) -> float | None:
    """None unless a person is to move at a table with a clock. Below 0 once it has run out."""
    clock = table.state.clock
    if clock.turn_seconds is None or table.phase != "playing" or table.bot_for(table.started().game.turn):
        return None
    return clock.turn_began + clock.turn_seconds - (now if clock.paused_at is None else clock.paused_at)


def turn_began(table: Table) -> float | None:
    """None unless the others are waiting for a person, with the clock not paused."""
    is_waited_for = table.phase == "playing" and not table.bot_for(table.started().game.turn)
    return table.state.clock.turn_began if is_waited_for and table.state.clock.paused_at is None else None


def set_turn_seconds(table: Table, seconds: int | None, now: float) -> None:
    clock = table.state.clock
    clock.turn_seconds, clock.timeouts = seconds, 0
    if seconds is None:
        clock.paused_at, clock.paused_itself = None, False
    restart_turn(table, now)


def restart_turn(table: Table, now: float) -> None:
    clock = table.state.clock
    clock.turn_began = now
    if clock.paused_at is not None:
        clock.paused_at = now


def after_move(table: Table, mover: Mover, ends_turn: bool, now: float) -> None:
    clock = table.state.clock
    clock.moved_at = now
    if ends_turn:
        restart_turn(table, now)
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


def pause(table: Table, role: Role, paused: bool, now: float) -> None:
    role.require_host()
    table.running()
    if table.state.clock.turn_seconds is None:
        raise Refusal("no_clock")
    _set_paused(table, paused, now)


def _set_paused(table: Table, paused: bool, now: float) -> None:
    clock = table.state.clock
    if paused == (clock.paused_at is not None):
        return
    if clock.paused_at is not None:
        clock.turn_began += now - clock.paused_at
    clock.paused_at, clock.paused_itself, clock.timeouts = now if paused else None, False, 0
    table.announce("clock_paused" if paused else "clock_resumed", None)
