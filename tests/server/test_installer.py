"""deploy/install.sh under a root of its own, with a real clone, server and database.

The programs that would change this machine are stood in for, and so is run.py, which has tests of its own.
"""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest

from jackrow.store.upgrade import revisions
from tests.support.client import RemoteTable, call, ok
from tests.support.needs import program
from tests.support.ports import free_port
from tests.support.sql import sql

pytestmark = [
    pytest.mark.slow,
    pytest.mark.timeout(600),  # A test starts up to six servers, one after another.
    pytest.mark.skipif(sys.platform != "linux", reason="the recipe is for Debian and Ubuntu"),
]

ROOT = Path(__file__).parents[2]
LAUNCHER = f"""
import pathlib, venv
root = pathlib.Path(__file__).resolve().parent
venv.create(root / ".venv", symlinks=True)
paths = [str(root / "src"), {sysconfig.get_path("purelib")!r}]
(next(root.glob(".venv/lib/*/site-packages")) / "jackrow.pth").write_text("\\n".join(paths))
command = root / ".venv/bin/jackrow"
command.write_text(f'#!/bin/sh\\nexec {{root}}/.venv/bin/python -P -m jackrow "$@"')
command.chmod(0o755)
"""
MIGRATION = f"""
from alembic import op
revision, down_revision = "9999", "{revisions()[-1]}"
def upgrade():
    op.execute("CREATE TABLE later (id INTEGER)")
"""


class Machine:
    def __init__(self, root):
        self.root, self.clone, self.port = root, root / "opt/jackrow", free_port()
        self.settings, self.data = root / "etc/jackrow.env", root / "var/lib/jackrow"
        self.units, self.versions = root / "etc/systemd/system", root / "opt/jackrow-versions"
        for folder in (self.units, self.data, root / "etc/caddy", root / "usr/local/bin", root / "bin"):
            folder.mkdir(parents=True)
        (root / "etc/caddy/Caddyfile").write_text(":80 {\n\tfile_server\n}")
        (root / "bin/python3").symlink_to(os.path.realpath(sys._base_executable))
        systemctl = f"cd {ROOT} && {sys.executable} -m tests.server.systemctl {root} $1"
        for name, script in {
            "id": "echo 0",
            "useradd": "",
            "runuser": 'shift 3; exec "$@"',
            "journalctl": f"cat {root}/journal",
            "systemctl": f'echo "$@" >>{root}/calls; [ "$2" != jackrow ] || {{ {systemctl}; }}',
        }.items():
            (root / "bin" / name).write_text(f"#!/bin/sh\n{script}\n")
            (root / "bin" / name).chmod(0o755)
        for needed in ("git", "curl", "flock"):
            program(needed, how_to_get_it="apt install git curl util-linux")

        shutil.copytree(ROOT / "src", self.clone / "src", ignore=shutil.ignore_patterns("__pycache__"))
        shutil.copytree(ROOT / "deploy", self.clone / "deploy")
        for file in self.clone.glob("deploy/*"):
            text = re.sub(r"/(etc|opt|var|usr/local)/", rf"{root}/\1/", file.read_text())
            file.write_text(re.sub(r"--retry \d+", "--retry 0", text))
        self.edit(self.clone / "deploy/jackrow.env", "8765", str(self.port))
        (self.clone / "run.py").write_text(LAUNCHER)
        (self.clone / ".gitignore").write_text(".venv\n__pycache__\n")
        self.git("init")
        self.pull("1")

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def version(self):
        return ok(call(self, "GET", "/api/about"))["version"]

    def edit(self, file, pattern, replacement):
        text, count = re.subn(pattern, replacement, file.read_text())
        assert count
        file.write_text(text)

    def run(self, *command):
        env = {"PATH": f"{self.root}/bin:/usr/bin:/bin", "HOME": str(self.root)}
        return subprocess.run(command, env=env, capture_output=True, text=True)

    def git(self, *arguments):
        who = ["-c", "user.name=Test", "-c", "user.email=test@example.org"]
        done = self.run("git", "-C", self.clone, *who, *arguments)
        assert done.returncode == 0, done.stderr
        return done.stdout.strip()

    def pull(self, version):
        """Changes the clone, as a pull does."""
        self.edit(self.clone / "src/jackrow/__init__.py", "__version__ = .*", f'__version__ = "{version}"')
        self.git("add", "--all")
        self.git("commit", "--message", version)

    def install(self, *arguments):
        done = self.run(self.clone / "deploy/install.sh", *arguments)
        assert (done.returncode, "Your own link" in done.stdout) == (0, True), done.stderr

    def fail_to_install(self, *arguments):
        done = self.run(self.clone / "deploy/install.sh", *arguments)
        assert (done.returncode, "Traceback" in done.stderr) == (1, False), done.stderr
        return done.stderr

    def new_table(self):
        return f"/api/tables/{RemoteTable.started(self).code}"

    def caddy_config(self):
        caddy = program("caddy", how_to_get_it="apt install caddy")
        return self.run(caddy, "adapt", "--config", self.root / "etc/caddy/Caddyfile").stdout


@pytest.fixture
def machine(tmp_path):
    machine = Machine(tmp_path.resolve())
    machine.edit(machine.clone / "deploy/jackrow.env", "INVITE_ONLY=1", "INVITE_ONLY=0")
    yield machine
    machine.run("systemctl", "stop", "jackrow")


def test_the_name_and_the_port_reach_caddy(machine):
    for typed in ([], ["203.0.113.7"], ["my games.example.org"], ["example.org/games"]):
        assert "give the name that players will type" in machine.fail_to_install(*typed)
    assert not machine.versions.exists()
    machine.install("https://Cards8765.example.org/")
    assert f'"127.0.0.1:{machine.port}"' in machine.caddy_config()

    machine.port = free_port()
    machine.edit(machine.settings, "PORT=.*", f"PORT='{machine.port}' ")
    machine.edit(machine.settings, "(URL|DB)=(.*)", r'\1="\2"')
    (machine.root / "calls").unlink()
    machine.run("systemctl", "restart", "jackrow")
    config = machine.caddy_config()
    assert (config.count('"cards8765.example.org"'), config.count(f'"127.0.0.1:{machine.port}"')) == (1, 1)
    assert "reload-or-restart caddy" in (machine.root / "calls").read_text()

    settings = machine.settings.read_text()
    machine.install()
    assert (machine.settings.read_text(), machine.caddy_config()) == (settings, config)
    assert machine.run(machine.root / "usr/local/bin/jackrow", "check").returncode == 0
    assert (
        "already running"
        in machine.run("flock", machine.versions, machine.clone / "deploy/install.sh").stderr
    )
    machine.edit(machine.settings, "PORT=.*", "PORT=eighty")
    assert "must be a number" in machine.fail_to_install()


def test_an_upgrade_happens_whole_or_not_at_all(machine):
    machine.install("games.example.org")
    table, server = machine.new_table(), (machine.root / "pid").read_text()

    (machine.clone / "run.py").write_text("raise SystemExit('pip failed')")
    machine.pull("2")
    assert "could not be installed" in machine.fail_to_install()
    (machine.clone / "run.py").write_text(LAUNCHER + "command.write_text('#!/bin/sh\\nexit 1')")
    machine.pull("3")
    assert "could not be backed up" in machine.fail_to_install()
    assert (machine.root / "pid").read_text() == server

    # This one migrates the database, and then does not answer where it should.
    (machine.clone / "run.py").write_text(LAUNCHER)
    (machine.clone / "src/jackrow/store/migrations/versions/9999_later.py").write_text(MIGRATION)
    machine.edit(machine.clone / "deploy/jackrow.service", "jackrow serve", "jackrow serve --port 0")
    machine.pull("4")
    assert "the one before it is running again" in machine.fail_to_install()
    assert machine.version == "1"
    assert call(machine, "GET", table).is_success
    (set_aside,) = machine.data.glob("games.db.failed-upgrade-*/games.db")
    assert sql(f"sqlite:///{set_aside}", "SELECT * FROM later") == []

    tables = [table, machine.new_table()]
    machine.edit(machine.clone / "deploy/jackrow.service", " --port 0", "")
    machine.pull("5")
    machine.install()
    assert machine.version == "5"
    assert sql(f"sqlite:///{machine.data}/before-upgrade.db", "SELECT count(*) FROM tables") == [(2,)]
    assert len(list(machine.versions.glob("*/run.py"))) == 2  # One folder, and the link to it.

    # This one migrates nothing, so the copy that the last upgrade left must not come back.
    tables.append(machine.new_table())
    machine.edit(machine.clone / "deploy/jackrow.service", "jackrow serve", "jackrow serve --nonsense")
    machine.pull("6")
    assert "the one before it is running again" in machine.fail_to_install()
    assert machine.version == "5"
    assert all(call(machine, "GET", each).is_success for each in tables)


def run_release_0_2(machine):
    """That release ran from the clone, and had a timer for its backups."""
    machine.run("python3", machine.clone / "run.py")
    shutil.copy(machine.clone / "deploy/jackrow.env", machine.settings)
    shutil.copy(machine.clone / "deploy/jackrow.service", machine.units)
    machine.edit(machine.units / "jackrow.service", "ExecStartPre.*\n|-versions/current", "")
    (machine.units / "jackrow-backup.service").write_text(f"ExecStart={machine.clone}/.venv/bin/jackrow")
    (machine.units / "jackrow-backup.timer").touch()
    machine.run("systemctl", "restart", "jackrow")
    released = machine.git("rev-parse", "HEAD")
    machine.edit(machine.clone / "deploy/install.sh", "release_0_2=.*", f"release_0_2={released}")


def test_on_postgresql_the_backup_timer_of_release_0_2_stays(machine, postgres):
    machine.edit(machine.clone / "deploy/jackrow.env", "DB=.*", f"DB={postgres.new_database()}")
    run_release_0_2(machine)
    machine.new_table()
    machine.pull("2")
    machine.install()
    assert (machine.version, (machine.units / "jackrow-backup.timer").exists()) == ("2", True)
    assert Path((machine.units / "jackrow-backup.service").read_text().partition("=")[2]).exists()
    assert sql(f"sqlite:///{machine.data}/before-upgrade.db", "SELECT count(*) FROM tables") == [(1,)]


def test_an_install_of_release_0_2_has_a_way_back_and_loses_its_timer(machine):
    run_release_0_2(machine)
    table = machine.new_table()
    (machine.clone / "run.py").write_text("raise SystemExit('pip failed')")
    machine.pull("2")
    machine.fail_to_install()
    machine.run("systemctl", "restart", "jackrow")
    assert (machine.version, len(list(machine.units.iterdir()))) == ("1", 3)

    (machine.clone / "run.py").write_text(LAUNCHER)
    machine.pull("3")
    machine.install()
    assert (machine.version, [unit.name for unit in machine.units.iterdir()]) == ("3", ["jackrow.service"])
    assert "disable --quiet --now jackrow-backup.timer" in (machine.root / "calls").read_text()
    assert call(machine, "GET", table).is_success
