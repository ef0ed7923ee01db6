"""A review, with a bar that shows how far it has come."""

import sys

from rich.console import Console
from rich.progress import BarColumn, Progress

from jackrow.analysis import Review, review
from jackrow.records import Record

_STARTING = "Getting ready, which is slow only the first time"


def review_with_bar(record: Record) -> Review:
    console, is_unseen = Console(stderr=True), not sys.stderr.isatty()
    with Progress(
        "{task.description}", BarColumn(24), console=console, transient=True, disable=is_unseen
    ) as bar:
        task = bar.add_task(_STARTING, total=None)
        return review(record, lambda done: bar.update(task, description="Reviewing", completed=done, total=1))
