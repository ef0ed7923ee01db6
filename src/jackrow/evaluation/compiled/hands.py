"""Reading the other hands, from what the seat to move can see.

A hand is no random sample: its owner has played the good cards and kept the rest. So the recent turns are
replayed, and at each one a card's odds change by two learned factors. One is for how good the card would
have been, against the move that was made. The other is for how much that move helped the card.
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


@inner
def read_hands(game: State, network: Network, scratch: Scratch) -> None:
    """Fill `scratch.odds`, for all but the latest card of each other seat."""
    kept, before, after = game.hand_size - 1, scratch.world, scratch.trial
    for seat in range(game.players):
        for card in range(52):
            scratch.odds[seat, card] = kept
    for turns_back in range(min(game.turns, RECENT), 0, -1):
        copy_record(after, game)
        for _ in range(turns_back - 1):
            _unplay(after)
        copy_record(before, after)
        move = _unplay(before)
        if move == PASS or before.turn == game.turn:
            continue
        _find_cues(before, move, after, scratch.cues)
        odds, total = scratch.odds[before.turn], 0.0
        for card in range(52):
            shift = 0.0
            for cue in scratch.cues[card]:
                shift += network.reading[cue // LANES, cue % LANES]
            odds[card] = (odds[card] + 1) * math.exp(shift)  # 1 for the card that it had just drawn.
            total += odds[card]
        _scale(odds, 52 * kept / total)
    for seat in range(game.players):
        best = 0.0
        for card in range(52):
            best = max(best, scratch.odds[seat, card])
        _scale(scratch.odds[seat], 1 / best)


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
def _find_cues(before: State, move: int, after: State, cues: Array) -> None:
    played, side = card_of(move), as_int(before.side)
    column = _step(score(before, move, True), _SCORES)
    if JACKS >> played & 1:
        column = _A_WILD if WILDS >> played & 1 else _A_REMOVAL
    for card in range(52):
        kind = (WILDS >> card & 1) + 2 * (REMOVERS >> card & 1)
        spaces = (
            jack_targets(before, card) if kind else (before.free[0] & 1 << card, before.free[1] & 1 << card)
        )
        best = helped = 0
        for copy, left in enumerate(spaces):
            while left:
                space = as_int(before.spaces_of[lowest_bit(left), copy])
                left &= left - 1
                best = max(best, score(before, pack(card, space), True) + (0, WILD_COST, REMOVER_COST)[kind])
                if not kind and space != target_of(move):
                    now = count_fives(after, side, space, as_int(BUILD))
                    helped = max(helped, now - count_fives(before, side, space, as_int(BUILD)))
        cues[card, 0] = LANES * (PASSED_OVER + STEPS * kind + _step(best, _SCORES)) + column
        cues[card, 1] = LANES * HELPED + (_THE_CARD_PLAYED if card == played else _step(helped, _HELP))
        if not kind and not spaces[0] | spaces[1]:
            cues[card, 0] = LANES * PASSED_OVER + _DEAD


@inlined
def _step(count: int, ends: Array) -> int:
    step = 0
    for end in ends:
        step += count >= end
    return step


@inner
def determinize(game: State, seed: Any, scratch: Scratch) -> None:
    """After `read_hands`: copy the game to `scratch.world`, and deal anew all that the mover has not seen."""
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
            while True:
                world.draws += 2
                place = below(stream(seed, world.draws - 1), world.pile_size)
                if below(stream(seed, world.draws), 1000) <= 1000 * scratch.odds[seat, world.pile[place]]:
                    give(world, seat, place)
                    break
