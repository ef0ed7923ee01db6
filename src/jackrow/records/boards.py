"""Reads a layout of the cards, typed by hand or saved from a spreadsheet."""

import re
from collections import Counter
from itertools import dropwhile

from jackrow.records.entries import CARD, Entry, check_version
from jackrow.records.errors import ReadError
from jackrow.records.lines import Line, read_lines
from jackrow.records.values import read_cards
from jackrow.rules.board import CORNER_MARK, STANDARD_BOARD, Board
from jackrow.rules.cards import Card
from jackrow.rules.spaces import COLUMNS, SPACES

_CORNER = re.compile(r"[*X_.★☆-]+|FREE|WILD|JOKER|CORNER")
_HEADING = list(COLUMNS.upper())


def parse_board(data: str | bytes, source: str = "board") -> Board:
    """Ten rows of ten cards. Corners are `**` or empty; row numbers and column letters may stay."""
    lines = read_lines(data, source)
    check_version(lines, "Jackrow board")
    rows = list(dropwhile(_is_title, lines))
    if not rows:
        raise ReadError(source, None, "board_rows", count=0)
    return _read_rows(rows)


def read_board_entry(entry: Entry | None) -> Board:
    """The board inside a record or a position."""
    if entry is None or entry.text == "STANDARD":
        return STANDARD_BOARD
    return _read_rows([line for line in entry.lines if line.words])


def _is_title(line: Line) -> bool:
    words = line.words
    return 2 * sum(bool(CARD.fullmatch(word)) for word in words) < len(words)


def _read_rows(lines: list[Line]) -> Board:
    rows = [(line, line.words) for line in lines if line.words[-10:] != _HEADING]
    if len(rows) == 1 and len(words := rows[0][1]) == len(SPACES):
        rows = [(rows[0][0], words[start : start + 10]) for start in range(0, len(SPACES), 10)]
    seen: Counter[Card] = Counter()
    cards: list[Card | None] = []
    for number, (line, words) in enumerate(rows[:10], 1):
        cards += _read_row(line, words, number, seen)
    if len(rows) != 10:
        raise (rows[10][0] if len(rows) > 10 else lines[-1]).error("board_rows", count=len(rows))
    return Board(tuple(cards))  # 96 cards, no jack and no third copy: each must be there twice.


def _read_row(line: Line, words: list[str], number: int, seen: Counter[Card]) -> list[Card | None]:
    if words[0].rstrip(".:") == str(number):
        words = words[1:]
    if number in (1, 10) and len(words) == 8 and not any(map(_CORNER.fullmatch, words)):
        words = [CORNER_MARK, *words, CORNER_MARK]
    if len(words) != 10:
        raise line.error("board_row", row=number, count=len(words))
    row: list[Card | None] = []
    for space, word in zip(SPACES[10 * (number - 1) :], words, strict=False):
        if space.is_corner and _CORNER.fullmatch(word):
            row.append(None)
            continue
        [card] = read_cards([(line, word)], Counter() if space.is_corner else seen)
        if space.is_corner or card.rank == "J":
            raise line.error("board_corner" if space.is_corner else "board_jack", space=space, card=card)
        row.append(card)
    return row
