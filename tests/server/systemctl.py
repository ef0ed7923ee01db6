"""Stands in for systemctl under a test's own root: it starts and stops the jackrow.service that is there."""

import os
import re
import shlex
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import psutil

from tests.support.waiting import wait_for


def is_running(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE


def stop(root):
    with suppress(FileNotFoundError, psutil.NoSuchProcess):
        pid, born = (root / "pid").read_text().split()
        if (process := psutil.Process(int(pid))).create_time() == float(born):
            process.send_signal(signal.SIGTERM)
            wait_for(lambda: not is_running(process), seconds=60)


def start(root):
    """Unlike systemd, it returns only when the server is ready or has ended, so curl need not try again."""
    unit = dict(re.findall(r"(?m)^(\w+)=(.*)", (root / "etc/systemd/system/jackrow.service").read_text()))
    settings = [*unit["Environment"].split(), *shlex.split(Path(unit["EnvironmentFile"]).read_text(), True)]
    env = {**os.environ, **dict(each.split("=", 1) for each in settings)}
    if "ExecStartPre" in unit:
        subprocess.run(unit["ExecStartPre"].lstrip("-+").split(), env=env, check=True)
    with (root / "journal").open("w") as journal:
        server = subprocess.Popen(
            unit["ExecStart"].split(), env=env, cwd=root, stdout=journal, stderr=journal
        )
    (root / "pid").write_text(f"{server.pid} {psutil.Process(server.pid).create_time()}")
    wait_for(lambda: server.poll() is not None or "Ctrl-C" in (root / "journal").read_text(), seconds=120)


if __name__ == "__main__":
    root, verb = Path(sys.argv[1]), sys.argv[2]
    stop(root)
    if verb == "restart":
        start(root)
