"""Which card each space shows."""

from collections import Counter
from dataclasses import dataclass, field

from jackrow.rules.cards import CARDS, Card
from jackrow.rules.moves import Move, place, swap
from jackrow.rules.notation import list_of, quote
from jackrow.rules.shuffle import check_seed, shuffled
from jackrow.rules.spaces import SPACES, Space

CORNER_MARK = "**"

_STANDARD = """
** 2S 3S 4S 5S 6S 7S 8S 9S **
6C 5C 4C 3C 2C AH KH QH TH TS
7C AS 2D 3D 4D 5D 6D 7D 9H QS
8C KS 6C 5C 4C 3C 2C 8D 8H KS
9C QS 7C 6H 5H 4H AH 9D 7H AS
TC TS 8C 7H 2H 3H KH TD 6H 2D
QC 9S 9C 8H 9H TH QH QD 5H 3D
KC 8S TC QC KC AC AD KD 4H 4D
AC 7S 6S 5S 4S 3S 2S 2H 3H 5D
** AD KD QD TD 9D 8D 7D 6D **
"""


@dataclass(frozen=True, repr=False)
class Board:
    """A layout of the cards. `str(board)` is ten rows of ten, which `Board.parse` reads back."""

    cards: tuple[Card | None, ...]
    """The card on each space, by `space.id`; None in the corners."""
    _plays: dict[Card, tuple[int, Move, int, Move, Move]] = field(init=False, compare=False)
    """For each card but the jacks: each space's bit with the move onto it, then the swap."""

    def __post_init__(self) -> None:
        cards = tuple(None if card is None else Card(card) for card in list_of(self.cards, "cards"))
        object.__setattr__(self, "cards", cards)
        _check(cards)
        shown: dict[Card, list[Space]] = {}
        for space, card in zip(SPACES, self.cards, strict=True):
            if card:
                shown.setdefault(card, []).append(space)
        plays = {
            card: (first.bit, place(card, first), second.bit, place(card, second), swap(card))
            for card, (first, second) in shown.items()
        }
        object.__setattr__(self, "_plays", plays)

    @classmethod
    def parse(cls, text: str) -> "Board":
        """Reads a board from 100 cards in reading order, with `**` in the corners."""
        if not isinstance(text, str):
            raise ValueError(f"a board is read from text, not {quote(text)}")
        return cls(tuple(None if word == CORNER_MARK else Card(word) for word in text.split()))

    @classmethod
    def shuffled(cls, seed: int) -> "Board":
        """A random layout; the same seed gives the same one."""
        cards = shuffled(filter(None, STANDARD_BOARD.cards), check_seed(seed), "board")
        return cls(tuple(None if space.is_corner else cards.pop() for space in SPACES))

    def card_at(self, space: str) -> Card | None:
        return self.cards[Space(space).id]

    def spaces_of(self, card: str) -> tuple[Space, ...]:
        """The two spaces that show a card; none for a jack."""
        plays = self._plays.get(Card(card))
        return tuple(SPACES[bit.bit_length() - 1] for bit in (plays[0], plays[2])) if plays else ()

    def __str__(self) -> str:
        words = [card or CORNER_MARK for card in self.cards]
        return "\n".join(" ".join(words[start : start + 10]) for start in range(0, 100, 10))

    def __repr__(self) -> str:
        return "<standard board>" if self == STANDARD_BOARD else f"Board.parse({str(self)!r})"

    def __reduce__(self) -> tuple[object, ...]:
        return Board, (self.cards,)


def _check(cards: tuple[Card | None, ...]) -> None:
    if len(cards) != len(SPACES):
        raise ValueError(f"a board has 100 spaces, not {len(cards)}")
    for space, card in zip(SPACES, cards, strict=True):
        if space.is_corner and card:
            raise ValueError(f"{space} is a corner, so it shows {CORNER_MARK}, not {card}")
        if not space.is_corner and not card:
            raise ValueError(f"{space} is not a corner, so it needs a card")
        if card and card.rank == "J":
            raise ValueError(f"{space} shows {card}, but a board has no jacks")
    counts = Counter(cards)
    wrong = [f"{card} {counts[card]}" for card in CARDS if card.rank != "J" and counts[card] != 2]
    if wrong:
        raise ValueError(f"a board shows each card twice, but these counts differ: {', '.join(wrong)}")


STANDARD_BOARD = Board.parse(_STANDARD)
