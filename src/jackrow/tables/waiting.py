"""People who have no seat yet: they wait for the next game, or ask for a seat that was theirs."""

from jackrow.tables import seats
from jackrow.tables.names import Person
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import QueuedPlayer
from jackrow.tables.table import Table

MOST_WAITING = 12


def wait(table: Table, person: Person, own_seat: int | None) -> None:
    state, role = table.state, table.role_of(person.id)
    asks_for = None if own_seat is None else table.person_in(own_seat, or_left=True).player
    if role.seat is not None:  # They were seated before this request came a second time.
        return
    table.people[person.id] = person
    if role.waiting is not None:
        _queued(table, role.waiting).asks_for = asks_for
        return
    if len(state.waiting) >= MOST_WAITING:
        state.waiting = [each for each in state.waiting if not table.is_away(each.player)]
    if len(state.waiting) >= MOST_WAITING:
        raise Refusal("too_many_waiting", limit=MOST_WAITING)
    state.waiters_so_far += 1
    state.waiting.append(QueuedPlayer(player=person.id, number=state.waiters_so_far, asks_for=asks_for))
    table.announce("waiting", None, by=person.id)


def stop_waiting(table: Table, role: Role, number: int) -> None:
    if role.waiting != number:
        role.require_host()
    table.state.waiting = [each for each in table.state.waiting if each.number != number]


def grant_seat(table: Table, role: Role, number: int, now: float) -> None:
    role.require_host()
    queued = _queued(table, number)
    if (seat := seat_asked_for(table, queued)) is None:
        raise Refusal("nobody_waiting")
    seats.require_right_to_give(table, role, seat)
    seats.give(table, seat, table.person(queued.player), now)


def seat_asked_for(table: Table, queued: QueuedPlayer) -> int | None:
    places = (number for number, seat in enumerate(table.state.seats) if seat.player == queued.asks_for)
    return next(places, None) if queued.asks_for else None


def settle(table: Table) -> None:
    """Drops the places in the queue, invitations and requests to swap that no longer apply."""
    state = table.state
    seated = {seat.holder for seat in state.seats}
    state.waiting = [each for each in state.waiting if each.player not in seated]
    for each in state.waiting:
        if seat_asked_for(table, each) is None:
            each.asks_for = None
    for seat in state.seats:
        if seat.invited in seated:
            seat.invited = None
        if seat.swap_with not in seated or table.current:
            seat.swap_with = None


def _queued(table: Table, number: int) -> QueuedPlayer:
    for each in table.state.waiting:
        if each.number == number:
            return each
    raise Refusal("nobody_waiting")
