"""Builds a move from keys and clicks. Either the card or the space may come first."""

from dataclasses import dataclass, field

from jackrow.evaluation.lines import wins
from jackrow.rules.cards import Card
from jackrow.rules.game import View
from jackrow.rules.moves import PASS, Move, place, remove, swap
from jackrow.rules.spaces import SPACES, Space
from jackrow.terminal.words import read_move


@dataclass
class Picker:
    view: View
    cursor: Space
    held: int | None = None
    """The picked card's place in the hand."""
    choices: list[Move] = field(default_factory=list)
    """While a five is being chosen: the ways to name it, with the one on show first."""
    clicked: Space | None = None
    """The space last clicked. A second click is counted from here, as the cursor may be there by chance."""

    @property
    def card(self) -> Card | None:
        return None if self.held is None else self.view.hand[self.held]

    @property
    def lit(self) -> set[Space]:
        """Where the picked card can play; with none picked, where the hand can without a jack."""
        if self.choices:
            return {space for five in self.choices[0].fives for space in five.spaces}
        cards = [self.card] if self.card else [card for card in self.view.hand if card.rank != "J"]
        return {space for card in cards for space in self.view.targets(card)}

    def move(self) -> Move:
        """What Enter would try. The rules have the last word on it."""
        if self.choices:
            return self.choices[0]
        if self.view.legal_moves() == [PASS]:
            return PASS
        card = self.card
        if card is None:
            return read_move(self.cursor, self.view)
        if card.rank != "J" and not self.view.targets(card):
            return swap(card)
        return (remove if card.is_remover else place)(card, self.cursor)

    def pick(self, held: int) -> None:
        self.held, self.choices = held, []
        spaces = self.view.targets(self.view.hand[held])
        if spaces and self.cursor not in spaces:
            self.cursor = min(spaces, key=self._distance)

    def cycle(self, step: int) -> None:
        """Moves on to the next card, or the next choice of five."""
        if self.choices:
            self.choices = self.choices[step:] + self.choices[:step]
        elif self.held is None:
            self.pick(0 if step > 0 else len(self.view.hand) - 1)
        else:
            self.pick((self.held + step) % len(self.view.hand))

    def step(self, down: int, right: int) -> None:
        """Handles an arrow key. With a plain card picked, any arrow goes to its other space."""
        if self.choices:
            self.cycle(down + right)
        elif self.card and self.card.rank != "J" and self.lit:
            self.cursor = min(self.lit - {self.cursor}, default=self.cursor)
        else:
            self.held = self.held if self.lit else None
            self.cursor = SPACES[(self.cursor.row + down) % 10 * 10 + (self.cursor.column + right) % 10]

    def point(self, space: Space) -> bool:
        """Handles a click on the board, and says whether it completes a move: a space alone needs two."""
        if self.choices:
            if space in self.lit:
                return True
            self.choices.sort(key=lambda move: not any(space in five.spaces for five in move.fives))
            return False
        again = space == self.clicked == self.cursor
        self.clicked = self.cursor = space
        if self.card and self.card.rank != "J" and space not in self.lit:
            self.held = None
            return False
        return again or self.card is not None

    def suggest(self, move: Move) -> None:
        """Get ready to play this move, so that Enter does."""
        if move.card:
            self.pick(self.view.hand.index(move.card))
        self.cursor, self.clicked = move.space or self.cursor, None
        if move.fives:
            self.choices = sorted(self.view.choices(move), key=lambda choice: choice != move)

    def offer_choices(self, move: Move) -> bool:
        """Whether this move must wait until the player has chosen between fives."""
        if move not in self.view.legal_moves() or len(choices := self.view.choices(move)) < 2:
            return False
        if wins(self.view, move):
            return False  # Then it does not matter.
        self.suggest(choices[0])
        return True

    def cancel(self) -> None:
        self.held, self.choices = None, []

    def _distance(self, space: Space) -> int:
        return abs(space.row - self.cursor.row) + abs(space.column - self.cursor.column)
