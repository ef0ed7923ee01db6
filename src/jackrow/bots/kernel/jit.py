"""How the kernel is compiled: without the GIL, and without Numba's allocator, so that nothing can allocate."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from numba import njit

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, njit(no_cpython_wrapper=True, **_OPTIONS)(function))


def inlined(function: Function) -> Function:
    """Like `inner`, for a function so small or so hot that a call would cost too much."""
    return cast(Function, njit(no_cpython_wrapper=True, forceinline=True, **_OPTIONS)(function))


def entry(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, if anywhere is writable."""
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
        # Numba watches only the function's own file, and would run stale code when a callee changes.
        compiled._cache._cache_file._source_stamp = _fingerprint(Path(inspect.getfile(function)))
    return cast(Function, compiled)


@cache
def _fingerprint(own_file: Path) -> bytes:
    kernel = Path(__file__).parent
    constants = [kernel.parent / "lines.py", *kernel.parent.glob("network/layout.py")]
    sources = [own_file, *constants, *sorted(kernel.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
