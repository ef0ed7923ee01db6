"""What the server sends to the review page."""

from jackrow.analysis import Review
from jackrow.tables.view_types import Schema


class ReviewedGame(Schema):
    review: Review
    record: str
    """The record as jackrow writes it, for a table's `opening`."""
    seed_checked: bool
    """Whether the record gives its seed, from which every card was then found to follow."""
