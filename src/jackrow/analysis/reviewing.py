"""Goes through a game move by move."""

import hashlib
import random
from collections import Counter
from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from statistics import geometric_mean
from typing import cast

from jackrow.analysis.hints import Hint
from jackrow.analysis.judging import NOISE, Decision
from jackrow.analysis.luck import Fortune, deal_fortune, draw_fortune
from jackrow.analysis.outlining import outline
from jackrow.analysis.reasons import fault, kind_of, merit
from jackrow.analysis.results import Draw, Mistake, Option, Review, SeatSummary, SideSummary, Step
from jackrow.evaluation.tactics import check_count
from jackrow.evaluation.values import win_chances
from jackrow.evaluation.weights import networks_for
from jackrow.records import Record
from jackrow.rules.game import Game
from jackrow.rules.moves import Move

METHOD = 5
"""The review method's version. Raise it with any change, here or in the search, that would alter a review."""
EFFORT = 700_000
"""How many moves a review's searches may play ahead in all. A time limit would not be repeatable."""
_SEARCH_SHARE = 0.85
"""The searches' share of a review's time."""
_STAGES = (
    (Decision.first_search, 0.22, 60),
    (Decision.second_search, 0.26, 12),
    (Decision.final_search, 0.52, 8),
)
"""Each search, its share of the effort, and the fewest parts to cut that into, so a short game is quick."""
_CARDS_TRIED = 1500
"""How many cards are tried to measure the luck of all draws together."""
_DRAWS_SHOWN = 2
_NOTABLE_LUCK = 0.02

Report = Callable[[float], None]


def review_version() -> str:
    """Names the review method and the weights. Reviews of one record are the same as long as this is."""
    networks = b"".join(networks_for(*table).tobytes() for table in ((2, 2), (4, 2), (3, 3)))
    return f"{METHOD}-{hashlib.sha256(networks).hexdigest()[:12]}"


def review(record: Record, on_progress: Report | None = None, *, effort: int = EFFORT) -> Review:
    """Reviews a game for mistakes and luck, judging each move only on what its player could see.

    The same record gives the same review.
    `on_progress` is called now and then with the share that is done, which rises to 1. With less `effort`,
    the review is quicker and less often right.
    """
    steps = review_in_steps(record, effort)
    while True:
        try:
            share = next(steps)
        except StopIteration as end:
            return cast(Review, end.value)
        if on_progress:
            on_progress(share)


def review_in_steps(record: Record, effort: int = EFFORT) -> Generator[float, None, Review]:
    """`review` for a caller with other work to do meanwhile. It yields the share that is done."""
    effort = check_count(effort, "effort", 0)
    plain = outline(record)
    start = plain.steps[0].ply
    decisions = list(_decisions(record, start))
    yield from (_SEARCH_SHARE * share for share in _judge(decisions, effort))
    judged = list(zip(decisions, plain.steps[1:], strict=True))
    mistakes = [_mistake(decision, step) for decision, step in judged if decision.finding.good]
    losses = {mistake.ply: mistake.loss for mistake in mistakes}
    choices = Counter(
        decision.view.seat for decision, step in judged if decision.is_choice and step.by is None
    )

    game, chance = record.game(start), random.Random(" ".join(record.pile))
    fortunes: list[list[Fortune]] = [[] for _ in range(game.sides)]
    for seat in range(game.players if start == 0 else 0):
        fortunes[seat % game.sides].append(deal_fortune(game.view(seat), chance))
    steps = [replace(plain.steps[0], win_chances=_pooled_chances(game))]
    for decision, step in judged:
        seat, move, tried = game.turn, decision.played, _CARDS_TRIED // len(judged)
        game.play(move)
        fortune = draw_fortune(game, seat, tried, chance) if move.card else Fortune(0, 0, 0)
        fortunes[seat % game.sides].append(fortune)
        luck, loss = round(float(fortune.luck), 4), losses.get(step.ply, 0.0)
        yield _SEARCH_SHARE + (1 - _SEARCH_SHARE) * len(steps) / len(plain.steps)
        options = tuple(_options(decision))
        steps.append(replace(step, win_chances=_pooled_chances(game), luck=luck, loss=loss, options=options))
    yield 1.0
    return replace(
        plain,
        steps=tuple(steps),
        mistakes=tuple(mistakes),
        summary=tuple(_summary(side, fortunes[side], mistakes) for side in range(game.sides)),
        version=review_version() + ("" if effort == EFFORT else f"-{effort}"),
        seats=tuple(_seat_summary(game, seat, choices[seat], mistakes) for seat in range(game.players)),
        draws=tuple(sorted(_notable_draws(steps, game.sides), key=lambda draw: draw.ply)),
    )


def _decisions(record: Record, start: int) -> Iterator[Decision]:
    game = record.game(start)
    for move in record.moves[start:]:
        yield Decision(game.view(game.turn), move)
        game.play(move)


def _judge(decisions: list[Decision], effort: int) -> Iterator[float]:
    """Runs the searches, yielding the share done.

    Each stage's suspects share its effort, so that no game takes longer than another.
    """
    done = 0.0
    for search, share, fewest in _STAGES:
        for decision in decisions:
            search(decision, int(effort * share) // max(len(decisions), fewest))
            done += share / len(decisions)
            yield min(done, 1.0)
        decisions = [decision for decision in decisions if decision.is_suspect]


def _options(decision: Decision) -> Iterator[Option]:
    ranked = decision.options()
    (best, most), view = ranked[0], decision.view
    right = [Move(each) for each in decision.finding.good or [best]]
    for move, chance in ranked:
        is_wrong = move not in right and (decision.finding.good or most - chance >= NOISE)
        yield Option(
            **vars(Hint.of(view, move, chance)), fault=fault(view, move, right) if is_wrong else None
        )


def _mistake(decision: Decision, step: Step) -> Mistake:
    view, finding = decision.view, decision.finding
    better = finding.better
    reason = fault(view, decision.played, decision.remedies())
    return Mistake(
        ply=step.ply,
        seat=view.seat,
        side=view.side,
        move=decision.played,
        loss=round(finding.loss, 4),
        reason=reason,
        better=better,
        better_space=better.space,
        better_reason=merit(view, better),
        kind=kind_of(reason),
        good=finding.good,
        by=step.by,
    )


def _pooled_chances(game: Game) -> tuple[float, ...]:
    """Pools all seats' estimates. A geometric mean lets a seat that knows outvote those that guess."""
    estimates = [win_chances(game.view(seat)) for seat in range(game.players)]
    outcomes = zip(*((*chances, 1 - sum(chances)) for chances in estimates), strict=True)
    pooled = [geometric_mean([max(chance, 1e-9) for chance in outcome]) for outcome in outcomes]
    return tuple(round(chance / sum(pooled), 4) for chance in pooled[:-1])


def _summary(side: int, fortunes: list[Fortune], mistakes: list[Mistake]) -> SideSummary:
    losses = [mistake.loss for mistake in mistakes if mistake.side == side]
    return SideSummary(
        side=side,
        luck=round(sum((fortune.luck for fortune in fortunes), 0.0), 4),
        given_away=round(sum(losses, 0.0), 4),
        mistakes=len(losses),
        jacks=sum(fortune.jacks for fortune in fortunes),
        jacks_expected=round(sum((fortune.jacks_expected for fortune in fortunes), 0.0), 2),
    )


def _seat_summary(game: Game, seat: int, choices: int, mistakes: list[Mistake]) -> SeatSummary:
    own = [mistake for mistake in mistakes if mistake.is_against(seat)]
    error = round(sum((mistake.loss for mistake in own), 0.0), 4)
    return SeatSummary(seat, choices, error, tuple(each.kind for each in own), game.players, game.sides)


def _notable_draws(steps: list[Step], sides: int) -> Iterator[Draw]:
    draws = [
        Draw(step.ply, step.seat, step.drawn, step.luck)
        for step in steps
        if step.seat is not None and step.drawn
    ]
    for side in range(sides):
        own = sorted((draw for draw in draws if draw.seat % sides == side), key=lambda draw: draw.luck)
        yield from (draw for draw in own[:_DRAWS_SHOWN] if draw.luck <= -_NOTABLE_LUCK)
        yield from (draw for draw in own[-_DRAWS_SHOWN:] if draw.luck >= _NOTABLE_LUCK)
