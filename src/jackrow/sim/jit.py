"""How the kernel is compiled: without the GIL, and without Numba's allocator, so nothing can allocate.

Two things here use Numba's private parts, and each is left out where those are not as expected.
Without `_LinkedLater` compiling takes longer, and without `_Cache` every process compiles for itself.
"""

import hashlib
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])

_LINKS_LATER_IN = [(0, 68)]
"""The releases of Numba that `_LinkedLater` is known to suit. In 0.62 it crashes, which nothing can catch."""
_SOURCE = Path(__file__).parents[2]
_IMPORT = re.compile(r"^from (jackrow\S*) import (\([^)]*\)|.*)", re.MULTILINE)


def _known(**options: bool) -> dict[str, Any]:
    """Those of these undocumented options that this Numba has. They change only the speed."""
    with suppress(ImportError, AttributeError):
        from numba.core.cpu import CPUTargetOptions

        return {name: value for name, value in options.items() if hasattr(CPUTargetOptions, name)}
    return {}


def _linking_later() -> dict[str, Any]:
    if tuple(numba.version_info.short) not in _LINKS_LATER_IN:
        return {}
    try:
        from llvmlite.binding import Linkage
        from numba.core.codegen import JITCodeLibrary
        from numba.core.compiler import Compiler
    except ImportError:
        return {}
    if not all(
        hasattr(JITCodeLibrary, name) for name in ("_get_module_for_linking", "_optimize_final_module")
    ):
        return {}

    class _LinkedLater(JITCodeLibrary):  # type: ignore[misc]
        """A code library that is not optimised and assembled again in every caller, as Numba's own is.

        Leaving both to the entry, the only place where the code runs, makes compiling several times as fast.
        """

        def _optimize_final_module(self) -> None:
            bodies = [function for function in self._final_module.functions if not function.is_declaration]
            for body in bodies:
                if body.linkage == Linkage.external and b"alwaysinline" not in b"".join(body.attributes):
                    body.add_function_attribute("noinline")
            self._finalized = True
            self._get_module_for_linking()  # Keeps a copy for the callers.
            self._finalized = False
            for body in bodies:
                body.linkage = Linkage.available_externally

    class _InnerCompiler(Compiler):  # type: ignore[misc]
        def __init__(self, *args: Any) -> None:
            super().__init__(*args)
            self.state.library = _LinkedLater(self.state.targetctx.codegen(), "inner")

    return {"pipeline_class": _InnerCompiler}


_OPTIONS = {"nogil": True, "error_model": "numpy", **_known(_nrt=False, no_cfunc_wrapper=True)}
_INNER = {**_OPTIONS, **_known(no_cpython_wrapper=True), **_linking_later()}


def inner(function: Function) -> Function:
    """Compiles a function that only compiled code calls."""
    return cast(Function, numba.njit(**_known(forceinline=False), **_INNER)(function))  # Or it inherits it.


def inlined(function: Function) -> Function:
    """Like `inner`, for a function so small or so hot that a call would cost too much."""
    return cast(Function, numba.njit(**_known(forceinline=True), **_INNER)(function))


def entry(function: Function) -> Function:
    """Compiles a function that Python calls. The code is cached on disk, if anywhere is writable."""
    compiled = numba.njit(**_OPTIONS)(function)
    with suppress(RuntimeError, ImportError, AttributeError, TypeError):
        compiled._cache = _cache_type()(function)
    return cast(Function, compiled)


def is_cached(function: Any) -> bool:
    """Whether an `entry` has code on disk that is whole and up to date."""
    with suppress(Exception):  # Unpickling a damaged file can raise anything.
        files = function._cache._cache_file
        keys = files._load_index()
        return bool(keys) and all(files.load(key) for key in keys)
    return False


@cache
def _cache_type() -> Any:
    from numba.core.caching import FunctionCache

    class _Cache(FunctionCache):  # type: ignore[misc]
        """A disk cache for compiled code.

        Numba's own goes stale when a callee in another file changes, and never recovers from damage.
        """

        def __init__(self, function: Any) -> None:
            super().__init__(function)
            files = self._cache_file
            del files._source_stamp  # Raises if it has been renamed.
            files._source_stamp = _fingerprint(Path(inspect.getfile(function)))
            self._read_index = files._load_index
            self._code_files = f"{self._impl.filename_base}.*.nbc"

        def load_overload(self, *args: Any) -> Any:
            try:
                return super().load_overload(*args)
            except Exception:
                with suppress(OSError):
                    self.flush()
                return None

        def save_overload(self, *args: Any) -> None:
            with suppress(Exception):  # A full disk costs the next process a wait, and this one nothing.
                # The index is written first, and must not lead to older code if the rest never follows.
                for stale in () if self._read_index() else Path(self.cache_path).glob(self._code_files):
                    stale.unlink()
                super().save_overload(*args)

    return _Cache


def _fingerprint(own_file: Path) -> bytes:
    """Hashes the file and all of ours that it imports, whose functions and constants are compiled in."""
    sources, waiting = {}, [own_file]
    while waiting:
        if (path := waiting.pop()) not in sources:
            sources[path], imported = _read(path)
            waiting += imported
    return hashlib.sha256(b"".join(sorted(sources.values()))).digest()


@cache
def _read(path: Path) -> tuple[bytes, list[Path]]:
    text = path.read_text("utf-8")
    modules = [
        _SOURCE.joinpath(*module.split("."), name).with_suffix(".py")
        for module, names in _IMPORT.findall(text)
        for name in ("", *re.findall(r"\b[a-z_]+\b", names))
    ]
    return hashlib.sha256(text.encode()).digest(), [module for module in modules if module.is_file()]
