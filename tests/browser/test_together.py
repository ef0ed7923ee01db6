"""Getting people to one table, and keeping them there."""

import re

import pytest
from playwright.sync_api import expect

from jackrow.rules.board import Board
from tests.browser import rigging
from tests.browser.scenes import HOSTILE
from tests.browser.stage import at_ply, button, chips, from_menu, hand, prompt, space
from tests.browser.turns import click_a_move

pytestmark = pytest.mark.slow


def join(page, name):
    page.locator(".join input").fill(name)  # The start page, which may still be showing, has a field too.
    button(page, "Join").click()
    expect(page.locator(".seat", has_text=name)).to_be_visible()


def to_move(*pages):
    return next(page for page in pages if page.locator("[data-my-turn]").count())


def test_two_browsers_meet_at_one_table(stage):
    ann = stage.device("/")
    button(ann, "Play with friends").click()
    join(ann, "Ann")
    expect(ann.locator(".caution")).to_contain_text("Whoever started jackrow")
    button(ann, "Copy link").click()
    expect(ann.locator(".toast")).to_have_text("The link is copied.")

    bo = stage.phone("/")
    bo.get_by_role("textbox").fill("NO SUCH")
    button(bo, "Join").click()
    expect(bo.locator(".toast")).to_contain_text("no table with this code")
    bo.get_by_role("textbox").fill(" ".join(ann.locator(".table-code strong").inner_text().lower()))
    button(bo, "Join").click()
    bo.wait_for_url("**/t/*")
    join(bo, "Bo")
    button(ann, "Play with 2").click()
    button(ann, "Start the game").click()

    for ply in range(4):
        at_ply(ann, ply)
        at_ply(bo, ply)
        click_a_move(to_move(ann, bo))
    at_ply(ann, 4)
    at_ply(bo, 4)
    assert chips(ann) == chips(bo) != {}
    assert hand(ann) != hand(bo)

    button(bo, "React").click()
    bo.get_by_role("button", name="Well played").click()
    expect(ann.locator(".seat", has_text="Bo")).to_contain_text("Well played")

    held = hand(bo)
    second_tab = bo.context.new_page()
    second_tab.goto("/")
    second_tab.locator(".game-line", has_text="Ann").click()
    at_ply(second_tab, 4)
    assert hand(second_tab) == held

    from_menu(bo, "Resign")
    button(bo, "Resign").click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("You win!")
    button(bo, "Play again").click()
    button(ann, "Play again").click()
    at_ply(ann, 0)
    expect(ann.locator(".side", has_text="Ann")).to_contain_text("1 win")


def test_the_host_arranges_the_lobby(own_stage):
    stage = own_stage
    table = stage.table(["Ann", "Bo", "Cy", "Di", "Ed", "Flo", None, None], start=False)
    ann, bo, flo = (stage.seated(table, seat) for seat in (0, 1, 5))
    bo.get_by_role("button", name="Sit here").click()
    expect(ann.locator('.side[data-side="0"]')).to_contain_text("Bo")

    button(ann, "Options for Flo").click()
    button(ann, "Remove from the table").click()
    button(ann, "Remove from the table").click()
    expect(flo.locator(".lobby-head")).to_contain_text("moved or freed")
    button(ann, "Add a bot to make 6").click()
    expect(bo.locator(".sides")).to_contain_text("Easy bot")
    ann.locator(".seat select").select_option("Expert bot")
    expect(bo.locator(".sides")).to_contain_text("Expert bot")
    sizes = ann.get_by_label("Table size")
    assert [text.split()[0] for text in sizes.locator("option").all_inner_texts()] == [
        "6",
        "6",
        "8",
        "9",
        "10",
        "12",
        "12",
    ]
    sizes.select_option("6 players, 3 teams")
    expect(bo.locator(".side")).to_have_count(3)

    button(ann, "House rules").click()
    ann.get_by_role("switch", name="Nine is two").click()
    expect(bo.locator(".rule-tags")).to_have_text("Nine is two")
    board = str(Board.shuffled(1))
    for text in (board.replace("**", "JS", 1), board):
        ann.set_input_files(
            "[type=file]", {"name": "b.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
        )
        if text != board:
            expect(ann.locator("dialog .toast")).to_contain_text("Line 1: a1 is a corner")
    expect(bo.locator(".rule-tags")).to_contain_text("Own board")
    assert table.view()["board"] == list(Board.shuffled(1).cards)

    ann.close()
    button(bo, "Take over as host").click()
    button(bo, "Start the game").click()
    expect(flo.locator(".game")).to_be_visible()
    assert hand(flo) == []


def test_pass_and_play_covers_the_hand_between_turns(stage):
    page = stage.phone("/")
    button(page, "Pass and play").click()
    join(page, "Ann")
    join(page, "Bo")
    button(page, "Start the game").click()
    shown = []
    for _ in range(3):
        uncover = page.get_by_role("button", name="show my cards")
        shown.append(uncover.inner_text())
        assert hand(page) == []
        expect(page.locator('[data-marks~="playable"]')).to_have_count(0)
        uncover.click()
        assert len(hand(page)) == 7
        click_a_move(page)
    assert shown[0] == shown[2] != shown[1]


def test_the_tv_shows_no_hand_even_in_a_players_browser(stage):
    table = stage.table(["Ann", "Bo"])
    page = stage.seated(table, 0)
    frames = []
    page.on("websocket", lambda socket: socket.on("framereceived", frames.append))
    page.goto(f"/t/{table.code}/tv")
    at_ply(page, 0)
    assert hand(page) == []
    assert frames
    assert not any('"hand"' in frame for frame in frames)


@pytest.mark.parametrize("by_host", [False, True])
def test_a_seat_moves_to_another_device(own_stage, by_host):
    stage = own_stage
    table = stage.table(["Ann", "Bo"])
    ann, old = stage.seated(table, 0), stage.seated(table, 1)
    held = hand(old)
    if by_host:
        old.goto("about:blank")
        from_menu(ann, "Options for Bo")
        ann.get_by_role("button", name="Give the seat back").click()
    else:
        from_menu(old, "Move to another device")
    link = (ann if by_host else old).locator(".address").inner_text()
    new = stage.phone(link)
    button(new, "Take the seat").tap()
    expect(new.locator("[data-card]")).to_have_count(7)
    assert hand(new) == held
    assert "claim" not in new.url
    expect(old.locator("[data-card]")).to_have_count(0)
    expect(prompt(ann)).to_contain_text("Bo now plays from another device")
    old.goto(link)
    button(old, "Take the seat").click()
    expect(prompt(old)).to_contain_text("has been used")


def test_the_clock_can_be_paused_and_plays_a_turn_that_runs_out(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card(), settings={"turn_seconds": 300})
    ann, bo = stage.seated(table, 0), stage.seated(table, 1)
    expect(bo.get_by_role("timer")).to_have_text(re.compile(r"4:\d\d"))
    ann.get_by_role("button", name="Pause the clock").click()
    expect(bo.get_by_role("timer")).to_have_accessible_name("Turn clock, paused")
    table.call("PATCH", "", table.host, {"settings": {"turn_seconds": 1}})
    expect(bo.get_by_role("timer")).to_have_text("0:01")
    ann.get_by_role("button", name="Start the clock again").click()
    expect(bo.locator("#spoken")).to_contain_text("(Out of time.)")


def test_a_break_leaving_and_deleting(stage):
    table = stage.table(["Ann", "Bo"], rigging.every_kind_of_card())
    ann, bo = stage.seated(table, 0), stage.seated(table, 1)
    from_menu(bo, "Take a break")
    space(ann, "d6").click()
    at_ply(ann, 10)
    button(bo, "I'm back").click()
    expect(prompt(ann)).to_contain_text("Bo is back.")
    from_menu(bo, "Leave the table")
    button(bo, "Leave the table").click()
    expect(ann.locator(".seat", has_text="Bo")).to_contain_text("left")
    from_menu(ann, "Delete the table")
    button(ann, "Delete the table").click()
    expect(ann.locator(".home")).to_be_visible()
    expect(bo.get_by_role("heading", level=1)).to_have_text("No game here")


def test_names_show_as_typed(stage):
    page = stage.seated(stage.table(HOSTILE, sides=2), 0)
    assert page.locator(".seat .name").all_text_contents() == HOSTILE[::2] + HOSTILE[1::2]
    expect(page.locator("b, img")).to_have_count(0)
