"""Sets jackrow up in .venv, and runs it. It needs nothing but Python.

python3 run.py          play; any arguments go to jackrow
python3 run.py test     run the tests; any further arguments go to pytest
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def main() -> int:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an older Python meets first)
        sys.exit("jackrow needs Python 3.11 or later, from https://www.python.org/downloads/")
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
            "auto",
            "--maxprocesses=4",
            "--dist=worksteal",
            *arguments[1:],
        ]
    else:
        command = [str(PYTHON), "-P", "-m", "jackrow", *arguments]
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C is for the program, which ends by itself.
    return subprocess.call(command)


def install(testing: bool) -> None:
    stamp = VENV / ("installed-for-tests" if testing else "installed")
    wanted = hashlib.sha256(bytes(ROOT) + (ROOT / "uv.lock").read_bytes()).hexdigest()
    if PYTHON.exists() and stamp.exists() and stamp.read_text() == wanted:
        return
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


def install_with_pip(testing: bool) -> None:
    import tomllib

    if not any(PYTHON.parent.glob("pip*")):
        step(
            sys.executable,
            "-m",
            "venv",
            str(VENV),
            advice="On Debian or Ubuntu: sudo apt install python3-venv",
        )
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    locked = tomllib.loads((ROOT / "uv.lock").read_text(encoding="utf-8"))["package"]
    # A package whose version depends on Python's is left for pip to choose.
    pins = [
        f"{each['name']}=={each['version']}"
        for each in locked
        if "version" in each and "resolution-markers" not in each
    ]
    (VENV / "pins.txt").write_text("\n".join(pins))
    extras = ",".join(project["project"]["optional-dependencies"])
    wanted = [f".[{extras}]", *project["dependency-groups"]["dev"]] if testing else ["."]
    options = ["--quiet", "--disable-pip-version-check", "--constraint", ".venv/pins.txt"]
    if testing and sys.version_info >= (3, 15):
        options.append("--ignore-requires-python")  # PettingZoo says that it stops at 3.14, but runs.
    step(str(PYTHON), "-m", "pip", "install", *options, "--editable", *wanted)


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
