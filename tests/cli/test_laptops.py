"""What differs from one laptop to the next: whether jackrow installs, its shell, and its pipes."""

import os
import platform
import runpy
import shlex
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from jackrow import _shell

ROOT = Path(__file__).parents[2]
LAUNCHER = runpy.run_path(str(ROOT / "run.py"))


@pytest.mark.parametrize(
    ("computer", "cause"),
    [
        (("macosx", "x86_64", "cp313", (12, 7)), None),
        (("macosx", "arm64", "cp314", (15, 1)), None),
        (("win", "amd64", "cp311"), None),
        (("win", "arm64", "cp313"), None),
        (("manylinux", "aarch64", "cp311", (2, 36)), None),
        (
            ("macosx", "x86_64", "cp314", (15, 1)),
            "on an Intel Mac, numba is made only for the standard Python 3.11 to 3.13",
        ),
        (("macosx", "x86_64", "cp312", (10, 15, 7)), "macOS 11.0 or later"),
        (("macosx", "arm64", "cp312", (11, 7)), "macOS 12.0 or later"),
        (("win", "arm64", "cp311"), "on Windows on ARM"),
        (("win", "32-bit", "cp312"), "this Python is 32-bit"),
        (("win", "amd64", "cp313t"), "the standard Python"),
        (("manylinux", "x86_64", "cp399", (2, 36)), "the standard Python 3.11 to"),
        (("manylinux", "x86_64", "cp311", (2, 17)), "glibc 2.27 or later"),
        (("manylinux", "riscv64", "cp311", (2, 36)), "not made for riscv64"),
        (("FreeBSD", "amd64", "cp311"), "not made for FreeBSD"),
    ],
)
def test_the_launcher_knows_where_it_cannot_install(computer, cause):
    found = LAUNCHER["obstacle"](LAUNCHER["Computer"](*computer))
    assert cause in found if cause else found is None


@pytest.mark.parametrize(
    ("system", "machine", "release", "expected"),
    [
        ("Darwin", "x86_64", "13.6.1", ("macosx", "x86_64", (13, 6, 1))),
        ("Darwin", "arm64", "10.16", ("macosx", "arm64", ())),
        ("Windows", "ARM64", "", ("win", "amd64", ())),
    ],
)
def test_the_launcher_recognises_other_computers(monkeypatch, system, machine, release, expected):
    monkeypatch.setattr(platform, "system", lambda: system)
    monkeypatch.setattr(platform, "machine", lambda: machine)
    monkeypatch.setattr(platform, "mac_ver", lambda: (release, (), machine))
    monkeypatch.setattr(sysconfig, "get_platform", lambda: "win-amd64")
    found = LAUNCHER["this_computer"]()
    assert (found.system, found.processor, found.release) == expected


def test_the_launcher_sees_no_obstacle_here():
    assert LAUNCHER["obstacle"](LAUNCHER["this_computer"]()) is None


def test_the_launcher_names_the_cause_before_it_installs_anything(tmp_path):
    for name in ("run.py", "uv.lock"):
        shutil.copy(ROOT / name, tmp_path)
    as_32_bit = "import runpy, sys; sys.maxsize = 2**31 - 1; runpy.run_path('run.py', run_name='__main__')"
    run = subprocess.run([sys.executable, "-c", as_32_bit], cwd=tmp_path, capture_output=True, text=True)
    assert run.returncode == 1
    assert run.stderr.startswith("jackrow can't be installed here: this Python is 32-bit")
    assert not (tmp_path / ".venv").exists()


WORDS = {
    r"C:\games\Łukasz.txt": r"C:\games\Łukasz.txt",
    "--only=7": "--only=7",
    "human:Mum's": '"human:Mum\'s"',
    "Tom&Jerry^2": '"Tom&Jerry^2"',
    "my_bot.py,depth=3": '"my_bot.py,depth=3"',
    "C:\\my games\\": '"C:\\my games\\\\"',
    'say "hi" | go': '"say ""hi"" | go"',
    "": '""',
}


def test_a_suggested_command_reaches_the_program_whole_through_this_shell():
    line = _shell.command_line(sys.executable, "-c", "import sys; print(ascii(sys.argv[1:]))", *WORDS)
    assert subprocess.check_output(line, shell=True, text=True).strip() == ascii(list(WORDS))


def test_on_windows_it_is_quoted_for_cmd(monkeypatch):
    monkeypatch.setattr(sys, "platform", "win32")
    assert {word: _shell.command_line(word) for word in WORDS} == WORDS


@pytest.mark.skipif(os.name == "nt", reason="the stand-in for .venv's Python is a shell script")
def test_a_user_of_the_launcher_is_told_a_command_that_they_have(tmp_path):
    python = tmp_path / "python"
    suggestion = "from jackrow._shell import suggest; print(suggest('review', 'a b.txt'))"
    python.write_text(f"#!/bin/sh\nexec {shlex.join([sys.executable, '-c', suggestion])}\n")
    python.chmod(0o755)
    installed = (
        f"import run; run.sys.argv = ['run.py']; run.install, run.PYTHON = bool, '{python}'; run.main()"
    )
    printed = subprocess.check_output([sys.executable, "-B", "-c", installed], cwd=ROOT, text=True)
    assert printed == "python3 run.py review 'a b.txt'\n"


def test_a_pipe_keeps_every_letter_whatever_the_code_page(tmp_path):
    record = (ROOT / "tests/records/samples/record-1.txt").read_text("utf-8")
    narrow = {**os.environ, "LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0"}
    (tmp_path / "game.txt").write_text(record.replace("Zoë", "Łukasz"), "utf-8")
    (tmp_path / "bad.txt").write_text("Hand: Łukasz", "utf-8")
    for arguments, stream in [(("replay", "game.txt"), "stdout"), (("hint", "bad.txt"), "stderr")]:
        command = [sys.executable, "-m", "jackrow", *arguments]
        run = subprocess.run(command, cwd=tmp_path, env=narrow, capture_output=True)
        assert "Ł" in getattr(run, stream).decode()
