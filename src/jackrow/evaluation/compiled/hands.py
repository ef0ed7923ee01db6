"""Reading the other hands, from what the seat to move can see.

A hand is no random sample: its owner has played the good cards and kept the rest. So the recent turns are
replayed, and at each one a card's odds change by two learned factors. One is for how good the card would
have been, against the move that was made. The other is for how much that move helped the card.

Those are learned from hard, which often holds a good card back. A *greedy* player doesn't: it makes the move
that counts most now. So each hand is read in both styles, and the style that better foretold the cards
that were then played is the likelier.
"""

import math
from typing import Any

import numpy as np

from jackrow.evaluation.compiled.lines import BUILD, count_fives, score
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import HELPED, LANES, PASSED_OVER, STEPS, Network
from jackrow.evaluation.lines import REMOVER_COST, WILD_COST, WIN
from jackrow.sim.bits import as_int, below, copy_record, lowest_bit, stream
from jackrow.sim.game import draw, give, jack_targets, put_chip, remove_chip
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import PASS, card_of, pack, target_of
from jackrow.sim.sequences import break_sequences
from jackrow.sim.state import JACKS, NOBODY, RECENT, REMOVERS, WILDS, State
from jackrow.sim.views import take_back_unseen

_SCORES = np.array([25, 40, 60, 85, 120, 170, 240, 350, 600, 1000, WIN // 2])
"""Where each of the `STEPS` in a move's line count ends."""
_HELP = np.array([1, 5, 9, 15, 25, 40, 65, 110, 200, 700, 1400])
_A_WILD, _A_REMOVAL, _DEAD, _THE_CARD_PLAYED = range(STEPS, LANES)
"""Columns of `reading` beyond the steps."""
_NO_TARGET = -1000
PATIENT, GREEDY = range(2)
_PATIENT_AT_FIRST = 2.0
"""To one, before a seat has shown its style."""
_WEAKER_SPACE_CHOSEN = -4.0
"""How the log-odds of greed change when a card is not put where it counts most."""
_BETTER_CARD_KEPT = -2.5
"""How a card's log-odds change when a greedy player makes a move that counts for less."""


@inner
def read_hands(game: State, network: Network, scratch: Scratch) -> None:
    """Fill `scratch.greed`, and `scratch.odds` for all but the latest card of each other seat."""
    kept, before, after = game.hand_size - 1, scratch.world, scratch.trial
    for seat in range(game.players):
        scratch.greed[seat] = 0  # As log-odds, until the end.
        for card in range(52):
            scratch.odds[PATIENT, seat, card] = scratch.odds[GREEDY, seat, card] = kept
    for turns_back in range(min(game.turns, RECENT), 0, -1):
        copy_record(after, game)
        for _ in range(turns_back - 1):
            _unplay(after)
        copy_record(before, after)
        move = _unplay(before)
        if move == PASS or before.turn == game.turn:
            continue
        seat, played, better = before.turn, card_of(move), _find_cues(before, move, after, scratch.cues)
        as_patient = _update(scratch.odds[PATIENT, seat], kept, played, as_int(0), scratch.cues, network)
        as_greedy = _update(scratch.odds[GREEDY, seat], kept, played, better, scratch.cues, network)
        scratch.greed[seat] += math.log(as_greedy / as_patient) + _WEAKER_SPACE_CHOSEN * (
            better >> played & 1
        )
    for seat in range(game.players):
        scratch.greed[seat] = (
            0 if seat == game.turn else 1 / (1 + _PATIENT_AT_FIRST * math.exp(-scratch.greed[seat]))
        )
        for style in range(2):
            best = 0.0
            for card in range(52):
                best = max(best, scratch.odds[style, seat, card])
            _scale(scratch.odds[style, seat], 1 / best)


@inner
def _update(odds: Array, kept: int, played: int, better: int, cues: Array, network: Network) -> float:
    """Apply one turn. Returns how likely the card played had been, among those about as good."""
    own = alike = total = 0.0
    for card in range(52):
        held = odds[card] + 1  # 1 for the card that it had just drawn.
        own += held * (card == played)
        alike += held * (cues[card, 0] == cues[played, 0])
        shift = _BETTER_CARD_KEPT * (better >> card & 1)
        for cue in cues[card]:
            shift += network.reading[cue // LANES, cue % LANES]
        odds[card] = held * math.exp(shift)
        total += odds[card]
    _scale(odds, 52 * kept / total)
    return own / alike


@inner
def _best_score(game: State, card: int) -> int:
    best = _NO_TARGET
    spaces = (
        jack_targets(game, card)
        if JACKS >> card & 1
        else (game.free[0] & 1 << card, game.free[1] & 1 << card)
    )
    for copy, left in enumerate(spaces):
        while left:
            best = max(best, score(game, pack(card, as_int(game.spaces_of[lowest_bit(left), copy])), True))
            left &= left - 1
    return best


@inlined
def _scale(odds: Array, factor: float) -> None:
    for card in range(52):
        odds[card] *= factor


@inner
def _unplay(game: State) -> int:
    """Undo a turn on the board, well enough for the line counter, and return its move."""
    game.turns -= 1
    game.turn = (game.turn or game.players) - 1
    game.side = (game.side or game.sides) - 1
    move: int = as_int(game.recent[game.turns % RECENT])
    space = target_of(move)
    if REMOVERS >> card_of(move) & 1:
        put_chip(game, (game.side + 1) % game.sides, space)  # With three sides, its owner is a guess.
    elif move != PASS and game.owner[space] != NOBODY:
        break_sequences(game, as_int(game.owner[space]), space)
        remove_chip(game, space)
    return move


@inlined
def _find_cues(before: State, move: int, after: State, cues: Array) -> int:
    """Also returns the set of cards that would have counted for more than the move."""
    played, side, counted, better = card_of(move), as_int(before.side), score(before, move, True), 0
    column = _step(counted, _SCORES)
    if JACKS >> played & 1:
        column = _A_WILD if WILDS >> played & 1 else _A_REMOVAL
    for card in range(52):
        kind = (WILDS >> card & 1) + 2 * (REMOVERS >> card & 1)
        best, helped = _best_score(before, card), 0
        better |= (best > counted) << card
        for copy in range(2):
            space = as_int(before.spaces_of[card, copy])
            if after.free[copy] >> card & before.free[copy] >> card & 1:
                now = count_fives(after, side, space, as_int(BUILD))
                helped = max(helped, now - count_fives(before, side, space, as_int(BUILD)))
        step = _step(best + (0, WILD_COST, REMOVER_COST)[kind], _SCORES)
        is_dead = not kind and best == _NO_TARGET
        cues[card, 0] = LANES * (PASSED_OVER + STEPS * kind + step) + (_DEAD if is_dead else column)
        cues[card, 1] = LANES * HELPED + (_THE_CARD_PLAYED if card == played else _step(helped, _HELP))
    return better


@inlined
def _step(count: int, ends: Array) -> int:
    step = 0
    for end in ends:
        step += count >= end
    return step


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
            if number == 0:
                draw(world, seat)  # Its latest card, of which nothing is known.
                continue
            odds = scratch.odds[greedy >> seat & 1, seat]
            while True:
                world.draws += 2
                place = below(stream(seed, world.draws - 1), world.pile_size)
                if below(stream(seed, world.draws), 1000) <= 1000 * odds[world.pile[place]]:
                    give(world, seat, place)
                    break
