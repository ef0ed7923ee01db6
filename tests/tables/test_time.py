"""What takes minutes at a real table, with the time passed in."""

from functools import partial

import pytest

from jackrow import Game, Move
from jackrow.players.notifications import alerts
from jackrow.tables import (
    changes,
    clock,
    dealing,
    lobby,
    people,
    play,
    seats,
    stand_ins,
    timers,
    waiting,
)
from jackrow.tables.attendance import take_attendance
from jackrow.tables.names import Person
from jackrow.tables.outages import Grace, give_grace
from jackrow.tables.recording import record_of
from jackrow.tables.refusals import Refusal
from jackrow.tables.roles import Role
from jackrow.tables.settings import change_settings
from jackrow.tables.views import standing_view

HOST = Role(is_host=True)
DELAYS = timers.Delays(bot_delay=1, away_after=20)


def guest(name):
    return Person(name, is_guest=True)


def change(table, alter, now=0):
    """Alters the table as the server does, with all that follows by itself."""
    made, _ = changes.apply(table, alter, now, now)
    vars(table).update(vars(made.after))
    return made


@pytest.fixture
def table():
    """Two people, with 30 seconds a turn from time 0."""
    table = lobby.new_table("TABLE", guest("host"), [None, None], None)
    for token in ("one", "two"):
        lobby.join(table, guest(token), None, 0)
    change_settings(table, HOST, {"turn_seconds": 30}, 0)
    dealing.start(table, HOST, 0)
    return table


def placement(view):
    return next(move for move in view.legal_moves() if move.space)


def run_out(table):
    now = timers.next_due(table, DELAYS)
    turn = timers.catch_up(table, DELAYS, now)
    timers.finish_bot_turn(table, DELAYS, turn, placement(turn.view), now)


def move(table, now):
    game = table.current.game
    play.move(table, Role(game.turn), None, game.ply, placement(game.view(game.turn)), now)


def test_a_pause_keeps_the_time_that_was_left(table):
    clock.pause(table, HOST, True, 10)
    assert (timers.next_due(table, DELAYS), clock.seconds_left(table, 500)) == (None, 20)
    clock.pause(table, HOST, False, 1000)
    assert timers.catch_up(table, DELAYS, 1019) is None
    assert timers.catch_up(table, DELAYS, 1020).mover == "clock"


@pytest.mark.parametrize(("lost", "left"), [(2, 10), (17, 17), (3600, 30)])
def test_an_outage_leaves_as_long_as_it_lasted_up_to_a_whole_turn(table, lost, left):
    for _ in range(2):
        give_grace(table, Grace.after(lost, 29), DELAYS)
        assert clock.seconds_left(table, 29) == left


def test_an_outage_takes_no_time_away_and_leaves_later_turns_alone(table):
    give_grace(table, Grace.after(12, 5), DELAYS)
    assert clock.seconds_left(table, 5) == 25
    move(table, 6)
    give_grace(table, Grace.after(3600, 5), DELAYS)
    assert clock.seconds_left(table, 6) == 30


def test_an_outage_makes_nobody_away_or_idle_and_ends_no_offer(table):
    change_settings(table, HOST, {"turn_seconds": None}, 0)
    turn = table.current.game.turn
    seats.offer(table, Role(turn), turn, "key", None, 0)
    take_attendance(table, [], [], [table.seat(turn).holder], 580, 580)
    give_grace(table, Grace.after(3600, 599), DELAYS)
    timers.catch_up(table, DELAYS, 613)
    with pytest.raises(Refusal, match="still here"):
        stand_ins.call(table, Role(1 - turn), turn, False, 60, 613)
    assert seats.claim(table, "key", guest("new"), 613) == turn


def test_the_clock_waits_for_a_table_that_everyone_has_left(table):
    for _ in range(4):
        run_out(table)
    assert timers.next_due(table, DELAYS) is None
    move(table, 5000)
    assert timers.next_due(table, DELAYS) == 5030


def test_a_move_made_while_the_clocks_bot_thinks_stands(table):
    turn = timers.catch_up(table, DELAYS, 30)
    move(table, 30.1)
    timers.finish_bot_turn(table, DELAYS, turn, placement(turn.view), 30.2)
    assert [logged.mover for logged in table.current.log] == ["player"]


def test_a_bot_moves_at_a_pace_that_can_be_followed(table):
    stand_ins.call(table, Role(other := 1 - table.current.game.turn), other, False, 60, 0)
    move(table, 5)
    assert timers.catch_up(table, DELAYS, 5.9) is None
    assert timers.catch_up(table, DELAYS, 6).view.seat == other


def test_an_offered_seat_expires(table):
    seats.offer(table, HOST, 1, "key", None, 0)
    with pytest.raises(Refusal, match="expired"):
        seats.claim(table, "key", guest("new"), seats.OFFER_SECONDS)
    assert seats.claim(table, "key", guest("new"), seats.OFFER_SECONDS - 1) == 1


def test_a_paused_clock_stays_paused_when_it_is_changed(table):
    clock.pause(table, HOST, True, 10)
    change_settings(table, HOST, {"turn_seconds": 60}, 20)
    assert (timers.next_due(table, DELAYS), clock.seconds_left(table, 500)) == (None, 60)


def test_someone_who_walks_off_with_the_page_open_gets_a_stand_in(table):
    slow = table.current.game.turn
    with pytest.raises(Refusal, match="still here"):
        stand_ins.call(table, Role(1 - slow), slow, False, 60, 59)
    with pytest.raises(Refusal, match="still here"):
        stand_ins.call(table, Role(slow), 1 - slow, False, 60, 60)
    stand_ins.call(table, Role(1 - slow), slow, False, 60, 60)
    take_attendance(table, ["one", "two"], [], [], 61, 61)
    assert timers.catch_up(table, DELAYS, 61).view.seat == slow


def started(bots, sides=None):
    table = lobby.new_table("TABLE", guest("host"), bots, sides)
    for number in range(bots.count(None)):
        lobby.join(table, guest(str(number)), None, 0)
    dealing.start(table, HOST, 0)
    return table


def test_bots_wait_for_a_lone_player_who_takes_a_break_or_leaves():
    table = started([None, "easy"])
    stand_ins.call(table, Role(0), 0, False, 60, 0)
    assert (timers.next_due(table, DELAYS), timers.catch_up(table, DELAYS, 99)) == (None, None)
    seats.vacate(table, Role(0), 0, 0)
    assert (timers.next_due(table, DELAYS), timers.catch_up(table, DELAYS, 99)) == (None, None)
    seats.reclaim(table, table.role_of("0"), 0, 0)
    assert not table.is_on_hold


def test_a_break_ends_with_its_game(table):
    stand_ins.call(table, Role(0), 0, False, 60, 0)
    play.resign(table, Role(1))
    dealing.rematch(table, HOST, 1, False, 0)
    assert table.bot_for(0) is None


@pytest.mark.parametrize(
    ("bots", "sides", "effect"),
    [
        ([None, None, "easy", "easy"], 2, "ends_game"),
        ([None] * 4, 2, "team_plays_on"),
        ([None] * 3, 3, "others_play_on"),
    ],
)
def test_the_warning_says_what_resigning_does(bots, sides, effect):
    table = started(bots, sides)
    assert play.effect_of_resigning(table, 0) == effect
    play.resign(table, Role(0))
    assert (table.phase == "over") == (effect == "ends_game")


def test_resigning_concedes_nothing_for_the_other_side():
    table = started([None] * 4)
    play.resign(table, Role(1))
    seats.vacate(table, Role(3), 3, 0)
    play.resign(table, Role(0))
    assert table.phase == "playing"
    play.resign(table, Role(2))
    assert record_of(table.current, {}).result == "green wins by resignation"


@pytest.mark.parametrize("opening", [None, "a record"])
def test_a_game_that_nobody_can_play_on_can_be_called_off(opening):
    table = started([None, "easy", None, "easy"])
    table.current.amend(opening=opening)
    for _ in range(5):
        play.make_move(table, table.current.game.legal_moves()[0], "player", 0)
    take_attendance(table, ["0", "1"], [], [], 0, 0)
    play.resign(table, Role(0))
    seats.vacate(table, HOST, 2, 0)
    assert (table.is_on_hold, table.seat(2).gone) == (True, "sealed")
    dealing.back_to_lobby(table, HOST)
    assert table.phase == "lobby"


def test_a_waiter_whose_seat_is_lent_gets_that_one_and_no_second():
    table, player = (
        lobby.new_table("TABLE", guest("host"), [None, None], None),
        Person("p"),
    )
    lobby.join(table, player, None, 0)
    seats.give(table, 0, guest("borrower"), 0)
    waiting.wait(table, player, None)
    change(table, lambda _: None)
    assert ([seat.holder for seat in table.state.seats], table.state.waiting) == (["p", None], [])


def test_a_seat_that_has_resigned_is_not_taken_over():
    table, player = started([None] * 3), Person("p")
    play.resign(table, Role(1))
    seats.vacate(table, Role(1), 1, 0)
    waiting.wait(table, player, None)
    with pytest.raises(Refusal):
        lobby.join(table, player, 1, 0)


def test_a_waiter_who_adopts_a_seat_waits_no_more():
    table, player = started([None, None]), Person("p")
    waiting.wait(table, player, None)
    change(table, lambda table: people.merge(table, [guest("1")], player, "device", True))
    assert (table.role_of("p").seat, table.state.waiting) == (1, [])


def test_a_side_that_resigned_does_not_win():
    table = started([None] * 3)
    table.current.game = Game.setup(3, chips=dict.fromkeys(["b5", "c5", "d5", "e5"], 0), hands=[["JD", "2S"]])
    play.resign(table, Role(0))
    timers.finish_bot_turn(table, DELAYS, timers.catch_up(table, DELAYS, 1), Move("JD@f5"), 1)
    assert (table.phase, table.current.game.ply, table.score) == ("playing", 1, ([0, 0, 0], 0))


DAY = 86_400


def slow_game(turn_seconds):
    table = lobby.new_table("TABLE", guest("host"), [None, None], None)
    change_settings(table, HOST, {"pace": "slow", "turn_seconds": turn_seconds}, 0)
    for number in "01":
        lobby.join(table, Person(number), None, 0)
    dealing.start(table, HOST, 0)
    return table


def test_a_slow_player_is_reminded_and_three_missed_turns_lose_on_time():
    table, now = slow_game(8 * DAY), 0
    absent = table.current.game.turn
    for missed in range(3):
        assert (table.phase, timers.next_due(table, DELAYS)) == ("playing", now + 7 * DAY)
        reminded = change(table, partial(timers.catch_up, delays=DELAYS, now=now + 7 * DAY))
        assert alerts(reminded) == {str(absent): "time_short"}
        ran_out = change(table, run_out)
        if table.phase == "playing":
            view = standing_view(table)
            assert alerts(ran_out) == {str(1 - absent): "your_turn"}
            assert (view["notices"][-1]["kind"], view["seats"][absent]["missed_turns"]) == (
                "turn_missed",
                missed + 1,
            )
            move(table, now := now + 9 * DAY)
    assert (table.current.winner, table.current.ending, alerts(ran_out)) == (
        1 - absent,
        "time",
        {"0": "ended", "1": "ended"},
    )
    record = record_of(table.current, {})
    assert (record.resigned, record.forfeits) == ((), ((absent, "ran out of time"),))


def test_any_seat_starts_a_slow_clock_that_paused_itself():
    table = slow_game(DAY)
    for _ in range(4):
        while timers.catch_up(table, DELAYS, timers.next_due(table, DELAYS)) is None:
            pass
        run_out(table)
    assert timers.next_due(table, DELAYS) is None
    clock.pause(table, table.role_of(str(1 - table.current.game.turn)), False, 40 * DAY)
    assert clock.seconds_left(table, 40.5 * DAY) == DAY / 2


def test_all_outages_together_at_most_double_a_turn():
    table, now = slow_game(DAY), 0
    while clock.seconds_left(table, now := now + DAY / 3) > 0:  # Awake for eight hours a day.
        give_grace(table, Grace.after(2 * DAY / 3, now), DELAYS)
        assert now < 2 * DAY
    assert now == 2 * DAY
    give_grace(table, Grace.after(DAY, now - 1), DELAYS)
    assert clock.seconds_left(table, now - 1) == 10


def test_a_slow_turn_with_no_limit_waits_and_can_be_taken_over_after_a_month():
    table = slow_game(None)
    absent = table.current.game.turn
    assert timers.next_due(table, DELAYS) is None
    with pytest.raises(Refusal, match="time is not out"):
        stand_ins.call(table, Role(1 - absent), absent, False, 60, 30 * DAY - 1)
    stand_ins.call(table, Role(1 - absent), absent, False, 60, 30 * DAY)
    assert table.bot_for(absent) == "medium"


def test_a_host_who_left_by_mistake_is_host_again():
    table = lobby.new_table("TABLE", Person("host"), [None, None], None)
    for player in ("host", "guest"):
        lobby.join(table, Person(player), None, 0)
    dealing.start(table, HOST, 0)
    change(table, lambda table: seats.vacate(table, table.role_of("host"), 0, 0))
    table.role_of("guest").require_real_host()
    seats.reclaim(table, table.role_of("host"), 0, 0)
    table.role_of("host").require_real_host()
    assert table.role_of("guest").is_deputy
