"""The line counter, and the easy and medium players: `evaluation.lines` and `bots.simple`, compiled."""

import numpy as np

from jackrow.evaluation import lines
from jackrow.evaluation.lines import BREAKING_A_FOUR, REMOVER_COST, WILD_COST, WIN
from jackrow.sim.arguments import SWAP
from jackrow.sim.bits import as_int, count_bits
from jackrow.sim.game import legal_moves, swappable
from jackrow.sim.geometry import ALL_BITS, ALL_STARTS, LINE_AT, SPOILED, STARTS_AT, WAYS
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.sequences import sequences_gained
from jackrow.sim.state import REMOVERS, WILDS, State

BUILD, BLOCK, BLOCK_OF_THREE_SIDES, BREAK, BREAK_OF_THREE_SIDES = range(5)
_BLOCKS = (lines.BLOCK, lines.BLOCK_OF_THREE_SIDES)
_ROWS = [lines.BUILD, *_BLOCKS, *((*row[:4], row[4] * BREAKING_A_FOUR) for row in _BLOCKS)]
_WEIGHTS = np.array(_ROWS)


@inner
def count_fives(game: State, side: int, space: int, row: int) -> int:
    """The sum of a row of weights over the side's open fives through a space, ignoring a rival chip there.

    Its four lines lie side by side in one word, with a bit for where each five starts.
    """
    own = covered = spoiled = 0
    for slot in range(4):
        line = WAYS[space] >> 8 * slot & 255
        own |= as_int(game.lines[side, line]) << 16 * slot
        covered |= as_int(game.lines[0, line] | game.lines[1, line] | game.lines[2, line]) << 16 * slot
        spoiled |= as_int(SPOILED[game.made[side, line]]) << 16 * slot
    blocked = covered & ~(own | ALL_BITS[space])
    blocked |= blocked >> 1
    starts = ALL_STARTS[space] & ~(spoiled | blocked | blocked >> 2 | blocked >> 3)
    ones, twos, fours = chips_in_fives(own)
    few = starts & ~(twos | fours)
    total: int = (
        _WEIGHTS[row, 0] * count_bits(few & ~ones)
        + _WEIGHTS[row, 1] * count_bits(few & ones)
        + _WEIGHTS[row, 2] * count_bits(starts & twos & ~ones)
        + _WEIGHTS[row, 3] * count_bits(starts & twos & ones)
        + _WEIGHTS[row, 4] * count_bits(starts & fours)
    )
    return total


@inlined
def chips_in_fives(own: int) -> tuple[int, int, int]:
    """For the five that starts at each bit, the three binary digits of how many chips it holds."""
    odd, carry = _add(own, own >> 1, own >> 2)
    ones, another = _add(odd, own >> 3, own >> 4)
    return ones, carry ^ another, carry & another


@inlined
def _add(first: int, second: int, third: int) -> tuple[int, int]:
    return first ^ second ^ third, first & second | third & (first ^ second)


@inlined
def gain(game: State, move: int) -> int:
    """How many sequences a move adds."""
    if target_of(move) >= SWAP or REMOVERS >> card_of(move) & 1:
        return 0
    return sequences_gained(game, as_int(game.side), target_of(move))


@inlined
def wins(game: State, move: int) -> bool:
    return bool(game.sequences[game.side] + gain(game, move) >= game.needed)


@inner
def score(game: State, move: int, blocks: bool) -> int:
    card, space, side, three = card_of(move), target_of(move), as_int(game.side), as_int(game.sides - 2)
    if REMOVERS >> card & 1:
        chip_side = as_int(game.chip_side[space])
        total = count_fives(game, chip_side, space, BREAK + three) - REMOVER_COST
        for slot in range(4):
            broken = game.made[chip_side, LINE_AT[space, slot]] & STARTS_AT[space, slot]
            total += count_bits(broken) * _WEIGHTS[BREAK, 4]
        return total
    total = count_fives(game, side, space, as_int(BUILD))
    if total >= _WEIGHTS[BUILD, 4] or game.nine_is_two:  # Otherwise it makes no sequence.
        total += WIN * wins(game, move)
    for other in range(game.sides if blocks else 0):
        if other != side:
            total += count_fives(game, other, space, BLOCK + three)
    return total - WILD_COST * (WILDS >> card & 1)


@inner
def shortlist(game: State, is_medium: bool, moves: Array, scores: Array) -> int:
    """Put the moves among which easy or medium draws lots at the start of `moves`, and count them."""
    count = legal_moves(game, moves)
    if count == 1:
        return 1
    for number in range(count):
        move = as_int(moves[number])
        if swappable(game):
            scores[number] = 1 if target_of(move) == SWAP else 2 * (is_medium and wins(game, move))
        else:
            scores[number] = score(game, move, is_medium)
    if not is_medium and not swappable(game):
        count = _best_of_each_card(game, moves, scores, count)
    best, kept = scores[0], 0
    for number in range(count):
        if scores[number] > best:
            best, kept = scores[number], 0
        if scores[number] == best:
            moves[kept] = moves[number]
            kept += 1
    return kept


@inlined
def _best_of_each_card(game: State, moves: Array, scores: Array, count: int) -> int:
    kept = 0
    for number in range(count):
        move, worth, place = moves[number], scores[number], 0
        while place < kept and card_of(moves[place]) != card_of(move):
            place += 1
        if place == kept or worth > scores[place] or (worth == scores[place] and move < moves[place]):
            moves[place], scores[place] = move, worth
        kept = max(kept, place + 1)
    for number in range(kept):
        scores[number] = gain(game, as_int(moves[number])) > 0
    return kept
