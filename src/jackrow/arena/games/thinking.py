"""Which bot has this process's attention, so that a hang or an exit can be put down to it."""

import os
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import FrameType
from typing import NoReturn

import jackrow
from jackrow.bots.failures import place_in
from jackrow.records.names import clean_name

exit_now = os._exit
_OURS = (str(Path(jackrow.__file__).parent), "<frozen")

now: tuple[str, int, int] | tuple[str] | None = None
"""The bot's name, with the game and the move unless it is loading."""


def describe(frame: FrameType | None) -> str | None:
    """Says which bot is doing what, and where. `frame` is the deepest that the bot's thread has reached."""
    if (noted := now) is None:
        return None
    stack = traceback.extract_stack(frame)
    ours = [depth for depth, each in enumerate(stack) if each.name in ("play_game", "_load_here")]
    own = [each for each in stack[ours[0] if ours else 0 :] if not each.filename.startswith(_OURS)]
    doing = "loading" if len(noted) == 1 else f"thinking about move {noted[2]} of game {noted[1]}"
    return f"{clean_name(noted[0])} was {doing}{place_in(own)}"


@contextmanager
def watched() -> Iterator[None]:
    """Names the bot that was thinking when Ctrl-C came, or that called `os._exit`.

    Left alone, a bot's `os._exit(0)` in this process would pass for a match that went well.
    """
    global now
    process = os.getpid()

    def exit_loudly(status: int) -> NoReturn:
        if os.getpid() == process and (who := describe(sys._getframe(1))):  # A bot's own fork may leave.
            print(f"jackrow: {who}, and ended the process", file=sys.__stderr__, flush=True)
            status = status % 256 or 1
        exit_now(status)

    before, os._exit = os._exit, exit_loudly
    try:
        yield
    except KeyboardInterrupt as stop:
        *_, (frame, _) = traceback.walk_tb(stop.__traceback__)
        if who := describe(frame):
            stop.add_note(who)
        raise
    finally:
        os._exit, now = before, None
