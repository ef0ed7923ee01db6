"""Each test is a new process, since getting ready happens once in a process's life."""

import os
import subprocess
import sys

import psutil
import pytest

from jackrow import Game
from jackrow.bots import load_bot
from tests.support.waiting import wait_for

START = """
from jackrow import Game
from jackrow.bots import LEVELS, warmup
from jackrow.analysis import hint
view = Game(seed=1).view(0)
"""


def python(code, **variables):
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    return subprocess.Popen([sys.executable, "-c", START + code], env=os.environ | variables, **options)


@pytest.mark.slow
def test_with_an_empty_cache_every_level_answers_before_the_compiler_is_done(tmp_path):
    code = """
moves = [warmup.choose_promptly(level, view, 1) for level in LEVELS]
hint(view)
print(moves[3], moves[4], warmup.is_warm(), flush=True)
input()
"""
    hard = load_bot("hard").choose(Game(seed=1).view(0))
    with python(code, NUMBA_CACHE_DIR=str(tmp_path)) as process:
        assert process.stdout.readline().split() == [hard, hard, "False"]
        compilers = wait_for(lambda: psutil.Process(process.pid).children(recursive=True))
        process.kill()
    wait_for(lambda: not any(map(is_running, compilers)))
    assert not list(tmp_path.rglob("*.nbi")), "the compiler outlived its parent, and finished"


def is_running(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_once_warm_expert_is_itself():
    expert = load_bot("expert", 1).choose(Game(seed=1).view(0))
    code = """
warmup.warm_up()
print(warmup.is_warm(timeout=200), warmup.choose_promptly("expert", view, 1))
"""
    with python(code) as process:
        assert process.communicate()[0].split() == ["True", expert]
    assert process.returncode == 0
