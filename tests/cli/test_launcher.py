"""run.py, with the real pip and uv. The project and its one dependency are small stand-ins, and local."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
import tomllib
from importlib.metadata import version
from itertools import product
from pathlib import Path
from zipfile import ZipFile

import pytest
from packaging.markers import Marker

from tests.support.needs import program
from tests.support.waiting import wait_for

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="it breaks a POSIX .venv")]

ROOT = Path(__file__).parents[2]
PYTHON = os.path.realpath(sys._base_executable)
LIB = Path(sysconfig.get_path("purelib")).parent.name
NUMPYS = [
    each for each in tomllib.loads((ROOT / "uv.lock").read_text())["package"] if each["name"] == "numpy"
]
PROJECT = """
[project]
name = "jackrow"
version = "1"
requires-python = ">=3.11"
dependencies = ["numpy"]
optional-dependencies = { postgres = ["psycopg"] }

[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]
"""
BACKEND = """
import os, pathlib, shutil, zipfile

def build_editable(folder, *_, **__):
    if os.path.exists("gate"):
        pathlib.Path("building").touch()
        pathlib.Path("gate").read_text()
    wheel = shutil.copy("jackrow-1-py3-none-any.whl", folder)
    with zipfile.ZipFile(wheel, "a") as archive:
        archive.writestr("jackrow.pth", os.path.abspath("src"))
    return os.path.basename(wheel)
"""
MAIN = "import numpy.core; print(__file__, numpy.core.version)"


def write_wheel(folder, name, number, files, metadata=""):
    about = f"{name}-{number}.dist-info"
    files = files | {
        f"{about}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: {number}\n{metadata}",
        f"{about}/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    }
    files[f"{about}/RECORD"] = "".join(f"{file},,\n" for file in [*files, f"{about}/RECORD"])
    with ZipFile(folder / f"{name}-{number}-py3-none-any.whl", "w") as wheel:
        for file, text in files.items():
            wheel.writestr(file, text)


class Checkout:
    def __init__(self, folder, installer):
        self.root, wheels, tools = folder / "my games", folder / "wheels", folder / "bin"
        for each in (self.root / "src/jackrow", wheels, tools):
            each.mkdir(parents=True)
        launcher = re.sub(r"(?m)^SCARCEST = .*", "SCARCEST = ()", (ROOT / "run.py").read_text())
        files = {"run.py": launcher, "pyproject.toml": PROJECT, "backend.py": BACKEND}
        for name, text in (files | {"src/jackrow/__init__.py": "", "src/jackrow/__main__.py": MAIN}).items():
            (self.root / name).write_text(text)
        needs = (
            "Requires-Dist: numpy\nProvides-Extra: postgres\nRequires-Dist: psycopg; extra == 'postgres'\n"
        )
        write_wheel(self.root, "jackrow", "1", {}, needs)
        write_wheel(wheels, "psycopg", version("psycopg"), {"psycopg/__init__.py": ""})
        for number in ["99", *(each["version"] for each in NUMPYS)]:
            package = {"numpy/__init__.py": "", "numpy/core.py": f"version = '{number}'"}
            write_wheel(wheels, "numpy", number, package)
        self.env = {
            "PATH": str(tools),
            "HOME": str(folder),
            "PIP_CONFIG_FILE": os.devnull,
            "PIP_NO_INDEX": "1",
            "PIP_FIND_LINKS": str(wheels),
            "UV_OFFLINE": "1",
            "UV_LINK_MODE": "copy",
        }
        if installer == "uv":
            uv = program("uv", how_to_get_it="see https://docs.astral.sh/uv")
            # A version manager's shim needs the usual environment.
            (tools / "uv").write_text(f'#!/bin/sh\nPATH="{os.environ["PATH"]}" exec "{uv}" "$@"\n')
            (tools / "uv").chmod(0o755)
            lock = [tools / "uv", "lock", "--quiet", "--no-index", "--find-links", wheels, "--python", PYTHON]
            subprocess.run(lock, cwd=self.root, env=self.env, check=True)
        else:
            shutil.copy(ROOT / "uv.lock", self.root)

    @property
    def venv(self):
        return self.root / ".venv"

    @property
    def packages(self):
        return self.venv / "lib" / LIB / "site-packages"

    def launch(self, python=PYTHON):
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen([python, self.root / "run.py"], env=self.env, **pipes)

    def finish(self, process):
        """Whether it had to set anything up."""
        self.printed, said = process.communicate()
        assert (process.returncode, "Traceback" in said) == (0, False), said
        assert self.printed.startswith(str(self.root / "src"))
        return "Setting jackrow up" in said

    def start(self, python=PYTHON):
        return self.finish(self.launch(python))


@pytest.fixture(params=["pip", "uv"])
def checkout(request, tmp_path):
    return Checkout(tmp_path.resolve(), request.param)


def upgrade_python(checkout):
    """As .venv looks once its link leads to another Python than the one that it was made with."""
    (checkout.venv / "lib" / LIB).rename(checkout.venv / "lib/python3.10")
    settings = checkout.venv / "pyvenv.cfg"
    settings.write_text(re.sub(r"(?m)^(version\w*) = .*", r"\1 = 3.10.0", settings.read_text()))


def remove_python(checkout):
    for link in checkout.venv.glob("bin/python*"):
        link.unlink()
        link.symlink_to(checkout.root / "gone")


def copy_elsewhere(checkout):
    checkout.root = shutil.copytree(checkout.root, checkout.root.with_name("moved"), symlinks=True)


def lose_a_package(checkout):
    shutil.rmtree(checkout.packages / "numpy")


def stop_half_way(checkout):
    (checkout.venv / "installed").write_text("")
    (checkout.packages / "numpy/core.py").unlink()


@pytest.mark.parametrize(
    ("checkout", "mishap"),
    [
        *product(["pip", "uv"], [upgrade_python, remove_python]),
        ("pip", stop_half_way),
        *product(["uv"], [stop_half_way, copy_elsewhere, lose_a_package]),  # uv is much the quicker.
    ],
    indirect=["checkout"],
)
def test_a_broken_venv_is_made_again(checkout, mishap):
    assert checkout.start()
    mishap(checkout)
    # Where it still runs, as if .venv were activated: the start then deletes its own Python.
    assert checkout.start(PYTHON if mishap is remove_python else checkout.venv / "bin/python")
    assert not checkout.start()


def test_the_users_own_packages_cost_no_set_up_and_outlast_an_upgrade(checkout):
    checkout.start()
    (own := checkout.packages / "torch").mkdir()
    assert not checkout.start()
    with (checkout.root / "uv.lock").open("a") as lock:
        lock.write("\n")
    checkout.env["JACKROW_DB"] = "postgresql://localhost/jackrow"
    assert checkout.start()
    assert own.exists()
    assert (checkout.packages / "psycopg").exists()


@pytest.mark.parametrize(("checkout", "killed"), [("uv", False), ("pip", True)], indirect=["checkout"])
def test_a_second_start_waits_for_the_first_ones_installer(checkout, killed):
    os.mkfifo(gate := checkout.root / "gate")
    with gate.open("r+b", buffering=0):  # The build goes on when this is closed.
        first = checkout.launch()
        wait_for((checkout.root / "building").exists, seconds=120)
        if killed:
            first.kill()
            first.wait()
        second = checkout.launch()
        said = second.stderr.readline()
        gate.unlink()
    assert said.startswith("Waiting for another start")
    assert checkout.finish(second) == killed
    if killed:
        first.communicate()
    else:
        assert checkout.finish(first)


def test_pip_takes_the_version_that_is_locked_for_this_python(tmp_path):
    checkout = Checkout(tmp_path.resolve(), "pip")
    checkout.start()
    here = [each for each in NUMPYS if any(Marker(m).evaluate() for m in each["resolution-markers"])]
    assert [checkout.printed.split()[-1]] == [each["version"] for each in here]
