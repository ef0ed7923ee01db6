"""The weights file: a header, the networks as little-endian 32-bit floats, and a SHA-256 of both."""

import hashlib
import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

from jackrow.evaluation.layout import KINDS, NETWORK, kind_of
from jackrow.sim.layout import aligned

FORMAT = 1
VARIABLE = "JACKROW_WEIGHTS"
"""The environment variable that names a file to use in place of the shipped one."""
SHIPPED = Path(__file__).with_name("shipped.weights")

_MARK = b"jackrow weights "
_HEADER = b"%s%d\n" % (_MARK, FORMAT)
_COUNT = 2 * len(KINDS)
_SIZE = len(_HEADER) + _COUNT * NETWORK.itemsize + 32


def write_weights(path: Path, networks: np.ndarray) -> None:
    """`networks` has each kind's mover, then its onlooker."""
    content = _HEADER + networks.view(np.float32).astype("<f4").tobytes()
    replace_file(path, content + hashlib.sha256(content).digest())


def replace_file(path: Path, content: bytes) -> None:
    """The file holds the old content or the new, whenever the program ends."""
    draft = path.with_name(f"{path.name}.{os.getpid()}.part")
    try:
        draft.write_bytes(content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def read_weights(path: Path) -> np.ndarray:
    """ValueError says what is wrong with the file."""
    try:
        with path.open("rb") as file:
            content = file.read(_SIZE + 1)
    except OSError as error:
        raise ValueError(f"the weights in {path} can't be read: {error.strerror}") from error
    version = content.removeprefix(_MARK)[:8].splitlines()[0] if content[len(_MARK) :] else b""
    if not content.startswith(_MARK) or not version.isdigit():
        raise ValueError(f"{path} is not a jackrow weights file; jackrow train makes one")
    if int(version) != FORMAT:
        raise ValueError(f"{path} has weights of format {int(version)}, but this jackrow reads {FORMAT}")
    if len(content) != _SIZE or hashlib.sha256(content[:-32]).digest() != content[-32:]:
        raise ValueError(f"{path} is damaged: its checksum does not match")
    networks = aligned(_COUNT, NETWORK)
    networks.view(np.float32)[:] = np.frombuffer(content[len(_HEADER) : -32], "<f4")
    if not np.isfinite(networks.view(np.float32)).all() or (networks["factors"] < 0).any():
        raise ValueError(f"{path} holds numbers that no training gives")
    return networks


_read_once = cache(read_weights)


def networks_for(players: int, sides: int) -> Any:
    """This table's mover and onlooker."""
    networks = _read_once(Path(os.environ.get(VARIABLE) or SHIPPED))
    return networks.reshape(-1, 2)[kind_of(players, sides)]
