"""A PostgreSQL cluster of the tests' own, in a temporary folder."""

import itertools
import os
import shutil
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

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

    @contextmanager
    def frozen(self):
        """Its connections stay open, and nothing answers on them."""
        master = psutil.Process(int((self._data / "postmaster.pid").read_text().split()[0]))
        master.suspend()
        processes = [master, *master.children()]
        try:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.suspend()
            yield
        finally:
            for process in processes:
                with suppress(psutil.NoSuchProcess):
                    process.resume()

    @contextmanager
    def behind_a_pooler(self, url, mode):
        """The address of the same database through PgBouncer."""
        pooler = program("pgbouncer", how_to_get_it="apt install pgbouncer", also_in=["/usr/sbin"])
        port, settings = free_port(), self._folder / "pooler.ini"
        settings.write_text(
            f"[databases]\n* = host=127.0.0.1 port={self.port} user=jackrow password={PASSWORD}\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
            f"auth_type = any\npool_mode = {mode}\n"
        )
        with subprocess.Popen(
            [pooler, settings], user=self._user, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                assert any("process up" in line for line in process.stderr)
                yield url.replace(f":{self.port}/", f":{port}/")
            finally:
                process.kill()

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
