"""The processes that think for a server."""

from contextlib import contextmanager

import psutil


def workers_of(server):
    """The oldest first. A record is read before it is reviewed, so that is a worker for quick work."""
    children = [each for each in psutil.Process(server.process.pid).children() if each.status() != "zombie"]
    return sorted(
        (each for each in children if "spawn_main" in str(each.cmdline())), key=psutil.Process.create_time
    )


@contextmanager
def suspended(process):
    process.suspend()
    try:
        yield
    finally:
        process.resume()
