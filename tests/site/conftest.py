import pytest

from tests.browser.stage import Stage, chromium
from tests.site.host import Host, build


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("built") / "site")


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def host(site, tmp_path):
    with Host(site, tmp_path / "host") as host:
        yield host


@pytest.fixture
def stage(browser, host):
    """Each device is a private window, which is all that Playwright's contexts are."""
    stage = Stage(browser, host)
    stage.site = host.url
    yield stage
    stage.close()
    assert stage.faults == []
