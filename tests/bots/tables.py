"""What the bots' tests share."""

from pathlib import Path

from jackrow import Board, Game, HouseRules
from jackrow.bots import load_bot
from jackrow.evaluation.weights import SHIPPED, read_weights, write_weights

OLDER_WEIGHTS = Path(__file__).parents[1] / "evaluation" / "format-3.weights"
LONGEST = 220
HOUSE_RULES = {
    "standard": HouseRules(),
    "one to win": HouseRules(sequences_to_win=1),
    "two to win": HouseRules(sequences_to_win=2),
    "three to win": HouseRules(sequences_to_win=3),
    "nine is two": HouseRules(nine_is_two=True),
    "breakable": HouseRules(breakable=True),
    "play on": HouseRules(play_on=True),
    "another board": HouseRules(board=Board.shuffled(1)),
    "all": HouseRules(
        sequences_to_win=3, nine_is_two=True, breakable=True, play_on=True, board=Board.shuffled(2)
    ),
}


def chips(blue="", green="", red=""):
    return {space: side for side, spaces in enumerate([blue, green, red]) for space in spaces.split()}


def moments(players=2, sides=None, rules=HOUSE_RULES["standard"], every=1, seed=3, longest=150):
    game, bot = Game(players, sides, seed, rules=rules), load_bot("medium", seed)
    while not game.is_over and game.ply < longest:
        if game.ply % every == 0:
            yield game
        game.play(bot.choose(game.view(game.turn)))


def write_blind_weights(path):
    """They think the same of every position."""
    networks = read_weights(SHIPPED)
    networks["last"] = networks["corrections"] = 0
    write_weights(path, networks)
    return path
