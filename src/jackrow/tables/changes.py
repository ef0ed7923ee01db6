"""Changing a table: a copy is altered, what follows by itself is done, and the events say what happened."""

from collections.abc import Callable
from datetime import UTC, datetime
from typing import NamedTuple, TypeVar

from jackrow.tables import dealing, hosting, lobby, slow, waiting
from jackrow.tables.events import Announced, Dealt, Event, Moved, TurnCame
from jackrow.tables.table import Table
from jackrow.tables.table_game import TableGame

T = TypeVar("T")


class Change(NamedTuple):
    before: Table
    after: Table
    events: list[Event]
    wall_time: float
    """When it happened, by the system clock. The times inside a table are table time."""
    only_move: Moved | None = None
    """Set if a move was made and nothing changed but the game and its clock, as is nearly always so."""

    @property
    def is_empty(self) -> bool:
        return not self.events and self.after.same_as(self.before)


def apply(table: Table, alter: Callable[[Table], T], now: float, wall_time: float) -> tuple[Change, T]:
    """Runs `alter` on a copy of the table. Returns the change, which is yet to be stored, and its result."""
    draft = table.copy()
    draft.version += 1
    answer = alter(draft)
    _settle(table, draft, now)
    events, draft.events = draft.events, []
    only_move = _only_move(table, draft, events)
    if is_dealt := not only_move and Dealt() in events:
        draft.started().amend(date=datetime.fromtimestamp(wall_time, UTC).date().isoformat())
    if (player := draft.player_to_move) and (is_dealt or player != table.player_to_move):
        events.append(TurnCame(player))
    return Change(table, draft, events, wall_time, only_move), answer


def _only_move(before: Table, after: Table, events: list[Event]) -> Moved | None:
    match events, before.current, after.current:
        case [Moved() as move], TableGame(header), TableGame(same) if header is same:
            old, new = before.state, after.state
            is_same_pace = (old.clock.pace, old.clock.turn_seconds) == (
                new.clock.pace,
                new.clock.turn_seconds,
            )
            if is_same_pace and vars(old) | {"clock": new.clock} == vars(new):
                return move
    return None


def _settle(before: Table, table: Table, now: float) -> None:
    """Do what no longer waits for anyone. Whatever the change was, it may have removed the last obstacle."""
    state = table.state
    slow.settle_pace(table, now)
    if table.phase == "over":
        dealing.deal_if_all_are_ready(table, now)
    elif table.phase == "lobby":
        lobby.seat_waiters(table, now)
        # Not a full lobby that the host has gone back to, which waits for them to change something.
        was_filling = before.current is None and any(seat.is_open for seat in before.state.seats)
        if table.is_slow and (was_filling or not before.is_slow or Announced("joined") in table.events):
            dealing.start_if_full(table, now)
    waiting.settle(table)
    hosting.settle(table)
    if state.absences:
        members = table.members
        state.absences = {player: each for player, each in state.absences.items() if player in members}
