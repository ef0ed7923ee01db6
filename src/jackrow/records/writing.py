"""A record as text."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from jackrow.records.names import write_name
from jackrow.records.occupants import Mover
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
    # Version 1 wherever it says everything, so that every release can open the file.
    needs_2 = any((record.forfeits, record.hints, record.take_backs, record._people, record._credits))
    yield f"Jackrow record: {2 if needs_2 else 1}"
    if record.date:
        yield f"Date: {record.date}"
    yield f"Players: {record.players}"
    yield f"Sides: {record.sides}"
    names = map(str, record.occupants) if needs_2 else record.names
    yield from (f"Name {number}: {write_name(name)}" for number, name in enumerate(names, 1) if name)
    marks = {"Hints": record.hints, "Take-backs": record.take_backs, "Stand-ins": record.stand_ins}
    yield from (
        f"{key}: {' '.join(str(seat + 1) for seat in seats)}" for key, seats in marks.items() if seats
    )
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
    game, piles, others = record.game(0), iter(record.reshuffles), dict(record._credits)
    for number, move in enumerate(record.moves, 1):
        seat, reshuffles = game.turn, move.card and not game.draw_pile
        game.play(move)
        drawn = f"draws {game.hand(seat)[-1]}" if move.card else ""
        by = _credit(others[number - 1]) if number - 1 in others else ""
        yield f"{number:>3}. {SIDE_NAMES[seat % record.sides]:<5} {move:<7} {drawn:<8}  {by}".rstrip()
        if reshuffles:
            yield from _pile("Reshuffle", next(piles))


def _credit(mover: Mover) -> str:
    return " ".join(filter(None, ("by", mover.cause, write_name(str(mover.occupant)))))


def _ending(record: "Record") -> Iterator[str]:
    yield from (f"Forfeit {SIDE_NAMES[side]}: {write_name(cause)}" for side, cause in record.forfeits)
    if record.resigned:
        yield f"Resigned: {' '.join(SIDE_NAMES[side] for side in record.resigned)}"
    yield f"Result: {record.result}"
