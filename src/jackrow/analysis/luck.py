"""What a card was worth to the player who got it, against the cards that could have come instead.

The comparison is with the cards that were really in the pile, each equally likely. So luck averages
zero however good or bad the evaluation is, and however the players hoard their jacks.
"""

import random
from collections import Counter
from statistics import fmean
from typing import NamedTuple

from jackrow.evaluation.values import win_chances_holding
from jackrow.rules.cards import PACKS, Card
from jackrow.rules.game import Game, View

_HANDS_SAMPLED = 240
"""How many random hands the dealt ones are compared with, shared among the seats."""


class Fortune(NamedTuple):
    luck: float
    jacks: int
    jacks_expected: float


def deal_fortune(view: View, chance: random.Random) -> Fortune:
    others = [tuple(chance.sample(PACKS, len(view.hand))) for _ in range(_HANDS_SAMPLED // view.players)]
    dealt, *usual = _values(view, [view.hand, *others])
    expected = len(view.hand) * _jacks(PACKS) / len(PACKS)
    return Fortune(dealt - fmean(usual), _jacks(view.hand), expected)


def draw_fortune(game: Game, seat: int, most: int, chance: random.Random) -> Fortune:
    """The luck of the card that this seat has just drawn. At most `most` other cards than jacks are tried."""
    if game.is_over:
        return Fortune(0, 0, 0)
    view = game.view(seat)
    kept, drawn = view.hand[:-1], view.hand[-1]
    pile = (drawn, *game.draw_pile)
    weights = _weights(pile, most, chance)
    tried = sorted({drawn, *weights})
    values = dict(zip(tried, _values(view, [(*kept, card) for card in tried]), strict=True))
    usual = sum(values[card] * weight for card, weight in weights.items()) / len(pile)
    return Fortune(values[drawn] - usual, _jacks((drawn,)), _jacks(pile) / len(pile))


def _weights(pile: tuple[Card, ...], most: int, chance: random.Random) -> dict[Card, float]:
    """How many of the pile's cards each card tried stands for. Jacks matter most, so all are tried."""
    copies = Counter(sorted(pile))
    plain = [card for card in copies if card.rank != "J"]
    if len(plain) <= most:
        return dict(copies)
    sample = Counter(chance.sample([card for card in copies.elements() if card.rank != "J"], most))
    share = (len(pile) - _jacks(pile)) / most
    jacks = {card: float(count) for card, count in copies.items() if card.rank == "J"}
    return jacks | {card: count * share for card, count in sample.items()}


def _values(view: View, hands: list[tuple[Card, ...]]) -> list[float]:
    return [chances[view.side] for chances in win_chances_holding(view, hands)]


def _jacks(cards: tuple[Card, ...]) -> int:
    return sum(card.rank == "J" for card in cards)
