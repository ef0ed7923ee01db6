"""What the network is shown of a game: `evaluation.features`, compiled. Only one seat's hand is read."""

from itertools import product

import numpy as np

from jackrow.evaluation import inputs
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.compiled.simd import load, store
from jackrow.evaluation.compiled.tactics import winning_spaces
from jackrow.evaluation.inputs import AGES, CODES, CORNER, FREE, LOCKED, LOOSE, WHEREABOUTS
from jackrow.evaluation.layout import FIVES, LANES, MARKED, POOLS, Network
from jackrow.sim.bits import as_int, count_bits, lowest_bit, word_at
from jackrow.sim.geometry import LINES_THROUGH
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.moves import card_of, target_of
from jackrow.sim.state import NO_LINE, NOBODY, PLAIN_CARDS, RECENT, REMOVERS, WILDS, State
from jackrow.sim.views import unseen_by

EVERYTHING = -1
CORNERS = (0, 9, 90, 99)
_FACTS = POOLS * LANES
_ALL_LINES = (1 << NO_LINE) - 1


def _code(chip_side: int, is_set: int, held: int, unseen: int) -> int:
    if chip_side == NOBODY:
        return FREE + 6 * is_set + int(WHEREABOUTS[held, unseen])
    return LOCKED + chip_side if is_set else LOOSE + 3 * chip_side + (2 if held else min(unseen, 1))


# A table, since branches on what lies where would mostly be guessed wrong. `is_set` is whether a free space's
# twin is free, or whether a chip is locked.
_CODES = np.array(
    [
        _code(NOBODY if chip_side == 0 else (chip_side - 1 - side) % sides, is_set, held, unseen)
        for sides, side in product((2, 3), range(3))
        for held, unseen, is_set, chip_side in product(range(3), range(3), range(2), range(4))
    ],
    np.uint8,
).reshape(2, 3, 3, 3, 2, 4)


@inlined
def copies(cards: int, once: int, twice: int) -> int:
    count: int = count_bits(once & cards) + count_bits(twice & cards)
    return count


@inner
def set_inputs(game: State, seat: int, cards: int, network: Network, scratch: Scratch) -> None:
    """Show the game as this seat sees it.

    `cards` must hold each whose spaces may differ from last time, and be `EVERYTHING` for another network.
    """
    side = _wrapped(seat, game.sides)
    set_marks(game, side, scratch)
    if cards == EVERYTHING:
        scratch.stale = _ALL_LINES
        for corner in CORNERS:
            _show(corner, CORNER, network, scratch)
    cards &= PLAIN_CARDS
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        for copy in range(2):
            space = game.spaces_of[card, copy]
            scratch.stale |= LINES_THROUGH[space]
            _show(as_int(space), code_of(game, seat, side, card, copy), network, scratch)
    differences = 0
    for number in range(48 // 8):
        made = word_at(game.made[0], number) | word_at(game.made[1], number) | word_at(game.made[2], number)
        differences |= made ^ word_at(scratch.made, number)
    if differences:
        for line in range(48):
            scratch.made[line] = game.made[0, line] | game.made[1, line] | game.made[2, line]
        scratch.stale = _ALL_LINES

    set_facts(game, seat, scratch.inputs[_FACTS:])


@inlined
def code_of(game: State, seat: int, side: int, card: int, copy: int) -> int:
    """The code of one of a card's two spaces, for a seat on this side."""
    unseen, unseen_twice = unseen_by(game, seat)
    held = (game.hands[seat, 0] >> card & 1) + (game.hands[seat, 1] >> card & 1)
    hidden = (unseen >> card & 1) + (unseen_twice >> card & 1)
    is_set = (game.free[0] & game.free[1] | game.locked[copy]) >> card & 1
    chip_side = game.chip_side[game.spaces_of[card, copy]] + 1 & 3
    code: int = as_int(_CODES[game.sides & 1, side & 3, held, hidden, is_set, chip_side])
    return code


@inlined
def _wrapped(number: int, limit: int) -> int:
    """The remainder, for small numbers: dividing would take far longer."""
    while number >= limit:
        number -= limit
    return number


@inlined
def _show(space: int, code: int, network: Network, scratch: Scratch) -> None:
    scratch.codes[space] = code
    marked = load(network.factors, MARKED + as_int(scratch.marks[space]))
    store(scratch.factors, space, load(network.factors, FIVES * CODES + code) * marked)


@inlined
def set_marks(game: State, side: int, scratch: Scratch) -> None:
    for space in range(len(scratch.marks)):
        scratch.marks[space] = inputs.UNMARKED
    mover = _wrapped(game.side + game.sides - side, game.sides)  # It also moved `AGES` turns ago.
    for age in range(AGES - 1, -1, -1):
        if age < game.turns:
            move = as_int(game.recent[game.turns - 1 - age & RECENT - 1])
            kind = inputs.REMOVED if REMOVERS >> card_of(move) & 1 else inputs.PLACED
            scratch.marks[target_of(move)] = kind + AGES * mover + age
        mover = _wrapped(mover + 1, game.sides)


@inner
def set_facts(game: State, seat: int, facts: Array) -> None:
    unseen, unseen_twice = unseen_by(game, seat)
    held, held_twice, sides = game.hands[seat, 0], game.hands[seat, 1], game.sides
    for other in range(3):
        needed = game.needed - game.sequences[_wrapped(seat + other, sides)] if other < sides else 0
        facts[inputs.NEEDS_TWO + 2 * other] = needed >= 2
        facts[inputs.NEEDS_THREE + 2 * other] = needed >= 3
    others = game.hand_size * (game.players - 1)
    for first, jacks in ((inputs.WILD_JACKS, WILDS), (inputs.REMOVING_JACKS, REMOVERS)):
        mine, theirs = copies(jacks, held, held_twice), copies(jacks, unseen, unseen_twice)
        facts[first + inputs.HOLDS_ONE] = mine >= 1
        facts[first + inputs.HOLDS_TWO] = mine >= 2
        facts[first + inputs.HOLDS_MORE] = max(mine - 2, 0)
        facts[first + inputs.UNSEEN] = theirs / 4
        facts[first + inputs.LIKELY_HELD] = theirs * others / (others + game.pile_size) / 2
    dead = PLAIN_CARDS & ~(game.free[0] | game.free[1])
    facts[inputs.HOLDS_A_DEAD_CARD] = held & dead != 0
    facts[inputs.DEAD_CARDS_HELD] = copies(dead, held, held_twice) / 2
    facts[inputs.DEAD_CARDS_UNSEEN] = copies(dead, unseen, unseen_twice) / 8
    facts[inputs.PILE_SIZE] = game.pile_size / 50
    facts[inputs.FREE_SPACES] = copies(PLAIN_CARDS, game.free[0], game.free[1]) / 50
    facts[inputs.HAS_YET_TO_DRAW] = copies(-1, held, held_twice) < game.hand_size
    facts[inputs.HAND_SIZE] = game.hand_size / 4
    facts[inputs.SHARE_OF_TURNS] = 4 / game.players
    wait = _wrapped(seat + game.players - as_int(game.turn), game.players)
    facts[inputs.IS_TO_MOVE] = wait == 0
    facts[inputs.TURNS_TO_WAIT] = wait / 6
    facts[inputs.OWN_SIDE_IS_TO_MOVE] = _wrapped(wait, sides) == 0
    facts[inputs.SIDE_BEFORE_IS_TO_MOVE] = _wrapped(wait, sides) == 1
    facts[inputs.BREAKABLE] = game.breakable
    facts[inputs.PLAY_ON] = game.play_on
    facts[inputs.PASSES] = game.passes / game.players
    facts[inputs.ONE] = 1
    for age in range(3):
        card = card_of(as_int(game.recent[game.turns - 1 - age & RECENT - 1])) if age < game.turns else 0
        facts[inputs.WILD_SPENT + 2 * age] = WILDS >> card & 1
        facts[inputs.REMOVER_SPENT + 2 * age] = REMOVERS >> card & 1
    facts[inputs.HAS_NO_HISTORY] = game.turns <= 1
    facts[inputs.HAS_LITTLE_HISTORY] = game.turns < AGES
    facts[inputs.NINE_IS_TWO] = game.nine_is_two
    hidden = copies(-1, unseen, unseen_twice)
    for other in range(3):
        first = second = 0
        if other < sides:
            first, second = winning_spaces(game, _wrapped(seat + other, sides))
        wanted = (first | second | WILDS) * (first | second != 0)
        facts[inputs.CAN_WIN + 2 * other] = wanted != 0
        outs = copies(wanted, unseen, unseen_twice)
        facts[inputs.WINNERS_LIKELY_HELD + 2 * other] = min(outs * game.hand_size / max(hidden, 1), 2)
        if other == 0:
            playable = -1 if held & WILDS else held
            facts[inputs.WINNERS_HELD] = min(copies(playable, first, second), 2)
