"""A whole game, hidden cards included."""

import os
from collections.abc import Iterable, Mapping
from typing import Self

from jackrow.rules import legality
from jackrow.rules.arranging import arrange_cards, arrange_chips, cards_of
from jackrow.rules.board import Board
from jackrow.rules.cards import Card
from jackrow.rules.drawing import draw_board
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.house import STANDARD_RULES, HouseRules
from jackrow.rules.moves import PASS, Move, naming
from jackrow.rules.notation import list_of
from jackrow.rules.position import Position
from jackrow.rules.seating import SIDE_NAMES, check_number, check_table
from jackrow.rules.sequences import Sequence, choose, has_five
from jackrow.rules.shuffle import check_seed, shuffled
from jackrow.rules.spaces import CORNERS, Space
from jackrow.rules.view import Ply, View

# What `undo` restores: position, swapped, passes, and the played card's place in its hand.
_Before = tuple[Position, bool, int, int]


class Game:
    """A game of Sequence. The same seed and moves always give the same game.

    `first` is the seat that starts. Without a seed, the deal is drawn from 256 random bits.
    """

    def __init__(
        self,
        players: int = 2,
        sides: int | None = None,
        seed: int | None = None,
        *,
        first: int = 0,
        rules: HouseRules = STANDARD_RULES,
    ) -> None:
        if not isinstance(rules, HouseRules):
            raise ValueError(f"rules must be HouseRules, not {type(rules).__name__}")
        self._players, self._sides = check_table(players, sides)
        self._seed = int.from_bytes(os.urandom(32)) if seed is None else check_seed(seed)
        self._rules = rules
        self._turn = check_number(first, self._players, "seat")
        self._hands, self._pile = arrange_cards(self._players, self._seed, (), [], [])
        self._discards: list[Card] = []
        self._position = Position((0,) * self._sides, 0, ())
        self._swapped = False
        self._passes = 0
        self._winner: int | None = None
        self._is_over = False
        self._history: list[Ply] = []
        self._before: list[_Before] = []
        self._given_reshuffles: tuple[tuple[Card, ...], ...] = ()
        # For each reshuffle so far: the discards as they lay, and the new pile from the top.
        self._reshuffles: list[tuple[tuple[Card, ...], tuple[Card, ...]]] = []

    @classmethod
    def setup(
        cls,
        players: int = 2,
        sides: int | None = None,
        turn: int = 0,
        seed: int | None = 0,
        chips: Mapping[str, int] | None = None,
        sequences: Iterable[tuple[int, object]] = (),
        hands: Iterable[Iterable[str] | None] = (),
        discards: Iterable[str] = (),
        draw_pile: Iterable[str] = (),
        *,
        rules: HouseRules = STANDARD_RULES,
        reshuffles: Iterable[Iterable[str]] = (),
    ) -> Self:
        """Any position that does not contradict itself; one that does raises ValueError.

        A seat without a listed hand is dealt one. `draw_pile` names the next cards to be drawn, and
        all cards not named anywhere are shuffled in beneath them. `reshuffles` gives the new piles
        of the first reshuffles, for a game that was played with real cards.
        """
        game = cls(players, sides, seed, first=turn, rules=rules)
        game._position = arrange_chips(game.sides, chips or {}, sequences)
        game._discards = cards_of(discards)
        game._hands, game._pile = arrange_cards(
            game.players, game.seed, hands, game._discards, cards_of(draw_pile)
        )
        game._given_reshuffles = tuple(tuple(cards_of(pile)) for pile in list_of(reshuffles, "reshuffles"))
        winners = [side for side in range(game.sides) if game._has_won(side)]
        if len(winners) > 1:
            raise ValueError("more than one side has enough sequences to win")
        if winners:
            game._winner, game._is_over = winners[0], True
        return game

    @property
    def players(self) -> int:
        return self._players

    @property
    def sides(self) -> int:
        return self._sides

    @property
    def seed(self) -> int:
        return self._seed

    @property
    def rules(self) -> HouseRules:
        return self._rules

    @property
    def board(self) -> Board:
        return self._rules.board

    @property
    def sequences_to_win(self) -> int:
        return self._rules.needed(self._sides)

    @property
    def turn(self) -> int:
        """The seat to move."""
        return self._turn

    @property
    def ply(self) -> int:
        """The moves made so far, swaps and passes included."""
        return len(self._history)

    @property
    def history(self) -> tuple[Ply, ...]:
        return tuple(self._history)

    @property
    def chips(self) -> Mapping[Space, int]:
        """Each covered space and its side, without the corners."""
        return self._position.chips

    @property
    def sequences(self) -> tuple[Sequence, ...]:
        """In the order made."""
        return self._position.sequences

    @property
    def discards(self) -> tuple[Card, ...]:
        """The discard pile, with the latest card last."""
        return tuple(self._discards)

    @property
    def draw_pile(self) -> tuple[Card, ...]:
        """The hidden pile, with the next card first."""
        return tuple(reversed(self._pile))

    @property
    def reshuffles(self) -> tuple[tuple[Card, ...], ...]:
        """The new pile of each reshuffle so far, as `draw_pile` would have shown it."""
        return tuple(pile for _, pile in self._reshuffles)

    @property
    def is_over(self) -> bool:
        return self._is_over

    @property
    def winner(self) -> int | None:
        """The winning side; None while the game runs, and after a draw."""
        return self._winner

    def hand(self, seat: int) -> tuple[Card, ...]:
        """A seat's cards, with the one drawn last at the end."""
        return tuple(self._hands[check_number(seat, self._players, "seat")])

    def view(self, seat: int) -> View:
        """All that this seat may know, and nothing else."""
        return View(
            hand=self.hand(seat),
            seat=int(seat),
            sides=self._sides,
            rules=self._rules,
            hand_sizes=tuple(map(len, self._hands)),
            discards=tuple(self._discards),
            pile_size=len(self._pile),
            turn=self._turn,
            swapped=self._swapped,
            passes=self._passes,
            is_over=self._is_over,
            winner=self._winner,
            history=tuple(self._history),
            _position=self._position,
        )

    def legal_moves(self) -> list[Move]:
        """Each distinct move once, with no five named; empty when the game is over."""
        if self._is_over:
            return []
        seat = self._turn
        return legality.legal_moves(
            self._hands[seat], seat % self._sides, self._swapped, self._position, self._rules
        )

    def play(self, move: Move | str) -> None:
        """Make a move. IllegalMoveError says why not, and then nothing has changed."""
        if not isinstance(move, Move):
            move = Move(move)
        if self._is_over:
            raise IllegalMoveError("game_over")
        card, space = move.card, move.space
        if card is None:
            self._pass()
            return
        seat = self._turn
        side = seat % self._sides
        hand = self._hands[seat]
        try:
            place_in_hand = hand.index(card)
        except ValueError:
            raise IllegalMoveError("not_in_hand", card=card) from None

        before = after = self._position
        made: tuple[Sequence, ...] = ()
        if space is None:
            legality.check_swap(card, self._swapped, before, self._rules)
        elif move.kind == "remove":
            legality.check_remove(card, space, side, before, self._rules)
            after = before.without_chip(space)
        else:
            legality.check_place(card, space, before, self._rules)
            after = before.with_chip(side, space)
            if move.fives or has_five(after.masks[side] | CORNERS, space):
                lines = before.options(side, space, self._rules)
                fives = choose(lines, move.fives)
                after = after.with_sequences(side, fives)
                made = tuple(Sequence(side, five) for five in fives)
                move = naming(move, fives if any(len(options) > 1 for options in lines) else ())

        reshuffled = not self._pile
        if reshuffled:
            self._reshuffle(card)
        else:
            self._discards.append(card)
        del hand[place_in_hand]
        hand.append(self._pile.pop())
        self._before.append((before, self._swapped, self._passes, place_in_hand))
        self._history.append(tuple.__new__(Ply, (seat, move, made, reshuffled)))  # Twice as fast as Ply().
        self._swapped = space is None
        if space is not None:
            self._position = after
            self._passes = 0
            self._turn = (seat + 1) % self._players
            if made and self._has_won(side):
                self._winner, self._is_over = side, True

    def undo(self) -> None:
        """Take back the last `play`, exactly."""
        if not self._history:
            raise ValueError("there is no move to take back")
        seat, move, _, reshuffled = self._history.pop()
        self._position, self._swapped, self._passes, place_in_hand = self._before.pop()
        self._turn, self._winner, self._is_over = seat, None, False
        if move.card is None:
            return
        hand = self._hands[seat]
        self._pile.append(hand.pop())
        hand.insert(place_in_hand, move.card)
        if reshuffled:
            self._discards, self._pile = list(self._reshuffles.pop()[0]), []
        else:
            self._discards.pop()

    def copy(self) -> Self:
        """An independent game in the same state, with the same cards to come."""
        twin = object.__new__(type(self))
        for name, value in vars(self).items():
            setattr(twin, name, value.copy() if isinstance(value, list) else value)
        twin._hands = [hand.copy() for hand in self._hands]
        return twin

    __copy__ = copy

    def _pass(self) -> None:
        if self.legal_moves() != [PASS]:
            raise IllegalMoveError("must_move")
        self._before.append((self._position, self._swapped, self._passes, 0))
        self._history.append(Ply(self._turn, PASS, (), False))
        self._swapped = False
        self._passes += 1
        self._turn = (self._turn + 1) % self._players
        self._is_over = self._passes >= self._players and not self._rules.play_on

    def _reshuffle(self, played: Card) -> None:
        cards, number = [*self._discards, played], len(self._reshuffles)
        if number < len(self._given_reshuffles):
            pile = self._given_reshuffles[number]
            if sorted(pile) != sorted(cards):
                raise IllegalMoveError("wrong_reshuffle")
        else:
            pile = tuple(shuffled(cards, self._seed, f"reshuffle {number + 1}"))
        self._reshuffles.append((tuple(self._discards), pile))
        self._discards, self._pile = [], list(reversed(pile))

    def _has_won(self, side: int) -> bool:
        return len(self._position.fives_of(side)) >= self.sequences_to_win

    def _status(self) -> str:
        if not self._is_over:
            return f"seat {self._turn} ({SIDE_NAMES[self._turn % self._sides]}) to move"
        return "drawn" if self._winner is None else f"{SIDE_NAMES[self._winner]} has won"

    def __str__(self) -> str:
        made = ", ".join(
            f"{name} {len(self._position.fives_of(side))}"
            for side, name in enumerate(SIDE_NAMES[: self._sides])
        )
        return (
            f"{draw_board(self.board, self._position)}\n"
            f"Sequences: {made}; {self.sequences_to_win} to win. {self._status().capitalize()}."
        )

    def __repr__(self) -> str:
        return f"<game of {self._players} players after {self.ply} moves: {self._status()}>"
