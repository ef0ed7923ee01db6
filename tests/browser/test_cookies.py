"""Our cookies reach no ordinary neighbour on the same host, and moving them signs nobody out."""

import json
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.browser.stage import HOST, Stage
from tests.support.client import call
from tests.support.samples import restore_sample
from tests.support.server import Server
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

SECRET = "the-secret-of-the-sample"
SAMPLE = json.loads(Path(__file__).with_name("samples").joinpath("cookies-1.json").read_bytes())
NAMES = sorted(each["name"] for each in SAMPLE)
OF_ANOTHER_JACKROW = {"jackrow-player-0123456789abcdef": "player.other", "jackrow-owner-01234567": "other"}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("cookies")
    url = restore_sample("0004", f"sqlite:///{folder / 'games.db'}", folder)
    with Server(url, "--owner-secret", SECRET) as server:
        yield server


@pytest.fixture
def stage(browser, server):
    stage = Stage(browser, server)
    yield stage
    stage.close()
    assert stage.faults == []


@pytest.fixture(scope="module")
def sent_to_neighbour():
    """Gives the names of the cookies that a browser sends to /api on another port."""

    class Echo(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(200)
            self.send_header("Content-Type", "text/plain")
            self.end_headers()
            self.wfile.write(self.headers.get("Cookie", "none").encode())

    def names(page):
        with page.context.new_page() as tab:
            text = tab.goto(f"http://{HOST}:{neighbour.server_port}/api/things").text()
        return sorted(each.partition("=")[0] for each in text.split("; ") if "=" in each)

    with ThreadingHTTPServer(("127.0.0.1", 0), Echo) as neighbour:
        Thread(target=neighbour.serve_forever, daemon=True).start()
        yield names
        neighbour.shutdown()


def holding(stage, cookies, **changes):
    page = stage.device()
    page.context.add_cookies([{**each, "domain": HOST, "httpOnly": True, **changes} for each in cookies])
    return page


def check_player_and_owner(page):
    page.locator(".game-line", has_text="Your turn").click()
    expect(page.locator("[data-card]")).to_have_count(7)  # The hand comes by the socket.
    page.goto("/roster")
    expect(page.locator('a[href="/t/SLOW"]')).to_be_visible()


def test_new_cookies_reach_no_neighbour(stage, sent_to_neighbour):
    page = stage.device(f"/#owner={SECRET}")
    page.get_by_role("button", name="Play a bot").click()
    expect(page.locator("[data-card]")).to_have_count(7)
    assert len(page.context.cookies()) == 2
    assert sent_to_neighbour(page) == []


def test_the_sample_signs_in_and_the_manifest_gets_it(stage):
    page = holding(stage, SAMPLE)
    page.goto("/")
    manifest = page.locator("link[rel=manifest]").get_attribute("href")
    assert manifest.startswith(f"{SAMPLE[0]['path']}/")
    assert page.evaluate("async (href) => (await (await fetch(href)).json()).name", manifest) == "jackrow"
    check_player_and_owner(page)


def test_the_last_releases_cookies_move_and_another_servers_stay(stage, sent_to_neighbour):
    others = [{"name": name, "value": value} for name, value in OF_ANOTHER_JACKROW.items()]
    page = holding(stage, [*SAMPLE, *others], path="/api")
    assert sent_to_neighbour(page) == sorted([*NAMES, *OF_ANOTHER_JACKROW])
    page.goto("/")
    check_player_and_owner(page)
    assert sent_to_neighbour(page) == sorted(OF_ANOTHER_JACKROW)


def test_they_move_though_an_answer_is_lost_and_two_tabs_ask_at_once(stage, server, sent_to_neighbour):
    page = holding(stage, SAMPLE, path="/api")
    tabs, held = [page, page.context.new_page()], []
    page.context.route("**/api/cookies", lambda route: held.append(route))

    def wait_for_both():
        wait_for(lambda: page.evaluate("true") and len(held) == 2)  # Handlers run only during such a call.

    for tab in tabs:
        tab.goto("/")
    wait_for_both()
    header = {"Cookie": "; ".join(f"{each['name']}={each['value']}" for each in SAMPLE)}
    assert call(server, "POST", "/api/cookies", headers=header).is_success
    held.pop().abort()
    wait_for_both()
    for route in held:
        route.continue_()
    for tab in tabs:
        expect(tab.locator(".game-line", has_text="Your turn")).to_be_visible()
    assert sent_to_neighbour(page) == []
