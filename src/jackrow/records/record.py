"""A game from its deal to its result."""

import datetime
from collections.abc import Iterable
from dataclasses import dataclass

from jackrow.records.names import clean_name
from jackrow.records.writing import record_text
from jackrow.rules.cards import Card
from jackrow.rules.game import Game
from jackrow.rules.house import HouseRules
from jackrow.rules.moves import Move
from jackrow.rules.seating import HAND_SIZES, SIDE_NAMES, check_number


@dataclass(frozen=True, kw_only=True, repr=False)
class Record:
    """Immutable and equal by value. `Record.of(game)` makes one, and `str(record)` is its text."""

    names: tuple[str, ...]
    """By seat; empty where none is known."""
    date: str | None
    sides: int
    first: int
    """The seat that starts."""
    rules: HouseRules
    seed: int | None
    """Set only if the deal and every reshuffle follow from it."""
    hands: tuple[tuple[Card, ...], ...]
    """As dealt."""
    pile: tuple[Card, ...]
    """As dealt, with the next card first."""
    reshuffles: tuple[tuple[Card, ...], ...]
    moves: tuple[Move, ...]
    resigned: tuple[int, ...]
    """The sides that gave up."""
    winner: int | None
    """By the rules or by resignation."""
    result: str
    """`blue wins`, `blue wins by resignation`, `draw` or `unfinished`."""

    @classmethod
    def of(
        cls,
        game: Game,
        *,
        names: Iterable[str] = (),
        date: str | datetime.date | None = None,
        resigned: Iterable[int] = (),
        show_seed: bool = True,
    ) -> "Record":
        """The game so far, with every hidden card. Names lose their control codes and line breaks."""
        start = game.copy()
        while start.ply:
            start.undo()
        hands = _hands(start)
        if start.chips or start.discards or any(len(hand) != HAND_SIZES[game.players] for hand in hands):
            raise ValueError("a record starts from a deal: an empty board, full hands and no discards")
        named = tuple(map(clean_name, names))
        if len(named) > game.players:
            raise ValueError(f"{len(named)} names are given for {game.players} players")
        gave_up = tuple(sorted({check_number(side, game.sides, "side") for side in resigned}))
        winner, result = _outcome(game, gave_up)
        return cls(
            names=named + ("",) * (game.players - len(named)),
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
        )

    @property
    def players(self) -> int:
        return len(self.hands)

    @property
    def is_over(self) -> bool:
        """By the rules or by resignation."""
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
        """The game as it stood after this many moves, with the same cards to come and nobody resigned."""
        return Record.of(self.game(ply), names=self.names, date=self.date, show_seed=self.seed is not None)

    def __str__(self) -> str:
        return record_text(self)

    def __repr__(self) -> str:
        return f"<record of {self.players} players and {len(self.moves)} moves: {self.result}>"


def _hands(game: Game) -> tuple[tuple[Card, ...], ...]:
    return tuple(game.hand(seat) for seat in range(game.players))


def _outcome(game: Game, resigned: tuple[int, ...]) -> tuple[int | None, str]:
    if game.is_over:
        return game.winner, "draw" if game.winner is None else f"{SIDE_NAMES[game.winner]} wins"
    left = [side for side in range(game.sides) if side not in resigned]
    if not left:
        raise ValueError("the last side left wins, so it can't resign too")
    return (left[0], f"{SIDE_NAMES[left[0]]} wins by resignation") if len(left) == 1 else (None, "unfinished")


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
