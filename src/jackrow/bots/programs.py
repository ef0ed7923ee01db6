"""Bots that are programs: they read a view as a line of JSON, and answer with a move."""

import json
import shutil

from jackrow.bots.failures import BotFailure, legal_move
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.remote import RemoteBot
from jackrow.bots.names import command_in
from jackrow.evaluation.tactics import legal_moves
from jackrow.records.views import view_to_json
from jackrow.rules.moves import Move
from jackrow.rules.view import View

__all__ = ["BotFailure", "Program", "find_command"]


def find_command(name: str) -> list[str]:
    """The words of `exec:COMMAND`, with the program's full path first."""
    program, *arguments = command_in(name)
    found = shutil.which(program)
    if found is None:
        raise ValueError(f"there is no program {program} that can be run, for the bot {name}")
    return [found, *arguments]


class Program(RemoteBot):
    """Its process starts when it is first asked for a move."""

    def __init__(self, name: str, seed: int | None = None, limits: Limits | None = None) -> None:
        super().__init__(limits)
        self._name, self._command = name, find_command(name)
        self.new_game(seed)

    def new_game(self, seed: int | None, chance: int | None = None) -> None:
        self._unsent = json.dumps({"new_game": True, "seed": seed}) + "\n"

    def choose(self, view: View) -> Move:
        legal_moves(view)
        limits, process, doing = self._limits, self._process, "for a move"
        seconds = move_time = limits.move_time if limits else None
        if not (process and process.is_open):
            process, doing = self._open(self._command, {}), "to start and make its first move"
            seconds = limits.start_time + limits.move_time if limits else None  # It never says it is ready.
        request, self._unsent = f"{self._unsent}{view_to_json(view, move_time=move_time)}\n", ""
        answer = process.ask(request.encode(), seconds, doing)
        try:
            return legal_move(answer, view)
        except BotFailure as failure:
            # More lines may follow, and each would be taken for the next answer.
            raise process.fail(failure.cause, failure.message) from None

    def __repr__(self) -> str:
        return f"<bot {self._name}>"
