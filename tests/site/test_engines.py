"""The site in Firefox, in WebKit, and in a browser that is too old. Each leaves screenshots in its folder."""

import json

import pytest

from tests.browser.engines.drivers import Firefox, OldChromium, WebKit
from tests.browser.engines.test_engines import LARGE_PHONE, Screen
from tests.browser.turns import _LOOK, best_space, cards_to_try
from tests.site.steps import QUIET
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow


def opened(driver, host, folder):
    screen = Screen(driver, host, folder)
    screen.site = host.url
    screen.resize(LARGE_PHONE)
    screen.open("licences.txt", "body")
    screen.call(
        "(prefs) => localStorage.setItem('jackrow.prefs', prefs)", json.dumps({**QUIET, "level": "hard"})
    )
    screen.open("", ".home")
    return screen


def tap_a_move(screen):
    before = seen = screen.call(_LOOK)
    for index in cards_to_try(seen):
        screen.tap(f"[data-card]:nth-child({index + 1})")
        seen = screen.call(_LOOK)
        if seen["spaces"] or seen.get("offered"):
            break
    if seen["spaces"]:
        screen.tap(f'[data-space="{best_space(seen)}"]')
        seen = screen.call(_LOOK)
    if seen.get("offered") and seen["ply"] == before["ply"]:
        screen.tap('.prompt [data-look="primary"]')
    wait_for(lambda: screen.call(_LOOK)["ply"] != before["ply"])


@pytest.mark.parametrize("engine", [Firefox, WebKit])
def test_a_game_by_tapping_that_outlasts_a_reload(engine, host, tmp_path):
    with engine.launch(tmp_path) as driver:
        screen = opened(driver, host, tmp_path)
        screen.tap('.home [data-look="primary"]')
        for _ in range(4):
            wait_for(lambda: screen.shows("[data-my-turn]"), seconds=150)
            tap_a_move(screen)
        screen.wait_for("[data-my-turn]")
        screen.check_board("phone", 0.6)
        shown, table = screen.call(_LOOK), screen.call("() => location.hash")
        screen.open("licences.txt", "body")
        screen.call(
            "() => localStorage.removeItem('jackrow-site.table')"
        )  # So that it comes from the database.
        driver.open(host.url + table)
        wait_for(lambda: screen.shows("[data-my-turn]"), seconds=150)
        assert screen.call(_LOOK) == shown


def test_a_browser_that_is_too_old_is_told_so_and_can_read_the_rules(host, tmp_path):
    with OldChromium.launch(tmp_path) as driver:
        screen = opened(driver, host, tmp_path)
        screen.wait_for("[role=alert]")
        screen.photograph("too-old")
        assert "too old to play here" in screen.call(
            "() => document.querySelector('[role=alert]').textContent"
        )
        screen.tap('a[href="#/rules"]')
        wait_for(lambda: "How to play" in screen.call("() => document.title"))
