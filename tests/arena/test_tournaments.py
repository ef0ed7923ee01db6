"""A folder of entries, and the folder of results."""

import csv
import json
import re
import shutil
import signal
import sqlite3
import subprocess
import sys
from contextlib import closing
from html.parser import HTMLParser
from pathlib import Path

import pytest

from jackrow.arena import match, round_robin
from jackrow.records import read_record
from tests.arena.names import EXAMPLES, entrant, write_bot, write_entries
from tests.support.waiting import wait_for

NASTY = "<script>alert(1)</script>;=1+1\x1b[2J"
FORMULA = "=cmd&<b>" if sys.platform != "win32" else "=cmd&"
LEVELS = ["random", "easy", "medium"]


class Stop(Exception):
    pass


def stop_after(count):
    seen = []

    def progress(result):
        seen.append(result)
        if len(seen) == count:
            raise Stop

    return progress


@pytest.fixture(scope="module")
def contest(tmp_path_factory):
    """The folder of results, what was printed as JSON, and the standard error."""
    home = tmp_path_factory.mktemp("contest")
    entries = write_entries(
        home / "entries",
        Åse=f"print({NASTY!r} * 9999)",
        typo="def (",
        **{FORMULA: f"raise RuntimeError({NASTY!r})"},
    )
    write_bot(entries / "alice", "min")
    write_bot(entries / "bob", "lambda moves: None")  # Each has its own module of one name.
    (entries / "quits.py").write_text("import os; os._exit(0)")
    (entries / "empty").mkdir()
    (entries / "notes.txt").touch()
    (entries / "._alice.py").write_bytes(b"\0\5")
    options = ["--games=2", "--seed=1", "--move-time=30", "--start-time=60", "--out=results", "--json"]
    command = [sys.executable, "-m", "jackrow", "arena", "entries", *options]
    done = subprocess.run(command, cwd=home, capture_output=True, encoding="utf-8", check=True)
    return home / "results", json.loads(done.stdout), done.stderr


def test_broken_entries_are_skipped_and_each_failure_is_its_bots_own(contest):
    out, found, _ = contest
    assert found["bots"] == [FORMULA, "alice", "bob", "Åse"]
    reasons = {each["bot"]: each["reason"] for each in found["skipped"]}
    assert reasons.keys() == {"empty", "quits", "typo", "notes.txt", "._alice.py"}
    assert "it is not an entry" in reasons["notes.txt"]
    assert "SyntaxError" in reasons["typo"]
    assert "there is no file" in reasons["empty"]
    assert "ended with code 0" in reasons["quits"]
    causes = {each["bot"]: each["causes"] for each in found["standings"]}
    assert causes == {"alice": {}, "Åse": {}, "bob": {"illegal": 5}, FORMULA: {"error": 5}}
    assert found["finished"]
    assert json.loads((out / "results.json").read_text()) == found


def test_a_forfeit_of_an_entry_can_be_seen_again(contest):
    out, _, errors = contest
    typed = re.search(r"bob forfeited.*\n.*To see it again: jackrow (.*)", errors)[1]
    again = subprocess.run(
        f'"{sys.executable}" -m jackrow {typed}', shell=True, cwd=out.parent, capture_output=True
    )
    assert b"choose returned None" in again.stderr


def test_records_are_named_by_who_played_and_who_won(contest):
    games = contest[0] / "games"
    assert len(list(games.glob("*/*.txt"))) == 12
    record = read_record(games / "alice-v-bob" / "0001-alice-v-bob-alice-won.txt")
    assert (record.names, record.result, record.resigned) == (("bob", "alice"), "green wins by forfeit", ())


def test_each_bot_has_a_log_of_bounded_and_harmless_text(contest):
    logs = {path.stem: path.read_text("utf-8") for path in (contest[0] / "logs").iterdir()}
    assert len(logs) == 9
    assert logs["alice"] == ""
    assert "SyntaxError" in logs["typo"]
    assert logs["bob"].count("Forfeited at move") == 5
    assert "more bytes are left out" in logs["Åse"]
    assert 10_000 < len(logs["Åse"]) < 200_000
    assert "\x1b" not in "".join(logs.values()) + contest[2]


def test_names_and_output_stay_text_in_the_page_and_the_csv(contest):
    tags, text = set(), []

    class Page(HTMLParser):
        def handle_starttag(self, tag, attributes):
            tags.add(tag)

        def handle_data(self, data):
            text.append(data)

    for path in (contest[0] / "report.html", *contest[0].glob("pages/*")):
        Page().feed(path.read_text("utf-8"))
    assert not tags & {"script", "b", "link", "img"}
    assert all(
        words in "".join(text) for words in (FORMULA, "<script>alert(1)", "Gave no legal move", "typo")
    )
    sheet = (contest[0] / "standings.csv").read_text("utf-8-sig")
    rows = list(csv.DictReader(sheet.splitlines()))
    skipped = {each["bot"] for each in contest[1]["skipped"]}
    assert {row["bot"] for row in rows} == {f"'{FORMULA}", "alice", "bob", "Åse", *skipped}
    assert [int(row["wins"]) for row in rows[:4]] == [each["wins"] for each in contest[1]["standings"]]
    assert ";=" not in sheet


def test_equal_ratings_share_a_place(tmp_path):
    twins = [f"{entrant('Nth')},place={place}" for place in ("0", "00")]
    round_robin([*twins, entrant("Raises")], 2, seed=1, workers=1, out=tmp_path)
    rows = csv.DictReader((tmp_path / "standings.csv").read_text("utf-8-sig").splitlines())
    assert [row["place"] for row in rows] == ["1", "1", "3"]
    shown = re.findall(r'class="place">(\d)', (tmp_path / "report.html").read_text("utf-8"))
    assert shown == [*"113", *"123"]  # The cross table numbers its columns.


def test_a_stopped_run_resumes_to_the_same_result(tmp_path):
    with pytest.raises(Stop):
        round_robin(LEVELS, 20, out=tmp_path, progress=stop_after(3))
    so_far = json.loads((tmp_path / "results.json").read_text())
    assert not so_far["finished"]
    assert "Not finished" in (tmp_path / "report.html").read_text("utf-8")
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.glob("games/*/*")}
    assert 0 < len(kept) == sum(one["games"] for one in so_far["matches"]) < 60
    (tmp_path / "games" / "easy-v-medium").mkdir(exist_ok=True)
    (tmp_path / "games" / "easy-v-medium" / "0019-easy-v-medium-draw.txt").write_text("Jackrow rec")

    seed = so_far["matches"][0]["seed"]
    assert round_robin(LEVELS, 20, out=tmp_path) == round_robin(LEVELS, 20, seed)
    assert kept.items() <= {path: path.stat().st_mtime_ns for path in tmp_path.glob("games/*/*")}.items()
    assert len(list(tmp_path.glob("games/*/*"))) == 60
    bots = [*LEVELS, entrant("Raises")]  # A late entry, and more games.
    for _ in range(2):
        assert round_robin(bots, 22, out=tmp_path, workers=1) == round_robin(bots, 22, seed, workers=1)


@pytest.mark.slow
@pytest.mark.skipif(sys.platform == "win32", reason="Windows can't send Ctrl-C to one process")
@pytest.mark.parametrize("ending", ["SIGINT", "SIGKILL"])
def test_a_run_that_is_ended_from_outside_loses_no_counted_game(tmp_path, ending):
    bots, out = [entrant("First"), entrant("GlobalChance")], tmp_path / "out"
    command = [sys.executable, "-m", "jackrow", "arena", *bots, "--seed=1", "--games=99999", "--workers=1"]
    with subprocess.Popen([*command, f"--out={out}", "--json"], stdout=subprocess.PIPE) as process:
        try:
            wait_for(lambda: any(out.glob("games/*/0009-*")), 60)
            with pytest.raises(ValueError, match="another run is writing"):
                match(bots, out=out)
        finally:
            process.send_signal(getattr(signal, ending))
        printed = process.communicate(timeout=60)[0]
    assert ending == "SIGKILL" or json.loads(printed)["games"] > 0
    games, seen = len(list(out.glob("games/*/*"))) // 2 * 2 + 2, []
    assert match(bots, games, out=out, workers=1, progress=seen.append) == match(bots, games, 1, workers=1)
    assert seen[0].games > 2


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"seed": 2}, "played with seed 1"),
        ({"players": 4}, "played with players 2"),
        ({"games": 2}, "already holds matches of 4 games"),
        ({"edit": "pass  # Better now."}, "has changed since"),
    ],
)
def test_other_games_are_not_mixed_in(tmp_path, change, words):
    bots = [write_entries(tmp_path, mine="print('hello')") / "mine.py", "random"]
    options = {"games": 4, "seed": 1, "workers": 1, "out": tmp_path / "out"}
    match(bots, **options)
    assert "hello" in (tmp_path / "out" / "logs" / "mine.log").read_text()
    before = (tmp_path / "out" / "results.json").read_text()
    if "edit" in change:
        write_entries(tmp_path, mine=change["edit"])
    with pytest.raises(ValueError, match=words):
        match(bots, **options | {name: value for name, value in change.items() if name != "edit"})
    assert (tmp_path / "out" / "results.json").read_text() == before


@pytest.mark.parametrize(
    ("name", "words"), [("report.html", "not the arena's"), ("results.db", "can't be used")]
)
def test_a_users_own_files_are_left_alone(tmp_path, name, words):
    (tmp_path / name).write_text("mine" * 99)
    with pytest.raises(ValueError, match=words):
        match(LEVELS[:2], 2, out=tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [(name, "mine" * 99)]


def test_version_1_of_the_results_resumes(tmp_path, monkeypatch):
    monkeypatch.chdir(write_entries(tmp_path, raises="1 / 0"))
    (tmp_path / "out").mkdir()
    with closing(sqlite3.connect(tmp_path / "out" / "results.db")) as database:
        database.executescript(Path(__file__).with_name("results-1.sql").read_text("utf-8"))
    bots = ["raises.py", "random"]
    assert match(bots, 4, out="out", workers=1) == match(bots, 4, seed=7, workers=1)
    assert len(list(tmp_path.glob("out/games/*/*"))) == 2


def test_a_folder_without_enough_entries_says_why(tmp_path):
    with pytest.raises(ValueError, match="holds no entries"):
        round_robin(tmp_path)
    with pytest.raises(
        ValueError, match=r"at least 2 bots, not 1\nSkipped .*easy\.py: another bot is already"
    ):
        round_robin([write_entries(tmp_path, easy="pass"), "easy"])


def test_a_run_that_also_saves_resumes(tmp_path):
    folders = {"out": tmp_path / "out", "save": tmp_path / "saved"}
    match(LEVELS[:2], 2, **folders)
    assert match(LEVELS[:2], 4, **folders).games == len(list(folders["save"].iterdir())) == 4
    with pytest.raises(ValueError, match="already holds saved games"):
        match(LEVELS[:2], 4, **folders | {"out": tmp_path / "another"})


@pytest.mark.slow
def test_programs_are_entries_and_each_entry_runs_in_its_own_folder(tmp_path):
    entries = write_entries(tmp_path / "entries", lone="open('lone.txt').read()")
    (entries / "lone.txt").touch()
    write_entries(entries / "py", bot="open(os.listdir('data')[0].join(['data/', ''])).read()")
    (entries / "py" / "data").mkdir()
    (entries / "py" / "data" / "w.npy").touch()
    for copy in (entries / "heron.js", entries / "kite" / "bot.js", entries / "wren" / "main.js"):
        copy.parent.mkdir(exist_ok=True)
        shutil.copy(EXAMPLES / "bot.js", copy)
    (entries / "wren" / "command.txt").write_text("node main.js\r\n", "utf-8-sig")
    result = round_robin([entries, "teacher=medium"], 1, seed=1, move_time=30, start_time=60)
    assert result.bots == ("heron", "kite", "lone", "py", "wren", "teacher")
    assert [name for name, _ in result.skipped] == ["lone.txt"]
    assert not any(each.forfeits for each in result.standings)
