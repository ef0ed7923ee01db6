"""The 52 cards."""

from jackrow.rules.notation import Notation, quote, tidy

RANKS = "23456789TJQKA"
SUITS = "SHDC"


class Card(Notation):
    """A card such as `Card("7H")`, `Card("10h")` or `Card("Q♠")`."""

    __slots__ = ("id", "is_remover", "is_wild", "rank", "suit")

    id: int
    """0 to 51: four times the rank's place in `RANKS`, plus the suit's in `SUITS`."""
    rank: str
    suit: str
    is_wild: bool
    """A two-eyed jack."""
    is_remover: bool
    """A one-eyed jack."""

    def __new__(cls, text: str) -> "Card":
        if isinstance(text, str):
            card = _BY_TEXT.get(text) or _BY_TEXT.get(tidy(text).replace("10", "T"))
            if card:
                return card
        raise ValueError(f"{quote(text)} is not a card; write rank and suit, as in 7H, TD or QS")


CARDS = tuple(
    Card._make(
        rank + suit,
        id=4 * rank_id + suit_id,
        rank=rank,
        suit=suit,
        is_wild=rank == "J" and suit in "DC",
        is_remover=rank == "J" and suit in "SH",
    )
    for rank_id, rank in enumerate(RANKS)
    for suit_id, suit in enumerate(SUITS)
)
PACKS = CARDS * 2
_BY_TEXT: dict[str, Card] = {card: card for card in CARDS}
