"""A worker process: reads a function with its arguments, and answers with the result or what went wrong."""

import faulthandler
import pickle
import queue
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, BinaryIO

from jackrow._shell import print_in_utf8
from jackrow.arena.errors import ArenaError, Interrupted
from jackrow.arena.games import thinking
from jackrow.bots.isolation.host import take_standard_streams
from jackrow.bots.isolation.process_tree import end_every_tree

_Call = tuple[Callable[..., object], tuple[Any, ...]]
_answering = threading.Lock()


def _answer(answers: BinaryIO, answer: object) -> None:
    with suppress(OSError):
        answers.write(pickle.dumps(answer))
        answers.flush()


def _listen(requests: BinaryIO, answers: BinaryIO, waiting: queue.SimpleQueue[_Call]) -> None:
    try:
        with suppress(EOFError, OSError):
            while True:
                waiting.put(pickle.load(requests))
        # The parent has stopped or gone, so even a bot in an endless loop must end.
        who = thinking.describe(sys._current_frames().get(threading.main_thread().ident or 0))
        _answering.acquire()  # For good, or the bots that we end would be reported as forfeits.
        end_every_tree()
        _answer(answers, Interrupted(who or ""))
    finally:
        thinking.exit_now(0)


def main() -> None:
    print_in_utf8()
    requests, answers = take_standard_streams()
    faulthandler.enable()
    waiting: queue.SimpleQueue[_Call] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, answers, waiting), daemon=True).start()
    while True:
        function, arguments = waiting.get()
        try:
            answer = function(*arguments)
        except ValueError as error:
            answer = ArenaError(f"on a worker, {error}")
        sys.stderr.flush()
        with _answering:
            _answer(answers, answer)


if __name__ == "__main__":
    main()
