"""Boards as spreadsheets save them."""

import csv
import io
from pathlib import Path

import pytest

from jackrow import Board
from jackrow.records import ReadError, parse_board, read_board

SAMPLES = Path(__file__).with_name("samples")
BOARD = Board.shuffled(3)
ROWS = [[card or "**" for card in BOARD.cards[start : start + 10]] for start in range(0, 100, 10)]
LETTERS = list("abcdefghij")
NOTES = ["top", "", "the 7H is torn, a bit", "checked\ntwice", "3", "", "ok", "b", "", "bottom row"]


def sheet(rows, delimiter=","):
    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def test_columns_from_j_to_a_and_rows_numbered_with_a_point_give_the_same_board():
    board = read_board(SAMPLES / "board-columns-j-to-a.csv")
    assert board == read_board(SAMPLES / "board-row-numbers-with-point.csv")
    assert (board.card_at("b1"), board.card_at("j2")) == ("QH", "AC")


@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
@pytest.mark.parametrize(
    "rows",
    [
        [[*row, note] for row, note in zip(ROWS, NOTES, strict=True)],
        [["row", *LETTERS, "notes"], *([f"{n + 1},0", *ROWS[n], NOTES[n]] for n in range(10))],
        [["notes", "", *LETTERS], *([NOTES[n], n + 1.0, *ROWS[n]] for n in range(10))],
        [[*LETTERS[::-1], "notes"], *([*ROWS[n][::-1], NOTES[n]] for n in range(10))],
        [list(range(10, 0, -1)), *(row[::-1] for row in ROWS)],
        [[f"Column {letter.upper()}" for letter in LETTERS[::-1]], *(row[::-1] for row in ROWS)],
    ],
    ids=["notes", "labels", "notes first", "mirrored, with notes", "numbered from the right", "Column J"],
)
def test_a_sheet_reads_like_a_clean_board(rows, delimiter):
    assert parse_board(sheet(rows, delimiter)) == BOARD


def test_columns_in_no_order_are_refused():
    with pytest.raises(ReadError, match="line 1: the columns are headed a c b d"):
        parse_board(sheet([list("acbdefghij"), *ROWS]))


def test_a_fault_below_a_note_of_two_lines_is_placed_rightly():
    rows = [[*row, note] for row, note in zip(ROWS, NOTES, strict=True)]
    rows[5][2] = "1H"
    with pytest.raises(ReadError, match="line 7: '1H' is not a card"):
        parse_board(sheet(rows))
