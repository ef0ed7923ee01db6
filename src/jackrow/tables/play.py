"""Moving, taking back and resigning. People, bots and the clock all move through `make_move`."""

from functools import lru_cache
from typing import Literal

from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import View
from jackrow.rules.house import MOST_PLIES
from jackrow.rules.moves import Move
from jackrow.tables import clock, people, stand_ins
from jackrow.tables.events import GameEnded, Moved, TookBack
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.table import Table
from jackrow.tables.table_game import LoggedMove, Mover, TableGame

Resigning = Literal["ends_game", "team_plays_on", "others_play_on"]

MISSED_TURNS = 3
"""How many turns in a row a player's time may run out before they lose their slow game on time."""
_read_move = lru_cache(maxsize=2048)(Move)


def move(table: Table, role: Role, game_number: int | None, ply: int, text: str, now: float) -> None:
    seat = role.require_seat()
    current = table.started()
    if game_number in (None, table.state.game_number) and _is_repeat(current, seat, ply, text):
        return
    _require_moment(table, game_number, ply)
    _require_turn(table, seat)
    make_move(table, _read_move(text), "player", now)
    stand_ins.welcome_back(table, seat, now)
    people.end_requests_for(table, role.player)


def make_move(table: Table, move: Move, mover: Mover, now: float) -> None:
    current = table.running()
    number = current.game.turn
    current.game.play(move)
    current.log.append(LoggedMove(str(current.game.history[-1].move), str(move), mover))
    table.events.append(Moved(current.game.ply - 1, current.log[-1]))
    clock.after_move(table, mover, ends_turn=move.kind != "swap", now=now)
    if current.game.ply >= MOST_PLIES and not current.is_over:
        current.amend(stopped=True)
    seat = table.state.seats[number]
    if seat.stand_in_once and mover != "player" and move.kind != "swap":
        stand_ins.end(table, number, now)
    if mover == "player":
        seat.missed_turns = 0
    elif mover == "clock" and move.kind != "swap" and table.is_slow and not table.is_solo:
        seat.missed_turns += 1
        if seat.missed_turns >= MISSED_TURNS and not current.is_over:
            _give_up(table, number)
            current.amend(timed_out_seats=(*current.header.timed_out_seats, number))
            table.announce("timed_out", number)
        elif not current.is_over:
            table.announce("turn_missed", number)
    if current.is_over:
        table.events.append(
            GameEnded(table.state.game_number, current, seat.holder if mover == "player" else None)
        )


def can_undo(table: Table, seat: int) -> bool:
    return table.is_solo and table.phase == "playing" and _last_own_ply(table.started(), seat) is not None


def undo(table: Table, role: Role, game_number: int | None, ply: int, now: float) -> None:
    seat = role.require_seat()
    if not table.is_solo:
        raise Refusal("no_undo")
    _require_moment(table, game_number, ply)
    current = table.running()
    target = _last_own_ply(current, seat)
    if target is None:
        raise Refusal("nothing_to_undo")
    while current.game.ply > target:
        current.game.undo()
        current.log.pop()
    table.events.append(TookBack(target))
    current.amend(took_back_seats=_with(current.header.took_back_seats, seat))
    current.amend_lineup(lambda each: each.since > target, since=target)
    stand_ins.welcome_back(table, seat, now)
    clock.restart_turn(table, now)
    table.announce("took_back", seat)


def take_hint(table: Table, role: Role) -> View:
    """Marks the game as played with hints, and returns the view to advise on."""
    seat = role.require_seat()
    if not table.hints_allowed:
        raise Refusal("hints_off")
    _require_turn(table, seat)
    current = table.running()
    current.amend(hinted_seats=_with(current.header.hinted_seats, seat))
    return current.game.view(seat)


def resign(table: Table, role: Role) -> None:
    """Resigns for one seat, never for a team-mate: a side concedes once none of its people is playing."""
    seat = role.require_seat()
    if seat in table.started().header.resigned_seats:
        return
    _give_up(table, seat)
    table.announce("resigned", seat)
    if table.phase == "over":
        table.events.append(GameEnded(table.state.game_number, table.started(), role.player))


def _give_up(table: Table, seat: int) -> None:
    current = table.running()
    conceded, stopped = _after_resigning(table, seat)
    resigned = (*current.header.resigned_seats, seat)
    current.amend(resigned_seats=resigned, conceded_sides=conceded, stopped=stopped)


def effect_of_resigning(table: Table, seat: int) -> Resigning:
    conceded, stopped = _after_resigning(table, seat)
    if stopped:
        return "ends_game"
    return "others_play_on" if seat % table.state.sides in conceded else "team_plays_on"


def without_winning(table: Table, wanted: Move) -> Move:
    """Returns the wanted move, but for a side that has conceded one that makes no sequence, if it can.

    Such a side still has to move, by the rules.
    """
    current = table.started()
    game = current.game
    if game.turn % game.sides not in current.header.conceded_sides:
        return wanted
    for move in (wanted, *game.legal_moves()):
        trial = game.copy()
        trial.play(move)
        if len(trial.sequences) <= len(game.sequences):
            return move
    return wanted


def _after_resigning(table: Table, seat: int) -> tuple[tuple[int, ...], bool]:
    """The sides that would have conceded, and whether the game would stop."""
    sides, resigned = table.state.sides, {*table.started().header.resigned_seats, seat}
    playing = {
        number % sides
        for number, other in enumerate(table.state.seats)
        if other.holder and number not in resigned
    }
    # Only their own side: an opponent's resignation must not end a game for someone who may come back.
    conceded = tuple(sorted({*table.started().header.conceded_sides, seat % sides} - playing))
    return conceded, len(conceded) >= sides - 1 or not playing


def _with(seats: tuple[int, ...], seat: int) -> tuple[int, ...]:
    return tuple(sorted({*seats, seat}))


def _require_moment(table: Table, game_number: int | None, ply: int) -> None:
    game = table.started().game
    if ply != game.ply or game_number not in (None, table.state.game_number):
        raise Refusal("stale", ply=game.ply)


def _require_turn(table: Table, seat: int) -> None:
    current = table.running()
    if seat in current.header.resigned_seats:
        raise Refusal("resigned")
    if seat != current.game.turn:
        raise Refusal("not_your_turn")


def _is_repeat(current: TableGame, seat: int, ply: int, text: str) -> bool:
    logged = current.logged(ply)
    if logged is None or logged.mover != "player" or current.game.history[ply].seat != seat:
        return False
    try:
        return Move(text) == logged.request
    except IllegalMoveError:
        return False


def _last_own_ply(current: TableGame, seat: int) -> int | None:
    history = current.game.history
    plies = range(current.game.ply - 1, current.first_logged_ply - 1, -1)
    return next((ply for ply in plies if history[ply].seat == seat), None)
