"""A screen stays awake during a game, or its owner is told how to see to that."""

import pytest
from playwright.sync_api import expect

from tests.browser import rigging
from tests.browser.stage import TV, button
from tests.support.client import ok

pytestmark = pytest.mark.slow

_KEEP_LOCKS = """
const request = WakeLock.prototype.request;
window.locks = [];
WakeLock.prototype.request = async function (kind) {
    const lock = await request.call(this, kind);
    locks.push(lock);
    return lock;
};"""


def on_localhost(stage, page, permission):
    """Only there, and on HTTPS, do browsers have wake locks."""
    devtools = page.context.new_cdp_session(page)
    context = devtools.send("Target.getTargetInfo")["targetInfo"]["browserContextId"]
    setting = {"permission": {"name": "screen-wake-lock"}, "setting": permission, "browserContextId": context}
    stage.browser.new_browser_cdp_session().send("Browser.setPermission", setting)
    page.add_init_script(_KEEP_LOCKS)
    page.reload()
    return page


def holds(page, count):
    page.wait_for_function("count => locks.filter(lock => !lock.released).length === count", arg=count)


def test_a_phone_is_awake_for_the_game_and_a_tv_all_evening(stage):
    stage.site = stage.server.url
    table = stage.table(["Ann", "Bo"], rigging.win_in_one())
    phone = on_localhost(stage, stage.seated(table, 1), "granted")
    tv = on_localhost(stage, stage.device(f"/t/{table.code}/tv", TV), "granted")
    holds(phone, 1)

    # As when the page has been out of sight.
    phone.evaluate("locks[0].release().then(() => document.dispatchEvent(new Event('visibilitychange')))")
    holds(phone, 1)
    button(phone, "Menu").click()
    expect(phone.get_by_role("dialog")).to_be_visible()
    expect(phone.locator(".awake")).to_have_count(0)

    ok(table.move(0, 16, "9H@e7"))
    holds(phone, 0)
    expect(tv.locator(".result")).to_be_visible()
    holds(tv, 1)


def test_a_browser_that_refuses_says_what_to_do(stage):
    stage.site = stage.server.url
    page = on_localhost(stage, stage.seated(stage.table(["Ann", "Bo"]), 0), "denied")
    button(page, "Menu").click()
    expect(page.get_by_role("dialog")).to_contain_text("Auto-Lock")


def test_over_plain_http_the_lobby_says_what_to_do(stage):
    table = stage.table(["Ann", None], start=False)
    expect(stage.seated(table, 0, has_touch=True, is_mobile=True).locator(".awake")).to_contain_text(
        "Auto-Lock"
    )
    expect(stage.device(f"/t/{table.code}/tv", TV).locator(".awake")).to_contain_text("screen saver")
