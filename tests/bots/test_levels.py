"""What holds for every built-in bot."""

import pickle
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from itertools import chain

import pytest

from jackrow import Game
from jackrow.arena.games.kernel import play_games, transcribe
from jackrow.bots import LEVELS, Bot, load_bot, simple
from jackrow.evaluation import lines
from jackrow.records import Record
from jackrow.rules.cards import CARDS
from jackrow.rules.moves import Move
from jackrow.rules.seating import TABLES
from tests.bots.probes import Probe, cards_in
from tests.bots.tables import HOUSE_RULES, chips, moments


def redealt(game, seed):
    """The same table, discards and hand for the seat to move; all other cards are dealt by the seed."""
    hands = [game.hand(seat) if seat == game.turn else None for seat in range(game.players)]
    made = [(side, str(five)) for side, five in game.sequences]
    return Game.setup(game.players, game.sides, game.turn, seed, game.chips, made, hands, game.discards)


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("players", [2, 4, 9])
def test_no_move_changes_when_the_hidden_cards_do(level, players):
    for game in moments(players, every=19 if level == "expert" else 9):
        one, other = redealt(game, 1), redealt(game, 2)
        assert one.hand((game.turn + 1) % players) != other.hand((game.turn + 1) % players)
        assert len({load_bot(level, 5).choose(each.view(game.turn)) for each in (one, other)}) == 1


def test_in_a_match_too_the_kernel_thinks_only_from_the_view():
    """There the hidden cards are in the same record, so compare it with one made from the view alone."""
    probe = Probe.dealt(0, 1, 4, 2)
    record = Record.of(transcribe(["medium", "medium"], 0, seed=1, players=4))
    game = record.game(0)
    for move in record.moves:
        blind = Probe(game.view(game.turn))
        assert probe.worths() == blind.worths()
        worlds = *probe.worlds([7]), *blind.worlds([7])
        assert worlds[0]["hands"].tolist() == worlds[1]["hands"].tolist()
        assert worlds[0]["seed"] == worlds[1]["seed"]
        piles = [[CARDS[card] for card in world["pile"][: world["pile_size"]]] for world in worlds]
        assert piles[0] == piles[1]
        others = [cards_in(worlds[0]["hands"][seat]) for seat in range(4) if seat != game.turn]
        assert [len(hand) for hand in others] == [6, 6, 6]
        assert sorted(chain(piles[0], *others)) == sorted(game.view(game.turn).unseen)
        game.play(move)
        probe.play(move)


@pytest.mark.parametrize(("level", "greedy", "least"), [("medium", 0b11, 1.6), ("hard", 0, 1.22)])
def test_expert_guesses_a_hand_better_than_chance(level, greedy, least):
    guessed = by_chance = 0
    for number in range(0, 24, 2):
        record = Record.of(transcribe([level, level], number, seed=1))
        game = record.game(0)
        for move in record.moves:
            if game.ply > 10 and game.ply % 5 == 0:
                view, hand = game.view(game.turn), set(game.hand(1 - game.turn))
                for world in Probe(view).worlds(range(30), greedy):
                    guessed += sum(card in hand for card in cards_in(world["hands"][1 - game.turn]))
                by_chance += 30 * 7 * sum(card in hand for card in view.unseen) / len(view.unseen)
            game.play(move)
    assert guessed > least * by_chance


@pytest.mark.slow
@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
@pytest.mark.parametrize("level", LEVELS)
def test_every_bot_plays_under_every_house_rule(level, rules):
    bot = load_bot(level, 1)
    for players in (2, 3):
        for game in moments(players, rules=rules, every=29 if level == "expert" else 3):
            assert bot.choose(game.view(game.turn)) in game.legal_moves()


@pytest.mark.parametrize("rules", HOUSE_RULES.values(), ids=HOUSE_RULES)
def test_hard_plays_to_win_under_every_house_rule(rules):
    hard, easy = play_games(["hard", "easy"], range(100), seed=1, rules=rules).wins
    assert hard > 3.5 * easy


@pytest.mark.parametrize("level", LEVELS)
def test_the_same_seed_gives_the_same_moves_in_any_thread_or_copy(level):
    views = [game.view(game.turn) for game in moments(every=8)]
    bot = load_bot(level, 2**200)
    bots = [bot, load_bot(level, 2**200), pickle.loads(pickle.dumps(bot))]
    assert isinstance(bot, Bot)
    with ThreadPoolExecutor(3) as threads:
        assert len(set(threads.map(lambda each: tuple(map(each.choose, views)), bots))) == 1


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_no_move_says_why(level):
    bot, game = load_bot(level), Game(seed=1)
    won = Game.setup(3, chips=chips("b5 c5 d5 e5 f5"), sequences=[(0, "b5-f5")])
    for view, message in [
        (game, "takes game.view"),
        (game.view(1), "seat 0 is to move"),
        (won.view(0), "over"),
    ]:
        with pytest.raises(ValueError, match=message):
            bot.choose(view)


@pytest.mark.parametrize("level", LEVELS)
def test_a_bot_with_nothing_to_play_passes(level):
    for hand in (["JS", "JH"], []):
        assert load_bot(level).choose(Game.setup(hands=[hand]).view(0)) == "pass"


def test_random_draws_evenly_among_the_moves():
    view, bot = Game.setup(hands=[["7H", "2S"]]).view(0), load_bot("random", 1)
    counts = Counter(bot.choose(view) for _ in range(2000))
    assert len(counts) == 4
    assert all(430 < count < 570 for count in counts.values())


def test_easy_puts_its_card_in_the_better_place_and_never_plans_a_block():
    game = Game.setup(chips=chips("d5 e5 f5", "d7 e7 f7 g7"), hands=[["AH", "QD"]])
    assert sorted(simple.shortlist("easy", game.view(0))) == ["AH@g5", "QD@h7"]
    assert simple.shortlist("medium", game.view(0)) == ["QD@h7"]


@pytest.mark.parametrize(
    ("players", "move", "points"),
    [
        # Four fives run through b1: one from the corner, one more across, one down and one diagonal.
        (2, "2S@b1", 3 + 1 + 1 + 1 + 1.5),
        (3, "2S@b1", 3 + 1 + 1 + 1),
        (2, "JD@b1", 3 + 1 + 1 + 1 + 1.5 - 110),
        # j5 lies in two fours and three threes down the edge, and in one five each other way.
        (2, "JSxj5", 4 * 150 * 2 + 22 * 2 + 22 + 1.5 * 3 - 70),
        (3, "JSxj5", 4 * 150 * 2 - 70),
    ],
)
def test_the_line_counter_scores_as_defined(players, move, points):
    game = Game.setup(players, chips=chips("", "j4 j5 j6 j7"), hands=[["2S", "JD", "JS"]])
    assert lines.score(game.view(0), Move(move)) == 2 * points


@pytest.mark.slow
def test_each_level_beats_the_one_below():
    for stronger, weaker, least in [
        ("easy", "random", 0.97),
        ("medium", "easy", 0.75),
        ("hard", "medium", 0.59),
    ]:
        assert play_games([stronger, weaker], range(2000), seed=1).wins[0] > least * 2000


@pytest.mark.slow
@pytest.mark.parametrize(("players", "sides"), TABLES[1:])
def test_hard_beats_medium_at_every_table(players, sides):
    tally = play_games(["hard", *["medium"] * (sides - 1)], range(600), seed=1, players=players)
    assert tally.wins[0] / sum(tally.wins) > 1 / sides + (0.01 if players == 12 else 0.04)


def test_three_hard_bots_seldom_draw():
    assert play_games(["hard"] * 3, range(200), seed=1).draws < 7
