"""The tables that the rules allow."""

from jackrow.rules.notation import quote

SIDE_NAMES = ("blue", "green", "red")
HAND_SIZES = {2: 7, 3: 6, 4: 6, 6: 5, 8: 4, 9: 4, 10: 3, 12: 3}
TABLES = tuple((players, sides) for players in HAND_SIZES for sides in (2, 3) if players % sides == 0)
"""Every (players, sides), with each size's default first."""


def check_table(players: int, sides: int | None = None) -> tuple[int, int]:
    """The table as (players, sides), with the default number of sides filled in."""
    allowed = [table for table in TABLES if table[0] == players]
    if not allowed:
        raise ValueError(f"a table seats 2, 3, 4, 6, 8, 9, 10 or 12 players, not {quote(players)}")
    for table in allowed:
        if sides in (None, table[1]):
            return table
    choices = " or ".join(str(table[1]) for table in allowed)
    raise ValueError(f"{players} players form {choices} sides, not {quote(sides)}")


def check_number(number: int, count: int, what: str) -> int:
    """Returns a seat's or a side's number, or raises ValueError unless it is from 0 to `count` - 1."""
    if isinstance(number, bool) or number not in range(count):
        raise ValueError(f"there is no {what} {quote(number)}; they run from 0 to {count - 1}")
    return int(number)
