"""What differs between the shells that jackrow is run from."""

import io
import os
import re
import shlex
import sys

LAUNCHER = "JACKROW_LAUNCHER"
"""The environment variable that holds the words that started jackrow, one to a line.

It is set by run.py, whose users have no `jackrow` command.
"""


def suggest(*arguments: object) -> str:
    """The jackrow command with these arguments, to be pasted into the user's shell."""
    return command_line(*os.environ.get(LAUNCHER, "jackrow").split("\n"), *arguments)


def command_line(*words: object) -> str:
    quote = _quote_for_cmd if sys.platform == "win32" else shlex.quote
    texts = ("".join(each if each.isprintable() else "?" for each in str(word)) for word in words)
    return " ".join(map(quote, texts))


def _quote_for_cmd(word: str) -> str:
    """Quotes a word for Windows' cmd. `subprocess.list2cmdline` would leave & and ^ for cmd to act on."""
    if re.fullmatch(r"[\w./\\:=+-]+", word):
        return word
    escaped = re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""')
    return f'"{escaped}"'


def print_in_utf8() -> None:
    """Switches redirected output to UTF-8.

    On Windows, Python gives a pipe or a file an old code page, which has no Ł and no suits.
    """
    encoding = None if os.environ.get("PYTHONIOENCODING") else "utf-8"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A terminal keeps its encoding, and a letter that it lacks must not end the program.
            stream.reconfigure(encoding=None if stream.isatty() else encoding, errors="replace")
