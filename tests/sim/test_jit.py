"""The compiler's cache and its fallbacks, in new processes, on a copy of the package."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import jackrow

ENTRY = """
from jackrow.sim.jit import entry, inner, is_cached
from jackrow.sim.state import NO_LINE


@inner
def twice(number):
    return 2 * number


@entry
def answer(number):
    return twice(number) + NO_LINE


print(is_cached(answer), answer(1), len(answer.stats.cache_hits))
"""


@pytest.fixture
def run(tmp_path):
    """Gives whether the entry looked cached, its answer, and whether it was loaded from the cache."""
    for package in ("rules", "sim"):
        source = Path(jackrow.__file__).with_name(package)
        shutil.copytree(source, tmp_path / "jackrow" / package, ignore=shutil.ignore_patterns("__pycache__"))
    (tmp_path / "jackrow" / "__init__.py").touch()
    (tmp_path / "small.py").write_text(ENTRY)

    def run(before=""):
        variables = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")}
        command = [sys.executable, "-B", "-c", f"{before}\nimport small"]
        return subprocess.check_output(command, cwd=tmp_path, env=variables, text=True).strip()

    return run


@pytest.mark.slow
def test_the_cache_heals_and_follows_the_rules(run, tmp_path):
    assert run() == "False 44 0"
    for kind in ("nbc", "nbi"):
        (file,) = tmp_path.rglob(f"*.{kind}")
        file.write_bytes(file.read_bytes()[:-40])
        assert run() == "False 44 0"
    assert run() == "True 44 1"
    spaces = tmp_path / "jackrow/rules/spaces.py"  # Two imports away: lines of five no longer count.
    spaces.write_text(spaces.read_text("utf-8").replace("len(line) >= 5", "len(line) >= 6"), "utf-8")
    assert run() == "False 40 0"


def test_it_compiles_plainly_when_numbas_private_parts_have_changed(run, tmp_path):
    changes = """
from unittest.mock import patch
import numba.core.caching, numba.core.ccallback, numba.core.codegen, numba.core.cpu
del numba.core.caching.FunctionCache
with patch("numba.core.codegen.JITCodeLibrary", object), patch("numba.core.cpu.CPUTargetOptions", object):
    import jackrow.sim.jit
assert set(jackrow.sim.jit._INNER) == {"nogil", "error_model"}
"""
    assert run(changes) == "False 44 0"
    assert not list(tmp_path.rglob("*.nbi"))
