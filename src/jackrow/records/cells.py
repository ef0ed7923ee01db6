"""Finds a board's cells among titles, labels, brackets and whatever else surrounds them."""

import re
from dataclasses import dataclass
from itertools import chain

from jackrow.records.errors import ReadError
from jackrow.records.lines import Line
from jackrow.records.values import CARD, card_words
from jackrow.rules.cards import Card
from jackrow.rules.notation import quote, tidy
from jackrow.rules.spaces import COLUMNS

_BRACKET = re.compile(r"(?:\b\w+)?\(|[)\[\]{}]")  # With the name of a call, as in Card("2S").
_SEPARATORS = re.compile(r"[\s,;:=|\"'`\u2018\u2019\u201c\u201d\u201e\u2500-\u257f\x1a]+")
_BLOCK_COMMENT = re.compile(r"/\*(?:(?!/\*).)*?\*/", re.DOTALL)
_COLOUR = re.compile(r"\x1b\[[0-9;]*m")
_ESCAPE = re.compile(r"\\u(266[0-7]|fe0f)", re.IGNORECASE)
_QUOTED_HASH = re.compile("""(["'])#+\\1""")
_HASH_CORNERS = re.compile(r"(?<![^\r\n])([ \t\d]{0,9})#+((?:[ \t,;]+[^\s,;#]+){8}[ \t,;]+)#+")
_HEADINGS = [list(COLUMNS), list("0123456789"), [str(number) for number in range(1, 11)]]
_LONGEST_HEADING = 300
_WHOLE_NUMBER = re.compile(r"^(\d{1,2})\.0+$")
_MOST_WORDS = 10_000
"""A limit that keeps a megabyte of nonsense from taking seconds."""


@dataclass(frozen=True)
class Cell:
    line: Line
    text: str
    card: Card | None

    def not_a_card(self) -> ReadError:
        return self.line.error("not_a_card", text=quote(self.text))


Row = list[Cell]


def count_cards(row: Row) -> int:
    return sum(cell.card is not None for cell in row)


def plain_listing(text: str) -> str:
    """Strips block comments and colours, unescapes suits, and turns a corner's # into *.

    Lines stay in place.
    """
    text = _BLOCK_COMMENT.sub(lambda found: re.sub(r"[^\r\n]+", " ", found[0]), text)
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), _COLOUR.sub("", text))
    return _HASH_CORNERS.sub(_star_corners, _QUOTED_HASH.sub("*", text))


def _star_corners(found: re.Match[str]) -> str:
    is_row = sum(bool(CARD.fullmatch(tidy(word))) for word in _SEPARATORS.split(found[2])) > 4
    return f"{found[1]}*{found[2]}*" if is_row else found[0]


def first_remark(lines: list[Line]) -> Cell | None:
    """The first word on a line that is neither cards nor a heading nor code, among lines that are rows."""
    rows = _without_headings([parts[0] for parts in map(_parts, lines) if len(parts) == 1])
    short = [row for row in rows if count_cards(row) < 8]
    words = (cell for row in short for cell in row if not cell.card and cell.text.isalnum())
    return next(words, None) if len(rows) - len(short) >= 10 else None


def _parts(line: Line) -> list[Row]:
    """The cells before, between and after the line's brackets."""
    return [_cells(line, text) for text in _BRACKET.split(line.uncommented)]


def _words(text: str) -> list[str]:
    # Dashes and plus signs alone are a table's rules or a list's bullets.
    words = (word.rstrip(".") for word in _SEPARATORS.split(text) if tidy(word).strip("-+."))
    return [_WHOLE_NUMBER.sub(r"\1", word) for word in words]


def _cells(line: Line, text: str) -> Row:
    words = _words(text)
    # In a row of one-word cards, 10 C is a label and a corner.
    if sum(bool(CARD.fullmatch(tidy(word))) for word in words) < 8:
        words = card_words(words)
    return [Cell(line, word, Card(word) if CARD.fullmatch(tidy(word)) else None) for word in words]


def rows_of(lines: list[Line]) -> tuple[list[Row], bool]:
    """The rows as brackets or lines divide them, and whether they are the lines of one bracketed list."""
    runs: list[Row] = [[]]
    words = 0
    for line in lines:
        words += len(_SEPARATORS.split(line.uncommented)) + len(_BRACKET.findall(line.uncommented))
        if words > _MOST_WORDS:
            raise line.error("too_many_words", most=_MOST_WORDS)
        first, *rest = _parts(line)
        runs[-1] += first
        runs += rest
    full = [number for number, run in enumerate(runs) if count_cards(run) > 5]
    if len(full) > 4:
        return _between_titles([run for run in runs if len(run) > 5]), False
    by_line: dict[int, Row] = {}
    for run in runs[full[0] : full[-1] + 1] if full else runs:
        for cell in run:
            by_line.setdefault(cell.line.number, []).append(cell)
    if full and full[0] > 0 and full[-1] < len(runs) - 1:
        return _without_headings(list(by_line.values())), True
    if rows := _between_titles(list(by_line.values())):
        return rows, False
    # Nothing looks like cards. Blame a word that was meant as one, so not a list's first: that is its corner.
    likely = chain(*(run[1:] for run in runs if len(run) >= 10), *runs)
    unread = (cell for cell in likely if not cell.card)
    raise next(unread, Cell(lines[0], lines[0].words[0], None)).not_a_card()


def _without_headings(rows: list[Row]) -> list[Row]:
    return [row for row in rows if not _heading([cell.text for cell in row])]


def _heading(words: list[str]) -> list[str]:
    """The columns' labels in the order that they stand, if these words end in them."""
    words = [word.lower() for word in words[-20:]]
    has_prefix = len(words) == 20 and len(set(words[::2])) == 1  # As in "Column A".
    labels = words[1::2] if has_prefix else words[-10:]
    return labels if sorted(labels) in map(sorted, _HEADINGS) else []


def is_mirrored(lines: list[Line]) -> bool:
    """Whether the columns are headed from j to a."""
    directions = set()
    for line in (line for line in lines if len(line.text) < _LONGEST_HEADING):
        if labels := _heading(_words(_BRACKET.sub(" ", line.uncommented))):
            directions.add(labels[::-1] in _HEADINGS)
            if len(directions) > 1 or not (labels in _HEADINGS or labels[::-1] in _HEADINGS):
                raise line.error("board_heading", text=" ".join(labels))
    return True in directions


def _between_titles(rows: list[Row]) -> list[Row]:
    rows = _without_headings(rows)
    of_cards = [n for n, row in enumerate(rows) if 2 * count_cards(row) >= len(row)]
    whole = [number for number in of_cards if len(rows[number]) >= 8]
    if sum(count_cards(rows[number]) for number in whole) == 96:  # So "Queen of Hearts" is a title.
        of_cards = whole
    # A row that is spelt in some unknown way is no title, and its words must get the blame.
    long = [number for number, row in enumerate(rows) if 10 <= len(row) <= 12]
    if len(of_cards) < 10 and len({*of_cards, *long}) >= 10:
        of_cards = sorted({*of_cards, *long})
    return rows[of_cards[0] : of_cards[-1] + 1] if of_cards else []
