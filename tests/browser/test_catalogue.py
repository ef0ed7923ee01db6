"""The page keeps up with the server: a message for every code, and a type for every schema."""

import re
import runpy
from pathlib import Path
from typing import Literal, get_args

import pytest

from jackrow.analysis import reasons
from jackrow.records import errors as file_errors
from jackrow.rules import errors as move_errors
from jackrow.server.api.players import Mark
from jackrow.server.pages import WEB, catalogues, languages
from jackrow.tables import refusals
from jackrow.tables.state import BoardKind, Ending, NoticeKind, Reaction, StandIn

SCRIPTS = "".join(path.read_text(encoding="utf-8") for path in WEB.rglob("*.js"))
SERVER_WORDING = {
    "error": move_errors.MESSAGES
    | {code: text for kind in refusals.MESSAGES.values() for code, text in kind.items()},
    "file": file_errors.MESSAGES,
    "reason": reasons.MESSAGES,
}
SERVER_CODES = {
    "notice": NoticeKind,
    "reaction": Reaction,
    "ending": Ending,
    "house.board": BoardKind,
    "missed.ended": Ending,
    "games.mark": Mark,
    "tag.stand_in": Literal[StandIn, "left"],
}


def catalogue(language):
    """Each key's placeholders. A key's plural forms count as one, since languages differ in them."""
    found = {}
    for key, text in catalogues()[language].items():
        assert text.strip(), key
        plain = re.sub(r"\.(zero|one|two|few|many|other)$", "", key)
        found.setdefault(plain, set()).update(placeholders(text))
    return found


def placeholders(text):
    return set(re.findall(r"\{(\w+)\}", text))


ENGLISH = catalogue("en")


@pytest.mark.parametrize("language", sorted({"nb", *languages()} - {"en"}))
def test_each_language_has_every_message_with_the_same_values(language):
    assert catalogue(language) == ENGLISH


@pytest.mark.parametrize("prefix", SERVER_WORDING)
def test_every_code_from_the_server_has_a_message_that_its_details_can_fill(prefix):
    for code, text in SERVER_WORDING[prefix].items():
        assert ENGLISH[f"{prefix}.{code}"] <= placeholders(text), code


def test_every_value_from_the_server_has_a_message():
    keys = {f"{prefix}.{code}" for prefix, codes in SERVER_CODES.items() for code in get_args(codes)}
    assert keys - ENGLISH.keys() == set()


def test_every_key_in_the_scripts_has_a_message():
    sections = "|".join({key.partition(".")[0] for key in ENGLISH if "." in key})
    used = {
        *re.findall(r'\b(?:t|rich)\("([\w.]+)"', SCRIPTS),
        *re.findall(rf'[?:] "((?:{sections})\.[\w.]+)"', SCRIPTS),
    }
    assert len(used) > 200
    assert used - ENGLISH.keys() == set()


def test_every_message_is_used():
    written_by_the_server = ("alert.", "preview.")
    families = (*written_by_the_server, *re.findall(r"`([\w.]+\.)\$\{", SCRIPTS))
    unused = {key for key in ENGLISH if f'"{key}"' not in SCRIPTS and not key.startswith(families)}
    assert unused == {"language.name"}


def test_the_generated_types_are_current():
    script = runpy.run_path(str(Path(__file__).parents[2] / "scripts/web_types.py"))
    assert script["TARGET"].read_text(encoding="utf-8") == script["declarations"](), (
        "run scripts/web_types.py"
    )
