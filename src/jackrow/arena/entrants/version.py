"""Which jackrow this is, as far as games can tell."""

import hashlib
from functools import cache
from pathlib import Path

import jackrow

_DECIDING = ("rules", "sim", "evaluation", "bots", "analysis", "env", "arena/games")


def own_version() -> str:
    return f"{jackrow.__version__} ({_code_digest()})"


@cache
def _code_digest() -> str:
    """Hashes the code that decides games, since a clone can change while its version number stays.

    Line ends are ignored, as Git may have changed them.
    """
    package = Path(jackrow.__file__).parent
    files = sorted((path for name in _DECIDING for path in (package / name).rglob("*.py")), key=Path.as_posix)
    return hashlib.sha256(b"".join(path.read_bytes().replace(b"\r", b"") for path in files)).hexdigest()[:8]
