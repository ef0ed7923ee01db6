"""The forgiving reader's first step: bytes as people save them, to numbered lines of tidy words."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from jackrow.records.errors import ReadError
from jackrow.rules.notation import tidy

MAX_BYTES = 1_000_000
"""The largest input accepted. It is what "1 MB" means in files, at the server and in the page."""

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_COMMENT = re.compile("#|//|```")  # The last is the fence around text pasted from a chat.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SEPARATORS = re.compile(r"[\s,;|\"'\u2018\u2019\u201c\u201d\u201e\x1a]+")


@dataclass(frozen=True)
class Line:
    source: str
    number: int
    text: str
    """The line as it was typed, with any comment."""

    @property
    def uncommented(self) -> str:
        return _COMMENT.split(self.text.translate(_FULL_WIDTH), maxsplit=1)[0]

    @cached_property
    def words(self) -> list[str]:
        """The line's words in upper case, without the comment, however they were separated."""
        spaced = _SEPARATORS.sub(" ", tidy(self.uncommented))
        return re.sub(r"(?<=\d) ?-+ ?(?=[A-J]\d)", "-", spaced).split()

    def error(self, reason: str, /, **details: object) -> ReadError:
        return ReadError(self.source, self.number, reason, **details)


def read_text(data: str | bytes, source: str) -> str:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        raise ReadError(source, None, "too_large")
    text = data if isinstance(data, str) else data.decode(encoding_of(data), "replace")
    if "\0" in text:
        raise ReadError(source, None, "not_text")
    return text.lstrip("\ufeff")


def read_lines(text: str, source: str, most: int = 500) -> list[Line]:
    """The lines that say something, numbered as an editor numbers them.

    `most` keeps a megabyte of nonsense from taking seconds.
    """
    numbered = enumerate(re.split("\r{0,2}\n|\r", text), 1)
    lines = (Line(source, number, typed) for number, typed in numbered if typed.strip(" \t,;")[:1] not in "#")
    kept = list(islice((line for line in lines if line.words), most + 1))
    if len(kept) > most:
        raise kept[-1].error("too_many_lines", most=most)
    if not kept:
        raise ReadError(source, None, "empty")
    return kept


def encoding_of(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Cards and a table's rules look like a mess to it, so no amount of that rules a reading out.
    found = from_bytes(data, cp_isolation=_ENCODINGS, threshold=float("inf"), preemptive_behaviour=False)
    # Our own files are UTF-8, and an odd name must not make another reading look better.
    best = min(found, key=lambda each: each.chaos - ("utf_8" in each.could_be_from_charset), default=None)
    return best.encoding if best else "utf_8"
