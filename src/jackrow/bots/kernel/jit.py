"""How the kernel is compiled: without the GIL, and without Numba's allocator, so nothing can allocate."""

import hashlib
import inspect
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

from llvmlite.binding import Linkage
from numba import njit
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


class _LinkedLater(JITCodeLibrary):  # type: ignore[misc]
    """Numba optimises and assembles a function again in every caller, all the way up.

    Leaving both to the entry, the only place where the code runs, makes compiling several times as fast.
    """

    def _optimize_final_module(self) -> None:
        bodies = [function for function in self._final_module.functions if not function.is_declaration]
        for function in bodies:
            if function.linkage == Linkage.external and b"alwaysinline" not in b"".join(function.attributes):
                function.add_function_attribute("noinline")
        self._finalized = True
        self._get_module_for_linking()  # Keeps a copy for the callers.
        self._finalized = False
        for function in bodies:
            function.linkage = Linkage.available_externally


class _InnerCompiler(Compiler):  # type: ignore[misc]
    def __init__(self, *args: Any) -> None:
        super().__init__(*args)
        if hasattr(JITCodeLibrary, "_get_module_for_linking"):  # Private to Numba, so it may go.
            self.state.library = _LinkedLater(self.state.targetctx.codegen(), "inner")


_INNER = {**_OPTIONS, "no_cpython_wrapper": True, "pipeline_class": _InnerCompiler}


def inner(function: Function) -> Function:
    """For a function that only compiled code calls."""
    return cast(Function, njit(forceinline=False, **_INNER)(function))  # Or it inherits its caller's.


def inlined(function: Function) -> Function:
    """Like `inner`, for a function so small or so hot that a call would cost too much."""
    return cast(Function, njit(forceinline=True, **_INNER)(function))


def entry(function: Function) -> Function:
    """For a function that Python calls. It is cached on disk, if anywhere is writable."""
    compiled = njit(**_OPTIONS)(function)
    with suppress(RuntimeError):
        compiled.enable_caching()
        # Numba watches only the function's own file, and would run stale code when a callee changes.
        compiled._cache._cache_file._source_stamp = _fingerprint(Path(inspect.getfile(function)))
    return cast(Function, compiled)


def is_cached(function: Any) -> bool:
    """Whether an `entry` has code on disk that is up to date."""
    index = getattr(function._cache, "_cache_file", None)
    return bool(index and index._load_index())


@cache
def _fingerprint(own_file: Path) -> bytes:
    kernel = Path(__file__).parent
    constants = [kernel.parent / name for name in ("lines.py", "leaning.py", "network/layout.py")]
    constants += own_file.parent.glob("layout.py")
    sources = [own_file, *constants, *sorted(kernel.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).digest()
