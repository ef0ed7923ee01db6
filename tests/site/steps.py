"""What a visitor does on the site."""

import json

from playwright.sync_api import expect

from tests.browser.stage import button
from tests.browser.turns import click_a_move, wait_for_turn

STARTING = 90_000
"""Milliseconds for the engine to start on a busy machine."""
QUIET = {"tips": False, "sound": False, "confirm": False}


def visit(stage, route="", prefs=None, **options):
    page = stage.device(**options)
    kept = json.dumps(json.dumps({**QUIET, **(prefs or {})}))
    page.context.add_init_script(f"if (location.host) localStorage['jackrow.prefs'] ??= {kept}")
    page.context.set_default_timeout(STARTING)
    page.goto(f"./{route}")
    return page


def started(page):
    page.wait_for_function("() => self.jackrowShell?.engine.progress === null")
    return page


def new_tab(page, url=None):
    tab = page.context.new_page()
    tab.goto(url or page.url)
    return started(tab)


def play_a_bot(page):
    button(page, "Play a bot").click()
    wait_for_turn(page)
    return page


def ply(page):
    return int(page.locator(".game").get_attribute("data-ply"))


def take_a_turn(page):
    """Gives the ply once it is my turn again."""
    click_a_move(page)
    wait_for_turn(page)
    return ply(page)


def ready_for_offline(page):
    expect(page.get_by_text("Ready to play offline.")).to_be_visible(timeout=STARTING)


def ask(page, method, path, body=None):
    """As the page's current player."""
    script = """async ([method, path, body]) => {
        const ask = (...parts) => jackrowShell.engine.fetch(...parts);
        const [player] = (await (await ask("/jackrow/api/players")).json()).players;
        const headers = player ? { Authorization: `Bearer @${player.id}` } : {};
        return (await ask(`/jackrow/api${path}`, { method, headers, body: body ?? undefined })).text();
    }"""
    return started(page).evaluate(script, [method, path, body])
