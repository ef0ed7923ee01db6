"""A tournament's report, opened from a disk as a student would."""

import re

import pytest
from playwright.sync_api import expect

from jackrow.arena import round_robin
from jackrow.records import read_record
from tests.arena.names import entrant
from tests.browser.stage import PHONE, chips, space
from tests.browser.test_screens import _AUDIT, AXE

pytestmark = pytest.mark.slow

NAME = "<img><b>&amp;"
RANKS = {"T": "10"}


def is_sound(page):
    page.evaluate(AXE.read_text(encoding="utf-8"))
    assert page.evaluate(_AUDIT, ["light", None]) == []
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")


def test_the_report_leads_to_each_entry_and_to_each_game_on_the_board(stage, tmp_path):
    bots = [f"{NAME}=easy", "medium", f"fragile={entrant('RaisesWithAJack')}"]
    round_robin(bots, 2, seed=1, workers=1, out=tmp_path, mistakes=True)
    page = stage.device((tmp_path / "report.html").as_uri(), PHONE)
    is_sound(page)

    page.locator(".cross tr", has_text="medium").locator("td a").first.click()
    expect(page.get_by_role("heading", level=1)).to_have_text(f"{NAME} v medium")
    record = read_record(next(tmp_path.glob("games/*-v-medium/0000-*")))
    for ply in range(1, 4):
        page.keyboard.press("ArrowRight")
        expect(page.locator(".steps")).to_contain_text(f"{ply} / ")
        assert chips(page) == record.game(ply).chips
        space(page, "e5").click()  # The arrows go on stepping, although the board has the focus.
    page.get_by_role("button", name="To the end").click()
    expect(page.locator(".steps")).to_contain_text(f"{len(record.moves)} / ")
    end = record.game(len(record.moves))
    assert (chips(page), page.locator(".line").count()) == (end.chips, len(end.sequences))
    for seat, shown in enumerate(page.locator(".hands .card-row").all()):
        assert len(shown.get_attribute("aria-label").split(", ")) == len(end.hand(seat))
        assert all(RANKS.get(card[0], card[0]) in shown.inner_text() for card in end.hand(seat))
    is_sound(page)

    page.get_by_role("link", name="Standings").click()
    page.get_by_role("link", name=NAME, exact=True).click()
    is_sound(page)
    page.get_by_role("link", name="instead of").first.click()
    expect(page.locator(".hands [aria-current]")).to_contain_text(NAME)

    page.goto((tmp_path / "pages" / "fragile.html").as_uri())
    page.get_by_role("link", name="game ").first.click()
    expect(page.locator(".commentary")).to_contain_text("fragile forfeited")


def test_a_replay_whose_file_is_lost_says_so_and_not_that_the_game_is_unplayed(stage, tmp_path):
    round_robin(["easy", "random"], 2, seed=1, workers=1, out=tmp_path)
    (file,) = tmp_path.glob("replays/*/0.js")
    name, address = file.relative_to(tmp_path).as_posix(), (tmp_path / "replay.html").as_uri()
    page = stage.device(f"{address}#{file.parent.name}/0")
    heading = page.get_by_role("heading", level=1)
    expect(heading).to_contain_text(" v ")
    page.goto(f"{address}#{file.parent.name}/0/-3")
    expect(page.locator(".steps")).to_have_text(re.compile("^0 / "))

    for harm, cause in ((lambda: file.write_text(""), "is damaged"), (file.unlink, "is missing")):
        harm()
        page.reload()
        expect(heading).to_have_text("This game could not be loaded")
        expect(page.get_by_role("main")).to_contain_text(f"{name} {cause}")
    is_sound(page)
    page.goto(f"{address}#{file.parent.name}/500")
    expect(heading).to_have_text("This game has not been played")
