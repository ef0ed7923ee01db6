import json
from collections import Counter

import pytest

from jackrow import Game
from jackrow.analysis import habits, review
from jackrow.arena import match
from jackrow.evaluation.weights import VARIABLE
from jackrow.records import Record, read_record, write_record
from tests.arena.names import entrant
from tests.records.games import SAMPLES, bot_record
from tests.terminal.commands import jackrow, refused


@pytest.fixture
def path(tmp_path):
    write_record(bot_record("easy", "medium", seed=1), tmp_path / "game.txt")
    return tmp_path / "game.txt"


@pytest.mark.slow
def test_text_lists_every_mistake_and_draws_the_worst_on_the_board(path):
    text = jackrow("review", path).stdout
    mistakes = json.loads(jackrow("review", path, "--json").stdout)["mistakes"]
    assert mistakes
    for mistake in mistakes:
        lines = text.partition(f"Move {mistake['ply']}: ")[2].splitlines()
        assert lines[1].startswith(f"  {mistake['move']} {mistake['reason']['text']}")
        worse = sum(each["side"] == mistake["side"] and each["loss"] > mistake["loss"] for each in mistakes)
        if worse < 3 and (space := mistake["better_space"]):
            assert lines[4 + int(space[1:])].split()[1 + "abcdefghij".index(space[0])] == "<!>"
    assert "The luckiest and unluckiest draws" in text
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


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games")
    match([entrant("First"), "medium"], 3, seed=1, workers=1, save=folder / "first")
    (folder / "notes.txt").write_text("To do: win.")
    return folder


@pytest.mark.slow
def test_a_folder_sums_up_the_reviews_of_one_bots_games(folder):
    found = json.loads(jackrow("review", folder, "--json").stdout)
    reviews = {str(path): review(read_record(path), effort=habits.EFFORT) for path in folder.glob("first/*")}
    sides = {path: each.names.index(entrant("First")) for path, each in reviews.items()}
    given_away = {path: each.summary[sides[path]].given_away for path, each in reviews.items()}
    own = [one for path, each in reviews.items() for one in each.mistakes if one.side == sides[path]]
    assert (found["bot"], found["games"], len(found["unreadable"])) == (entrant("First"), 3, 1)
    assert found["given_away"] == pytest.approx(sum(given_away.values()), abs=1e-3)
    assert found["worst_games"][0]["file"] == max(given_away, key=given_away.get)
    assert {kind["code"]: kind["mistakes"] for kind in found["kinds"]} == Counter(
        one.reason.code for one in own
    )
    assert own

    text = jackrow("review", folder, "--bot", "First", "--games", "1").stdout
    assert "First in 1 of 3 games" in text
    assert "To see the worst: jackrow review" in text


def test_a_folder_review_says_what_it_needs(folder, tmp_path):
    assert "nobody plays in none of these games; --bot takes" in refused("review", folder, "--bot", "nobody")
    assert "holds no game records" in refused("review", tmp_path)
    assert "--step takes one record" in refused("review", folder, "--step")
    write_record(Record.of(Game(seed=1), names=["Ann", "Bo"]), tmp_path / "game.txt")
    assert "--bot takes one of Ann, Bo" in refused("review", tmp_path)
