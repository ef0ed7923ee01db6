"""Boards and cards as other programs write them."""

import json
import pprint
import re
import textwrap

from tests.records.games import BOARD

ROWS = [row.split() for row in BOARD.splitlines()]
WORDS = "two three four five six seven eight nine ten jack queen king ace"
RANKS = dict(
    zip(
        "23456789TJQKA",
        WORDS.split(),
        strict=True,
    )
)
SUITS = {"S": "spades", "H": "hearts", "D": "diamonds", "C": "clubs"}
SYMBOLS = dict(zip("SHDC", "♠♥♦♣", strict=True))
SPELLINGS = {
    "S2": lambda rank, suit: suit + rank,
    "♠2": lambda rank, suit: SYMBOLS[suit] + rank.replace("T", "10"),
    "2 ♠": lambda rank, suit: f"{rank} {SYMBOLS[suit]}",
    "2_of_spades": lambda rank, suit: f"{rank if rank.isdigit() else RANKS[rank]}_of_{SUITS[suit]}",
    "2 of Spades": lambda rank, suit: f"{rank.replace('T', '10')} of {SUITS[suit].title()}",
    "two of spades": lambda rank, suit: f"{RANKS[rank]} of {SUITS[suit]}",
    "spade-2": lambda rank, suit: f"{SUITS[suit][:-1]}-{rank}",
}


def respell(text, spelling):
    def spell(found):
        return SPELLINGS[spelling](found[1].replace("10", "T"), found[2])

    return re.sub(r"\b(10|[2-9TJQKA])([SHDC])(?=\b|x)", spell, text)


def with_corners(mark):
    return [[mark if cell == "**" else cell for cell in row] for row in ROWS]


def flat(rows):
    return [cell for row in rows for cell in row]


def lines(rows, form, separator=" ", first=0):
    return "".join(
        form.format(n=number, row=separator.join(map(str, row))) + "\n"
        for number, row in enumerate(rows, first)
    )


LISTINGS = {
    "a grid": lambda rows: lines(rows, "{row}"),
    "JSON on one line": json.dumps,
    "JSON with a cell to a line": lambda rows: json.dumps(rows, indent=2),
    "JSON with more in it": lambda rows: json.dumps({"name": "as printed", "board": rows, "size": [10, 10]}),
    "one JSON list": lambda rows: json.dumps(flat(rows)),
    "one JSON list, a cell to a line": lambda rows: json.dumps(flat(rows), indent=1),
    "one list, wrapped": lambda rows: "cards = " + textwrap.fill(repr(flat(rows)), 60),
    "Python tuples": lambda rows: (
        "BOARD = " + pprint.pformat(tuple(map(tuple, rows)), width=40, compact=True)
    ),
    "Python text": lambda rows: f'LAYOUT = """\n{lines(rows, "{row}")}"""\n',
    "TypeScript": lambda rows: (
        "/* The board,\n * as 2S 3S. */\nexport const BOARD: string[][] = [\n"
        + "".join(f"  {row}, // row {number}\n" for number, row in enumerate(rows))
        + "] as const;\nexport default BOARD;\n"
    ),
    "Java": lambda rows: "String[][] b = " + json.dumps(rows).replace("[", "{").replace("]", "}") + ";",
    "rows in one pair of brackets": lambda rows: "cards = [\n" + lines(rows, "{row}", ", ") + "]\n",
    "rows numbered from 0": lambda rows: "  0 1 2 3 4 5 6 7 8 9\n" + lines(rows, "{n} {row}"),
    "rows labelled in words": lambda rows: lines(rows, "Row {n}: {row}", first=1),
    "rows numbered at both ends": lambda rows: lines(rows, "{n} | {row} | {n}", first=1),
    "a ruled table": lambda rows: lines(rows, "| {row} |\n+----+----+", " | "),
    "cells in brackets": lambda rows: lines(rows, "[{row}]", "] ["),
}
