"""Counting the cores that a process may use."""

import os
import re
from pathlib import Path

import pytest

import jackrow
from jackrow.cores import usable_cores

V1 = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.mark.parametrize(
    ("groups", "files", "expected"),
    [
        (None, {}, 16),
        ("0::/", {"cpu.max": "max 100000\n"}, 16),
        ("0::/", {"cpu.max": "150000 100000\n"}, 2),
        ("0::/", {"cpu.max": "10000 100000\n"}, 1),
        ("0::/", {"cpu.max": "6400000 100000\n"}, 16),
        ("0::/a.slice/b", {"a.slice/cpu.max": "300000 100000", "a.slice/b/cpu.max": "800000 100000"}, 3),
        ("4:memory:/x\n3:cpu,cpuacct:/docker/1f\n0::/", {**V1, "cpu/cpu.cfs_quota_us": "400000\n"}, 4),
        ("3:cpu:/", {**V1, "cpu/cpu.cfs_quota_us": "-1\n"}, 16),
    ],
)
def test_the_least_of_affinity_and_quotas_counts(tmp_path, monkeypatch, groups, files, expected):
    monkeypatch.setattr(os, "cpu_count", lambda: 128)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    written = {f"sys/fs/cgroup/{name}": text for name, text in files.items()}
    for name, text in (written | ({"proc/self/cgroup": f"{groups}\n"} if groups else {})).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert usable_cores(tmp_path) == expected


def test_nothing_else_counts_cores():
    sources = Path(jackrow.__file__).parent.rglob("*.py")
    counting = [each.name for each in sources if re.search(rb"cpu_count|getaffinity", each.read_bytes())]
    assert counting == ["cores.py"]
