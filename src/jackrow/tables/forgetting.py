"""What happens at a table when a player asks to be forgotten."""

from jackrow.tables import seats
from jackrow.tables.table import Table


def forget(table: Table, player: str, now: float) -> None:
    """Takes away every place and claim that the player has here. The others keep their games."""
    state, role = table.state, table.role_of(player)
    if role.seat is not None:
        seats.vacate(table, role, role.seat, now)
    if state.host == player:
        state.host = None
    state.waiting = [each for each in state.waiting if each.player != player]
    for seat in state.seats:
        seat.invited, seat.former = (None if each == player else each for each in (seat.invited, seat.former))
        if seat.player == player:
            seat.player, seat.gone = None, "sealed" if seat.gone == "sealed" else "removed"
    if not table.members:  # Nobody is left to play with whomever they invited.
        for seat in state.seats:
            seat.invited = None
    table.people.pop(player, None)
