import pytest

from tests.browser.stage import Stage, chromium
from tests.support.server import Server


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright is open, no other event loop can run in this thread."""
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def web_server(tmp_path_factory):
    with Server(f"sqlite:///{tmp_path_factory.mktemp('web') / 'games.db'}", "--away-after", "600") as server:
        yield server


@pytest.fixture
def stage(browser, web_server):
    yield from _staged(browser, web_server)


@pytest.fixture
def own_stage(browser, tmp_path):
    """With a server that may be stopped, and that is quick to miss a player."""
    with Server(f"sqlite:///{tmp_path / 'games.db'}", "--away-after", "1") as server:
        yield from _staged(browser, server)


def _staged(browser, server):
    stage = Stage(browser, server)
    yield stage
    stage.close()
    assert stage.faults == []
