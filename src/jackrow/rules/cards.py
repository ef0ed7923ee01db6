"""The 52 cards."""

import re

from jackrow.rules.notation import Notation, quote, tidy

RANKS = "23456789TJQKA"
SUITS = "SHDC"

_RANK_WORDS = (
    "TWO",
    "THREE",
    "FOUR",
    "FIVE",
    "SIX",
    "SEVEN",
    "EIGHT",
    "NINE",
    "TEN",
    "JACK",
    "QUEEN",
    "KING",
    "ACE",
)
_RANK_BY_WORD = dict(zip(_RANK_WORDS, RANKS, strict=True)) | {"10": "T"} | {rank: rank for rank in RANKS}
_RANK = "|".join(_RANK_BY_WORD)
_SUIT = "SPADES?|HEARTS?|DIAMONDS?|CLUBS?|[SHDC]"
_JOINT = "[ _-]?(?:OF[ _-]?)?"
_RANK_FIRST = re.compile(f"(?P<rank>{_RANK}){_JOINT}(?P<suit>{_SUIT})")
_SUIT_FIRST = re.compile(f"(?P<suit>{_SUIT}){_JOINT}(?P<rank>{_RANK})")
CARD_SPELLING = f"(?:(?:{_RANK}){_JOINT}(?:{_SUIT})|(?:{_SUIT}){_JOINT}(?:{_RANK}))"
"""A pattern for any card in text that has been through `tidy`."""


class Card(Notation):
    """A card such as `Card("7H")`, `Card("10h")`, `Card("Q♠")`, `Card("S2")` or `Card("2_of_spades")`."""

    __slots__ = ("id", "is_remover", "is_wild", "rank", "suit")

    id: int
    """0 to 51: four times the rank's place in `RANKS`, plus the suit's in `SUITS`."""
    rank: str
    suit: str
    is_wild: bool
    """Whether it is a two-eyed jack, which puts a chip on any free space."""
    is_remover: bool
    """Whether it is a one-eyed jack, which takes an opponent's chip off."""

    def __new__(cls, text: str) -> "Card":
        if isinstance(text, str):
            if card := _BY_TEXT.get(text):
                return card
            typed = " ".join(tidy(text).split())
            if found := _RANK_FIRST.fullmatch(typed) or _SUIT_FIRST.fullmatch(typed):
                return _BY_TEXT[_RANK_BY_WORD[found["rank"]] + found["suit"][0]]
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
