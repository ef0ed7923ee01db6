import json

import pytest

from jackrow.evaluation.weights import VARIABLE
from jackrow.records import write_record
from tests.records.games import SAMPLES, bot_record
from tests.terminal.commands import jackrow, refused


@pytest.fixture
def path(tmp_path):
    write_record(bot_record("random", "medium", seed=3), tmp_path / "game.txt")
    return tmp_path / "game.txt"


def test_text_draws_each_better_move_on_the_board(path):
    text = jackrow("review", path).stdout
    mistakes = json.loads(jackrow("review", path, "--json").stdout)["mistakes"]
    assert mistakes
    for mistake in mistakes:
        lines = text.partition(f"Move {mistake['ply']}: ")[2].splitlines()
        assert lines[1] == f"  {mistake['move']} {mistake['reason']['text']}."
        if space := mistake["better_space"]:
            assert lines[4 + int(space[1:])].split()[1 + "abcdefghij".index(space[0])] == "<!>"
    assert "Luck against skill" in text
    assert max(map(len, text.splitlines())) <= 80


def test_steps_in_a_pipe_show_every_hand():
    text = jackrow("review", SAMPLES / "record-by-hand-1.txt", "--step").stdout
    assert text.count("Win chance: blue") == 6
    assert "4. Green (Dad): JSxc1, draws 5H (luck " in text
    assert "Blue (Mum) holds 2S 3S 4S 5S 9H TH QH\nGreen (Dad) holds 6C 7C 8C 9C JS 2D 3D" in text


def test_a_record_cut_short(path):
    path.write_text(path.read_text()[:900])
    assert "cut short" in refused("review", path, "--json")


def test_weights_that_cannot_be_read(path, monkeypatch):
    monkeypatch.setenv(VARIABLE, str(path))
    assert "not a jackrow weights file" in refused("review", path)
    assert "not a jackrow weights file" in refused("hint", SAMPLES / "position-1.txt")
