"""A player who knows only what the page shows, and tries to win, so that games are short."""

from playwright.sync_api import expect

from jackrow.rules.spaces import FIVES_THROUGH, Space
from tests.browser.stage import button, space

_LOOK = """() => {
    const all = (selector) => [...document.querySelectorAll(selector)];
    return {
        ply: document.querySelector(".game").dataset.ply,
        side: document.querySelector(".status").dataset.side,
        chips: Object.fromEntries(all("[data-chip]").map((each) => [each.dataset.space, each.dataset.chip])),
        spaces: all('[data-marks~="playable"], [data-marks~="target"]').map((each) => each.dataset.space),
        labels: all("[data-card] .card").map((each) => each.dataset.label),
        offered: document.querySelector('.prompt [data-look="primary"]')?.textContent,
    };
}"""


def look(page):
    return page.evaluate(_LOOK)


def wait_for_turn(page):
    """False once the game is over."""
    return page.wait_for_selector('[data-my-turn], [data-phase="over"]').get_attribute("data-phase") != "over"


def best_space(seen):
    def worth(name):
        rows = ([seen["chips"].get(each) for each in five.spaces] for five in FIVES_THROUGH[Space(name).id])
        return sum(4 ** row.count(seen["side"]) for row in rows if set(row) <= {None, seen["side"]})

    return max(seen["spaces"], key=worth)


def cards_to_try(seen):
    """Places in the hand: a wild jack at once, and the awkward cards only if no plain one plays."""
    wanted = ["wild"] if seen["spaces"] else ["wild", "remove", "dead"]
    return [index for label in wanted for index, shown in enumerate(seen["labels"]) if shown == label]


def click_a_move(page):
    before = seen = look(page)
    for index in cards_to_try(seen):
        page.locator("[data-card]").nth(index).click()
        seen = look(page)
        if seen["spaces"] or seen["offered"]:
            break
    if seen["spaces"]:
        space(page, best_space(seen)).click()
        seen = look(page)
    if seen["offered"] and seen["ply"] == before["ply"]:
        button(page, seen["offered"]).click()
    moved_on(page, before)


def moved_on(page, before):
    expect(page.locator(".game")).not_to_have_attribute("data-ply", before["ply"])
