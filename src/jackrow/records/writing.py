"""A record as text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from jackrow.records.entries import VERSION
from jackrow.records.names import write_name
from jackrow.records.values import write_rules
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.cards import Card
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.shuffle import seed_hash, seed_text

if TYPE_CHECKING:
    from jackrow.records.record import Record

_CARDS_IN_A_LINE = 20


def record_text(record: "Record") -> str:
    parts = (_table(record), _deal(record), _moves(record), _ending(record))
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _table(record: "Record") -> Iterator[str]:
    yield f"Jackrow record: {VERSION}"
    if record.date:
        yield f"Date: {record.date}"
    yield f"Players: {record.players}"
    yield f"Sides: {record.sides}"
    yield from (f"Name {number}: {write_name(name)}" for number, name in enumerate(record.names, 1) if name)
    yield f"First: {record.first + 1}"
    yield f"Rules: {write_rules(record.rules)}"
    if record.rules.board == STANDARD_BOARD:
        yield "Board: standard"
    else:
        yield "Board:"
        yield from (f"  {row}" for row in str(record.rules.board).split("\n"))


def _deal(record: "Record") -> Iterator[str]:
    if record.seed is not None:
        yield f"Seed hash: {seed_hash(record.seed)}"
        yield f"Seed: {seed_text(record.seed)}"
    yield from (f"Hand {number}: {' '.join(hand)}" for number, hand in enumerate(record.hands, 1))
    yield from _pile("Pile", record.pile)


def _pile(key: str, cards: tuple[Card, ...]) -> Iterator[str]:
    yield f"{key}:"
    for start in range(0, len(cards), _CARDS_IN_A_LINE):
        yield "  " + " ".join(cards[start : start + _CARDS_IN_A_LINE])


def _moves(record: "Record") -> Iterator[str]:
    yield "Moves:"
    game, piles = record.game(0), iter(record.reshuffles)
    for number, move in enumerate(record.moves, 1):
        seat, reshuffles = game.turn, move.card and not game.draw_pile
        game.play(move)
        drawn = f"draws {game.hand(seat)[-1]}" if move.card else ""
        yield f"{number:>3}. {SIDE_NAMES[seat % record.sides]:<5} {move:<7} {drawn}".rstrip()
        if reshuffles:
            yield from _pile("Reshuffle", next(piles))


def _ending(record: "Record") -> Iterator[str]:
    if record.resigned:
        yield f"Resigned: {' '.join(SIDE_NAMES[side] for side in record.resigned)}"
    yield f"Result: {record.result}"
