"""Goes through a game move by move."""

import random
from collections.abc import Iterator
from statistics import geometric_mean

from jackrow.analysis.luck import Fortune, deal_fortune, draw_fortune
from jackrow.analysis.reasons import fault, merit
from jackrow.analysis.results import FixedFive, Mistake, Review, SideSummary, Step
from jackrow.evaluation.search import analyse
from jackrow.evaluation.values import win_chances
from jackrow.records import Record
from jackrow.records.summary import shown_names
from jackrow.rules.game import Game
from jackrow.rules.moves import Move

NOISE = 0.04
"""About twice the usual error in a small difference between two moves; see benchmarks/review.py."""
MOST_MOVES = 400
"""Nearly every game is shorter; a file can hold a hundred times more."""
_CARDS_TRIED = 1500
"""For the luck of all draws together. They take most of a review's time."""
_MISTAKES_SHOWN = 3


def review(record: Record) -> Review:
    """Each move is judged only on what its player could see. The same record gives the same review."""
    start = max(0, len(record.moves) - MOST_MOVES)
    game, moves = record.game(start), record.moves[start:]
    chance = random.Random(" ".join(record.pile))
    fortunes: list[list[Fortune]] = [[] for _ in range(game.sides)]
    for seat in range(game.players if start == 0 else 0):
        fortunes[seat % game.sides].append(deal_fortune(game.view(seat), chance))

    mistakes = _mistakes(game.copy(), moves)
    losses = {mistake.ply: mistake.loss for mistake in mistakes}
    steps = [_step(game, 0, 0)]
    for move in moves:
        seat = game.turn
        game.play(move)
        fortune = (
            draw_fortune(game, seat, _CARDS_TRIED // len(moves), chance) if move.card else Fortune(0, 0, 0)
        )
        fortunes[seat % game.sides].append(fortune)
        steps.append(_step(game, fortune.luck, losses.get(game.ply, 0)))

    by_side = [[mistake for mistake in mistakes if mistake.side == side] for side in range(game.sides)]
    return Review(
        players=game.players,
        sides=game.sides,
        names=tuple(shown_names(record)),
        board=game.board.cards,
        result=record.result,
        winner=record.winner,
        noise=NOISE,
        steps=tuple(steps),
        mistakes=tuple(sorted(_worst(by_side), key=lambda mistake: mistake.ply)),
        summary=tuple(map(_summary, range(game.sides), fortunes, by_side)),
    )


def _mistakes(game: Game, moves: tuple[Move, ...]) -> list[Mistake]:
    """A chance that a player overlooks turn after turn can be lost only once, so it counts at its largest.

    A jack that is spent is gone, and always counts.
    """
    runs: list[list[Mistake]] = []
    overlooked: dict[int, list[Mistake]] = {}
    for move in moves:
        mistake = _judge(game, move)
        run = overlooked.pop(game.turn, []) if move.space else []
        if mistake and move.startswith("J"):
            runs.append([mistake])
        elif mistake:
            if not run or run[0].better != mistake.better:
                runs.append(run := [])
            run.append(mistake)
            overlooked[game.turn] = run
        game.play(move)
    return [max(run, key=lambda mistake: mistake.loss) for run in runs]


def _judge(game: Game, move: Move) -> Mistake | None:
    view = game.view(game.turn)
    values = {each.move: each.win_chance for each in analyse(view, effort=0, namings=True, compiled=False)}
    # A swap is nearly always best, but a better chip teaches more than a better draw.
    rivals = (next((rival for rival in values if rival.space), move), next(iter(values)))
    best = next((rival for rival in rivals if round(values[rival] - values[move], 4) > NOISE), None)
    if best is None:
        return None
    loss = round(values[best] - values[move], 4)
    reason, better_reason = fault(view, move, best), merit(view, best)
    return Mistake(game.ply + 1, view.seat, view.side, move, loss, reason, best, best.space, better_reason)


def _worst(by_side: list[list[Mistake]]) -> Iterator[Mistake]:
    for mistakes in by_side:
        yield from sorted(mistakes, key=lambda mistake: -mistake.loss)[:_MISTAKES_SHOWN]


def _step(game: Game, luck: float, loss: float) -> Step:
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
        win_chances=_pooled_chances(game),
        luck=round(float(luck), 4),
        loss=float(loss),
    )


def _pooled_chances(game: Game) -> tuple[float, ...]:
    """Every seat's estimate together. A geometric mean lets a seat that knows outvote those that guess."""
    estimates = [win_chances(game.view(seat)) for seat in range(game.players)]
    outcomes = zip(*((*chances, 1 - sum(chances)) for chances in estimates), strict=True)
    pooled = [geometric_mean([max(chance, 1e-9) for chance in outcome]) for outcome in outcomes]
    return tuple(round(chance / sum(pooled), 4) for chance in pooled[:-1])


def _summary(side: int, fortunes: list[Fortune], mistakes: list[Mistake]) -> SideSummary:
    return SideSummary(
        side=side,
        luck=round(sum((fortune.luck for fortune in fortunes), 0.0), 4),
        given_away=round(sum((mistake.loss for mistake in mistakes), 0.0), 4),
        mistakes=len(mistakes),
        jacks=sum(fortune.jacks for fortune in fortunes),
        jacks_expected=round(sum((fortune.jacks_expected for fortune in fortunes), 0.0), 2),
    )
