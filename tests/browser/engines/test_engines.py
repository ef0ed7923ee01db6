"""A short game in a TV's Chromium, in Firefox and in WebKit. Each leaves screenshots in its folder."""

import json

import pytest

from tests.browser import rigging
from tests.browser.engines.drivers import Firefox, OldChromium, WebKit
from tests.browser.stage import LAPTOP, TV
from tests.support.client import RemoteTable, ok, opening
from tests.support.waiting import wait_for

pytestmark = pytest.mark.slow

LARGE_PHONE = (450, 800)

_CENTRE = """(selector) => {
    const target = document.querySelector(selector);
    if (!target) return null;
    target.scrollIntoView({ block: "nearest" });
    const box = target.getBoundingClientRect();
    const centre = [box.left + box.width / 2, box.top + box.height / 2].map(Math.round);
    return target.contains(document.elementFromPoint(...centre)) && centre;
}"""

_AWAIT_FRAMES = """() => {
    window.isDrawn = false;
    requestAnimationFrame(() => requestAnimationFrame(() => (window.isDrawn = true)));
}"""

_BOARD_FAULTS = """(share) => {
    const box = (selector) => document.querySelector(selector).getBoundingClientRect();
    const [area, mat, board, space] = [".board-area", ".mat", ".spaces", ".space"].map(box);
    const chip = box(".space .chip"), rank = box(".space .rank");
    const margin = Math.min(mat.left, mat.top, innerWidth - mat.right, innerHeight - mat.bottom);
    const holds = {
        "takes its share of the screen": board.width * board.height > share * innerWidth * innerHeight,
        "is on the screen": margin > -1,
        "fills its area": Math.abs(Math.max(mat.width - area.width, mat.height - area.height)) < 1,
        "is filled by its spaces": space.width * space.height > 0.008 * board.width * board.height,
        "has chips to size": chip.width > 0.5 * space.width && chip.height < space.height,
        "has ranks to size": rank.height > 0.25 * space.height && rank.height < 0.7 * space.height,
        "doesn't scroll": document.documentElement.scrollHeight <= innerHeight,
    };
    return Object.keys(holds).filter((what) => !holds[what]);
}"""


class Screen:
    def __init__(self, driver, server, folder):
        self.driver, self.folder = driver, folder
        self.site = f"http://{driver.host}:{server.port}"

    def call(self, function, *arguments):
        answer = self.driver.evaluate(f"JSON.stringify([({function})(...{json.dumps(arguments)})])")
        return json.loads(answer or "[null]")[0]

    def shows(self, selector):
        return self.call("(selector) => Boolean(document.querySelector(selector))", selector)

    def wait_for(self, selector):
        wait_for(lambda: self.shows(selector))

    def open(self, path, selector):
        self.driver.open(self.site + path)
        self.wait_for(selector)

    def resize(self, size):
        self.driver.resize(*size)
        wait_for(lambda: self.call("() => innerWidth") == size[0])

    def tap(self, selector):
        """Once it has come to rest, with nothing over it."""
        places = [None]

        def is_at_rest():
            places.append(self.call(_CENTRE, selector))
            return places[-1] and places[-1] == places[-2]

        wait_for(is_at_rest)
        self.driver.click(*places[-1])

    def photograph(self, name):
        self.call(_AWAIT_FRAMES)
        wait_for(lambda: self.call("() => isDrawn"))
        self.driver.photograph(self.folder / f"{name}.png")

    def check_board(self, name, share):
        try:
            wait_for(lambda: not self.call(_BOARD_FAULTS, share), seconds=15)
        finally:
            self.photograph(name)
            assert self.call(_BOARD_FAULTS, share) == [], name


@pytest.mark.parametrize("engine", [OldChromium, Firefox, WebKit])
def test_a_short_game_by_tapping_on_a_board_that_fills_its_space(engine, web_server, tmp_path):
    game = rigging.win_in_one().copy()
    game.play("9H@e7")
    table = RemoteTable(web_server, opening=opening(game, 8))
    with engine.launch(tmp_path) as driver:
        screen = Screen(driver, web_server, tmp_path)
        screen.resize(LARGE_PHONE)
        screen.open("/", ".home")
        prefs = {"name": "Ann", "confirm": True, "sound": False, "tips": False}
        screen.call("(prefs) => localStorage.setItem('jackrow.prefs', prefs)", json.dumps(prefs))
        screen.open(f"/t/{table.code}", ".lobby")
        screen.tap(".join button")
        table.wait(lambda view: view["seats"][0]["name"] == "Ann")
        table.join("Bo")
        ok(table.call("POST", "/start", table.host))

        for ply, turn in list(enumerate(game.history))[8:]:
            if turn.seat == 1:
                ok(table.move(1, ply, turn.move))
                continue
            screen.wait_for(f'[data-ply="{ply}"][data-my-turn]')
            screen.tap(f'[data-card="{turn.move.card}"]')
            screen.tap(f'[data-space="{turn.move.space}"]')
            if ply == 14:
                screen.check_board("phone", 0.65)
                screen.resize(LAPTOP)
                screen.check_board("laptop", 0.33)
            screen.tap('.prompt [data-look="primary"]')
            screen.wait_for(f'[data-ply="{ply + 1}"]')
        screen.wait_for(".result")
        assert table.view()["winner"] == 0

        screen.tap(".menu-button")
        screen.wait_for("#sheet[open]")
        screen.photograph("menu")
        screen.tap(".sheet-head button")
        screen.wait_for("#sheet:not([open])")

        screen.resize(TV)
        screen.open(f"/t/{table.code}/tv", ".game")
        screen.check_board("tv", 0.6)


def test_a_remote_reaches_the_tv_screen_in_the_chromium_of_a_tv(web_server, tmp_path):
    table = RemoteTable.started(web_server, opening=opening(rigging.win_in_one()))
    with OldChromium.launch(tmp_path) as driver:
        screen = Screen(driver, web_server, tmp_path)
        screen.resize(TV)
        screen.open("/", ".home")
        assert "Chrome/87." in screen.call("() => navigator.userAgent")

        def press(*keys):
            for key in keys:
                driver.press(key)

        press(*["ArrowDown"] * 8, *["ArrowRight"] * 3, "Enter")
        screen.wait_for(".keypad")
        letters = screen.call("() => document.querySelector('.keypad').textContent")
        press("ArrowDown")
        row = column = 0
        for letter in table.code:
            press(*["ArrowUp"] * row, *["ArrowLeft"] * column)
            row, column = divmod(letters.index(letter), 6)
            press(*["ArrowDown"] * row, *["ArrowRight"] * column, "Enter")
        screen.wait_for(".game[data-tv]")
        screen.check_board("tv", 0.6)
