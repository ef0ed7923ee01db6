"""What one turn says about each card that its player might have kept.

A *cue* is an entry of the network's `reading` table. Each card gets four:

- how the line counter rates it, against the move that was made;
- how much that move helped it;
- the *regret*: how much better than that move the network thinks it would have been to play it;
- the *second thought*: how keeping it changes the network's choice between the uses of the card played.
"""

import math

import numpy as np

from jackrow.evaluation.compiled.candidates import promising_moves
from jackrow.evaluation.compiled.lines import BUILD, count_fives, score
from jackrow.evaluation.compiled.policy import weigh
from jackrow.evaluation.compiled.reader import squash
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import (
    FROM_CUES,
    HELPED,
    LANES,
    PASSED_OVER,
    REGRET,
    SECOND_THOUGHT,
    STEPS,
    Network,
)
from jackrow.evaluation.lines import REMOVER_COST, WILD_COST, WIN
from jackrow.sim.bits import as_int, copy_record, lowest_bit
from jackrow.sim.game import jack_targets
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, pack
from jackrow.sim.state import JACKS, REMOVERS, WILDS, State

_SCORES = np.array([25, 40, 60, 85, 120, 170, 240, 350, 600, 1000, WIN // 2])
"""Where each of the `STEPS` in a move's line count ends."""
_HELP = np.array([1, 5, 9, 15, 25, 40, 65, 110, 200, 700, 1400])
_GAPS = np.array([-0.8, -0.4, -0.24, -0.14, -0.07, -0.03, 0, 0.03, 0.07, 0.14, 0.24, 0.4, 0.8])
"""Where each step in the gap between two moves ends, in log-odds of winning."""
_CHANGES = np.array([-0.2, -0.1, -0.05, -0.025, -0.012, -0.005, 0.005, 0.012, 0.025, 0.05, 0.1, 0.2, 0.4])
_A_WILD, _A_REMOVAL, _DEAD, _THE_CARD_PLAYED = range(STEPS, LANES)
"""Columns beyond the steps."""
_NO_SUCH_MOVE = LANES - 1
_NO_TARGET = -1000


@inner
def find_cues(
    before: State, move: int, after: State, network: Network, scratch: Scratch
) -> tuple[int, int, float]:
    """Fill `scratch.cues`, and their exact sizes into `scratch.signs`.

    Returns the sets of cards that the line counter, and the network, would prefer, and how badly the card was
    placed: about 0 for a strong player, and above 1 if it had a better use.
    """
    played, counted, unwanted, regretted = card_of(move), score(before, move, True), 0, 0
    column = _step(counted, _SCORES)
    if JACKS >> played & 1:
        column = _A_WILD if WILDS >> played & 1 else _A_REMOVAL
    usual = _gaps(before, move, played, network, scratch)[1]
    for card in range(52):
        cues, kind = scratch.cues[card], (WILDS >> card & 1) + 2 * (REMOVERS >> card & 1)
        best = _best_score(before, card)
        is_dead = not kind and best == _NO_TARGET
        unwanted |= (best > counted or is_dead) << card
        step = _step(best + (0, WILD_COST, REMOVER_COST)[kind], _SCORES)
        cues[0] = LANES * (PASSED_OVER + STEPS * kind + step) + (_DEAD if is_dead else column)
        helped = _help(before, after, card)
        cues[1] = LANES * HELPED + (_THE_CARD_PLAYED if card == played else helped)
        regret, elsewhere = float(_NO_TARGET), usual
        if not is_dead and not before.discards[1] >> card & 1:
            regret, elsewhere = _gaps(before, move, card, network, scratch)
        regretted |= (regret >= 0) << card
        cues[2] = LANES * (REGRET + kind) + (_NO_SUCH_MOVE if regret == _NO_TARGET else _step(regret, _GAPS))
        change = _NO_SUCH_MOVE if elsewhere == _NO_TARGET else _step(elsewhere - usual, _CHANGES)
        cues[3] = LANES * (SECOND_THOUGHT + _step(usual, _GAPS)) + change
        signs = scratch.signs[card, FROM_CUES:]
        _show_gap(regret, signs)
        _show_gap(usual, signs[4:])
        _show_gap(elsewhere, signs[8:])
        signs[12] = 0 if elsewhere == _NO_TARGET else squash(elsewhere - usual, 0.02)
        signs[13], signs[14] = squash(max(best, 0), 10.0) - 1, squash(max(counted, 0), 10.0) - 1
        signs[15], signs[16], signs[17] = helped / 5, is_dead, card == played
    return unwanted, regretted, 0.0 if usual == _NO_TARGET else 2 * squash(usual, 0.05) + 1


@inlined
def _show_gap(gap: float, signs: Array) -> None:
    """Fills four signs: whether there is such a move, and how far ahead it is, on three scales."""
    signs[0] = exists = gap != _NO_TARGET
    signs[1] = exists * squash(gap, 0.05)
    signs[2] = exists * gap / (abs(gap) + 0.03)
    signs[3] = exists * min(max(gap, -1.0), 1.0)


@inner
def _gaps(before: State, move: int, card: int, network: Network, scratch: Scratch) -> tuple[float, float]:
    """With only this card and the one played in hand: how far the best other use of each beats the move."""
    game, played = scratch.supposed, card_of(move)
    copy_record(game, before)
    game.hands[game.turn, 0], game.hands[game.turn, 1], game.swapped = 1 << played | 1 << card, 0, True
    count = promising_moves(game, network, scratch)
    made = 0
    while made < count and scratch.moves[made] != move:
        made += 1
    scratch.moves[made] = move
    weigh(game, max(count, made + 1), network, scratch)
    regret = elsewhere = float(_NO_TARGET)
    for number in range(count):
        gap = log_odds(scratch.worths[number]) - log_odds(scratch.worths[made])
        if card_of(scratch.moves[number]) != played:
            regret = max(regret, gap)
        elif number != made:
            elsewhere = max(elsewhere, gap)
    return regret, elsewhere


@inlined
def log_odds(chance: float) -> float:
    chance = min(max(chance, 0.002), 0.998)
    return math.log(chance / (1 - chance))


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
def _help(before: State, after: State, card: int) -> int:
    side, helped = as_int(before.side), 0
    for copy in range(2):
        space = as_int(before.spaces_of[card, copy])
        if after.free[copy] >> card & before.free[copy] >> card & 1:
            now = count_fives(after, side, space, as_int(BUILD))
            helped = max(helped, now - count_fives(before, side, space, as_int(BUILD)))
    return _step(helped, _HELP)


@inlined
def _step(amount: float, ends: Array) -> int:
    step = 0
    for end in ends:
        step += amount >= end
    return step
