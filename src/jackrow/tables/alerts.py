"""Whom a change to a table is worth telling when their page is closed. Only slow games do that."""

from typing import Literal

from jackrow.tables.history import player_to_move
from jackrow.tables.table import Table

Alert = Literal["invited", "started", "your_turn", "time_short", "ended"]


def alerts(before: Table, after: Table) -> dict[str, Alert]:
    """By player: the one thing that they most need to hear."""
    found: dict[str, Alert] = dict.fromkeys(_invited(after) - _invited(before), "invited")
    if not after.is_slow or after.round is None:
        return found
    players = [seat.player for seat in after.state.seats if seat.player]
    to_move, is_new = player_to_move(after), before.state.game_number != after.state.game_number
    if not after.is_solo:  # Bots answer at once, while their one opponent is still looking.
        if after.phase == "over" and before.phase != "over":
            found |= dict.fromkeys(players, "ended")
        elif is_new:
            found |= dict.fromkeys(players, "started")
        if to_move and (is_new or to_move != player_to_move(before)):
            found[to_move] = "your_turn"
    if to_move and after.state.clock.reminded and not before.state.clock.reminded:
        found[to_move] = "time_short"
    return found


def _invited(table: Table) -> set[str]:
    return {seat.invited.player for seat in table.state.seats if seat.invited}
