"""Where things lie in an observation and among the actions. Trained models depend on it: it can't change.

Sides are counted from the observer's: its own, the next to play, and the third. A plane has an entry for each
`Space.id`, and the jacks come in the order of `JACKS`.
"""

from jackrow.rules.cards import Card

JACKS = tuple(map(Card, ("JD", "JC", "JS", "JH")))

CHIPS = 0  # A plane for each side. The corners count as chips of every side at the table.
IN_SEQUENCE = 300  # A plane for each side.
HELD = 600  # A plane: how many copies of the space's card are in the hand.
DISCARDED = 700  # A plane: how many are on the discard pile.
JACKS_HELD = 800
JACKS_DISCARDED = 804
SEQUENCES = 808  # For each side.
NEEDED = 811
PILE_SIZE = 812
SWAPPED = 813
PASSES = 814  # In a row, up to one for each seat.
WAIT = 815  # How many seats move before this one.
OBSERVATION_SIZE = 816
"""How many numbers an observation has."""

# Actions start with a plane for playing the card that a space shows.
JACK_ACTIONS = 100  # A plane for each jack.
SWAP_ACTIONS = 500  # By `Card.id`.
PASS_ACTION = 552
ACTIONS = 553
"""How many actions there are. They are numbered from 0."""
