"""What both displays read and say."""

from jackrow._shell import suggest
from jackrow.records.lines import Line
from jackrow.rules.cards import Card
from jackrow.rules.errors import IllegalMoveError
from jackrow.rules.game import View
from jackrow.rules.moves import Move, place
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.sequences import complete_fives
from jackrow.rules.spaces import CORNERS, Space
from jackrow.terminal.local_game import LocalGame

TYPED_MOVES = (
    ("7H@d6", "play the card, and put a chip on the space"),
    ("d6", "the same, with the card that the space shows"),
    ("JSxe5", "play a one-eyed jack, and take the chip off"),
    ("3C@e5=b5-f5", "also name the five that becomes the sequence"),
    ("swap:7H", "swap a dead card"),
    ("pass", "when nothing else is legal"),
    ("hint, undo", "when you play against bots alone"),
    ("quit", "leave; the game is saved after every move"),
)
QUITTING = ("quit", "exit", "q")


def tidy_typing(typed: str) -> str:
    return " ".join(Line("", 0, typed).words).lower().rstrip(".")


def read_move(typed: str, view: View) -> Move:
    """Reads a typed move, or a space alone, which plays the card that it shows and never a jack."""
    try:
        space = Space(typed)
    except ValueError:
        return Move(typed)
    card = view.board.card_at(space)
    if card is None:
        raise IllegalMoveError("corner", space=space)
    return place(card, space)


def card_use(view: View, card: Card) -> str:
    spaces = view.targets(card)
    if card.rank == "J":
        return ("wild" if card.is_wild else "remove") + ("" if spaces else ", no target")
    if spaces:
        return " ".join(spaces)
    return "dead" if view.swapped and view.turn == view.seat else "dead, swap it"


def last_move_news(view: View) -> str:
    """What the latest move did beyond the obvious; empty for most moves."""
    ply = view.history[-1]
    side, space = ply.seat % view.sides, ply.move.space
    news = [f"Sequence {sequence} for {SIDE_NAMES[side]}!" for sequence in ply.sequences]
    if not news and space and complete_fives(space, view.masks[side] | CORNERS):
        news.append("No new sequence: that five shares more than one space with an earlier one.")
    if ply.reshuffled:
        news.append("The discards were reshuffled.")
    return " ".join(news)


def sequences_of(view: View, side: int) -> int:
    return sum(sequence.side == side for sequence in view.sequences)


def outcome(view: View) -> str:
    if view.winner is None:
        return "A draw: nobody can move."
    return f"{SIDE_NAMES[view.winner].capitalize()} wins!"


def sentence(error: Exception) -> str:
    text = str(error)
    starts_with_space_name = text[1:2].isdigit()
    return f"{text if starts_with_space_name else text[:1].upper() + text[1:]}."


def farewell(local_game: LocalGame) -> str:
    if local_game.game.is_over:
        return f"Saved. To see how it went: {suggest('review', local_game.path)}"
    seats = []
    if any(player.own_bot is not None for player in local_game.players):
        seats = [
            each.name if each.is_bot else f"human:{each.name}".rstrip(":") for each in local_game.players
        ]
    return f"Saved. To go on: {suggest('play', '--resume', local_game.path, *seats)}"
