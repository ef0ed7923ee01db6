"""Reads a layout of the cards: typed by hand, saved from a spreadsheet, or copied from a program.

The cards' order makes the board, from right to left if the columns are headed so. Everything else in the file
serves to notice a fault, and to place it.
"""

import re
from collections import Counter
from itertools import chain

from jackrow.records.cells import Cell, Row, count_cards, first_remark, is_mirrored, plain_listing, rows_of
from jackrow.records.entries import Entry, check_version
from jackrow.records.errors import ReadError
from jackrow.records.lines import Line, read_lines, read_text
from jackrow.records.sheets import without_notes
from jackrow.records.values import read_cards
from jackrow.rules.board import STANDARD_BOARD, Board
from jackrow.rules.cards import CARDS, Card
from jackrow.rules.notation import quote
from jackrow.rules.spaces import COLUMNS, SPACES

_OPEN_SPACES = [space for space in SPACES if not space.is_corner]
_CARDS_BEFORE_A_CORNER = (0, 8, 88, 96)


def parse_board(data: str | bytes, source: str = "board") -> Board:
    """Reads a board from ten rows of ten cards, or a list of them all.

    Raises ReadError if it can't. A corner is any mark that is no card, or nothing.
    """
    lines = read_lines(without_notes(plain_listing(read_text(data, source))), source)
    check_version(lines, "Jackrow board")
    return _read_board(lines)


def read_board_entry(entry: Entry | None) -> Board:
    """The board inside a record or a position."""
    if entry is None or entry.text == "STANDARD":
        return STANDARD_BOARD
    lines = [line for line in entry.lines if line.words]
    board = _read_board(lines)
    # A board's own file may end in a remark. Here that is more likely a misspelt key, and must not be lost.
    if remark := first_remark(lines):
        raise remark.not_a_card()
    return board


def _read_board(lines: list[Line]) -> Board:
    mirrored, board = is_mirrored(lines), _read_as_listed(lines)
    return (
        Board(tuple(board.cards[10 * each.row + 9 - each.column] for each in SPACES)) if mirrored else board
    )


def _read_as_listed(lines: list[Line]) -> Board:
    rows, is_list = rows_of(lines)
    is_grid = 2 * sum(len(row) >= 10 >= count_cards(row) for row in rows) > len(rows)
    is_labelled = 2 * sum(row[0].card is None for row in rows) > len(rows)
    if not is_grid or (is_list and not is_labelled):
        # A list's lines may break anywhere. But if they are rows, they show best where a card is missing.
        try:
            return _read_list(list(chain(*rows)))
        except ReadError as error:
            if error.reason != "board_cards" or not (is_grid or len(rows) == 10):
                raise
    cards = [cell for number, row in enumerate(rows[:10], 1) for cell in _read_row(row, number, len(rows))]
    if len(rows) != 10:
        raise rows[:11][-1][0].line.error("board_rows", count=len(rows))
    return _board_of(cards)


def _read_row(row: Row, number: int, rows: int) -> Row:
    """Returns a row's cards, without corners or label."""
    are_cards, has_corners = [cell.card is not None for cell in row], number in (1, 10)
    if sum(are_cards) == 8 and (has_corners or number == rows):
        start = are_cards.index(True)
        if all(are_cards[start : start + 8]):
            return row[start : start + 8]
    line, row = row[0].line, _without_label(row, number)
    count = len(row)
    if has_corners:
        for cell, space in ((row[0], SPACES[10 * number - 10]), (row[-1], SPACES[10 * number - 1])):
            if cell.card and count == 10:
                raise cell.line.error("board_corner", space=space, card=cell.card)
    for cell in row[1:-1] if has_corners and (count > 8 or row[0].text == row[-1].text) else row:
        if not cell.card:
            raise cell.not_a_card()
    if count != 10:
        raise line.error("board_row", row=number, count=count)
    return row


def _without_label(row: Row, number: int) -> Row:
    """Strips a row's label. Rows are numbered from 1 or from 0, or lettered, at either end."""
    labels = (str(number), str(number - 1), COLUMNS[number - 1])
    if row[0].text.lower() == "row" and len(row) > 1:
        row = row[1:]
    # Beside corners a label is told by the count, since 0 or A can be a corner's mark too.
    spare = number not in (1, 10) or len(row) > 10
    if spare and len(row) > 1 and row[0].text.lower() in labels:
        return row[1:-1] if len(row) > 11 and row[-1].text == row[0].text else row[1:]
    if len(row) > 10 and re.fullmatch("[0-9]{1,2}", row[0].text):
        raise row[0].line.error("board_label", row=number, text=quote(row[0].text))
    return row[:-1] if len(row) == 11 and row[-1].text.lower() in labels else row


def _read_list(cells: Row) -> Board:
    cards, strays = [], []
    for cell in cells:
        if cell.card:
            cards.append(cell)
        elif len(cards) not in _CARDS_BEFORE_A_CORNER:
            strays.append(cell)
    if len(cards) == len(SPACES):
        raise cards[0].line.error("board_corner", space=SPACES[0], card=cards[0].card)
    if len(cards) == len(_OPEN_SPACES) and not strays:
        return _board_of(cards)
    if len(cards) != len(_OPEN_SPACES):
        # With a card too few or too many the corners look astray as well, but their mark repeats.
        copies = Counter(cell.text for cell in cells)
        strays = [cell for cell in strays + cells if not cell.card and copies[cell.text] not in (2, 3, 4)]
    if strays:
        raise strays[0].not_a_card()
    seen = Counter(_checked(cards))
    missing = next(card for card in CARDS if card.rank != "J" and seen[card] < 2)
    raise cells[-1].line.error("board_cards", count=len(cards), card=missing)


def _checked(cells: Row) -> list[Card]:
    cards = read_cards(((cell.line, cell.text) for cell in cells), Counter())
    for number, cell in enumerate(cells):
        if cards[number].rank == "J":
            raise cell.line.error("board_jack", space=_OPEN_SPACES[: number + 1][-1], card=cell.card)
    return cards


def _board_of(cells: list[Cell]) -> Board:
    """Makes a board of 96 cards. With no jack and no third copy among them, each must be there twice."""
    shown = dict(zip(_OPEN_SPACES, _checked(cells), strict=True))
    return Board(tuple(map(shown.get, SPACES)))
