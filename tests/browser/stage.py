"""Real Chromium in front of a real server, under a name that is not localhost."""

import json
import shutil
from contextlib import contextmanager

from playwright.sync_api import Error, expect, sync_playwright

from tests.support import needs
from tests.support.client import RemoteTable, ok, opening

HOST = "gamenight.local"
PHONE, LAPTOP, TV = (360, 640), (1280, 800), (1920, 1080)
SIZES = (PHONE, (640, 360), (820, 1180), LAPTOP, TV)

expect.set_options(timeout=20_000)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        try:
            browser = playwright.chromium.launch(
                # The shell opens a page in a third of the time. With neither, Playwright uses its own.
                executable_path=shutil.which("chromium-headless-shell") or shutil.which("chromium"),
                args=[f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--no-proxy-server", "--disable-gpu"],
            )
        except Error as error:
            how = f"run `playwright install --with-deps chromium` ({error.message.splitlines()[0]})"
            needs.missing("Chromium", how)
        yield browser
        browser.close()


class Stage:
    """Hands out devices, and notes every script error, missing message and blocked resource on them."""

    def __init__(self, browser, server, **defaults):
        self.browser = browser
        self.server = server
        self.defaults = {"locale": "en-GB", "reduced_motion": "reduce", **defaults}
        self.site = f"http://{HOST}:{server.port}"
        self.faults = []
        self._contexts = []

    def device(self, path=None, size=LAPTOP, stored=None, **options):
        """A browser of its own. `stored` is what it remembers from earlier."""
        items = [
            {"name": f"jackrow.{key}", "value": json.dumps(value)} for key, value in (stored or {}).items()
        ]
        context = self.browser.new_context(
            base_url=self.site,
            viewport={"width": size[0], "height": size[1]},
            storage_state={"cookies": [], "origins": [{"origin": self.site, "localStorage": items}]}
            if items
            else None,
            **{**self.defaults, **options},
        )
        context.on("weberror", lambda event: self.faults.append(str(event.error)))
        context.on("console", self._note)
        self._contexts.append(context)
        page = context.new_page()
        if path:
            page.goto(path)
        return page

    def phone(self, path=None, **options):
        return self.device(path, PHONE, has_touch=True, is_mobile=True, **options)

    def table(self, names, game=None, start=True, **more):
        """A name is a person's, the first of them the host; "bot:LEVEL" is a bot, and None an open seat."""
        seats = [name if name and name.startswith("bot:") else "human" for name in names]
        table = RemoteTable(self.server, seats, **more, **({"opening": opening(game)} if game else {}))
        for seat, name in enumerate(names):
            if name and seats[seat] == "human":
                table.join(name, table.host, seat=seat)
        if start:
            ok(table.call("POST", "/start", table.host))
        return table

    def seated(self, table, *seats, prefs=None, **options):
        """A device that holds these seats, with the table on its screen."""
        tokens = [table.host] * (0 in seats) + [table.tokens[seat] for seat in seats]
        stored = {
            f"table.{table.code}": {"tokens": tokens, "visited": 0},
            "prefs": {"tips": False, "sound": False, **(prefs or {})},
        }
        page = self.device(f"/t/{table.code}", stored=stored, **options)
        page.locator(".game, .lobby").wait_for()
        return page

    def signed_in(self, player, path, **options):
        """A device that has this player's cookie."""
        page = self.device(stored={"prefs": {"tips": False, "sound": False}}, **options)
        cookie = {"name": f"jackrow-player-{player.id}", "value": player.key, "domain": HOST}
        page.context.add_cookies([{**cookie, "path": "/jackrow/api", "httpOnly": True}])
        page.goto(path)
        return page

    def close(self):
        while self._contexts:
            self._contexts.pop().close()

    def _note(self, message):
        # Chromium also logs each refused request and dropped socket, which the page handles.
        handled = ("Failed to load resource", "WebSocket connection to", "Cross-Origin-Opener-Policy")
        if message.type == "error" and not any(words in message.text for words in handled):
            self.faults.append(message.text)


def space(page, name):
    return page.locator(f'[data-space="{name}"]')


def card(page, name):
    return page.locator(f'[data-card="{name}"]').first


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def prompt(page):
    return page.locator(".prompt")


def from_menu(page, name):
    button(page, "Menu").click()
    page.get_by_role("dialog").get_by_role("button", name=name).click()


def attributes(page, selector, name):
    return page.eval_on_selector_all(
        selector, "(all, name) => all.map(each => each.getAttribute(name))", name
    )


def hand(page):
    return attributes(page, "[data-card]", "data-card")


def marked(page, mark):
    return set(attributes(page, f'[data-marks~="{mark}"]', "data-space"))


def chips(page):
    script = "all => Object.fromEntries(all.map(each => [each.dataset.space, Number(each.dataset.chip)]))"
    return page.eval_on_selector_all("[data-chip]", script)


def at_ply(page, ply):
    expect(page.locator(".game")).to_have_attribute("data-ply", str(ply))


def join(page, name):
    page.locator(".join input").fill(name)
    button(page, "Join").click()


def lose_first_answer(page, pattern):
    """The server does it, and the browser never hears."""
    lost = []

    def lose(route):
        if lost or route.request.method != "POST":
            return route.fallback()
        headers = {**route.request.all_headers(), "host": route.request.url.split("/")[2]}
        lost.append(route.fetch(url=route.request.url.replace(HOST, "127.0.0.1"), headers=headers).status)
        return route.abort()

    page.route(pattern, lose)
    return lost


def drawn(page):
    """The fives that an explanation points out, and the spaces that it rings."""
    return (
        set(attributes(page, "[data-five]", "data-five")),
        set(attributes(page, ".space:has(.ring)", "data-space")),
    )


def fits_the_screen(page, *parts):
    page.evaluate(
        "scrollTo(0, 0)"
    )  # Playwright scrolls about while the guard against double taps holds it up.
    for part in parts:
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
