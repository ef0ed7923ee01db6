"""A game as it was played, before any verdict. It takes no time, so it can be shown at once."""

from jackrow.analysis.judging import NOISE
from jackrow.analysis.results import Ending, FixedFive, Review, Step
from jackrow.records import Record
from jackrow.records.occupants import Mover
from jackrow.records.summary import shown_names
from jackrow.rules.game import Game

MOST_MOVES = 400
"""How many moves a review covers, from the end.

Nearly every game is shorter; a file can hold 100 times more.
"""


def outline(record: Record) -> Review:
    """Gives a game's `Review` without verdicts: no version, win chances, luck, mistakes or summaries."""
    start = max(0, len(record.moves) - MOST_MOVES)
    game, own = record.game(start), [Mover(occupant) for occupant in record.occupants]
    steps = [_step(game, None)]
    for move, mover in zip(record.moves[start:], record.movers[start:], strict=True):
        by = None if mover == own[game.turn] else str(mover.occupant)
        game.play(move)
        steps.append(_step(game, by))
    return Review(
        players=game.players,
        sides=game.sides,
        names=tuple(shown_names(record)),
        board=game.board.cards,
        result=record.result,
        winner=record.winner,
        noise=NOISE,
        steps=tuple(steps),
        mistakes=(),
        summary=(),
        ending=_ending(record, game),
        resigned=record.resigned,
        version="",
        seats=(),
        draws=(),
    )


def _ending(record: Record, game: Game) -> Ending | None:
    if not record.is_over:
        return None
    return "rules" if game.is_over else "forfeit" if record.forfeits else "resignation"


def _step(game: Game, by: str | None) -> Step:
    last = game.history[-1] if game.ply else None
    return Step(
        ply=game.ply,
        seat=last.seat if last else None,
        move=last.move if last else None,
        space=last.move.space if last else None,
        drawn=game.hand(last.seat)[-1] if last and last.move.card else None,
        turn=game.turn,
        hands=tuple(game.hand(seat) for seat in range(game.players)),
        chips={str(space): side for space, side in game.chips.items()},
        sequences=tuple(FixedFive(sequence.side, sequence.spaces) for sequence in game.sequences),
        win_chances=(),
        luck=0.0,
        loss=0.0,
        by=by,
    )
