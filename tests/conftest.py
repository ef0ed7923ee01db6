import gc
import os
import signal

import pytest
from hypothesis import settings

from tests.support.postgres import Postgres
from tests.support.server import Server

# A shell starts a background job deaf to Ctrl-C, and the programs that tests interrupt would inherit that.
if signal.getsignal(signal.SIGINT) == signal.SIG_IGN:
    signal.signal(signal.SIGINT, signal.default_int_handler)

gc.set_threshold(50_000)  # Numba and Hypothesis make millions of objects that live on.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # Its idle threads spin at the start of every process.

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def data_folder(tmp_path_factory):
    """A server on PostgreSQL notes sign-outs there."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("XDG_DATA_HOME", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as cluster:
        yield cluster


@pytest.fixture(scope="session", params=["sqlite", pytest.param("postgresql", marks=pytest.mark.slow)])
def new_database(request, tmp_path_factory):
    """Makes an empty database, and gives its address."""
    if request.param == "postgresql":
        return request.getfixturevalue("postgres").new_database
    return lambda: f"sqlite:///{tmp_path_factory.mktemp('database') / 'games.db'}"


@pytest.fixture
def database(new_database):
    return new_database()


@pytest.fixture(scope="session")
def two_servers(new_database):
    """Two processes, started at the same moment on one empty database. Tests share them."""
    url = new_database()
    with Server(url, "--away-after", "1").launch() as one, Server(url, "--away-after", "1").launch() as other:
        yield one.wait_until_ready(), other.wait_until_ready()


@pytest.fixture(scope="session")
def shared_server(two_servers):
    return two_servers[0]


def pytest_terminal_summary(terminalreporter):
    if os.environ.get("CI") and terminalreporter.stats.get("skipped"):
        pytest.exit("in CI, a skipped test is a failure", returncode=1)
