"""Players' names, which are kept as typed."""

import unicodedata
from collections.abc import Iterable

from jackrow.tables.refusals import Refusal

NAME_LENGTH = 40
"""In code points: one emoji of a family takes seven."""
# These would reorder the text around a name as well.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


def check_name(typed: str | None) -> str:
    if typed is None:
        return ""
    name = typed.strip()
    if len(name) > NAME_LENGTH:
        raise Refusal("long_name", limit=NAME_LENGTH)
    categories = {unicodedata.category(character) for character in name}
    if categories & {"Cc", "Cs", "Zl", "Zp"} or _DIRECTION_CONTROLS & set(name):
        raise Refusal("unprintable_name")
    if categories <= {"Cf", "Zs", "Mn"}:
        raise Refusal("empty_name")
    return name


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one of those taken."""
    looks, wanted, number = set(map(_look, taken)), name, 1
    while wanted and _look(wanted) in looks:
        number += 1
        suffix = f" ({number})"
        wanted = name[: NAME_LENGTH - len(suffix)] + suffix
    return wanted


def _look(name: str) -> str:
    visible = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf")
    return " ".join("".join(visible).casefold().split())
