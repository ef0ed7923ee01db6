"""Games over days: agreeing on the pace, and seats kept for friends."""

from jackrow.tables import clock
from jackrow.tables.events import Invited
from jackrow.tables.names import Person
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.state import PaceName, Proposal, TableState
from jackrow.tables.table import Table


def propose(table: Table, role: Role, pace: PaceName, turn_seconds: int | None) -> None:
    """Ask for this pace, or agree to it."""
    state, number = table.state, role.require_seat()
    clock.check_turn_seconds(pace, turn_seconds)
    if (pace, turn_seconds) == (state.clock.pace, state.clock.turn_seconds):
        return
    if not state.proposal or (state.proposal.pace, state.proposal.turn_seconds) != (pace, turn_seconds):
        state.proposal = Proposal(pace=pace, turn_seconds=turn_seconds)
    state.proposal.agreed = sorted({*state.proposal.agreed, state.seats[number].holder or ""})


def settle_pace(table: Table, now: float) -> None:
    """Adopts the proposed pace once all who are playing have agreed, or drops it if all who did have gone."""
    state = table.state
    if (proposal := state.proposal) is None:
        return
    resigned = table.started().header.resigned_seats if table.phase == "playing" else ()
    asked = {seat.holder for place, seat in enumerate(state.seats) if seat.holder and place not in resigned}
    if not any(seat.holder in proposal.agreed for seat in state.seats):
        state.proposal = None
    elif asked.issubset(proposal.agreed):
        clock.set_pace(table, proposal.pace, proposal.turn_seconds, now)


def decline(table: Table, role: Role) -> None:
    number = role.require_seat()
    if table.state.proposal:
        table.state.proposal = None
        table.announce("pace_declined", number)


def invite(table: Table, role: Role, number: int, friend: Person) -> None:
    role.require_real_host()
    table.require_lobby()
    seat = table.seat(number)
    if table.seat_of(friend.id) is not None:
        raise Refusal("friend_seated")
    if seat.holder:
        raise Refusal("seat_taken")
    if friend.id not in invited_players(table.state):
        table.events.append(Invited(friend.id))
    for other in table.state.seats:
        if other.invited == friend.id:
            other.invited = None
    table.people[friend.id] = friend
    seat.bot, seat.invited = None, friend.id


def uninvite(table: Table, role: Role, number: int) -> None:
    seat = table.seat(number)
    if seat.invited and seat.invited == role.player:
        table.announce("invitation_declined", None, by=seat.invited)
    else:
        role.require_real_host()
    seat.invited = None


def invited_players(state: TableState) -> set[str]:
    """Those for whom a seat is kept, and at a slow table those whose answer another game waits for."""
    kept = {seat.invited for seat in state.seats if seat.invited}
    if state.clock.pace == "slow" and any(seat.ready for seat in state.seats):
        kept |= {seat.holder for seat in state.seats if seat.holder and not seat.ready}
    return kept
