"""What the commands `backup`, `restore`, `check` and `rescue` do."""

import shutil
import sqlite3
import tempfile
from collections.abc import Collection, Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path

from sqlalchemy import URL, Connection, MetaData, select
from sqlalchemy.exc import DBAPIError

from jackrow._scratch import scratch
from jackrow._shell import suggest
from jackrow.store import files, revocations
from jackrow.store.backups.pruning import last_with_games, way_back
from jackrow.store.backups.rescue import Findings, rescue_into
from jackrow.store.backups.salvage import quick_check
from jackrow.store.copying import copy_pages, new_file, open_untouched, publish, remove_secrets
from jackrow.store.engines import cause_of, describe, is_corruption, make_engine
from jackrow.store.errors import DatabaseRefusedError
from jackrow.store.files import sqlite_file, url_of
from jackrow.store.schema import VERSION_TABLE
from jackrow.store.upgrade import migrate, stored_revision, upgrade


def prepare_to_serve(url: URL) -> None:
    """Upgrade the database, unless it has lost its games. It may be a backup that was copied into place."""
    _require_not_lost(url)
    try:
        upgrade(url)
    except DatabaseRefusedError as error:
        file = sqlite_file(url)
        if file and quick_check(file) and (backup := last_with_games(_own_backups(file))):
            command = _restore_command(backup, url)
            raise DatabaseRefusedError(
                f"{error}.\nTo go back to its last backup, run:\n  {command}"
            ) from None
        raise
    _end_what_was_revoked(url)


def back_up(url: URL, target: Path) -> Findings:
    """Copy the database as it was at one moment, while games go on. What is damaged is left out."""
    _require_new(target)
    _require_not_lost(url)
    with _explained(url, f"can't be backed up to {target}"), new_file(target) as partial:
        return _copy_verified(url, partial)


def back_up_into(url: URL, folder: Path, prefix: str) -> tuple[Path, Findings]:
    """Back up under a dated name, which also says if something was left out.

    An emptied database is refused if the backups that are already there hold its games.
    """
    earlier = files.dated_backups(folder, prefix)
    _require_not_lost(url, earlier)
    with _explained(url, f"can't be backed up to {folder}"), scratch(folder) as work:
        findings = _copy_verified(url, partial := work / "copy.db")
        if not sqlite_file(url):
            _require_not_emptied(url, partial, earlier)
        while True:
            target = files.new_backup(folder, prefix, files.PARTIAL if findings.damage else "")
            with suppress(FileExistsError):  # Another backup has just taken the name.
                publish(partial, target)
                return target, findings


def _copy_verified(url: URL, partial: Path) -> Findings:
    if file := sqlite_file(url):
        with closing(open_untouched(file, partial.parent)) as source:
            # A copy waits for a lock without end, unless a read has taken it first.
            source.executescript("PRAGMA writable_schema = ON; BEGIN; SELECT 1 FROM sqlite_master")
            copy_pages(source, partial)
    else:
        _copy_rows(url, url_of(partial))
    try:
        findings = rescue_into(partial, sound_part := partial.with_name("sound.db"))
    except DatabaseRefusedError as error:
        raise DatabaseRefusedError(str(error).replace(str(partial), describe(url))) from None
    if findings.damage:
        sound_part.replace(partial)
    remove_secrets(partial)
    return findings


def is_partial(backup: Path) -> bool:
    return backup.stem.endswith(files.PARTIAL)


def restore(backup: Path, url: URL, replace: bool = False) -> Path | None:
    """Fill a database that holds no tables or players. The backup itself is not changed.

    With `replace`, a SQLite file is moved aside. Gives the folder that it is then in.
    """
    source, file, aside = url_of(backup), sqlite_file(url), None
    if replace and not file:
        raise DatabaseRefusedError("--replace is for SQLite; for PostgreSQL, restore into a new database")
    with _explained(source, f"can't be restored to {describe(url)}"), scratch() as folder:
        findings = rescue_into(backup, restored := folder / "restored.db")
        if findings.damage:
            account = account_of(source, findings)
            raise DatabaseRefusedError(f"{backup} is damaged, so nothing was restored.\n{account}")
        # Before the games are in place, so that a restore which is cut short signs nobody back in.
        revocations.note(url, revocations.listed(source) - revocations.listed(url))
        if file and (replace or not file.exists()):
            aside = _put_in_place(restored, file.resolve())
        else:
            _fill(url, restored)
    _end_what_was_revoked(url)
    name = backup.name.rpartition("-auto-")[0]
    files.pass_on_ownership(url_of(backup.resolve().parent.parent / f"{name}.db") if name else source, url)
    return aside


def _put_in_place(restored: Path, file: Path) -> Path | None:
    """Replace the file, moving the old one aside only once the new is whole, since the disk may fill up."""
    file.parent.mkdir(parents=True, exist_ok=True)
    with new_file(file) as partial:
        shutil.copyfile(restored, partial)
        return _set_aside(file)


def _fill(url: URL, restored: Path) -> None:
    advice = ". To move it aside and restore in its place, add --replace" if sqlite_file(url) else ""
    try:
        _copy_rows(url_of(restored), url)
    except DBAPIError as error:
        raise DatabaseRefusedError(f"can't fill {describe(url)}: {cause_of(error, url)}{advice}") from None
    except DatabaseRefusedError as error:
        raise DatabaseRefusedError(f"{error}{advice}") from None


def check(url: URL) -> Findings:
    _require_not_lost(url)
    with _explained(url, "can't be checked"), scratch() as folder:
        return _rescue(url, folder / "trial.db")


def rescue(url: URL, target: Path) -> Findings:
    """Copy all that is sound to a new file. The database itself is not changed."""
    _require_new(target)
    with _explained(url, f"can't be rescued to {target}"), new_file(target) as partial:
        findings = _rescue(url, partial)
    revocations.note(url_of(target), revocations.listed(url) - revocations.listed(url_of(target)))
    files.pass_on_ownership(url, url_of(target))
    return findings


def _rescue(url: URL, target: Path) -> Findings:
    if (file := sqlite_file(url)) is None:
        _copy_rows(url, url_of(file := target.with_name("as-it-is.db")))
    return rescue_into(file, target)


def _own_backups(file: Path) -> list[Path]:
    """Lists a file's backups, newest first.

    Names made by `jackrow backup` don't say whose they are, so they go with games.db.
    """
    manual = [files.MANUAL_PREFIX] if file.name == "games.db" else []
    return list(files.dated_backups(file.parent / files.BACKUPS, files.automatic_prefix(file), *manual))


def _require_not_lost(url: URL, earlier: Iterable[Path] = ()) -> None:
    """Refuse a SQLite file that is missing or emptied, if its own backups or `earlier` ones hold games."""
    if file := sqlite_file(url):
        with suppress(sqlite3.Error, OSError):  # The next step names what is wrong with the file.
            _require_not_emptied(url, file, [*_own_backups(file), *earlier])


def _require_not_emptied(url: URL, copy: Path, backups: Collection[Path]) -> None:
    if backups and (backup := way_back(copy, backups)):
        raise DatabaseRefusedError(
            f"{describe(url)} {'is empty' if copy.exists() else 'is missing'}, but its backups hold "
            f"games. To bring them back, run:\n  {_restore_command(backup, url)}\n"
            f"To start with no games instead, move the folder {backup.parent} somewhere else."
        )


def _restore_command(backup: Path, url: URL) -> str:
    file = sqlite_file(url)
    replace = ["--replace"] if file and file.exists() else []
    return suggest("restore", backup, "--db", _address(url), *replace)


def _end_what_was_revoked(url: URL) -> None:
    try:
        if revoked := revocations.listed(url):
            with _connected(url) as connection:
                revocations.enforce(connection, revoked)
                connection.commit()
    except OSError as error:
        raise DatabaseRefusedError(f"can't read {error.filename}: {error.strerror}") from None
    except DBAPIError as error:
        if not is_corruption(error):  # The server reports that, and serves what it can.
            raise DatabaseRefusedError(f"can't use {describe(url)}: {cause_of(error, url)}") from None


def _set_aside(file: Path) -> Path | None:
    """Move the file and its logs to a new folder beside it. SQLite would play an old log into a new file."""
    if file.exists():
        with closing(sqlite3.connect(file, timeout=0)) as trial:
            try:
                trial.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE")
            except sqlite3.Error as error:
                if not is_corruption(error):
                    raise DatabaseRefusedError(f"{file} is in use; stop the server first") from None
    present = [each for end in ("", "-wal", "-shm", "-journal") if (each := Path(f"{file}{end}")).exists()]
    if not present:
        return None
    folder = Path(tempfile.mkdtemp(dir=file.parent, prefix=f"replaced-{datetime.now():%Y%m%d}-"))
    for each in present:
        each.rename(folder / each.name)
    return folder


def _address(url: URL) -> str:
    """The database's address, for a suggested command.

    PostgreSQL's is left out, since it may hold a password.
    """
    return f"sqlite:///{url.database}" if sqlite_file(url) else "postgresql://..."


def _require_new(target: Path) -> None:
    if target.exists():
        raise DatabaseRefusedError(f"{target} already exists; choose another name")
    for log in (Path(f"{target}-wal"), Path(f"{target}-journal")):
        if log.exists():  # SQLite would play it into the new file.
            raise DatabaseRefusedError(
                f"{log} is from an earlier database; move it with that one, or choose another name"
            )
    if not target.parent.is_dir():
        raise DatabaseRefusedError(f"can't write {target}: there is no folder {target.parent}")


def account_of(url: URL, findings: Findings) -> str:
    """What is damaged, and what to do about it."""
    command = suggest("rescue", "NEW.db", "--db", _address(url))
    advice = f"Sound tables: {findings.sound}. To save them, run: {command}"
    return "\n".join([*findings.damage, advice])


@contextmanager
def _explained(url: URL, failure: str) -> Iterator[None]:
    file = sqlite_file(url)
    try:
        if file and not file.is_file():
            raise DatabaseRefusedError(f"there is no database at {file}")
        yield
    except (DBAPIError, sqlite3.Error, OSError) as error:
        cause = cause_of(error, url) if isinstance(error, DBAPIError) else getattr(error, "strerror", error)
        if is_corruption(error):
            failure = "is damaged, or is no database"
        raise DatabaseRefusedError(f"{describe(url)} {failure}: {cause}") from None


@contextmanager
def _connected(url: URL) -> Iterator[Connection]:
    engine = make_engine(url, connections=1)
    try:
        with engine.connect() as connection:
            if not sqlite_file(url):
                connection.execution_options(isolation_level="REPEATABLE READ")
                connection.exec_driver_sql("SET LOCAL idle_in_transaction_session_timeout = 0")
            yield connection
    finally:
        engine.dispose()


def _copy_rows(source_url: URL, target_url: URL) -> None:
    """Copy every SQL table as it was at one moment, in the source's version of the schema."""
    with _connected(source_url) as source:
        if (revision := stored_revision(source)) is None:
            raise DatabaseRefusedError(f"{describe(source_url)} holds no games")
        migrate(target_url, revision)
        with _connected(target_url) as target:
            (schema := MetaData()).reflect(target, only=lambda name, _: name != VERSION_TABLE)
            for name in ("tables", "players"):
                if name in schema.tables and target.execute(select(schema.tables[name]).limit(1)).first():
                    raise DatabaseRefusedError(
                        f"{describe(target_url)} already holds {name}, and was left as it is"
                    )
            for table in schema.sorted_tables:
                target.execute(table.delete())
                rows = source.execute(table.select().execution_options(yield_per=2000))
                for batch in rows.mappings().partitions():
                    target.execute(table.insert(), [dict(row) for row in batch])
            target.commit()
