"""Bots that are programs: they read a view as a line of JSON, and answer with a move."""

import json
import os
import shutil
from collections.abc import Sequence
from pathlib import Path

from jackrow.bots.failures import BotFailure, legal_move
from jackrow.bots.isolation.limits import Limits
from jackrow.bots.isolation.remote import RemoteBot
from jackrow.bots.names import as_typed, command_in
from jackrow.evaluation.tactics import legal_moves
from jackrow.records.views import view_to_json
from jackrow.rules.game import View
from jackrow.rules.moves import Move


def find_command(words: Sequence[str], folder: Path | None = None) -> list[str]:
    """Returns a command's words with the program's full path first. `folder` is where it will run."""
    program, *arguments = words
    found = shutil.which(folder / program if folder and Path(program).name != program else program)
    if found is None:
        raise ValueError(f"there is no program {program} that can be run")
    script = arguments[0] if program == "node" and arguments else ""
    if script.lower().endswith(".js") and not ((folder or Path()) / script).is_file():
        raise ValueError(f"there is no file {script}")
    return [os.path.abspath(found), *arguments]  # noqa: PTH100 (a virtual environment's link must stay)


class Program(RemoteBot):
    """A bot that is a program. Its process starts when it is first asked for a move."""

    def __init__(
        self,
        command: str | Sequence[str],
        seed: int | None = None,
        limits: Limits | None = None,
        folder: Path | None = None,
    ) -> None:
        """Finds the program. `command` is a bot's name, or its words."""
        super().__init__(limits, folder)
        self._command = find_command(command_in(command) if isinstance(command, str) else command, folder)
        self.new_game(seed)

    def new_game(self, seed: int | None, chance: int | None = None) -> None:
        self._unsent = json.dumps({"new_game": True, "seed": seed}) + "\n"

    def choose(self, view: View) -> Move:
        legal_moves(view)
        limits, process, doing = self._limits, self._process, "for a move"
        seconds = move_time = limits.move_time if limits else None
        if is_starting := not (process and process.is_open):
            process, doing = self._open(self._command, {}), "to start and make its first move"
            seconds = limits.start_time + limits.move_time if limits else None  # It never says it is ready.
        assert process
        request, self._unsent = f"{self._unsent}{view_to_json(view, move_time=move_time)}\n", ""
        answer = process.ask(request.encode(), seconds, doing, may_buffer=True)
        self.charged = 0 if is_starting else process.charged
        try:
            return legal_move(answer, view)
        except BotFailure as failure:
            advice = (
                "; print all but its answers on standard error" if "not a move" in failure.message else ""
            )
            # More lines may follow, and each would be taken for the next answer.
            raise process.fail(failure.cause, failure.message + advice) from None

    def __repr__(self) -> str:
        return f"<bot exec:{as_typed(self._command)}>"
