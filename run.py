"""Sets jackrow up in .venv, and runs it. It needs nothing but Python.

python3 run.py          play; any arguments go to jackrow
python3 run.py test     run all but the slow tests; any further arguments go to pytest instead
python3 run.py site DIR build the static site in that folder
"""

from __future__ import annotations

import errno
import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DOWNLOADS = "https://www.python.org/downloads/"
SCARCEST = ("numba", "llvmlite", "httptools")
"""The packages that have wheels for the fewest computers. scripts/check_install.py holds this list true."""

WHAT_IS_THERE = """
import importlib.machinery, os, platform, sysconfig
print(importlib.machinery.EXTENSION_SUFFIXES[0], platform.machine())
print(*filter(str.isidentifier, os.listdir(sysconfig.get_path("purelib"))), sep="\\n")
"""
"""Asked of .venv's Python at every start: which compiled code it can load, and which packages it sees."""

IS_IT_WHOLE = """
import csv, importlib.metadata, pathlib, sys, sysconfig
import jackrow, numpy  # NumPy is compiled for one Python and one processor.
assert pathlib.Path(jackrow.__file__).parents[2].samefile(sys.argv[1])
for package in importlib.metadata.distributions(path=[sysconfig.get_path("purelib")]):
    for file, *_ in filter(None, csv.reader(package.read_text("RECORD").splitlines())):
        assert file.endswith(".pyc") or package.locate_file(file).exists()
"""
"""Asked before an install. A whole .venv is kept, since it may hold packages for the user's own bots."""


class Computer(NamedTuple):
    """In the words of a wheel's name."""

    system: str
    processor: str
    python: str
    release: tuple[int, ...] = ()
    """Of macOS or glibc, where it is known."""


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit(f"jackrow needs Python 3.11 or later, from {DOWNLOADS}")
    arguments = sys.argv[1:]
    testing = arguments[:1] == ["test"]
    try:
        install(testing)
    except OSError as error:
        sys.exit(f"jackrow can't be set up: {error}")
    if testing:
        fetch_browser_tools()
        os.chdir(ROOT)
        command = [
            str(PYTHON),
            "-m",
            "pytest",
            "-n",
            str(min(4, (os.cpu_count() or 1) + 1)),  # One more than the cores, since many tests wait.
            "--dist=worksteal",
            *(arguments[1:] or ["-m", "not slow"]),
        ]
    elif arguments[:1] == ["site"]:
        command = [str(PYTHON), "-P", "-m", "scripts.site", *arguments[1:]]
        os.environ["PYTHONPATH"] = str(ROOT)
    else:
        command = [str(PYTHON), "-P", "-m", "jackrow", *arguments]
        # For the commands that jackrow suggests.
        os.environ["JACKROW_LAUNCHER"] = f"{python_as_typed()}\n{sys.argv[0]}"
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program, which ends by itself.
    return subprocess.call(command)


def python_as_typed() -> str:
    """Any Python that can start this file will do, once .venv is there."""
    return next(filter(shutil.which, ["py"] if os.name == "nt" else ["python3"]), sys.executable)


def install(testing: bool) -> None:
    extras = ["postgres"] if os.environ.get("JACKROW_DB", "").startswith("postgres") else []
    stamp = VENV / "-for-".join(["installed", *(["tests"] if testing else extras)])
    if is_installed(stamp):
        return
    if cause := obstacle(this_computer()):
        sys.exit(f"jackrow can't be installed here: {cause}")
    with one_at_a_time():
        if is_installed(stamp):
            return
        print("Setting jackrow up in .venv. This takes a minute, once.", file=sys.stderr, flush=True)
        # With .venv activated, sys.executable is in the folder that may be about to go.
        python = sys.executable if sys.prefix == sys.base_prefix else os.path.realpath(sys._base_executable)
        has_installer = shutil.which("uv") or any(PYTHON.parent.glob("pip*"))
        if has_installer and ask_venv(IS_IT_WHOLE, str(ROOT)) is not None:
            stamp.unlink(missing_ok=True)
        elif VENV.is_symlink() or VENV.is_file():
            VENV.unlink()
        elif VENV.exists():
            shutil.rmtree(VENV)
        (install_with_uv if shutil.which("uv") else install_with_pip)(python, testing, extras)
        stamp.write_bytes(b"\n".join(fingerprint()))


def is_installed(stamp: Path) -> bool:
    """All that the last install left is still there. The user may have added more."""
    try:
        recorded = set(stamp.read_bytes().splitlines())
    except OSError:
        return False
    return len(recorded) > 2 and recorded <= set(fingerprint())


def fingerprint() -> list[bytes]:
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "uv.lock").read_bytes()).hexdigest()
    found = (ask_venv(WHAT_IS_THERE) or b"").splitlines()
    return [wanted.encode(), *(line for line in found if line != b"__pycache__")]


def ask_venv(program: str, *arguments: str) -> bytes | None:
    """What the program prints in .venv's Python, or None if it fails or there is no such Python."""
    command = [str(PYTHON), "-I", "-c", program, *arguments]
    try:
        return subprocess.check_output(command, stdin=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except (OSError, subprocess.CalledProcessError):
        return None


@contextmanager
def one_at_a_time() -> Iterator[None]:
    """Waits for any other set-up of this folder. The lock is on this file, since .venv may be deleted."""
    with (ROOT / "run.py").open("rb", buffering=0) as file:
        # pip holds the lock too, in case it outlives us.
        os.set_inheritable(file.fileno(), True)
        if is_taken(file.fileno()):
            print("Waiting for another start of jackrow to set it up.", file=sys.stderr, flush=True)
            while is_taken(file.fileno()):
                time.sleep(0.2)
        yield


def is_taken(descriptor: int) -> bool:
    """Takes the lock, unless another process has it. On a disk that has no locks, nobody has it."""
    try:
        if os.name == "nt":
            import msvcrt

            os.lseek(descriptor, 2**30, os.SEEK_SET)  # Past the end, since locked bytes can't be read.
            msvcrt.locking(descriptor, msvcrt.LK_NBLCK, 1)
        else:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError as error:
        return error.errno in (errno.EACCES, errno.EAGAIN)
    return False


def this_computer() -> Computer:
    interpreter = "cp" if sys.implementation.name == "cpython" else sys.implementation.name
    threads = "t" if sysconfig.get_config_var("Py_GIL_DISABLED") else ""
    python = f"{interpreter}3{sys.version_info.minor}{threads}"
    system, processor, release = platform.system(), platform.machine(), ""
    if system == "Windows":  # An x64 Python runs on ARM too, and it is the Python that counts.
        system, processor = "win", sysconfig.get_platform().partition("-")[2]
    elif system == "Darwin":  # To an older program, every later macOS calls itself 10.16.
        system, release = "macosx", platform.mac_ver()[0].replace("10.16", "")
    elif system == "Linux":
        library, release = platform.libc_ver()
        system = "manylinux" if library == "glibc" else "Linux without glibc, such as Alpine"
    numbers = tuple(map(int, re.findall(r"\d+", release)))
    return Computer(system, processor if sys.maxsize > 2**32 else "32-bit", python, numbers)


def obstacle(computer: Computer) -> str | None:
    """Why an install would fail. pip and uv would try to compile, and then blame something else."""
    system, processor, python, release = computer
    if processor == "32-bit":
        return "this Python is 32-bit, and Numba, which the bots run on, needs a 64-bit Python and system."
    for package in SCARCEST:
        wheels = [each for each in wheels_of(package) if each.system == system]
        if not wheels:
            return f"it needs {package}, which is not made for {system}."
        wheels = [each for each in wheels if each.processor == processor]
        if not wheels:
            return f"it needs {package}, which is not made for {processor} processors."
        if python not in {each.python for each in wheels}:
            minors = sorted(int(each.python[3:]) for each in wheels if each.python[3:].isdigit())
            kinds = {("macosx", "x86_64"): "an Intel Mac", ("win", "arm64"): "Windows on ARM"}
            kind = kinds.get((system, processor), "this computer")
            return (
                f"on {kind}, {package} is made only for the standard "
                f"Python 3.{minors[0]} to 3.{minors[-1]}. Get Python 3.{minors[-1]} from {DOWNLOADS}, "
                "and run this file with it."
            )
        oldest = min(each.release for each in wheels if each.python == python)
        if release and release < oldest:
            name = "macOS" if system == "macosx" else "a Linux with glibc"
            return f"it needs {package}, which needs {name} {oldest[0]}.{oldest[1]} or later."
    return None


def wheels_of(package: str) -> list[Computer]:
    wheels = [wheel for each in locked() if each["name"] == package for wheel in each["wheels"]]
    found = []
    for wheel in wheels:
        *_, python, platforms = wheel["url"].removesuffix(".whl").split("-")
        for tag in platforms.split("."):
            if parts := re.fullmatch(r"(win|macosx|manylinux)_(?:(\d+)_(\d+)_)?(.+)", tag):
                release = (int(parts[2]), int(parts[3])) if parts[2] else ()
                found.append(Computer(parts[1], parts[4], python, release))
    return found


def read_toml(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((ROOT / name).read_text(encoding="utf-8"))


def locked() -> list[dict[str, Any]]:
    return read_toml("uv.lock")["package"]


def pins() -> str:
    """uv.lock as constraints for pip. A package can have one version for each kind of Python and computer."""
    lines = []
    for package in locked():
        if "version" in package:
            where = " or ".join(f"({marker})" for marker in package.get("resolution-markers", []))
            lines.append(f"{package['name']}=={package['version']}" + (where and f" ; {where}"))
    return "\n".join(lines)


def install_with_uv(python: str, testing: bool, extras: list[str]) -> None:
    parts = ["--all-extras"] if testing else ["--no-dev", *(f"--extra={extra}" for extra in extras)]
    options = ["--quiet", "--frozen", "--inexact", "--compile-bytecode", "--python", python]
    step(shutil.which("uv"), "sync", *options, *parts)


def install_with_pip(python: str, testing: bool, extras: list[str]) -> None:
    if not VENV.exists():
        step(python, "-m", "venv", str(VENV), advice="On Debian or Ubuntu: sudo apt install python3-venv")
    (VENV / "pins.txt").write_text(pins())
    tools = []
    if testing:
        project = read_toml("pyproject.toml")
        extras, tools = project["project"]["optional-dependencies"], project["dependency-groups"]["dev"]
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--constraint", ".venv/pins.txt"]
    if testing and sys.version_info >= (3, 15):
        options.append("--ignore-requires-python")  # PettingZoo says that it stops at 3.14, but runs.
    wanted = f".[{','.join(extras)}]" if extras else "."
    step(str(PYTHON), "-m", "pip", "install", *options, "--editable", wanted, *tools)


def fetch_browser_tools() -> None:
    """If either can't be had, its tests say so themselves."""
    if not any(map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))):
        subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"], stderr=subprocess.DEVNULL)
    if (npm := shutil.which("npm")) and not (ROOT / "node_modules" / "axe-core").exists():
        subprocess.call([npm, "ci", "--silent"], cwd=ROOT)


def step(*command: str, advice: str = "Check your connection, and run it again.") -> None:
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    environment.pop("VIRTUAL_ENV", None)
    if subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr, close_fds=os.name == "nt"):
        sys.exit(f"The set-up failed; the cause is above. {advice}")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
