"""What the network is shown of a game: `network.features`, compiled. Only one seat's hand is read."""

from jackrow.bots.kernel.bits import count_bits, lowest_bit, whole
from jackrow.bots.kernel.geometry import LINES_THROUGH
from jackrow.bots.kernel.jit import inlined, inner
from jackrow.bots.kernel.mind import Mind
from jackrow.bots.kernel.state import NO_LINE, PLAIN_CARDS, REMOVERS, WILDS, State
from jackrow.bots.network.layout import FREE, LANES, LOCKED, LOOSE, POOLS, WHEREABOUTS

_FACTS = POOLS * LANES
_ALL_LINES = (1 << NO_LINE) - 1


@inlined
def forget(mind: Mind) -> None:
    """Needed before `look` whenever the network is another one, or has changed."""
    mind.stale = _ALL_LINES


@inlined
def copies(cards: int, once: int, twice: int) -> int:
    count: int = count_bits(once & cards) + count_bits(twice & cards)
    return count


@inner
def look(game: State, seat: int, cards: int, mind: Mind) -> None:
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
            owner = whole(game.owner[space]) - side
            owner += game.sides * (owner < 0)
            if game.free[copy] >> card & 1:
                code = FREE + 6 * (game.free[1 - copy] >> card & 1) + whole(WHEREABOUTS[in_hand, hidden])
            elif game.locked[copy] >> card & 1:
                code = LOCKED + owner
            else:
                code = LOOSE + 3 * owner + (2 if in_hand else min(hidden, 1))
            mind.stale |= LINES_THROUGH[space] * (code != mind.codes[space])
            mind.codes[space] = code
    differences = 0
    for line in range(48):
        made = game.made[0, line] | game.made[1, line] | game.made[2, line]
        differences |= made ^ mind.made[line]
        mind.made[line] = made
    if differences:
        forget(mind)

    facts, sides = mind.inputs[_FACTS:], game.sides
    for other in range(3):
        needed = game.needed - game.sequences[(side + other) % sides] if other < sides else 0
        facts[2 * other], facts[2 * other + 1] = needed >= 2, needed >= 3
    others = game.hand_size * (game.players - 1)
    for first, jacks in ((6, WILDS), (11, REMOVERS)):
        mine, theirs = copies(jacks, held, held_twice), copies(jacks, unseen, unseen_twice)
        facts[first], facts[first + 1], facts[first + 2] = mine >= 1, mine >= 2, max(mine - 2, 0)
        facts[first + 3], facts[first + 4] = theirs / 4, theirs * others / (others + game.pile_size) / 2
    dead = PLAIN_CARDS & ~(game.free[0] | game.free[1])
    facts[16], facts[17] = held & dead != 0, copies(dead, held, held_twice) / 2
    facts[18] = copies(dead, unseen, unseen_twice) / 8
    facts[19] = game.pile_size / 50
    facts[20] = copies(PLAIN_CARDS, game.free[0], game.free[1]) / 50
    facts[21] = copies(-1, held, held_twice) < game.hand_size
    facts[22], facts[23] = game.hand_size / 4, 4 / game.players
    wait = (seat - whole(game.turn)) % game.players
    facts[24], facts[25] = wait == 0, wait / 6
    facts[26], facts[27] = wait % sides == 0, wait % sides == 1
    facts[28], facts[29], facts[30] = game.breakable, game.play_on, game.passes / game.players
    facts[31] = 1
