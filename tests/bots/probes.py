"""Calls the kernel's inner functions from Python, through one entry so that it is compiled only once."""

import numpy as np

from jackrow import HouseRules
from jackrow.evaluation.compiled import candidates, hands, lines, policy, tactics
from jackrow.evaluation.compiled.scratch import new_scratch
from jackrow.evaluation.layout import NETWORK
from jackrow.evaluation.weights import networks_for
from jackrow.rules.cards import CARDS
from jackrow.sim.arguments import decode, encode, seed_word, state_of
from jackrow.sim.bits import stream
from jackrow.sim.game import deal, legal_moves, play
from jackrow.sim.jit import entry
from jackrow.sim.layout import aligned
from jackrow.sim.state import new_states
from jackrow.training.gradients import add_gradients
from jackrow.training.ordering import learn_to_order

DEAL, PLAY, LIST, SHORTLIST, WEIGH, FIT, READ, DETERMINIZE, FAVOUR, FIT_ORDER = range(10)


@entry
def _call(what, number, seed, games, networks, scratches):
    game, scratch = games[0], scratches[0]
    if what == DEAL:
        deal(game, stream(seed, number))
    elif what == PLAY:
        play(game, number)
    elif what == LIST:
        return legal_moves(game, scratch.moves)
    elif what == SHORTLIST:
        return lines.shortlist(game, number == 1, scratch.moves, scratch.scores)
    elif what == WEIGH:
        count = tactics.sensible_moves(game, networks[0], scratch)
        policy.weigh(game, count, networks[0], scratch)
        return count
    elif what == FIT:
        policy.judge(game, number, np.int64(-1), networks[0], scratch)
        add_gradients(networks[0], scratch, scratch.best_chances, networks[1])
    elif what == READ:
        hands.read_hands(game, networks[0], scratch)
    elif what == DETERMINIZE:
        hands.determinize(game, seed, number, scratch)
    elif what == FAVOUR:
        return candidates.favourites(game, networks[0], scratch)
    elif what == FIT_ORDER:
        count = tactics.sensible_moves(game, networks[0], scratch)
        scratch.chances[0] = learn_to_order(game, count, networks[0], scratch, networks[1])
    return 0


def cards_in(sets):
    return sorted(card for card in CARDS for held in sets.tolist() if held >> card.id & 1)


class Probe:
    def __init__(self, view=None, games=None):
        self._games = state_of(view) if games is None else games
        self.state, self._scratches = self._games[0], new_scratch()
        self._networks = networks_for(self.state["players"], self.state["sides"])

    @classmethod
    def dealt(cls, number, seed, players, sides, rules=HouseRules()):  # noqa: B008 (it is immutable)
        probe = cls(games=new_states(1, players, sides, rules))
        probe._call(DEAL, number, seed_word(seed, "deals"))
        return probe

    def _call(self, what, number=0, seed=0):
        count = _call(what, number, np.uint64(seed), self._games, self._networks, self._scratches)
        return [decode(move) for move in self._scratches[0]["moves"][:count].tolist()]

    def hand(self, seat):
        return cards_in(self.state["hands"][seat])

    def play(self, move):
        self._call(PLAY, encode(move))

    def legal_moves(self):
        return self._call(LIST)

    def shortlist(self, level):
        return self._call(SHORTLIST, int(level == "medium"))

    def worths(self):
        return dict(zip(self._call(WEIGH), self._scratches[0]["worths"].tolist(), strict=False))

    def favourites(self):
        return self._call(FAVOUR)

    def worlds(self, seeds, greedy=0):
        self._call(READ)
        for seed in seeds:
            self._call(DETERMINIZE, greedy, seed)
            yield self._scratches[0]["world"].copy()

    def fit(self, network, seat, target):
        """The cross-entropy to the target, and its gradients."""
        self._networks = aligned(2, NETWORK)
        self._networks[0], self._scratches[0]["best_chances"] = network, target
        self._call(FIT, seat)
        return -np.log(self._scratches[0]["chances"]) @ target, self._networks[1]

    def fit_order(self, network):
        """The same for the small network, to the latest `worths`."""
        self._networks = aligned(2, NETWORK)
        self._networks[0] = network
        self._call(FIT_ORDER)
        return self._scratches[0]["chances"][0], self._networks[1]
