"""What holds for every screen."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import rigging, study_scenes  # noqa: F401
from tests.browser.scenes import SCENES
from tests.browser.stage import PHONE, SIZES, button, card, prompt, space
from tests.support import needs
from tests.support.client import ok

pytestmark = pytest.mark.slow

AXE = Path(__file__).parents[2] / "node_modules/axe-core/axe.min.js"
AWKWARD_SIZES = ((360, 540), (844, 340), (900, 700), (1024, 768), (1366, 620))
CROWDED = (
    "game_twelve",
    "game_tv",
    "game_which_five",
    "game_won",
    "game_first_turn",
    "game_hint",
    "game_tip",
)

# axe won't judge contrast against a picture, so the felt gives way to the plain colour under it.
_AUDIT = """async ([theme, only]) => {
    document.documentElement.dataset.theme = theme;
    for (const each of document.querySelectorAll("#page, .mat")) {
        each.style.background = each.matches(".mat") ? "var(--mat-light)" : "none";
    }
    const { violations } = await axe.run({ resultTypes: ["violations"], ...(only && { runOnly: only }) });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => [id, node.html, node.failureSummary]));
}"""

_MISFITS = """async () => {
    // The board is fitted to a new size as the next frame is drawn.
    await new Promise((drawn) => requestAnimationFrame(() => setTimeout(drawn)));
    const faults = [];
    const root = document.documentElement;
    const game = document.querySelector(".game");
    if (root.scrollWidth > innerWidth) faults.push("scrolls sideways");
    const sheet = document.querySelector(".sheet-body");
    if (sheet && sheet.scrollWidth > sheet.clientWidth) faults.push("the sheet scrolls sideways");
    if (!game) return faults;
    if (root.scrollHeight > innerHeight) faults.push("scrolls");
    const board = game.querySelector(".spaces").getBoundingClientRect();
    const parts = ".spaces, .status, .prompt, .piles, .side, .button, .held, .menu-button";
    for (const part of game.querySelectorAll(parts)) {
        const box = part.getBoundingClientRect();
        if (!box.width) continue;
        const outside = Math.min(box.left, box.top, innerWidth - box.right, innerHeight - box.bottom) < -0.5;
        if (outside) faults.push(`${part.className} is off the screen`);
        const across = Math.min(box.right, board.right) - Math.max(box.left, board.left);
        const down = Math.min(box.bottom, board.bottom) - Math.max(box.top, board.top);
        const overlaps = !part.matches(".spaces") && across > 1 && down > 1;
        if (overlaps) faults.push(`${part.className} covers the board`);
    }
    const [said, result] = [".prompt", ".result"].map((part) => game.querySelector(part));
    const [one, other] = [said, result].map((part) => part?.getBoundingClientRect());
    if (other && Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top) > 1) {
        faults.push("the prompt covers the result");
    }
    const words = game.querySelector(".prompt p");
    if (words.scrollHeight > words.clientHeight + 1) faults.push(`cut off: ${words.textContent}`);
    return faults;
}"""


def no_page(stage):
    page = stage.device("/nothing")
    page.locator(".plain-page").wait_for()
    return page


def tv_code(stage):
    page = stage.device("/")
    page.locator(".ways nav button").click()
    page.keyboard.type("bcf")
    return page


SCREENS = {**SCENES, "no_page": no_page, "tv_code": tv_code}


@pytest.mark.parametrize("name", SCREENS)
def test_fits_every_size_and_passes_axe_in_light_and_dark(stage, name):
    if not AXE.exists():
        needs.missing("axe-core", "run `npm ci`")
    # Norwegian has the longer words.
    stage.defaults["locale"] = "nb-NO"
    page = SCREENS[name](stage)
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(_AUDIT, ["light", None]) == []
    assert page.evaluate(_AUDIT, ["dark", ["color-contrast", "link-in-text-block"]]) == []
    for width, height in (*SIZES, *(AWKWARD_SIZES if name in CROWDED else ())):
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(_MISFITS) == [], (width, height)


def test_a_phone_has_a_large_board_that_can_be_zoomed(stage):
    page = stage.seated(stage.table(["Ann", "Bo"]), 0, size=PHONE)
    box = space(page, "b1").bounding_box()
    assert box["width"] >= 34
    assert box["height"] >= 46
    assert (
        space(page, "b1").locator(".rank").evaluate("rank => parseFloat(getComputedStyle(rank).fontSize)")
        >= 18
    )
    assert "scalable" not in page.locator("[name=viewport]").get_attribute("content")


@pytest.mark.parametrize("size", SIZES)
def test_the_last_move_is_told_beside_a_tip_and_the_board_keeps_still(stage, size):
    page = SCENES["game_tip"](stage)
    page.set_viewport_size({"width": size[0], "height": size[1]})
    expect(prompt(page)).to_contain_text("Get five chips in a row")
    expect(page.get_by_text("on g8").locator("visible=true")).to_have_count(1)
    room = page.locator(".board-area").bounding_box()
    card(page, "7H").click()
    expect(prompt(page)).not_to_contain_text("Get five")
    assert page.locator(".board-area").bounding_box() == room


def test_the_last_move_is_told_beside_news_on_a_phone(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    page = stage.seated(table, 0, size=PHONE)
    room = page.locator(".board-area").bounding_box()
    ok(table.call("POST", "/reactions", table.tokens[1], {"reaction": "wow"}))
    expect(prompt(page)).to_have_text(re.compile("on g8.*Wow"))
    assert page.locator(".board-area").bounding_box() == room


def test_the_first_load_of_a_table_is_small_and_from_this_host_only(stage):
    table = stage.table(["Ann", None], start=False)
    page = stage.device(locale="nb-NO")
    requests = []
    page.on("requestfinished", lambda request: requests.append(request))
    page.goto(f"/t/{table.code}")
    expect(page.locator(".address")).to_be_visible()
    page.wait_for_load_state("networkidle")
    sizes = [request.sizes() for request in requests]
    assert 30_000 < sum(size["responseHeadersSize"] + size["responseBodySize"] for size in sizes) < 150_000
    assert all(request.url.startswith(stage.site) and "study" not in request.url for request in requests)


@pytest.mark.parametrize(("locale", "words"), [("nn-NO", "Spill mot en robot"), ("de-DE", "Play a bot")])
def test_the_language_follows_the_browser(stage, locale, words):
    expect(button(stage.device("/", locale=locale), words)).to_be_visible()


def test_the_chosen_language_and_look_are_kept(stage):
    page = stage.device("/rules", color_scheme="dark")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    button(page, "Settings").click()
    page.get_by_label("Look").select_option("Light")
    page.get_by_role("dialog").get_by_label("Language").select_option("Norsk bokmål")
    expect(page.get_by_role("dialog")).to_contain_text("Innstillinger")
    page.reload()
    expect(page.get_by_role("heading", level=1)).to_have_text("Slik spiller du")
    expect(page.locator("html")).to_have_attribute("lang", "nb")
    expect(page.locator("html")).to_have_attribute("data-theme", "light")
