"""Games that are cheap to review, and whose verdicts are certain."""

from jackrow.analysis.skill import FEWEST_MOVES
from tests.browser import rigging
from tests.support.client import RemoteTable, ok, opening
from tests.support.waiting import wait_for

COMPILING = 300
"""Seconds that a first review may wait for the compiler."""


def missed_win(server, blue, green):
    """Blue plays 2S on b1 as move 17, though 9H on e7 wins, and resigns."""
    table = RemoteTable.between(server, blue, green, opening=opening(rigging.win_in_one()))
    ok(table.move(0, 16, "2S@b1"))
    ok(table.call("POST", "/resign", table.tokens[0]))
    return table


def short_game(server, blue, green, hint=False):
    """From a real deal. Each makes just enough moves for it to count, and green resigns."""
    table = RemoteTable.between(server, blue, green, settings={"hints": True})
    for ply in range(2 * FEWEST_MOVES + 4):
        if hint and ply < 2 and table.view()["turn"] == 0:
            ok(table.call("GET", "/hint", table.tokens[0]))
        table.play_one()
    ok(table.call("POST", "/resign", table.tokens[1]))
    return table


def verdicts_of(table, token=None):
    return wait_for(lambda: ok(table.call("POST", "/review/verdicts", token))["verdicts"], COMPILING)
