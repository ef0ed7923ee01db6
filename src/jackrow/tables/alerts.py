"""Whom a change to a table is worth telling when their page is closed. Only slow games do that."""

from typing import Literal

from jackrow.tables.clock import seconds_left
from jackrow.tables.history import invited_players, player_to_move
from jackrow.tables.table import Table

Alert = Literal["invited", "started", "your_turn", "time_short", "ended"]


def alerts(before: Table, after: Table) -> dict[str, Alert]:
    """By player: the one thing that they most need to hear."""
    found: dict[str, Alert] = dict.fromkeys(
        invited_players(after.state) - invited_players(before.state), "invited"
    )
    if not after.is_slow or after.round is None:
        return found
    players = [seat.player for seat in after.state.seats if seat.player]
    to_move, is_new = player_to_move(after), before.state.game_number != after.state.game_number
    if not after.is_solo:  # Bots answer at once, while their one opponent is still looking.
        if after.phase == "over" and before.phase != "over":
            found |= {player: "ended" for player in players if player != _who_moved(before, after)}
        elif is_new:
            found |= dict.fromkeys(players, "started")
        if to_move and (is_new or to_move != player_to_move(before)):
            found[to_move] = "your_turn"
    if to_move and after.state.clock.reminded and not before.state.clock.reminded:
        found[to_move] = "time_short"
    return found


def still_holds(table: Table, player: str, alert: Alert) -> bool:
    """Whether it is true yet, when it comes to be sent."""
    match alert:
        case "invited":
            return player in invited_players(table.state)
        case "started":
            return table.phase == "playing" and table.role_of(player).seat is not None
        case "your_turn":
            return player_to_move(table) == player
        case "time_short":
            return player_to_move(table) == player and table.state.clock.reminded
        case "ended":
            return table.phase != "playing"


def time_left(table: Table, player: str, now: float) -> float | None:
    """None unless it is this player's turn, with a clock running."""
    is_running = player_to_move(table) == player and table.state.clock.paused_at is None
    return seconds_left(table, now) if is_running else None


def _who_moved(before: Table, after: Table) -> str | None:
    """The player whose own move the change is, and who is therefore looking."""
    earlier, log = before.round.log if before.round else (), after.started().log
    return player_to_move(before) if len(log) > len(earlier) and log[-1].mover == "player" else None
