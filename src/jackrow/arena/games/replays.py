"""A game as the report's page steps through it. The page knows no rules, so it is told each change."""

from typing import Any

from jackrow.records import Record


def replay_of(record: Record) -> dict[str, Any]:
    game = record.game(0)
    hands, moves, sequences = [list(game.hand(seat)) for seat in range(game.players)], [], {}
    for move in record.moves:
        seat, before = game.turn, game.sequences
        game.play(move)
        moves.append([seat, move, game.hand(seat)[-1] if move.card else None])
        if game.sequences != before:
            sequences[game.ply] = [{"side": made.side, "spaces": made.spaces} for made in game.sequences]
    return {
        "names": [each.name for each in record.occupants],
        "sides": record.sides,
        "winner": record.winner,
        "forfeits": record.forfeits,
        "hands": hands,
        "moves": moves,
        "sequences": sequences,
    }
