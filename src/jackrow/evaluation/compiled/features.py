"""What the network is shown of a game: `evaluation.features`, compiled. Only one seat's hand is read."""

from jackrow.evaluation import inputs
from jackrow.evaluation.compiled.scratch import Scratch
from jackrow.evaluation.inputs import FREE, LOCKED, LOOSE, WHEREABOUTS
from jackrow.evaluation.layout import LANES, POOLS
from jackrow.sim.bits import as_int, count_bits, lowest_bit
from jackrow.sim.geometry import LINES_THROUGH
from jackrow.sim.jit import inlined, inner
from jackrow.sim.layout import Array
from jackrow.sim.state import NO_LINE, PLAIN_CARDS, REMOVERS, WILDS, State

_FACTS = POOLS * LANES
_ALL_LINES = (1 << NO_LINE) - 1


@inlined
def invalidate(scratch: Scratch) -> None:
    """Needed before `set_inputs` whenever the network is another one, or has changed."""
    scratch.stale = _ALL_LINES


@inlined
def copies(cards: int, once: int, twice: int) -> int:
    count: int = count_bits(once & cards) + count_bits(twice & cards)
    return count


@inner
def set_inputs(game: State, seat: int, cards: int, scratch: Scratch) -> None:
    """Show the game as this seat sees it. `cards` must hold each whose spaces may differ from last time."""
    side = seat % game.sides
    held, held_twice = game.hands[seat, 0], game.hands[seat, 1]
    unseen = ~(held_twice | game.discards[1] | held & game.discards[0])
    unseen_twice = ~(held | game.discards[0])
    cards &= PLAIN_CARDS
    while cards:
        card = lowest_bit(cards)
        cards &= cards - 1
        in_hand = (held >> card & 1) + (held_twice >> card & 1)
        hidden = (unseen >> card & 1) + (unseen_twice >> card & 1)
        for copy in range(2):
            space = game.spaces_of[card, copy]
            owner = as_int(game.owner[space]) - side
            owner += game.sides * (owner < 0)
            if game.free[copy] >> card & 1:
                code = FREE + 6 * (game.free[1 - copy] >> card & 1) + as_int(WHEREABOUTS[in_hand, hidden])
            elif game.locked[copy] >> card & 1:
                code = LOCKED + owner
            else:
                code = LOOSE + 3 * owner + (2 if in_hand else min(hidden, 1))
            scratch.stale |= LINES_THROUGH[space] * (code != scratch.codes[space])
            scratch.codes[space] = code
    differences = 0
    for line in range(48):
        made = game.made[0, line] | game.made[1, line] | game.made[2, line]
        differences |= made ^ scratch.made[line]
        scratch.made[line] = made
    if differences:
        invalidate(scratch)

    _set_facts(game, seat, unseen, unseen_twice, scratch.inputs[_FACTS:])


@inlined
def _set_facts(game: State, seat: int, unseen: int, unseen_twice: int, facts: Array) -> None:
    held, held_twice, sides = game.hands[seat, 0], game.hands[seat, 1], game.sides
    for other in range(3):
        needed = game.needed - game.sequences[(seat + other) % sides] if other < sides else 0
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
    wait = (seat - as_int(game.turn)) % game.players
    facts[inputs.IS_TO_MOVE] = wait == 0
    facts[inputs.TURNS_TO_WAIT] = wait / 6
    facts[inputs.OWN_SIDE_IS_TO_MOVE] = wait % sides == 0
    facts[inputs.SIDE_BEFORE_IS_TO_MOVE] = wait % sides == 1
    facts[inputs.BREAKABLE] = game.breakable
    facts[inputs.PLAY_ON] = game.play_on
    facts[inputs.PASSES] = game.passes / game.players
    facts[inputs.ONE] = 1
