"""A link that gives something waits for a tap, since a mail scanner may load it and run its scripts."""

import pytest
from playwright.sync_api import expect

from tests.browser.stage import button
from tests.support.client import RemotePlayer, RemoteTable, ok

pytestmark = pytest.mark.slow


def scan(stage, address):
    scanner = stage.device()
    scanner.goto(address, wait_until="networkidle")
    assert scanner.context.cookies() == []


@pytest.mark.parametrize("kind", ["device", "recovery", "device at a table"])
def test_a_sign_in_link_makes_no_device_until_it_is_tapped(stage, kind):
    ann = RemotePlayer(stage.server, "Ann")
    table = RemoteTable.between(stage.server, ann, "bot:easy")
    wanted = {"table": table.code} if "table" in kind else {"kind": kind}
    address = ok(ann.call("POST", "/links", wanted))["url"].removeprefix(stage.server.url)
    devices = len(ok(ann.call("GET", "/devices"))["devices"])
    scan(stage, address)
    # Pasted into a tab that is on that page already, it loads nothing by itself.
    page = stage.device(address.partition("#")[0])
    expect(page.locator(".game, .own-page")).to_be_visible()
    page.goto(address)
    expect(page.get_by_role("heading", level=1)).to_have_text("Sign in on this device?")
    assert len(ok(ann.call("GET", "/devices"))["devices"]) == devices
    button(page, "Sign in").press("Enter")
    expect(page.get_by_role("heading", level=1, name="Ann").or_(page.locator(".hand"))).to_be_visible()
    assert len(ok(ann.call("GET", "/devices"))["devices"]) == devices + 1
    expect(page).to_have_url(address.partition("#")[0])


def test_a_seat_link_outlasts_a_scanner_and_a_no(stage):
    table = stage.table(["Ann", "Bo"])
    address = ok(table.call("POST", "/seats/1/offer", table.tokens[1]))["url"].removeprefix(stage.server.url)
    scan(stage, address)
    page = stage.phone(address)
    page.get_by_role("link", name="Not now").tap()
    expect(page.locator(".home")).to_be_visible()
    page.go_back()
    button(page, "Take the seat").tap()
    expect(page.locator("[data-card]")).to_have_count(7)
