"""Players' names, which are kept as typed."""

import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from jackrow.tables.refusals import Refusal

NAME_LENGTH = 40
"""The longest name, in code points: one emoji of a family takes seven."""
# These would reorder the text around a name as well.
_DIRECTION_CONTROLS = set("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")


class Person(NamedTuple):
    """A player, as a table needs to know them."""

    id: str
    name: str = ""
    is_guest: bool = False
    """They came with no key, and so were given one."""
    named_at: float = 0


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


def distinct_names(people: Iterable[Person]) -> dict[str, str]:
    """Each person's name, by id.

    Of namesakes, whoever has had it longest keeps it; the others get a number.
    """
    names: dict[str, str] = {}
    for person in sorted(people, key=lambda each: (each.named_at, each.id)):
        if person.id not in names:
            names[person.id] = distinct_name(person.name, names.values())
    return names


def distinct_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number if it looks like one of those taken."""
    looks, wanted, number = set(map(look_of, taken)), name, 1
    while wanted and look_of(wanted) in looks:
        number += 1
        suffix = f" ({number})"
        wanted = name[: NAME_LENGTH - len(suffix)] + suffix
    return wanted


@lru_cache(maxsize=8192)
def look_of(name: str) -> str:
    """What is left of a name without its case, spacing and invisible characters."""
    visible = (each for each in unicodedata.normalize("NFKC", name) if unicodedata.category(each) != "Cf")
    return " ".join("".join(visible).casefold().split())
