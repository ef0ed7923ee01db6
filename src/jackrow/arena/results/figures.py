"""Figures and tables as text."""

from collections.abc import Mapping, Sequence

from jackrow.arena.results.estimates import Estimate
from jackrow.records.names import clean_name


def interval(rate: Estimate) -> str:
    return f"{rate.low * 100:.1f}-{rate.high:.1%}"


def duration(seconds: float) -> str:
    if not seconds:
        return "-"
    for unit, size in (("s", 1), ("ms", 1e-3), ("us", 1e-6)):
        if seconds >= size:
            return f"{seconds / size:,.1f} {unit}"
    return f"{seconds * 1e9:.0f} ns"


def table(columns: Mapping[str, Sequence[str]]) -> str:
    """Lays columns out as text, with the first set left, and the figures right."""
    padded: list[list[str]] = []
    for heading, values in columns.items():
        cells = [heading, *map(clean_name, values)]
        width = max(map(len, cells))
        padded.append([cell.rjust(width) if padded else cell.ljust(width) for cell in cells])
    return "\n".join(map("  ".join, zip(*padded, strict=True)))
