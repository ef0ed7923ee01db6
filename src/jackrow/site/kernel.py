"""Calls the kernel's WebAssembly where a computer would call what Numba has compiled.

An entry takes the address of its arguments, eight bytes each, as Numba passes them: places for the result
and for an error, then each number, and seven values for each array. The kernel has its own memory, so arrays
are copied in and out.
"""

import struct
import sys
from functools import partial
from types import ModuleType
from typing import Any

import numpy as np

from jackrow.site.browser import Browser

ENTRIES = {
    "jackrow.sim.views": "lay_chips",
    "jackrow.evaluation.compiled.search": "rate_moves",
    "jackrow.evaluation.compiled.playouts": "play_out",
}
"""The entries that the bots and the coach call, by module.

`scripts/site/kernel.py` compiles the same ones.
"""
_ROOM_FOR_ARGUMENTS = 512


def install(browser: Browser, kernel: Any) -> None:
    for name, entry in ENTRIES.items():
        module = sys.modules[name] = ModuleType(name)
        setattr(module, entry, partial(_call, browser, kernel, getattr(kernel, entry)))


def _call(browser: Browser, kernel: Any, entry: Any, *arguments: Any) -> int:
    start = _on_a_line(int(getattr(kernel, "__heap_base").value))
    result, place = start + _ROOM_FOR_ARGUMENTS - 16, start + _ROOM_FOR_ARGUMENTS
    values, arrays = [result, result + 8], []
    for each in arguments:
        if isinstance(each, np.ndarray):
            values += [0, 0, len(each), each.itemsize, place, len(each), each.itemsize]
            arrays.append((each.view(np.uint8), place))
            place = _on_a_line(place + each.nbytes)
        else:
            values.append(int(each) % 2**64)
    browser.memory_at(kernel, place, 0)  # First, since growing ends every view of the memory.
    browser.memory_at(kernel, start, 8 * len(values)).assign(struct.pack(f"<{len(values)}Q", *values))
    copies = [(array, browser.memory_at(kernel, at, len(array))) for array, at in arrays if len(array)]
    for array, copy in copies:
        copy.assign(array)
    if entry(start) > 0:
        raise RuntimeError("the kernel has failed")
    for array, copy in copies:
        if array.flags.writeable:
            copy.assign_to(array)
    return int.from_bytes(browser.memory_at(kernel, result, 8).to_bytes(), "little", signed=True)


def _on_a_line(address: int) -> int:
    return address + -address % 64
