"""The forgiving reader's second step: lines to `Key: value` entries."""

import re
from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from math import ceil

from jackrow.records.errors import ReadError
from jackrow.records.lines import Line
from jackrow.rules.cards import CARD_SPELLING
from jackrow.rules.notation import quote

_ANY_CARD = re.compile(rf"(?<!\S){CARD_SPELLING}\.?(?!\S)")
_DATA = re.compile(r"(?:10|[2-9TJQKA])[SHDC]|[A-J]\d\d?(?:-[A-J]\d\d?)?")
_SETTING = re.compile(r"\d\d?|BLUE|GREEN|RED|YES|NO|NONE|-|STANDARD|DRAW|UNFINISHED")
_HOUSE_RULE = re.compile(r"[123] (SEQUENCES? )?TO.WIN|TO.WIN:? [123]|NINE.IS.TWO|BREAKABLE|PLAY.ON$")
_FORMAT_PREFIX = "Jackrow"
_TITLE_WORDS = ("Sequence", "Game")
"""Words never taken for a misspelt key: they start many a title, and resemble the keys Sequences and Name."""
_NOTHING = (["-"], ["NONE"])
_KEY = re.compile(r"([^:\uff1a#/]{1,40})[:\uff1a](?!(?<=\d.)\d\d\b)")  # 20:15 is a time.


@dataclass(frozen=True)
class Entry:
    key: str
    lines: list[Line]
    """What follows the key on its line, then the lines that continue it."""

    def __iter__(self) -> Iterator[tuple[Line, str]]:
        """Each word, with its line."""
        lines = (line for line in self.lines if line.words not in _NOTHING)
        return ((line, word.rstrip(".") or word) for line in lines for word in line.words)

    @property
    def text(self) -> str:
        return " ".join(word for _, word in self)

    def error(self, reason: str, /, **details: object) -> ReadError:
        return self.lines[0].error(reason, **details)

    def unreadable(self, example: str) -> ReadError:
        return self.error("bad_value", key=self.key, text=quote(self.text.lower()), example=example)


@dataclass(frozen=True)
class Entries:
    """The entries of a file, in which each key stands once."""

    source: str
    by_key: dict[str, Entry]

    def get(self, key: str) -> Entry | None:
        """Returns a key's entry, or None. A key with nothing after it counts as left out."""
        entry = self.by_key.get(key)
        return entry if entry and entry.text else None

    def __getitem__(self, key: str) -> Entry:
        if key not in self.by_key:
            raise ReadError(self.source, None, "missing_key", key=key)
        return self.by_key[key]


def read_entries(lines: list[Line], keys: Collection[str], source: str) -> Entries:
    """Groups lines into entries, skipping any title. A line without a key continues the entry above it."""
    found: dict[str, Entry] = {}
    entry = None
    for line in lines:
        key, value = split_key(line, keys)
        if key in found:
            raise line.error("repeated_key", key=key, first=found[key].lines[0].number)
        if key in keys:
            found[key] = Entry(key, [value])
            # Nothing reads the format's line again, so it must not swallow the lines below it.
            entry = None if key.startswith(_FORMAT_PREFIX) else found[key]
        elif entry and not key:
            entry.lines.append(line)
        elif entry or not _is_title(key, value, keys):
            typed = key or line.words[0].capitalize()
            nearest = get_close_matches(typed[:40], keys, n=1, cutoff=0)[0]
            raise line.error("unknown_key", text=quote(typed), nearest=nearest)
    return Entries(source, found)


def split_key(line: Line, keys: Collection[str]) -> tuple[str, Line]:
    """The line's key, known or not, and the rest of it. The key is empty if there is none."""
    if found := _KEY.match(line.text):
        return _key_of(replace(line, text=found[1]).words), replace(line, text=line.text[found.end() :])
    # A spreadsheet puts the key in a cell of its own, and people forget the colon.
    words = [word for text in line.words for word in text.split("=") if word]
    for length in (2, 1):
        key, rest = _key_of(words[:length]), words[length:]
        if key in keys and (not rest or _starts_value(rest) or (key == "Rules" and _names_rule(rest))):
            return key, replace(line, text=" ".join(rest))
    return "", line


def _starts_value(words: list[str]) -> bool:
    return bool(
        _DATA.fullmatch(words[0]) or _SETTING.fullmatch(words[0]) or _ANY_CARD.match(" ".join(words[:3]))
    )


def _names_rule(words: list[str]) -> bool:
    return bool(_HOUSE_RULE.search(" ".join(words)))


def _key_of(words: list[str]) -> str:
    return " ".join(re.sub(r"(?<=[A-Z])(?=\d)|[-_]", " ", " ".join(words)).split()).capitalize()


def _is_title(key: str, value: Line, keys: Collection[str]) -> bool:
    """Whether a line at the top can be skipped without losing anything that was meant."""
    words = [word.rstrip(".") for word in value.words]
    data = sum(bool(_DATA.fullmatch(word)) for word in words)
    if _names_rule([key.upper(), *words]):
        return False
    if not data and (cards := _ANY_CARD.findall(" ".join(words[:40]))):
        # "Queen of Hearts" is a title, but "Discard SJ CJ" and "Played: jack of spades" are not.
        others = _ANY_CARD.sub("", " ".join(words[:40])).split()
        if (
            (len(cards) > 1 and len(others) < 3)
            or (key and not others)
            or (len(others) == 1 and _resembles(others[0], keys))
        ):
            return False
    if data:  # "Should I play d6?" is a title, but "green is on d6" and "Mine: the 7H" are not.
        names_key = any(_resembles(word, keys) for word in words[:20])
        return not (key or names_key) and 2 * data < len(words) - 1
    if not key:
        key, words = words[0].capitalize(), words[1:]
        return not (len(words) == 1 and _resembles(key, keys))
    return not (_resembles(key, keys) or (len(words) == 1 and _SETTING.fullmatch(words[0])))


def _resembles(word: str, keys: Collection[str]) -> bool:
    word = word[:40].capitalize()
    likely = (key for key in keys if not key.startswith(_FORMAT_PREFIX))
    return word.split(" ")[0] not in _TITLE_WORDS and bool(get_close_matches(word, likely, cutoff=0.75))


def check_version(lines: list[Line], key: str, latest: int = 1) -> int | None:
    """Returns the version, if the file names its format. A later one is refused before its keys are read."""
    for line in lines[:20]:
        found, value = split_key(line, [key])
        if found == key and value.words:
            entry = Entry(key, [value])
            if not re.fullmatch(r"[1-9][0-9]{0,8}(\.[0-9]{1,8})?", entry.text):
                raise entry.unreadable("1")
            if float(entry.text) > latest:
                raise entry.error("later_version", version=entry.text)
            return ceil(float(entry.text))
    return None
