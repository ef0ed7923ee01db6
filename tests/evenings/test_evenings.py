"""A short run of the simulation, and proof that it can fail. `benchmarks/evenings.py` makes a long one."""

import time
from functools import partial
from itertools import count

import pytest

from jackrow.players import lists
from jackrow.server.rooms import rendering
from jackrow.server.rooms.rendering import Rendering
from jackrow.store.moves import MoveWriter
from jackrow.tables import dealing, seats
from tests.evenings.evening import EveningFailed, play_evenings


def test_an_evening_does_not_depend_on_how_busy_the_machine_is(monkeypatch):
    granted = play_evenings([1])
    monkeypatch.setattr(time, "monotonic", partial(next, count(step=60)))
    assert play_evenings([1]) == granted


@pytest.mark.slow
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


@pytest.mark.slow
def test_evenings_end_well_on_postgresql(postgres):
    assert play_evenings(range(40, 50), database=postgres.new_database())["POST moves"] > 10


def a_move_is_not_stored(monkeypatch):
    write = MoveWriter.write

    async def forgetful(writer, change, due_at):
        return change.after.current.game.ply == 2 or await write(writer, change, due_at)

    monkeypatch.setattr(MoveWriter, "write", forgetful)


def hands_are_mixed_up(monkeypatch):
    hand = Rendering.hand_members
    monkeypatch.setattr(Rendering, "hand_members", lambda rendering, seat: hand(rendering, seat // 2))


def a_move_leaves_old_cards_on_show(monkeypatch):
    monkeypatch.setattr(rendering, "_JACKS", frozenset())


def a_lent_seat_forgets_its_player(monkeypatch):
    give = seats.give
    monkeypatch.setattr(
        seats, "give", lambda *arguments, can_come_back=True: give(*arguments, can_come_back=False)
    )


def the_next_deal_never_comes(monkeypatch):
    monkeypatch.setattr(dealing, "deal_if_all_are_ready", lambda table, now: None)


def a_table_is_deleted_with_a_friends_games(monkeypatch):
    monkeypatch.setattr(lists, "is_in_anothers_list", lambda connection, code, player: False)
    monkeypatch.setattr(lists, "has_anothers_games", lambda connection, code, player: False)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("plant", "finding"),
    [
        (a_move_is_not_stored, "not stored|is lost"),
        (hands_are_mixed_up, "a hand went astray"),
        (a_move_leaves_old_cards_on_show, "out of date"),
        (a_lent_seat_forgets_its_player, "can't get it back"),
        (the_next_deal_never_comes, "no deal comes"),
        (a_table_is_deleted_with_a_friends_games, "a finished game is gone"),
    ],
)
def test_a_planted_fault_is_found_with_its_seed(monkeypatch, plant, finding):
    plant(monkeypatch)
    with pytest.raises(EveningFailed, match=rf"seed \d+ failed.*({finding})"):
        play_evenings(range(300))
