"""The screens for study. Importing this adds them to `scenes.SCENES`."""

from jackrow.records import Record
from tests.browser import rigging
from tests.browser.scenes import FAMILY, _press, _shown, scene
from tests.support.client import RemotePlayer
from tests.support.coaching import COMPILING, missed_win, short_game


def _judged(page, selector):
    page.locator(selector).first.wait_for(timeout=1000 * COMPILING)
    return page


@scene
def review_start(stage):
    return _shown(stage.device("/review"), "input")


@scene
def review(stage):
    record = Record.of(rigging.self_play(2, 2, 5, bots=("easy", "medium")), names=["Ingrid", "bot:medium"])
    page = review_start(stage)
    page.set_input_files(
        "input", {"name": "game.txt", "mimeType": "text/plain", "buffer": str(record).encode()}
    )
    return _press(_judged(page, ".graph"), "flag", ".steps")


@scene
def review_story(stage):
    return _press(review(stage), "last")


@scene
def guide(stage):
    page = stage.device("/guide")
    page.locator('[data-space="d6"]').click()
    page.locator('.desk [data-look="primary"]').click()
    page.locator('[data-space="a5"]').click()
    return _shown(page, ".ring")


def _act(page):
    page.locator('.desk [data-look="primary"]').click()
    return page


def _pupil(stage, games):
    ingrid, tom = (RemotePlayer(stage.server, name) for name in FAMILY[:2])
    missed_win(stage.server, ingrid, tom)
    for _ in range(games):
        short_game(stage.server, ingrid, tom)
    return _judged(stage.signed_in(ingrid, "/learn"), 'a[href$="again"]')


@scene
def learn(stage):
    return _shown(_pupil(stage, 3), ".plot")


@scene
def try_again_answered(stage):
    page = _pupil(stage, 0)
    page.locator('a[href$="again"]').click()
    page.locator('[data-space="b1"]').click()
    page.locator(".verdict").wait_for()
    with page.expect_response("**/explain"):
        page.locator('[data-space="g9"]').click()
    return _shown(page, ".better")


@scene
def puzzle(stage):
    return _shown(_press(stage.device("/learn?lesson=block"), "play"), ".hand")


@scene
def hint_side(stage):
    return _shown(stage.device("/hint"), ".which-side")


@scene
def hint(stage):
    chips = {"c5": 0, "d5": 0, "e5": 0, "h8": 0, "e6": 1, "f7": 1, "g8": 1, "d7": 1}
    position = {"meChosen": True, "chips": chips, "hand": ["7H", "JD", "2S", "3C", "QH", "4H", "AS"]}
    return _judged(_act(stage.device("/hint", stored={"position": position})), ".option")


@scene
def hint_cards(stage):
    return _press(hint(stage), "plus")
