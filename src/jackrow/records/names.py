"""Players' names, which are the only free text in a record."""

import json
import re

from jackrow.records.entries import Entry

# Control codes, line breaks, lone surrogates, and the marks that reverse the text around them.
_UNSAFE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_QUOTED = re.compile(r'["\u201c]((?:[^"\\]|\\.)*)["\u201d][\s,;]*(?:(?:#|//).*)?')


def clean_name(name: str) -> str:
    """Returns the name as one line that is safe to print."""
    return " ".join(_UNSAFE.sub(" ", name).split())


def write_name(name: str) -> str:
    return json.dumps(name, ensure_ascii=False)


def read_name(entry: Entry) -> str:
    if len(entry.lines) > 1:
        raise entry.unreadable('"Blue team", on one line')
    typed = clean_name(entry.lines[0].text).lstrip(",; ")
    if not typed.startswith(('"', "\u201c")):
        return typed.split(" # ")[0].rstrip(",; ")
    try:
        if found := _QUOTED.fullmatch(typed):
            return str(json.loads(f'"{found[1]}"'))
    except ValueError:
        pass
    raise entry.unreadable('"Blue team"')
