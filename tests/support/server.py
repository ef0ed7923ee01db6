"""A real server process on loopback."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.support.forking import ForkedProcess
from tests.support.waiting import wait_for

FAST = ("--bot-delay", "0")


class Server:
    """Bots move at once and nothing is rate limited, unless the arguments say otherwise."""

    def __init__(self, database_url, *arguments, rate_limit=False, env=None, prefix=()):
        self.database_url = str(database_url)
        self.arguments = [*FAST, *([] if rate_limit else ["--no-rate-limit"]), *map(str, arguments)]
        self.env = {**os.environ, **(env or {})}
        if self.database_url.startswith("postgres"):  # Or it would be kept in the user's data folder.
            self.env.setdefault("JACKROW_OWNER_SECRET", "the-secret-of-a-test-server")
        self.prefix = prefix
        # Anything that acts as Python starts, and any benchmark, needs a start from nothing.
        is_plain = not prefix and all(name.startswith(("JACKROW_", "SSL_")) for name in env or {})
        self._is_forked = is_plain and sys.platform == "linux" and "PYTEST_CURRENT_TEST" in os.environ
        self.port = 0
        self.process = None
        handle, name = tempfile.mkstemp(prefix="jackrow-", suffix=".log")
        os.close(handle)
        self._log = Path(name)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def log(self):
        """All that it has printed, over every start."""
        return self._log.read_text(encoding="utf-8", errors="replace")

    def launch(self):
        """Start it without waiting. A second start uses the same port."""
        self._printed = len(self.log)
        arguments = ["serve", "--db", self.database_url, "--port", str(self.port), *self.arguments]
        if self._is_forked:
            self.process = ForkedProcess(arguments, self.env, self._log)
        else:
            command = [*self.prefix, sys.executable, "-m", "jackrow", *arguments]
            with self._log.open("ab") as log:
                self.process = subprocess.Popen(command, stdout=log, stderr=log, env=self.env)
        return self

    def wait_until_ready(self):
        def announced():
            assert self.process.poll() is None, self.log
            return re.search(r"ready at http://[^:]+:(\d+)\s.*Ctrl-C", self.log[self._printed :], re.DOTALL)

        self.port = int(wait_for(announced, seconds=60)[1])
        return self

    def refusal_to_start(self):
        """What it prints before it ends with 1."""
        assert self.launch().process.wait(60) == 1
        return self.log[self._printed :]

    def start(self):
        return self.launch().wait_until_ready()

    def stop(self, how=signal.SIGTERM if os.name == "nt" else signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    def __enter__(self):
        return self if self.process else self.start()

    def __exit__(self, *failure):
        if failure[0] and self.process.poll() is None:  # The cause of a 500 is logged only after the answer.
            with contextlib.suppress(subprocess.TimeoutExpired):
                self.stop()
        self.kill()
        log = self.log
        with contextlib.suppress(OSError):
            self._log.unlink()
        # The traceback of an operator's own bot is logged on purpose, and indented.
        assert not re.search("^Traceback" if "--bot" in self.arguments else "Traceback", log, re.MULTILINE), (
            log
        )
