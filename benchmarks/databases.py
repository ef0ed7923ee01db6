"""Databases that last as long as one benchmark."""

import itertools
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.support.postgres import Postgres


@contextmanager
def scratch_database(postgres: bool) -> Iterator[Callable[[], str]]:
    """Gives a function that makes an empty database, which syncs each commit to disk."""
    if postgres:
        with Postgres(durable=True) as cluster:
            yield cluster.new_database
    else:
        with tempfile.TemporaryDirectory() as folder:
            numbers = itertools.count()
            yield lambda: f"sqlite:///{Path(folder, f'games-{next(numbers)}.db')}"
