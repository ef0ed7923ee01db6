"""What the owner's page says about the backups."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import LAPTOP, PHONE
from tests.browser.test_screens import _AUDIT, _MISFITS, AXE
from tests.support import needs
from tests.support.client import RemoteTable
from tests.support.owner import owner_secret
from tests.support.sql import sql
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def panel_that_says(stage, words):
    """The owner's panel once it has these words. It must pass axe, and fit a phone and a laptop."""
    if not AXE.exists():
        needs.missing("axe-core", "run `npm ci`")
    page = stage.device(f"/roster#owner={owner_secret(stage.server)}")
    panel = page.locator(".backups")
    wait_for(lambda: words in panel.inner_text() or not page.reload())
    page.evaluate(AXE.read_text(encoding="utf-8"))
    for theme, (width, height) in (("light", PHONE), ("dark", LAPTOP)):
        page.set_viewport_size({"width": width, "height": height})
        assert (page.evaluate(_AUDIT, [theme, None]), page.evaluate(_MISFITS)) == ([], [])
    return panel


def test_it_says_when_the_last_good_one_was_made_and_that_games_are_damaged(own_stage, tmp_path):
    server = own_stage.server
    panel_that_says(own_stage, "no good backup yet")
    table = RemoteTable.dealt(server)
    table.play_one(), table.play_one()
    good = panel_that_says(own_stage, "The last good backup was made")
    expect(good).to_contain_text(str(tmp_path / "backups"))
    expect(good.locator(".trouble")).to_have_count(0)

    own_stage.close()
    RemoteTable.dealt(server)
    server.stop()
    sql(server.database_url, "DELETE FROM moves WHERE ply = 0")
    server.start()
    expect(panel_that_says(own_stage, "games are damaged")).to_contain_text("The last good backup was made")


def test_it_says_why_one_failed(own_stage, tmp_path):
    (tmp_path / "backups").touch()
    RemoteTable.dealt(own_stage.server)
    failed = panel_that_says(own_stage, "The last backup failed")
    expect(failed.locator(".trouble")).to_contain_text(f"can't use {tmp_path / 'backups'}")
    expect(failed).to_contain_text("no good backup yet")
