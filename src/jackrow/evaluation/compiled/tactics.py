"""The moves that hard and expert will consider: `evaluation.tactics`, compiled."""

from jackrow.evaluation.compiled.lines import chips_in_fives, wins
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.layout import MUST_BLOCK, Network
from jackrow.sim.arguments import PASS, SWAP
from jackrow.sim.bits import as_int, copy_record, lowest_bit, word_at
from jackrow.sim.game import act, add_jack_moves, plain_moves, swappable
from jackrow.sim.geometry import LINE_LENGTH, LINE_SPACES
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.sequences import sequences_gained
from jackrow.sim.state import NO_LINE, REMOVERS, WILDS, State
from jackrow.sim.views import unseen_by

_STARTS = 0x003F_003F_003F_003F
"""In a word that holds four lines, the places where a five can start."""


@inlined
def lines_with_a_four(game: State, side: int) -> int:
    """The set of lines in which a five lacks one of the side's chips, and has no other's. Most have none."""
    lines = 0
    for number in range(NO_LINE // 4 + 1):
        own = word_at(game.lines[side], number)
        blocked = ~own & (
            word_at(game.lines[0], number) | word_at(game.lines[1], number) | word_at(game.lines[2], number)
        )
        blocked |= blocked >> 1
        ones, _, fours = chips_in_fives(own)
        starts = fours & ~(ones | blocked | blocked >> 2 | blocked >> 3) & _STARTS
        while starts:
            lines |= 1 << 4 * number + lowest_bit(starts) // 16
            starts &= starts - 1
    return lines & (1 << NO_LINE) - 1


@inner
def winning_spaces(game: State, side: int) -> tuple[int, int]:
    """The set of free spaces on which a chip would win the game for this side."""
    first = second = 0
    lines = lines_with_a_four(game, side)
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        own = as_int(game.lines[side, line])
        left1, right1 = own << 1, own >> 1
        left2, right2 = left1 & own << 2, right1 & own >> 2
        left3, right3 = left2 & own << 3, right2 & own >> 3
        gaps = left3 & (own << 4 | right1) | left2 & right2 | right3 & (own >> 4 | left1)
        gaps &= ~as_int(game.lines[0, line] | game.lines[1, line] | game.lines[2, line])
        gaps &= (1 << LINE_LENGTH[line]) - 1
        while gaps:
            space = as_int(LINE_SPACES[line, lowest_bit(gaps)])
            gaps &= gaps - 1
            if game.sequences[side] + sequences_gained(game, side, space) >= game.needed:
                first |= (1 - as_int(game.copy_at[space])) << game.card_at[space]
                second |= as_int(game.copy_at[space]) << game.card_at[space]
    return first, second


@inner
def is_threatened(game: State, seat: int) -> bool:
    """Whether another side could win with a plain card that this seat has not seen."""
    unseen = unseen_by(game, seat)[0]
    for side in range(game.sides):
        if side != seat % game.sides:
            first, second = winning_spaces(game, side)
            if (first | second) & unseen:
                return True
    return False


@inlined
def _useful_moves(game: State, moves: Array) -> int:
    """Lists the legal moves, but no jack where a plain card would do, nor the second of two alike."""
    hand, count = game.hands[game.turn, 0], plain_moves(game, moves)
    wilds, removers = hand & WILDS, hand & REMOVERS
    jacks = wilds & -wilds | removers & -removers
    while jacks:
        jack = lowest_bit(jacks)
        count = add_jack_moves(game, jack, hand if WILDS >> jack & 1 else 0, moves, count)
        jacks &= jacks - 1
    if not count:
        moves[0] = PASS
    return max(count, 1)


@inlined
def sensible_moves(game: State, network: Network, scratch: Scratch) -> int:
    """Put the moves worth considering at the start of `scratch.moves`, and count them."""
    return tactical_moves(game, network.corrections[MUST_BLOCK] > 0, scratch)


@inner
def tactical_moves(game: State, must_block: bool, scratch: Scratch) -> int:
    """The wins, or else the swaps, or else the blocks of a win if it `must_block`, or else the rest."""
    moves, seat = scratch.moves, as_int(game.turn)
    count = _useful_moves(game, moves)
    if count == 1:
        return 1
    first, second = winning_spaces(game, as_int(game.side))
    may_swap, threatened = swappable(game) != 0, must_block and is_threatened(game, seat)
    if not (first | second or may_swap or threatened):
        return count
    best = kept = 0
    for number in range(count):
        move, rank = moves[number], 0
        if target_of(move) == SWAP:
            rank = 2
        elif first | second and wins(game, move):
            rank = 3 if WILDS >> card_of(move) & 1 else 4
        elif threatened and not may_swap:
            copy_record(scratch.trial, game)
            act(scratch.trial, move)
            rank = 0 if is_threatened(scratch.trial, seat) else 1
        if rank > best:
            best, kept = rank, 0
        if rank == best:
            moves[kept] = move
            kept += 1
    return kept
