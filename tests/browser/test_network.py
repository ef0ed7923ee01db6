"""Letting phones join, from the lobby."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.stage import Stage, button, from_menu
from tests.support.adapters import UNPLUGGED, VPN, WIFI, Adapters
from tests.support.owner import owner_secret
from tests.support.server import Server

pytestmark = pytest.mark.slow


@pytest.fixture
def adapters(tmp_path):
    return Adapters(tmp_path, VPN, UNPLUGGED, WIFI)


@pytest.fixture
def stage(browser, adapters, tmp_path):
    with Server(f"sqlite:///{tmp_path / 'games.db'}", prefix=adapters.prefix) as server:
        stage = Stage(browser, server)
        yield stage
        stage.close()
    assert stage.faults == []


def owners_page(stage, table):
    page = stage.seated(table, 0)
    page.clock.install()
    page.goto(f"/#owner={owner_secret(stage.server)}")
    expect(page).to_have_url(f"{stage.site}/")
    page.locator("main").wait_for()
    assert "owner" not in page.evaluate("document.cookie")
    page.goto(f"/t/{table.code}")
    return page


def address(page):
    return page.locator(".address")


def test_the_owner_lets_phones_in_is_advised_picks_an_address_and_shuts_them_out(stage, adapters):
    table = stage.table(["Ann", None], start=False)
    ann, other = owners_page(stage, table), stage.device(f"/t/{table.code}/tv")
    expect(other.locator(".caution")).to_contain_text("Whoever started jackrow")
    expect(button(other, "Let phones join")).to_have_count(0)

    button(ann, "Let phones join").dblclick()
    expect(ann.locator(".qr")).to_be_visible()
    expect(other.locator(".qr")).to_be_visible()

    advice, nudge = ann.locator(".network-advice"), ann.get_by_role("button", name="Nobody in yet?")
    ann.clock.fast_forward(5000)
    expect(nudge).to_have_count(0)
    seats = ann.locator(".lobby-seats").bounding_box()
    ann.clock.fast_forward(60_000)
    expect(nudge).to_be_visible()
    assert ann.locator(".lobby-seats").bounding_box() == seats
    nudge.click()
    expect(advice).to_contain_text(re.compile("guest Wi-Fi.*firewall"))
    expect(advice.locator("option")).to_have_text(["10.0.0.7 (Wi-Fi)", "192.168.77.2 (utun3)"])
    advice.get_by_role("combobox").select_option(index=1)
    expect(address(ann)).to_contain_text("//192.168.77.2:")

    phone = stage.phone(f"http://127.0.0.2:{stage.server.port}/t/{table.code}")
    phone.get_by_role("textbox").fill("Bo")
    button(phone, "Join").click()
    expect(ann.locator(".seat", has_text="Bo")).to_be_visible()
    expect(nudge).to_have_count(0)
    expect(button(phone, "Shut phones out")).to_have_count(0)

    adapters.plug(UNPLUGGED)
    expect(ann.locator(".caution")).to_contain_text("on no network")
    button(ann, "Shut phones out").click()
    button(ann.get_by_role("dialog"), "Shut phones out").click()
    expect(button(ann, "Let phones join")).to_be_visible()


def test_after_a_restart_in_mid_game_the_owner_is_told_how_to_let_phones_back_in(stage):
    ann = owners_page(stage, stage.table(["Ann", "Bo"]))
    for restart in (True, False):
        from_menu(ann, "Link and TV screen")
        button(ann, "Let phones join").click()
        expect(ann.locator(".qr")).to_be_visible()
        ann.keyboard.press("Escape")
        if restart:
            stage.server.kill()
            stage.server.start()
            expect(ann.get_by_text("Phones can't reach jackrow now").first).to_be_visible()
