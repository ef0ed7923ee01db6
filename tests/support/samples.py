"""Databases as earlier versions left them. A sample is never made again."""

import sqlite3
from contextlib import closing
from pathlib import Path

from jackrow.store.backups.operations import restore
from jackrow.store.engines import read_address


def restore_sample(schema, url, folder):
    sample = folder / "sample.db"
    script = Path(__file__).parents[1] / f"store/schema-{schema}.sql"
    with closing(sqlite3.connect(sample)) as connection:
        connection.executescript(script.read_text("utf-8"))
    restore(sample, read_address(url))
    return url
