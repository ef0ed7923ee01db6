"""How a command reports that it can't go on."""

import sys
from typing import NoReturn


def fail(message: object) -> NoReturn:
    """Print the cause on standard error, with control codes made harmless, and exit with 1."""
    text = "".join(
        character if character.isprintable() or character == "\n" else ascii(character)[1:-1]
        for character in str(message)
    )
    print(f"jackrow: {text}", file=sys.stderr)
    raise SystemExit(1)
