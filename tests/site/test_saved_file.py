"""Why a saved file is refused, checked without building the site."""

import sqlite3
from contextlib import closing

import pytest

from jackrow.site.everything import unpacked
from jackrow.store.files import url_of
from jackrow.store.schema import VERSION_TABLE
from jackrow.store.upgrade import migrate
from jackrow.tables.refusals import Refusal


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (f"UPDATE {VERSION_TABLE} SET version_num = '9999'", "later_file"),
        (f"DROP TABLE {VERSION_TABLE}", "not_everything"),
    ],
)
def test_the_reason_does_not_depend_on_the_words_of_an_error(tmp_path, monkeypatch, change, reason):
    (folder := tmp_path / "later version").mkdir()  # The errors name the file's folder.
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    migrate(url_of(file := tmp_path / "games.db"))
    with closing(sqlite3.connect(file)) as database, database:
        database.execute(change)
    with pytest.raises(Refusal) as refused, unpacked(file.read_bytes()):
        pass
    assert refused.value.reason == reason
