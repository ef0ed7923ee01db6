"""A real scheduler and workers, as processes on loopback."""

import json
import shutil
import socket
import subprocess
import sys
from contextlib import ExitStack, contextmanager

import dask
import psutil
import pytest
from distributed import Client

import jackrow
from jackrow.arena import ArenaError, match, round_robin
from jackrow.evaluation.weights import SHIPPED, VARIABLE
from tests.arena.names import EXAMPLES, entrant, write_bot, write_entries
from tests.bots.tables import write_blind_weights
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
IMPATIENT = {"distributed.comm.timeouts.connect": "1s"}
LEANS_ON_HARD = """
from jackrow.bots import load_bot

class Bot:
    def choose(self, view):
        return load_bot("hard").choose(view)
"""


@contextmanager
def running(folder, *arguments):
    command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
    with (folder / "log.txt").open("ab") as log, subprocess.Popen(command, cwd=folder, stderr=log) as process:
        try:
            yield process
        finally:
            process.kill()


@contextmanager
def cluster(folder):
    with ExitStack() as stack:
        file = folder / "scheduler.json"
        scheduler = stack.enter_context(running(folder, "scheduler", "--port=0", f"--scheduler-file={file}"))
        wait_for(lambda: file.exists() and file.read_text().endswith("}"), 120)
        address = json.loads(file.read_text())["address"]

        def add_workers(count):
            options = ["--no-nanny", "--nthreads=2", f"--local-directory={folder}"]
            workers = [
                stack.enter_context(running(folder, "worker", address, *options)) for _ in range(count)
            ]
            with Client(address, set_as_default=False) as client:
                client.wait_for_workers(count, timeout=120)
            return workers

        yield address, scheduler, add_workers


def locally(folder, bots, games):
    """In a process of its own, since the bot's module stays imported."""
    command = [sys.executable, "-m", "jackrow", "arena", *bots, f"--games={games}", "--seed=1", "--json"]
    found = json.loads(subprocess.check_output([*command, "--workers=1"], cwd=folder))
    assert found["forfeits"] == [0, 0]
    return tuple(found["wins"]), found["turns"]


def test_a_cluster_gives_the_result_of_one_machine(tmp_path, monkeypatch):
    with cluster(tmp_path) as (address, scheduler, add_workers):
        with dask.config.set(IMPATIENT), pytest.raises(ArenaError, match="has no workers"):
            match(["random", "random"], scheduler=address)
        workers = add_workers(2)

        for bots, games in [(["easy", "medium"], 2001), ([entrant("RaisesWithAJack"), "random"], 30)]:
            assert match(bots, games, seed=1, scheduler=address) == match(bots, games, seed=1, workers=1)

        # Weights go with a match: those that a name gives, and those that a user's bot gets without asking.
        blind = write_blind_weights(tmp_path / "blind")
        (tmp_path / "leaning.py").write_text(LEANS_ON_HARD)
        with monkeypatch.context() as patch:
            patch.setenv(VARIABLE, str(blind))
            for bot in ("hard", "expert,effort=1", str(tmp_path / "leaning.py")):
                result = match([bot, f"hard,weights={SHIPPED}"], 20, seed=1, scheduler=address)
                assert (result.wins[0] <= 3, result.forfeits) == (True, (0, 0))

        # The bot's files go with it, and an edit reaches workers that have run the old code.
        scores = []
        for choice, form in [("min", "{}"), ("max", "bot:Bot")]:
            folder = tmp_path / "student"
            bots = [form.format(write_bot(folder, choice)), "random"]
            scores.append(locally(folder, bots, 40))
            monkeypatch.syspath_prepend(folder)

            def remove_the_original(_, folder=folder):
                shutil.rmtree(folder, ignore_errors=True)

            result = match(bots, 40, seed=1, scheduler=address, progress=remove_the_original)
            assert (result.wins, result.turns) == scores[-1]
        assert scores[0] != scores[1]

        with pytest.raises(ArenaError, match="ended with code 7"):
            match([entrant("Crashes"), "random"], 2, scheduler=address)
        assert not any(psutil.Process(worker.pid).children() for worker in workers)

        # With limits, a crash is a forfeit there as here, and a program's file goes along too.
        entries = write_entries(tmp_path / "entries", crashes="os._exit(7)", first="print('hello')")
        shutil.copy(EXAMPLES / "bot.js", entries)
        monkeypatch.chdir(entries)
        bots, options = [entries, "exec:node bot.js"], {"games": 2, "seed": 1, "move_time": 9}
        expected = round_robin(bots, workers=1, **options)
        assert [each.forfeits for each in expected.standings] == [0, 0, 0, 6]
        assert round_robin(bots, scheduler=address, out=tmp_path / "out", **options) == expected
        assert "hello" in (tmp_path / "out" / "logs" / "first.log").read_text()
        assert not any(psutil.Process(worker.pid).children() for worker in workers)

        with monkeypatch.context() as patch:
            patch.setattr(jackrow, "__version__", "99")
            with pytest.raises(ArenaError, match="this match needs 99"):
                match(["random", "random"], scheduler=address)

        bots, killed_at = [entrant("GlobalChance"), "random"], []

        def kill_a_worker(so_far):
            if so_far.games > 20 and not killed_at:
                workers[0].kill()
                killed_at.append(so_far.games)

        result = match(bots, 200, seed=1, scheduler=address, progress=kill_a_worker)
        assert killed_at[0] < 200
        assert result == match(bots, 200, seed=1, workers=1)

        with dask.config.set(IMPATIENT), pytest.raises(ArenaError, match="lost the Dask scheduler"):
            match(bots, 10**6, scheduler=address, progress=lambda _: scheduler.kill())


def test_an_address_without_a_scheduler_is_an_error():
    with socket.socket() as ours, dask.config.set(IMPATIENT):
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(ArenaError, match="can't reach a Dask scheduler"):
            match(["random", "random"], scheduler=f"tcp://127.0.0.1:{ours.getsockname()[1]}")


def test_a_missing_data_file_is_named_before_anything_is_sent(tmp_path):
    bot = write_bot(tmp_path)
    (tmp_path / "skip.txt").unlink()
    with pytest.raises(ValueError, match=r"lists skip\.txt in extra_files"):
        match([bot, "random"], scheduler="inproc://never-opened")


def test_a_missing_extra_gives_its_command(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(ImportError, match=r"pip install.*\[cluster\]"):
        match(["random", "random"], scheduler="inproc://never-opened")
