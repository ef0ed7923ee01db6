"""What a browser stored with each release opens, beside that release's database."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.stage import HOST, Stage, button, chips, hand
from tests.support.samples import restore_sample
from tests.support.server import Server

pytestmark = pytest.mark.slow

COOKIE = {"name": "jackrow-player-e052fb7b2005c76a", "value": "player.blue", "domain": HOST, "path": "/api"}


@pytest.mark.parametrize(
    ("version", "schema", "cookies", "cards"),
    [
        (1, "0001", [], "3S 5D 8D 6H QC 4C"),
        (2, "0004", [COOKIE], "4D 7D 5S 7H TS 3H 4D"),
        (3, "0004", [COOKIE], "4D 7D 5S 7H TS 3H 4D"),
    ],
)
def test_a_browsers_storage_opens_whole(browser, tmp_path, version, schema, cookies, cards):
    stored = json.loads(Path(__file__).with_name("samples").joinpath(f"storage-{version}.json").read_bytes())
    with Server(restore_sample(schema, f"sqlite:///{tmp_path / 'games.db'}", tmp_path)) as server:
        stage = Stage(browser, server)
        page = stage.device(stored=stored)
        page.context.add_cookies(cookies)
        page.goto("/")
        expect(page.locator("html[data-four-colours]")).to_have_attribute("data-theme", "dark")
        expect(page.get_by_role("radio", name="Easy")).to_be_checked()
        page.locator(".game-line", has_text="Your turn").click()
        expect(page.locator("[data-card]")).to_have_count(len(cards.split()))
        assert hand(page) == cards.split()
        if version == 3:
            assert page.evaluate("localStorage['jackrow.wait.SLOW']") is None
            seen = json.loads(page.evaluate("localStorage['jackrow.seen']"))
            assert [mark["code"] for mark in seen] == ["SHORT", "SLOW"]
        page.goto("/hint")
        if version == 1:  # It could not tell a side that was chosen from the default.
            button(page, "Green").click()
            expect(page.locator("#which-side")).to_contain_text("against")
            button(page, "Blue").press("Enter")
        expect(page.locator("[data-chip]")).to_have_count(2)
        assert chips(page) == {"b5": 0, "e6": 1}
        stage.close()
    assert stage.faults == []
