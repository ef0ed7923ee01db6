"""A short run of the simulation, and proof that it can fail. `benchmarks/evenings.py` makes a long one."""

import time
from functools import partial
from itertools import count

import pytest

from jackrow.server.rooms.room import Room
from jackrow.store import rows
from jackrow.tables import seats
from tests.evenings.evening import EveningFailed, play_evenings


def test_an_evening_does_not_depend_on_how_busy_the_machine_is(monkeypatch):
    granted = play_evenings([1])
    monkeypatch.setattr(time, "monotonic", partial(next, count(step=60)))
    assert play_evenings([1]) == granted


def test_evenings_end_well():
    granted = play_evenings(range(40))
    assert granted["POST moves"] > 80
    assert {
        "POST claims",
        "POST reclaim",
        "POST host",
        "POST adoptions",
        "POST rematch",
        "PUT friend",
    } <= set(granted)


def a_move_is_not_stored(monkeypatch):
    update = rows.update

    def forgetful(connection, before, after, *more):
        if not (rows.is_one_move(before, after) and after.round.game.ply == 2):
            update(connection, before, after, *more)

    monkeypatch.setattr(rows, "update", forgetful)


def hands_are_mixed_up(monkeypatch):
    hand_json = Room.hand_json
    monkeypatch.setattr(Room, "hand_json", lambda room, seat: hand_json(room, seat // 2))


def a_lent_seat_forgets_its_player(monkeypatch):
    give = seats.give
    monkeypatch.setattr(seats, "give", lambda *arguments, keep_owner=True: give(*arguments, keep_owner=False))


@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (a_move_is_not_stored, "not stored|is lost"),
        (hands_are_mixed_up, "a hand went astray"),
        (a_lent_seat_forgets_its_player, "can't get it back"),
    ],
)
def test_a_planted_fault_is_found_with_its_seed(monkeypatch, plant, finding):
    plant(monkeypatch)
    with pytest.raises(EveningFailed, match=rf"seed \d+ failed.*({finding})"):
        play_evenings(range(300))
