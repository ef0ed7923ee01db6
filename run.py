"""Sets jackrow up in .venv, and runs it. It needs nothing but Python.

python3 run.py          play; any arguments go to jackrow
python3 run.py test     run all but the slow tests; any further arguments go to pytest instead
"""

from __future__ import annotations

import hashlib
import os
import platform
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any, NamedTuple

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
DOWNLOADS = "https://www.python.org/downloads/"
SCARCEST = ("numba", "llvmlite", "httptools")
"""The packages that have wheels for the fewest computers. scripts/check_install.py holds this list true."""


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
    install(testing)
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
    stamp = VENV / ("installed-for-tests" if testing else "installed")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "uv.lock").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
    if cause := obstacle(this_computer()):
        sys.exit(f"jackrow can't be installed here: {cause}")
    print("Setting jackrow up in .venv. This takes a minute, once.", file=sys.stderr, flush=True)
    if uv := shutil.which("uv"):
        parts = ["--all-extras"] if testing else ["--no-dev"]
        step(
            uv,
            "sync",
            "--quiet",
            "--frozen",
            "--inexact",
            "--compile-bytecode",
            "--python",
            sys.executable,
            *parts,
        )
    else:
        install_with_pip(testing)
    stamp.write_text(wanted)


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
    """A package whose version depends on the Python or the computer is left for pip to choose."""
    fixed = [each for each in locked() if "version" in each and "resolution-markers" not in each]
    return "\n".join(f"{each['name']}=={each['version']}" for each in fixed)


def install_with_pip(testing: bool) -> None:
    if not any(PYTHON.parent.glob("pip*")):
        step(
            sys.executable,
            "-m",
            "venv",
            str(VENV),
            advice="On Debian or Ubuntu: sudo apt install python3-venv",
        )
    project = read_toml("pyproject.toml")
    (VENV / "pins.txt").write_text(pins())
    extras = ",".join(project["project"]["optional-dependencies"])
    wanted = [f".[{extras}]", *project["dependency-groups"]["dev"]] if testing else ["."]
    options = ["--quiet", "--disable-pip-version-check", "--prefer-binary", "--constraint", ".venv/pins.txt"]
    if testing and sys.version_info >= (3, 15):
        options.append("--ignore-requires-python")  # PettingZoo says that it stops at 3.14, but runs.
    advice = "Check your connection. If you have changed Python since the last try, delete the folder .venv."
    step(str(PYTHON), "-m", "pip", "install", *options, "--editable", *wanted, advice=advice)


def fetch_browser_tools() -> None:
    """If either can't be had, its tests say so themselves."""
    if not any(map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))):
        subprocess.call([str(PYTHON), "-m", "playwright", "install", "chromium"], stderr=subprocess.DEVNULL)
    if (npm := shutil.which("npm")) and not (ROOT / "node_modules" / "axe-core").exists():
        subprocess.call([npm, "ci", "--silent"], cwd=ROOT)


def step(*command: str, advice: str = "Check your connection, and run it again.") -> None:
    environment = {**os.environ, "UV_PROJECT_ENVIRONMENT": str(VENV)}
    environment.pop("VIRTUAL_ENV", None)
    if subprocess.call(command, cwd=ROOT, env=environment, stdout=sys.stderr):
        sys.exit(f"The set-up failed; the cause is above. {advice}")


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit(130)
