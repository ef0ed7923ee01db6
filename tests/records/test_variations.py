"""Files as people really save them give the same result as clean ones."""

import codecs
import re

import pytest

from jackrow.records import parse_board, parse_position, parse_record
from tests.records.games import BOARD, BY_HAND, POSITION, RECORD, RECORD_2
from tests.records.listings import SPELLINGS, respell

SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))


def suits(text, suffix=""):
    return re.sub(r"\b(10|[2-9TJQKA])([SHDC])", lambda found: found[1] + SUITS[found[2]] + suffix, text)


def tens(text):
    return re.sub(r"\bT([SHDC])(?=\b|x)", r"10\1", text)


def outside_names(change):
    return lambda text: "\n".join(
        line if line.startswith("Name") else change(line) for line in text.split("\n")
    )


def separated(separator):
    return outside_names(lambda line: separator.join(line.split()))


VARIATIONS = {
    "lower case": outside_names(str.lower),
    "upper case": outside_names(str.upper),
    "10H": tens,
    "10♥": lambda text: suits(tens(text)),
    "emoji suits": lambda text: suits(text, "\ufe0f"),
    "commas": separated(","),
    "commas and spaces": separated(", "),
    "semicolons": separated(";"),
    "tabs": separated("\t"),
    "extra spaces": separated("   "),
    "no-break spaces": separated("\xa0"),
    "indented": lambda text: text.replace("\n", "  \n\t"),
    "space before a colon": outside_names(lambda line: line.replace(": ", " : ")),
    "full-width colon": outside_names(lambda line: line.replace(": ", "：")),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n \n"),
    "comment lines": lambda text: text.replace("\n", "\n# Hand: 7H\n// Result: draw\n"),
    "comments after": lambda text: text.replace("\n", " # or 7H: e5\n"),
    "title": lambda text: "Friday at Grandma's\n" + text,
    "pasted from a chat": lambda text: f"```text\n{text}```\n",
    "no last newline": str.rstrip,
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "BOM left in a string": lambda text: "\ufeff" + text,
    "UTF-16": lambda text: suits(text).replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 big-endian": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: ("Café\n" + text.replace("-", "–")).encode("cp1252"),
    "long dash": lambda text: text.replace("-", "—"),
    "spaced dash": lambda text: re.sub(r"-(?=[a-j]\d)", " – ", text),
}
FILES = {
    "record": (parse_record, RECORD),
    "record by hand": (parse_record, BY_HAND),
    "position": (parse_position, POSITION),
    "board": (parse_board, BOARD),
}
UNVERSIONED = POSITION.partition("\n")[2]


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("variation", VARIATIONS)
def test_same_result_as_a_clean_file(kind, variation):
    parse, clean = FILES[kind]
    assert parse(VARIATIONS[variation](clean)) == parse(clean)


@pytest.mark.parametrize("variation", sorted(VARIATIONS.keys() - {"upper case", "lower case"}))
def test_version_2_too(variation):
    """Its names have no spaces here, since most variations change those."""
    clean = re.sub('"(Zoë|KeyError).*"', '"Ann"', RECORD_2)
    assert parse_record(VARIATIONS[variation](clean)) == parse_record(clean)


@pytest.mark.parametrize("kind", FILES)
@pytest.mark.parametrize("spelling", SPELLINGS)
def test_every_file_takes_every_spelling_of_a_card(kind, spelling):
    parse, clean = FILES[kind]
    assert parse(respell(clean, spelling)) == parse(clean)


def test_a_card_that_looks_like_a_space():
    view = parse_position("Hand H8 D6\nBlue: H8 D6")
    assert (view.hand, set(view.chips)) == (("8H", "6D"), {"h8", "d6"})
    bare = re.sub(r"\n *\d+\. \w+ +(..)[@x]", r"\n\1 ", RECORD)
    assert parse_record(bare) == parse_record(RECORD)


@pytest.mark.parametrize(
    "title",
    [
        "Sequence",
        "Sequence position",
        "Sequence: Friday night",
        "Jackrow position",
        "Blue to move",
        "Game 3: Mum against Dad",
        "Should I play d6?",
        "My position, 2030-01-02 20:15",
        "Partida del sábado",
        "Queen of Hearts",
        "Sequence as we play it",
        "=====",
        "sep=;",
    ],
)
def test_titles(title):
    assert parse_position(f"{title}\n{UNVERSIONED}") == parse_position(POSITION)
    assert parse_board(f"{title}\n{BOARD}") == parse_board(BOARD)
    assert parse_record(f"{title}\n{BY_HAND}") == parse_record(BY_HAND)


@pytest.mark.parametrize(
    "text",
    [
        UNVERSIONED.replace(": ", ",").replace(" ", ",").replace("\n", ",,,\r\n"),
        UNVERSIONED.replace(": ", " = "),
        UNVERSIONED.replace("\n", ".\n"),
        UNVERSIONED.replace(" e5", "\n  e5"),
        UNVERSIONED.replace("b5-f5", "f5-b5"),
        UNVERSIONED.replace("Sequences: b5-f5", "Red: none"),
        "\n".join(reversed(UNVERSIONED.split("\n"))),
    ],
)
def test_other_ways_to_type_a_position(text):
    assert parse_position(text) == parse_position(POSITION)


def test_house_rules_without_a_colon_are_no_title():
    assert parse_position("Rules,play on\nHand,7H").rules.play_on


ROWS = [row.split() for row in BOARD.splitlines()]
LABELLED = [["", *"abcdefghij"], *([str(number), *row] for number, row in enumerate(ROWS, 1))]


@pytest.mark.parametrize("rows", [ROWS, LABELLED], ids=["bare", "labelled"])
@pytest.mark.parametrize("corner", ["**", "", "Free", "★"])
@pytest.mark.parametrize(("separator", "quote"), [(",", ""), (";", '"'), ("\t", "")])
def test_board_from_a_spreadsheet(rows, corner, separator, quote):
    lines = [
        separator.join(quote + cell.replace("**", corner) + quote for cell in [*row, ""]) for row in rows
    ]
    assert parse_board("\r\n".join([*lines, separator * 10]).encode("utf-8-sig")) == parse_board(BOARD)
