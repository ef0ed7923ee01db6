"""Moves for a person who is waiting: these calls never wait for the compiler."""

from jackrow.bots.loading import load_bot
from jackrow.rules.moves import Move
from jackrow.rules.view import View


def warm_up() -> None:
    """Start to get the compiled code ready in the background, and return at once."""


def choose_promptly(name: str, view: View, seed: int | None) -> Move:
    """The named bot's move. Safe to call from many threads."""
    return load_bot(name, seed).choose(view)
