"""Reading the other hands, from what the seat to move can see.

A hand is no random sample: its owner has played the good cards and kept the rest. So the recent turns are
replayed, and at each one a card's odds change by learned factors: for its `cues`, and from the `reader`.

Those are learned from *patient* players, who often hold a good card back. A *greedy* player doesn't: it
makes the move that counts most now. So each hand is read in both styles, and the style that better foretold
the cards that were then played is the likelier. A *careless* player, such as easy, fits neither: its weak
moves would seem to rule out every good card. It is known by its *habits*, and its hand is dealt evenly.
"""

import math
from typing import Any

from jackrow.evaluation.compiled.cues import find_cues
from jackrow.evaluation.compiled.reader import add_signs, read_card
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import HABITS, LANES, MISPLACED, OUTCOUNTED, REGRETTED, TURNS_READ, Network
from jackrow.sim.arguments import PASS
from jackrow.sim.bits import as_int, below, copy_record, count_bits, stream
from jackrow.sim.game import draw, give, put_chip, remove_chip
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.sequences import break_sequences, lock_sequences
from jackrow.sim.state import NOBODY, RECENT, REMOVERS, State
from jackrow.sim.views import take_back_unseen

PATIENT, GREEDY = range(2)
_ANY = as_int(2**52 - 1)
_MOST_SHIFT = 30.0
"""How far one turn may move a card's log-odds."""
_PATIENT_AT_FIRST = 4.0
"""The odds, to one, that a seat is patient before it has shown its style."""
# What a turn adds to the log-odds of greed: a logistic regression on games of medium against hard.
_CARD_FORETOLD = 0.77  # for how much better that style foretold the card
_FEW_BETTER, _USUALLY_BETTER = 0.52, 0.19  # for how small a share of the cards would have counted more
_WEAKER_SPACE_CHOSEN = -3.3  # if the card was not put where it counts most
_BETTER_CARD_KEPT = -3.0
"""How a card's log-odds change when a greedy player makes a move that counts for less."""
_CARELESS_AT_FIRST, _CARELESS_HABITS = -1.22, (0.089, 0.155, 0.507, 0.057)
"""The log-odds of carelessness: a logistic regression on the habits of easy and random, and of an expert."""


@inner
def read_hands(game: State, network: Network, scratch: Scratch) -> None:
    """Fill each other seat's `greed` and `carelessness`, and its `odds` for all but its latest card."""
    before, after = scratch.world, scratch.line
    forget_hands(game, scratch)
    for turns_back in range(min(game.turns, RECENT), 0, -1):
        copy_record(after, game)
        for _ in range(turns_back - 1):
            _unplay(after)
        copy_record(before, after)
        move = _unplay(before)
        if move != PASS and before.turn != game.turn:
            lock_sequences(before)
            read_turn(before, move, after, network, scratch)
    for seat in range(game.players):
        scratch.greed[seat] = (
            0 if seat == game.turn else 1 / (1 + _PATIENT_AT_FIRST * math.exp(-scratch.greed[seat]))
        )
        careless = _CARELESS_AT_FIRST
        for habit, weight in enumerate(_CARELESS_HABITS):
            careless += weight * scratch.habits[seat, habit]
        scratch.carelessness[seat] = 1 / (1 + math.exp(-careless))
        for style in range(2):
            odds, best = scratch.odds[style, seat], 0.0
            for card in range(52):
                best = max(best, odds[card] * (_copies_left(game, card) > 0))
            for card in range(52):
                odds[card] /= best


@inlined
def forget_hands(game: State, scratch: Scratch) -> None:
    for seat in range(game.players):
        scratch.greed[seat] = scratch.carelessness[seat] = 0  # Greed is log-odds until the last turn.
        for habit in range(HABITS):
            scratch.habits[seat, habit] = 0
        for card in range(52):
            scratch.odds[PATIENT, seat, card] = scratch.odds[GREEDY, seat, card] = game.hand_size - 1


@inner
def read_turn(before: State, move: int, after: State, network: Network, scratch: Scratch) -> None:
    unwanted, regretted, misplaced = find_cues(before, move, after, network, scratch)
    seat, played = before.turn, card_of(move)
    patient, greedy = scratch.odds[PATIENT, seat], scratch.odds[GREEDY, seat]
    for card in range(52):  # For the card that it had just drawn.
        patient[card] += 1
        greedy[card] += 1
    in_patient, in_greedy = _total(before, patient, _ANY), _total(before, greedy, _ANY)
    scratch.greed[seat] += (
        _CARD_FORETOLD * math.log(greedy[played] / in_greedy / (patient[played] / in_patient))
        + _FEW_BETTER * before.hand_size * (_USUALLY_BETTER - _total(before, greedy, unwanted) / in_greedy)
        + _WEAKER_SPACE_CHOSEN * (unwanted >> played & 1)
    )
    copies, habits = _copies(before, _ANY), scratch.habits[seat]
    habits[TURNS_READ] += 1
    habits[REGRETTED] += 4 * _copies(before, regretted) / copies - 2
    habits[OUTCOUNTED] += 4 * _copies(before, unwanted) / copies - 2
    habits[MISPLACED] += misplaced
    add_signs(before, move, after, patient, network, scratch)
    for card in range(52):
        shift = read_card(card, network, scratch)
        for cue in scratch.cues[card]:
            shift += network.reading[cue // LANES, cue % LANES]
        # Odds that are no number would never deal a card, and a weights file may hold any numbers.
        patient[card] *= math.exp(min(shift, _MOST_SHIFT) if shift > -_MOST_SHIFT else -_MOST_SHIFT)
        greedy[card] *= math.exp(_BETTER_CARD_KEPT * (unwanted >> card & 1))
    for odds in (patient, greedy):
        scale = _copies(after, _ANY) * (before.hand_size - 1) / _total(after, odds, _ANY)
        for card in range(52):
            odds[card] *= scale


@inner
def _total(game: State, odds: Array, cards: int) -> float:
    """Sums the odds over the copies of a set of cards that are not discarded."""
    total = 0.0
    for card in range(52):
        total += odds[card] * _copies_left(game, card) * (cards >> card & 1)
    return total


@inlined
def _copies(game: State, cards: int) -> int:
    """Counts the copies of a set of cards that are not discarded."""
    left: int = count_bits(cards & ~game.discards[0]) + count_bits(cards & ~game.discards[1])
    return left


@inlined
def _copies_left(game: State, card: int) -> int:
    left: int = 2 - (game.discards[0] >> card & 1) - (game.discards[1] >> card & 1)
    return left


@inner
def _unplay(game: State) -> int:
    """Undo a turn, well enough to judge its moves, and return the one that was made."""
    game.turns -= 1
    game.turn = (game.turn or game.players) - 1
    game.side = (game.side or game.sides) - 1
    move: int = as_int(game.recent[game.turns % RECENT])
    if move == PASS:
        return move
    space, bit = target_of(move), 1 << card_of(move)
    game.pile_size += 1
    game.discards[0] &= ~bit | game.discards[1]
    game.discards[1] &= ~bit
    if bit & REMOVERS:
        put_chip(game, (game.side + 1) % game.sides, space)  # With three sides, the chip's side is a guess.
    elif game.chip_side[space] != NOBODY:
        break_sequences(game, as_int(game.chip_side[space]), space)
        remove_chip(game, space)
    return move


@inner
def determinize(game: State, seed: Any, greedy: int, scratch: Scratch) -> None:
    """After `read_hands`: copy the game to `scratch.world`, and deal anew all that the mover has not seen.

    `greedy` is the set of seats to take for greedy.
    """
    world = scratch.world
    copy_record(world, game)
    take_back_unseen(world, as_int(game.turn))
    world.seed, world.draws = seed, 0
    for number in range(game.hand_size):
        for seat in range(game.players):
            if seat == game.turn or number >= game.hand_sizes[seat] or not world.pile_size:
                continue
            is_careless = below(stream(seed, -1 - seat), 1000) < 1000 * scratch.carelessness[seat]
            if number == 0 or (is_careless and not greedy >> seat & 1):
                draw(world, seat)  # Nothing is known of its latest card, or of a careless hand.
                continue
            odds = scratch.odds[greedy >> seat & 1, seat]
            while True:
                world.draws += 2
                place = below(stream(seed, world.draws - 1), world.pile_size)
                if below(stream(seed, world.draws), 1000) <= 1000 * odds[world.pile[place]]:
                    give(world, seat, place)
                    break
