"""Boards as people have them."""

import json
import re

import pytest

from jackrow import Board
from jackrow.records import ReadError, parse_board
from tests.records.games import BOARD, line_of
from tests.records.listings import LISTINGS, ROWS, SPELLINGS, flat, lines, respell, with_corners

EXPECTED = Board.shuffled(3)


def refusal(text):
    with pytest.raises(ReadError) as caught:
        parse_board(text)
    return caught.value


@pytest.mark.parametrize("listing", LISTINGS)
def test_any_mark_in_a_corner(listing):
    for mark in ("**", "F", "C", "XX", "JK", "", None, 0, -1, 10, "free space", "🃏", "?"):
        assert parse_board(LISTINGS[listing](with_corners(mark))) == EXPECTED, mark


@pytest.mark.parametrize("listing", ["a grid", "rows numbered from 0", "JSON on one line", "TypeScript"])
def test_a_hash_in_a_corner_starts_no_comment(listing):
    assert parse_board("# mine #\n" + LISTINGS[listing](with_corners("#"))) == EXPECTED


@pytest.mark.parametrize("listing", LISTINGS)
def test_any_spelling_of_the_cards(listing):
    for spelling in SPELLINGS:
        assert parse_board(respell(LISTINGS[listing](ROWS), spelling)) == EXPECTED, spelling


def test_a_board_printed_in_colour():
    assert parse_board(re.sub(r"\w[HD]", "\x1b[1;31m\\g<0>\x1b[0m", BOARD)) == EXPECTED


def test_suits_that_json_has_escaped():
    assert parse_board(json.dumps([[respell(cell, "♠2") for cell in row] for row in ROWS])) == EXPECTED


@pytest.mark.parametrize("listing", LISTINGS)
@pytest.mark.parametrize("space", [1, 8, 10, 45, 89, 91, 98])
def test_a_mistyped_card_gets_its_line_and_its_word(listing, space):
    rows = with_corners("FREE")
    rows[space // 10][space % 10] = "7z"
    text = LISTINGS[listing](rows)
    error = refusal(text)
    assert (error.reason, error.details, error.line) == ("not_a_card", {"text": "'7z'"}, line_of(text, "7z"))


@pytest.mark.parametrize("listing", LISTINGS)
def test_cards_spelt_in_no_known_way(listing):
    text = LISTINGS[listing]([[cell if cell == "**" else f"kort{cell}" for cell in row] for row in ROWS])
    error = refusal(text)
    assert (error.details, error.line) == ({"text": "'kortTH'"}, line_of(text, "kortTH"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Dear diary", "line 1: 'Dear' is not a card"),
        ("[]", "line 1: '[]' is not a card"),
        (
            json.dumps(flat(ROWS)[:50] + flat(ROWS)[51:]),
            "line 1: a board's rows hold 96 cards, not 95; one QD is missing",
        ),
        (
            json.dumps([*ROWS[:3], ROWS[3][1:], [ROWS[3][0], *ROWS[4]], *ROWS[5:]]),
            "line 1: row 4 has 9 spaces",
        ),
        (re.sub("(?m)^5 .*\n", "", lines(ROWS, "{n} {row}", first=1)), "line 5: this is row 5 from the top"),
        (lines(ROWS[:4] + ROWS[5:], "{row}"), "line 9: a board has 10 rows, not 9"),
        ("2S " * 20_000, "line 1: this is more than the 10000 words"),
        (BOARD.replace("** TH TD", "**"), "line 1: row 1 has 8 spaces"),
        (lines([row[:4] + row[5:] for row in ROWS], "{row}"), "line 1: row 1 has 9 spaces"),
        (BOARD + BOARD, "line 11: a board has 10 rows, not 20"),
        (json.dumps(flat(with_corners("JD"))), "line 1: a1 is a corner"),
    ],
    ids=lambda text: text[:20],
)
def test_other_faults(text, message):
    assert str(refusal(text)).startswith(f"board, {message}")
