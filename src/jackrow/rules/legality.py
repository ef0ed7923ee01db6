"""Which moves a hand allows, what they do, and why it does not allow the others."""

from collections.abc import Iterable
from functools import cache

from jackrow.rules.cards import Card
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import PASS, Move, naming, place, remove
from jackrow.rules.position import Position
from jackrow.rules.sequences import Sequence, choose, has_five
from jackrow.rules.spaces import CORNERS, SPACES, Space

_PLAYABLE = (1 << len(SPACES)) - 1 & ~CORNERS


@cache
def _jack_moves(jack: Card) -> list[list[tuple[Move, ...]]]:
    """For each byte of a set of spaces, and each value of that byte, the jack's moves on them."""
    make = place if jack.is_wild else remove
    tables = []
    for start in range(0, len(SPACES), 8):
        table: list[tuple[Move, ...]] = [()]
        for space in SPACES[start : start + 8]:
            move = make(jack, space)
            table += [(*moves, move) for moves in table]
        tables.append(table)
    return tables


def targets(card: Card, side: int, position: Position, rules: HouseRules) -> int:
    """The set of spaces on which this side could use the card."""
    if card.is_wild:
        return _PLAYABLE ^ position.covered
    if card.is_remover:
        return position.removable(side, rules)
    first, _, second, _, _ = rules.board._plays[card]
    return (first | second) & ~position.covered


def legal_moves(
    hand: Iterable[Card], side: int, swapped: bool, position: Position, rules: HouseRules
) -> list[Move]:
    """Lists each distinct legal move once, in the order of the hand."""
    plays = rules.board._plays
    covered = position.covered
    moves: list[Move] = []
    for card in dict.fromkeys(hand):
        if shown := plays.get(card):
            first_bit, first, second_bit, second, swap = shown
            if not covered & first_bit:
                moves.append(first)
                if not covered & second_bit:
                    moves.append(second)
            elif not covered & second_bit:
                moves.append(second)
            elif not swapped:
                moves.append(swap)
        else:
            spaces = targets(card, side, position, rules)
            for table, byte in zip(_jack_moves(card), spaces.to_bytes(13, "little"), strict=True):
                moves += table[byte]
    return moves or [PASS]


def outcome(
    move: Move, card: Card, side: int, swapped: bool, position: Position, rules: HouseRules
) -> tuple[Position, Move, tuple[Sequence, ...]]:
    """Checks a held card's move. Returns the new position, the move as history has it, and its sequences."""
    space = move.space
    if space is None:
        _check_swap(card, swapped, position, rules)
        return position, move, ()
    if move.kind == "remove":
        _check_remove(card, space, side, position, rules)
        return position.without_chip(space), move, ()
    if rules.board.cards[space.id] is not card or position.covered & space.bit:  # Most moves skip the call.
        _check_place(card, space, position, rules)
    after = position.with_chip(side, space)
    if not move.fives and not has_five(after.masks[side] | CORNERS, space):
        return after, move, ()
    lines = position.options(side, space, rules)
    fives = choose(lines, move.fives)
    move = naming(move, fives if any(len(options) > 1 for options in lines) else ())
    return after.with_sequences(side, fives), move, tuple(Sequence(side, five) for five in fives)


def _check_place(card: Card, space: Space, position: Position, rules: HouseRules) -> None:
    shown = rules.board.cards[space.id]
    if shown is not card:
        if card.is_remover:
            raise IllegalMoveError("cannot_place", card=card)
        if shown is None:
            raise IllegalMoveError("corner", space=space)
        if not card.is_wild:
            raise IllegalMoveError("wrong_card", space=space, shown=shown, card=card)
    if position.covered & space.bit:
        raise IllegalMoveError("covered", space=space)


def _check_remove(card: Card, space: Space, side: int, position: Position, rules: HouseRules) -> None:
    if not card.is_remover:
        raise IllegalMoveError("cannot_remove", card=card)
    if space.is_corner:
        raise IllegalMoveError("corner", space=space)
    if not position.covered & space.bit:
        raise IllegalMoveError("no_chip", space=space)
    if position.masks[side] & space.bit:
        raise IllegalMoveError("own_chip", space=space)
    if not position.removable(side, rules) & space.bit:
        raise IllegalMoveError("in_sequence", space=space)


def _check_swap(card: Card, swapped: bool, position: Position, rules: HouseRules) -> None:
    if card.rank == "J":
        raise IllegalMoveError("jack_not_dead", card=card)
    for space in rules.board.spaces_of(card):
        if not position.covered & space.bit:
            raise IllegalMoveError("not_dead", card=card, space=space)
    if swapped:
        raise IllegalMoveError("already_swapped")
