"""The kernel against the rules library: it plays a game, and both are compared before every move."""

import random
from collections import Counter

import numpy as np
import pytest

from jackrow import Game, HouseRules, Move
from jackrow.arena.games.kernel import play_games, transcribe
from jackrow.bots import LEVELS, simple, strong
from jackrow.evaluation import policy, tactics
from jackrow.records import Record
from jackrow.rules.seating import TABLES
from jackrow.rules.spaces import LINES
from jackrow.sim.arguments import decode, encode, state_of
from tests.bots.probes import Probe
from tests.bots.tables import HOUSE_RULES, LONGEST

PUBLIC = ["turn", "side", "swapped", "is_over", "winner", "passes", "pile_size", "discards", "free", "locked"]
PUBLIC += ["chips", "sequences", "made", "chip_side"]


def assert_same_table(probe, game):
    expected = state_of(game.view(game.turn))[0]
    for field in PUBLIC:
        assert np.array_equal(probe.state[field], expected[field]), field
    assert np.array_equal(probe.state["lines"][:, :42], expected["lines"][:, :42])


def assert_same(probe, game):
    assert_same_table(probe, game)
    for field in ("turns", "recent"):
        assert np.array_equal(probe.state[field], state_of(game.view(0))[0][field]), field
    assert [probe.hand(seat) for seat in range(game.players)] == [
        sorted(game.hand(seat)) for seat in range(game.players)
    ]
    assert sorted(probe.legal_moves()) == sorted(game.legal_moves())


def in_lockstep(names, number, players, rules):
    """Yields the library's game, and the move that the kernel chose in it."""
    record = Record.of(transcribe(names, number, seed=1, players=players, rules=rules))
    game, probe = record.game(0), Probe.dealt(number // len(names), 1, players, len(names), rules)
    for move in record.moves[:LONGEST]:
        assert_same(probe, game)
        yield game, Move(move.partition("=")[0])
        game.play(move)
        probe.play(move)
    assert_same(probe, game)


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize(("players", "sides"), TABLES)
def test_every_table_under_every_house_rule(players, sides, rules):
    for number, level in enumerate(["random", "easy"]):
        assert len(list(in_lockstep([level] * sides, sides * number, players, rules))) > 8


@pytest.mark.parametrize("rule", ["standard", "nine_is_two", "breakable"])
def test_long_lines_filled_in_any_order(rule):
    """Games seldom get this far: six to ten in a row, crossing, and sequences that shift or break."""
    rules = HouseRules(sequences_to_win=3, **({} if rule == "standard" else {rule: True}))
    chance, undone = random.Random(1), 0
    for _ in range(60):
        spaces = [space for line in chance.sample(LINES[:20], 2) for space in line if not space.is_corner]
        game = Game(rules=rules)
        for space in chance.sample(spaces, len(spaces)) + chance.sample(spaces, 3):
            made = [(side, str(five)) for side, five in game.sequences]
            turn = int(space in game.chips or chance.random() < 0.04)
            move = f"JSx{space}" if space in game.chips else f"JD@{space}"
            game = Game.setup(
                turn=turn, chips=game.chips, sequences=made, hands=[["JS", "JD"]] * 2, rules=rules
            )
            probe, before = Probe(game.view(turn)), set(game.sequences)
            assert sorted(probe.legal_moves()) == sorted(game.legal_moves())
            if move in game.legal_moves():
                game.play(move)
                probe.play(Move(move))
                assert_same_table(probe, game)
                undone += bool(before - set(game.sequences))
    assert (undone > 0) == (rule != "standard")


def test_a_full_board_with_passes_and_reshuffles():
    rules = HouseRules(sequences_to_win=3)
    *_, (game, _) = in_lockstep(["random"] * 3, 0, 3, rules)
    assert (game.is_over, game.winner) == (True, None)
    assert game.reshuffles


@pytest.mark.parametrize("level", ["easy", "medium"])
@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (12, 2)])
def test_easy_and_medium_are_the_same_players_in_both(level, players, sides):
    for rules in (HOUSE_RULES["standard"], HOUSE_RULES["all"]):
        for game, move in in_lockstep([level] * sides, 0, players, rules):
            view = game.view(game.turn)
            assert sorted(Probe(view).shortlist(level)) == sorted(simple.shortlist(level, view))
            assert move in simple.shortlist(level, view)


@pytest.mark.parametrize(("players", "sides"), [(2, 2), (3, 3), (4, 2), (12, 3)])
@pytest.mark.parametrize("rules", [pytest.param("standard", marks=pytest.mark.slow), "all"])
def test_hard_is_the_same_player_in_numpy(players, sides, rules):
    for game, move in in_lockstep(["hard"] * sides, 0, players, HOUSE_RULES[rules]):
        view = game.view(game.turn)
        worths = Probe(view).worths()
        assert sorted(worths) == sorted(tactics.sensible_moves(view))
        if move.kind == "swap":
            assert move == strong.choose_uncompiled(view)
            continue
        assert dict(zip(worths, policy.weigh(view, list(worths)), strict=True)) == pytest.approx(
            worths, abs=2e-4
        )
        assert (
            worths[move]
            == max(worths.values())
            == pytest.approx(worths[strong.choose_uncompiled(view)], abs=1e-5)
        )


def test_a_tally_counts_what_the_library_sees():
    names = ["medium", "easy", "random"]
    wins, turns = [0, 0, 0], 0
    for number in range(12):
        record = Record.of(transcribe(names, number, seed=5, players=6))
        game = record.game(0)
        for move in record.moves:
            game.play(move)
        assert game.is_over
        turns += sum(move.kind != "swap" for move in record.moves)
        if game.winner is not None:
            wins[(game.winner - number) % 3] += 1
    tally = play_games(names, range(12), seed=5, players=6)
    assert (tally.wins, tally.turns, tally.deals.total()) == (tuple(wins), turns, 4)


def test_a_game_depends_only_on_its_seed_and_number():
    whole, *parts = (play_games(["hard", "easy"], range(*ends), seed=2) for ends in [(40,), (13,), (13, 40)])
    assert whole.turns == sum(part.turns for part in parts)
    assert whole.turns != play_games(["hard", "easy"], range(40), seed=3).turns


def test_deals_are_uniform():
    counts = Counter(card for number in range(2600) for card in Probe.dealt(number, 1, 2, 2).hand(1))
    expected = 2600 * 7 / 52
    assert len(counts) == 52
    assert (
        sum((count - expected) ** 2 / expected for count in counts.values()) < 88
    )  # χ², 51 degrees, p = 0.001


def test_a_move_survives_encoding():
    for move in Game.setup(chips={"e5": 1}, hands=[["JD", "JS", "7H"]]).legal_moves():
        assert decode(encode(move)) == move


@pytest.mark.parametrize(
    ("names", "games", "message"),
    [(["medium", "wizard"], range(2), "not 'wizard'"), (LEVELS[:2], range(0, 9, 2), "consecutive")],
)
def test_a_bad_request_is_refused(names, games, message):
    with pytest.raises(ValueError, match=message):
        play_games(names, games, seed=1)
