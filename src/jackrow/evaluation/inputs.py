"""The network's inputs by name: a *code* and a *mark* for each space, and *facts* about the whole game.

Sides are counted from the viewer's: 0 is its own, and 1 moves next.
"""

import numpy as np

CORNER = 0
LOCKED = 1  # + side
LOOSE = 4  # + 3 * side + (0: both copies of its card are discarded, 1: one is unseen, 2: one is in the hand)
FREE = 13  # + 6 * (the card's other space is free) + WHEREABOUTS[held][unseen]
CODES = 25
WHEREABOUTS = np.array([[0, 1, 2], [3, 4, 4], [5, 5, 5]], np.uint8)

# A space that changed in one of the last few turns also has a *mark*. A threat that was made a turn ago, and
# not carried out, says that its maker lacks the card; so this is how the network reads the other hands.
AGES = 6
UNMARKED, PLACED, REMOVED = 0, 1, 1 + 3 * AGES  # + AGES * (the side that did it) + how many turns came after
MARKS = 1 + 6 * AGES

# Facts, by their place. Each is scaled to lie near the range from 0 to 1.
NEEDS_TWO, NEEDS_THREE = 0, 1  # + 2 * side: whether it lacks at least so many sequences
WILD_JACKS, REMOVING_JACKS = 6, 11  # + one of these five:
HOLDS_ONE, HOLDS_TWO, HOLDS_MORE, UNSEEN, LIKELY_HELD = range(5)
HOLDS_A_DEAD_CARD, DEAD_CARDS_HELD, DEAD_CARDS_UNSEEN = 16, 17, 18
PILE_SIZE, FREE_SPACES = 19, 20
HAS_YET_TO_DRAW, HAND_SIZE, SHARE_OF_TURNS = 21, 22, 23
IS_TO_MOVE, TURNS_TO_WAIT, OWN_SIDE_IS_TO_MOVE, SIDE_BEFORE_IS_TO_MOVE = 24, 25, 26, 27
BREAKABLE, PLAY_ON, PASSES = 28, 29, 30
ONE = 31
WILD_SPENT, REMOVER_SPENT = (
    32,
    33,
)  # + 2 * (0: in the latest turn, 1: in the one before, 2: the one before that)
HAS_NO_HISTORY, HAS_LITTLE_HISTORY = 38, 39  # no turn before the latest is known; fewer than `AGES` are
NINE_IS_TWO = 40
CAN_WIN, WINNERS_LIKELY_HELD = (
    41,
    42,
)  # + 2 * side: with one more chip; how many of a hand's cards would do it
WINNERS_HELD = 47  # on how many spaces, up to two, the viewer's own cards would win
FACTS = 48
