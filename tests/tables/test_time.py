"""What takes minutes at a real table, with the time passed in."""

import pytest

from jackrow.tables import agenda, clock, lobby, play, rounds, seats, stand_ins
from jackrow.tables.refusals import Refusal
from jackrow.tables.settings import change_settings
from jackrow.tables.state import Person
from jackrow.tables.table import Role

HOST = Role(is_host=True)
PACE = agenda.Pace(bot_delay=1, away_after=20)


@pytest.fixture
def table():
    """Two people, with 30 seconds a turn from time 0."""
    table = lobby.new_table("TABLE", Person(token_hash="host"), [None, None], None)
    for token in ("one", "two"):
        lobby.join(table, Role(), Person(token_hash=token), None, 0)
    change_settings(table, HOST, {"turn_seconds": 30}, 0)
    rounds.start(table, HOST, 0)
    return table


def placement(view):
    return next(move for move in view.legal_moves() if move.space)


def run_out(table):
    now = agenda.next_due(table, PACE)
    turn = agenda.catch_up(table, PACE, now)
    agenda.finish_bot_turn(table, PACE, turn, placement(turn.view), now)


def move(table, now):
    game = table.round.game
    play.move(table, Role(game.turn), None, game.ply, placement(game.view(game.turn)), now)


def test_a_pause_keeps_the_time_that_was_left(table):
    clock.pause(table, HOST, True, 10)
    assert (agenda.next_due(table, PACE), clock.seconds_left(table, 500)) == (None, 20)
    clock.pause(table, HOST, False, 1000)
    assert agenda.catch_up(table, PACE, 1019) is None
    assert agenda.catch_up(table, PACE, 1020).mover == "clock"


def test_time_without_a_server_is_not_held_against_the_player(table):
    assert agenda.catch_up(table, PACE, 3600) is None
    assert clock.seconds_left(table, 3600) == 30


def test_the_clock_waits_for_a_table_that_everyone_has_left(table):
    for _ in range(4):
        run_out(table)
    assert agenda.next_due(table, PACE) is None
    move(table, 5000)
    assert agenda.next_due(table, PACE) == 5030


def test_a_move_made_while_the_clocks_bot_thinks_stands(table):
    turn = agenda.catch_up(table, PACE, 30)
    move(table, 30.1)
    agenda.finish_bot_turn(table, PACE, turn, placement(turn.view), 30.2)
    assert [logged.mover for logged in table.round.log] == ["player"]


def test_a_bot_moves_at_a_pace_that_can_be_followed(table):
    stand_ins.call(table, Role(waiting := 1 - table.round.game.turn), waiting, False, 60, 0)
    move(table, 5)
    assert agenda.catch_up(table, PACE, 5.9) is None
    assert agenda.catch_up(table, PACE, 6).view.seat == waiting


def test_an_offered_seat_expires(table):
    seats.offer(table, HOST, 1, "key", 0)
    with pytest.raises(Refusal, match="expired"):
        seats.claim(table, "key", Person(token_hash="new"), seats.OFFER_SECONDS)
    assert seats.claim(table, "key", Person(token_hash="new"), seats.OFFER_SECONDS - 1) == 1
