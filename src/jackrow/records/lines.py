"""The forgiving reader's first step: bytes as people save them, to numbered lines of tidy words."""

import codecs
import re
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from jackrow.records.errors import ReadError
from jackrow.rules.notation import tidy

MAX_BYTES = 1_000_000
"""What "1 MB" means, in files, at the server and in the page."""

_MARKS = (  # UTF-32's mark begins with UTF-16's, so it comes first.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_COMMENT = re.compile("#|//|```")  # The last is the fence around text pasted from a chat.
_FULL_WIDTH = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)}
_SEPARATORS = re.compile(r"[\s,;|\"'\u2018\u2019\u201c\u201d\u201e\x1a]+")


@dataclass(frozen=True)
class Line:
    source: str
    number: int
    text: str
    """As it was typed, with any comment."""

    @property
    def uncommented(self) -> str:
        return _COMMENT.split(self.text.translate(_FULL_WIDTH), maxsplit=1)[0]

    @cached_property
    def words(self) -> list[str]:
        """In upper case, without the comment, however they were separated."""
        spaced = _SEPARATORS.sub(" ", tidy(self.uncommented))
        return re.sub(r"(?<=\d) ?-+ ?(?=[A-J]\d)", "-", spaced).split()

    def error(self, reason: str, /, **details: object) -> ReadError:
        return ReadError(self.source, self.number, reason, **details)


def read_text(data: str | bytes, source: str) -> str:
    if len(data.encode(errors="replace") if isinstance(data, str) else data) > MAX_BYTES:
        raise ReadError(source, None, "too_large")
    text = data if isinstance(data, str) else decode(data)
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


def evident_encoding(start: bytes) -> str | None:
    """What the first bytes give away. None leaves UTF-8 and Windows-1252."""
    for mark, encoding in _MARKS:
        if start.startswith(mark):
            return encoding
    even, odd = start[::2].count(0), start[1::2].count(0)
    if max(even, odd) > len(start) / 4:  # UTF-16 without its mark: every other byte of plain text is 0.
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def decode(data: bytes) -> str:
    if encoding := evident_encoding(data):
        return data.decode(encoding, "replace")
    try:
        return data.decode("utf-8")
    except UnicodeDecodeError:
        return data.decode("cp1252", "replace")
