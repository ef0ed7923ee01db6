"""People who have no seat yet: they wait for the next game, or ask for a seat that was theirs."""

from jackrow.tables import seats
from jackrow.tables.names import distinct_name
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Person, Waiter
from jackrow.tables.table import Role, Table

MOST_WAITING = 12


def wait(table: Table, person: Person, own_seat: int | None) -> None:
    state, role = table.state, table.role_of(person.id or "")
    if own_seat is not None:
        table.person_in(own_seat, or_left=True)
    if role.seat is not None:  # They were seated before this request came a second time.
        return
    if role.waiting is not None:
        _waiter(table, role.waiting).seat = own_seat
        return
    if len(state.waiting) >= MOST_WAITING:
        state.waiting = [waiter for waiter in state.waiting if not table.is_away(waiter)]
        table.drop_old_absences()
    if len(state.waiting) >= MOST_WAITING:
        raise Refusal("too_many_waiting", limit=MOST_WAITING)
    state.waiters_so_far += 1
    name = distinct_name(person.name, (waiter.name for waiter in state.waiting))
    waiter = Waiter(
        number=state.waiters_so_far,
        name=name,
        token_hash=person.token_hash,
        player=person.player,
        seat=own_seat,
    )
    state.waiting.append(waiter)
    table.announce("waiting", None, by=name)


def stop_waiting(table: Table, role: Role, number: int) -> None:
    if role.waiting != number:
        role.require_real_host()
    table.state.waiting = [waiter for waiter in table.state.waiting if waiter.number != number]
    table.drop_old_absences()


def grant_seat(table: Table, role: Role, number: int, now: float) -> None:
    role.require_real_host()
    waiter = _waiter(table, number)
    if waiter.seat is None:
        raise Refusal("nobody_waiting")
    seats.require_right_to_give(table, role, waiter.seat)
    seats.give(table, waiter.seat, waiter, now)


def _waiter(table: Table, number: int) -> Waiter:
    for waiter in table.state.waiting:
        if waiter.number == number:
            return waiter
    raise Refusal("nobody_waiting")
