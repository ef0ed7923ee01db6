"""How well the search guesses the next seat's hand, against dealing evenly: python benchmarks/reading.py"""

import math
from statistics import fmean, geometric_mean

from jackrow.analysis import analyse
from jackrow.arena.games.kernel import transcribe
from jackrow.evaluation.compiled.scratch import own_scratch
from jackrow.records import Record

GAMES, SEED = 60, 2026


def report(level: str, players: int) -> None:
    ratios, greeds = [], []
    for number in range(GAMES):
        record = Record.of(
            transcribe([level] * (3 if players == 3 else 2), 6 * number, seed=SEED, players=players)
        )
        game = record.game(0)
        for move in record.moves:
            if game.ply >= players and game.ply % 3 == 0 and move.space:
                view, seat = game.view(game.turn), (game.turn + 1) % players
                analyse(view, effort=1, moves=[move])
                scratch, hand = own_scratch()[0], game.hand(seat)[:-1]
                patient, greedy = (
                    math.prod(odds[card.id] for card in hand)
                    / fmean(odds[card.id] for card in view.unseen) ** len(hand)
                    for odds in scratch["odds"][:, seat]
                )
                patient += scratch["carelessness"][seat] * (1 - patient)
                greeds.append(greed := scratch["greed"][seat])
                ratios.append(greed * greedy + (1 - greed) * patient)
            game.play(move)
    print(
        f"{level}, {players} players: the true hand is {geometric_mean(ratios):.2f} times as likely "
        f"as by an even deal; taken for greedy {fmean(greeds):.0%}"
    )


if __name__ == "__main__":
    for level in ("easy", "medium", "hard"):
        for players in (2, 4, 3):
            report(level, players)
