"""What someone at a REPL meets."""

import subprocess
import sys

import pytest

from jackrow import Board, Card, Game, Move
from tests.rules.games import chips_on


@pytest.mark.parametrize(
    ("typed", "move"),
    [
        ("7h@D6", "7H@d6"),
        (" 10♥ @ i2 ", "TH@i2"),
        ("10♥\ufe0f i2", "TH@i2"),
        ("jsXe5", "JSxe5"),
        ("J♠ e5", "JSxe5"),
        ("3c@e5=F5\u2013b5", "3C@e5=b5-f5"),
        ("SWAP: 10d", "swap:TD"),
        ("Pass", "pass"),
    ],
)
def test_typed_moves_come_out_in_one_form(typed, move):
    assert str(Move(typed)) == move


def test_the_default_number_of_sides():
    sides = {players: Game(players).sides for players in (2, 3, 4, 6, 8, 9, 10, 12)}
    assert sides == {2: 2, 3: 3, 4: 2, 6: 2, 8: 2, 9: 3, 10: 2, 12: 2}


def test_games_without_a_seed_differ_and_can_be_repeated():
    game = Game()
    assert game.draw_pile != Game().draw_pile
    assert game.draw_pile == Game(seed=game.seed).draw_pile


def test_print_draws_the_board():
    game = Game.setup(chips=chips_on("b1 c1 d1 e1 f1") | {"a2": 1}, sequences=[(0, "a1-e1")], turn=1)
    lines = str(game).splitlines()
    assert lines[:3] == [
        "    a   b   c   d   e   f   g   h   i   j",
        " 1  ** [B] [B] [B] [B] (b)  7S  8S  9S  **",
        " 2 (g)  5C  4C  3C  2C  AH  KH  QH  TH  TS",
    ]
    assert lines[11:] == ["Sequences: blue 1, green 0; 2 to win. Seat 1 (green) to move."]


def test_a_board_reads_back_from_its_text():
    board = Board.shuffled(3)
    assert Board.parse(str(board)) == board != Game().board
    assert [board.card_at(space) for space in board.spaces_of("7H")] == ["7H", "7H"]
    assert Board([card and str(card) for card in board.cards]) == board


def test_what_a_game_hands_out_cannot_change_it():
    game = Game(seed=1)
    game.legal_moves().clear()
    assert game.legal_moves()
    with pytest.raises(TypeError):
        game.chips["b1"] = 0
    with pytest.raises(AttributeError):
        game.view(0).hand = ()
    with pytest.raises(AttributeError):
        Card("7H").rank = "8"
    with pytest.raises(AttributeError):
        del Card("7H").rank


def test_importing_loads_the_standard_library_only():
    script = "import sys; old = set(sys.modules); import jackrow; print(*set(sys.modules) - old)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name.partition(".")[0] for name in loaded} - sys.stdlib_module_names == {"jackrow"}
