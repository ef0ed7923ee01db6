"""What checking a record found, in words."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from jackrow.records.record import Record
from jackrow.records.values import write_rules
from jackrow.rules.drawing import draw_board
from jackrow.rules.seating import SIDE_NAMES
from jackrow.rules.shuffle import seed_hash

_CHECKED_DEAL = """\
Deal: every card follows from the seed, whose hash is
  {hash}
  If the table showed this hash before the first move, no card was changed after
  that. It does not prove that the seed was picked at random, or kept secret."""
_WHY = {"stand-in": "standing in", "clock": "when time ran out", None: "who had the seat then"}


def side_label(side: int, names: Iterable[str]) -> str:
    """Names a side and its players, as in `Blue (Ann, Joe)`."""
    colour = SIDE_NAMES[side].capitalize()
    known = ", ".join(name for name in names if name and name != colour)
    return f"{colour} ({known})" if known else colour


def seat_label(seat: int, names: Sequence[str], sides: int) -> str:
    """Names a seat's side and player. Team-mates without names are told apart by number."""
    numbered = f"player {seat + 1}" if len(names) > sides else ""
    return side_label(seat % sides, [names[seat] or numbered])


def shown_names(record: Record) -> list[str]:
    """Each seat's name, spelt so that no person looks like a bot."""
    return [str(occupant) for occupant in record.occupants]


def replay_text(record: Record) -> str:
    game = record.game()
    view = game.view(0)
    lines = [draw_board(view.board, view), ""]
    for side in range(record.sides):
        made = " ".join(str(sequence) for sequence in game.sequences if sequence.side == side)
        lines.append(
            f"{side_label(side, shown_names(record)[side :: record.sides])}: {made or 'no sequence'}"
        )
    lines.append(f"Rules: {write_rules(record.rules)}")
    lines.append(f"Moves: {len(record.moves)}, all legal")
    lines += _help_given(record)
    if record.seed is None:
        lines.append("Deal: the record has no seed, so the shuffle can't be checked")
    else:
        lines.append(_CHECKED_DEAL.format(hash=seed_hash(record.seed)))
    lines += [
        f"Forfeit by {SIDE_NAMES[side]}: {cause or 'no cause given'}" for side, cause in record.forfeits
    ]
    lines.append(f"Result: {record.result}")
    return "\n".join(lines)


def _help_given(record: Record) -> Iterator[str]:
    names = shown_names(record)
    labels = [seat_label(seat, names, record.sides) for seat in range(record.players)]
    for what, seats in (("Hints", record.hints), ("Take-backs", record.take_backs)):
        if seats:
            yield f"{what}: {', '.join(labels[seat] for seat in seats)}"
    history = record.game().history
    others = Counter((history[number].seat, mover) for number, mover in record._credits)
    for (seat, mover), count in others.items():
        moves = f"{count} move{'s' * (count > 1)}"
        yield f"For {labels[seat]}: {moves} by {str(mover.occupant) or 'someone else'}, {_WHY[mover.cause]}"
