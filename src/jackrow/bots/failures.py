"""How a user's bot can fail, put so that its author can act on it."""

import traceback
from pathlib import Path
from typing import Literal

from jackrow.rules.game import View
from jackrow.rules.moves import Move, naming
from jackrow.rules.notation import quote

Cause = Literal["error", "illegal", "time", "memory", "crash"]
_LONGEST_MESSAGE = 300
_LONGEST_DETAILS = 8000


class BotFailure(RuntimeError):
    """A bot failed. The text is one printable line, and `details` is a traceback or the bot's last output."""

    def __init__(self, cause: Cause, message: str, details: str = "") -> None:
        super().__init__(cause, message, details)
        self.cause, self.details = cause, details[-_LONGEST_DETAILS:]
        self.message = _one_line(message[: 2 * _LONGEST_MESSAGE])

    def __str__(self) -> str:
        return self.message


def printable(text: str) -> str:
    """A bot's own output, with its control codes spelt out."""
    lines = text.replace("\r\n", "\n")
    return "".join(each if each.isprintable() or each in "\n\t" else ascii(each)[1:-1] for each in lines)


def raised(error: BaseException) -> BotFailure:
    """Makes a BotFailure of an error that was caught one call above the bot's own code."""
    report = traceback.TracebackException.from_exception(error)
    del report.stack[:1]
    what = _one_line("".join(report.format_exception_only()))[:_LONGEST_MESSAGE]
    return BotFailure("error", f"{what}{place_in(report.stack)}", "".join(report.format()))


def place_in(stack: list[traceback.FrameSummary]) -> str:
    """Names the deepest line in the file where the stack starts, without folders, so alike on any machine."""
    own = [frame for frame in stack if frame.filename == stack[0].filename]
    return f" ({Path(own[-1].filename).name}, line {own[-1].lineno})" if own else ""


def no_move(value: object) -> BotFailure:
    returned = "None" if value is None else f"a value of type {type(value).__name__}"
    return BotFailure("illegal", f"choose returned {returned}, not one of view.legal_moves()")


def legal_move(answer: object, view: View) -> Move:
    """Returns a bot's answer as a legal move, or raises BotFailure. It needs only the view, and no game."""
    if not isinstance(answer, str):
        raise no_move(answer)
    try:
        move = Move(answer)
    except ValueError:
        raise BotFailure("illegal", f"it answered {quote(answer)}, which is not a move") from None
    can_name = not move.fives or any(set(move.fives) <= set(way.fives) for way in view.choices(move))
    if naming(move, ()) not in view.legal_moves() or not can_name:
        raise BotFailure("illegal", f"it chose {quote(answer)}, which is not one of its legal moves")
    return move


def _one_line(text: str) -> str:
    from jackrow.records.names import clean_name  # Late, since a class contest starts thousands of processes.

    return clean_name(text)
