"""A PostgreSQL cluster of the tests' own, in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

from tests.support.needs import program
from tests.support.ports import free_port

PASSWORD = "sesame-4-the-database"
_USUAL_FOLDERS = ("usr/lib/postgresql/*/bin", "usr/pgsql-*/bin", "opt/homebrew/opt/postgresql*/bin")


class Postgres:
    def __init__(self, durable=False):
        folders = [folder for pattern in _USUAL_FOLDERS for folder in sorted(Path("/").glob(pattern))]
        initdb = program(
            "initdb", how_to_get_it="apt install postgresql, or brew install postgresql", also_in=folders
        )
        self._programs = Path(initdb).resolve().parent
        self._folder = Path(tempfile.mkdtemp(prefix="jackrow-postgres-"))
        self._data = self._folder / "data"
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None  # It won't run as root.
        self._numbers = itertools.count()
        self.port = free_port()
        (self._folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self._folder, self._user)
        self._run("initdb", "-U", "jackrow", "-A", "password", "--pwfile=password", "-E", "UTF8", "--no-sync")
        with (self._data / "postgresql.conf").open("a") as settings:
            settings.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\nunix_socket_directories = ''\n"
            )
            settings.write(f"fsync = {'on' if durable else 'off'}\n")

    def url(self, name):
        return f"postgresql://jackrow:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def new_database(self):
        import psycopg

        name = f"games_{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def start(self):
        self._run("pg_ctl", "start", "--wait", "--log", "log")

    def crash(self):
        self._run("pg_ctl", "stop", "--wait", "--mode", "immediate")

    def _run(self, name, *arguments):
        command = [self._programs / name, "-D", self._data, *arguments]
        subprocess.run(command, cwd=self._folder, user=self._user, stdout=subprocess.DEVNULL, check=True)

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *failure):
        if (self._data / "postmaster.pid").exists():
            self.crash()
        shutil.rmtree(self._folder, ignore_errors=True)
