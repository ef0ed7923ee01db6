"""What the network is shown of a view. `compiled.features` gives the same numbers."""

from collections import Counter
from itertools import islice
from typing import NamedTuple

from jackrow.evaluation.inputs import (
    AGES,
    CORNER,
    FREE,
    LOCKED,
    LOOSE,
    PLACED,
    REMOVED,
    UNMARKED,
    WHEREABOUTS,
)
from jackrow.evaluation.tactics import winning_spaces
from jackrow.rules.cards import CARDS, PACKS, Card
from jackrow.rules.game import Ply, View
from jackrow.rules.seating import HAND_SIZES
from jackrow.rules.sequences import overlap
from jackrow.rules.spaces import FIVES_IN_LINE, Five

_WILDS = [card for card in CARDS if card.is_wild]
_REMOVERS = [card for card in CARDS if card.is_remover]
_WHEREABOUTS = WHEREABOUTS.tolist()


class Features(NamedTuple):
    codes: bytearray
    """Each space's code, indexed like `marks`."""
    marks: bytearray
    closed: list[Five]
    """The fives that a sequence rules out."""
    facts: list[float]
    """The facts about the whole game, in the order of `inputs`."""


def features(view: View) -> Features:
    covered, rules = sum(view.masks), view.rules
    held = Counter(view.hand)
    seen = Counter(view.hand + view.discards)
    locked = 0
    for sequence in () if rules.breakable else view.sequences:
        locked |= sequence.five.mask
    masks = view.masks[view.side :] + view.masks[: view.side]

    codes = bytearray([CORNER] * 100)
    dead_held = dead_unseen = 0
    for card, (first, _, second, _, _) in view.board._plays.items():
        mine, hidden = held.get(card, 0), 2 - seen.get(card, 0)
        for bit, other in ((first, second), (second, first)):
            if not covered & bit:
                code = FREE + (0 if covered & other else 6) + _WHEREABOUTS[mine][hidden]
            else:
                chip_side = 0 if masks[0] & bit else 1 if masks[1] & bit else 2
                code = (
                    LOCKED + chip_side
                    if locked & bit
                    else LOOSE + 3 * chip_side + (2 if mine else min(hidden, 1))
                )
            codes[bit.bit_length() - 1] = code
        if covered & first and covered & second:
            dead_held, dead_unseen = dead_held + mine, dead_unseen + hidden

    made = [sequence.five for sequence in view.sequences]
    closed = [five for old in made for five in FIVES_IN_LINE[old.line] if overlap(five, old)]
    dead = [dead_held > 0, dead_held / 2, dead_unseen / 8]
    latest = list(islice((ply for ply in reversed(view.history) if ply.move.kind != "swap"), AGES))
    facts = [
        *_needs(view),
        *_jacks(view, held, seen),
        *dead,
        *_table(view),
        *_history(latest),
        rules.nine_is_two,
        *_threats(view, held, seen),
    ]
    return Features(codes, _marks(view, latest), closed, facts)


def _marks(view: View, latest: list[Ply]) -> bytearray:
    marks = bytearray([UNMARKED] * 100)
    for age, (seat, move, _, _) in reversed(list(enumerate(latest))):
        if move.space:
            kind = REMOVED if move.kind == "remove" else PLACED
            marks[move.space.id] = kind + AGES * ((seat - view.seat) % view.sides) + age
    return marks


def _history(latest: list[Ply]) -> list[float]:
    cards = [*(ply.move.card for ply in latest), None, None, None][:3]
    spent = [card in jacks for card in cards for jacks in (_WILDS, _REMOVERS)]
    return [*spent, len(latest) <= 1, len(latest) < AGES]


def _needs(view: View) -> list[float]:
    facts: list[float] = []
    for other in range(3):
        made = sum(made.side == (view.side + other) % view.sides for made in view.sequences)
        needed = view.sequences_to_win - made if other < view.sides else 0
        facts += [needed >= 2, needed >= 3]
    return facts


def _jacks(view: View, held: Counter[Card], seen: Counter[Card]) -> list[float]:
    others = HAND_SIZES[view.players] * (view.players - 1)
    facts: list[float] = []
    for jacks in (_WILDS, _REMOVERS):
        mine, theirs = sum(held[jack] for jack in jacks), 4 - sum(seen[jack] for jack in jacks)
        facts += [mine >= 1, mine >= 2, max(mine - 2, 0)]
        facts += [theirs / 4, theirs * others / (others + view.pile_size) / 2]
    return facts


def _threats(view: View, held: Counter[Card], seen: Counter[Card]) -> list[float]:
    facts: list[float] = []
    by_side = [winning_spaces(view, (view.side + other) % view.sides) for other in range(view.sides)]
    winners = [[view.board.cards[space.id] for space in spaces] for spaces in (*by_side, [])[:3]]
    for cards in winners:
        outs = sum(2 - seen[card] for card in {*cards, *_WILDS} if cards and card)
        facts += [bool(cards), min(outs * HAND_SIZES[view.players] / max(len(PACKS) - seen.total(), 1), 2)]
    has_a_wild = any(jack in held for jack in _WILDS)
    return [*facts, min(sum(has_a_wild or card in held for card in winners[0]), 2)]


def _table(view: View) -> list[float]:
    players, hand_size = view.players, HAND_SIZES[view.players]
    wait = (view.seat - view.turn) % players
    return [
        *(view.pile_size / 50, (96 - sum(view.masks).bit_count()) / 50),
        *(len(view.hand) < hand_size, hand_size / 4, 4 / players),
        *(wait == 0, wait / 6, wait % view.sides == 0, wait % view.sides == 1),
        *(view.rules.breakable, view.rules.play_on, view.passes / players),
        1,
    ]
