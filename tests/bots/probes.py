"""Calls the kernel's inner functions from Python, through one entry so that it is compiled only once."""

import numpy as np

from jackrow import HouseRules
from jackrow.bots.kernel import counter, engine, policy, tactics, worlds
from jackrow.bots.kernel.bits import stream
from jackrow.bots.kernel.features import forget
from jackrow.bots.kernel.gradient import add_slopes
from jackrow.bots.kernel.jit import entry
from jackrow.bots.kernel.matches import seed_word
from jackrow.bots.kernel.mind import new_mind
from jackrow.bots.kernel.state import decode, encode, new_states
from jackrow.bots.kernel.views import state_of
from jackrow.bots.network.layout import NETWORK, aligned
from jackrow.bots.network.weights import networks_for
from jackrow.rules.cards import CARDS

DEAL, PLAY, LIST, SHORTLIST, WEIGH, FIT, IMAGINE = range(7)


@entry
def _call(what, number, seed, games, networks, minds):
    game, mind = games[0], minds[0]
    if what == DEAL:
        engine.deal(game, stream(seed, number))
    elif what == PLAY:
        engine.play(game, number)
    elif what == LIST:
        return engine.legal_moves(game, mind.moves)
    elif what == SHORTLIST:
        return counter.shortlist(game, number == 1, mind.moves, mind.scores)
    elif what == WEIGH:
        count = tactics.sensible_moves(game, mind)
        policy.hard_move(game, count, networks[0], mind)
        return count
    elif what == FIT:
        forget(mind)
        policy.judge(game, number, np.int64(-1), networks[0], mind)
        add_slopes(networks[0], mind, mind.best_chances, networks[1])
    elif what == IMAGINE:
        worlds.read_hands(game, mind)
        worlds.imagine(game, seed, mind)
    return 0


def cards_in(sets):
    return sorted(card for card in CARDS for held in sets.tolist() if held >> card.id & 1)


class Probe:
    def __init__(self, view=None, games=None):
        self._games = state_of(view) if games is None else games
        self.state, self._minds = self._games[0], new_mind()
        self._networks = networks_for(self.state["players"], self.state["sides"])

    @classmethod
    def dealt(cls, number, seed, players, sides, rules=HouseRules()):  # noqa: B008 (it is immutable)
        probe = cls(games=new_states(1, players, sides, rules))
        probe._call(DEAL, number, seed_word(seed, "deals"))
        return probe

    def _call(self, what, number=0, seed=0):
        count = _call(what, number, np.uint64(seed), self._games, self._networks, self._minds)
        return [decode(move) for move in self._minds[0]["moves"][:count].tolist()]

    def hand(self, seat):
        return cards_in(self.state["hands"][seat])

    def play(self, move):
        self._call(PLAY, encode(move))

    def legal_moves(self):
        return self._call(LIST)

    def shortlist(self, level):
        return self._call(SHORTLIST, int(level == "medium"))

    def worths(self):
        return dict(zip(self._call(WEIGH), self._minds[0]["worths"].tolist(), strict=False))

    def imagine(self, seed):
        self._call(IMAGINE, seed=seed)
        return self._minds[0]["world"].copy()

    def fit(self, network, seat, target):
        """The cross-entropy to the target, and its slopes."""
        self._networks = aligned(2, NETWORK)
        self._networks[0], self._minds[0]["best_chances"] = network, target
        self._call(FIT, seat)
        return -np.log(self._minds[0]["chances"]) @ target, self._networks[1]
