"""Moves, and their text."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Literal

from jackrow.rules.cards import CARD_SPELLING, Card
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.notation import Notation, quote, tidy
from jackrow.rules.spaces import Five, Space, parse_five

_CARD = f"({CARD_SPELLING})"
_SPACE = r"[A-J](?:10|[1-9])"
_SWAP = rf"SWAP[ :]*{_CARD}"
_PLAY = rf"{_CARD} ?([@X ]) ?({_SPACE})((?: ?= ?{_SPACE} ?- ?{_SPACE})*)"


class Move(Notation):
    """A move such as `Move("7H@d6")`, `"3C@e5=b5-f5"`, `"JSxe5"`, `"swap:7H"` or `"pass"`."""

    __slots__ = ("card", "fives", "kind", "space")

    kind: Literal["place", "remove", "swap", "pass"]
    card: Card | None
    space: Space | None
    fives: tuple[Five, ...]
    """The fives that the mover named, if any."""

    def __new__(cls, text: str) -> "Move":
        typed = " ".join(tidy(text).split()) if isinstance(text, str) else ""
        if typed == "PASS":
            return PASS
        if found := re.fullmatch(_SWAP, typed):
            return swap(Card(found[1]))
        if found := re.fullmatch(_PLAY, typed):
            card, sign, space = Card(found[1]), found[2], Space(found[3])
            named = found[4].split("=")[1:]
            if not (sign == "X" or (sign == " " and card.is_remover)):
                return naming(place(card, space), map(_named_five, named))
            if not named:
                return remove(card, space)
        raise IllegalMoveError("unreadable", text=quote(text))


def _named_five(text: str) -> Five:
    try:
        return parse_five(text)
    except ValueError:
        raise IllegalMoveError("not_a_five", five=text.replace(" ", "").lower()) from None


PASS = Move._make("pass", kind="pass", card=None, space=None, fives=())


@cache
def place(card: Card, space: Space) -> Move:
    return Move._make(f"{card}@{space}", kind="place", card=card, space=space, fives=())


@cache
def remove(card: Card, space: Space) -> Move:
    return Move._make(f"{card}x{space}", kind="remove", card=card, space=space, fives=())


@cache
def swap(card: Card) -> Move:
    return Move._make(f"swap:{card}", kind="swap", card=card, space=None, fives=())


def naming(move: Move, fives: Iterable[Five]) -> Move:
    """The same placement, naming these fives and no others."""
    named = tuple(sorted(set(fives), key=lambda five: (five.line, five.start)))
    if named == move.fives:
        return move
    text = "=".join([f"{move.card}@{move.space}", *map(str, named)])
    return Move._make(text, kind="place", card=move.card, space=move.space, fives=named)
