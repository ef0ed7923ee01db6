"""Players' names, which are kept as typed."""

import unicodedata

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
