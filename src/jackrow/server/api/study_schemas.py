"""What the server sends to the pages for study."""

from jackrow.analysis import Review
from jackrow.analysis.results import FixedFive
from jackrow.server.api.schemas import HintView
from jackrow.tables.view_types import Schema


class AdvisedMove(HintView):
    sequences: list[FixedFive]
    """All that are on the board after it."""


class Advice(Schema):
    moves: list[AdvisedMove]
    """Best first."""
    hand_size: int
    """How many cards a whole hand has at this table."""


class ReviewedGame(Schema):
    review: Review
    record: str
    """The record as jackrow writes it, for a table's `opening`."""
    seed_checked: bool
    """Whether the record gives its seed, from which every card was then found to follow."""
