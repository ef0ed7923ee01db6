"""Two terminals on one save. With seed 7, the first player holds 9S KD 8H 4C AD KC 7H."""

import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest

from jackrow.records import read_record
from jackrow.terminal import opening
from tests.terminal.commands import jackrow, refused

GAME = Path("game.txt")
NEW = ("play", "human", "human", "--seed", "7", "--save", GAME)


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(opening, "games_folder", lambda: tmp_path)


@contextmanager
def terminal(*arguments):
    """Another process, once it has saved its first move."""
    command = [sys.executable, "-m", "jackrow", *arguments]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, **pipes, text=True) as play:
        print("d6", file=play.stdin, flush=True)
        assert any(line.startswith("1. Blue") for line in play.stdout)
        yield play


def files():
    return sorted(path.name for path in Path().iterdir())


def test_the_second_terminal_is_turned_away_until_the_first_has_left(tmp_path):
    with terminal(*NEW) as first:
        for arguments in (["--resume"], ["--resume", GAME], ["--save", tmp_path / GAME]):
            assert "is open in another terminal" in refused("play", *arguments)
        assert jackrow("play", "--from", GAME, "--save", "copy.txt").exit_code == 0
        first.communicate("JHxd6\n")
    jackrow("play", "--resume", GAME, typed="i1\n")
    assert read_record(GAME).moves == ("7H@d6", "JHxd6", "9S@i1")
    assert files() == ["copy.txt", "game.txt"]


def test_a_killed_terminal_holds_nothing():
    with terminal(*NEW) as first:
        first.kill()
    jackrow("play", "--resume", GAME, typed="JHxd6\n")
    assert len(read_record(GAME).moves) == 2
    assert files() == ["game.txt"]


def test_a_refused_game_holds_nothing():
    jackrow(*NEW)
    assert "already exists" in refused(*NEW)
    assert "seats listed" in refused("play", "--resume", GAME, "human")
    assert jackrow("play", "--resume", GAME).exit_code == 0
    assert files() == ["game.txt"]


def test_a_file_changed_by_another_program_is_kept_and_so_is_the_game():
    Path("game-2.txt").write_text("taken")
    with terminal(*NEW) as play:
        theirs = GAME.read_text().replace("Sides", "Name 1: Ann\nSides")
        GAME.write_text(theirs)
        printed, warned = play.communicate("JHxd6\ni1\n")
    assert (GAME.read_text(), Path("game-2.txt").read_text()) == (theirs, "taken")
    assert len(read_record("game-3.txt").moves) == 3
    assert "changed elsewhere, so this game is now in game-3.txt" in warned
    assert printed.endswith("--resume game-3.txt\n")
    assert files() == ["game-2.txt", "game-3.txt", "game.txt"]
