"""The board's lines as tables. Within a line, a set of spaces has a bit for each place along it."""

import numpy as np

from jackrow.rules.spaces import LINES, SPACES
from jackrow.sim.state import NO_LINE

FIVE = 0b11111
NINE = 0b111111111

LINE_LENGTH = np.array([len(line) for line in LINES] + [0], np.uint8)
LINE_SPACES = np.array([[space.id for space in line] + [0] * (10 - len(line)) for line in LINES], np.uint8)
CORNERS_IN_LINE = np.zeros(48, np.uint16)
LINE_AT = np.full((100, 4), NO_LINE, np.uint8)
"""The lines through each space, in the order of `LINES`."""
PLACE_AT = np.zeros((100, 4), np.uint8)
"""How far along each of those lines the space lies."""

for _space in SPACES:
    _through = [(number, line.index(_space)) for number, line in enumerate(LINES) if _space in line]
    for _slot, (_line, _place) in enumerate(_through):
        LINE_AT[_space.id, _slot], PLACE_AT[_space.id, _slot] = _line, _place
        CORNERS_IN_LINE[_line] |= _space.is_corner << _place

BIT_AT = (1 << PLACE_AT.astype(np.uint16)).astype(np.uint16)
STARTS_AT = np.array(
    [
        [
            sum(1 << start for start in range(int(LINE_LENGTH[line]) - 4) if start <= place < start + 5)
            for line, place in zip(lines, places, strict=True)
        ]
        for lines, places in zip(LINE_AT, PLACE_AT, strict=True)
    ],
    np.uint8,
)
"""In each line through a space, where the fives start that hold it."""

SPOILED = np.array(
    [
        sum(
            1 << start
            for start in range(6)
            if any(made >> old & 1 and abs(start - old) < 4 for old in range(6))
        )
        for made in range(64)
    ],
    np.uint8,
)
"""From where a side's sequences start in a line, the starts of the fives that overlap them too much."""

LINES_THROUGH = np.array([sum(1 << int(line) for line in lines if line != NO_LINE) for lines in LINE_AT])
"""The set of lines through each space."""
OPEN_STARTS = np.array(
    [
        [[start < len(line) - 4 and not spoiled >> start & 1 for start in range(6)] for spoiled in SPOILED]
        for line in ([0] * length for length in range(11))
    ],
    np.float32,
)
"""By a line's length and where its sequences start: 1 for each five that could still become one."""
THROUGH_ROWS = np.full((NO_LINE, 10), 400, np.uint16)
"""For each place in a line: four times its space, plus the line's slot there. Others get a spare row."""
for _space_id, _slot in zip(*np.nonzero(LINE_AT != NO_LINE), strict=True):
    THROUGH_ROWS[LINE_AT[_space_id, _slot], PLACE_AT[_space_id, _slot]] = 4 * _space_id + _slot

# By space, as one word each: its four lines and its places in them; where its fives start; its own bits.
WAYS = np.hstack([LINE_AT, PLACE_AT]).astype(np.int64) @ (1 << 8 * np.arange(8))
ALL_STARTS = STARTS_AT.astype(np.int64) @ (1 << 16 * np.arange(4))
ALL_BITS = BIT_AT.astype(np.int64) @ (1 << 16 * np.arange(4))
