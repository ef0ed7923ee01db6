"""What a spreadsheet adds to a board: columns of notes, and numbers with a decimal point."""

import csv
import io
import re
from collections import Counter

from jackrow.records.values import CARD
from jackrow.rules.notation import tidy

_LABEL = re.compile(r"(\d{1,2})(?:[.,]0+)?|([A-J])|")


def without_notes(text: str) -> str:
    """Cuts a spreadsheet down to its ten columns of cards and their labels, line for line.

    Other text stays.
    """
    for delimiter in ",;\t|":
        reader = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter)
        try:
            rows = [(row, reader.line_num) for row in reader]
        except csv.Error:
            continue
        if columns := _columns_of_cards([row for row, _ in rows]):
            ends = [0, *(end for _, end in rows)]
            lines = (_kept(row, columns) + "\n" * (end - ends[n]) for n, (row, end) in enumerate(rows))
            return "".join(lines)
    return text


def _is_card(field: str) -> bool:
    return len(field) < 30 and bool(CARD.fullmatch(tidy(field)))


def _columns_of_cards(rows: list[list[str]]) -> range | None:
    counts = Counter(column for row in rows[:40] for column, field in enumerate(row[:40]) if _is_card(field))
    full = sorted(column for column, count in counts.items() if count >= 7)
    return range(full[0], full[0] + 10) if len(full) == 10 and full[-1] - full[0] == 9 else None


def _kept(row: list[str], columns: range) -> str:
    """Returns a row's label and cells.

    A card outside the columns stays, since it shows a row that slipped.
    """
    if row and row[0].lstrip().startswith(("#", "//")) and not any(map(_is_card, row[1:])):
        return ""
    labels = [
        found[1] or found[2] for field in row[: columns.start] if (found := _LABEL.fullmatch(tidy(field)))
    ]
    cells = [field for column, field in enumerate(row) if column in columns or _is_card(field)]
    return re.sub(r"[\r\n]", " ", ",".join([*[label for label in labels if label][-1:], *cells]))
