"""What the build needs of this computer."""

import hashlib
import json
import shutil
import subprocess
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).parents[2]
NODE_MODULES = ROOT / "node_modules"
_PROGRAMS = {
    "node": "Node.js 20 or later, from https://nodejs.org or Debian's nodejs",
    "npm": "it comes with Node.js, or as Debian's npm",
    "wasm-ld": "LLVM's linker: `apt install lld`, `brew install lld`, or LLVM's own installer on Windows",
}


class BuildError(Exception):
    """Its text says what to do."""


def require_tools() -> None:
    """Name any program that is missing, and install the locked Node packages."""
    if missing := [f"{name} ({where})" for name, where in _PROGRAMS.items() if not shutil.which(name)]:
        raise BuildError(f"it needs {', and '.join(missing)}")
    wanted = json.loads((ROOT / "package.json").read_bytes())["devDependencies"]
    if any(version_of(name) != wanted[name] for name in ("pyodide", "esbuild")):
        run("npm", "ci", "--silent")


def version_of(package: str) -> str | None:
    file = NODE_MODULES / package / "package.json"
    return json.loads(file.read_bytes())["version"] if file.exists() else None


def run(program: str, *arguments: str | Path) -> None:
    if subprocess.call([shutil.which(program) or program, *arguments], cwd=ROOT):
        raise BuildError(f"{program} failed, and the cause is above")


def digest_of(paths: Iterable[Path]) -> str:
    """Of the files' names and contents."""
    files = sorted(path for path in paths if path.is_file())
    return hashlib.sha256(b"".join(file.name.encode() + file.read_bytes() for file in files)).hexdigest()[:12]
