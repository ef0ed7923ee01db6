"""The review page."""

import re

from playwright.sync_api import expect

from jackrow.records import Record
from tests.browser import rigging
from tests.browser.stage import at_ply, button, chips, hand, marked

COMPILING = 120_000


def open_record(page, data):
    page.set_input_files("[type=file]", {"name": "game.txt", "mimeType": "text/plain", "buffer": data})


def test_a_record_is_reviewed_and_played_on(stage):
    game = rigging.win_in_one()
    position, cards = dict(game.chips), list(game.hand(0))
    game.play("2S@b1")
    page = stage.device("/review")
    open_record(page, str(Record.of(game, names=["<i>Åse</i>", "hard bot"])).encode("utf-16"))
    page.get_by_role("button", name="misses a win on the spot").click(timeout=COMPILING)
    commentary = page.locator(".commentary")
    expect(commentary).to_contain_text("<i>Åse</i> chose")
    expect(commentary).to_contain_text("wins the game")
    assert (marked(page, "mistaken"), marked(page, "advised"), chips(page)) == ({"b1"}, {"e7"}, position)
    expect(page.locator(".hands .card")).to_have_count(14)
    expect(page.get_by_role("row", name="Luck of the cards")).to_contain_text("%")

    page.keyboard.press("ArrowRight")
    assert chips(page) == dict(game.chips)
    button(page, "To the start").click()
    assert chips(page) == {}
    page.get_by_role("slider").fill("16")
    button(page, "Play on from here").click()
    at_ply(page, 16)
    assert (chips(page), hand(page)) == (position, cards)


def test_a_bad_record_says_where_and_why_in_the_readers_language(stage):
    text = str(Record.of(rigging.win_in_one()))
    page = stage.device("/review", locale="nb-NO")
    faults = {
        text.replace("Players: 2", "Playrs: 2"): re.compile("Linje 2: .*ikke et nøkkelord"),
        text.partition("Result")[0]: "Protokollen er ufullstendig",
        "x" * 1_000_001: "Filen er over 1 MB",
    }
    for bad, why in faults.items():
        open_record(page, bad.encode())
        expect(page.get_by_role("alert")).to_contain_text(why)
