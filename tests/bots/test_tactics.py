"""Positions with a right answer. Blue is to move."""

import pytest

from jackrow import Game, HouseRules
from jackrow.analysis import analyse
from jackrow.bots import load_bot, strong
from jackrow.rules.seating import TABLES
from tests.bots.tables import OLDER_WEIGHTS, chips

BOARD = HouseRules().board
IDLE = ["2S", "AD"]
"""Cards whose spaces are far from everything here."""


def card_at(space):
    return str(BOARD.card_at(space))


def position(hand, blue="", green="", red="", players=2, sides=None, made=(), **more):
    return Game.setup(players, sides, chips=chips(blue, green, red), sequences=made, hands=[hand], **more)


def near_a_win(side, players, sides, hand, blocked="c5"):
    """The side has d5-g5, and needs only this sequence."""
    own, made = ["", "", ""], []
    own[side] = "d5 e5 f5 g5"
    if sides == 2:
        own[side] += " b8 c8 d8 e8 f8"
        made = [(side, "b8-f8")]
    own[int(side == 0)] += f" {blocked}"
    return position(hand, *own, players=players, sides=sides, made=made)


@pytest.fixture(params=["hard", "expert", "uncompiled"])
def choose(request):
    chooser = strong.choose_uncompiled if request.param == "uncompiled" else load_bot(request.param, 1).choose
    return lambda game: chooser(game.view(0))


@pytest.mark.parametrize("level", ["medium", "hard", "expert"])
@pytest.mark.parametrize("card", [card_at("h5"), "JD"])
@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_a_win_in_one_is_taken(level, card, players, sides):
    game = near_a_win(0, players, sides, [*IDLE, card])
    game.play(load_bot(level, 1).choose(game.view(0)))
    assert game.winner == 0


def test_a_win_by_two_sequences_at_once_is_taken(choose):
    game = position([*IDLE, "JC"], blue="c5 d5 f5 g5 e3 e4 e6 e7", green="b2 c9")
    assert choose(game) == "JC@e5"


def test_a_win_comes_before_a_swap_and_a_block_and_spares_the_jack(choose):
    hand = ["JD", card_at("h5"), "2S", card_at("h7")]
    dead = " ".join(BOARD.spaces_of("2S"))
    game = position(hand, "d5 e5 f5 g5", "d7 e7 f7 g7", dead, players=3)
    assert choose(game) == f"{card_at('h5')}@h5"


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_the_next_side_is_stopped_by_a_plain_card_in_an_even_game(choose, players, sides):
    own, theirs, made = "c5 b2 c2 d3 h9", "d5 e5 f5 g5", []
    if sides == 2:
        own, theirs = f"{own} j2 j3 j4 j5 j6", f"{theirs} b8 c8 d8 e8 f8"
        made = [(0, "j2-j6"), (1, "b8-f8")]
    game = position([*IDLE, card_at("h5")], own, theirs, players=players, sides=sides, made=made)
    assert choose(game).space == "h5"


@pytest.mark.parametrize("compiled", [True, False])
@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_older_weights_still_stop_every_open_threat_with_whatever_is_at_hand(compiled, players, sides):
    def best(side, card):
        view = near_a_win(side, players, sides, [*IDLE, card]).view(0)
        return analyse(view, effort=0, compiled=compiled, weights=OLDER_WEIGHTS)[0].move

    for side in range(1, sides):
        assert best(side, card_at("h5")).space == "h5"
        assert best(side, "JD") == "JD@h5"
        assert best(side, "JS").space in {"d5", "e5", "f5", "g5"}


def test_a_threat_with_two_open_ends_needs_the_one_eyed_jack(choose):
    game = near_a_win(1, 2, 2, [card_at("h5"), "JD", "JH"], blocked="a3")
    assert choose(game) in {"JHxd5", "JHxe5", "JHxf5", "JHxg5"}


def test_a_plain_card_blocks_rather_than_a_jack(choose):
    assert choose(near_a_win(1, 2, 2, [card_at("h5"), "JD", "JS", *IDLE])) == f"{card_at('h5')}@h5"


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_jacks_are_kept_in_a_quiet_position(choose, players, sides):
    game = position(["JD", "JS", card_at("e5")], "f6", "b9", players=players, sides=sides)
    assert choose(game).card == card_at("e5")


@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_a_free_swap_is_taken(choose, players, sides):
    game = position(["7H", "JD", card_at("e5")], *BOARD.spaces_of("7H"), players=players, sides=sides)
    assert choose(game) == "swap:7H"


@pytest.mark.parametrize("players", [4, 6, 12])
def test_a_team_mates_line_is_built_on(choose, players):
    game = position([*IDLE, card_at("g5")], "d5 e5 f5", "b9 i2 h8", players=players)
    assert choose(game) == f"{card_at('g5')}@g5"
