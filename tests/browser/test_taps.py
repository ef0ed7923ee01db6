"""A tap does only what was meant, however fast the finger or slow the network."""

import json
import random
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser import rigging
from tests.browser.stage import PHONE, at_ply, button, card, from_menu, hand, marked, prompt, space
from tests.support.client import ok

pytestmark = pytest.mark.slow

TOUCH = {"size": PHONE, "has_touch": True, "is_mobile": True}
REFEREE = Path(__file__).with_name("referee.js").read_text(encoding="utf-8")
AIMS = {
    '[data-marks~="playable"], [data-marks~="target"]': 5,
    '[data-space="f5"], [data-marks~="chosen"], [data-marks~="advised"]': 2,
    "[data-space]": 2,
    "[data-card]": 2,
    '[data-card^="J"]': 2,
    ".prompt button": 3,
    '.prompt [data-look="primary"], .hand .button': 4,
    '[title="Hint"], [title="Take back"]': 3,
}
_AIM = """([selector, share]) => {
    const found = document.querySelectorAll(selector);
    const box = found[Math.floor(share * found.length)]?.getBoundingClientRect();
    return { report, spot: box?.width && [box.x + box.width / 2, box.y + box.height / 2] };
}"""


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def double_tap(page, locator, between=lambda: None):
    """The page's clock stands still, so that this is a double tap however busy the machine is."""
    locator.hover()
    spot = centre(locator)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    page.touchscreen.tap(*spot)
    between()
    page.touchscreen.tap(*spot)
    page.clock.resume()


def on_a_phone(stage, names, game, *seats):
    table = stage.table(names, game)
    page = stage.seated(table, *seats or [0], **TOUCH)
    page.clock.install()
    return table, page


def held_back(page, path):
    """Requests to this path wait in the list until the test lets them go on."""
    routes = []
    page.route(f"**/{path}", lambda route: routes.append(route))
    return routes


def at_step(page, step):
    expect(page.locator(".game")).to_have_attribute("data-step", step, timeout=120_000)


@pytest.mark.parametrize(
    ("seed", "opponent", "touch"), [(1, "bot:random", True), (2, "bot:random", False), (3, "Bo", False)]
)
def test_random_taps_with_slow_and_lost_answers(stage, seed, opponent, touch):
    chance = random.Random(seed)
    table = stage.table(["Ann", opponent], rigging.choice_of_five("JC JS JD"))
    page = stage.seated(table, *table.tokens, **(TOUCH if touch else {}))
    page.add_init_script(f"{REFEREE}\nreferee({seed * 7919}, {json.dumps(touch)});")
    page.reload()
    at_ply(page, 10)
    tap = page.touchscreen.tap if touch else page.mouse.click
    for _ in range(2000):
        [aim] = chance.choices(list(AIMS), AIMS.values())
        seen = page.evaluate(_AIM, [aim, chance.random()])
        report = seen["report"]
        assert report["faults"] == []
        if (
            min(report["moves"], report["doubles"]) >= 8
            and report["lost"]
            and report["undos"] + (opponent == "Bo")
        ):
            return
        for pause in (0, chance.choice([0, 80, 200]))[: chance.choice([1, 2]) if seen["spot"] else 0]:
            page.wait_for_timeout(pause)
            tap(*seen["spot"])
    pytest.fail(f"too little happened: {report}")


def test_the_next_players_hand_opens_with_nothing_picked(stage):
    table, page = on_a_phone(stage, ["Ann", "Bo"], rigging.every_kind_of_card(), 0, 1)
    double_tap(page, page.get_by_role("button", name="show my cards"))
    at_step(page, "open")
    space(page, "d6").tap()
    double_tap(page, button(page, "Play"), lambda: at_ply(page, 9))
    assert hand(page) == []
    page.get_by_role("button", name="I am Bo").tap()
    assert hand(page) == table.view(1)["hand"]
    expect(page.locator('[aria-pressed="true"]')).to_have_count(0)


def test_the_hand_of_whoever_stays_on_a_shared_device_stays_covered(stage):
    table, page = on_a_phone(stage, ["Ann", "Bo"], rigging.every_kind_of_card(), 0, 1)
    page.get_by_role("button", name="I am Ann").tap()
    key = ok(table.call("POST", "/seats/0/offer", table.tokens[0]))["key"]
    ok(table.call("POST", "/claims", body={"key": key}))
    for _ in range(2):
        expect(page.get_by_role("button", name="I am Bo")).to_be_visible()
        assert hand(page) == []
        page.reload()
    page.get_by_role("button", name="I am Bo").tap()
    assert hand(page) == table.view(1)["hand"]


def test_a_double_tap_on_any_button_is_one_tap(stage):
    table, page = on_a_phone(stage, ["Ann", "bot:easy"], rigging.every_kind_of_card())
    double_tap(page, card(page, "6H"))
    double_tap(page, button(page, "Swap it"), lambda: at_ply(page, 9))
    space(page, "d6").tap()
    double_tap(page, button(page, "Cancel"))
    double_tap(page, button(page, "Hint"), lambda: at_step(page, "hinted"))
    space(page, "d6").tap()
    double_tap(page, button(page, "Play"), lambda: at_ply(page, 11))
    double_tap(page, button(page, "Take back"), lambda: at_ply(page, 9))
    at_step(page, "open")
    assert table.view()["ply"] == 9
    assert [notice["kind"] for notice in table.view()["notices"]].count("took_back") == 1


def test_enter_twice_or_held_is_one_press(stage):
    table = stage.table(["Ann", "bot:easy"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    page.clock.install()
    space(page, "d6").click()
    at_ply(page, 10)
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 2)
    # The button then goes, and the focus falls on d6.
    button(page, "Take back").press("Enter")
    at_ply(page, 8)
    expect(space(page, "d6")).to_be_focused()
    page.keyboard.down("Enter")
    page.clock.run_for(1000)
    page.keyboard.down("Enter")
    assert page.locator(".game").evaluate("({ dataset }) => [dataset.step, dataset.ply]") == ["open", "8"]


def test_a_move_whose_answer_was_lost_does_not_play_itself_after_take_back(stage):
    table = stage.table(["Ann", "bot:easy"], rigging.every_kind_of_card())
    page = stage.seated(table, 0)
    moves = held_back(page, "moves")
    with page.expect_request("**/moves") as sent:
        space(page, "d6").click()
    ok(table.call("POST", "/moves", table.tokens[0], sent.value.post_data_json))
    at_ply(page, 10)
    button(page, "Take back").click()
    at_ply(page, 8)
    moves[0].abort()
    expect(prompt(page)).to_contain_text("Trying again")
    expect(prompt(page)).not_to_have_attribute("data-tone", "warning")
    assert (len(moves), table.view()["ply"]) == (1, 8)


def test_a_slow_hint_shows_progress_and_gives_way_and_a_hint_can_be_closed(stage):
    _, page = on_a_phone(stage, ["Ann", "bot:easy"], rigging.every_kind_of_card())
    card(page, "6H").tap()
    button(page, "Swap it").tap()
    tools = centre(button(page, "Hint")), centre(button(page, "Take back"))
    hints = held_back(page, "hint")
    button(page, "Hint").tap()
    expect(prompt(page)).to_contain_text("Looking for the best move")
    space(page, "i5").tap()
    with page.expect_response("**/hint", timeout=120_000):
        hints[0].continue_()
    space(page, "a1").tap()
    expect(prompt(page)).to_contain_text("is a corner")
    assert button(page, "Play").is_visible()
    assert (marked(page, "chosen"), marked(page, "advised")) == ({"i5"}, set())

    page.unroute("**/hint")
    button(page, "Hint").tap()
    at_step(page, "hinted")
    assert (centre(button(page, "Hint")), centre(button(page, "Take back"))) == tools
    page.evaluate("document.documentElement.style.fontSize = '200%'")
    assert page.locator(".prompt p").evaluate("words => words.scrollHeight <= words.clientHeight")
    for name in ("Take back", "Play"):
        expect(button(page, name)).to_be_in_viewport(ratio=1)
    button(page, "Cancel").tap()
    assert marked(page, "advised") == set()


def test_nothing_skips_the_choice_of_fives(stage):
    table, page = on_a_phone(stage, ["Ann", "bot:easy"], rigging.choice_of_five())

    def is_asked():
        expect(prompt(page)).to_contain_text("Which five?")
        assert table.view()["ply"] == 10
        page.keyboard.press("Escape")

    double_tap(page, space(page, "f5"))
    is_asked()
    page.keyboard.type("m4♥ F5\n")
    is_asked()
    # Whether to make this sequence now is a close call, on which the test must not depend.
    real = ok(table.call("GET", "/hint", table.tokens[0]))["moves"][0]
    page.route("**/hint", lambda route: route.fulfill(json={"moves": [{**real, "move": "4H@f5"}]}))
    button(page, "Hint").tap()
    at_step(page, "hinted")
    double_tap(page, button(page, "Play"))
    is_asked()


def test_keys_work_from_the_start_and_after_a_click_on_nothing(stage):
    page = stage.seated(stage.table(["Ann", "Bo"], rigging.every_kind_of_card()), 0)
    page.keyboard.press("ArrowRight")
    expect(space(page, "f5")).to_be_focused()
    page.mouse.click(3, 3)
    page.keyboard.press("1")
    assert marked(page, "target") == {"d6", "i5"}
    from_menu(page, "Keyboard")
    page.keyboard.press("3")
    assert marked(page, "target") == {"d6", "i5"}
