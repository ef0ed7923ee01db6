"""A bot that plays for a person for a while."""

from jackrow.tables import clock
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.table import Table


def call(table: Table, role: Role, number: int, once: bool, idle_after: float, now: float) -> None:
    role.require_member()
    table.running()
    seat = table.person_in(number, or_left=True)
    if seat.stand_in or seat.gone:
        return
    if role.seat == number:
        seat.stand_in = "break"
    elif table.is_away(seat.holder):
        seat.stand_in = "away"
    elif clock.is_overdue(table, number, idle_after, now):
        seat.stand_in = "idle"
    else:
        raise Refusal("has_time" if table.is_slow else "not_away")
    seat.stand_in_once = once
    table.announce("stand_in", number, by=None if role.seat is None else role.player)


def dismiss(table: Table, role: Role, number: int, now: float) -> None:
    if role.require_seat() != number:
        raise Refusal("not_your_seat")
    welcome_back(table, number, now)


def welcome_back(table: Table, number: int, now: float) -> None:
    if table.state.seats[number].stand_in:
        end(table, number, now)
        table.announce("returned", number)


def end(table: Table, number: int, now: float) -> None:
    seat = table.state.seats[number]
    if (seat.stand_in or seat.gone) and table.current and table.current.game.turn == number:
        clock.restart_turn(table, now)
    seat.stand_in, seat.stand_in_once = None, False
