"""A result belongs to one version of each bot, and the same seed gives it again."""

import json
import os
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from jackrow.arena import match, round_robin
from jackrow.bots.names import as_typed
from jackrow.evaluation.weights import VARIABLE
from tests.arena.names import write_bot, write_entries
from tests.bots.tables import OLDER_WEIGHTS
from tests.support.waiting import wait_for

ARENA = [sys.executable, "-m", "jackrow", "arena"]


def write_program(path, choice):
    path.write_text(
        "import json, sys\n"
        "for line in sys.stdin:\n"
        "    if moves := json.loads(line).get('legal_moves'):\n"
        f"        print({choice}(moves), flush=True)\n"
    )
    return "exec:" + as_typed([sys.executable, "-S", str(path)])


@pytest.mark.slow
def test_files_that_change_during_a_run_reach_no_game(tmp_path):
    bots = [write_bot(tmp_path / "one"), write_program(tmp_path / "engine.py", "max"), "random"]
    options = {"games": 2, "seed": 1, "workers": 1, "move_time": 30}
    expected = round_robin(bots, **options)

    def spoil(_):
        for path in (tmp_path / "engine.py", *(tmp_path / "one").glob("*.*")):
            path.write_text("(")

    assert round_robin(bots, **options, progress=spoil) == expected
    assert not any(each.forfeits for each in expected.standings)


@pytest.mark.slow
@pytest.mark.parametrize("change", ["extra file", "program", "weights", "jackrow"])
def test_a_resume_after_a_change_names_it_and_can_replay_just_its_matches(tmp_path, monkeypatch, change):
    program = write_program(tmp_path / "engine.py", "max")
    bot = {"extra file": write_bot(tmp_path / "one"), "program": program}.get(change, "hard")
    bots, out = [f"mine={bot}", "random", "easy"], tmp_path / "out"
    options = {"games": 2, "seed": 1, "workers": 1}
    before = round_robin(bots, **options, out=out)
    if change == "extra file":
        (tmp_path / "one" / "skip.txt").write_text("3")
    elif change == "program":
        write_program(tmp_path / "engine.py", "min")
    elif change == "weights":
        monkeypatch.setenv(VARIABLE, str(OLDER_WEIGHTS))
    else:
        with closing(sqlite3.connect(out / "results.db")) as database, database:
            database.execute("""UPDATE facts SET value = '"0.0.1"' WHERE name = '"jackrow"' """)
    named = {"extra file": "skip.txt", "program": "engine.py"}.get(change, "its weights")
    words = (
        "with jackrow 0.0.1" if change == "jackrow" else rf"mine \({named}\) has changed.*only its matches"
    )
    with pytest.raises(ValueError, match=f"{words}.*--replay-changed"):
        round_robin(bots, **options, out=out)

    played = set()
    after = round_robin(
        bots, **options, out=out, replay_changed=True, progress=lambda one: played.add(one.bots)
    )
    assert (("random", "easy") in played) == (change == "jackrow")
    assert after == round_robin(bots, **options)
    assert (after == before) == (change == "jackrow")
    assert len(list(out.glob("games/*/*"))) == 6


def test_a_bot_that_has_left_is_listed(tmp_path):
    round_robin(["random", "easy", "medium"], 2, out=tmp_path)
    ((name, reason),) = round_robin(["random", "easy"], 2, out=tmp_path).skipped
    assert (name, "no longer entered" in reason) == ("medium", True)
    assert "no longer entered" in (tmp_path / "report.html").read_text("utf-8")


def test_what_a_bot_writes_beside_itself_is_kept_but_not_in_a_contest(tmp_path):
    writes = "print(1, file=open(__file__ + '.seen', 'a'))"
    entries = write_entries(tmp_path / "entries", learner=writes)
    round_robin([entries, "random"], 1, workers=1)
    assert [path.name for path in entries.iterdir()] == ["learner.py"]
    result = match([entries / "learner.py", "random"], 1, workers=1)
    assert len((entries / "learner.py.seen").read_text().split()) == result.moves[0]


def test_a_bot_that_loops_over_a_set_repeats(tmp_path):
    bot = write_entries(tmp_path, bot="return next(iter(set(map(str, view.legal_moves()))))") / "bot.py"
    results = {
        (one.wins, one.turns) for one in (match([bot, "random"], 4, seed=1, workers=n) for n in (1, 2))
    }
    for hashes in "12":
        command = [*ARENA, bot, "random", "--games=4", "--seed=1", "--workers=1", "--json"]
        found = json.loads(subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": hashes}))
        results.add((tuple(found["wins"]), found["turns"]))
    assert len(results) == 1


@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
def test_ctrl_c_stops_a_run_though_the_bot_swallows_it(tmp_path):
    mark = tmp_path / "thinking"
    (tmp_path / "bot.py").write_text(
        "import os, time\n"
        "class Bot:\n"
        "    def choose(self, view):\n"
        "        try:\n"
        f"            os.mkdir({str(mark)!r})\n"
        "            time.sleep(300)\n"
        "        except BaseException:\n"
        "            return view.legal_moves()[0]\n"
    )
    command = [*ARENA, tmp_path / "bot.py", "random", "--games=9999999", "--workers=1", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        try:
            wait_for(mark.exists, 60)
        finally:
            process.send_signal(signal.SIGINT)
        printed = process.communicate(timeout=60)[0]
    assert (process.returncode, json.loads(printed)["games"]) == (130, 0)


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("open(os.path.dirname(__file__) + '/w.txt').read()", "w.txt"),
        ("__import__('importlib').import_module('brain')", "brain.py"),
        ("open(f'{os.path.dirname(__file__)}/.model/w').read()", ".model/w"),
    ],
)
def test_a_file_counts_however_the_bot_names_it(tmp_path, statement, file):
    bot, data = write_entries(tmp_path, bot=f"{statement}; f'{{1:.1f}}s'") / "bot.py", tmp_path / file
    data.parent.mkdir(exist_ok=True)
    data.write_text("1")
    options = {"seed": 1, "workers": 1, "out": tmp_path / "out"}
    match([bot, "random"], 1, **options)
    (tmp_path / "notes").touch()
    assert match([bot, "random"], 2, **options).forfeits == (0, 0)
    data.write_text("2")
    with pytest.raises(ValueError, match=rf"\({data.name}\) has changed"):
        match([bot, "random"], 3, **options)


def test_entries_share_no_files_and_change_none(tmp_path):
    own = "print({0}, file=open('notes.txt', 'a')); assert set(open('not' + 'es.txt')) == {{'{0}\\n'}}"
    entries = write_entries(tmp_path / "entries", ann=own.format(1), bob=own.format(2))
    write_entries(entries / "cy", bot="open('cache/seen', 'w')")
    (entries / "cy" / "cache").mkdir()
    (entries / "notes.txt").write_text("the teacher's")
    (entries / "loop").symlink_to("loop")
    before = sorted(entries.rglob("*"))
    result = round_robin(entries, 1, seed=1, move_time=30, start_time=60)
    assert [each.forfeits for each in result.standings] == [0, 0, 0]
    subprocess.run([*ARENA, f"cy={entries / 'cy'}", "random", "--seed=1", "--only=0"], check=True)
    assert (sorted(entries.rglob("*")), (entries / "notes.txt").read_text()) == (before, "the teacher's")
