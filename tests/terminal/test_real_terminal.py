"""The installed command in tmux, where keys, clicks and colours are real escape codes."""

import os
import re
import subprocess
import sys
import time

import pytest

from jackrow.records import read_record
from tests.support.needs import program

pytestmark = pytest.mark.skipif(os.name == "nt", reason="Windows has no tmux")


@pytest.fixture
def tmux(tmp_path):
    command = [program("tmux", how_to_get_it="apt install tmux"), "-u", "-f", os.devnull, "-S", "socket"]

    def run(*arguments):
        return subprocess.run(
            [*command, *arguments], cwd=tmp_path, capture_output=True, encoding="utf-8"
        ).stdout

    yield run
    run("kill-server")


def wait_for(tmux, text):
    deadline = time.monotonic() + 60
    while text not in (shown := tmux("capture-pane", "-p")):
        assert time.monotonic() < deadline, shown
        time.sleep(0.05)


@pytest.mark.slow
@pytest.mark.parametrize("coloured", [True, False])
def test_a_move_by_mouse_and_one_typed(tmux, tmp_path, coloured):
    colour = ["-u", "NO_COLOR"] if coloured else ["NO_COLOR=1"]
    play = [sys.executable, "-m", "jackrow", "play", "--seed", "7", "--save", "game.txt", "human", "human"]
    tmux("new", "-d", "-x80", "-y24", "sh", "-c", '"$@"; echo "exit $?"; cat', "sh", "env", *colour, *play)
    wait_for(tmux, "Blue: press Enter")
    tmux("send", "Enter")
    wait_for(tmux, "Blue: your turn")
    assert bool(re.search(r"[\[;](?:[34][0-8]|9[0-7])[;m]", tmux("capture-pane", "-pe"))) == coloured
    tmux("send", "-l", "\x1b[<0;20;12M\x1b[<0;20;12m" * 2)
    wait_for(tmux, "Green: press Enter")
    tmux("send", "Enter")
    wait_for(tmux, "Green: your turn")
    tmux("send", "-l", "jhxd6\r")
    wait_for(tmux, "Move 3")
    tmux("send", "C-c")
    wait_for(tmux, "To go on: jackrow play --resume game.txt\nexit 0")
    assert read_record(tmp_path / "game.txt").moves == ("7H@d6", "JHxd6")
