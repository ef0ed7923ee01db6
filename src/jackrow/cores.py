"""How many cores this process may use. In a container, that is often far fewer than the host has."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path


def usable_cores(root: Path = Path("/")) -> int:
    """Counts the cores that this process may run on, or its CPU quota rounded up if that is less.

    Neither psutil nor the standard library reads the quota. `root` is where /proc and /sys are.
    """
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min([allowed, *_quotas(root)])


def _quotas(root: Path) -> Iterator[int]:
    """Yields the CPU quota of this process's cgroup and of each one above.

    A container may see only its own, as the topmost.
    """
    try:
        lines = os.fsdecode((root / "proc/self/cgroup").read_bytes()).splitlines()
    except OSError:
        return
    for line in lines:
        _, controllers, path = line.split(":", 2)
        if not controllers:  # Version 2.
            top, files = root / "sys/fs/cgroup", ["cpu.max"]
        elif "cpu" in controllers.split(","):
            top, files = root / "sys/fs/cgroup/cpu", ["cpu.cfs_quota_us", "cpu.cfs_period_us"]
        else:
            continue
        own = Path(path.lstrip("/"))
        for group in (own, *own.parents):
            with suppress(OSError, ValueError):  # No quota is written as "max", or as -1.
                words = b" ".join((top / group / file).read_bytes() for file in files).split()
                quota, period = map(int, words)
                if quota > 0:
                    yield math.ceil(quota / period)
