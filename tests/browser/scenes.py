"""Every screen, set up without reading a word of it, so that it works in any language."""

from tests.browser import rigging
from tests.browser.stage import card, space
from tests.support.client import RemotePlayer, RemoteTable, call, ok, opening
from tests.support.owner import as_owner, owner_secret

FAMILY = ["Ingrid", "Tom", "Bestemor", "Ola 🦊", "Mei", "Amir", "Sofie", "Jonas", "Léa", "Nils", "Åse", "Kai"]
HOSTILE = [
    "<b>bold</b>",
    "W" * 40,
    "<img src=x onerror=alert(1)>",
    "محمد عبد الرحمن الطويل جدا جدا جدا",
    "👨‍👩‍👧‍👦" * 5,
    "山田太郎" * 10,
    "Z" + "\u0351\u0352\u0357\u0346" * 9,
    "{name} $& {card}",
    '"; DROP TABLE seats; --',
    "﷽" * 40,
    "a  b &amp; c",
    "__proto__",
]
SCENES = {}


def scene(function):
    SCENES[function.__name__] = function
    return function


def _press(page, icon, within="body"):
    page.locator(f'{within} button:has(use[href="#icon-{icon}"])').first.click()
    return page


def _shown(page, selector):
    page.locator(selector).first.wait_for()
    return page


def _twelve(stage, names):
    game = rigging.self_play(12, 3, 3, lambda game: game.ply == 23)
    return stage.table(names, game, settings={"turn_seconds": 300, "hints": True})


@scene
def home(stage):
    return _shown(stage.device("/"), ".home")


def _player_with_games(stage):
    ingrid, tom, wide = (RemotePlayer(stage.server, name) for name in (*FAMILY[:2], HOSTILE[1]))
    for other in ("bot:hard", wide, tom):
        table = RemoteTable.between(stage.server, ingrid, other, opening=opening(rigging.win_in_one()))
        ok(table.move(0, 16, "9H@e7"))
    days = {"pace": "slow", "turn_seconds": 259_200}
    slow = RemoteTable.between(
        stage.server, ingrid, tom, settings=days, opening=opening(rigging.win_in_one())
    )
    return ingrid, tom, slow


@scene
def home_with_games(stage):
    return _shown(stage.signed_in(_player_with_games(stage)[0], "/"), ".game-line")


@scene
def my_games(stage):
    return _shown(stage.signed_in(_player_with_games(stage)[0], "/games"), ".totals")


@scene
def player(stage):
    return _shown(stage.signed_in(RemotePlayer(stage.server, FAMILY[0]), "/me"), ".game-line")


@scene
def roster(stage):
    _player_with_games(stage)
    return _shown(stage.device(f"/roster#owner={owner_secret(stage.server)}"), ".game-line")


@scene
def game_slow(stage):
    ingrid, tom, table = _player_with_games(stage)
    ok(table.call("PUT", "/pace", tom.key, {"pace": "slow", "turn_seconds": 14 * 86_400}))
    return _shown(stage.signed_in(ingrid, f"/t/{table.code}"), ".deadline")


@scene
def lobby_slow(stage):
    ingrid, tom, _ = _player_with_games(stage)
    table = RemoteTable(stage.server, by=ingrid, settings={"pace": "slow", "turn_seconds": 259_200})
    table.join(token=ingrid.key)
    ok(table.call("PUT", "/seats/1/friend", ingrid.key, {"player": tom.id}))
    return _shown(stage.signed_in(ingrid, f"/t/{table.code}"), ".address")


@scene
def settings(stage):
    return _press(home(stage), "settings")


@scene
def rules(stage):
    return _shown(stage.device("/rules"), ".rules")


@scene
def no_table(stage):
    return _shown(stage.device("/t/NOSUCH"), ".plain-page .button")


@scene
def lobby_host(stage):
    return _shown(stage.seated(stage.table([*FAMILY[:4], "bot:hard", None], start=False), 0), ".address")


@scene
def lobby_guest(stage):
    table = stage.table([*HOSTILE[:10], None, None], start=False, sides=3, settings={"nine_is_two": True})
    return _shown(stage.device(f"/t/{table.code}"), ".address")


@scene
def lobby_tv(stage):
    table = stage.table([*FAMILY[:9], None, None, None], start=False, sides=3)
    return _shown(stage.device(f"/t/{table.code}/tv"), ".address")


@scene
def house_rules(stage):
    return _press(lobby_host(stage), "settings", "main")


@scene
def game(stage):
    played = rigging.self_play(
        2, 2, 11, lambda game: len(game.sequences) and game.ply > 36 and game.turn == 0
    )
    return stage.seated(stage.table(["Ingrid", "bot:medium"], played), 0)


@scene
def game_first_turn(stage):
    table = stage.table(["Ingrid", "bot:easy"])
    table.wait(lambda view: view["turn"] == 0)
    return stage.seated(table, 0, prefs={"tips": True})


@scene
def game_confirm(stage):
    page = stage.seated(stage.table(FAMILY[:2], rigging.every_kind_of_card()), 0, prefs={"confirm": True})
    space(page, "d6").click()
    return page


@scene
def game_dead_card(stage):
    page = stage.seated(stage.table(FAMILY[:2], rigging.every_kind_of_card()), 0, prefs={"fourColours": True})
    card(page, "6H").click()
    return page


@scene
def game_which_five(stage):
    page = stage.seated(stage.table(FAMILY[:2], rigging.choice_of_five()), 0)
    space(page, "f5").click()
    return page


@scene
def game_nine(stage):
    page = stage.seated(stage.table(FAMILY[:2], rigging.nine_that_is_one()), 0)
    space(page, "i5").click()
    return _shown(page, '.prompt[data-tone="tip"]')


@scene
def game_hint(stage):
    return _shown(_press(game(stage), "hint"), "[data-advised]")


@scene
def game_twelve(stage):
    return stage.seated(_twelve(stage, HOSTILE), 5)


@scene
def game_covered(stage):
    return stage.seated(stage.table(HOSTILE[1:3], rigging.every_kind_of_card()), 0, 1)


@scene
def game_tv(stage):
    return _shown(stage.device(f"/t/{_twelve(stage, FAMILY).code}/tv"), ".game")


@scene
def game_won(stage):
    page = stage.seated(stage.table(FAMILY[:2], rigging.win_in_one()), 0)
    space(page, "e7").click()
    return _shown(page, ".result")


@scene
def game_won_and_another_waits(stage):
    ingrid, tom, _ = _player_with_games(stage)
    won = {"settings": {"pace": "slow"}, "opening": opening(rigging.win_in_one())}
    table = RemoteTable.between(stage.server, tom, ingrid, **won)
    ok(table.move(0, 16, "9H@e7"))
    return _shown(stage.signed_in(ingrid, f"/t/{table.code}"), ".prompt a")


@scene
def game_tip(stage):
    table = stage.table(["Ingrid", "bot:easy"], rigging.every_kind_of_card())
    return stage.seated(table, 0, prefs={"tips": True})


@scene
def game_both_left(stage):
    table = stage.table([FAMILY[0], HOSTILE[1]], rigging.every_kind_of_card())
    for seat in (0, 1):
        ok(table.call("DELETE", f"/seats/{seat}", table.tokens[seat]))
    return stage.seated(table, 0, 1)


@scene
def sign_in_link(stage):
    return _shown(stage.device("/me#link=any"), ".plain-page")


@scene
def game_watching(stage):
    table = stage.table(FAMILY[:2], rigging.every_kind_of_card())
    token = ok(table.call("POST", "/waiting", body={"name": HOSTILE[1]}))["token"]
    ok(table.call("DELETE", "/seats/1", table.tokens[1]))
    stored = {f"table.{table.code}": {"tokens": [token], "visited": 0}}
    return _shown(stage.device(f"/t/{table.code}", stored=stored), ".watcher")


@scene
def between_games(stage):
    table = stage.table(FAMILY[:2], rigging.win_in_one())
    ok(table.move(0, 16, "9H@e7"))
    ok(table.call("POST", "/waiting", body={"name": FAMILY[2]}))
    ok(table.call("POST", "/rematch", table.tokens[1], {"game": 1, "when_ready": True}))
    return stage.seated(table, 0)


@scene
def lobby_waiting(stage):
    return _shown(_press(between_games(stage), "again"), ".queue")


@scene
def is_that_you(stage):
    page = stage.device(f"/t/{stage.table([*FAMILY[:2], None], start=False).code}")
    page.locator(".join input").fill(FAMILY[1])
    page.keyboard.press("Enter")
    return _shown(page, ".answers")


@scene
def lobby_missed_and_asked(stage):
    table = stage.table([FAMILY[0], HOSTILE[1], *FAMILY[2:4]])
    for seat in (1, 3):
        ok(table.call("POST", "/resign", table.tokens[seat]))
    ok(table.call("POST", "/lobby", table.host))
    ok(table.call("PUT", "/seats/1/swap-request", table.tokens[1], {"to": 2}))
    return stage.seated(table, 2)


def _left_to_the_clock(stage):
    """Both have missed two turns, so it has paused itself."""
    days = {"pace": "slow", "turn_seconds": 1}
    table = stage.table([FAMILY[0], HOSTILE[1]], rigging.every_kind_of_card(), start=False, settings=days)
    table.wait(lambda view: view["clock"]["paused"])
    return stage.seated(table, 0)


@scene
def game_missed(stage):
    return _shown(_left_to_the_clock(stage), '.prompt[data-tone="tip"]')


@scene
def game_paused(stage):
    page = game_missed(stage)
    page.reload()
    return _shown(page, '.prompt [data-look="primary"]')


@scene
def game_asking(stage):
    table = stage.table(FAMILY[:2], rigging.every_kind_of_card())
    token = ok(table.call("POST", "/waiting", body={"name": FAMILY[1], "seat": 1}))["token"]
    stored = {f"table.{table.code}": {"tokens": [token], "visited": 0}}
    return _shown(stage.device(f"/t/{table.code}", stored=stored), ".watcher")


@scene
def home_owner_link(stage):
    ingrid = _player_with_games(stage)[0]
    ok(call(stage.server, "POST", f"/api/owner/players/{ingrid.id}/links", headers=as_owner(stage.server)))
    return _shown(stage.signed_in(ingrid, "/"), ".home .aside")


@scene
def game_drawn_tv(stage):
    last = (before := rigging.drawn_game().copy()).history[-1]
    before.undo()
    table = stage.table(FAMILY[:3], before)
    ok(table.move(last.seat, before.ply, last.move))
    return _shown(stage.device(f"/t/{table.code}/tv"), ".result")


@scene
def menu(stage):
    return _press(stage.seated(stage.table(FAMILY[:4]), 0), "menu")


@scene
def fair_deal(stage):
    return _press(menu(stage), "seal", "dialog")


@scene
def seat_offer(stage):
    return _shown(_press(menu(stage), "phone", "dialog"), "dialog .address")


@scene
def reactions(stage):
    return _press(stage.seated(stage.table(FAMILY[:2]), 0), "smile")
