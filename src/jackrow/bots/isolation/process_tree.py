"""A process and all that it starts, measured and ended together."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from weakref import WeakSet

import psutil

_trees: WeakSet["ProcessTree"] = WeakSet()
_starting = threading.Lock()


class Usage(NamedTuple):
    processor_seconds: float
    megabytes: float


class ProcessTree:
    """A process and all its descendants.

    Members inherit a mark in their environment, by which even an orphan is known.
    """

    def __init__(
        self,
        command: Sequence[str],
        environment: Mapping[str, str],
        stderr: int | None,
        folder: Path | None = None,
    ) -> None:
        self._mark = f"JACKROW_TREE_{os.urandom(8).hex().upper()}"
        self._seen = set(psutil.pids())
        self._members: dict[int, psutil.Process] = {}
        self._lock = threading.Lock()
        self._is_ended = False
        with _starting:
            # In a group of its own, it does not hear Ctrl-C, and can't signal us by signalling its group.
            self.head = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=stderr,
                cwd=folder,
                env={**environment, self._mark: "1"},
                process_group=0,
                creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
            )
            with suppress(psutil.Error):
                self._members[self.head.pid] = psutil.Process(self.head.pid)
            _trees.add(self)

    def usage(self) -> Usage:
        seconds = size = 0.0
        members = self._living()
        for member in members:
            with suppress(psutil.Error):
                seconds += sum(member.cpu_times()[:4])  # With the children that it has waited for.
                size += _resident(member, shares_pages=len(members) > 1)
        return Usage(seconds, size / 2**20)

    def is_asleep(self) -> bool | None:
        """Whether no thread is running, or waiting for a core or the disk. Only Linux tells."""
        if sys.platform != "linux":
            return None
        for pid in list(self._members):
            with suppress(OSError):
                for thread in Path(f"/proc/{pid}/task").iterdir():
                    if (thread / "stat").read_bytes().rpartition(b") ")[2][:1] in (b"R", b"D"):
                        return False
        return True

    def end(self) -> None:
        with self._lock:
            if self._is_ended:
                return
            members = self._living()  # First, while each still has its parent.
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(self.head.pid, signal.SIGKILL)
            ended: set[psutil.Process] = set()
            while members:  # One may start another as it dies.
                for member in members:
                    with suppress(psutil.Error):
                        member.kill()
                ended.update(members)
                members = [member for member in self._living() if member not in ended]
            self.head.wait()
            self._is_ended = True

    def _living(self) -> list[psutil.Process]:
        pids = set(psutil.pids())
        members = {pid: member for pid, member in self._members.items() if pid in pids}
        for pid in sorted(pids - self._seen - members.keys()):
            try:
                process = psutil.Process(pid)
                if process.ppid() in members or self._mark in (environment := process.environ()):
                    members[pid] = process
                elif not environment:
                    pids.remove(pid)  # It may be just starting, so it gets another look.
            except (psutil.Error, OSError):
                pass
        self._members, self._seen = members, pids
        return list(members.values())


def end_every_tree() -> None:
    """Ends every tree, for a process that is about to exit. None of its threads can start one afterwards."""
    _starting.acquire()
    for tree in list(_trees):
        tree.end()


def _resident(process: psutil.Process, shares_pages: bool) -> int:
    """A process's memory in bytes. Pages that it shares, as a forked child does, are not counted twice."""
    if shares_pages and sys.platform == "linux":
        return process.memory_full_info().pss
    return process.memory_info().rss
