"""Seeded shuffling. Stored games depend on every byte of its results, so they can never change."""

import os
import struct
from collections.abc import Iterable
from typing import TypeVar

T = TypeVar("T")


def check_seed(seed: int) -> int:
    if isinstance(seed, bool) or not hasattr(seed, "__index__"):
        raise ValueError(f"a seed is a whole number, not {type(seed).__name__}")
    return int(seed)


def seed_or_fresh(seed: int | None) -> int:
    return int.from_bytes(os.urandom(32)) if seed is None else check_seed(seed)


def shuffled(items: Iterable[T], seed: int, purpose: str) -> list[T]:
    """Returns the items in a seeded order, by Fisher-Yates on a SHAKE-256 stream.

    With 64 bits a step, the modulo's bias is below 2**-57.
    """
    import hashlib  # Loading OpenSSL would be a tenth of `import jackrow`.

    order = list(items)
    stream = hashlib.shake_256(f"jackrow {seed:x} {purpose}".encode()).digest(8 * len(order))
    words = struct.unpack(f">{len(order)}Q", stream)
    for last in range(len(order) - 1, 0, -1):
        other = words[last] % (last + 1)
        order[last], order[other] = order[other], order[last]
    return order


def seed_text(seed: int) -> str:
    return f"{seed:064x}"


def seed_hash(seed: int) -> str:
    """What a table shows before the first move: SHA-256 of the seed as 64 hexadecimal digits."""
    import hashlib

    return hashlib.sha256(seed_text(seed).encode()).hexdigest()
