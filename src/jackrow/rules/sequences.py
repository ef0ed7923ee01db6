"""Which sequences a new chip makes."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.spaces import FIVES_IN_LINE, FIVES_THROUGH, Five, Space

Option = tuple[Five, ...]
"""One way to score in one line: a five, or the two that make up nine in a row."""

_MASKS_THROUGH = [[five.mask for five in fives] for fives in FIVES_THROUGH]


class Sequence(NamedTuple):
    """Five of a side's chips in a row, fixed when they were made."""

    side: int
    five: Five

    @property
    def spaces(self) -> tuple[Space, ...]:
        return self.five.spaces

    def __str__(self) -> str:
        return str(self.five)

    def __repr__(self) -> str:
        return f"<sequence {self.five} of side {self.side}>"


def overlap(first: Five, second: Five) -> bool:
    """Whether two fives share more than the one space that sequences may."""
    return (first.mask & second.mask).bit_count() > 1


def has_five(own: int, space: Space) -> bool:
    """Whether `own` fills any five through the space. It is a quick test, which most moves stop at."""
    for mask in _MASKS_THROUGH[space.id]:  # noqa: SIM110 (a loop is twice as fast as `any`)
        if own & mask == mask:
            return True
    return False


def complete_fives(space: Space, own: int) -> list[Five]:
    return [five for five in FIVES_THROUGH[space.id] if own & five.mask == five.mask]


def options_by_line(
    space: Space, own: int, opposing: int, earlier: list[Five], nine_is_two: bool
) -> list[list[Option]]:
    """For each line in which the chip on `space` scores, the ways to score most; the default first.

    `own` holds that chip and the corners. Lines meet in one space, so each is settled by itself.
    """
    lines: list[list[Option]] = []
    for line, complete in groupby(complete_fives(space, own), key=lambda five: five.line):
        fixed = [five for five in earlier if five.line == line]
        fresh = [five for five in complete if not any(overlap(five, old) for old in fixed)]
        if len(fresh) > 1 and not overlap(fresh[0], fresh[-1]):
            lines.append([(fresh[0], fresh[-1])])
        elif nine_is_two and len(fixed) + bool(fresh) < 2 and (nines := _nines(line, space, own)):
            lines.append(nines)
        elif fresh:
            fresh.sort(key=lambda five: -_room_beside(five, own, opposing))
            lines.append([(five,) for five in fresh])
    return lines


def _nines(line: int, space: Space, own: int) -> list[Option]:
    """Lists each nine in a row through the space, as a pair of fives. Ten in a row holds two nines."""
    fives = FIVES_IN_LINE[line]
    nines: list[Option] = []
    for first, second in zip(fives, fives[4:], strict=False):
        nine = first.mask | second.mask
        if nine & space.bit and own & nine == nine:
            nines.append((first, second))
    return nines


def _room_beside(five: Five, own: int, opposing: int) -> int:
    """Rates the room that a five leaves for a second one in its line.

    The rating is 0 if none fits, 1 if each is blocked, else 2 + the best one's chips.
    """
    return max(
        (
            1 if other.mask & opposing else 2 + (other.mask & own).bit_count()
            for other in FIVES_IN_LINE[five.line]
            if not overlap(five, other)
        ),
        default=0,
    )


def choose(lines: list[list[Option]], named: Iterable[Five]) -> list[Five]:
    """The fives that become sequences: in each line those named, or else the default."""
    chosen = {options[0][0].line: options[0] for options in lines}
    settled: dict[int, Five] = {}
    for five in named:
        option = next((option for options in lines for option in options if five in option), None)
        if option is None:
            pair = chosen.get(five.line, ())
            inside_nine = len(pair) == 2 and pair[0].start < five.start < pair[1].start
            raise IllegalMoveError("fewer_sequences" if inside_nine else "five_not_made", five=five)
        if five.line in settled and settled[five.line] not in option:
            raise IllegalMoveError("fives_overlap", five=five, other=settled[five.line])
        chosen[five.line], settled[five.line] = option, five
    return [five for option in chosen.values() for five in option]
