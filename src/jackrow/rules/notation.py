"""What cards, spaces and moves have in common: each is its own text, and forgives how it is typed."""

from collections.abc import Iterable
from typing import NoReturn, Self, TypeVar

T = TypeVar("T")

_SUIT_SYMBOLS = {"S": "♠♤", "H": "♥♡", "D": "♦♢", "C": "♣♧"}
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2015\u2212"
# Phones follow a suit with a selector that makes it an emoji; the others have no width either.
_INVISIBLE = "\ufe0e\ufe0f\u200b\ufeff"
_TIDY = str.maketrans(
    {symbol: suit for suit, symbols in _SUIT_SYMBOLS.items() for symbol in symbols}
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_INVISIBLE, "")
    | {"\u00d7": "x"}
)


def tidy(text: str) -> str:
    """Normalises typed text: upper case, letters for suit symbols, and a hyphen for every kind of dash."""
    return text.translate(_TIDY).strip().upper()


def quote(value: object) -> str:
    """Bad input as an error shows it: short, and with control codes escaped."""
    shown = repr(value)
    return shown if len(shown) <= 40 else shown[:37] + "..."


def list_of(items: Iterable[T], what: str) -> list[T]:
    if not isinstance(items, Iterable):
        raise ValueError(f"{what} must be a list, not {quote(items)}")
    return list(items)


class Notation(str):
    """An immutable value that equals its text, so `"7H" in game.hand(0)` means what it says."""

    __slots__ = ()

    @classmethod
    def _make(cls, text: str, **fields: object) -> Self:
        made = str.__new__(cls, text)
        for name, value in fields.items():
            object.__setattr__(made, name, value)
        return made

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} can't be changed")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def __reduce__(self) -> tuple[type[Self], tuple[str]]:
        return type(self), (str(self),)
