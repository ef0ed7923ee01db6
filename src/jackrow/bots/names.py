"""How a bot is named: `my_bot.py`, `my_bot.py:MyBot,depth=3`, `module:MyBot`, `bot.js` or `exec:COMMAND`."""

import ast
import os
import re
import shlex
import subprocess
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple, Self

from jackrow.bots.base import LEVELS
from jackrow.rules.notation import quote

PROGRAM = "exec:"
_SETTINGS = r"(?P<settings>(?:,\w+=.*)?)"
_IN_A_FILE = re.compile(rf"(?P<source>.+?\.py)(?::(?P<class_name>\w+))?{_SETTINGS}", re.I | re.S)
_IN_A_MODULE = re.compile(rf"(?P<source>.+?):(?P<class_name>\w+){_SETTINGS}", re.S)


class BotName(NamedTuple):
    """A Python bot's name, in parts."""

    source: str
    class_name: str
    """The class's name, or empty if the file's only bot is meant."""
    settings: str
    """The parameters as typed, from the first comma on."""

    @classmethod
    def parse(cls, name: object) -> Self:
        found = isinstance(name, str) and (_IN_A_FILE.fullmatch(name) or _IN_A_MODULE.fullmatch(name))
        if not found:
            raise ValueError(
                f"there is no bot called {quote(name)}; choose from {', '.join(LEVELS)}, or name your own "
                'as my_bot.py, my_bot.py:MyBot,depth=3, package.module:MyBot or "exec:COMMAND"'
            )
        return cls(**found.groupdict(""))

    @property
    def is_file(self) -> bool:
        return self.source.lower().endswith(".py")

    @property
    def parameters(self) -> dict[str, object]:
        """The parameters by name. A value is a Python literal, or else text."""
        return {key: _value(text) for key, text in settings_in(self.settings).items()}

    def __str__(self) -> str:
        return f"{self.source}{self.class_name and ':'}{self.class_name}{self.settings}"


def settings_in(text: str) -> dict[str, str]:
    """Splits text such as `,depth=3,book=a.txt` into names and values."""
    _, *parts = re.split(r",(\w+)=", text)
    return dict(zip(parts[::2], parts[1::2], strict=True))


def settings_text(parameters: Mapping[str, object]) -> str:
    """Writes parameters as `settings_in` reads them. A long value, such as an array, is only hinted at."""
    shown = {key: repr(value) for key, value in parameters.items()}
    return "".join(f",{key}={text if len(text) < 200 else '<large>'}" for key, text in shown.items())


def is_built_in(name: object) -> bool:
    return isinstance(name, str) and name.partition(",")[0] in LEVELS


def is_program(name: object) -> bool:
    return isinstance(name, str) and (name.startswith(PROGRAM) or _is_javascript(name))


def _is_javascript(name: str) -> bool:
    return name.lower().endswith(".js") and not re.search(r",\w+=", name)


def command_in(name: str) -> list[str]:
    """The words of a program's command, split as a shell would, though none is run."""
    if not name.startswith(PROGRAM):
        return ["node", name]
    command = name.removeprefix(PROGRAM)
    try:
        words = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise ValueError(f"the command in {name} can't be read: {str(error).lower()}") from None
    if not words:
        raise ValueError('exec: needs a command, as in "exec:node bot.js"')
    return words


def as_typed(words: Iterable[str]) -> str:
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def short_name(name: str) -> str:
    """What to call a bot at a table: its class or its file, with any parameters."""
    if is_built_in(name):
        return name
    try:
        if is_program(name):
            words = [Path(word) for word in command_in(name) if not word.startswith("-")]
            return next((word for word in reversed(words) if word.suffix), words[0]).stem
        parts = BotName.parse(name)
    except (ValueError, IndexError):
        return name
    return (parts.class_name or Path(parts.source).stem) + parts.settings


def _value(text: str) -> object:
    try:
        return ast.literal_eval(text)
    except (ValueError, SyntaxError, TypeError):
        return text
