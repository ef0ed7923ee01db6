import json
import re
import shlex
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import psutil
import pytest

from jackrow.arena import match
from tests.arena import entrants
from tests.arena.names import write_entries

ARENA = [sys.executable, "-P", "-m", "jackrow", "arena"]


@pytest.fixture
def arena(tmp_path):
    shutil.copy(entrants.__file__, tmp_path / "mine.py")

    def run(line):
        return subprocess.run([*ARENA, *shlex.split(line)], cwd=tmp_path, capture_output=True, text=True)

    return run


def test_a_match_prints_the_librarys_result(arena):
    expected = match(["medium", "easy"], 500, seed=3, players=4)
    lines = arena("medium easy --games 500 --seed 3 --players 4").stdout.splitlines()
    assert lines[0] == "500 games, 4 players in 2 sides, seed 3"
    rate = expected.win_rates[0]
    figures = [str(expected.wins[0]), f"{rate.value:.1%}", f"{100 * rate.low:.1f}-{rate.high:.1%}"]
    assert lines[3].split()[:4] == ["medium", *figures]


@pytest.mark.slow
@pytest.mark.parametrize("workers", [1, 2])
def test_json_stays_json_when_a_bot_prints(arena, workers):
    done = arena(f"mine:Chatty random --games 6 --seed 1 --json --workers {workers}")
    found, expected = (
        json.loads(done.stdout),
        match([f"{entrants.__name__}:First", "random"], 6, 1, workers=1),
    )
    assert (found["games"], tuple(found["wins"]), found["turns"]) == (6, expected.wins, expected.turns)
    assert found["win_rates"][0] == expected.win_rates[0]._asdict()
    assert "thinking" in done.stderr


@pytest.mark.slow
def test_three_bots_play_a_round_robin_unless_there_are_three_sides(arena, tmp_path):
    bots = "random mine.py:First mine.py:Raises --games 3 --workers 1"
    lines = arena(f"{bots} --save games").stdout.splitlines()
    assert lines[2].split()[:2] == ["Bot", "Rating"]
    assert lines[5].split()[0] == "mine.py:Raises"
    assert sorted(path.name for path in (tmp_path / "games").iterdir()) == ["1-2", "1-3", "2-3"]
    assert len(json.loads(arena(f"{bots} --json").stdout)["ratings"]) == 3
    assert json.loads(arena(f"{bots} --sides 3 --json").stdout)["forfeits"] == [0, 0, 3]


def test_a_forfeit_gives_the_command_that_shows_it_again(arena):
    done = arena(
        "mine.py:RaisesWithAJack random --games 20 --seed 1 --workers 1 --board shuffled --breakable"
    )
    assert done.returncode == 0
    assert "Traceback" not in done.stderr
    message, advice = done.stderr.strip().splitlines()
    assert "KeyError: 'JD' (mine.py, line" in message
    again = arena(advice.partition("jackrow arena")[2]).stderr
    assert message in again
    assert "holds" in again
    assert 'raise KeyError("JD")' in again


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("easy", "one bot for each of its 2 sides, not 1"),
        ("easy medium --players 3", "one bot for each of its 3 sides, not 2"),
        ("easy mine.py:Nobody", "mine.py has no class Nobody"),
        ("easy medium --games -5", "games must be"),
        ("easy medium --scheduler bogus://nothing", "can't reach a Dask scheduler"),
        ("easy medium --only 3", "needs that match's --seed"),
        ("easy medium --board nowhere.txt", "nowhere.txt"),
        ("random mine.py:First --save mine.py/games", str(Path("mine.py/games"))),
    ],
)
def test_bad_input_is_one_line(arena, line, words):
    done = arena(line)
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (1, "", 1)
    assert words in done.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_no_worker_outlives_the_command_even_in_an_endless_loop(ending):
    command = [*ARENA, f"{entrants.__file__}:Hangs", "random", "--workers", "2"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "stuck" in process.stderr.readline()
        workers = psutil.Process(process.pid).children()
        process.send_signal(getattr(signal, ending))
        errors = process.communicate(timeout=60)[1]  # Ends once no worker holds the pipe.
    assert workers
    assert "Traceback" not in errors
    assert (ending == "SIGINT") == bool(re.search(r"Hangs was thinking .* \(entrants.py, line", errors))
    assert process.returncode == (130 if ending == "SIGINT" else -signal.SIGKILL)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_names_who_was_thinking_in_this_process_too():
    command = [*ARENA, "random", f"{entrants.__file__}:Hangs", "--workers", "1"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        assert "stuck" in process.stderr.readline()
        process.send_signal(signal.SIGINT)
        assert "Hangs was thinking about move 2 of game 0" in process.communicate(timeout=60)[1]


def test_a_bot_that_ends_the_process_is_named_and_is_no_success(arena):
    done = arena("mine.py:LeavesQuietly random --workers 1")
    assert (done.returncode, done.stdout) == (1, "")
    assert re.search(
        r"LeavesQuietly was thinking .*\(mine.py, line \d+\), and ended the process", done.stderr
    )


def test_a_breakpoint_works_without_limits(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n    def choose(self, view):\n        breakpoint()\n        return 'pass'\n"
    )
    command = [*ARENA, "bot.py", "random", "--seed=1", "--only=0"]
    done = subprocess.run(
        command, cwd=tmp_path, input="p view.pile_size\nc\n", capture_output=True, text=True
    )
    assert "(Pdb) 90" in done.stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("entry", "code", "words"),
    [
        (
            "mine.py:First",
            0,
            r"is ready: 6 games .*\nIts slowest move took .* of 9 s, and it used [1-9]\d+ of 1024",
        ),
        ("mine.py:Raises", 1, r"(?s)forfeited 6 of 6 games.*holds.*return 1 / 0"),
        ("alice", 1, r"would be skipped: .*SyntaxError.*\(bot.py, line 1\)"),
    ],
)
def test_a_student_checks_an_entry(arena, tmp_path, entry, code, words):
    (tmp_path / "alice").mkdir()
    (tmp_path / "alice" / "bot.py").write_text("def (")
    done = arena(f"--check {entry} --move-time 9 --workers 1")
    assert (done.returncode, done.stderr) == (code, "")
    assert re.search(words, done.stdout)
    assert "has no bot.py" not in done.stdout


def test_a_student_hears_that_a_folder_without_a_bot_py_is_no_entry(arena, tmp_path):
    write_entries(tmp_path / "alice", agent="pass")
    done = arena("--check alice --games 2 --move-time 9 --workers 1")
    assert done.stdout.startswith("alice has no bot.py, bot.js or command.txt, so a tournament would skip it")
    assert "agent is ready" in done.stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("assert view.legal_moves()[0].kind != 'pass'", "only a pass to make"),
        ("assert any(move.kind != 'swap' for move in view.legal_moves())", "only a swap to make"),
    ],
)
def test_a_check_tries_turns_that_its_games_never_came_to(arena, tmp_path, statement, words):
    write_entries(tmp_path, fragile=statement)
    done = arena("--check fragile.py --games 2 --seed 1 --move-time 9 --workers 1")
    assert (done.returncode, f"would forfeit on a turn with {words}" in done.stdout) == (1, True)
