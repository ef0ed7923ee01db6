"""Who is host: taking over, and handing on."""

from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.table import Table


def host_is_away(table: Table) -> bool:
    """Whether the host is away, and so is everyone who has taken over."""
    return all(table.is_away(each) for each in (table.state.host, *table.state.deputies) if each)


def take_over(table: Table, role: Role) -> None:
    """Become a deputy. The absent host stays the real one: a flat battery should cost nobody their table."""
    number = role.require_seat()
    if role.is_host:
        return
    if not host_is_away(table):
        raise Refusal("host_present")
    table.state.deputies.append(role.player or "")
    table.announce("new_host", number)


def require_say_over(table: Table, role: Role, number: int) -> None:
    """Refuses unless the role may free this seat or give it away.

    A deputy may do that for the absent, but never for the host.
    """
    if role.seat == number or not role.is_deputy:
        role.require_charge_of(number)
        return
    seat = table.seat(number)
    if table.state.host in (seat.holder, *seat.claimants):
        raise Refusal("real_host_only")
    if seat.holder and not table.is_away(seat.holder):
        raise Refusal("not_away")


def step_down(table: Table, heir: str | None = None) -> None:
    """Ends the host's hosting, once their seat has gone. With nobody to hand it to, they stay host."""
    state = table.state
    if any(seat.holder for seat in state.seats):
        state.former_host, state.host = state.host, heir


def welcome_back(table: Table, player: str) -> None:
    """Makes a player host again, if they gave up hosting along with the seat that they have taken back."""
    state = table.state
    if player == state.former_host:
        state.deputies += filter(None, [state.host])
        state.host, state.former_host = player, None


def settle(table: Table) -> None:
    """Makes sure that a table with people has a host, preferring someone present, and then a deputy."""
    state = table.state
    seated = [seat.holder for seat in state.seats if seat.holder]
    if state.host is None and seated:
        state.host = min(seated, key=lambda each: (table.is_away(each), each not in state.deputies))
        table.announce("new_host", table.seat_of(state.host))
    state.deputies = [each for each in state.deputies if each in seated and each != state.host]
    if state.former_host and table.role_of(state.former_host).can_reclaim is None:
        state.former_host = None
