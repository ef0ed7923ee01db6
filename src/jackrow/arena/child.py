"""A worker process: reads a plan and a range of games, and answers with the batch or with what went wrong."""

import os
import pickle
import queue
import signal
import sys
import threading
from contextlib import suppress
from typing import BinaryIO

from jackrow.arena.batches import play_batch
from jackrow.arena.plan import Batch, Plan


def _listen(requests: BinaryIO, waiting: queue.SimpleQueue[tuple[Plan, range]]) -> None:
    with suppress(EOFError, OSError):
        while True:
            waiting.put(pickle.load(requests))
    os._exit(0)  # The parent is gone, so even a bot in an endless loop must end.


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent hears Ctrl-C, and ends this process.
    # The pipes move aside, so that a bot that prints or reads can't garble them.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    waiting: queue.SimpleQueue[tuple[Plan, range]] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(requests, waiting), daemon=True).start()
    while True:
        answer: Batch | str
        try:
            answer = play_batch(*waiting.get())
        except ValueError as error:
            answer = str(error)
        sys.stderr.flush()
        answers.write(pickle.dumps(answer))
        answers.flush()


if __name__ == "__main__":
    main()
