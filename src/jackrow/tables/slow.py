"""Games over days: agreeing on the pace, seats kept for friends, and starting without the host."""

from jackrow.tables import clock, lobby, rounds
from jackrow.tables.refusals import Refusal
from jackrow.tables.state import Invited, PaceName, Proposal
from jackrow.tables.table import Role, Table


def propose(table: Table, role: Role, pace: PaceName, turn_seconds: int | None, now: float) -> None:
    """Ask for this pace, or agree to it. It holds once every person who is playing has."""
    state, number = table.state, role.require_seat()
    clock.check_turn_seconds(pace, turn_seconds)
    if (pace, turn_seconds) == (state.clock.pace, state.clock.turn_seconds):
        return
    if not state.proposal or (state.proposal.pace, state.proposal.turn_seconds) != (pace, turn_seconds):
        state.proposal = Proposal(pace=pace, turn_seconds=turn_seconds)
    state.proposal.agreed = sorted({*state.proposal.agreed, state.seats[number].id or ""})
    resigned = table.started().deal.resigned_seats if table.phase == "playing" else ()
    asked = {seat.id for place, seat in enumerate(state.seats) if seat.id and place not in resigned}
    if asked.issubset(state.proposal.agreed):
        clock.set_pace(table, pace, turn_seconds, now)


def decline(table: Table, role: Role) -> None:
    number = role.require_seat()
    if table.state.proposal:
        table.state.proposal = None
        table.announce("pace_declined", number)


def invite(table: Table, role: Role, number: int, friend: Invited) -> None:
    role.require_real_host()
    table.require_lobby()
    seat = table.seat(number)
    if table.role_of(friend.player).seat is not None:
        raise Refusal("friend_seated")
    if seat.id:
        raise Refusal("seat_taken")
    for other in table.state.seats:
        if other.invited and other.invited.player == friend.player:
            other.invited = None
    seat.bot, seat.invited = None, friend


def end_invitation(table: Table, role: Role, number: int) -> None:
    seat = table.seat(number)
    if seat.invited and seat.invited.player == role.credential:
        table.announce("invitation_declined", None, by=seat.invited.name)
    else:
        role.require_real_host()
    seat.invited = None


def settle(before: Table, table: Table, now: float) -> None:
    """What follows by itself from any change to a lobby."""
    if table.round:
        return
    lobby.seat_waiters(table, now)
    was_filling = before.round is None and any(seat.is_open for seat in before.state.seats)
    if table.is_slow and was_filling and not any(seat.is_open for seat in table.state.seats):
        rounds.start(table, Role(is_host=True), now)
