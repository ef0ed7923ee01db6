"""The weights file: a header, the networks as little-endian 32-bit floats, and a SHA-256 of both."""

import hashlib
import os
from dataclasses import dataclass, field
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

import numpy as np

from jackrow._files import write_whole
from jackrow.evaluation.layout import (
    KINDS,
    MUST_BLOCK,
    NETWORK,
    ORDER_PARTS,
    ORDERING,
    USUAL_CORRECTIONS,
    kind_of,
)
from jackrow.sim.layout import Array, aligned

FORMAT = 4
VARIABLE = "JACKROW_WEIGHTS"
"""The environment variable that names a file to use in place of the shipped one."""
SHIPPED = Path(__file__).with_name("shipped.weights")

_MARK = b"jackrow weights "
_HEADER = b"%s%d\n" % (_MARK, FORMAT)
_COUNT = 2 * len(KINDS)
_FIRST: dict[str, tuple[int, ...]]
_FIRST = {"factors": (125, 16), "first": (128, 48), "second": (48, 16), "last": (4, 16), "biases": (2, 16)}
_SECOND = _FIRST | {"factors": (162, 16), "first": (136, 48), "corrections": (16,), "reading": (37, 16)}
_LAYOUTS = {
    version: np.dtype([(part, "f4", shape) for part, shape in shapes.items()])
    for version, shapes in {1: _FIRST, 2: _SECOND, 3: _SECOND | {"reading": (54, 16)}}.items()
} | {FORMAT: NETWORK}


def write_weights(path: Path, networks: np.ndarray) -> None:
    """Writes a weights file. `networks` has each kind's mover, then its onlooker."""
    content = _HEADER + networks.view(np.float32).astype("<f4").tobytes()
    write_whole(content + hashlib.sha256(content).digest(), path)


@dataclass(frozen=True)
class Weights:
    """The checked content of a weights file, kept as read so that a match can take it to its workers."""

    content: bytes = field(repr=False)

    @property
    def digest(self) -> str:
        return self.content[-32:].hex()


def load_weights(path: str | os.PathLike[str] | None = None) -> Weights:
    """Reads and checks a weights file, or with no path this process's usual one. ValueError names a fault."""
    if path is None:
        return _usual_weights(os.environ.get(VARIABLE))
    try:
        with Path(path).open("rb") as file:
            content = file.read(2 * _COUNT * NETWORK.itemsize)
    except OSError as error:
        raise ValueError(f"the weights in {path} can't be read: {error.strerror}") from error
    _parse(content, path)
    return Weights(content)


def read_weights(path: Path) -> Array:
    """Reads a weights file into a new array: each kind's mover, then its onlooker."""
    return _parse(load_weights(path).content, path)


def networks_for(players: int, sides: int, weights: Weights | None = None) -> Any:
    """This table's mover and onlooker."""
    return _by_kind((weights or load_weights()).content)[kind_of(players, sides)]


def _parse(content: bytes, path: object) -> Array:
    version = content.removeprefix(_MARK)[:8].splitlines()[0] if content[len(_MARK) :] else b""
    if not content.startswith(_MARK) or not version.isdigit():
        raise ValueError(f"{path} is not a jackrow weights file; jackrow train makes one")
    if (layout := _LAYOUTS.get(int(version))) is None:
        raise ValueError(f"{path} has weights of format {int(version)}, but this jackrow reads 1 to {FORMAT}")
    size = len(_HEADER) + _COUNT * layout.itemsize + 32
    if len(content) != size or hashlib.sha256(content[:-32]).digest() != content[-32:]:
        raise ValueError(f"{path} is damaged: its checksum does not match")
    networks = aligned(_COUNT, layout)
    networks.view(np.float32)[:] = np.frombuffer(content[len(_HEADER) : -32], "<f4")
    if not np.isfinite(networks.view(np.float32)).all() or (networks["factors"] < 0).any():
        raise ValueError(f"{path} holds numbers that no training gives")
    return networks if layout is NETWORK else _upgraded(networks)


def _upgraded(old: Array) -> Array:
    """Converts networks of an older format to the current one, without changing their opinions.

    They get the shipped small network, which older formats lack. They also get the reader's first layer, but
    not its last, so it says nothing until they are refined.
    """
    networks = aligned(_COUNT, NETWORK)
    networks["factors"] = 1
    shipped = read_weights(SHIPPED)
    networks["factors"][:, ORDERING:] = shipped["factors"][:, ORDERING:]
    for part in (*ORDER_PARTS, "read_first"):
        networks[part] = shipped[part]
    networks["corrections"][:, : len(USUAL_CORRECTIONS)] = USUAL_CORRECTIONS
    for part in old.dtype.names or ():
        networks[part][tuple(map(slice, old[part].shape))] = old[part]
    networks["corrections"][:, MUST_BLOCK] = 1
    return networks


@cache
def _usual_weights(path: str | None) -> Weights:
    return load_weights(path or SHIPPED)


@lru_cache(maxsize=64)
def _by_kind(content: bytes) -> Array:
    return _parse(content, "the weights").reshape(len(KINDS), 2)
