"""What a table means to each of its players: which games are theirs, and how those ended."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from jackrow.tables.state import Deal, Participant, TableState
from jackrow.tables.table import Ending, Round, Table

Outcome = Literal["won", "drawn", "lost", "left", "abandoned"]


class Result(BaseModel):
    """Stored with a game as it ends, so that listing it takes no replay."""

    ending: Ending
    winner: int | None
    plies: int
    stood_in_seats: tuple[int, ...]
    ended_at: float


class Entry(NamedTuple):
    """A game's place in one player's list."""

    seat: int | None
    """None for someone who only hosts, or waits."""
    is_past: bool
    """The game is over, or they have left it."""


def result_of(played: Round, now: float) -> Result | None:
    if played.ending is None:
        return None
    history, deal = played.game.history, played.deal
    helped = {
        history[ply].seat
        for ply, logged in enumerate(played.log, played.first_logged_ply)
        if logged.mover == "fallback" or (logged.mover != "player" and not deal.lineup[history[ply].seat].bot)
    }
    return Result(
        ending=played.ending,
        winner=played.winner,
        plies=played.game.ply,
        stood_in_seats=tuple(sorted(helped)),
        ended_at=now,
    )


def entries(table: Table) -> dict[tuple[str, int], Entry]:
    """By player and game number. Between games, the number is that of the game to come."""
    state, current = table.state, table.round
    number, is_over = state.game_number, table.phase == "over"
    coming = number + (table.phase != "playing")
    found: dict[tuple[str, int], Entry] = {}
    if state.host_player:
        found[state.host_player, number + (current is None)] = Entry(None, is_over)
    for waiter in state.waiting:
        if waiter.player:
            found[waiter.player, coming] = Entry(None, False)
    for each in current.deal.lineup if current else ():
        if each.player:
            has_left = each.left and not table.founder.answers_to(each.player)
            found[each.player, number] = Entry(each.seat, is_over or has_left)
    is_asked_for = table.is_slow and any(seat.ready for seat in state.seats)
    for place, seat in enumerate(state.seats):
        own_player = seat.owner.player if seat.owner and seat.stand_in != "left" else None
        for player in filter(None, (seat.player, own_player, seat.invited.player if seat.invited else None)):
            if is_asked_for or not (is_over and (player, number) in found):
                found[player, coming] = Entry(place, False)
    return found


def player_to_move(table: Table) -> str | None:
    if table.phase != "playing":
        return None
    turn = table.started().game.turn
    return None if table.bot_for(turn) else table.state.seats[turn].player


def part_of(deal: Deal, player: str) -> Participant | None:
    return next((each for each in reversed(deal.lineup) if each.player == player), None)


def outcome_for(part: Participant, deal: Deal, result: Result | None) -> Outcome | None:
    if part.seat in deal.resigned_seats:
        return "lost" if result else None
    if part.left:
        return "left"
    if result is None:
        return None
    if result.winner is None:
        return "drawn" if result.ending == "draw" else "abandoned"
    return "won" if result.winner == part.seat % deal.sides else "lost"


def had_help(seat: int, deal: Deal, result: Result) -> bool:
    """Whether this seat's side had hints, take-backs or a stand-in, or the cards were chosen."""
    helped = (*deal.hinted_seats, *deal.took_back_seats, *result.stood_in_seats)
    return bool(deal.opening) or any(other % deal.sides == seat % deal.sides for other in helped)


def opponents_of(seat: int, deal: Deal) -> set[str]:
    """The keys that totals are kept by: `bot:LEVEL`, `player:ID`, or for a guest with no key `name:NAME`."""
    others = (each for each in deal.lineup[: deal.players] if each.seat % deal.sides != seat % deal.sides)
    return {
        f"bot:{each.bot}" if each.bot else f"player:{each.player}" if each.player else f"name:{each.name}"
        for each in others
    }


def team_mates_of(seat: int, deal: Deal) -> set[str]:
    """Keyed like opponents. They are listed with no games, so that they can be invited too."""
    side = (each for each in deal.lineup if each.seat != seat and each.seat % deal.sides == seat % deal.sides)
    return {f"player:{each.player}" for each in side if each.player}


def invited_players(state: TableState) -> set[str]:
    """Those for whom a seat is kept, and at a slow table those whose answer another game waits for."""
    kept = {seat.invited.player for seat in state.seats if seat.invited}
    if state.clock.pace == "slow" and any(seat.ready for seat in state.seats):
        kept |= {seat.player for seat in state.seats if seat.player and not seat.ready}
    return kept
