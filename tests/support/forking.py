"""Starts servers by forking a process that has done their imports, which are most of a start."""

import atexit
import json
import os
import pkgutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from functools import cache
from importlib import import_module
from pathlib import Path


class ForkedProcess:
    """As much of a Popen of `python -m jackrow` as the tests use."""

    def __init__(self, arguments, env, log):
        parent, folder = _parent()
        handle, self._ending = tempfile.mkstemp(dir=folder.name)
        os.close(handle)
        order = {"arguments": arguments, "env": env, "log": str(log), "cwd": str(Path.cwd())}
        print(json.dumps(order | {"ending": self._ending}), file=parent.stdin, flush=True)
        self.pid = int(parent.stdout.readline())

    def poll(self):
        code = Path(self._ending).read_text()
        return int(code) if code else None

    def wait(self, timeout=240):
        deadline = time.monotonic() + timeout
        while (code := self.poll()) is None:
            if time.monotonic() > deadline:
                raise subprocess.TimeoutExpired("jackrow", timeout)
            time.sleep(0.005)
        return code

    def send_signal(self, number):
        if self.poll() is None:
            with suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def terminate(self):
        self.send_signal(signal.SIGTERM)

    def kill(self):
        self.send_signal(signal.SIGKILL)


@cache
def _parent():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    parent = subprocess.Popen([sys.executable, "-P", __file__], **pipes, text=True)
    atexit.register(parent.stdin.close)
    return parent, tempfile.TemporaryDirectory()


def _await_orders():
    """Returns only in a new server's process, with its arguments."""
    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    for order in map(json.loads, sys.stdin):
        if os.fork():
            continue
        # This one waits for the server, since only a parent is told how a process ended.
        signal.signal(signal.SIGCHLD, signal.SIG_DFL)
        if pid := os.fork():
            print(pid, flush=True)
            code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
            Path(order["ending"]).write_text(str(code))
            os._exit(0)
        log = os.open(order["log"], os.O_WRONLY | os.O_APPEND)
        for opened, standard in ((os.open(os.devnull, os.O_RDONLY), 0), (log, 1), (log, 2)):
            os.dup2(opened, standard)
        os.chdir(order["cwd"])
        os.environ.clear()
        os.environ.update(order["env"])
        return order["arguments"]
    sys.exit()


if __name__ == "__main__":
    from jackrow.bots import load_bot
    from jackrow.cli.main import main
    from jackrow.evaluation.compiled.search import rate_moves
    from jackrow.rules.game import Game
    from jackrow.server import routes
    from jackrow.sim.jit import is_cached

    for module in pkgutil.iter_modules(routes.__path__, "jackrow.server.routes."):
        import_module(module.name)
    for name in ("jackrow.server.native.listening", "jackrow.store.backups.operations", "alembic.command"):
        import_module(name)
    for name in ("psycopg", "sqlalchemy.dialects.postgresql.psycopg", "sqlalchemy.dialects.sqlite"):
        with suppress(ImportError):
            import_module(name)
    if is_cached(rate_moves):
        load_bot("hard").choose(Game().view(0))
    sys.argv = ["jackrow", *_await_orders()]
    main()
