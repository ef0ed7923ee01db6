"""Decides whom to notify of a change to a table while their page is closed. Mostly, only slow games do."""

from sqlalchemy import Connection

from jackrow.players import outbox
from jackrow.players.outbox import Alert
from jackrow.tables.changes import Change
from jackrow.tables.clock import seconds_left
from jackrow.tables.events import Dealt, GameEnded, Invited, TimeRanShort, TurnCame
from jackrow.tables.slow import invited_players
from jackrow.tables.table import Table


def queue(connection: Connection, change: Change) -> None:
    for player, alert in alerts(change).items():
        outbox.add(connection, change.after, player, alert, change.wall_time)


def alerts(change: Change) -> dict[str, Alert]:
    """The one alert that each player most needs to hear, which is the last thing that happened."""
    table, found = change.after, dict[str, Alert]()
    # Bots answer at once, while their one opponent is still looking.
    is_told = table.is_slow and not table.is_solo
    for event in change.events:
        match event:
            case Invited(player):
                found[player] = "invited"
            case Dealt() if is_told:
                found |= {seat.holder: "started" for seat in table.state.seats if seat.holder}
            case TurnCame(player) if is_told:
                found[player] = "your_turn"
            case TimeRanShort(player):
                found[player] = "time_short"
            case GameEnded(by=by) if is_told:
                seated = (seat.holder for seat in change.before.state.seats)
                found |= {player: "ended" for player in seated if player and player != by}
    return found


def still_holds(table: Table, player: str, alert: Alert) -> bool:
    """Checks, just before sending, that the message still applies."""
    match alert:
        case "invited":
            return player in invited_players(table.state)
        case "started":
            return table.phase == "playing" and table.seat_of(player) is not None
        case "your_turn":
            return table.player_to_move == player
        case "time_short":
            return table.player_to_move == player and table.state.clock.reminded
        case "ended":
            return table.phase != "playing"


def time_left(table: Table, player: str, now: float) -> float | None:
    """The seconds left for this player's move. None unless it is their turn, with a clock running."""
    is_running = table.player_to_move == player and table.state.clock.paused_at is None
    return seconds_left(table, now) if is_running else None
