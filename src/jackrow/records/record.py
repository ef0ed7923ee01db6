"""A game from its deal to its result, and its text."""

import datetime
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace

from jackrow.records.names import clean_name, write_name
from jackrow.records.occupants import Mover, Occupant, occupant_named, occupants_named
from jackrow.records.values import write_rules
from jackrow.rules.board import STANDARD_BOARD
from jackrow.rules.cards import Card
from jackrow.rules.game import Game
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import Move
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES, check_number
from jackrow.rules.shuffle import seed_hash, seed_text

_CARDS_IN_A_LINE = 20
_LONGEST_CREDIT = 200
"""The length that a mover's name is cut to. It is written beside each move, and a record has a size limit."""


@dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """A game from its deal to its result, with every hidden card.

    It is immutable and equal by value. `Record.of(game)` makes one, and `str(record)` is its text.
    """

    names: tuple[str, ...]
    """Each seat's name, or an empty one where none is known. `occupants` tells bots from people."""
    date: str | None
    sides: int
    first: int
    """The seat that starts."""
    rules: HouseRules
    seed: int | None
    """The seed, which is set only if the deal and every reshuffle follow from it."""
    hands: tuple[tuple[Card, ...], ...]
    """Each seat's hand as dealt."""
    pile: tuple[Card, ...]
    """The pile as dealt, with the next card first."""
    reshuffles: tuple[tuple[Card, ...], ...]
    moves: tuple[Move, ...]
    resigned: tuple[int, ...]
    """The sides that gave up."""
    winner: int | None
    """The side that won by the rules, by resignation or by forfeit, if any."""
    result: str
    """`blue wins`, `blue wins by resignation`, `blue wins by forfeit`, `draw` or `unfinished`."""
    forfeits: tuple[tuple[int, str], ...] = ()
    """Each side that was put out of the game, with the cause."""
    hints: tuple[int, ...] = ()
    """The seats that had a hint."""
    take_backs: tuple[int, ...] = ()
    """The seats that took a move back."""
    _people: tuple[int, ...] = ()
    """The seats of people whose names would be read as bots'."""
    _credits: tuple[tuple[int, Mover], ...] = ()
    """The moves that their seat's occupant did not make, by place in `moves`."""

    @classmethod
    def of(
        cls,
        game: Game,
        *,
        names: Iterable[str | Occupant] = (),
        date: str | datetime.date | None = None,
        resigned: Iterable[int] = (),
        show_seed: bool = True,
        forfeits: Mapping[int, str] | None = None,
        hints: Iterable[int] = (),
        take_backs: Iterable[int] = (),
        movers: Mapping[int, Mover] | None = None,
    ) -> "Record":
        """Records the game so far, with every hidden card. Names lose their control codes and line breaks.

        A name that starts with `bot:` is a bot's, so pass one that a user chose as an `Occupant`.
        `forfeits` has a cause for each side. `movers` says who made a move, by its place in the
        game's history; a move left out was made by its seat's occupant.
        """
        start = game.copy()
        while start.ply:
            start.undo()
        hands = _hands(start)
        if start.chips or start.discards or any(len(hand) != HAND_SIZES[game.players] for hand in hands):
            raise ValueError("a record starts from a deal: an empty board, full hands and no discards")
        seated = [name if isinstance(name, Occupant) else occupant_named(clean_name(name)) for name in names]
        if len(seated) > game.players:
            raise ValueError(f"{len(seated)} names are given for {game.players} players")
        seated += [Occupant()] * (game.players - len(seated))
        labels = tuple(occupant.label for occupant in seated)
        gave_up, causes = _numbers(resigned, game.sides, "side"), forfeits or {}
        put_out = _numbers(causes, game.sides, "side")
        winner, result = _outcome(game, gave_up, put_out)
        return cls(
            names=labels,
            date=None if date is None else datetime.datetime.fromisoformat(str(date)).date().isoformat(),
            sides=game.sides,
            first=start.turn,
            rules=game.rules,
            seed=game.seed if show_seed and _follows_seed(start, game) else None,
            hands=hands,
            pile=start.draw_pile,
            reshuffles=game.reshuffles,
            moves=tuple(ply.move for ply in game.history),
            resigned=gave_up,
            winner=winner,
            result=result,
            forfeits=tuple((side, clean_name(causes[side])) for side in put_out),
            hints=_numbers(hints, game.players, "seat"),
            take_backs=_numbers(take_backs, game.players, "seat"),
            _people=tuple(seat for seat, read in enumerate(occupants_named(labels)) if read != seated[seat]),
            _credits=_credits(game, seated, movers or {}),
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def occupants(self) -> tuple[Occupant, ...]:
        """The person or bot in each seat."""
        read = enumerate(occupants_named(self.names))
        return tuple(Occupant(self.names[seat]) if seat in self._people else each for seat, each in read)

    @property
    def movers(self) -> tuple[Mover, ...]:
        """Who made each of the moves."""
        own, others = [Mover(occupant) for occupant in self.occupants], dict(self._credits)
        return tuple(others.get(number, own[ply.seat]) for number, ply in enumerate(self.game().history))

    @property
    def stand_ins(self) -> tuple[int, ...]:
        """The seats that a stand-in or the clock has moved for."""
        history = self.game().history if self._credits else ()
        return tuple(sorted({history[number].seat for number, mover in self._credits if mover.cause}))

    @property
    def is_over(self) -> bool:
        """Whether the game has ended, by the rules, by resignation or by forfeit."""
        return self.result != "unfinished"

    def game(self, ply: int | None = None) -> Game:
        """A new game, replayed to the end or for `ply` moves.

        To play different moves from the middle, use `until(ply).game()`: it is not bound to the
        reshuffles that came later.
        """
        if ply is not None and not 0 <= ply <= len(self.moves):
            raise ValueError(f"this game has {len(self.moves)} moves, so there is no move {ply}")
        if self.seed is None:
            game = Game.setup(
                self.players,
                self.sides,
                self.first,
                hands=self.hands,
                draw_pile=self.pile,
                rules=self.rules,
                reshuffles=self.reshuffles,
            )
        else:
            game = Game(self.players, self.sides, self.seed, first=self.first, rules=self.rules)
        for move in self.moves[:ply]:
            game.play(move)
        return game

    def until(self, ply: int) -> "Record":
        """The game as it stood after this many moves, with the same cards to come and every side still in.

        Each move keeps its mover. Marks of hints and take-backs stay, since they have no time.
        """
        shorter = Record.of(
            self.game(ply),
            date=self.date,
            show_seed=self.seed is not None,
            hints=self.hints,
            take_backs=self.take_backs,
        )
        kept = tuple(credit for credit in self._credits if credit[0] < len(shorter.moves))
        return replace(shorter, names=self.names, _people=self._people, _credits=kept)

    def __str__(self) -> str:
        return _text(self)

    def __repr__(self) -> str:
        return f"<record of {self.players} players and {len(self.moves)} moves: {self.result}>"


def _hands(game: Game) -> tuple[tuple[Card, ...], ...]:
    return tuple(game.hand(seat) for seat in range(game.players))


def _numbers(numbers: Iterable[int], count: int, what: str) -> tuple[int, ...]:
    return tuple(sorted({check_number(number, count, what) for number in numbers}))


def _credits(
    game: Game, seated: list[Occupant], movers: Mapping[int, Mover]
) -> tuple[tuple[int, Mover], ...]:
    history, others = game.history, []
    for number in _numbers(movers, len(history), "move"):
        mover, own = movers[number], Mover(seated[history[number].seat])
        short = replace(mover, occupant=replace(mover.occupant, name=mover.occupant.name[:_LONGEST_CREDIT]))
        if own not in (mover, short):
            others.append((number, short))
    return tuple(others)


def _outcome(game: Game, resigned: tuple[int, ...], forfeited: tuple[int, ...]) -> tuple[int | None, str]:
    if game.is_over:
        return game.winner, "draw" if game.winner is None else f"{SIDE_NAMES[game.winner]} wins"
    left = [side for side in range(game.sides) if side not in resigned + forfeited]
    if not left:
        raise ValueError("the last side left wins, so it can't resign or forfeit too")
    how = "forfeit" if forfeited else "resignation"
    return (left[0], f"{SIDE_NAMES[left[0]]} wins by {how}") if len(left) == 1 else (None, "unfinished")


def _follows_seed(start: Game, game: Game) -> bool:
    dealt = Game(game.players, game.sides, game.seed, first=start.turn, rules=game.rules)
    if (_hands(dealt), dealt.draw_pile) != (_hands(start), start.draw_pile):
        return False
    piles = iter(game.reshuffles)
    for ply in game.history if game.reshuffles else ():
        dealt.play(ply.move)
        if ply.reshuffled and dealt.reshuffles[-1] != next(piles):
            return False
    return True


def _text(record: Record) -> str:
    parts = (_table(record), _deal(record), _moves(record), _ending(record))
    return "\n\n".join("\n".join(part) for part in parts) + "\n"


def _table(record: Record) -> Iterator[str]:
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


def _deal(record: Record) -> Iterator[str]:
    if record.seed is not None:
        yield f"Seed hash: {seed_hash(record.seed)}"
        yield f"Seed: {seed_text(record.seed)}"
    yield from (f"Hand {number}: {' '.join(hand)}" for number, hand in enumerate(record.hands, 1))
    yield from _pile("Pile", record.pile)


def _pile(key: str, cards: tuple[Card, ...]) -> Iterator[str]:
    yield f"{key}:"
    for start in range(0, len(cards), _CARDS_IN_A_LINE):
        yield "  " + " ".join(cards[start : start + _CARDS_IN_A_LINE])


def _moves(record: Record) -> Iterator[str]:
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


def _ending(record: Record) -> Iterator[str]:
    yield from (f"Forfeit {SIDE_NAMES[side]}: {write_name(cause)}" for side, cause in record.forfeits)
    if record.resigned:
        yield f"Resigned: {' '.join(SIDE_NAMES[side] for side in record.resigned)}"
    yield f"Result: {record.result}"
