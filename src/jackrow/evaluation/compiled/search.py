"""The search: the network's best few moves are tried for some turns, in many guessed worlds.

All candidates meet the same hands and the same draws, so most of the luck cancels between them.
The gap between two is estimated from those worlds and from the network's own opinion, each weighted by
how exact it is. A candidate drops out once it has next to nothing left to gain on the leader.
"""

import math
from typing import Any

from jackrow.evaluation import policy
from jackrow.evaluation.compiled.candidates import contenders, favourites
from jackrow.evaluation.compiled.hands import determinize, forget_hands, read_hands
from jackrow.evaluation.compiled.lines import shortlist
from jackrow.evaluation.compiled.policy import outcome_for, weigh
from jackrow.evaluation.compiled.scratch import MOST_CANDIDATES, Scratch
from jackrow.evaluation.compiled.tactics import sensible_moves
from jackrow.evaluation.layout import MOVER, OUTCOMES, Network
from jackrow.evaluation.policy import TURNS
from jackrow.rules.house import MOST_PLIES
from jackrow.sim.arguments import SWAP
from jackrow.sim.bits import as_int, below, copy_record, next_word, stream
from jackrow.sim.game import play
from jackrow.sim.jit import entry, inlined, inner
from jackrow.sim.layout import Rows
from jackrow.sim.moves import target_of
from jackrow.sim.state import State

_usual_error = inlined(policy.usual_error)

_WITHIN = 0.1
"""A move that the network puts further than this behind its best is not tried, unless it was asked for."""
_TRUST = 0.68
"""How much of the gap behind the network's favourite a search finds: it is the favourite partly by error."""
_NOISE = 0.029
"""How much the gap between two moves usually varies from world to world, over the root of the turns."""
_WHOLE_GAME = 100
"""Looking further than so many turns adds no noise."""
_CAREFUL_TURNS = 2
"""How many turns after a candidate the large network plays.

A slip there recurs in world after world, and so favours one candidate. Later slips cancel out.
"""
_FIRST_WORLDS = 16
"""How many worlds pass before a move can drop out, and before the noise seen outweighs the usual noise."""
_NOT_WORTH_SEARCHING = (0.0055, 0.01)
"""What a move may have left to gain when it drops out: with two sides, and with three, which are noisier."""


@entry
def rate_moves(
    games: Rows[State],
    given: int,
    reads_hands: int,
    effort: int,
    turns: int,
    seed: Any,
    networks: Rows[Network],
    scratches: Rows[Scratch],
) -> int:
    """Search the first `given` of `scratch.moves`, or if none the sensible ones, and count them."""
    game, scratch = games[0], scratches[0]
    count = given or sensible_moves(game, networks[MOVER], scratch)
    search(game, count, given > 0, reads_hands > 0, effort, turns, seed, networks[MOVER], scratch)
    return count


@inner
def think(game: State, effort: int, seed: Any, network: Network, scratch: Scratch) -> int:
    """Hard's or expert's move in a compiled match: what `analyse` puts first."""
    count = sensible_moves(game, network, scratch)
    only: int = scratch.moves[0]
    if count == 1 or target_of(only) == SWAP:
        return only
    # False and True are worked out, since Numba would compile `search` once more for literals.
    return search(game, count, count < 0, count > 0, effort, as_int(TURNS), seed, network, scratch)


@inner
def search(
    game: State,
    count: int,
    tries_all: bool,
    reads_hands: bool,
    effort: int,
    turns: int,
    seed: Any,
    network: Network,
    scratch: Scratch,
) -> int:
    """The best of the first `count` of `scratch.moves`, after playing about `effort` moves ahead.

    Leaves them all in `scratch.ranked`, and for those that were tried fills `findings`.
    """
    weigh(game, count, network, scratch)
    _rank(count, scratch)
    tried = min(count, MOST_CANDIDATES)
    while not tries_all and scratch.priors[tried - 1] < scratch.priors[0] - _WITHIN:
        tried -= 1
    leader = 0
    if effort and (tries_all or (tried > 1 and scratch.priors[0] < 1)):
        turns = max(1, turns // game.players) * game.players
        noise = _NOISE * math.sqrt(min(turns, _WHOLE_GAME))
        if reads_hands:
            read_hands(game, network, scratch)
        else:
            forget_hands(game, scratch)
        leader = _race(game, tried, tries_all, effort, turns, noise, seed, network, scratch)
        _report(tried, leader, noise, tries_all, scratch)
    best: int = scratch.ranked[leader]
    return best


@inlined
def _report(count: int, leader: int, noise: float, were_named: bool, scratch: Scratch) -> None:
    total, worlds = scratch.sums[leader], scratch.worlds[leader]
    level = (scratch.priors[leader] * _FIRST_WORLDS + total) / (_FIRST_WORLDS + worlds)
    for number in range(count):
        found = scratch.findings[number]
        gap, error = _gap(leader, number, noise, were_named, scratch)
        found[0], found[1] = level if number == leader else max(level - max(gap, 1e-9), 0.0), 1.96 * error
        shared, ahead, variance = _seen(leader, number, noise, scratch)
        found[2], found[3] = total / worlds - ahead / shared, 1.96 * math.sqrt(variance / shared)


@inlined
def _rank(count: int, scratch: Scratch) -> None:
    for number in range(count):
        place = number
        while place and scratch.priors[place - 1] < scratch.worths[number]:
            scratch.ranked[place], scratch.priors[place] = (
                scratch.ranked[place - 1],
                scratch.priors[place - 1],
            )
            place -= 1
        scratch.ranked[place], scratch.priors[place] = scratch.moves[number], scratch.worths[number]
        scratch.worlds[number] = 0


@inlined
def _race(
    game: State,
    count: int,
    keeps_all: bool,
    effort: int,
    turns: int,
    noise: float,
    seed: Any,
    network: Network,
    scratch: Scratch,
) -> int:
    """Try the first `count` of `scratch.ranked` in world after world, and return the leader's place."""
    for one in range(count):
        scratch.sums[one] = 0
        for other in range(count):
            scratch.gap_sums[one, other] = scratch.gap_squares[one, other] = 0
    running, leader, scratch.work = (1 << count) - 1, 0, 0
    while scratch.work < effort and (keeps_all or running != 1 << leader):
        word, greedy = stream(seed, scratch.worlds[leader]), 0
        for seat in range(0 if keeps_all else game.players):
            greedy |= (below(word, 1000) < 1000 * scratch.greed[seat]) << seat
        determinize(game, word, greedy, scratch)
        for one in range(count):
            if running >> one & 1:
                look_ahead(scratch.world, scratch.ranked[one], turns, greedy, network, scratch)
                _record(one, running, scratch.best_chances[0], scratch)
        for one in range(count):
            if running >> one & 1 and _gap(leader, one, noise, keeps_all, scratch)[0] < 0:
                leader = one
        for one in range(0 if keeps_all or scratch.worlds[leader] < _FIRST_WORLDS else count):
            gap, error = _gap(leader, one, noise, keeps_all, scratch)
            if one != leader and 2 * error - gap < _NOT_WORTH_SEARCHING[game.sides - 2]:
                running &= ~(1 << one)
    return leader


@inlined
def _record(one: int, running: int, chance: float, scratch: Scratch) -> None:
    scratch.latest[one] = chance
    scratch.sums[one] += chance
    scratch.worlds[one] += 1
    for other in range(one):
        gap = (chance - scratch.latest[other]) * (running >> other & 1)
        scratch.gap_sums[one, other] += gap
        scratch.gap_sums[other, one] -= gap
        scratch.gap_squares[one, other] += gap * gap
        scratch.gap_squares[other, one] += gap * gap


@inlined
def _seen(one: int, other: int, noise: float, scratch: Scratch) -> tuple[int, float, float]:
    """The worlds that two candidates shared, and the sum and the variance of the first one's lead in them."""
    worlds, total = min(scratch.worlds[one], scratch.worlds[other]), scratch.gap_sums[one, other]
    scatter = scratch.gap_squares[one, other] - total * total / worlds
    return worlds, total, (_FIRST_WORLDS * noise * noise + scatter) / (_FIRST_WORLDS + worlds - 1)


@inner
def _gap(one: int, other: int, noise: float, were_named: bool, scratch: Scratch) -> tuple[float, float]:
    """How far one candidate is ahead of another, and the standard error of that."""
    worlds, total, variance = _seen(one, other, noise, scratch)
    prior, trust = scratch.priors[one] - scratch.priors[other], 1.0 if were_named else _TRUST
    prior_worlds = variance * (trust / _usual_error(prior)) ** 2
    weight = prior_worlds + worlds
    return (prior_worlds * trust * prior + total) / weight, math.sqrt(variance / weight)


@inner
def look_ahead(start: State, move: int, turns: int, greedy: int, network: Network, scratch: Scratch) -> None:
    """Play a move, and on until its seat moves at least `turns` turns later. Fills `scratch.best_chances`.

    The set of `greedy` seats plays as medium, and the others much as hard would.
    """
    game, seat = scratch.line, as_int(start.turn)
    copy_record(game, start)
    for _ in range(MOST_PLIES):
        play(game, move)
        scratch.work += 1
        if game.is_over:
            break
        if greedy >> game.turn & 1:
            move = scratch.moves[
                below(next_word(game.seed), shortlist(game, True, scratch.moves, scratch.scores))
            ]
            continue
        if game.turns > start.turns + _CAREFUL_TURNS:
            favourites(game, network, scratch)
            move = scratch.moves[0]
        else:
            # The last who can block an open win will, so a plan must not count on the network leaving it.
            count = contenders(game, (game.side + 1) % game.sides == start.side, network, scratch)
            move = scratch.moves[0] if count == 1 else weigh(game, count, network, scratch)
        if game.turn == seat and game.turns >= start.turns + turns and target_of(move) != SWAP:
            scratch.moves[0] = move
            weigh(game, as_int(1), network, scratch)
            return
    for outcome in range(OUTCOMES):
        scratch.best_chances[outcome] = outcome == outcome_for(game, seat)
