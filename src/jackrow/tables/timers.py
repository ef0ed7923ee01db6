"""What happens at a table by itself, and when: bots move, clocks run out, the unseen become away.

It all follows from the stored table, so any process can carry on where another stopped.
"""

from typing import NamedTuple

from jackrow.rules.game import View
from jackrow.rules.moves import Move
from jackrow.tables import clock, play
from jackrow.tables.events import TimeRanShort
from jackrow.tables.table import STAND_IN_BOT, Table
from jackrow.tables.table_game import Mover


class Delays(NamedTuple):
    bot_delay: float
    away_after: float
    idle_after: float = 60


class BotTurn(NamedTuple):
    game_number: int
    bot: str
    view: View
    mover: Mover


def next_due(table: Table, delays: Delays) -> float | None:
    times = [due for due in (_move_due(table, delays), clock.reminder_due(table)) if due is not None]
    for absence in table.state.absences.values():
        if not absence.confirmed:
            times.append(absence.since + delays.away_after)
    return min(times) if times else None


def catch_up(table: Table, delays: Delays, now: float) -> BotTurn | None:
    """Do what is due and takes no thought, and say if a bot should now think."""
    for absence in table.state.absences.values():
        absence.confirmed |= now >= absence.since + delays.away_after
    if (reminder := clock.reminder_due(table)) is not None and now >= reminder:
        table.state.clock.reminded = True
        table.events.append(TimeRanShort(table.player_to_move or ""))
    return _bot_turn(table, delays, now)


def finish_bot_turn(
    table: Table, delays: Delays, turn: BotTurn, move: Move, now: float, failed: bool = False
) -> None:
    """Makes the bot's move, unless a player came back while the bot thought, or another process moved."""
    if _bot_turn(table, delays, now) != turn:
        return
    if failed:
        table.announce("bot_failed", turn.view.seat, bot=turn.bot)
    play.make_move(table, play.without_winning(table, move), "fallback" if failed else turn.mover, now)


def _move_due(table: Table, delays: Delays) -> float | None:
    if table.phase != "playing":
        return None
    times = table.state.clock
    if table.bot_for(table.started().game.turn):
        return None if table.is_on_hold else times.moved_at + delays.bot_delay
    if times.turn_seconds is None or times.paused_at is not None:
        return None
    return times.turn_began + times.turn_seconds


def _bot_turn(table: Table, delays: Delays, now: float) -> BotTurn | None:
    due = _move_due(table, delays)
    if due is None or now < due:
        return None
    game = table.started().game
    bot = table.bot_for(game.turn)
    return BotTurn(
        table.state.game_number, bot or STAND_IN_BOT, game.view(game.turn), "bot" if bot else "clock"
    )
