"""Moves for a person who is waiting: these calls never wait for the compiler."""

import atexit
import os
import subprocess
import sys
import threading
from contextlib import suppress
from importlib import import_module
from typing import Any

from jackrow._parent import exit_with_parent
from jackrow.bots.built_in import BuiltIn
from jackrow.bots.loading import load_bot
from jackrow.bots.names import is_built_in
from jackrow.rules.game import Game, View
from jackrow.rules.moves import Move

_started = threading.Lock()
_loading = threading.Lock()
_compiled = threading.Event()


def warm_up() -> None:
    """Start to get the compiled code ready in the background, and return at once."""
    if _started.acquire(blocking=False):
        threading.Thread(target=_prepare, name="jackrow warm-up", daemon=True).start()


def is_warm(timeout: float = 0) -> bool:
    """Whether the compiled code is ready, or becomes so within `timeout` seconds."""
    return _compiled.wait(timeout)


def choose_promptly(name: str, view: View, seed: int | None) -> Move:
    """The named bot's move. Safe to call from many threads.

    Until the compiled code is ready, expert makes hard's move, which needs none.
    """
    if is_built_in(name) and not is_warm() and (weights := BuiltIn.parse(name).weights):
        from jackrow.bots.strong import choose_uncompiled

        move = choose_uncompiled(view, weights)
        warm_up()
        return move
    return load_bot(name, seed).choose(view)


def load_kernel() -> None:
    """Loads all that `analyse` and `playouts` run, compiling it if the cache lacks it.

    This call does wait.
    """
    from jackrow.evaluation.playouts import playouts

    _think_once()
    for policy in ("medium", "hard"):
        playouts(Game(seed=0), 1, policy, seed=0)


def _prepare() -> None:
    from jackrow.evaluation.compiled.search import rate_moves
    from jackrow.sim.jit import is_cached
    from jackrow.sim.views import lay_chips

    # Compiling holds the GIL for seconds, so a child fills Numba's cache, and this process only loads it.
    # Where no folder is writable, this thread has to compile it again.
    if not (is_cached(rate_moves) and is_cached(lay_chips)):
        command = [sys.executable, "-P", "-c", f"from {__name__} import _fill_cache; _fill_cache()"]
        pipes: dict[str, Any] = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        with suppress(OSError), subprocess.Popen(command, stdin=subprocess.PIPE, **pipes) as child:
            child.wait()
    # Python would pull LLVM down under a thread that is still inside it.
    atexit.register(_loading.acquire, timeout=2)
    with _loading, suppress(ValueError):  # Bad weights are reported to whoever asks for a move.
        _think_once()
        _compiled.set()


def _fill_cache() -> None:
    if sys.platform != "win32":
        os.nice(10)
    # First, since on Windows a pending read of standard input can hang the loading of a library.
    import_module("jackrow.evaluation.compiled.search")
    exit_with_parent(lambda: os.read(0, 1))  # It returns when the parent's end of the pipe closes.
    _think_once()


def _think_once() -> None:
    load_bot("hard", 0).choose(Game(seed=0).view(0))
